/** Wires the match loop to the emulator, over loopback only. */
import { fileURLToPath } from "node:url";
import { loadRehearsal } from "../../hardware/emulated/rehearsal.ts";
import { startRadio } from "../../hardware/radio.ts";
import type { Settings } from "../config/config_file.ts";
import { count, type Given, text } from "../config/setting.ts";
import { Refusal } from "../core/refusal.ts";
import { LOOPBACK } from "../league/address.ts";
import { openAdvisor } from "../runtime/advice/advisor.ts";
import { Inputs } from "../runtime/sessions/inputs.ts";
import type { Equipment } from "../runtime/sessions/live_session.ts";
import { EMULATED_TEAM, type EmulatorOptions } from "../sim/arena.ts";
import { type Conditions, drawConditions } from "../sim/conditions.ts";
import { LAB } from "../sim/lab.ts";
import { DEMO_MODEL, DEMO_VENUE, startEmulator } from "../sim/live.ts";
import { occupantOf } from "./out_file.ts";
import { onlySettings, type Rehearsed, rehearsed } from "./rehearsal_settings.ts";

// Limits
export const DRY_RUN_FLAGS = {
  seed: count("N", `in a dry run, which conditions and kicks are drawn (${DEMO_VENUE.seed})`, [
    0,
    2 ** 31,
  ]),
  capture: text("FILE", "in a dry run, append the bytes that reach the dongle to this file"),
  "robot-port": count(
    "PORT",
    "in a dry run with --advise, where our own software sends simulator commands (nowhere)",
    [0, 65_535],
  ),
};

/** Flags that would reach real equipment, or that the emulator has no counterpart for. */
const REAL_FIELD_FLAGS = [
  "port",
  "sim",
  "vision",
  "referee",
  "tracker",
  "source",
  "team-port",
  "team-key",
] as const;

/** Kept from the settings file, beside what every rehearsal keeps. */
const KEPT_FROM_FILE = [
  "learn",
  "duration",
  "dashboard",
  "dashboard-port",
  "advice-format",
] as const;

export async function planDryRun(
  given: Settings,
  flags: Settings & { readonly practice?: boolean },
): Promise<Rehearsed> {
  const real = REAL_FIELD_FLAGS.find((name) => name in flags);
  if (real !== undefined) {
    throw new Refusal(`A dry run uses only the emulator, so --${real} has no place; drop one.`);
  }
  const plan = await rehearsed(given, flags);
  // The emulator's thread loads its own, and could not refuse in one sentence.
  await loadRehearsal(plan.radio);
  const settings = {
    ...onlySettings(given, KEPT_FROM_FILE),
    team: given.team ?? EMULATED_TEAM,
    ...!flags.practice && { model: fileURLToPath(DEMO_MODEL) },
    record: flags.recordings !== undefined,
    ...plan.settings,
  };
  return { ...plan, settings };
}

export async function openDryRun(
  { settings, radio, notices }: Rehearsed,
  flags: Given<typeof DRY_RUN_FLAGS> & { readonly practice?: boolean },
  onNotice: (text: string) => void,
  venue: Partial<EmulatorOptions> = {},
): Promise<Equipment & { readonly conditions: Conditions } & AsyncDisposable> {
  const occupant = flags.capture && await occupantOf(flags.capture);
  if (occupant === "match log" || occupant === "model") {
    throw new Refusal(`${flags.capture} is a ${occupant}; give --capture another name.`);
  }
  const advisor = await openAdvisor(settings);
  const robotPort = flags["robot-port"];
  if (robotPort !== undefined && advisor === null) {
    throw new Refusal(
      "Forestall drives a dry run's robots itself; drop --robot-port or add --advise.",
    );
  }
  const anyPort = { host: LOOPBACK, port: 0 };
  const inputs = await Inputs.open(new Map([["vision", anyPort], ["referee", anyPort]]));
  const seed = flags.seed ?? DEMO_VENUE.seed;
  const conditions = drawConditions(seed);
  const emulator = await startEmulator({
    visionPort: inputs.port("vision"),
    refereePort: inputs.port("referee"),
    team: settings.team!,
    division: settings.division ?? DEMO_VENUE.division,
    seed,
    conditions,
    capture: flags.capture ?? null,
    ...flags.practice && LAB,
    ...venue,
    ...robotPort === undefined ? { radio } : { robotPort },
  }, onNotice);
  if (robotPort !== undefined) {
    onNotice(`Our emulated robots take simulator commands at ${LOOPBACK}:${emulator.donglePort}.`);
  }
  notices.forEach((text) => onNotice(text));
  const link = { kind: "emulator", port: emulator.donglePort, baud: radio.baud } as const;
  return {
    inputs,
    conditions,
    operatorStop: null,
    advisor,
    radio: advisor ? null : await startRadio({ ...radio, link }),
    [Symbol.asyncDispose]: () => emulator.close(),
  };
}
