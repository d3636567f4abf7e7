/** Short runs of moments: what the action model is trained and scored on. */
import type { Random } from "../../core/random.ts";
import type { Field } from "../../game/field.ts";
import { ACTIONS, KICK_HORIZON } from "../actions.ts";
import * as M from "./moment.ts";

export interface Clip {
  readonly field: Field;
  /** The log that it is from, by the hash of that log's first moment. */
  readonly log: number;
  /** How many clips like it this one stands for, once others have been dropped. */
  readonly weight: number;
  readonly moments: readonly M.Moment[];
  /** This many moments at the start are only the past of the others. */
  readonly leadIn: number;
}

/** One attacker at one moment. */
export interface Case {
  readonly clip: Pick<Clip, "field" | "moments">;
  /** The moment's index in the clip. */
  readonly index: number;
  /** Where the attacker starts in the moment's values. */
  readonly at: number;
}

export interface LabelledCase extends Case {
  readonly weight: number;
}

export type TimeSpan = readonly [from: number, to: number];

// Format
export const CLIP_MOMENTS = 60;
export const KICK: number = ACTIONS.indexOf("kick");

// Tuning
/** Kicks are rare and matter most, so a clip with one is this many times likelier to be kept. */
const KICK_CLIP_PRIORITY = 5;

/** One of the attacker's values; see moment.ts for the slots. */
export function slotOf({ clip, index, at }: Case, slot: number): number {
  return clip.moments[index]!.values[at + slot]!;
}

/** Every case whose next action is known, in order of time. */
export function* casesOf(clips: readonly Clip[]): Generator<LabelledCase> {
  for (const clip of clips) {
    for (let index = clip.leadIn; index < clip.moments.length; index++) {
      const { values } = clip.moments[index]!;
      for (let at = M.HEADER_LENGTH; at < M.attackersEnd(values); at += M.PLAYER_LENGTH) {
        if (values[at + M.NEXT_ACTION] === M.UNLABELLED) continue;
        yield { clip, index, at, weight: clip.weight };
      }
    }
  }
}

function hasKick(clip: Clip): boolean {
  for (const item of casesOf([clip])) if (slotOf(item, M.NEXT_ACTION) === KICK) return true;
  return false;
}

/** At most `count` clips, in order, reweighted so that totals stay unbiased (priority sampling). */
export function thinClips(clips: readonly Clip[], count: number, random: Random): Clip[] {
  if (clips.length <= count) return [...clips];
  const sizes = clips.map((clip) => clip.weight * (hasKick(clip) ? KICK_CLIP_PRIORITY : 1));
  const priorities = sizes.map((size) => size / (1 - random.next()));
  const threshold = priorities.toSorted((a, b) => b - a)[count]!;
  return clips.flatMap((clip, index) =>
    priorities[index]! > threshold
      ? [{ ...clip, weight: clip.weight * Math.max(1, threshold / sizes[index]!) }]
      : []
  );
}

/** Cuts out the spans, and the moments before each whose labels look into it. */
export function withoutSpans(clips: readonly Clip[], spans: readonly TimeSpan[]): Clip[] {
  const isBarred = ({ time }: M.Moment): boolean =>
    spans.some(([from, to]) => time >= from - KICK_HORIZON && time <= to);
  return clips.flatMap((clip) => {
    const pieces: Clip[] = [];
    let start = 0;
    for (let end = 0; end <= clip.moments.length; end++) {
      if (end < clip.moments.length && !isBarred(clip.moments[end]!)) continue;
      const leadIn = Math.max(0, clip.leadIn - start);
      const moments = clip.moments.slice(start, end);
      if (moments.length > leadIn) pieces.push({ ...clip, moments, leadIn });
      start = end + 1;
    }
    return pieces;
  });
}
