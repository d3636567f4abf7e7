/** Runs a match, or a series of free kicks. Each `yield` lets one step pass. */
import type { Random } from "../../core/random.ts";
import { distance, scale, type Vec } from "../../core/vec.ts";
import { BALL_RADIUS } from "../../game/ball_model.ts";
import { type Colour, COLOURS, otherColour } from "../../game/colour.ts";
import { divisionOf } from "../../game/field.ts";
import { depthInsideLines, distanceToArea, freeKickSpot } from "../../game/pitch.ts";
import { ROBOT_HEIGHT } from "../../game/robot.ts";
import { RULES, rulesOn } from "../../game/rulebook.ts";
import type { Physics } from "../physics/physics.ts";
import { type Controller, CONTROLLER_CYCLE, KEEPER_ID } from "./controller.ts";
import type { FoulWatch } from "./fouls.ts";
import { Shootout } from "./shootout.ts";
import type { Procedure, Resumption, Stoppages } from "./stoppages.ts";

// Tuning
/** A ball that stays within this distance is making no progress. */
const PROGRESS = 0.2;
/** Long enough to show a robot that moves after its two seconds to brake. */
const HALT_TIME = 3;
const TIMEOUT_TIME = 4;
/** The share of stoppages with a pause, a timeout, or a penalty for a foul that is not emulated. */
const BY_LOT = { halt: 0.05, timeout: 0.02, penalty: 0.02 };

/** A goal for a team, or else a restart; null at the end of the half. */
type Call = Resumption | { readonly kind: "goal"; readonly team: Colour } | null;

export class Referee {
  /** Null unless the match has gone to one. */
  shootout: Shootout | null = null;

  constructor(
    readonly physics: Physics,
    readonly controller: Controller,
    readonly watch: FoulWatch,
    readonly stoppages: Stoppages,
    readonly random: Random,
  ) {}

  /** A `knockout` match goes to a shoot-out if it is drawn. */
  *match(halfLength: number, knockout = false): Procedure {
    const { controller, stoppages } = this;
    const first = COLOURS[this.random.below(2)]!;
    yield* stoppages.wait(1);
    yield* this.#half("firstHalf", first, halfLength);
    if (!this.#decided()) {
      yield* this.#changeSides();
      yield* this.#half("secondHalf", otherColour(first), halfLength);
    }
    const { yellow, blue } = controller.sheets;
    if (knockout && yellow.score === blue.score) yield* this.#shootOut(first);
    controller.stage = "postGame";
    yield* stoppages.wait(HALT_TIME);
  }

  /** From the command for a kick until the ball is in play. */
  *awaitKick(): Procedure {
    const { physics, controller } = this;
    const { phase } = controller;
    const { ball } = physics;
    const spot = { x: ball.x, y: ball.y };
    const limit = phase === "freeKick"
      ? controller.freeKickTime
      : phase === "penalty"
      ? RULES.penalty.time
      : RULES.kickoffTime;
    controller.deadline = physics.time + limit;
    const moved = yield* this.stoppages.wait(
      limit,
      () => distance(ball, spot) >= RULES.inPlayDistance,
    );
    if (moved) controller.kick &&= { ...controller.kick, taken: physics.time };
    if (phase === "penalty") return;
    const taker = physics.lastTouch?.robot;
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

  *#shootOut(first: Colour): Procedure {
    const { controller, stoppages } = this;
    const shootout = this.shootout = new Shootout(first);
    controller.stage = "shootoutBreak";
    for (const colour of COLOURS) controller.sheets[colour].mostRobots = RULES.shootout.robots;
    yield* stoppages.wait(HALT_TIME);
    stoppages.handlers.substitute();
    controller.stage = "shootout";
    for (let team = shootout.shooter; team !== null; team = shootout.shooter) {
      const penalty = { kind: "penalty", team } as const;
      stoppages.announce(penalty);
      yield* stoppages.resume(penalty);
      // A foul by the defenders counts as a goal.
      const scored = (yield* this.#play())?.team === team;
      shootout.note(team, scored);
      if (scored) yield* this.#goal(team);
    }
    controller.issue("halt");
  }

  #decided(): boolean {
    const { yellow, blue } = this.controller.sheets;
    return Math.max(yellow.score, blue.score) >= RULES.mercy.goals &&
      Math.abs(yellow.score - blue.score) >= RULES.mercy.lead;
  }

  *#goal(team: Colour): Procedure<Resumption> {
    const { controller, stoppages } = this;
    controller.issue("halt");
    yield* stoppages.wait(HALT_TIME);
    controller.sheets[team].score++;
    controller.report({ kind: "goal", team });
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
    const { physics, controller, stoppages } = this;
    const { robots } = physics;
    controller.stage = "halfTime";
    yield* stoppages.wait(HALT_TIME);
    physics.setRobots([]);
    physics.ball.lifted = true;
    controller.changeSides();
    yield* stoppages.wait(HALT_TIME);
    for (const robot of robots) robot.place(scale(robot, -1), robot.heading + Math.PI);
    physics.setRobots(robots);
    yield* stoppages.wait(1);
  }

  *#play(): Procedure<Call> {
    const { physics, controller, watch } = this;
    const { ball, field } = physics;
    const limit = rulesOn(field).stallTime;
    const spot = { x: ball.x, y: ball.y };
    const shooter = controller.phase === "penalty" ? controller.team : null;
    let judged = watch.fouls.length;
    if (controller.phase !== "play") yield* this.awaitKick();
    const inPlay = physics.time;
    let progress = { place: { x: ball.x, y: ball.y }, time: inPlay };
    let outsideAreas = inPlay;
    let peakHeight = 0;
    while (shooter !== null || controller.timeLeft! > 0) {
      yield;
      const { time, touches } = physics;
      this.#judgeDoubleTouch(spot);
      this.stoppages.handlers.attend();
      peakHeight = Math.max(touches.length > 0 ? 0 : peakHeight, ball.height);
      if (depthInsideLines(field, ball) < -BALL_RADIUS) return this.#ballOut(peakHeight, shooter);
      for (; judged < watch.fouls.length; judged++) {
        const { award, colour } = watch.fouls[judged]!;
        if (award === "penalty") return { kind: award, team: otherColour(colour) };
        if (award === "freeKick") return this.#freeKick(otherColour(colour), ball, false);
      }
      const crowded = shooter === null ? COLOURS.find((team) => this.#hasTooMany(team)) : undefined;
      if (crowded !== undefined) return this.#callTooMany(crowded);
      const defending = ball.x * controller.side("blue") > 0 ? "blue" : "yellow";
      if (shooter !== null) {
        const turnedBack = ball.vx * controller.side(shooter) > PROGRESS;
        if (turnedBack || time >= controller.deadline!) {
          return this.#goalKick(otherColour(shooter));
        }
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
    for (const touch of this.physics.touches) {
      if (touch.robot !== controller.barred) controller.barred = null;
      else if (distance(touch.place, spot) > RULES.inPlayDistance) {
        this.watch.call("doubleTouch", touch.robot, "touched its own kick again", "freeKick");
      }
    }
  }

  #hasTooMany(colour: Colour): boolean {
    const { toleratedRobots } = this.controller.sheets[colour];
    return this.physics.teams[colour].length > toleratedRobots &&
      this.stoppages.handlers.playing(colour).length > toleratedRobots;
  }

  #callTooMany(colour: Colour): Resumption {
    const { field, ball } = this.physics;
    const playing = this.stoppages.handlers.playing(colour);
    const detail = `${playing.length} robots, with ${
      this.controller.sheets[colour].maxRobots
    } allowed`;
    this.watch.call("tooManyRobots", playing.at(-1)!, detail);
    return { kind: "forceStart", team: otherColour(colour), spot: freeKickSpot(field, ball) };
  }

  #callHolding(colour: Colour): void {
    const keeper = this.physics.teams[colour].find(({ id }) => id === KEEPER_ID)!;
    this.watch.call("keeperHeldBall", keeper, "kept the ball in its own area", "freeKick");
  }

  #freeKick(team: Colour, place: Vec, out: boolean): Resumption {
    return { kind: "freeKick", team, spot: freeKickSpot(this.physics.field, place), out };
  }

  #goalKick(team: Colour): Resumption {
    const { field, ball } = this.physics;
    const x = this.controller.side(team) * (field.length / 2 - RULES.spot.goalKickDepth);
    return this.#freeKick(team, { x, y: ball.y < 0 ? -field.width : field.width }, true);
  }

  /** `peakHeight` is the ball's greatest since it was last touched. */
  #ballOut(peakHeight: number, shooter: Colour | null): Call {
    const { field, ball, lastTouch, time } = this.physics;
    const defending = ball.x * this.controller.side("blue") > 0 ? "blue" : "yellow";
    const attacking = otherColour(defending);
    const last = lastTouch?.robot.colour ?? attacking;
    const overGoalLine = Math.abs(ball.x) > field.length / 2;
    if (overGoalLine && Math.abs(ball.y) < field.goalWidth / 2 && ball.height < RULES.goalHeight) {
      const lofted = last === attacking && peakHeight > ROBOT_HEIGHT;
      const fouled = this.#hasTooMany(attacking) ||
        this.watch.fouls.some((foul) =>
          foul.colour === attacking && time - foul.time < RULES.cleanGoalTime
        );
      if (!lofted && !fouled) return { kind: "goal", team: attacking };
      this.controller.report({ kind: "invalidGoal", team: attacking });
      return this.#goalKick(defending);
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
