/** How early plays are recognised, and how long they take. */
import { median, minBy } from "../core/statistics.ts";
import { distance, type Vec } from "../core/vec.ts";
import { probesOf } from "../forecast/probes.ts";
import { mirrorY } from "../game/pitch.ts";
import type { Episode } from "../kicks/episode.ts";
import type { Model } from "../model/model.ts";
import type { Play, Playbook } from "../plays/playbook.ts";
import { PlayClassifier } from "../plays/recognition/classifier.ts";
import type { HeldOutKick } from "./held_out.ts";
import { type Baselines, shareOf } from "./forecasts/receiver_scores.ts";

// Tuning
/** Shares of the time from the command to the end, as in Erdogan and Veloso's figure 6. */
const OBSERVED = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1];

/** "Correct" means in agreement with a clustering of all the kicks, each seen to its end. */
export interface ClassificationScore {
  readonly observed: number;
  /** Left-out kicks of a play that the model knows. */
  readonly cases: number;
  readonly correct: number | null;
  readonly baselines: Baselines;
  /** The other left-out kicks, and the share of them that were called a new play. */
  readonly newPlays: { readonly cases: number; readonly correct: number | null };
}

export interface Spread {
  readonly least: number;
  readonly median: number;
  readonly most: number;
}

/** In seconds from the referee's command. */
export interface PlayDuration {
  readonly play: number;
  readonly episodes: number;
  readonly toKick: Spread;
  readonly toEnd: Spread;
}

/** The play of each episode that has one, by the episode's id. */
type Labels = ReadonlyMap<string, number>;

/** Answers are given as plays of the full clustering; null is a new play. */
interface Answer {
  readonly observed: number;
  readonly truth: number | null;
  readonly classified: number | null;
  readonly commonest: number | null;
  readonly nearest: number | null;
}

// Format
/** A play that the full clustering does not have, so that no answer of it is right. */
const SPURIOUS_PLAY = -1;

function labelsOf({ ids, plays }: Playbook): Labels {
  return new Map(plays.flatMap(({ id, episodes }) => episodes.map((index) => [ids[index]!, id])));
}

function spotGap(a: Vec, b: Vec): number {
  return Math.min(distance(a, b), distance(a, mirrorY(b, -1)));
}

function answersFor(episode: Episode, { playbook, episodes }: Model, labels: Labels): Answer[] {
  const labelOf = (play: Play | undefined): number | null =>
    play === undefined ? null : labels.get(playbook.ids[play.typical]!) ?? SPURIOUS_PLAY;
  const label = labels.get(episode.id);
  const known = label !== undefined && playbook.plays.some((play) => labelOf(play) === label);
  const gapTo = (play: Play): number =>
    Math.min(...play.episodes.map((index) => spotGap(episodes[index]!.spot, episode.spot)));
  const fixed = {
    truth: known ? label : null,
    commonest: labelOf(minBy(playbook.plays, (play) => -play.episodes.length)),
    nearest: labelOf(minBy(playbook.plays, gapTo)),
  };
  const { start, kick, end } = episode;
  const leads = OBSERVED.map((observed) => kick - start - observed * (end - start));
  const classifier = new PlayClassifier(playbook);
  return Array.from(probesOf(episode, leads, null), ({ lead, partial }) => {
    const { play } = classifier.classify(partial);
    const classified = labelOf(playbook.plays.find(({ id }) => id === play));
    return { ...fixed, classified, observed: OBSERVED[leads.indexOf(lead)]! };
  });
}

/** `full` is the playbook of the left-out kicks together with those that were learned from. */
export function scoreClassification(
  kicks: readonly HeldOutKick[],
  full: Playbook,
): ClassificationScore[] {
  const labels = labelsOf(full);
  const answers = kicks.flatMap(({ episode, model }) =>
    model === null ? [] : answersFor(episode, model, labels)
  );
  return OBSERVED.map((observed) => {
    const atShare = answers.filter((answer) => answer.observed === observed);
    const known = atShare.filter(({ truth }) => truth !== null);
    const others = atShare.filter(({ truth }) => truth === null);
    return {
      observed,
      cases: known.length,
      correct: shareOf(known, ({ classified, truth }) => classified === truth),
      baselines: {
        "commonest play": shareOf(known, ({ commonest, truth }) => commonest === truth),
        "nearest earlier spot": shareOf(known, ({ nearest, truth }) => nearest === truth),
      },
      newPlays: {
        cases: others.length,
        correct: shareOf(others, ({ classified }) => classified === null),
      },
    };
  });
}

function spreadOf(values: readonly number[]): Spread {
  return { least: Math.min(...values), median: median(values), most: Math.max(...values) };
}

export function playDurations(
  { playbook, episodes }: Pick<Model, "playbook" | "episodes">,
): PlayDuration[] {
  return playbook.plays.map((play) => {
    const members = play.episodes.map((index) => episodes[index]!);
    return {
      play: play.id,
      episodes: members.length,
      toKick: spreadOf(members.map(({ start, kick }) => kick - start)),
      toEnd: spreadOf(members.map(({ start, end }) => end - start)),
    };
  });
}
