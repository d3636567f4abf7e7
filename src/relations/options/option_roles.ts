/** One option of a kick, as bodies that the calculi can relate. Others go by their role. */
import { advance, clamp, length, nearestOnSegment, type Vec } from "../../core/vec.ts";
import type { Scene, SceneBall, ScenePlayer } from "../../game/attack_frame.ts";
import type { Field, League } from "../../game/field.ts";
import { flankOf, theirGoal } from "../../game/pitch.ts";
import { LEAGUE_SCALES } from "../actions.ts";
import { REGION_NAMES } from "../calculi/regions.ts";
import type { Body } from "../calculi/relation_encoder.ts";
import {
  type BodySpec,
  type Relation,
  type RelationSpace,
  relationSpace,
} from "../calculi/relation_space.ts";
import { LOOK_AHEAD } from "../calculi/roles.ts";

export interface OptionPlace {
  /** Null for a shot. */
  readonly player: ScenePlayer | null;
  /** Where the ball would go. */
  readonly point: Vec;
}

/** A kick that is about to be taken, in the attack frame. */
export interface ComingKick {
  readonly scene: Scene;
  readonly field: Field;
  readonly ball: SceneBall;
  /** Where the kicker will meet the ball. */
  readonly spot: Vec;
  readonly kicker: ScenePlayer | null;
  readonly targets: readonly OptionPlace[];
}

export const OPTION_KINDS = ["pass", "shot"] as const;
export type OptionKind = typeof OPTION_KINDS[number];

// Tuning
const SECTORS = 8;
/** Seconds for which the kicker's spin is carried on. */
const TURN_AHEAD = 0.15;

// Format
/** In the order of `optionSpace`'s bodies. */
const KICKER = 0, TURNED_KICKER = 1, BALL = 2, SPOT = 3, GOAL = 4, PRESSER = 5;
const BLOCKER = 6, LANE = 7, RECEIVER = 8, RECEIVER_AHEAD = 9, MARKER = 10;

export function kindOf({ player }: OptionPlace): OptionKind {
  return player === null ? "shot" : "pass";
}

const SPACES = new Map<League, RelationSpace>();

export function optionSpace(league: League): RelationSpace {
  return SPACES.getOrInsertComputed(league, buildSpace);
}

/** Stored habits refer to these names: add to them, and never change what one means. */
function buildSpace(league: League): RelationSpace {
  const { robotRadius, ballRadius, rings, still } = LEAGUE_SCALES[league];
  const circles = rings.map((radius) => ({ name: `${radius} m circle`, radius, forward: 0 }));
  const body = (name: string, kind: BodySpec["kind"], zones: BodySpec["zones"] = []): BodySpec => (
    { name, kind, zones, radius: kind === "point" ? 0 : robotRadius }
  );
  const bodies = [
    body("kicker", "observer"),
    body("turned kicker", "observer"),
    { ...body("ball", "mover"), radius: ballRadius },
    body("spot", "point", circles),
    body("goal centre", "point", circles.slice(-2)),
    body("presser", "mover"),
    body("blocker", "mover"),
    body("lane", "point", circles),
    body("receiver", "observer", circles),
    body("receiver ahead", "point"),
    body("marker", "mover"),
  ];
  return relationSpace(bodies, REGION_NAMES, SECTORS, still);
}

/** A relation that is the same for every pass cannot tell them apart, but may tell of a shot. */
export function bearsOn(kind: OptionKind, { calculus, k, l }: Relation): boolean {
  const involved = calculus === "region" ? [k] : [k, l];
  // Those two bodies stand in for one question each: where the turn leads, and the lane's width.
  if (involved.includes(TURNED_KICKER) && !(calculus === "aim" && k === TURNED_KICKER)) {
    return false;
  }
  if (involved.includes(LANE) && !(calculus === "rcc5" && k === BLOCKER)) return false;
  const last = Math.max(...involved);
  return kind === "pass" ? last >= BLOCKER : last < RECEIVER;
}

/** Places the bodies that all of a kick's options share. */
export function placeKick(bodies: readonly Body[], kick: ComingKick): void {
  const { scene, field, ball, spot, kicker } = kick;
  const side = flankOf(spot);
  placePlayer(bodies[KICKER]!, kicker, side);
  placePlayer(bodies[TURNED_KICKER]!, kicker, side);
  bodies[TURNED_KICKER]!.heading += side * (kicker?.turnRate ?? 0) * TURN_AHEAD;
  const moving = bodies[BALL]!;
  placePoint(moving, ball.position, side);
  moving.vx = ball.velocity.x;
  moving.vy = side * ball.velocity.y;
  const rolls = length(ball.velocity) > LEAGUE_SCALES[field.league].still;
  moving.heading = rolls ? Math.atan2(moving.vy, moving.vx) : NaN;
  placePoint(bodies[SPOT]!, spot, side);
  placePoint(bodies[GOAL]!, theirGoal(field), side);
  placePlayer(bodies[PRESSER]!, nearestTo(scene.defenders, spot), side);
}

/** Places the bodies of one option. */
export function placeOption(
  bodies: readonly Body[],
  { scene: { defenders }, spot }: ComingKick,
  { player, point }: OptionPlace,
): void {
  const side = flankOf(spot);
  const blocker = nearestTo(defenders, spot, point);
  placePlayer(bodies[BLOCKER]!, blocker, side);
  placePoint(bodies[LANE]!, nearestOnSegment(blocker?.position ?? spot, spot, point), side);
  if (player === null) return;
  placePlayer(bodies[RECEIVER]!, player, side);
  placePoint(bodies[RECEIVER_AHEAD]!, advance(player.position, player.velocity, LOOK_AHEAD), side);
  placePlayer(bodies[MARKER]!, nearestTo(defenders, player.position), side);
}

/** To a point, or to the line from it to another. It runs for every pair in a tick, so it makes no vectors. */
function nearestTo(players: readonly ScenePlayer[], from: Vec, to = from): ScenePlayer | undefined {
  const wayX = to.x - from.x, wayY = to.y - from.y;
  const perSquare = 1 / (wayX * wayX + wayY * wayY || 1);
  let nearest: ScenePlayer | undefined, least = Infinity;
  for (const player of players) {
    const x = player.position.x - from.x, y = player.position.y - from.y;
    const share = clamp((x * wayX + y * wayY) * perSquare, 0, 1);
    const square = (x - share * wayX) ** 2 + (y - share * wayY) ** 2;
    if (square >= least) continue;
    nearest = player;
    least = square;
  }
  return nearest;
}

function placePoint(body: Body, { x, y }: Vec, side: number): void {
  body.present = true;
  body.x = x;
  body.y = side * y;
}

function placePlayer(body: Body, player: ScenePlayer | null | undefined, side: number): void {
  body.present = Boolean(player);
  if (!player) return;
  placePoint(body, player.position, side);
  body.vx = player.velocity.x;
  body.vy = side * player.velocity.y;
  body.heading = side * player.heading;
}
