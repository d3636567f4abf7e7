/** Recognises a play while it is being run. */
import { minBy, sum } from "../core/statistics.ts";
import { distance, type Vec } from "../core/vec.ts";
import type { Scene } from "../world/scene.ts";
import { candidateOf, castRoles } from "./casting.ts";
import { type PartialEpisode, SAMPLE_PERIOD } from "./episode.ts";
import { Hypothesis, spotCost } from "./hypothesis.ts";
import type { PlayCandidate, PlayMatch } from "./match.ts";
import type { Playbook } from "./playbook.ts";
import { fieldScale, STAGE_PERIOD } from "./run_up.ts";
import { type Sighting, sightingOf } from "./sighting.ts";

/** The most templates, counting each side, that are followed at once. It bounds a tick's work. */
const MAX_HYPOTHESES = 24;
/** Metres that the spot may move before they are picked again. */
const SPOT_TOLERANCE = 0.5;
/** Of samples that come in a batch, as a lead-in does, those this many seconds old are read. */
const CATCH_UP_AGES = [0.7, 0.3];
/**
 * The log of odds that any free kick gains from some play by chance: kicks come from the same few
 * places, a kicker stands by the ball, and the best of many stages is taken.
 */
const CHANCE_FIT = 6;
const MAX_CANDIDATES = 5;
const MIN_PROBABILITY = 0.005;

const NEW_PLAY: PlayMatch = { play: null, confidence: 1, candidates: [] };

/** What is remembered of the free kick in progress. */
interface Progress {
  readonly key: string;
  readonly spot: Vec;
  readonly hypotheses: readonly Hypothesis[];
  /** The time of the sample that the hypotheses build on. */
  keptTime: number;
  /** The time of the sample that `match` is for. */
  matchTime: number;
  match: PlayMatch;
}

/** The best play, unless it is likelier that the kick belongs to none. */
function verdict(candidates: readonly PlayCandidate[]): PlayMatch {
  const byPlay = Map.groupBy(candidates.filter(({ play }) => play !== null), ({ play }) => play);
  const answers = [...byPlay].map(([play, sides]) => ({
    play,
    confidence: sum(sides.map(({ probability }) => probability)),
  }));
  const fresh = Math.max(0, 1 - sum(answers.map(({ confidence }) => confidence)));
  const best = minBy([{ play: null, confidence: fresh }, ...answers], (a) => -a.confidence)!;
  return { ...best, candidates };
}

export class PlayClassifier {
  readonly #playbook: Playbook;
  #progress: Progress | null = null;

  constructor(playbook: Playbook) {
    this.#playbook = playbook;
  }

  /**
   * Works only when a sample has been added, so it can be called on every tick. From the kick on,
   * the answer stays as it was.
   */
  classify(partial: PartialEpisode): PlayMatch {
    const { samples, now, kick } = partial;
    const newest = samples.findLast(({ time }) => kick === null || time <= kick) ?? now;
    const progress = this.#progressOf(partial);
    const settled = kick !== null && progress.matchTime > kick;
    if (!settled && newest.time !== progress.matchTime) this.#advance(progress, partial, newest);
    const { match, matchTime } = progress;
    const age = kick === null ? now.time - matchTime : Infinity;
    if (age === 0) return match;
    const candidates = match.candidates.map((candidate) =>
      candidate.timeToKick === null
        ? candidate
        : { ...candidate, timeToKick: Math.max(0, candidate.timeToKick - age) }
    );
    return { ...match, candidates };
  }

  /** Starts afresh for another free kick, another spot, or the same kick played back again. */
  #progressOf({ key, spot, field, now }: PartialEpisode): Progress {
    const known = this.#progress;
    const continues = known !== null && known.key === key && now.time >= known.matchTime &&
      distance(known.spot, spot) <= SPOT_TOLERANCE * fieldScale(field);
    if (continues) return known;
    const hypotheses = this.#shortlist(spot, field.length * field.width);
    const never = -Infinity;
    this.#progress = { key, spot, hypotheses, keptTime: never, matchTime: never, match: NEW_PLAY };
    return this.#progress;
  }

  /** The templates that are likeliest from the spot alone. */
  #shortlist(spot: Vec, area: number): Hypothesis[] {
    const best: { index: number; side: 1 | -1; cost: number }[] = [];
    const { templates } = this.#playbook;
    templates.forEach((template, index) => {
      for (const side of [1, -1] as const) {
        const cost = spotCost(template, side, spot, area) - Math.log(template.size);
        if (cost >= (best[MAX_HYPOTHESES - 1]?.cost ?? Infinity)) continue;
        best.splice(best.findLastIndex((other) => other.cost <= cost) + 1, 0, {
          index,
          side,
          cost,
        });
        best.length = Math.min(best.length, MAX_HYPOTHESES);
      }
    });
    return best.map(({ index, side }) => new Hypothesis(templates[index]!, side));
  }

  #advance(progress: Progress, partial: PartialEpisode, newest: Scene): void {
    const isDue = (time: number): boolean =>
      time - progress.keptTime > STAGE_PERIOD - SAMPLE_PERIOD / 2;
    const observe = (scene: Scene): Sighting => {
      const sighting = sightingOf(scene, partial);
      const keeps = isDue(scene.time);
      for (const hypothesis of progress.hypotheses) {
        hypothesis.observe(sighting, scene.time - progress.keptTime);
        if (keeps) hypothesis.keep();
      }
      if (keeps) progress.keptTime = scene.time;
      return sighting;
    };
    for (const age of CATCH_UP_AGES) {
      const scene = partial.samples.findLast(({ time }) => time <= newest.time - age);
      if (scene !== undefined && isDue(scene.time)) observe(scene);
    }
    progress.match = verdict(this.#candidates(progress.hypotheses, observe(newest)));
    progress.matchTime = newest.time;
  }

  /**
   * Weighs each hypothesis against the others, against a new play from the same formation, and
   * against something unlike any. A play's prior is its share of the kicks so far, and that of a
   * new play is the share of kicks that were never repeated.
   */
  #candidates(hypotheses: readonly Hypothesis[], sighting: Sighting): PlayCandidate[] {
    const { ids, outliers } = this.#playbook;
    const fresh = (outliers.length + 1) / (ids.length + 2);
    const freshOdds = fresh / (1 - fresh);
    const ranked = hypotheses.map((hypothesis) => {
      const { template, side } = hypothesis;
      const prior = (template.play === null ? fresh : 1) * template.size / (2 * ids.length);
      const cost = hypothesis.cost + spotCost(template, side, sighting.spot, sighting.area);
      return { hypothesis, weight: prior * Math.exp(-cost) };
    }).sort((a, b) => b.weight - a.weight);
    const total = freshOdds * Math.exp(CHANCE_FIT) + sum(ranked.map(({ weight }) => weight));
    const likely = ranked.slice(0, MAX_CANDIDATES)
      .filter(({ weight }) => weight > MIN_PROBABILITY * total)
      .map((entry) => ({ ...entry, casting: castRoles(entry.hypothesis, sighting) }));
    const variants = sum(likely.map(({ weight, casting }) => weight * casting.variantRatio));
    const evidence = total + freshOdds * variants;
    return likely.map(({ hypothesis, weight, casting }) =>
      candidateOf(hypothesis, casting, sighting.spot, weight / evidence)
    );
  }
}
