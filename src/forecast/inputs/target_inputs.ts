/** What is measured of each target. Every input is the same in a mirrored scene. */
import {
  angleBetween,
  bearing,
  clamp,
  distance,
  dot,
  length,
  towards,
  wrapAngle,
  ZERO,
} from "../../core/vec.ts";
import { flankOf, ourGoal, theirGoal } from "../../game/pitch.ts";
import { closeness } from "../cues/odds.ts";
import type { KickSetup } from "../kick_setup.ts";
import { type Aim, aimDensity, angleOff } from "./aims.ts";
import { type Formulas, InputTable } from "./input_table.ts";
import { roomAt } from "./openings.ts";
import type { TargetGeometry } from "./target_geometry.ts";

// Tuning
/** The density, per radian, of poses that have nothing to do with the kick. */
const IDLE_DENSITY = 0.1;
/** Radians from which a lane is wide open, and so is the goal. */
const OPEN_LANE = 0.3, OPEN_GOAL = 0.15;
/** What the field counts at a restart, where teams differ most in whom they like to pass to. */
const RESTART_SHARE = 0.5;
/** Radians within which a pass goes straight away from the goal. */
const STRAIGHT_BACK = 0.6;
/** A teammate within this share of the field's length from its own goal is guarding it. */
const GUARDING = 1 / 6;
/** Radians that the goal fills from a middling range, and rad/s at which a kicker has stopped turning. */
const USUAL_GOAL = 0.24, SETTLED_SPIN = 1;
/** Radians by which a robot can turn an arriving ball in one touch. */
const ONE_TOUCH_TURN = 1.2;

function aimedBy({ setup, target }: TargetGeometry, aim: Aim): number {
  return Math.log(1 + aimDensity(setup, target, aim) / IDLE_DENSITY);
}

/** The pose of a robot that places the ball says nothing of the kick. */
function ofPose(formula: (one: TargetGeometry) => number): (one: TargetGeometry) => number {
  return (one) => one.setup.isAllowed ? formula(one) : 0;
}

/** A restart's taker has time to wait still and in line with anyone, so that counts as it strikes. */
function ofStance(formula: (one: TargetGeometry) => number): (one: TargetGeometry) => number {
  return (one) => formula(one) * (one.setup.restart === null ? 1 : one.setup.stages.strike);
}

function ofField(formulas: Formulas<TargetGeometry>): Formulas<TargetGeometry> {
  return Object.fromEntries(
    Object.entries(formulas).map((
      [name, formula],
    ) => [
      name,
      (one: TargetGeometry) => formula(one) * (one.setup.restart === null ? 1 : RESTART_SHARE),
    ]),
  );
}

/** A restart's taker waits facing the goal, and seldom shoots. Once it strikes, its aim is true. */
function undecidedShot({ shot, setup: { restart, stages } }: TargetGeometry): number {
  return restart === null ? shot : shot * (1 - stages.strike);
}

function incomingOf({ contender }: KickSetup): number {
  return contender?.incoming ?? 0;
}

/** The kicker's spin towards the target, in rad/s. */
function spinTowards({ setup: { kicker }, target }: TargetGeometry): number {
  return kicker!.turnRate * Math.sign(wrapAngle(target.direction - kicker!.heading));
}

function keeper({ target, setup }: TargetGeometry): number {
  return Number(target.player?.id === setup.keeper);
}

export type FittedCue =
  | "heading"
  | "approach"
  | "turning"
  | "run"
  | "lane"
  | "range"
  | "goal";

/**
 * What the general prior weighs, by the cue that each input belongs to. The factors give the inputs
 * like ranges, so that the fit restrains them alike.
 */
export const CUE_INPUTS: Readonly<Record<FittedCue, Formulas<TargetGeometry>>> = {
  heading: {
    faced: ofPose((one) => aimedBy(one, one.aims.heading)),
    facedGoal: ofPose((one) => undecidedShot(one) * aimedBy(one, one.aims.heading)),
    facedRoughly: ofPose(({ headingMiss }) => 2 * Math.cos(headingMiss)),
  },
  approach: {
    linedUp: ofStance((one) => aimedBy(one, one.aims.approach)),
  },
  turning: {
    turnedTo: ofPose((one) => aimedBy(one, one.aims.touch)),
    settledOn: ofStance((one) =>
      aimedBy(one, one.aims.touch) * closeness(one.setup.kicker!.turnRate, SETTLED_SPIN) *
      (1 - one.aims.receiving)
    ),
    spunTowards: ofPose((one) =>
      Math.tanh(spinTowards(one) / 2) * Math.tanh(one.headingMiss / OPEN_LANE)
    ),
  },
  run: ofField({
    running: ({ speed }) => 2 * Math.min(speed, 1),
  }),
  lane: ofField({
    openToChip: ({ chipLane, pass }) => pass * Math.min(chipLane / OPEN_LANE, 1),
    unmarked: ({ room, pass }) => pass * Math.min(3 * room, 1),
  }),
  range: ofField({
    oddLength: ({ span, pass }) => pass * Math.log(span + 0.1) ** 2,
    upfield: ({ target, pass }) => pass * Math.cos(target.direction),
    forward: ({ target, setup, pass }) => pass * 2 * target.point.x / setup.field.length,
    across: ({ target, setup }) => -2 * flankOf(setup.spot) * target.point.y / setup.field.width,
    straightBack: ({ shotDeflection, pass }) => pass * closeness(shotDeflection, STRAIGHT_BACK),
    guarding: ({ target, setup: { field }, pass }) =>
      2 * pass * closeness(distance(target.point, ourGoal(field)), GUARDING * field.length),
    keeper,
  }),
  goal: {
    shot: (one) => 2 * undecidedShot(one),
    ...ofField({
      shotForward: ({ shot, setup }) => shot * 2 * setup.spot.x / setup.field.length,
      wideGoal: ({ target, shot }) =>
        shot && 1.5 * Math.log(2 * target.halfWidth / USUAL_GOAL + 0.2),
      openGoal: ({ view, shot }) => 2 * shot * Math.min(view.width / OPEN_GOAL, 1),
    }),
  },
};

/** How far each circumstance holds. An input has one coefficient for each. */
export const CIRCUMSTANCES: InputTable<KickSetup> = new InputTable({
  always: () => 1,
  restart: ({ restart }) => Number(restart !== null),
  restartStriking: ({ restart, stages }) => restart === null ? 0 : stages.strike,
});

export const PRIOR_INPUTS: InputTable<TargetGeometry> = new InputTable(
  Object.assign({}, ...Object.values(CUE_INPUTS)),
);

/** What an opponent's habits may depend on. Their trees choose among these. */
export const HABIT_INPUTS: InputTable<TargetGeometry> = new InputTable({
  shot: ({ shot }) => shot,
  span: ({ span }) => span,
  x: ({ target, setup }) => target.point.x / setup.field.length,
  y: ({ target, setup }) => flankOf(setup.spot) * target.point.y / setup.field.width,
  progress: ({ target, setup }) => (target.point.x - setup.spot.x) / setup.scale.passLength,
  toGoal: ({ target, setup, pass }) =>
    distance(pass ? target.point : setup.spot, theirGoal(setup.field)) / setup.scale.passLength,
  spotX: ({ setup }) => setup.spot.x / setup.field.length,
  spotY: ({ setup }) => Math.abs(setup.spot.y) / setup.field.width,
  arrival: ({ setup }) => setup.contender!.arrival,
  ballSpeed: ({ setup }) => length(setup.ball.velocity),
  ballGap: ({ setup }) => setup.contender!.gap,
  kickerFacing: ({ setup }) => setup.contender!.facing,
  kickerSpeed: ({ setup }) => length(setup.kicker!.velocity),
  kickerSpin: ({ setup }) => Math.abs(setup.kicker!.turnRate),
  kickerRoom: ({ setup }) => roomAt(setup, setup.spot),
  kickerView: ({ kickerView }) => kickerView.width,
  headingMiss: ({ headingMiss }) => headingMiss,
  touchMiss: ({ touchMiss }) => touchMiss,
  aheadMiss: ({ aims, ahead }) => angleOff(aims.touch, ahead),
  receiving: ({ aims }) => aims.receiving,
  approachMiss: ({ aims, target }) => angleOff(aims.approach, target),
  standingMiss: ({ aims, target, setup, kickerView }) =>
    angleBetween(
      aims.touch.direction,
      bearing(setup.spot, target.player?.position ?? kickerView.middle),
    ),
  spinTowards,
  kickerSidestep: ({ setup, target }) =>
    dot(setup.kicker!.velocity, towards(setup.spot, target.point)),
  deflection: ({ deflection, setup }) => incomingOf(setup) > 0 ? deflection : -1,
  turnedFromBall: ({ deflection, setup, aims }) =>
    incomingOf(setup) > 0
      ? deflection - angleBetween(bearing(setup.ball.velocity, ZERO), aims.touch.direction)
      : -Math.PI,
  lane: ({ lane }) => lane,
  chipLane: ({ chipLane }) => chipLane,
  room: ({ room }) => room,
  view: ({ view }) => view.width,
  shotDeflection: ({ shotDeflection }) => shotDeflection,
  firstTimeView: ({ view, shotDeflection }) => shotDeflection < ONE_TOUCH_TURN ? view.width : 0,
  speed: ({ speed }) => speed,
  speedForward: ({ target }) => target.player?.velocity.x ?? 0,
  speedAway: ({ target, setup }) =>
    target.player ? dot(target.player.velocity, towards(setup.spot, target.point)) : 0,
  acceleration: ({ acceleration }) => length(acceleration),
  speedingUp: ({ acceleration, target }) =>
    target.player ? dot(acceleration, towards(ZERO, target.player.velocity)) : 0,
  spin: ({ target }) => Math.abs(target.player?.turnRate ?? 0),
  offSpot: ({ offSpot }) => offSpot,
  offBall: ({ offBall }) => offBall,
  offGoal: ({ offGoal }) => offGoal,
  offSpotNotBall: ({ offSpot, offBall }) => clamp(offSpot - offBall, -1, 1),
  offSpotThere: ({ target }) =>
    target.player ? angleBetween(target.player.heading, target.direction + Math.PI) : Math.PI,
  keeper,
});
