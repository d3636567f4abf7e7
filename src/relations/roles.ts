/**
 * The field as one player sees it. Others go by their role, so a model survives a change of ids.
 * Stored models refer to these names: add to them, and never change what one means.
 */
import type { Field, League } from "../core/field.ts";
import { wrapAngle } from "../core/vec.ts";
import type { Box } from "./calculi.ts";
import { LEAGUE_SCALES } from "./league_scale.ts";
import * as M from "./moment.ts";
import { Body } from "./relation_encoder.ts";
import { type BodySpec, type RelationSpace, relationSpace } from "./relation_space.ts";

/** Seconds for which motion is carried on to give "self ahead" and "ball ahead". */
export const LOOK_AHEAD = 0.5;

export const SELF = 0;
const BALL = 1, NEAREST_TEAMMATE = 2, NEAREST_OPPONENT = 3, BALL_HOLDER = 4, CHALLENGER = 5;
const FACED_TEAMMATE = 6, FACED_OPPONENT = 7, SELF_AHEAD = 8, BALL_AHEAD = 9, GOAL = 10;

/** Each region's least and greatest x, then y, in the attack frame. */
const REGIONS: Readonly<Record<string, (field: Field) => readonly number[]>> = {
  "field": (f) => strip(f, -1, 1),
  "own half": (f) => strip(f, -1, 0),
  "far half": (f) => strip(f, 0, 1),
  "own third": (f) => strip(f, -1, -1 / 3),
  "far third": (f) => strip(f, 1 / 3, 1),
  "left wing": (f) => [-f.length / 2, f.length / 2, f.width / 6, f.width / 2],
  "right wing": (f) => [-f.length / 2, f.length / 2, -f.width / 2, -f.width / 6],
  "own defence area": (f) => centred(-f.length / 2, f.defenceDepth - f.length / 2, f.defenceWidth),
  "far defence area": (f) => centred(f.length / 2 - f.defenceDepth, f.length / 2, f.defenceWidth),
  "own goal": (f) => centred(-f.length / 2 - f.goalDepth, -f.length / 2, f.goalWidth),
  "far goal": (f) => centred(f.length / 2, f.length / 2 + f.goalDepth, f.goalWidth),
  "centre circle": (f) => centred(-f.centreRadius, f.centreRadius, 2 * f.centreRadius),
};

function centred(from: number, to: number, width: number): number[] {
  return [from, to, -width / 2, width / 2];
}

/** The field's whole width, between two shares of the way from the centre to the far goal. */
function strip(field: Field, from: number, to: number): number[] {
  return centred(from * field.length / 2, to * field.length / 2, field.width);
}

export const REGION_NAMES: readonly string[] = Object.keys(REGIONS);

export function regionsOf(field: Field): Box[] {
  return Object.values(REGIONS).map((boundsOn) => {
    const [left, right, bottom, top] = boundsOn(field) as [number, number, number, number];
    // Bodies and regions share one class, so that the calculi meet only one shape of object.
    return Object.assign(new Body(0), {
      x: (left + right) / 2,
      y: (bottom + top) / 2,
      halfX: (right - left) / 2,
      halfY: (top - bottom) / 2,
    });
  });
}

export function robotSpec(name: string, league: League): BodySpec {
  const { robotRadius, kickingRange } = LEAGUE_SCALES[league];
  const zones = [{ name: "kicking range", ...kickingRange }];
  return { name, radius: robotRadius, moves: true, zones };
}

export function roleSpace(league: League, sectors: number): RelationSpace {
  const { ballRadius, rings, still } = LEAGUE_SCALES[league];
  const circles = rings.map((radius) => ({ name: `${radius} m circle`, radius, forward: 0 }));
  const point = (name: string): BodySpec => ({ name, radius: 0, moves: false, zones: [] });
  const self = robotSpec("self", league);
  const bodies = [
    { ...self, zones: [...self.zones, ...circles] },
    { name: "ball", radius: ballRadius, moves: true, zones: circles },
    robotSpec("nearest teammate", league),
    robotSpec("nearest opponent", league),
    robotSpec("ball holder", league),
    robotSpec("ball challenger", league),
    robotSpec("faced teammate", league),
    robotSpec("faced opponent", league),
    point("self ahead"),
    point("ball ahead"),
    point("goal centre"),
  ];
  return relationSpace(bodies, REGION_NAMES, sectors, still);
}

/** Places a role space's bodies for the attacker that starts at `self` in a moment's values. */
export function placeRoles(
  bodies: readonly Body[],
  values: Int16Array,
  self: number,
  field: Field,
): void {
  const first = M.HEADER_LENGTH, split = M.attackersEnd(values), end = values.length;
  const seen = values[M.BALL_SEEN] === 1;
  const player = bodies[SELF]!, ball = bodies[BALL]!, goal = bodies[GOAL]!;
  place(player, values, self);
  place(ball, values, seen ? M.BALL : M.ABSENT);
  const { still } = LEAGUE_SCALES[field.league];
  const rolling = ball.vx * ball.vx + ball.vy * ball.vy > still * still;
  ball.heading = rolling ? Math.atan2(ball.vy, ball.vx) : NaN;
  place(bodies[NEAREST_TEAMMATE]!, values, M.nearestPlayer(values, self, first, split));
  place(bodies[NEAREST_OPPONENT]!, values, M.nearestPlayer(values, self, split, end));
  const holder = seen ? M.nearestPlayer(values, M.BALL, first, split) : M.ABSENT;
  place(bodies[BALL_HOLDER]!, values, holder);
  place(bodies[CHALLENGER]!, values, seen ? M.nearestPlayer(values, M.BALL, split, end) : M.ABSENT);
  place(bodies[FACED_TEAMMATE]!, values, facedPlayer(values, self, first, split));
  place(bodies[FACED_OPPONENT]!, values, facedPlayer(values, self, split, end));
  placeAhead(bodies[SELF_AHEAD]!, player);
  placeAhead(bodies[BALL_AHEAD]!, ball);
  goal.present = true;
  goal.x = field.length / 2;
  goal.y = 0;
}

/** The paper's perception filter: a body outside the field of view takes part in no relation. */
export function hideUnseen(bodies: readonly Body[], fieldOfViewDegrees: number): void {
  const self = bodies[SELF]!;
  const halfView = fieldOfViewDegrees * Math.PI / 360;
  for (let index = SELF + 1; index < bodies.length; index++) {
    const body = bodies[index]!;
    const dx = body.x - self.x, dy = body.y - self.y;
    if (index === SELF_AHEAD || (dx === 0 && dy === 0)) continue;
    if (Math.abs(wrapAngle(Math.atan2(dy, dx) - self.heading)) > halfView) body.present = false;
  }
}

function place(body: Body, values: Int16Array, at: number): void {
  body.present = at !== M.ABSENT;
  if (!body.present) return;
  body.x = values[at + M.X]! * M.UNIT;
  body.y = values[at + M.Y]! * M.UNIT;
  body.vx = values[at + M.VX]! * M.UNIT;
  body.vy = values[at + M.VY]! * M.UNIT;
  body.heading = values[at + M.HEADING]! * M.UNIT;
}

function placeAhead(point: Body, body: Body): void {
  point.present = body.present;
  point.x = body.x + body.vx * LOOK_AHEAD;
  point.y = body.y + body.vy * LOOK_AHEAD;
}

/** Of the players from `from` to `to`, the one nearest in angle to the heading of `self`. */
function facedPlayer(values: Int16Array, self: number, from: number, to: number): number {
  const heading = values[self + M.HEADING]! * M.UNIT;
  const cos = Math.cos(heading), sin = Math.sin(heading);
  let faced = M.ABSENT;
  let best = -Infinity;
  for (let at = from; at < to; at += M.PLAYER_LENGTH) {
    const dx = values[at + M.X]! - values[self + M.X]!;
    const dy = values[at + M.Y]! - values[self + M.Y]!;
    const along = dx * cos + dy * sin;
    const alignment = along * Math.abs(along) / (dx * dx + dy * dy);
    if (at !== self && alignment > best) {
      best = alignment;
      faced = at;
    }
  }
  return faced;
}
