/** A log of the scripted opponent's free kicks, against built-in markers that play our side. */
import type { Datagram } from "../league/messages.ts";
import { Arena, DEFAULT_EMULATOR_OPTIONS, type EmulatorOptions } from "./arena.ts";
import { Driver } from "./driver.ts";
import type { ScriptedKick } from "./kick_record.ts";
import { Markers } from "./opponents/markers.ts";
import type { KickerStyle } from "./opponents/set_piece.ts";

export type ScriptedLogOptions =
  & Pick<EmulatorOptions, "seed" | "playbookSeed" | "kicks" | "division">
  & { readonly opponent?: KickerStyle };

export interface ScriptedLog {
  /** In order of arrival. */
  readonly datagrams: Datagram[];
  readonly truth: readonly ScriptedKick[];
}

export function scriptedLog(options: ScriptedLogOptions): ScriptedLog {
  const arena = new Arena({ ...DEFAULT_EMULATOR_OPTIONS, ...options, programme: "freeKicks" });
  const markers = new Markers(new Driver(arena.physics, arena.controller, arena.colour));
  const datagrams: Datagram[] = [];
  while (!arena.finished) {
    markers.step();
    datagrams.push(...arena.step());
  }
  return { datagrams, truth: arena.result().freeKicks };
}
