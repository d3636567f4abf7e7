/** An episode's attackers up to the kick, resampled so that episodes line up at their kicks. */
import { DIVISION_FIELDS, type Field } from "../core/field.ts";
import { ROBOT_ID_COUNT } from "../core/robot.ts";
import { type Episode, ROBOT_STRIDE, type RobotTrack } from "./episode.ts";

/** Seconds between the stages of a run-up. Stage 0 is the kick, and later stages lie before it. */
export const STAGE_PERIOD = 0.1;
/** Enough for a run of 5 s that is taken slowly. */
const MAX_STAGES = 64;
/** Seconds without a sample that break a recording. Nothing before the break is used. */
const LONGEST_GAP = 0.5;
/** Values per stage: x, y, x and y velocity. */
export const MOTION_STRIDE = 4;

export interface Run {
  readonly id: number;
  readonly motion: Float32Array;
}

export interface RunUp {
  readonly episode: Episode;
  /** Since when the recording ran unbroken up to the kick. */
  readonly since: number;
  readonly stageCount: number;
  /** One for each attacker, apart from a keeper that stays out of the play. */
  readonly runs: readonly Run[];
}

/** Lengths in this layer are stated for a Division A field, and multiplied by this for others. */
export function fieldScale(field: Field): number {
  return Math.max(1, field.length / DIVISION_FIELDS.A.length);
}

/** Null for a robot seen in under half of the stages. Shorter gaps are bridged. */
function resample(track: RobotTrack, episode: Episode, stageCount: number): Run | null {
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

function unbrokenSince({ tracks: { times }, kick }: Episode): number {
  let since = kick;
  for (const time of times.toReversed()) {
    if (since - time > LONGEST_GAP) break;
    since = Math.min(since, time);
  }
  return since;
}

export function runUpOf(episode: Episode): RunUp {
  const { keeper, kicker, receiver, tracks } = episode;
  const since = unbrokenSince(episode);
  const stageCount = Math.min(MAX_STAGES, Math.floor((episode.kick - since) / STAGE_PERIOD) + 1);
  const runs = tracks.attackers
    .filter(({ id }) => id !== keeper || id === kicker || id === receiver)
    .map((track) => resample(track, episode, stageCount))
    .filter((run) => run !== null)
    .slice(0, ROBOT_ID_COUNT);
  return { episode, since, stageCount, runs };
}
