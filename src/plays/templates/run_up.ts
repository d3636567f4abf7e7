/** An episode's attackers up to the kick, resampled so that episodes line up at their kicks. */
import { mean } from "../../core/statistics.ts";
import { norm } from "../../core/vec.ts";
import { DIVISION_FIELDS, type Field } from "../../game/field.ts";
import { ROBOT_ID_COUNT } from "../../game/robot.ts";
import { type Episode, ROBOT_STRIDE, type RobotTrack } from "../../kicks/episode.ts";

// Tuning
/** Seconds between the stages of a run-up. Stage 0 is the kick, and later stages lie before it. */
export const STAGE_PERIOD = 0.1;
/** Seconds without a sample that break a recording. Nothing before the break is used. */
const LONGEST_GAP = 0.5;
/** So many stages before the kick belong to the play, and not to the walk to its formation. */
export const LATE_STAGES = 25;
/** Stages kept from before the runs and the command, which show the starting formation. */
const FORMATION_STAGES = 4;
/** Metres that a runner covers in the late stages. */
const RUN_LENGTH = 0.6;
/** Runners whose mean speed is under this many metres a second have not set off. */
const RESTING_SPEED = 0.2;

// Limits
/** Enough for a run of 5 s that is taken slowly. */
const MAX_STAGES = 64;

// Format
/** Values per stage: x, y, x and y velocity. */
export const MOTION_STRIDE = 4;

export interface AttackerRun {
  readonly id: number;
  readonly motion: Float32Array;
}

/** As much of an episode as its run-up is made from. */
export type Staging = Pick<
  Episode,
  "field" | "spot" | "start" | "kick" | "kicker" | "keeper" | "receiver" | "tracks"
>;

export interface RunUp<Source extends Staging = Episode> {
  readonly episode: Source;
  /** Since when the recording ran unbroken up to the kick. */
  readonly since: number;
  readonly stageCount: number;
  /** The stage at which the runs begin. */
  readonly runStart: number;
  /** One for each attacker, apart from a keeper that stays out of the play. */
  readonly runs: readonly AttackerRun[];
}

/** Lengths in this layer are stated for a Division A field, and multiplied by this for others. */
export function fieldScale(field: Field): number {
  return Math.max(1, field.length / DIVISION_FIELDS.A.length);
}

/** Null for a robot seen in under half of the stages. Shorter gaps are bridged. */
function resample(track: RobotTrack, episode: Staging, stageCount: number): AttackerRun | null {
  const { times } = episode.tracks;
  const { id, values } = track;
  const seen: number[] = [];
  for (let sample = 0; sample < times.length; sample++) {
    const at = sample * ROBOT_STRIDE;
    const total = values[at]! + values[at + 1]! + values[at + 2]! + values[at + 3]!;
    if (Number.isFinite(total)) seen.push(sample);
  }
  if (seen.length === 0) return null;
  const motion = new Float32Array(stageCount * MOTION_STRIDE);
  let covered = 0;
  let next = seen.length - 1;
  for (let stage = 0; stage < stageCount; stage++) {
    const time = episode.kick - stage * STAGE_PERIOD;
    while (next > 0 && times[seen[next - 1]!]! >= time) next--;
    const after = seen[next]!;
    const before = times[after]! > time ? seen[Math.max(next - 1, 0)]! : after;
    const sinceBefore = time - times[before]!, untilAfter = times[after]! - time;
    if (Math.min(Math.abs(sinceBefore), Math.abs(untilAfter)) <= STAGE_PERIOD) covered++;
    const share = before === after ? 0 : sinceBefore / (sinceBefore + untilAfter);
    for (let value = 0; value < MOTION_STRIDE; value++) {
      const from = values[before * ROBOT_STRIDE + value]!;
      const to = values[after * ROBOT_STRIDE + value]!;
      motion[stage * MOTION_STRIDE + value] = from + (to - from) * share;
    }
  }
  return covered >= stageCount / 2 ? { id, motion } : null;
}

function unbrokenSince({ tracks: { times }, kick }: Staging): number {
  let since = kick;
  for (const time of times.toReversed()) {
    if (since - time > LONGEST_GAP) break;
    since = Math.min(since, time);
  }
  return since;
}

/** Whether a robot, whose stages are `stride` values apart, comes far to its place at the kick. */
export function isRun(motion: Float32Array | Float64Array, stride: number, scale: number): boolean {
  for (let at = 0; at < Math.min(motion.length, LATE_STAGES * stride); at += stride) {
    const gap = norm(motion[at]! - motion[0]!, motion[at + 1]! - motion[1]!);
    if (gap > RUN_LENGTH * scale) return true;
  }
  return false;
}

/** Going back from the kick, the first rest that comes before some running. */
function runStartOf(
  runs: readonly AttackerRun[],
  { field, kicker }: Staging,
  stageCount: number,
): number {
  const scale = fieldScale(field);
  const runners = runs.filter((run) =>
    run.id !== kicker && isRun(run.motion, MOTION_STRIDE, scale)
  );
  let hasRun = false;
  for (let stage = 0; stage < stageCount; stage++) {
    const at = stage * MOTION_STRIDE;
    const speed = mean(runners.map(({ motion }) => norm(motion[at + 2]!, motion[at + 3]!)));
    const rests = speed < RESTING_SPEED * scale;
    if (rests && hasRun) return stage;
    hasRun ||= !rests;
  }
  return stageCount - 1;
}

/** The walk to the starting places differs from kick to kick, and is left out. */
export function runUpOf<Source extends Staging>(episode: Source): RunUp<Source> {
  const { keeper, kicker, receiver, tracks } = episode;
  const since = unbrokenSince(episode);
  const recorded = Math.min(MAX_STAGES, Math.floor((episode.kick - since) / STAGE_PERIOD) + 1);
  const runs = tracks.attackers
    .filter(({ id }) => id !== keeper || id === kicker || id === receiver)
    .map((track) => resample(track, episode, recorded))
    .filter((run) => run !== null)
    .slice(0, ROBOT_ID_COUNT);
  const runStart = runStartOf(runs, episode, recorded);
  const command = Math.round((episode.kick - episode.start) / STAGE_PERIOD);
  const stageCount = Math.min(
    recorded,
    Math.max(runStart, command, LATE_STAGES) + FORMATION_STAGES,
  );
  return { episode, since, stageCount, runStart, runs };
}
