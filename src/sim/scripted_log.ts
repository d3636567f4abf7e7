/** A log of the scripted opponent's free kicks, against built-in markers that play our side. */
import type { Datagram } from "../league/messages.ts";
import { Arena, DEFAULT_EMULATOR_OPTIONS, type EmulatorOptions } from "./arena.ts";
import type { ScriptedKick } from "./kick_record.ts";
import { EmulatedTeam } from "./opponents/emulated_team.ts";
import { Markers } from "./opponents/markers.ts";
import type { OpponentName } from "./opponents/opponents.ts";
import { WithSlowKeeper } from "./opponents/slow_keeper.ts";

// Tuning
/** Seconds between the markers' decisions. They never play the ball, so this can be long. */
const MARKERS_PERIOD = 0.08;

export type ScriptedLogOptions =
  & Pick<EmulatorOptions, "seed" | "playbookSeed" | "kicks" | "division">
  & Partial<Pick<EmulatorOptions, "conditions">>
  & { readonly opponent?: OpponentName };

export interface ScriptedLog {
  /** In order of arrival. */
  readonly datagrams: Datagram[];
  readonly truth: readonly ScriptedKick[];
}

export function scriptedLog(options: ScriptedLogOptions): ScriptedLog {
  const arena = new Arena({ ...DEFAULT_EMULATOR_OPTIONS, ...options, programme: "freeKicks" });
  const markers = new EmulatedTeam(arena.physics, arena.controller, arena.colour, {
    policy: new WithSlowKeeper(new Markers()),
    trusted: true,
    period: MARKERS_PERIOD,
  });
  const datagrams: Datagram[] = [];
  while (!arena.finished) {
    markers.step();
    datagrams.push(...arena.step());
  }
  return { datagrams, truth: arena.result().freeKicks };
}
