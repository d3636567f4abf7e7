/** Runs a match, or a series of free kicks. Each `yield` lets one step pass. */
import type { Random } from "../core/random.ts";
import { distance, scale, type Vec } from "../core/vec.ts";
import { BALL_RADIUS } from "../game/ball_model.ts";
import { type Colour, COLOURS, otherColour } from "../game/colour.ts";
import { divisionOf } from "../game/field.ts";
import { depthInsideLines, distanceToArea, freeKickSpot } from "../game/pitch.ts";
import { ROBOT_HEIGHT } from "../game/robot.ts";
import { type Controller, CONTROLLER_CYCLE, KEEPER_ID } from "./controller.ts";
import type { FoulWatch } from "./fouls.ts";
import { GOAL_HEIGHT, type Physics } from "./physics.ts";
import type { Procedure, Resumption, Stoppages } from "./stoppages.ts";

/** The ball is in play once it has moved this far. */
const IN_PLAY_DISTANCE = 0.05;
/** For taking a free kick, for keeping the ball in a defence area, and for making no progress. */
const TIME_LIMITS = { A: 5, B: 10 };
const KICKOFF_TIME = 10;
const PENALTY_TIME = 10;
/** A ball that stays within this distance is making no progress. */
const PROGRESS = 0.2;
/** A foul this shortly before a goal disallows it. */
const CLEAN_GOAL_TIME = 2;
const MERCY = { goals: 10, lead: 2 };
const GOAL_KICK_DEPTH = 1;
/** Long enough to show a robot that moves after its two seconds to brake. */
const HALT_TIME = 3;
const TIMEOUT_TIME = 4;
/** The share of stoppages with a pause, a timeout, or a penalty for a foul that is not emulated. */
const BY_LOT = { halt: 0.05, timeout: 0.02, penalty: 0.02 };

/** A goal for a team, or else a restart; null at the end of the half. */
type Call = Resumption | { readonly kind: "goal"; readonly team: Colour } | null;

export class Referee {
  constructor(
    readonly pitch: Physics,
    readonly controller: Controller,
    readonly watch: FoulWatch,
    readonly stoppages: Stoppages,
    readonly random: Random,
  ) {}

  *match(halfLength: number): Procedure {
    const { controller, stoppages } = this;
    const first = COLOURS[this.random.below(2)]!;
    yield* stoppages.wait(1);
    yield* this.#half("firstHalf", first, halfLength);
    if (!this.#decided()) {
      yield* this.#changeSides();
      yield* this.#half("secondHalf", otherColour(first), halfLength);
    }
    controller.stage = "postGame";
    yield* stoppages.wait(HALT_TIME);
  }

  /** From the command for a kick until the ball is in play. */
  *awaitKick(): Procedure {
    const { pitch, controller } = this;
    const { phase } = controller;
    const { ball, field } = pitch;
    const spot = { x: ball.x, y: ball.y };
    const limit = phase === "freeKick" ? TIME_LIMITS[divisionOf(field)] : KICKOFF_TIME;
    controller.deadline = pitch.time + limit;
    const moved = yield* this.stoppages.wait(limit, () => distance(ball, spot) >= IN_PLAY_DISTANCE);
    if (phase === "penalty") return;
    const taker = pitch.lastTouch?.robot;
    if (moved && taker?.colour === controller.team) controller.barred = taker;
    controller.phase = "play";
  }

  *#half(stage: "firstHalf" | "secondHalf", kicking: Colour, length: number): Procedure {
    const { controller, stoppages } = this;
    controller.stage = `${stage}Pre`;
    let call: Call = { kind: "kickoff", team: kicking };
    while (call !== null) {
      const restart: Resumption = call.kind === "goal" ? yield* this.#goal(call.team) : call;
      if (this.#decided()) break;
      stoppages.announce(restart);
      yield* this.#interruptByLot();
      yield* stoppages.resume(restart);
      controller.stage = stage;
      controller.timeLeft ??= length;
      call = yield* this.#play();
      if (call?.kind === "freeKick" && this.random.chance(BY_LOT.penalty)) {
        call = { kind: "penalty", team: call.team };
      }
    }
    controller.issue("halt");
    controller.timeLeft = null;
  }

  #decided(): boolean {
    const { yellow, blue } = this.controller.sheets;
    return Math.max(yellow.score, blue.score) >= MERCY.goals &&
      Math.abs(yellow.score - blue.score) >= MERCY.lead;
  }

  *#goal(team: Colour): Procedure<Resumption> {
    const { controller, stoppages } = this;
    controller.issue("halt");
    yield* stoppages.wait(HALT_TIME);
    controller.sheets[team].score++;
    controller.issue("goal", team);
    yield* stoppages.wait(CONTROLLER_CYCLE);
    return { kind: "kickoff", team: otherColour(team) };
  }

  *#interruptByLot(): Procedure {
    const { controller, stoppages, random } = this;
    if (random.chance(BY_LOT.halt)) {
      yield* stoppages.wait(CONTROLLER_CYCLE);
      controller.issue("halt");
      yield* stoppages.wait(HALT_TIME);
    } else if (random.chance(BY_LOT.timeout)) {
      yield* stoppages.wait(1);
      controller.issue("timeout", COLOURS[random.below(2)]!);
      yield* stoppages.wait(TIMEOUT_TIME);
    } else return;
    controller.issue("stop");
  }

  /** People carry the robots to the other half. */
  *#changeSides(): Procedure {
    const { pitch, controller, stoppages } = this;
    const { robots } = pitch;
    controller.stage = "halfTime";
    yield* stoppages.wait(HALT_TIME);
    pitch.setRobots([]);
    pitch.ball.lifted = true;
    controller.changeSides();
    yield* stoppages.wait(HALT_TIME);
    for (const robot of robots) robot.place(scale(robot, -1), robot.heading + Math.PI);
    pitch.setRobots(robots);
    yield* stoppages.wait(1);
  }

  *#play(): Procedure<Call> {
    const { pitch, controller, watch } = this;
    const { ball, field } = pitch;
    const limit = TIME_LIMITS[divisionOf(field)];
    const spot = { x: ball.x, y: ball.y };
    const shooter = controller.phase === "penalty" ? controller.team : null;
    let judged = watch.fouls.length;
    if (controller.phase !== "play") yield* this.awaitKick();
    const inPlay = pitch.time;
    let progress = { place: { x: ball.x, y: ball.y }, time: inPlay };
    let outsideAreas = inPlay;
    let peakHeight = 0;
    while (shooter !== null || controller.timeLeft! > 0) {
      yield;
      const { time, touches } = pitch;
      this.#judgeDoubleTouch(spot);
      peakHeight = Math.max(touches.length > 0 ? 0 : peakHeight, ball.height);
      if (depthInsideLines(field, ball) < -BALL_RADIUS) return this.#ballOut(peakHeight, shooter);
      for (; judged < watch.fouls.length; judged++) {
        const { award, colour } = watch.fouls[judged]!;
        if (award === "penalty") return { kind: award, team: otherColour(colour) };
        if (award === "freeKick") return this.#freeKick(otherColour(colour), ball, false);
      }
      const defending = ball.x * controller.side("blue") > 0 ? "blue" : "yellow";
      if (shooter !== null) {
        const turnedBack = ball.vx * controller.side(shooter) > PROGRESS;
        if (turnedBack || time - inPlay > PENALTY_TIME) return this.#goalKick(otherColour(shooter));
      } else if (distanceToArea(field, controller.side(defending), ball) < 0) {
        if (time - outsideAreas > limit) this.#callHolding(defending);
        progress.time = time;
      } else {
        outsideAreas = time;
        if (distance(ball, progress.place) > PROGRESS) {
          progress = { place: { x: ball.x, y: ball.y }, time };
        }
        if (time - progress.time <= limit) continue;
        const team = COLOURS[this.random.below(2)]!;
        return { kind: "forceStart", team, spot: freeKickSpot(field, ball) };
      }
    }
    return null;
  }

  #judgeDoubleTouch(spot: Vec): void {
    const { controller } = this;
    for (const touch of this.pitch.touches) {
      if (touch.robot !== controller.barred) controller.barred = null;
      else if (distance(touch.place, spot) > IN_PLAY_DISTANCE) {
        this.watch.call("doubleTouch", touch.robot, "touched its own kick again", "freeKick");
      }
    }
  }

  #callHolding(colour: Colour): void {
    const keeper = this.pitch.teams[colour].find(({ id }) => id === KEEPER_ID)!;
    this.watch.call("defenceArea", keeper, "kept the ball in its own area", "freeKick");
  }

  #freeKick(team: Colour, place: Vec, out: boolean): Resumption {
    return { kind: "freeKick", team, spot: freeKickSpot(this.pitch.field, place), out };
  }

  #goalKick(team: Colour): Resumption {
    const { field, ball } = this.pitch;
    const x = this.controller.side(team) * (field.length / 2 - GOAL_KICK_DEPTH);
    return this.#freeKick(team, { x, y: ball.y < 0 ? -field.width : field.width }, true);
  }

  /** `peakHeight` is the ball's greatest since it was last touched. */
  #ballOut(peakHeight: number, shooter: Colour | null): Call {
    const { field, ball, lastTouch, time } = this.pitch;
    const defending = ball.x * this.controller.side("blue") > 0 ? "blue" : "yellow";
    const attacking = otherColour(defending);
    const last = lastTouch?.robot.colour ?? attacking;
    const overGoalLine = Math.abs(ball.x) > field.length / 2;
    if (overGoalLine && Math.abs(ball.y) < field.goalWidth / 2 && ball.height < GOAL_HEIGHT) {
      const lofted = last === attacking && peakHeight > ROBOT_HEIGHT;
      const fouled = this.watch.fouls.some((foul) =>
        foul.colour === attacking && time - foul.time < CLEAN_GOAL_TIME
      );
      return lofted || fouled ? this.#goalKick(defending) : { kind: "goal", team: attacking };
    }
    if (shooter !== null) return this.#goalKick(otherColour(shooter));
    if (!overGoalLine) return this.#freeKick(otherColour(last), ball, true);
    if (last === defending) {
      const corner = { x: ball.x, y: ball.y < 0 ? -field.width : field.width };
      return this.#freeKick(attacking, corner, true);
    }
    const from = lastTouch?.place;
    const aimless = divisionOf(field) === "B" && from !== undefined && from.x * ball.x < 0;
    return aimless ? this.#freeKick(defending, from, true) : this.#goalKick(defending);
  }
}
