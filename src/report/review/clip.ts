/** A few seconds of play, packed for player.js. Places are in the drawing's whole units. */

import { advance, distance, towards, type Vec, wrapAngle } from "../../core/vec.ts";
import { type Scene, turnPoint } from "../../game/attack_frame.ts";
import type { PitchDrawing } from "../pitch_drawing.ts";
import { type FilmFrame, isShownTurned, type Reel, sceneShown } from "./film.ts";

// Tuning
/** Seconds between samples. The player fills in between them. */
const STEP = 0.1;
/** Drawing units from a robot's centre to a ball that it holds. */
const HELD = 14;

// Format
const DEGREES = 180 / Math.PI;
const CENTIMETRES = 100;

/** `order` is the target of our robot with that id, and `call` the point that the forecast names. */
export type ActorKind = "ours" | "theirs" | "ball" | "order" | "call";

/**
 * For each sample x, y and a third value: a robot's heading in degrees, the ball's height in
 * centimetres, or the call's percentage. Each is the change since the sample before. A sample in
 * which it is not there is one null.
 */
export type Actor = [kind: ActorKind, id: number, changes: (number | null)[]];

/** The seconds of its first sample from the card's moment, and between samples. */
export type PackedClip = [start: number, step: number, samples: number, actors: Actor[]];

type Placed = readonly [kind: ActorKind, id: number, place: Vec, third: number];

/** Robots are drawn larger than life, so a ball at one is moved out, and leaves its number clear. */
export function ballPlace(ball: Vec, { attackers, defenders }: Scene, pitch: PitchDrawing): Vec {
  const least = HELD / pitch.scale;
  const [holder, rival] = [...attackers, ...defenders].map(({ position }) => position)
    .filter((place) => distance(place, ball) < least);
  // Between two robots there is nowhere to move it to.
  return holder && !rival ? advance(holder, towards(holder, ball), least) : ball;
}

function* actorsIn(frame: FilmFrame, pitch: PitchDrawing): Generator<Placed> {
  const scene = sceneShown(frame), { ball, attackers, defenders } = scene;
  const turned = isShownTurned(frame);
  const { orders, prediction } = frame;
  for (const { id, target } of orders) yield ["order", id, turnPoint(target, turned), 0];
  for (const [kind, robots] of [["ours", defenders], ["theirs", attackers]] as const) {
    for (const { id, position, heading } of robots) {
      yield [kind, id, position, -wrapAngle(heading) * DEGREES];
    }
  }
  const named = prediction?.abstains === false && prediction.options[0];
  if (named) yield ["call", 0, turnPoint(named.reception, turned), named.probability * 100];
  if (ball) yield ["ball", 0, ballPlace(ball.position, scene, pitch), ball.height * CENTIMETRES];
}

/** Without the ends that fall in a gap; null where less than two samples are left. */
export function packClip(
  reel: Reel,
  pitch: PitchDrawing,
  { moment, before, after }: Readonly<Record<"moment" | "before" | "after", number>>,
): PackedClip | null {
  const earliest = -Math.round(before / STEP);
  const all = Array.from(
    { length: Math.ceil(after / STEP) - earliest + 1 },
    (_, sample) => reel.nearest(moment + (earliest + sample) * STEP, STEP / 2),
  );
  const first = all.findIndex(Boolean), frames = all.slice(first, all.findLastIndex(Boolean) + 1);
  if (frames.length < 2) return null;
  const tracks = new Map<string, { actor: Actor; last: number[]; samples: number }>();
  frames.forEach((frame, sample) => {
    for (const [kind, id, place, third] of frame ? actorsIn(frame, pitch) : []) {
      const track = tracks.getOrInsertComputed(
        `${kind} ${id}`,
        () => ({ actor: [kind, id, []], last: [0, 0, 0], samples: 0 }),
      );
      const values = [...pitch.pixel(place), third].map(Math.round), [, , changes] = track.actor;
      while (track.samples++ < sample) changes.push(null);
      changes.push(...values.map((value, at) => value - track.last[at]!));
      track.last = values;
    }
  });
  const start = Number(((earliest + first) * STEP).toFixed(1));
  return [start, STEP, frames.length, [...tracks.values()].map(({ actor }) => actor)];
}
