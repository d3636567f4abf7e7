/** The set distance and the clustering for callers with points and arrays of their own. */
import { Refusal } from "../core/refusal.ts";
import { scale, subtract, type Vec } from "../core/vec.ts";
import type { Scene } from "../game/attack_frame.ts";
import { DIVISION_FIELDS } from "../game/field.ts";
import { ROBOT_ID_COUNT } from "../game/robot.ts";
import type { Episode } from "../kicks/episode.ts";
import { packScenes } from "../kicks/tracks.ts";
import type { Merge } from "./clustering.ts";
import { type TrajectorySet, trajectorySetOf } from "./distance/active_agents.ts";
import { measurePairs, pairIndex } from "./distance/set_distance.ts";
import { findPlays, type PlaybookOptions } from "./playbook.ts";
import { runUpOf, STAGE_PERIOD } from "./templates/run_up.ts";

/** A set piece in metres from the centre spot, with the team attacking +x. */
export interface PlainPlay {
  /** Where the ball is kicked from. */
  readonly spot: Vec;
  /** The places of each of the kicker's teammates, in any order. Each run ends at the kick. */
  readonly runs: readonly (readonly Vec[])[];
  /** Seconds between a run's points; 0.1 by default. */
  readonly period?: number | undefined;
  /** The index of the run whose player got the pass. */
  readonly receiver?: number | null | undefined;
}

export interface Clustering {
  /** Each as indices into the table, in order. */
  readonly clusters: readonly (readonly number[])[];
  /** The items of clusters below the least size. */
  readonly outliers: readonly number[];
  /** Lowest first. */
  readonly tree: readonly Merge[];
  readonly cutoff: number;
}

// Limits
/** Seconds. With sparser points, a run-up would count the player as unseen. */
const LONGEST_PERIOD = 2 * STAGE_PERIOD;

function checkPlay({ spot, runs, period = STAGE_PERIOD, receiver }: PlainPlay): void {
  const isPoint = (point: Vec): boolean => Number.isFinite(point?.x) && Number.isFinite(point.y);
  if (!isPoint(spot) || !runs?.every((run) => run.length > 0 && run.every(isPoint))) {
    throw new Refusal(
      "A play is {spot, runs}; give points as {x, y}, and one or more in each run.",
    );
  }
  if (runs.length > ROBOT_ID_COUNT) {
    throw new Refusal(`A play has at most ${ROBOT_ID_COUNT} runs; leave some out.`);
  }
  if (!(period > 0 && period <= LONGEST_PERIOD)) {
    throw new Refusal(`A run's points must be at most ${LONGEST_PERIOD} s apart; give more.`);
  }
  if (typeof receiver === "number" && runs[receiver] === undefined) {
    throw new Refusal(`There is no run ${receiver}; give the receiver as an index into the runs.`);
  }
}

/** A player whose run is shorter than the others waits at its first point. */
function scenesOf({ runs, period = STAGE_PERIOD }: PlainPlay): Scene[] {
  const length = Math.max(1, ...runs.map((run) => run.length));
  return Array.from({ length }, (_, sample) => {
    const attackers = runs.map((run, id) => {
      const at = (sample: number): Vec => run[Math.max(0, sample + run.length - length)]!;
      const velocity = scale(subtract(at(sample), at(sample - 1)), 1 / period);
      return { id, position: at(sample), velocity, heading: 0, turnRate: 0 };
    });
    return { time: (sample + 1 - length) * period, ball: null, attackers, defenders: [] };
  });
}

function setOf(play: PlainPlay | Episode): TrajectorySet {
  if ("tracks" in play) {
    return trajectorySetOf(runUpOf({ ...play, start: play.start ?? play.kick }));
  }
  checkPlay(play);
  const tracks = packScenes(scenesOf(play));
  const { spot, receiver = null } = play;
  const players = { kicker: play.runs.length, keeper: null, receiver };
  const facts = { spot, field: DIVISION_FIELDS.A, start: tracks.times[0]!, kick: 0, tracks };
  return trajectorySetOf(runUpOf({ ...players, ...facts }));
}

/** The table of `setDistance` between every two plays. */
export function setDistances(plays: readonly (PlainPlay | Episode)[]): number[][] {
  const sets = plays.map(setOf);
  const pairs = measurePairs(sets.map((_, at) => `${at}`), (at) => sets[at]!, undefined);
  return sets.map((_, a) => sets.map((_, b) => a === b ? 0 : pairs[pairIndex(a, b)]!));
}

/**
 * From 0 for the same runs from the same spot, to 1 for nothing in common. Which player makes
 * which run does not matter, and nor does the wing.
 */
export function setDistance(first: PlainPlay | Episode, second: PlainPlay | Episode): number {
  return setDistances([first, second])[1]![0]!;
}

/**
 * Average linkage on a square table of distances, of which the part below the diagonal is read.
 * The cut-off that is chosen by default suits set distances; for another measure, give one.
 */
export function cluster(
  table: readonly ArrayLike<number>[],
  options: PlaybookOptions = {},
): Clustering {
  const pairs = table.flatMap((row, at) => Array.from(row).slice(0, at));
  const isSquare = table.every((row) => row.length === table.length);
  if (!isSquare || !pairs.every((gap) => Number.isFinite(gap) && gap >= 0)) {
    throw new Refusal("That is no table of distances; give N rows of N numbers, none negative.");
  }
  const { plays, ...rest } = findPlays(Float64Array.from(pairs), table.length, options);
  return { clusters: plays.map(({ episodes }) => episodes), ...rest };
}
