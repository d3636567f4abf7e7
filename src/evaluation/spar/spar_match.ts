/** One emulated match or series of free kicks, played by the same pipeline as a live match. */
import { InlineRadio } from "../../../hardware/inline_radio.ts";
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
}

export interface SparMatchResult extends EmulatorResult {
  readonly seed: number;
  /** The first failure of the policy, as a sentence. */
  readonly fault: string | null;
}

function modelFor({ model, forecasts, emulator }: SparMatch): Model | null {
  if (model !== "learn") return model;
  const { seed, playbookSeed, division, opponent, conditions = NOMINAL_CONDITIONS } = emulator;
  if (!forecasts || !hasPlaybook(opponent)) return null;
  const scouting = { playbookSeed, division, opponent, conditions, kicks: TRAINING_KICKS };
  return learnEmulatedOpponent({ ...scouting, seed: seed + TRAINING_SEED_OFFSET });
}

export function playSparMatch(
  match: SparMatch,
  onTick?: (tick: Tick, pipeline: Pipeline) => void,
): SparMatchResult {
  const { forecasts, policy } = match;
  const emulator = new Emulator(match.emulator);
  const radio = new InlineRadio({ write: (frame, time) => emulator.write(frame, time) });
  const pipeline = new Pipeline({
    team: EMULATED_TEAM,
    radio,
    model: modelFor(match),
    forecasts,
    ...(policy && { policy }),
  });
  let fault: string | null = null;
  while (!emulator.finished) {
    radio.advance(emulator.time + STEP / 2);
    for (const datagram of emulator.step()) pipeline.ingest(datagram);
    radio.advance(emulator.time);
    radio.receive(emulator.read());
    const tick = pipeline.tick(emulator.time);
    fault ??= tick.decision?.fault ?? null;
    onTick?.(tick, pipeline);
  }
  return { ...emulator.result(), seed: match.emulator.seed, fault };
}
