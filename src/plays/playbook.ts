/** Finds the plays that a team repeats among its free kicks. */
import { Refusal } from "../core/refusal.ts";
import { minBy } from "../core/statistics.ts";
import type { Episode } from "../kicks/episode.ts";
import { averageLinkage, chooseCutoff, cutTree, type Merge } from "./clustering.ts";
import { type TrajectorySet, trajectorySetOf } from "./distance/active_agents.ts";
import {
  measurePairs,
  type PairDistances,
  pairIndex,
  SetComparer,
} from "./distance/set_distance.ts";
import { alignKick } from "./templates/alignment.ts";
import { type RunUp, runUpOf } from "./templates/run_up.ts";
import { learnTemplate, type Template } from "./templates/template.ts";

// Limits
/** Time and memory grow with the square of the count. A game has about 20 free kicks a side. */
export const MAX_EPISODES = 5000;

// Tuning
const DEFAULT_MIN_SIZE = 2;
/** A play's template is averaged over at most this many of its kicks, the latest. */
const TEMPLATE_KICKS = 16;

export interface PlaybookOptions {
  /** Clusters of fewer episodes are outliers. */
  readonly minSize?: number | undefined;
  /** No cluster grows beyond this many episodes. */
  readonly maxSize?: number | undefined;
  /** Clusters further apart than this, from 0 to 1, stay apart. Unset, the data choose it. */
  readonly cutoff?: number | undefined;
}

export interface Play {
  /** From 1, in the order in which the plays were first repeated, so new kicks seldom change it. */
  readonly id: number;
  /** Indices into the episodes, in order. */
  readonly episodes: readonly number[];
  /** The episode nearest to the others. */
  readonly typical: number;
}

/** Plain data, which can be sent to another thread. */
export interface Playbook extends PairDistances {
  readonly plays: readonly Play[];
  /** The episodes that belong to no play. */
  readonly outliers: readonly number[];
  /** Lowest first. With `maxSize` it may stop short of a single root. */
  readonly tree: readonly Merge[];
  /** The height at which the tree was cut. */
  readonly cutoff: number;
  /** One for each play, and then one for each outlier. */
  readonly templates: readonly Template[];
}

export function checkPlaybook(count: number, options: PlaybookOptions): void {
  const { minSize = DEFAULT_MIN_SIZE, maxSize = Infinity, cutoff } = options;
  if (count > MAX_EPISODES) {
    throw new Refusal(
      `A playbook holds at most ${MAX_EPISODES} free kicks, not ${count}; learn from fewer logs.`,
    );
  }
  if (!(minSize >= 1 && maxSize >= minSize)) {
    throw new Refusal(
      `A play cannot hold from ${minSize} to ${maxSize} free kicks; ` +
        "set the least size to 1 or more, and the greatest to no less than that.",
    );
  }
  if (cutoff !== undefined && !(cutoff >= 0 && cutoff <= 1)) {
    throw new Refusal(`The cut-off ${cutoff} is out of range; give a distance from 0 to 1.`);
  }
}

function medoid(members: readonly number[], distances: ArrayLike<number>): number {
  return minBy(members, (member) => {
    let total = 0;
    for (const other of members) {
      if (other !== member) total += distances[pairIndex(member, other)]!;
    }
    return total;
  })!;
}

/** Clusters `count` episodes by the distances of their pairs; see `pairIndex`. */
export function findPlays(
  distances: ArrayLike<number>,
  count: number,
  options: PlaybookOptions,
): Pick<Playbook, "plays" | "outliers" | "tree" | "cutoff"> {
  const { minSize = DEFAULT_MIN_SIZE, maxSize = Infinity } = options;
  const tree = averageLinkage(distances, count, maxSize);
  const cutoff = options.cutoff ?? chooseCutoff(tree, count);
  const clusters = cutTree(tree, count, cutoff);
  const repeatedAt = (members: readonly number[]): number => members[1] ?? members[0]!;
  const plays = clusters
    .filter((members) => members.length >= minSize)
    .sort((a, b) => repeatedAt(a) - repeatedAt(b))
    .map((members, at) => ({ id: at + 1, episodes: members, typical: medoid(members, distances) }));
  const outliers = clusters.filter(({ length }) => length < minSize).flat().sort((a, b) => a - b);
  return { plays, outliers, tree, cutoff };
}

/**
 * Distances and templates that `previous` holds, by episode id, are not worked out again. The
 * result is the same with or without it.
 */
export function learnPlaybook(
  episodes: readonly Episode[],
  options: PlaybookOptions = {},
  previous?: PairDistances & Partial<Pick<Playbook, "templates">>,
): Playbook {
  checkPlaybook(episodes.length, options);
  const runUps: RunUp[] = [];
  const sets: TrajectorySet[] = [];
  const runUpAt = (index: number): RunUp => runUps[index] ??= runUpOf(episodes[index]!);
  const setAt = (index: number): TrajectorySet => sets[index] ??= trajectorySetOf(runUpAt(index));

  const ids = episodes.map(({ id }) => id);
  const distances = measurePairs(ids, setAt, previous);
  const { plays, outliers, tree, cutoff } = findPlays(distances, episodes.length, options);

  const comparer = new SetComparer();
  const known = new Map(previous?.templates?.map((template) => [template.sources, template]));
  function templateOf(play: number | null, typical: number, members: readonly number[]): Template {
    const others = members.filter((member) => member !== typical).slice(1 - TEMPLATE_KICKS);
    const sources = JSON.stringify([typical, ...others].map((member) => ids[member]));
    const identity = { play, episode: typical, size: members.length, sources };
    if (known.has(sources)) return { ...known.get(sources)!, ...identity };
    const kicks = [typical, ...others].map((member) => {
      const side = member === typical ? 1 : comparer.compare(setAt(typical), setAt(member)).side;
      return alignKick(runUpAt(typical), runUpAt(member), side);
    });
    return learnTemplate(identity, kicks);
  }
  const templates = [
    ...plays.map((play) => templateOf(play.id, play.typical, play.episodes)),
    ...outliers.map((outlier) => templateOf(null, outlier, [outlier])),
  ];
  return { ids, distances, plays, outliers, tree, cutoff, templates };
}
