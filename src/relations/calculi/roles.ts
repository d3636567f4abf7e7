/**
 * The field as one player sees it. Others go by their role, so a model survives a change of ids.
 * Stored models refer to these names: add to them, and never change what one means.
 */
import type { League } from "../../game/field.ts";
import { theirGoal } from "../../game/pitch.ts";
import { LEAGUE_SCALES } from "../actions.ts";
import { type Case, slotOf } from "../samples/clips.ts";
import { REGION_NAMES } from "./regions.ts";
import type { Body } from "./relation_encoder.ts";
import { type BodySpec, type RelationSpace, relationSpace } from "./relation_space.ts";
import * as M from "../samples/moment.ts";

// Format
/** Seconds for which motion is carried on to give "self ahead" and "ball ahead". */
export const LOOK_AHEAD = 0.5;

/** In the order of `roleSpace`'s bodies. */
const SELF = 0, SELF_AHEAD = 1, FORMER_HEADING = 2, ATTACK_DIRECTION = 3;
const BALL = 4, BALL_AHEAD = 5, BALL_COURSE = 6, GOAL = 7;
const NEAREST_TEAMMATE = 8, NEAREST_OPPONENT = 9, BALL_HOLDER = 10, CHALLENGER = 11;
const FACED_TEAMMATE = 12, FACED_OPPONENT = 13, TEAM_CENTRE = 14;

/** The bodies from this index on are outside the player, and may be out of its sight. */
export const FIRST_OUTSIDE: number = BALL;
/** The bodies from this index on are other players, which take a search to place. */
export const FIRST_OTHER: number = NEAREST_TEAMMATE;

export function robotSpec(name: string, league: League): BodySpec {
  const { robotRadius, kickingRange } = LEAGUE_SCALES[league];
  const zones = [{ name: "kicking range", ...kickingRange }];
  return { name, kind: "mover", radius: robotRadius, zones };
}

export function roleSpace(league: League, sectors: number): RelationSpace {
  const { ballRadius, rings, still } = LEAGUE_SCALES[league];
  const circles = rings.map((radius) => ({ name: `${radius} m circle`, radius, forward: 0 }));
  const marker = (name: string, kind: BodySpec["kind"]): BodySpec => (
    { name, kind, radius: 0, zones: [] }
  );
  const self = robotSpec("self", league);
  const bodies: BodySpec[] = [
    { ...self, kind: "observer", zones: [...self.zones, ...circles] },
    marker("self ahead", "point"),
    marker("former heading", "direction"),
    marker("attack direction", "direction"),
    { name: "ball", kind: "mover", radius: ballRadius, zones: circles },
    marker("ball ahead", "point"),
    marker("ball course", "direction"),
    marker("goal centre", "point"),
    robotSpec("nearest teammate", league),
    robotSpec("nearest opponent", league),
    robotSpec("ball holder", league),
    robotSpec("ball challenger", league),
    robotSpec("faced teammate", league),
    robotSpec("faced opponent", league),
    marker("team centre", "mover"),
  ];
  return relationSpace(bodies, REGION_NAMES, sectors, still);
}

/** Places the bodies before `FIRST_OTHER`. `before` is the same player a step earlier. */
export function placeOwnRoles(bodies: readonly Body[], item: Case, before: Case): void {
  const { field, moments } = item.clip;
  const { values } = moments[item.index]!;
  const self = bodies[SELF]!, ball = bodies[BALL]!, goal = bodies[GOAL]!;
  place(self, values, item.at);
  place(ball, values, values[M.BALL_SEEN] === 1 ? M.BALL : M.ABSENT);
  const { still } = LEAGUE_SCALES[field.league];
  const rolling = ball.vx * ball.vx + ball.vy * ball.vy > still * still;
  ball.heading = rolling ? Math.atan2(ball.vy, ball.vx) : NaN;
  placeAhead(bodies[SELF_AHEAD]!, self, self);
  placeAhead(bodies[BALL_AHEAD]!, ball, ball);
  placeAhead(bodies[BALL_COURSE]!, self, ball);
  bodies[BALL_COURSE]!.present &&= rolling;

  const former = bodies[FORMER_HEADING]!, attack = bodies[ATTACK_DIRECTION]!;
  const heading = slotOf(before, M.HEADING) * M.UNIT;
  former.present = attack.present = goal.present = true;
  former.x = self.x + Math.cos(heading);
  former.y = self.y + Math.sin(heading);
  attack.x = self.x + 1;
  attack.y = self.y;
  goal.x = theirGoal(field).x;
  goal.y = 0;
}

/** Places the bodies from `FIRST_OTHER` on. The ball holder may be the player itself. */
export function placeOtherRoles(bodies: readonly Body[], { clip, index, at }: Case): void {
  const { values } = clip.moments[index]!;
  const first = M.HEADER_LENGTH, split = M.attackersEnd(values), end = values.length;
  const seen = values[M.BALL_SEEN] === 1;
  const holder = seen ? M.nearestPlayer(values, M.BALL, first, split) : M.ABSENT;
  const challenger = seen ? M.nearestPlayer(values, M.BALL, split, end) : M.ABSENT;
  place(bodies[NEAREST_TEAMMATE]!, values, M.nearestPlayer(values, at, first, split));
  place(bodies[NEAREST_OPPONENT]!, values, M.nearestPlayer(values, at, split, end));
  place(bodies[BALL_HOLDER]!, values, holder);
  place(bodies[CHALLENGER]!, values, challenger);
  place(bodies[FACED_TEAMMATE]!, values, facedPlayer(values, at, first, split));
  place(bodies[FACED_OPPONENT]!, values, facedPlayer(values, at, split, end));
  placeTeamCentre(bodies[TEAM_CENTRE]!, values);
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

/** Where `start` would get to at the velocity of `mover`. */
function placeAhead(point: Body, start: Body, mover: Body): void {
  point.present = mover.present;
  point.x = start.x + mover.vx * LOOK_AHEAD;
  point.y = start.y + mover.vy * LOOK_AHEAD;
}

/** The attackers' mean position and velocity. It faces the way that they attack. */
function placeTeamCentre(centre: Body, values: Int16Array): void {
  const share = M.UNIT / values[M.ATTACKER_COUNT]!;
  centre.present = true;
  centre.x = centre.y = centre.heading = 0;
  centre.vx = centre.vy = 0;
  for (let at = M.HEADER_LENGTH; at < M.attackersEnd(values); at += M.PLAYER_LENGTH) {
    centre.x += values[at + M.X]! * share;
    centre.y += values[at + M.Y]! * share;
    centre.vx += values[at + M.VX]! * share;
    centre.vy += values[at + M.VY]! * share;
  }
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
