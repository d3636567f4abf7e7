/** What the passing opponent makes of the field: where to run, and what to kick. It attacks +x. */
import { minBy } from "../../core/statistics.ts";
import {
  add,
  angleBetween,
  bearing,
  clamp,
  distance,
  distanceToSegment,
  lerp,
  limitLength,
  subtract,
  type Vec,
  vec,
} from "../../core/vec.ts";
import { chipSpeedFor, kickSpeedFor } from "../../game/ball_model.ts";
import type { Field } from "../../game/field.ts";
import { outsideAreas, theirGoal } from "../../game/pitch.ts";
import { CONTACT_DISTANCE } from "../../game/robot.ts";
import type { OwnRobot, Situation } from "../../team/policy.ts";
import { type Strike, WIDEST_REDIRECT } from "../../team/skills.ts";

export interface PassingMove {
  /** The teammate that it is for; null for a shot. */
  readonly receiver: number | null;
  readonly strike: Strike;
  /** Only for comparing moves. */
  readonly merit: number;
}

// Measured: Sumatra's flat passes leave at about 4.2 m/s, and its chips land 55% of the way
const ARRIVAL_SPEED = 2.6;
const CHIP_SHARE = 0.55;

// Tuning
/** Shares of the way from the middle of the goal to a post at which it may shoot. */
const AIMS = [-0.7, -0.35, 0, 0.35, 0.7];
/** A lane is open if every opponent is this share of its own distance from the kicker off it. */
const OPEN_LANE = { shot: 0.06, pass: 0.2 };
/** A chip is still too low to clear a robot this near. */
const CHIP_RISE = 0.3;
/** A shot is worth all that its lane allows from `near` metres, and nothing from `far`. */
const SHOT_RANGE = { near: 2.5, far: 5 };
/** Defenders move, so a shot that is covered now keeps this share of its worth. */
const COVERED_SHOT = 0.4;
/** What counts in a place: a first-time shot, any shot, nearness to the goal, and any pass at all. */
const MERIT = { firstTime: 1.5, shot: 0.2, progress: 0.6, possession: 0.05 };
/** A receiver seldom meets the ball just where it was meant to, so plans leave room. */
const PLANNED_REDIRECT = WIDEST_REDIRECT - 0.15;
/** A shot that can be taken now counts this many times as much as one that a pass may bring. */
const SHOT_IN_HAND = 3.5;
/** A chip is harder to take, and even a closed lane lets some passes by. */
const CHIP_MERIT = 0.85;
const CLOSED_LANE = 0.05;
const SHORTEST_PASS = 1.5;
/** A pass that runs further than this along the ground gives the markers time, and is worth less. */
const GROUND_RUN = { flat: 3.5, afterChip: 1.8 };
/** A pass leads a runner by this share of its own length at most. */
const LONGEST_LEAD = 0.3;
const TOLERANCE = { shot: 0.06, pass: 0.07 };
/** Where runners go, as shares of the way to their goal line and to a touch line. */
const RUN_DEPTHS = [-0.2, 0.1, 0.35, 0.5, 0.65, 0.8];
const RUN_WIDTHS = [0.25, 0.5, 0.75];
const AREA_ROOM = 0.45;

/** From 0 for a blocked lane to 1 for an open one. The ball is overhead for `flown` metres. */
function laneOf({ opponents }: Situation, from: Vec, to: Vec, open: number, flown = 0): number {
  const span = distance(from, to);
  const landing = lerp(from, to, flown / span);
  let lane = 1;
  for (const { position } of opponents) {
    const range = Math.min(distance(from, position), span);
    const gap = distanceToSegment(position, range < CHIP_RISE ? from : landing, to);
    lane = Math.min(lane, (gap - CONTACT_DISTANCE) / (open * range));
  }
  return Math.max(lane, 0);
}

/** The best point of the goal for a robot at `from` that gets the ball along the bearing `upstream`. */
function aimFrom(
  situation: Situation,
  from: Vec,
  upstream: number | null,
  widest: number,
): { target: Vec; merit: number } {
  const { field } = situation;
  const goal = theirGoal(field);
  const { near, far } = SHOT_RANGE;
  const nearness = clamp((far - distance(from, goal)) / (far - near), 0, 1);
  if (nearness === 0) return { target: goal, merit: 0 };
  // From near the goal line, little of the goal is in sight.
  const view = Math.sqrt(Math.max(Math.cos(bearing(from, goal)), 0));
  const aims = AIMS.map((share) => {
    const target = vec(goal.x, share * field.goalWidth / 2);
    const lane = laneOf(situation, from, target, OPEN_LANE.shot);
    const isFirstTime = upstream !== null && angleBetween(upstream, bearing(from, target)) < widest;
    const chance = nearness * view * (COVERED_SHOT + (1 - COVERED_SHOT) * lane);
    return { target, merit: chance * (isFirstTime ? MERIT.firstTime : MERIT.shot) };
  });
  return minBy(aims, ({ merit }) => -merit)!;
}

/** `upstream` is the bearing from which the ball is coming; null for one that is not. */
export function shotFrom(
  situation: Situation,
  robot: OwnRobot,
  from: Vec,
  upstream: number | null,
): PassingMove {
  const { target, merit } = aimFrom(situation, from, upstream, WIDEST_REDIRECT);
  const strike = { target, speed: robot.limits.kickSpeed, tolerance: TOLERANCE.shot };
  return { receiver: null, strike, merit: SHOT_IN_HAND * merit };
}

/** What it is worth to get the ball at `place` from `from`. */
function placeMerit(situation: Situation, from: Vec, place: Vec): number {
  const progress = place.x / situation.field.length + 1 / 2;
  return MERIT.possession + MERIT.progress * progress ** 2 +
    aimFrom(situation, place, bearing(place, from), PLANNED_REDIRECT).merit;
}

/** Flat if the lane is open, and otherwise over the markers. A free kick is always chipped. */
export function passTo(
  situation: Situation,
  from: Vec,
  receiver: OwnRobot,
  target: Vec,
): PassingMove {
  const { ballModel, phase } = situation;
  const span = distance(from, target);
  const chipSpeed = Math.min(chipSpeedFor(CHIP_SHARE * span), receiver.limits.chipSpeed);
  const flown = (chipSpeed / chipSpeedFor(1)) ** 2;
  const flat = phase === "freeKick"
    ? -1
    : Math.min(1, GROUND_RUN.flat / span) ** 2 * laneOf(situation, from, target, OPEN_LANE.pass);
  const lofted = CHIP_MERIT * Math.min(1, GROUND_RUN.afterChip / (span - flown)) ** 2 *
    laneOf(situation, from, target, OPEN_LANE.pass, flown);
  const chip = chipSpeed > 0 && lofted > flat;
  const speed = chip ? chipSpeed : kickSpeedFor(ballModel, span, ARRIVAL_SPEED);
  const lane = Math.max(flat, lofted, CLOSED_LANE);
  return {
    receiver: receiver.id,
    strike: { target, speed, chip, tolerance: TOLERANCE.pass },
    merit: span < SHORTEST_PASS ? 0 : lane * placeMerit(situation, from, target),
  };
}

/** As far along a runner's way to `place` as it gets while a pass from `from` travels. */
export function leadFor(from: Vec, { position }: OwnRobot, place: Vec): Vec {
  const lead = LONGEST_LEAD * distance(from, position);
  return add(position, limitLength(subtract(place, position), lead));
}

/** The places that a runner may take on one flank, which is the sign of y. */
export function runsOn(field: Field, flank: number): Vec[] {
  return RUN_DEPTHS.flatMap((depth) =>
    RUN_WIDTHS.map((width) =>
      outsideAreas(field, vec(depth * field.length / 2, flank * width * field.width / 2), AREA_ROOM)
    )
  );
}
