/** One emulated match or series of free kicks, played by the same pipeline as a live match. */
import { frameFor } from "../../../firmware-protocol/frames.ts";
import {
  loadRehearsal,
  type Rehearsal,
  type RehearsalOptions,
} from "../../../hardware/emulated/rehearsal.ts";
import { InlineRadio, type InlineRadioOptions } from "../../../hardware/inline_radio.ts";
import type { Model } from "../../model/model.ts";
import { Pipeline, type Tick } from "../../runtime/pipeline.ts";
import { EMULATED_TEAM, type EmulatorOptions, type EmulatorResult } from "../../sim/arena.ts";
import { NOMINAL_CONDITIONS } from "../../sim/conditions.ts";
import { Emulator } from "../../sim/emulator.ts";
import { hasPlaybook } from "../../sim/opponents/opponents.ts";
import { STEP } from "../../sim/physics/bodies.ts";
import type { Policy } from "../../team/policy.ts";
import { learnEmulatedOpponent, TRAINING_KICKS } from "./spar_model.ts";

// Tuning
/** Keeps the kicks that a model learns from apart from those that it meets. */
const TRAINING_SEED_OFFSET = 1_005_003;

export interface SparMatch {
  readonly emulator:
    & Partial<EmulatorOptions>
    & Pick<
      EmulatorOptions,
      "seed" | "playbookSeed" | "division" | "opponent"
    >;
  /** `learn` scouts this opponent's playbook first, if it has one. With null, the forecast has no model. */
  readonly model: Model | "learn" | null;
  /** False keeps every forecast from the team. */
  readonly forecasts: boolean;
  readonly policy: Policy | null;
  /** Our codec and its settings; by default the Forestall codec, with none. */
  readonly radio?: RehearsalOptions | undefined;
}

export interface SparMatchResult extends EmulatorResult {
  readonly seed: number;
  /** The first failure of the policy or the codec, as a sentence. */
  readonly fault: string | null;
}

function modelFor({ model, forecasts, emulator }: SparMatch): Model | null {
  if (model !== "learn") return model;
  const { seed, playbookSeed, division, opponent, conditions = NOMINAL_CONDITIONS } = emulator;
  if (!forecasts || !hasPlaybook(opponent)) return null;
  const scouting = { playbookSeed, division, opponent, conditions, kicks: TRAINING_KICKS };
  return learnEmulatedOpponent({ ...scouting, seed: seed + TRAINING_SEED_OFFSET });
}

/** Ticks fall on the emulator's steps, so the rate is lowered to the next that does. */
function radioFor(
  { codec, side }: Rehearsal,
  options: RehearsalOptions,
): InlineRadioOptions & Pick<Rehearsal, "side"> {
  const rate = 1 / (STEP * Math.ceil(1 / (STEP * (options.rate ?? codec.defaultRate)) - 1e-9));
  return { ...options, codec, side, rate, baud: options.baud ?? undefined };
}

/** Loads the codec that the match names, afresh, and plays through it. */
export async function loadAndPlay(match: SparMatch): Promise<SparMatchResult> {
  const { radio } = match;
  return playSparMatch(match, undefined, radio && radioFor(await loadRehearsal(radio), radio));
}

export function playSparMatch(
  match: Omit<SparMatch, "radio">,
  onTick?: (tick: Tick, pipeline: Pipeline) => void,
  own?: ReturnType<typeof radioFor>,
): SparMatchResult {
  const { forecasts, policy } = match;
  const emulator = new Emulator(match.emulator, own?.side);
  const radio = new InlineRadio({
    ...own,
    write: (bytes, time, robot) => emulator.write(frameFor(robot, bytes), time),
  });
  const stepsPerTick = Math.round(radio.period / STEP);
  const pipeline = new Pipeline({
    team: EMULATED_TEAM,
    radio,
    model: modelFor(match),
    forecasts,
    ...(policy && { policy }),
  });
  let fault: string | null = null;
  for (let steps = 0; !emulator.finished; steps++) {
    radio.advance(emulator.time + STEP / 2);
    for (const datagram of emulator.step()) pipeline.ingest(datagram);
    radio.advance(emulator.time);
    for (const frame of emulator.readFrames()) radio.receive(frame);
    if (steps % stepsPerTick !== 0) continue;
    const tick = pipeline.tick(emulator.time);
    // Silence is no fault here: at half time the robots are off the field, and report nothing.
    const status = own && radio.status();
    const codecFault = status?.silent === false ? status.fault : null;
    fault ??= tick.decision?.fault ?? emulator.radioFault ?? codecFault;
    onTick?.(tick, pipeline);
  }
  return { ...emulator.result(), seed: match.emulator.seed, fault };
}
