/** The geometry of a kick to one target, measured once for all the inputs that read it. */
import {
  advance,
  angleBetween,
  bearing,
  distance,
  length,
  scale as scaled,
  subtract,
  type Vec,
  ZERO,
} from "../../core/vec.ts";
import { theirGoal, withinLines } from "../../game/pitch.ts";
import { directionsBetween, type KickSetup, type Target } from "../kick_setup.ts";
import { angleOff, earlierSelf, type KickerAims } from "./aims.ts";
import { type GoalView, goalView, laneWidth, roomAt } from "./openings.ts";

/** Lengths are in middling passes, speeds in runs, and angles in radians, never negative. */
export interface TargetGeometry {
  readonly setup: KickSetup;
  readonly aims: KickerAims;
  readonly target: Target;
  /** 1 for the goal and 0 for a teammate, and the other way round. */
  readonly shot: number;
  readonly pass: number;
  readonly span: number;
  /** The same target, at the places that a pass into a long run would be aimed at. */
  readonly ahead: Target;
  /** By how much the kicker's heading, and where a first-time kick would go, miss it. */
  readonly headingMiss: number;
  readonly touchMiss: number;
  /** Between the way that the ball comes from and the way that it would go. */
  readonly deflection: number;
  readonly lane: number;
  /** The same, but for the defenders that a chip would clear. */
  readonly chipLane: number;
  readonly room: number;
  /** From the teammate's place, or for a shot from the spot. */
  readonly view: GoalView;
  readonly kickerView: GoalView;
  /** How far the teammate would have to turn the ball to shoot first time. */
  readonly shotDeflection: number;
  readonly speed: number;
  /** In m/s², over the last moment. */
  readonly acceleration: Vec;
  /** From the teammate's heading to the spot, to the ball, and to the goal. */
  readonly offSpot: number;
  readonly offBall: number;
  readonly offGoal: number;
}

// Tuning
/** Seconds over which a runner's acceleration is taken. */
const RUN_LOOK_BACK = 0.175;
/** Seconds of a runner's way that a through pass may be aimed at. */
const LONG_RUN = { from: 0.7, to: 1.8 };
/** A chip clears the defenders within this share of a pass's length. */
const CHIPPED_SHARE = 0.5;

function accelerationOf(setup: KickSetup, { player }: Target): Vec {
  const before = player && earlierSelf(setup, player.id, RUN_LOOK_BACK);
  if (!before) return ZERO;
  return scaled(subtract(player.velocity, before.player.velocity), 1 / before.age);
}

function aheadOf({ spot, field }: KickSetup, target: Target): Target {
  const { player } = target;
  if (player === null) return target;
  const after = (time: number): Vec =>
    withinLines(field, advance(player.position, player.velocity, time), 0);
  const point = after(LONG_RUN.to);
  const { direction, halfWidth } = directionsBetween(spot, after(LONG_RUN.from), point);
  return { player, point, direction, halfWidth };
}

/** One for each of `setup.targets`. */
export function geometriesOf(setup: KickSetup, aims: KickerAims): TargetGeometry[] {
  const { spot, scale, ball, field } = setup;
  const goal = theirGoal(field);
  const kickerView = goalView(setup, spot);
  const comesFrom = bearing(ball.velocity, ZERO);
  return setup.targets.map((target): TargetGeometry => {
    const { player } = target;
    const point = player ? target.point : kickerView.middle;
    const span = distance(spot, point);
    const off = (place: Vec): number =>
      player ? angleBetween(player.heading, bearing(player.position, place)) : Math.PI;
    return {
      setup,
      aims,
      target,
      shot: Number(player === null),
      pass: Number(player !== null),
      span: span / scale.passLength,
      ahead: aheadOf(setup, target),
      headingMiss: angleOff(aims.heading, target),
      touchMiss: angleOff(aims.touch, target),
      deflection: angleBetween(comesFrom, target.direction),
      lane: laneWidth(setup, point),
      chipLane: laneWidth(setup, point, CHIPPED_SHARE * span),
      room: roomAt(setup, player ? point : spot) / scale.passLength,
      view: player ? goalView(setup, point) : kickerView,
      kickerView,
      shotDeflection: player ? angleBetween(bearing(point, spot), bearing(point, goal)) : 0,
      speed: player ? length(player.velocity) / scale.runSpeed : 0,
      acceleration: accelerationOf(setup, target),
      offSpot: off(spot),
      offBall: off(ball.position),
      offGoal: off(goal),
    };
  });
}
