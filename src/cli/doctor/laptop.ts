/** The checks that concern this computer: its Deno, its timers, its dongle and its model. */
import { setTimeout as sleep } from "node:timers/promises";
import { checkDongle } from "../../../hardware/dongle_check.ts";
import type { Settings } from "../../config/config_file.ts";
import { steadyClock } from "../../core/clock.ts";
import { median, quantile } from "../../core/statistics.ts";
import { milliseconds } from "../../core/words.ts";
import { type Colour, otherColour } from "../../game/colour.ts";
import type { WorldState } from "../../game/state.ts";
import { pickModel, readModels } from "../../model/model_folder.ts";
import { openAdvisor } from "../../runtime/advice/advisor.ts";
import { colourNamed } from "../../runtime/identity.ts";
import {
  linkOf,
  radioOptionsOf,
  scheduleOf,
  unusedBySimulator,
} from "../../runtime/match_options.ts";
import { Metronome } from "../../runtime/sessions/metronome.ts";
import { DEFAULT_TICK_PERIOD } from "../../world/logs/log_ticks.ts";
import { checkOutput, prepareMatch } from "../prepare.ts";
import { checkDenoVersion } from "../startup.ts";
import type { Finding } from "./finding.ts";

export function denoFindings(): Finding[] {
  checkDenoVersion();
  return [{ check: "deno", result: "ok", text: `Version ${Deno.version.deno}.` }];
}

export async function settingsFindings(settings: Settings): Promise<Finding[]> {
  const { policy } = await prepareMatch(settings);
  const text = `They hold, with ${
    policy ? `the policy ${settings.policy}` : "the built-in policy"
  }.`;
  return [{ check: "settings", result: "ok", text }];
}

/** A tick that wakes later than the latency misses its frame. */
export async function timerFindings(settings: Settings, seconds: number): Promise<Finding[]> {
  const delays: number[] = [];
  const metronome = new Metronome(DEFAULT_TICK_PERIOD, (due) => delays.push(steadyClock() - due));
  await sleep(seconds * 1000);
  metronome.stop();
  const { latency } = scheduleOf(settings);
  const worst = quantile(delays, 0.99);
  const text = `Ticks wake ${milliseconds(median(delays))} late, and ${milliseconds(worst)} at ` +
    `the 99th percentile, against a latency of ${milliseconds(latency)}`;
  const remedy = "plug in the power, close other programs, or raise --latency";
  return worst < latency
    ? [{ check: "timers", result: "ok", text: `${text}.` }]
    : [{ check: "timers", result: "warning", text: `${text}; ${remedy}.` }];
}

function ourColour(settings: Settings, world: WorldState | null): Colour | null {
  return (world && colourNamed(settings.team ?? "", world.game)) ?? settings.colour ?? null;
}

export async function dongleFindings(
  settings: Settings,
  world: WorldState | null,
): Promise<Finding[]> {
  checkOutput(settings);
  const link = linkOf(settings);
  const check = "dongle";
  if (link) {
    const options = radioOptionsOf(settings, link);
    const { outcome, text, cautions } = await checkDongle(options, ourColour(settings, world));
    const result = ({ answers: "ok", silent: "warning", failed: "failed" } as const)[outcome];
    return [
      { check, result, text },
      ...cautions.map((text) => ({ check: "kicks", result: "warning", text } as const)),
      ...unusedBySimulator(settings).map((text) => ({ check, result: "warning", text } as const)),
    ];
  }
  (await openAdvisor(settings))?.close();
  return [{ check, result: "ok", text: "None is needed." }];
}

export async function modelFindings(
  settings: Settings,
  world: WorldState | null,
): Promise<Finding[]> {
  const finding = (result: Finding["result"], text: string): Finding => (
    { check: "model", result, text }
  );
  const remedy = 'We would play without one; make one with "learn", and give it with --model.';
  if (settings.model === undefined) return [finding("warning", `None is set. ${remedy}`)];
  const modelFolder = await readModels(settings.model);
  const findings = modelFolder.warnings.map((text) => finding("warning", text));
  const colour = ourColour(settings, world);
  if (world?.field && colour) {
    const pick = pickModel(modelFolder, world.game.teams[otherColour(colour)].name, world.field);
    if (pick.model === null) return [...findings, finding("warning", `${pick.reason} ${remedy}`)];
    const { team, episodes } = pick.model;
    return [...findings, finding("ok", `${pick.path} holds ${episodes.length} kicks by ${team}.`)];
  }
  const teams = modelFolder.models.map(({ model }) => model.team).join(", ");
  return [
    ...findings,
    teams === ""
      ? finding("warning", `${settings.model} holds no model. ${remedy}`)
      : finding("ok", `There are models of ${teams}; the opponent is not known yet.`),
  ];
}
