/** Recognises a play while it is being run. */
import { distance, type Vec } from "../../core/vec.ts";
import type { Scene } from "../../game/attack_frame.ts";
import { mirrorY } from "../../game/pitch.ts";
import { type PartialEpisode, SAMPLE_PERIOD } from "../../kicks/episode.ts";
import { SPOT_RANGE } from "../distance/set_distance.ts";
import type { PlayMatch } from "../match.ts";
import type { Playbook } from "../playbook.ts";
import { fieldScale, STAGE_PERIOD } from "../templates/run_up.ts";
import type { Template } from "../templates/template.ts";
import { Hypothesis, spotCost } from "./hypothesis.ts";
import { type PlaySample, playSampleOf } from "./play_sample.ts";
import { candidatesOf, verdictOf } from "./verdict.ts";

// Limits
/** The most templates, counting each side, that are followed at once. It bounds a tick's work. */
const MAX_HYPOTHESES = 20;

// Tuning
/** Metres that the spot may move before they are picked again. */
const SPOT_TOLERANCE = 0.5;
/** Seconds back to the sample that helps to assign roles, and that stands for a whole lead-in. */
const LOOK_BACK = 0.5;

/** The templates that are likeliest from the spot alone. */
function shortlist(templates: readonly Template[], { spot, field }: PartialEpisode): Hypothesis[] {
  const best: { template: Template; side: 1 | -1; cost: number }[] = [];
  const range = SPOT_RANGE * fieldScale(field);
  const consider = (template: Template, side: 1 | -1): void => {
    if (distance(mirrorY(spot, side), template.spot) > range) return;
    const cost = spotCost(template, side, spot, field.length * field.width) -
      Math.log(template.size);
    if (best.length === MAX_HYPOTHESES && cost >= best.at(-1)!.cost) return;
    best.splice(best.findLastIndex((other) => other.cost <= cost) + 1, 0, { template, side, cost });
    if (best.length > MAX_HYPOTHESES) best.pop();
  };
  for (const template of templates) {
    consider(template, 1);
    consider(template, -1);
  }
  return best.map(({ template, side }) => new Hypothesis(template, side));
}

/** What is remembered of the free kick in progress. */
class Progress {
  readonly #playbook: Playbook;
  readonly #key: string;
  readonly #spot: Vec;
  readonly #hypotheses: readonly Hypothesis[];
  /** The latest samples that the hypotheses build on, about a stage apart, oldest first. */
  readonly #kept: PlaySample[] = [];
  /** The answer, and the time of the sample that it is for. */
  #latest: { readonly match: PlayMatch; readonly time: number } | null = null;

  constructor(playbook: Playbook, partial: PartialEpisode) {
    this.#playbook = playbook;
    this.#key = partial.key;
    this.#spot = partial.spot;
    this.#hypotheses = shortlist(playbook.templates, partial);
  }

  /** False for another free kick, another spot, or the same kick played back again. */
  continuesIn({ key, spot, field, now }: PartialEpisode): boolean {
    const rewound = this.#latest !== null && this.#latest.time - now.time > SAMPLE_PERIOD / 2;
    return key === this.#key && !rewound &&
      distance(spot, this.#spot) <= SPOT_TOLERANCE * fieldScale(field);
  }

  /** Takes in what is new, up to the kick. */
  update(partial: PartialEpisode): { readonly match: PlayMatch; readonly time: number } {
    const { samples, now, kick } = partial;
    const newest = samples.findLast(({ time }) => kick === null || time <= kick) ?? now;
    if (this.#latest !== null && newest.time <= this.#latest.time) return this.#latest;
    const missed = samples.findLast(({ time }) => time <= newest.time - LOOK_BACK);
    if (missed !== undefined && this.#isDue(missed)) this.#observe(missed, partial);
    const sample = this.#observe(newest, partial);
    const candidates = candidatesOf(this.#playbook, this.#hypotheses, sample, this.#kept[0]!);
    const match = verdictOf(this.#playbook, candidates, sample.commanded);
    return this.#latest = { match, time: newest.time };
  }

  #sinceKept({ time }: Scene): number {
    return time - (this.#kept.at(-1)?.time ?? -Infinity);
  }

  /** Samples come faster than stages pass, so only some are built on. */
  #isDue(scene: Scene): boolean {
    return this.#sinceKept(scene) > STAGE_PERIOD - SAMPLE_PERIOD / 2;
  }

  #observe(scene: Scene, partial: PartialEpisode): PlaySample {
    const sample = playSampleOf(scene, partial);
    const elapsed = this.#sinceKept(scene);
    for (const hypothesis of this.#hypotheses) hypothesis.observe(sample, elapsed);
    if (this.#isDue(scene)) {
      for (const hypothesis of this.#hypotheses) hypothesis.keep();
      this.#kept.push(sample);
      while (scene.time - (this.#kept[1]?.time ?? Infinity) >= LOOK_BACK) this.#kept.shift();
    }
    return sample;
  }
}

export class PlayClassifier {
  readonly #playbook: Playbook;
  #progress: Progress | null = null;

  constructor(playbook: Playbook) {
    this.#playbook = playbook;
  }

  /**
   * Does real work only when a sample has been added, so it can be called on every tick, or at any
   * few moments. From the kick on, the answer stays as it was.
   */
  classify(partial: PartialEpisode): PlayMatch {
    if (!this.#progress?.continuesIn(partial)) {
      this.#progress = new Progress(this.#playbook, partial);
    }
    const { match, time } = this.#progress.update(partial);
    const age = partial.kick === null ? partial.now.time - time : Infinity;
    if (age <= 0) return match;
    const candidates = match.candidates.map((candidate) =>
      candidate.timeToKick === null
        ? candidate
        : { ...candidate, timeToKick: Math.max(0, candidate.timeToKick - age) }
    );
    return { ...match, candidates };
  }
}
