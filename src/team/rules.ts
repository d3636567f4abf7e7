/** Holds any policy's orders to the rules of the present phase. */
import { BALL_RADIUS } from "../core/ball_model.ts";
import type { Field } from "../core/field.ts";
import { ROBOT_RADIUS } from "../core/robot.ts";
import { minBy } from "../core/statistics.ts";
import {
  advance,
  bearing,
  clamp,
  distance,
  length,
  towards,
  type Vec,
  vec,
  ZERO,
} from "../core/vec.ts";
import type { RobotState } from "../world/state.ts";
import type { Course } from "./motion/driver.ts";
import { nearestFree, TARGET_MARGIN, Zone } from "./motion/zone.ts";
import { withinLines } from "./pitch.ts";
import type { Order, OwnRobot, Situation } from "./policy.ts";

/** Allows for vision's error and our own, on top of each distance that the rules set. */
const SAFETY = 0.03;
/** From the ball, or the placement line, to a robot's centre. */
const KEEP_OUT = 0.5 + ROBOT_RADIUS + BALL_RADIUS + SAFETY;
/** The nearest to the ball that a robot can be sent while it has to keep out. */
export const LEGAL_DISTANCE: number = KEEP_OUT + TARGET_MARGIN;
const AREA_DISTANCE_AT_RESTARTS = 0.2;
const BEHIND_PENALTY = 1;
/** The penalty mark's distance from the goal under attack, as a share of the field's length. */
const PENALTY_MARK_SHARE = 2 / 3;
const NO_TOUCH = ROBOT_RADIUS + BALL_RADIUS + SAFETY;
/** Under the 1.5 m/s limit by more than vision's error in speed. */
const STOP_SPEED = 1.25;
/** How far ahead, in seconds, a rolling ball's keep-out circle reaches. */
const BALL_LOOKAHEAD = 0.6;
/** Half the size of a zone that stands for a half-plane. */
const FAR = 50;
/** Lets a target lie close enough to a wall to reach a ball beside it. */
const WALL_GAP = ROBOT_RADIUS - 0.025;
/** A target this near the ball is fought for; any other gives way to a robot that stands on it. */
const CONTESTED = 0.35;
const ELBOW_ROOM = 2 * ROBOT_RADIUS + 0.01;
const STANDING_SPEED = 0.3;
const SIDES = [-1, 1] as const;

function beyondX(x: number, side: number, radius: number): Zone {
  return Zone.box(vec(x + side * FAR, 0), FAR, FAR, radius);
}

function walls(field: Field): Zone[] {
  return SIDES.flatMap((side) => [
    beyondX(side * (field.length / 2 + field.goalLineMargin), side, WALL_GAP),
    Zone.box(vec(0, side * (field.width / 2 + field.touchLineMargin + FAR)), FAR, FAR, WALL_GAP),
  ]);
}

/** A goal's side walls, which run on to the outer wall, and its back. */
function goalFrame(field: Field, side: number): Zone[] {
  const line = side * field.length / 2;
  const back = vec(line + side * (field.goalDepth + FAR), 0);
  return [
    Zone.box(back, FAR, field.goalWidth / 2, WALL_GAP),
    ...SIDES.map((post) => {
      const y = post * field.goalWidth / 2;
      return Zone.segment(vec(line, y), vec(line + side * FAR, y), WALL_GAP);
    }),
  ];
}

/** It runs on behind the goal line, so it takes in the goal, and the way out is never backwards. */
function defenceArea(field: Field, side: number, gap: number): Zone {
  const centre = vec(side * (field.length / 2 - field.defenceDepth + FAR), 0);
  return Zone.box(centre, FAR, field.defenceWidth / 2, gap + ROBOT_RADIUS + SAFETY);
}

/** The zones that depend on the field alone. */
export class FieldZones {
  readonly walls: readonly Zone[];
  readonly ourGoal: readonly Zone[];
  readonly theirGoal: readonly Zone[];
  readonly ourArea: Zone;
  readonly theirArea: Zone;
  readonly theirAreaAtRestarts: Zone;

  constructor(readonly field: Field) {
    this.walls = walls(field);
    this.ourGoal = goalFrame(field, -1);
    this.theirGoal = goalFrame(field, 1);
    this.ourArea = defenceArea(field, -1, 0);
    this.theirArea = defenceArea(field, 1, 0);
    this.theirAreaAtRestarts = defenceArea(field, 1, AREA_DISTANCE_AT_RESTARTS);
  }
}

/** Whether the phase lets one of our robots, the taker, go up to a ball that is not in play. */
function hasTaker({ phase, ours }: Situation): boolean {
  return ours && phase !== "stop" && phase !== "play";
}

function isPreparing({ phase }: Situation): boolean {
  return phase === "prepareKickoff" || phase === "preparePenalty";
}

/** What the phase forbids around the ball, to every robot but the taker. */
function ballZones(situation: Situation): Zone[] {
  const { phase, ours, ball, spot, field } = situation;
  const zones: Zone[] = [];
  if (phase === "prepareKickoff" || phase === "kickoff") {
    zones.push(beyondX(0, 1, ROBOT_RADIUS + SAFETY));
    zones.push(Zone.circle(ZERO, field.centreRadius + ROBOT_RADIUS + SAFETY));
  }
  if (ball === null || phase === "play") return zones;
  if (phase === "preparePenalty" || phase === "penalty") {
    const side = ours ? 1 : -1;
    // Behind the mark as well, because the ball may be on its way there, or to the goal.
    const mark = field.length / 2 - field.length * PENALTY_MARK_SHARE;
    const line = clamp(side * ball.position.x, mark - BEHIND_PENALTY / 2, mark);
    const behind = beyondX(side * line, side, BEHIND_PENALTY + NO_TOUCH);
    return [behind, Zone.circle(ball.position, KEEP_OUT)];
  }
  if (phase === "freeKick" && ours) return [Zone.circle(ball.position, NO_TOUCH)];
  const rolledTo = advance(ball.position, ball.velocity, BALL_LOOKAHEAD);
  zones.push(Zone.segment(ball.position, rolledTo, KEEP_OUT));
  if (phase === "placement" && spot) zones.push(Zone.segment(ball.position, spot, KEEP_OUT));
  return zones;
}

/** The rules as they stand in one tick. */
export class Rules {
  readonly #situation: Situation;
  readonly #fixed: FieldZones;
  readonly #everyone: readonly RobotState[];
  readonly #ballZones: readonly Zone[];
  readonly #outfieldZones: readonly Zone[];
  /** At our restarts, the robot whose target is nearest the ball. */
  readonly #taker: number | null;

  constructor(
    situation: Situation,
    fixed: FieldZones,
    orders: ReadonlyMap<number, Order>,
    everyone: readonly RobotState[],
  ) {
    this.#situation = situation;
    this.#fixed = fixed;
    this.#everyone = everyone;
    this.#ballZones = ballZones(situation);
    this.#outfieldZones = [...this.#ballZones, fixed.ourArea, this.#theirArea(), ...fixed.walls];
    const { ball } = situation;
    this.#taker = ball && hasTaker(situation)
      ? minBy(orders.values(), (order) => distance(order.target, ball.position))?.id ?? null
      : null;
  }

  /** Whether this robot may touch, kick or dribble the ball. */
  mayPlay(id: number): boolean {
    const situation = this.#situation;
    if (id === situation.barred || isPreparing(situation)) return false;
    if (situation.phase === "penalty" && !situation.ours) {
      return id === situation.keeper && situation.ballInPlay;
    }
    return situation.phase === "play" || id === this.#taker;
  }

  courseFor(robot: OwnRobot, order: Order): Course {
    const { ball, phase, field } = this.#situation;
    const zones = this.#zonesFor(robot.id);
    const wanted = withinLines(field, order.target, -field.goalLineMargin - field.touchLineMargin);
    const target = this.#mustHoldLine(robot.id)
      ? onGoalLine(field, wanted)
      : nearestFree(zones, this.#besideOthers(robot, wanted), robot.position);
    const touches = order.touch ?? (order.kick !== undefined || order.dribble === true);
    const phaseSpeed = phase === "stop" ? STOP_SPEED : Infinity;
    return {
      target,
      targetVelocity: target === wanted ? order.velocity ?? ZERO : ZERO,
      heading: order.heading ?? (ball ? bearing(robot.position, ball.position) : robot.heading),
      topSpeed: Math.min(robot.limits.speed, order.speed ?? Infinity, phaseSpeed),
      zones,
      ball: touches && this.mayPlay(robot.id) ? null : ball,
    };
  }

  #theirArea(): Zone {
    const { phase } = this.#situation;
    const inPlay = phase === "play" || phase === "penalty";
    return inPlay ? this.#fixed.theirArea : this.#fixed.theirAreaAtRestarts;
  }

  #facesPenalty(id: number): boolean {
    const { phase, ours, keeper } = this.#situation;
    return id === keeper && !ours && (phase === "preparePenalty" || phase === "penalty");
  }

  #mustHoldLine(id: number): boolean {
    return this.#facesPenalty(id) && !this.#situation.ballInPlay;
  }

  #zonesFor(id: number): readonly Zone[] {
    const situation = this.#situation;
    const { phase, ball, keeper, barred } = situation;
    const fixed = this.#fixed;
    const takes = id === this.#taker;
    if (!takes && id !== keeper && id !== barred) return this.#outfieldZones;
    if (takes && phase === "placement") {
      return [...fixed.ourGoal, ...fixed.theirGoal, ...fixed.walls];
    }
    const zones = takes || this.#facesPenalty(id) ? [] : [...this.#ballZones];
    if (ball && (id === barred || (takes && isPreparing(situation)))) {
      zones.push(Zone.circle(ball.position, NO_TOUCH));
    }
    zones.push(...(id === keeper ? fixed.ourGoal : [fixed.ourArea]));
    zones.push(this.#theirArea(), ...fixed.walls);
    return zones;
  }

  /** Moves a target off a robot that stands on it, unless it is the ball that they both want. */
  #besideOthers(robot: OwnRobot, target: Vec): Vec {
    const { ball } = this.#situation;
    if (ball && distance(target, ball.position) < CONTESTED) return target;
    for (const other of this.#everyone) {
      if (distance(other.position, target) >= ELBOW_ROOM || other === robot) continue;
      const standing = length(other.velocity) < STANDING_SPEED;
      if (standing && distance(other.position, target) < distance(robot.position, target)) {
        return advance(other.position, towards(other.position, robot.position), ELBOW_ROOM);
      }
    }
    return target;
  }
}

/** The keeper touches the line, between the posts, until a penalty is in play. */
function onGoalLine(field: Field, target: Vec): Vec {
  const reach = field.goalWidth / 2 - 2 * ROBOT_RADIUS;
  return vec(-field.length / 2 + ROBOT_RADIUS / 2, clamp(target.y, -reach, reach));
}
