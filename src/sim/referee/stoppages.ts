/** The referee's procedures between two spells of play. Each `yield` lets one step pass. */
import { distance, type Vec, ZERO } from "../../core/vec.ts";
import { type Colour, otherColour } from "../../game/colour.ts";
import { divisionOf } from "../../game/field.ts";
import { depthInsideLines, distanceToAreas, penaltyMark } from "../../game/pitch.ts";
import { ROBOT_RADIUS } from "../../game/robot.ts";
import { RULES } from "../../game/rulebook.ts";
import type { Robot } from "../physics/bodies.ts";
import type { Physics } from "../physics/physics.ts";
import { type Controller, CONTROLLER_CYCLE } from "./controller.ts";
import { BALL_DISTANCE, misplacement } from "./fouls.ts";
import { Handlers } from "./handlers.ts";

export type Procedure<Result = void> = Generator<void, Result, void>;

/** How play resumes. */
export type Resumption =
  | { readonly kind: "kickoff" | "penalty"; readonly team: Colour }
  | { readonly kind: "forceStart"; readonly team: Colour; readonly spot: Vec }
  | { readonly kind: "freeKick"; readonly team: Colour; readonly spot: Vec; readonly out: boolean };

export interface PlacementRecord {
  readonly time: number;
  readonly colour: Colour;
  readonly duration: number;
  readonly succeeded: boolean;
}

// Tuning
/** The least time between a stoppage, or a placement command, and the restart. */
const PAUSE = 2;
/** The longest that the referee waits for robots to take their places. */
const PATIENCE = 10;
const BEFORE_PLACEMENT = 0.5;
const HANDLING_TIME = 0.7;

export class Stoppages {
  readonly placements: PlacementRecord[] = [];
  readonly handlers: Handlers;
  readonly #physics: Physics;
  readonly #controller: Controller;

  constructor(physics: Physics, controller: Controller) {
    this.#physics = physics;
    this.#controller = controller;
    this.handlers = new Handlers(physics, controller);
  }

  /** Waits for `done`, at most `seconds`, and says whether it came. */
  *wait(seconds: number, done: () => boolean = () => false): Procedure<boolean> {
    const end = this.#physics.time + seconds;
    while (!done()) {
      if (this.#physics.time >= end) return false;
      yield;
    }
    return true;
  }

  /** Stops play and says how it will resume. */
  announce(restart: Resumption): void {
    const controller = this.#controller;
    const { kind, team } = restart;
    controller.issue("stop");
    controller.spot = this.#spotOf(restart);
    controller.next = kind === "forceStart" ? { kind, team: null } : {
      kind: kind === "kickoff" ? "prepareKickoff" : kind === "penalty" ? "preparePenalty" : kind,
      team,
    };
  }

  /** From the announcement to the command that lets the ball be played. */
  *resume(restart: Resumption): Procedure {
    this.handlers.substitute();
    if (restart.kind === "freeKick" || restart.kind === "forceStart") {
      const team = yield* this.#bringBall(restart);
      const kicking = restart.kind === "freeKick" ? team : null;
      yield* this.wait(PATIENCE, () => this.#clearOfBall(kicking));
      this.#controller.issue(restart.kind, kicking);
      return;
    }
    yield* this.placeByHand(this.#spotOf(restart));
    yield* this.wait(PAUSE);
    const kickoff = restart.kind === "kickoff";
    this.#controller.issue(kickoff ? "prepareKickoff" : "preparePenalty", restart.team);
    this.#controller.next = { kind: "normalStart", team: null };
    yield* this.wait(PAUSE);
    const knocked = (): boolean =>
      distance(this.#physics.ball, this.#spotOf(restart)) > RULES.placement.tolerance;
    yield* this.wait(PATIENCE, () => knocked() || this.#linedUp());
    if (knocked()) {
      this.announce(restart);
      return yield* this.resume(restart);
    }
    this.#controller.issue("normalStart");
  }

  *placeByHand(spot: Vec): Procedure {
    const { ball } = this.#physics;
    ball.lifted = true;
    yield* this.wait(HANDLING_TIME);
    const free = (robot: Robot): boolean => distance(robot, spot) > 2 * ROBOT_RADIUS;
    yield* this.wait(PAUSE, () => this.#physics.robots.every(free));
    ball.place(spot);
  }

  #spotOf(restart: Resumption): Vec {
    if ("spot" in restart) return restart.spot;
    if (restart.kind === "kickoff") return ZERO;
    return penaltyMark(this.#physics.field, this.#controller.side(otherColour(restart.team)));
  }

  /** Returns the team that then has the kick. */
  *#bringBall(restart: Resumption & { spot: Vec }): Procedure<Colour> {
    const { field, ball } = this.#physics;
    const { spot, team } = restart;
    yield* this.wait(BEFORE_PLACEMENT);
    const nearEnough = (): boolean =>
      distance(ball, spot) < RULES.placement.skippedWithin && depthInsideLines(field, ball) > 0 &&
      distanceToAreas(field, ball) > RULES.placement.skippedFromAreas;
    yield* this.wait(PAUSE, () => !nearEnough() || ball.speed < RULES.placement.restingSpeed);
    if (nearEnough()) {
      yield* this.wait(PAUSE - BEFORE_PLACEMENT);
      if (nearEnough()) return team;
    }
    const inGoal = Math.abs(ball.x) > field.length / 2 && Math.abs(ball.y) < field.goalWidth / 2;
    if (!inGoal && (yield* this.#placeByRobots(team, spot))) return team;

    const forfeits = !inGoal && restart.kind === "freeKick" && restart.out &&
      divisionOf(field) === "A";
    const kicking = forfeits ? otherColour(team) : team;
    if (forfeits) this.#controller.next = { kind: "freeKick", team: kicking };
    if (inGoal || !(yield* this.#placeByRobots(otherColour(team), spot))) {
      yield* this.placeByHand(spot);
      yield* this.wait(PAUSE);
    }
    return kicking;
  }

  *#placeByRobots(colour: Colour, spot: Vec): Procedure<boolean> {
    const controller = this.#controller;
    const physics = this.#physics;
    const { ball, time } = physics;
    const ownKick = controller.next?.team === colour;
    const backOff = ownKick ? RULES.placement.backOff + ROBOT_RADIUS : BALL_DISTANCE;
    controller.issue("placement", colour);
    controller.deadline = time + RULES.placement.time;
    yield* this.wait(PAUSE);
    const succeeded = yield* this.wait(
      RULES.placement.time - PAUSE,
      () =>
        ball.speed < RULES.placement.restingSpeed / 2 &&
        distance(ball, spot) <= RULES.placement.tolerance &&
        physics.teams[colour].every((robot) => distance(robot, ball) >= backOff),
    );
    this.placements.push({ time, colour, duration: physics.time - time, succeeded });
    controller.issue("stop");
    yield* this.wait(succeeded && ownKick ? CONTROLLER_CYCLE : PAUSE);
    return succeeded;
  }

  /** The kicking team need not back off. */
  #clearOfBall(kicking: Colour | null): boolean {
    const { robots, ball } = this.#physics;
    return robots.every((robot) =>
      robot.colour === kicking || distance(robot, ball) >= BALL_DISTANCE
    );
  }

  #linedUp(): boolean {
    const physics = this.#physics;
    return physics.robots.every((robot) => misplacement(physics, this.#controller, robot) === null);
  }
}
