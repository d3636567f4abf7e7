/** Where the keeper waits for a shot. */
import {
  add,
  advance,
  clamp,
  distance,
  length,
  lerp,
  limitLength,
  scale,
  subtract,
  towards,
  type Vec,
  vec,
  ZERO,
} from "../../core/vec.ts";
import type { Field } from "../../game/field.ts";
import { areaFront, distanceToArea, middleOfGoal, ourGoal } from "../../game/pitch.ts";
import { CONTACT_DISTANCE, ROBOT_RADIUS } from "../../game/robot.ts";
import {
  blockingReach,
  dangerAt,
  dangerOfPass,
  DODGING_RANGE,
  goalAngle,
  openGoal,
  THEIR_SHOT_SPEED,
} from "../danger.ts";
import type { Order, OwnRobot, Situation } from "../policy.ts";
import { carrierOf, driftOf, threatSoon } from "./duel.ts";

// Tuning
/** How far off its line the keeper stands, as a share of the goal's width. */
const STANDOFF = 0.35;
const OFF_LINE = 0.1;
/** An opponent this near the ball may shoot, and the keeper moves this share towards its aim. */
const SHOOTER_RANGE = 0.25;
const READ_SHARE = 0.6;
/** The heading of one that turns or drives faster than this says nothing yet. */
const STEADY = { turnRate: 2, speed: 0.3 };
/** It comes out to a carrier by its distance from the area, and stays this gap from the ball. */
const RUSH = { full: 0.5, none: 1.3, gap: 0.4 };
/** The direct shot is taken to be at least this likely, and this much of the goal open to it. */
const LEAST_SHOT = { probability: 0.2, open: 0.25 };

/** Where in our goal an opponent at the ball is pointing it; null if none is. */
function aimedAt({ field, ball, opponents }: Situation): Vec | null {
  const shooter = ball &&
    opponents.find(({ position }) => distance(position, ball.position) < SHOOTER_RANGE);
  if (!shooter || Math.cos(shooter.heading) >= 0) return null;
  if (Math.abs(shooter.turnRate) > STEADY.turnRate || length(shooter.velocity) > STEADY.speed) {
    return null;
  }
  const x = ourGoal(field).x;
  const y = ball.position.y + (x - ball.position.x) * Math.tan(shooter.heading);
  // Not all the way, so that a late turn does not leave the whole goal open.
  return Math.abs(y) < field.goalWidth / 2
    ? lerp(middleOfGoal(field, ball.position), vec(x, y), READ_SHARE)
    : null;
}

/** Where a line from the goal meets the half ellipse that runs from post to post. */
function onArc(field: Field, from: Vec, direction: Vec): Vec {
  const depth = field.goalWidth * STANDOFF;
  const width = field.goalWidth / 2 + ROBOT_RADIUS;
  const a = (direction.x / depth) ** 2 + (direction.y / width) ** 2;
  const b = from.y * direction.y / width ** 2;
  const c = (from.y / width) ** 2 - 1;
  return advance(from, direction, (Math.sqrt(b * b - a * c) - b) / a);
}

function facing(field: Field, aim: Vec, shooter: Vec): Vec {
  const place = onArc(field, aim, towards(aim, shooter));
  return vec(Math.max(place.x, ourGoal(field).x + OFF_LINE), place.y);
}

/**
 * The way from `place` towards the shots that would follow the forecast's passes. Each shot pulls by
 * its danger, and by how little time it leaves. The direct shot always stays within reach.
 */
function lean(situation: Situation, { limits }: OwnRobot, place: Vec, open: number): Vec {
  const { field, forecast, time } = situation;
  if (forecast === null || forecast.kicked || forecast.abstains) return ZERO;
  const { spot, options, kickTime } = forecast;
  const reachFrom = (shooter: Vec, wait: number): number =>
    blockingReach(limits, wait + distance(shooter, place) / THEIR_SHOT_SPEED);
  const reach = reachFrom(spot, 0);
  const shot = options.find(({ receiver }) => receiver === null)?.probability ?? 0;
  let pulls = Math.max(shot, LEAST_SHOT.probability) * Math.max(open, LEAST_SHOT.open) *
    dangerAt(field, spot) / reach;
  let way = ZERO;
  for (const { receiver, probability, reception, receptionTime } of options) {
    if (receiver === null) continue;
    const pull = probability * dangerOfPass(field, spot, reception) /
      reachFrom(reception, receptionTime - Math.max(time, kickTime));
    const there = facing(field, middleOfGoal(field, reception), reception);
    way = advance(way, subtract(there, place), pull);
    pulls += pull;
  }
  return pulls > 0 ? limitLength(scale(way, 1 / pulls), reach - CONTACT_DISTANCE) : ZERO;
}

/** How far the keeper can go from `place` along `way`, and be clear of the wall outside. */
function roomInArea(field: Field, place: Vec, way: Vec): number {
  return Math.min(
    (-areaFront(field) - ROBOT_RADIUS - place.x) / Math.abs(way.x),
    (field.defenceWidth / 2 - ROBOT_RADIUS - Math.sign(way.y) * place.y) / Math.abs(way.y),
  );
}

/** Across the part of the goal that teammates leave open to a shot from `threat`. */
export function guardGoal(situation: Situation, keeper: OwnRobot, threat: Vec): Order {
  const { field, robots } = situation;
  const carrier = carrierOf(situation);
  const mates = robots.filter((robot) =>
    robot !== keeper && distance(robot.position, threat) > DODGING_RANGE
  ).map(({ position }) => position);
  const open = openGoal(field, threat, mates);
  const { full, none } = RUSH;
  const rush = carrier
    ? clamp((none - distanceToArea(field, -1, threat)) / (none - full), 0, 1)
    : 0;
  // Near the area, the keeper hides the whole goal by itself.
  const aim = lerp(aimedAt(situation) ?? open.middle, middleOfGoal(field, threat), rush);
  const placeFor = (shooter: Vec): Vec => {
    const home = facing(field, aim, shooter);
    if (rush === 0) return home;
    const gap = Math.max(RUSH.gap, 2 * CONTACT_DISTANCE / goalAngle(field, shooter));
    const way = towards(home, shooter);
    const room = Math.min(distance(home, shooter) - gap, roomInArea(field, home, way));
    return advance(home, way, rush * Math.max(0, room));
  };
  const place = placeFor(threat);
  const target = add(place, lean(situation, keeper, place, open.share));
  const velocity = driftOf(place, carrier && placeFor(threatSoon(carrier, threat)));
  return { id: keeper.id, target, velocity, touch: true };
}
