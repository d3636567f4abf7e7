/** One free kick by a built-in team, from the stoppage until its pass is touched. */
import type { Random } from "../../core/random.ts";
import { minBy } from "../../core/statistics.ts";
import { advance, bearing, distance, dot, fromAngle, towards, type Vec } from "../../core/vec.ts";
import { otherColour } from "../../game/colour.ts";
import { goalCentre, otherSide } from "../../game/pitch.ts";
import { timeToArrive } from "../../game/travel_time.ts";
import {
  CIRCLING_RADIUS,
  lineUp,
  openness,
  passTo,
  receive,
  strike,
  TIGHT_RADIUS,
} from "../ball_skills.ts";
import { BALL_KEEP_OUT, type Driver } from "../driver.ts";
import { type Robot, STEP } from "../physics/bodies.ts";
import { Placer } from "../placer.ts";
import type { Route, ScriptedPlay } from "./scripted_plays.ts";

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
const IN_PLACE = 0.3;
const TURN_CUT = 0.15;
/** The kicker holds its turn until the receiver is this many seconds from its place. */
const RECEIVER_DUE = 1.1;
/** It kicks at least this long before the referee's time runs out. */
const SPARE_TIME = 0.4;
/** What speeding up and braking cost a runner, in seconds, and again its turn. */
const PACE_ALLOWANCE = 0.3;

export type KickerStyle = "scripted" | "feinting" | "responsive";

/** The pass that a kicker means to play, in the field's frame. */
interface Intent {
  readonly play: ScriptedPlay;
  readonly receiver: Robot;
  readonly target: Vec;
}

class Runner {
  #turned = false;

  constructor(readonly robot: Robot, readonly route: Route) {}

  get inPlace(): boolean {
    return distance(this.robot, this.route[0]) < IN_PLACE;
  }

  /** Paces itself to arrive when `timeLeft` is up. */
  run(driver: Driver, timeLeft: number, runTime: number): void {
    const { robot } = this;
    const [start, turn, end] = this.route;
    const lastLeg = distance(turn, end);
    const overdue = timeLeft < runTime * lastLeg / (distance(start, turn) + lastLeg) / 2;
    this.#turned ||= overdue || distance(robot, turn) < TURN_CUT;
    const straightness = dot(towards(start, turn), towards(turn, end));
    const left = this.#turned ? distance(robot, end) : distance(robot, turn) + lastLeg;
    const allowance = PACE_ALLOWANCE * (this.#turned ? 1 : 2 - straightness / 2);
    const pace = timeLeft > allowance ? left / (timeLeft - allowance) : Infinity;
    if (this.#turned) driver.goTo(robot, end, { pace });
    else driver.goTo(robot, turn, { pace, onward: lastLeg * Math.max(0, straightness) });
  }

  /** The least time in which it could reach its last waypoint. */
  get timeToEnd(): number {
    const { robot } = this;
    const [, turn, end] = this.route;
    const velocity = { x: robot.vx, y: robot.vy };
    const detour = this.#turned ? 0 : distance(robot, turn) / robot.limits.speed;
    return detour + timeToArrive(robot, velocity, end, robot.limits);
  }
}

export class SetPiece {
  readonly kicker: Robot;
  /** The kicker and the runners. */
  readonly robots: readonly Robot[];
  readonly #driver: Driver;
  readonly #play: ScriptedPlay;
  readonly #responsive: boolean;
  readonly #runners: readonly Runner[];
  readonly #placer: Placer;
  readonly #decoy: Runner | null;
  #receiver: Runner;
  #runStart: number | null = null;
  #kickTime: number | null = null;

  /** `cast` holds the kicker and then a robot for each route; `play` is in the field's frame. */
  constructor(
    driver: Driver,
    play: ScriptedPlay,
    cast: readonly Robot[],
    style: KickerStyle,
    random: Random,
  ) {
    this.#driver = driver;
    this.#play = play;
    this.#responsive = style === "responsive";
    this.robots = cast;
    this.kicker = cast[0]!;
    this.#placer = new Placer(driver, this.kicker);
    this.#runners = cast.slice(1).map((robot, index) => new Runner(robot, play.routes[index]!));
    this.#receiver = this.#runners[play.receiver % this.#runners.length]!;
    const others = random.shuffled(this.#runners.filter((runner) => runner !== this.#receiver));
    this.#decoy = random.chance(FEINT_SHARE) && style === "feinting" ? others[0] ?? null : null;
  }

  get intent(): Intent {
    return { play: this.#play, receiver: this.#receiver.robot, target: this.#receiver.route[2] };
  }

  step(): void {
    const driver = this.#driver;
    const { phase, team, spot, since } = driver.controller;
    const { time } = driver.physics;
    if (phase === "freeKick") this.#takeKick(since);
    else if (phase === "play") driver.goTo(this.kicker, this.kicker);
    else if (phase === "placement" && team === driver.colour) this.#place(spot!, time - since);
    else this.#standBy();

    const { runTime, overrun } = this.#play;
    for (const runner of this.#runners) {
      if (this.#runStart === null) driver.goTo(runner.robot, runner.route[0]);
      else if (phase === "play" && runner === this.#receiver) {
        const late = distance(runner.robot, runner.route[2]) > 2 * IN_PLACE;
        receive(driver, runner.robot, late ? runner.robot : runner.route[2]);
      } else runner.run(driver, this.#runStart + runTime + overrun - time, runTime + overrun);
    }
  }

  #goalBearing(from: Vec): number {
    const { physics, controller, colour } = this.#driver;
    return bearing(from, goalCentre(physics.field, otherSide(controller.side(colour))));
  }

  #standBy(): void {
    const { physics: { ball }, controller: { spot } } = this.#driver;
    const aim = this.#goalBearing(spot ?? ball);
    // The referee does not wait for a placer to back off, so it need not.
    if (distance(this.kicker, ball) < 2 * CIRCLING_RADIUS && this.#justPlaced()) {
      lineUp(this.#driver, this.kicker, aim, CIRCLING_RADIUS);
    } else this.#driver.goTo(this.kicker, advance(spot ?? ball, fromAngle(aim), -BALL_KEEP_OUT));
  }

  #justPlaced(): boolean {
    const { physics, controller } = this.#driver;
    return physics.time - controller.since < RELEASE_TIME;
  }

  #place(spot: Vec, elapsed: number): void {
    const { time, ball } = this.#driver.physics;
    const { early, runTime } = this.#play;
    const ready = elapsed > LONGEST_WAIT || this.#runners.every((runner) => runner.inPlace);
    const holdFor = runTime - QUICKEST_KICK - RELEASE_TIME;
    const nearlyPlaced = this.kicker.hasBall && distance(ball, spot) < holdFor - 1;
    if (early && ready && nearlyPlaced) this.#runStart ??= time;
    const overdue = time - (this.#runStart ?? Infinity) - holdFor;
    const due = overdue > LONGEST_DELAY || (overdue >= 0 && this.#receiverDue(RELEASE_TIME));
    const mayFinish = early ? due : ready;
    this.#placer.step(spot, this.#goalBearing(spot), mayFinish, false);
  }

  /** Whether the receiver will be in time for a kicker that starts its turn after `wait`. */
  #receiverDue(wait: number): boolean {
    return this.#receiver.timeToEnd < RECEIVER_DUE + wait;
  }

  #takeKick(command: number): void {
    const driver = this.#driver;
    const { time, ball, teams } = driver.physics;
    const feintTime = this.#decoy === null ? 0 : FEINT_TIME;
    this.#runStart ??= command;
    this.#kickTime ??= Math.max(
      this.#runStart + this.#play.runTime,
      command + QUICKEST_KICK + feintTime,
    );
    const turnDue = Math.abs(this.#kickTime - time - TURN_TIME - feintTime) < 2 * STEP;
    const mayWait = this.#kickTime + SPARE_TIME < (driver.controller.deadline ?? 0);
    if (turnDue && mayWait && this.#runStart === command && !this.#receiverDue(feintTime)) {
      this.#kickTime += STEP;
    }
    const left = this.#kickTime - time;
    if (this.#responsive && left < TURN_TIME && left > LAST_CHOICE) {
      const rivals = teams[otherColour(driver.colour)];
      this.#receiver = minBy(this.#runners, ({ route }) => -openness(ball, route[2], rivals))!;
    }
    const target = this.#receiver.route[2];
    if (left < STRIKE_TIME) {
      strike(driver, this.kicker, passTo(ball.model, ball, target, this.#play.chip));
      return;
    }
    const aim = left < TURN_TIME
      ? bearing(ball, target)
      : left < TURN_TIME + feintTime
      ? bearing(ball, this.#decoy!.route[2])
      : this.#goalBearing(ball);
    lineUp(driver, this.kicker, aim, left < TURN_TIME ? TIGHT_RADIUS : CIRCLING_RADIUS);
  }
}
