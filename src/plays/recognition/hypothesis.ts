/** Follows a free kick through one template, on one side of the field. */
import { dot, subtract, type Vec } from "../../core/vec.ts";
import { mirrorY } from "../../game/pitch.ts";
import { stageCosts } from "../distance/kernel.ts";
import { STAGE_PERIOD } from "../templates/run_up.ts";
import type { Template } from "../templates/template.ts";
import type { PlaySample } from "./play_sample.ts";

// Tuning
/** Seconds over which evidence fades, so that the walk to the starting places is forgotten. */
const MEMORY = 0.6;
/** The cost of running a play at twice its pace, or not at all, for a second. */
const WARP_COST = 3;
/** Stages further than this above the best one's cost have no say in the time to the kick. */
const NEGLIGIBLE_COST = 8;

/** The log of how much likelier a spot is by chance than for this template, with a heavy tail. */
export function spotCost(template: Template, side: number, spot: Vec, area: number): number {
  const shift = subtract(mirrorY(spot, side), template.spot);
  const { spotVariance } = template;
  const tail = 4 * Math.log1p(dot(shift, shift) / (6 * spotVariance));
  return tail + Math.log(2 * Math.PI * spotVariance / area);
}

/**
 * Keeps, for each stage, the cost of the best way to have reached it: a fading mean of how badly
 * the samples so far fit. A new sample updates these, and no earlier sample is read again.
 */
export class Hypothesis {
  /** The stage that fits best, and its cost as a log of odds against chance. */
  stage = 0;
  cost = 0;
  #kept: Float64Array;
  #latest: Float64Array;

  constructor(readonly template: Template, readonly side: 1 | -1) {
    this.#kept = new Float64Array(template.stageCount);
    this.#latest = new Float64Array(template.stageCount);
  }

  /** From the usual spot to this one, on the template's side. */
  spotShift(spot: Vec): Vec {
    return subtract(mirrorY(spot, this.side), this.template.spot);
  }

  seenIn(sample: PlaySample): Float32Array {
    return this.side === 1 ? sample.seen : sample.mirrored;
  }

  /** Takes in a sample that comes `elapsed` seconds after the kept one; Infinity for the first. */
  observe(sample: PlaySample, elapsed: number): void {
    const { roles, commandCosts, waitingCosts } = this.template;
    const kept = this.#kept, costs = this.#latest;
    stageCosts(roles, this.spotShift(sample.spot), this.seenIn(sample), costs);
    const refereeCosts = sample.commanded ? commandCosts : waitingCosts;
    const memory = Math.exp(-elapsed / MEMORY);
    const last = costs.length - 1;
    const usual = Math.min(elapsed / STAGE_PERIOD, last);
    const fewest = Math.floor(usual * 0.7), most = Math.ceil(usual * 1.4);
    const warpCost = WARP_COST * STAGE_PERIOD / Math.max(usual, 1);
    let best = 0;
    for (let stage = 0; stage <= last; stage++) {
      // The play may wait at its first stage, and at its last.
      let before = stage === 0 || stage === last ? kept[stage]! : Infinity;
      for (let step = fewest; step <= most; step++) {
        const cost = kept[Math.min(stage + step, last)]! + warpCost * (step - usual) ** 2;
        if (cost < before) before = cost;
      }
      costs[stage] = memory * before + (1 - memory) * (costs[stage]! + refereeCosts[stage]!);
      if (costs[stage]! < costs[best]!) best = stage;
    }
    this.stage = best;
    this.cost = costs[best]!;
  }

  /** Makes the sample last observed the one that later samples build on. */
  keep(): void {
    this.#kept.set(this.#latest);
  }

  /** Seconds from the sample last observed, averaged over the stages by how well they fit. */
  timeToKick(): number | null {
    const { leads } = this.template;
    if (leads === null) return null;
    let total = 0, weights = 0;
    for (let stage = 0; stage < leads.length; stage++) {
      const excess = this.#latest[stage]! - this.cost;
      if (excess > NEGLIGIBLE_COST) continue;
      const weight = Math.exp(-excess);
      total += weight * leads[stage]!;
      weights += weight;
    }
    return total / weights;
  }
}
