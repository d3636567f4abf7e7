/** Holds any policy's orders to the rules of the present phase. */
import { minBy } from "../../core/statistics.ts";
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
} from "../../core/vec.ts";
import type { Field } from "../../game/field.ts";
import { goalCentre, withinLines } from "../../game/pitch.ts";
import { CONTACT_DISTANCE, ROBOT_RADIUS, type RobotCommand } from "../../game/robot.ts";
import { RULES } from "../../game/rulebook.ts";
import type { RobotState } from "../../game/state.ts";
import { stoppingPlace } from "../../game/travel_time.ts";
import { favoured } from "../hysteresis.ts";
import type { Blindness } from "../motion/guard.ts";
import type { MotionGoal } from "../motion/motion_controller.ts";
import { clearanceOf, nearestFree, TARGET_MARGIN, Zone } from "../motion/zone.ts";
import type { Order, OwnRobot, Situation } from "../policy.ts";
import { isStoppage } from "../situation.ts";
import { isNearGoal, wayRoundGoal } from "./goal_walls.ts";
import {
  ballZones,
  ballZonesSoon,
  type FieldZones,
  LEGAL_DISTANCE,
  lineUpZones,
  NO_TOUCH,
} from "./rule_zones.ts";

// Tuning
/** Under the limit by more than vision's error in speed. */
const STOP_SPEED = RULES.stopSpeed - 0.25;
/** A target this near the ball is fought for; any other gives way to a robot that stands on it. */
const CONTESTED = 0.35;
const ELBOW_ROOM = 2 * ROBOT_RADIUS + 0.01;
const STANDING_SPEED = 0.3;
/** Deeper than this in a zone, a robot drops its order until it is out. */
const INTRUSION = 0.05;
/** A change of mind costs a robot much of its 2 s, so another way out must be this much nearer. */
const EXIT_MARGIN = 0.4;
const NEARBY = 1.5;
/** Under the limit by more than a kicker's scatter. The robot's own speed adds to it. */
const FASTEST_BALL = RULES.ballSpeed - 0.4;

type BallPlay = Pick<RobotCommand, "kickSpeed" | "chip" | "dribbler">;

// Format
const NO_BALL_PLAY: BallPlay = { kickSpeed: 0, chip: false, dribbler: 0 };

/**
 * The one robot that may go up to the ball at our own restart: the one that is sent nearest to it,
 * or that dribbles it.
 */
function takerOf(situation: Situation, orders: ReadonlyMap<number, Order>): number | null {
  const { phase, ours, ball, robots } = situation;
  if (ball === null || !ours || phase === "stop" || phase === "play") return null;
  const gapOf = ({ id, position }: OwnRobot): number => {
    const order = orders.get(id);
    if (order === undefined) return Infinity;
    return Math.min(
      distance(order.target, ball.position),
      order.dribble ? distance(position, ball.position) : Infinity,
    );
  };
  const taker = minBy(robots, gapOf);
  return taker && gapOf(taker) < LEGAL_DISTANCE - TARGET_MARGIN ? taker.id : null;
}

function isPreparing({ phase }: Situation): boolean {
  return phase === "prepareKickoff" || phase === "preparePenalty";
}

/** What the guards add to the rules. */
export interface Precautions {
  readonly topSpeed: number;
  /** Then no robot kicks, dribbles or goes up to where the ball was. */
  readonly ballLost: boolean;
  readonly blindness: Blindness;
}

/** The rules as they stand in one tick. */
export class Rules {
  readonly #situation: Situation;
  readonly #fixed: FieldZones;
  readonly #everyone: readonly RobotState[];
  readonly #ballZones: readonly Zone[];
  /** The zones in which a robot soon gives away a foul. */
  readonly #keepOut: readonly Zone[];
  readonly #outfieldZones: readonly Zone[];
  readonly #taker: number | null;

  constructor(
    situation: Situation,
    fixed: FieldZones,
    orders: ReadonlyMap<number, Order>,
    everyone: readonly RobotState[],
    readonly precautions: Precautions,
  ) {
    this.#situation = situation;
    this.#fixed = fixed;
    this.#everyone = everyone;
    const around = ballZones(situation);
    this.#ballZones = [...lineUpZones(situation), ...around];
    this.#keepOut = [...around, this.#theirArea()];
    this.#outfieldZones = [...this.#ballZones, fixed.ourArea, this.#theirArea(), ...fixed.walls];
    this.#taker = precautions.ballLost ? null : takerOf(situation, orders);
  }

  /** The kick and dribbler that the rules leave of an order, to a robot driving at `forward`. */
  ballPlayFor({ id, limits }: OwnRobot, { kick, dribble }: Order, forward: number): BallPlay {
    if (!this.#mayPlay(id)) return NO_BALL_PLAY;
    const { phase } = this.#situation;
    const chip = kick?.chip === true && limits.chipSpeed > 0;
    const allowed = clamp(FASTEST_BALL - forward, 0, FASTEST_BALL);
    // Dribbling at a restart would be a double touch.
    const dribbles = dribble === true && phase !== "freeKick" && phase !== "kickoff";
    return {
      kickSpeed: Math.min(kick?.speed ?? 0, chip ? limits.chipSpeed : limits.kickSpeed, allowed),
      chip,
      dribbler: dribbles ? 1 : 0,
    };
  }

  #mayPlay(id: number): boolean {
    const situation = this.#situation;
    if (this.precautions.ballLost) return false;
    if (id === situation.barred || isPreparing(situation)) return false;
    if (situation.phase === "penalty" && !situation.ours) {
      return id === situation.keeper && situation.ballInPlay;
    }
    return situation.phase === "play" || id === this.#taker;
  }

  /** `last` is the robot's goal in the tick before. */
  goalFor(robot: OwnRobot, order: Order, last: MotionGoal | null): MotionGoal {
    const { ball, phase, field } = this.#situation;
    const touches = (order.touch ?? (order.kick !== undefined || order.dribble === true)) &&
      this.#mayPlay(robot.id);
    const intrudes = this.#intrudes(robot);
    const zones = intrudes ? this.#exitZones(robot) : this.#zonesFor(robot, touches);
    const wanted = withinLines(field, order.target, -field.goalLineMargin - field.touchLineMargin);
    const legal = intrudes
      ? this.#exitFor(robot, zones, last)
      : this.#legalTarget(robot, wanted, zones);
    const waypoint = wayRoundGoal(field, robot.position, legal);
    const target = waypoint ?? legal;
    const ownSpeed = (intrudes ? null : order.speed) ?? Infinity;
    const phaseSpeed = phase === "stop" ? STOP_SPEED : Infinity;
    return {
      target,
      targetVelocity: target === wanted ? order.velocity ?? ZERO : ZERO,
      heading: order.heading ?? (ball ? bearing(robot.position, ball.position) : robot.heading),
      topSpeed: Math.min(robot.limits.speed, ownSpeed, phaseSpeed, this.precautions.topSpeed),
      blindness: this.precautions.blindness,
      urgent: intrudes,
      zones: this.#withGoalFrame(robot, zones, waypoint !== null),
      ball: touches ? null : ball,
    };
  }

  /** A defence area stands in for its goal's walls, except to a robot that is in there. */
  #withGoalFrame(
    { position }: OwnRobot,
    zones: readonly Zone[],
    rounding: boolean,
  ): readonly Zone[] {
    const fixed = this.#fixed;
    if (zones === fixed.forGripping || zones === fixed.forPlacer) return zones;
    if (!rounding && !isNearGoal(fixed.field, position)) return zones;
    const frame = position.x < 0 ? fixed.ourGoal : fixed.theirGoal;
    const area = position.x < 0 ? fixed.ourArea : this.#theirArea();
    const kept = rounding ? zones.filter((zone) => zone !== area) : zones;
    return kept.includes(frame[0]!) ? kept : [...kept, ...frame];
  }

  /** A robot that is too near the ball or their area has 2 s to get out, whatever its order. */
  #intrudes({ id, position }: OwnRobot): boolean {
    const timed = this.#situation.phase !== "play" && id !== this.#taker && !this.#facesPenalty(id);
    return timed && clearanceOf(this.#keepOut, position.x, position.y) < -INTRUSION;
  }

  /** The quickest way out may lead deeper in at first, or in a stoppage through our own area. */
  #exitZones({ id }: OwnRobot): readonly Zone[] {
    const { ourArea, ourGoal, walls } = this.#fixed;
    const areaOpen = isStoppage(this.#situation) || id === this.#situation.keeper;
    return [...(areaOpen ? ourGoal : [ourArea]), ...walls];
  }

  #exitFor(robot: OwnRobot, zones: readonly Zone[], last: MotionGoal | null): Vec {
    const standing = this.#standingNear(robot, robot.position);
    const rest = stoppingPlace(robot, robot.limits);
    // Where the ball is rolling away, waiting is quicker than crossing its corridor.
    const soon = [...ballZonesSoon(this.#situation), this.#theirArea()];
    const keepOut = clearanceOf(soon, rest.x, rest.y) > 0 ? soon : this.#keepOut;
    const closed = [...keepOut, ...zones, ...standing, ...this.#fixed.pockets];
    const nearest = nearestFree(closed, rest, rest);
    if (!last?.urgent) return nearest;
    const chosen = nearestFree(closed, last.target, rest);
    const keeps = favoured(distance(rest, chosen), true, EXIT_MARGIN) <= distance(rest, nearest);
    return keeps ? chosen : nearest;
  }

  /** The room taken by the other robots that stand near `place`. */
  #standingNear(robot: OwnRobot, place: Vec): Zone[] {
    return this.#everyone
      .filter((other) =>
        other !== robot && distance(other.position, place) < NEARBY &&
        length(other.velocity) < STANDING_SPEED
      )
      .map((other) => Zone.circle(other.position, ELBOW_ROOM - TARGET_MARGIN));
  }

  #legalTarget(robot: OwnRobot, wanted: Vec, zones: readonly Zone[]): Vec {
    const { field, ballInPlay } = this.#situation;
    if (this.#facesPenalty(robot.id) && !ballInPlay) return onGoalLine(field, wanted);
    const legal = nearestFree(zones, wanted, robot.position);
    const vacant = this.#besideOthers(robot, legal);
    if (vacant === legal) return legal;
    const others = this.#standingNear(robot, legal);
    return nearestFree([...zones, ...others], vacant, robot.position);
  }

  #theirArea(): Zone {
    return this.#fixed.theirAreaIn(this.#situation.phase);
  }

  #facesPenalty(id: number): boolean {
    const { phase, ours, keeper } = this.#situation;
    return id === keeper && !ours && (phase === "preparePenalty" || phase === "penalty");
  }

  #zonesFor({ id, position }: OwnRobot, touches: boolean): readonly Zone[] {
    const situation = this.#situation;
    const { phase, ball, keeper, barred } = situation;
    const fixed = this.#fixed;
    const takes = id === this.#taker;
    if (!takes && id !== keeper && id !== barred) return this.#outfieldZones;
    if (takes && phase === "placement") {
      const atBall = ball !== null && distance(position, ball.position) < CONTESTED;
      return atBall ? fixed.forGripping : fixed.forPlacer;
    }
    const zones = takes || this.#facesPenalty(id) ? [] : [...this.#ballZones];
    if (ball && (id === barred || (takes && isPreparing(situation)))) {
      zones.push(Zone.circle(ball.position, NO_TOUCH));
    } else if (ball && takes && !touches && !situation.ballInPlay) {
      // A bump while lining up would make the kick a second touch.
      zones.push(Zone.circle(ball.position, CONTACT_DISTANCE));
    }
    zones.push(...(id === keeper ? fixed.ourGoal : [fixed.ourArea]));
    // Behind the goal line, a post can shut the keeper in with the ball.
    if (id === keeper && isStoppage(situation)) {
      zones.push(fixed.behindOurLine);
    }
    zones.push(this.#theirArea(), ...fixed.walls);
    return zones;
  }

  /** Moves a target off a robot that stands on it, unless it is the ball that they both want. */
  #besideOthers(robot: OwnRobot, target: Vec): Vec {
    const { ball } = this.#situation;
    const mates: readonly RobotState[] = this.#situation.robots;
    if (ball && distance(target, ball.position) < CONTESTED) return target;
    for (const other of this.#everyone) {
      if (distance(other.position, target) >= ELBOW_ROOM || other === robot) continue;
      const standing = length(other.velocity) < STANDING_SPEED;
      // Teammates' targets can lie too close together, and then the higher id gives way.
      const senior = other.id < robot.id && mates.includes(other);
      const first = distance(other.position, target) < distance(robot.position, target);
      if (standing && (first || senior)) {
        return advance(other.position, towards(other.position, robot.position), ELBOW_ROOM);
      }
    }
    return target;
  }
}

/** The keeper touches the line, between the posts, until a penalty is in play. */
function onGoalLine(field: Field, target: Vec): Vec {
  const reach = field.goalWidth / 2 - 2 * ROBOT_RADIUS;
  return vec(goalCentre(field, -1).x + ROBOT_RADIUS / 2, clamp(target.y, -reach, reach));
}
