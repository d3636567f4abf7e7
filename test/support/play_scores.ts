/** Scores a playbook learned from some labelled free kicks on others. */
import { minBy, sum } from "../../src/core/statistics.ts";
import { distance } from "../../src/core/vec.ts";
import { asIntended } from "../../src/forecast/intent.ts";
import type { Episode } from "../../src/kicks/episode.ts";
import { replayEpisode } from "../../src/kicks/tracks.ts";
import { pairCount } from "../../src/plays/distance/set_distance.ts";
import type { PlayMatch } from "../../src/plays/match.ts";
import { learnPlaybook, type Playbook, type PlaybookOptions } from "../../src/plays/playbook.ts";
import { PlayClassifier } from "../../src/plays/recognition/classifier.ts";
import type { LabelledEpisode } from "./sketched.ts";

/** Seconds before the kick at which the receiver is asked for. */
export const LEAD = 1.5;
/** The share of the time from the command to the end at which the play is asked for. */
export const SHARE_SEEN = 0.3;

export interface KickScore {
  readonly isOneOff: boolean;
  /** Once `SHARE_SEEN` is seen. For a one-off, whether the answer was a new play. */
  readonly playRight: boolean;
  /** The rest is `LEAD` before the kick. */
  readonly receiverRight: boolean;
  /** Null where the receiver was not named. */
  readonly receptionError: number | null;
  readonly timeError: number | null;
  /** The answers every half second, from the lead-in to the kick. */
  readonly answers: readonly { readonly confidence: number; readonly right: boolean }[];
}

/** The classifier's answers at some times, having been shown every sample up to each. */
export function matchesAt(playbook: Playbook, episode: Episode, times: number[]): PlayMatch[] {
  const classifier = new PlayClassifier(playbook);
  const matches = times.map((): PlayMatch => ({ play: null, confidence: 0, candidates: [] }));
  for (const partial of replayEpisode(episode)) {
    if (partial.now.time > Math.max(...times)) break;
    const match = classifier.classify(partial);
    times.forEach((time, at) => partial.now.time <= time && (matches[at] = match));
  }
  return matches;
}

/** For each episode, the id of its play; null for an outlier. */
export function playLabels({ ids, plays }: Playbook): (number | null)[] {
  return ids.map((_, index) => plays.find(({ episodes }) => episodes.includes(index))?.id ?? null);
}

export function agreement(playbook: Playbook, learned: readonly LabelledEpisode[]): number {
  return adjustedRandIndex(playLabels(playbook), learned.map(({ play }) => play));
}

/** As a model does it: from the episodes alone, with a pass that failed counted as it was meant. */
export function learnFrom(
  learned: readonly LabelledEpisode[],
  options?: PlaybookOptions,
): Playbook {
  return learnPlaybook(learned.map(({ episode }) => asIntended(episode)), options);
}

/** The first two kicks of each play, and the first two one-offs. */
export function seenTwice(kicks: readonly LabelledEpisode[]): LabelledEpisode[] {
  return kicks.filter((kick, index) =>
    kicks.slice(0, index).filter(({ play }) => play === kick.play).length < 2
  );
}

/** An abstention is a miss. A learned play stands for the true play of most of its episodes. */
export function scoreKicks(
  playbook: Playbook,
  learned: readonly LabelledEpisode[],
  fresh: readonly LabelledEpisode[],
): KickScore[] {
  const truePlays = new Map(playbook.plays.map(({ id, episodes }) => {
    const groups = Map.groupBy(episodes, (index) => learned[index]!.play);
    return [id, minBy(groups, ([, members]) => -members.length)![0]];
  }));
  return fresh.map(({ episode, play, receiver }) => {
    const { start, kick, end, reception, tracks } = episode;
    const isNamed = (match: PlayMatch): boolean =>
      play !== null && match.play !== null && truePlays.get(match.play) === play;
    const isNew = play === null || ![...truePlays.values()].includes(play);
    const along = [...tracks.times].filter((time, sample) => sample % 10 === 9 && time < kick);
    const times = [start + SHARE_SEEN * (end - start), kick - LEAD, ...along];
    const [partly, ahead, ...others] = matchesAt(playbook, episode, times);
    const best = ahead!.candidates[0];
    const ending = best?.endings[0];
    const receiverRight = ending !== undefined && ending.receiver === receiver;
    const timeToKick = receiverRight ? best!.timeToKick : null;
    return {
      isOneOff: play === null,
      playRight: play === null ? partly!.play === null : isNamed(partly!),
      receiverRight,
      receptionError: receiverRight && reception ? distance(ending.reception, reception) : null,
      timeError: timeToKick === null ? null : Math.abs(timeToKick - LEAD),
      answers: others.map((match) => ({
        confidence: match.confidence,
        right: match.play === null ? isNew : isNamed(match),
      })),
    };
  });
}

/** An item's cluster. An outlier is null, and counts as a cluster of its own. */
type Label = string | number | null;

function joinedPairs(labels: readonly Label[]): number {
  const clusters = Map.groupBy(labels.filter((label) => label !== null), (label) => label);
  return sum([...clusters.values()].map(({ length }) => pairCount(length)));
}

/** Agreement by pairs, corrected for chance: 1 for the same clusters, about 0 for unrelated ones. */
export function adjustedRandIndex(a: readonly Label[], b: readonly Label[]): number {
  if (a.length !== b.length) throw new RangeError("The clusterings must label the same items.");
  const both = a.map((label, item) =>
    label === null || b[item] === null ? null : JSON.stringify([label, b[item]])
  );
  const inA = joinedPairs(a), inB = joinedPairs(b), inBoth = joinedPairs(both);
  if (inA === inBoth && inB === inBoth) return 1;
  const expected = inA * inB / pairCount(a.length);
  return (inBoth - expected) / ((inA + inB) / 2 - expected);
}
