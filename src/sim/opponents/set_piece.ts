/** The orders for one play of a playbook, from the stoppage until its pass is touched. */
import type { Random } from "../../core/random.ts";
import { minBy } from "../../core/statistics.ts";
import {
  advance,
  angleBetween,
  bearing,
  clamp,
  distance,
  fromAngle,
  length,
  nearestOnSegment,
  towards,
  type Vec,
  wrapAngle,
} from "../../core/vec.ts";
import { chipSpeedFor, kickSpeedFor } from "../../game/ball_model.ts";
import { isWithinLines, theirGoal } from "../../game/pitch.ts";
import { KICKER_REACH, ROBOT_RADIUS } from "../../game/robot.ts";
import { RULES } from "../../game/rulebook.ts";
import type { BallState, RobotState } from "../../game/state.ts";
import { BallPlacer } from "../../team/attack/placement.ts";
import { SLOW_BALL } from "../../team/intercept.ts";
import type { Order, OwnRobot, Situation } from "../../team/policy.ts";
import { LEGAL_DISTANCE } from "../../team/rules/rule_zones.ts";
import { CIRCLING_RADIUS, closeIn, lineUp } from "../../team/skills.ts";
import { robotOf, Runner } from "./runner.ts";
import type { ScriptedPlay } from "./scripted_plays.ts";

// Tuning
/** The kicker faces the goal until this long before the kick. */
const TURN_TIME = 0.6;
/** The kick is never sooner than this after the command. */
const QUICKEST_KICK = 0.5;
/** The last step into the ball. */
const STRIKE_TIME = 0.15;
/** A feint at another runner takes this long, before the real turn. */
const FEINT_TIME = 0.6;
const FEINT_SHARE = 0.6;
/** A responsive kicker may change its mind until this long before the kick. */
const LAST_CHOICE = 0.3;
/** From letting go of the placed ball to the referee's command. */
const RELEASE_TIME = 0.25;
/** It does not hold up a placement longer than this for a runner that is blocked. */
const LONGEST_WAIT = 9;
/** Nor this long for a receiver that is late. */
const LONGEST_DELAY = 1;
/** The kicker holds its turn until the receiver is this many seconds from its place. */
const RECEIVER_DUE = 1.1;
/** It kicks at least this long before the referee's time runs out. */
const SPARE_TIME = 0.4;

/** From the ball to a kicker that waits (which ends its placement), that turns, and that strikes. */
const STANCE = { waiting: 0.15, turning: 0.125, striking: 0.07 };
/** In radians: how far round the ball it steers ahead, when it closes in, and when it fires. */
const AIM = { step: 1.1, closing: 0.35, firing: 0.03 };
const PASS_ARRIVAL_SPEED = 2.8;
/** A chip first lands after this share of the pass, and bounces the rest. */
const CHIP_FLIGHT_SHARE = 0.6;
/** Gentle enough for the dribbler to keep the ball; the turn is in radians ahead of the heading. */
const CARRY = { speed: 1.8, turnStep: 0.15, gripTolerance: 0.2 };
/** The ball counts as brought within this distance, speed and angle, and as lost beyond the last. */
const BROUGHT = {
  distance: 0.03,
  speed: 0.05,
  angle: 0.05,
  lost: RULES.placement.tolerance - 0.03,
};

export type KickerStyle = "scripted" | "feinting" | "responsive";

/** The least gap between an opponent and the pass line, per metre that the ball has gone by then. */
function openness(ball: Vec, target: Vec, opponents: readonly RobotState[]): number {
  return Math.min(...opponents.map(({ position }) => {
    const nearest = nearestOnSegment(position, ball, target);
    return (distance(position, nearest) - ROBOT_RADIUS) / (distance(ball, nearest) + ROBOT_RADIUS);
  }));
}

/**
 * Swings round the ball to face along `aim`. Unlike `lineUp` it turns at once and cuts close to
 * the ball, which only a robot that sees the truth can afford, and which fits in `TURN_TIME`.
 */
function swing(robot: OwnRobot, ball: BallState, aim: number, radius: number): Order {
  const toBall = bearing(robot.position, ball.position);
  const error = wrapAngle(aim - toBall);
  const far = distance(robot.position, ball.position) > 2 * CIRCLING_RADIUS;
  if (far || Math.abs(error) > 2 * AIM.step) return lineUp(robot, ball, aim, CIRCLING_RADIUS);
  const step = clamp(error, -AIM.step, AIM.step);
  const clear = Math.max(radius, STANCE.turning / Math.cos(step / 2));
  const reach = Math.abs(error) < AIM.closing ? radius : clear;
  const target = advance(ball.position, fromAngle(toBall + step), -reach);
  return { id: robot.id, target, heading: aim, touch: true };
}

export class SetPiece {
  readonly #responsive: boolean;
  readonly #runners: readonly Runner[];
  readonly #placer = new BallPlacer();
  readonly #decoy: Runner | null;
  #receiver: Runner;
  #released = false;
  #runStart: number | null = null;
  #kickTime: number | null = null;
  #turning = false;

  /** `cast` holds the id of the kicker, and then one for each route that there is a robot for. */
  constructor(
    readonly play: ScriptedPlay,
    readonly cast: readonly number[],
    style: KickerStyle,
    random: Random,
  ) {
    this.#responsive = style === "responsive";
    this.#runners = cast.slice(1).map((id, index) => new Runner(id, play.routes[index]!));
    this.#receiver = this.#runners[play.receiver % this.#runners.length]!;
    const others = random.shuffled(this.#runners.filter((runner) => runner !== this.#receiver));
    this.#decoy = random.chance(FEINT_SHARE) && style === "feinting" ? others[0] ?? null : null;
  }

  /** The pass that the kicker means to play, in its attack frame. */
  get intent(): { readonly receiver: number; readonly target: Vec } {
    return { receiver: this.#receiver.id, target: this.#receiver.route[2] };
  }

  /** The situation must show the ball and the whole cast. */
  orders(situation: Situation): Order[] {
    const { phase, time } = situation;
    const ball = situation.ball!;
    const kicker = this.#kickerOrder(situation, robotOf(situation, this.cast[0]!), ball);
    const runTime = this.play.runTime + this.play.overrun;
    return [
      kicker,
      ...this.#runners.map((runner) => {
        if (this.#runStart === null) return { id: runner.id, target: runner.route[0] };
        if (phase === "play" && runner === this.#receiver) return runner.receive(situation, ball);
        return runner.run(situation, this.#runStart + runTime - time, runTime);
      }),
    ];
  }

  #kickerOrder(situation: Situation, kicker: OwnRobot, ball: BallState): Order {
    const { phase, ours, field } = situation;
    const { id, position } = kicker;
    if (phase === "freeKick") return this.#takeKick(situation, kicker, ball);
    if (phase === "play") return { id, target: position };
    if (phase === "placement" && ours) return this.#place(situation, kicker, ball);
    const { spot } = this.play;
    return { id, target: advance(spot, towards(theirGoal(field), spot), LEGAL_DISTANCE) };
  }

  /**
   * Leaves the kicker behind the ball, facing the goal. The placement ends only when it lets go,
   * which is how the team chooses the moment of its free kick.
   */
  #place(situation: Situation, kicker: OwnRobot, ball: BallState): Order {
    const { field } = situation;
    const { spot } = this.play;
    const aim = bearing(spot, theirGoal(field));
    const turn = wrapAngle(aim - kicker.heading);
    const miss = distance(ball.position, spot);
    const speed = length(ball.velocity);
    const brought = miss < BROUGHT.distance && speed < BROUGHT.speed &&
      (Math.abs(turn) < BROUGHT.angle || !kicker.hasBall);
    const mayLetGo = this.#startEarlyRuns(situation, kicker.hasBall ? miss : Infinity);
    this.#released = miss < BROUGHT.lost && (this.#released || (brought && mayLetGo));
    if (this.#released) return swing(kicker, ball, aim, STANCE.waiting + BROUGHT.distance);
    // The base policy knows how to stop a ball, and to get it away from a wall.
    if (!isWithinLines(field, ball.position, 0) || (!kicker.hasBall && speed > SLOW_BALL)) {
      return this.#placer.order(situation, kicker, ball, spot);
    }
    if (!kicker.hasBall) {
      const straight = bearing(kicker.position, ball.position);
      return { ...closeIn(kicker, ball, straight, CARRY.gripTolerance), dribble: true };
    }
    return {
      id: kicker.id,
      target: advance(spot, fromAngle(aim), -KICKER_REACH),
      heading: kicker.heading + clamp(turn, -CARRY.turnStep, CARRY.turnStep),
      speed: CARRY.speed,
      dribble: true,
    };
  }

  /** Returns whether the runners are ready for the command. `toCarry` is in metres. */
  #startEarlyRuns(situation: Situation, toCarry: number): boolean {
    const { time, since } = situation;
    const ready = time - since > LONGEST_WAIT ||
      this.#runners.every((runner) => runner.isInPlace(situation));
    if (!this.play.early) return ready;
    const holdFor = this.play.runTime - QUICKEST_KICK - RELEASE_TIME;
    if (ready && toCarry < holdFor - 1) this.#runStart ??= time;
    const overdue = time - (this.#runStart ?? Infinity) - holdFor;
    return overdue > LONGEST_DELAY || (overdue >= 0 && this.#receiverDue(situation, RELEASE_TIME));
  }

  /** Whether the receiver will be in time for a kicker that starts its turn after `wait`. */
  #receiverDue(situation: Situation, wait: number): boolean {
    return this.#receiver.timeToEnd(situation) < RECEIVER_DUE + wait;
  }

  /** Seconds until the kick, which is put off while a receiver that set off at the command is late. */
  #countDown(situation: Situation, feintTime: number): number {
    const { time, since, deadline } = situation;
    this.#runStart ??= since;
    this.#kickTime ??= Math.max(
      this.#runStart + this.play.runTime,
      since + QUICKEST_KICK + feintTime,
    );
    const soonest = time + TURN_TIME + feintTime;
    if (!this.#turning && this.#kickTime < soonest) {
      const mayWait = this.#runStart === since &&
        soonest + SPARE_TIME < (deadline ?? Infinity);
      if (!mayWait || this.#receiverDue(situation, feintTime)) this.#turning = true;
      else this.#kickTime = soonest;
    }
    return this.#kickTime - time;
  }

  #takeKick(situation: Situation, kicker: OwnRobot, ball: BallState): Order {
    const { field, opponents, ballModel } = situation;
    const { position } = ball;
    const left = this.#countDown(situation, this.#decoy === null ? 0 : FEINT_TIME);
    if (!this.#turning) {
      return swing(kicker, ball, bearing(position, theirGoal(field)), STANCE.waiting);
    }
    if (this.#decoy !== null && left > TURN_TIME) {
      return swing(kicker, ball, bearing(position, this.#decoy.route[2]), STANCE.waiting);
    }
    if (this.#responsive && left > LAST_CHOICE) {
      this.#receiver = minBy(
        this.#runners,
        ({ route }) => -openness(position, route[2], opponents),
      )!;
    }
    const { target } = this.intent;
    const aim = bearing(position, target);
    const error = angleBetween(aim, kicker.heading);
    const strikes = left < STRIKE_TIME && error < AIM.closing;
    const order = swing(kicker, ball, aim, strikes ? STANCE.striking : STANCE.turning);
    if (!strikes || error > AIM.firing) return order;
    const { chip } = this.play;
    const range = distance(position, target);
    const speed = chip
      ? chipSpeedFor(range * CHIP_FLIGHT_SHARE)
      : kickSpeedFor(ballModel, range, PASS_ARRIVAL_SPEED);
    return { ...order, kick: { speed, chip } };
  }
}
