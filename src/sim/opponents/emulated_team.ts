/** Plays a policy in emulated robots through `Team`, on the true state, knowing their lag. */
import { advance, length, vec, ZERO } from "../../core/vec.ts";
import { GRAVITY } from "../../game/ball_model.ts";
import type { Colour } from "../../game/colour.ts";
import { defaultProfile, type RobotCommand, stopCommand } from "../../game/robot.ts";
import {
  type BallState,
  FLAWLESS_VISION,
  type GameState,
  type Restart,
  type RobotState,
  type TeamState,
  type WorldState,
} from "../../game/state.ts";
import type { CommandKind } from "../../league/messages.ts";
import { Team, type TeamOptions } from "../../team/team.ts";
import { NOMINAL_TRAITS, type Robot, STEP } from "../physics/bodies.ts";
import type { Physics } from "../physics/physics.ts";
import { type Controller, KEEPER_ID } from "../referee/controller.ts";

const RESUMES_AS: Partial<Record<CommandKind, Restart["kind"] | "play">> = {
  prepareKickoff: "kickoff",
  preparePenalty: "penalty",
  freeKick: "freeKick",
  forceStart: "play",
};

function trueRobot({ id, x, y, vx, vy, heading, turnRate }: Robot, lastSeen: number): RobotState {
  return { id, position: vec(x, y), velocity: vec(vx, vy), heading, turnRate, lastSeen };
}

/** A ball in a person's hand stays where it was picked up. */
function trueBall({ ball, time }: Physics): BallState {
  const { height, climb, lifted } = ball;
  const position = vec(ball.x, ball.y);
  const velocity = lifted ? ZERO : vec(ball.vx, ball.vy);
  const airTime = lifted ? 0 : (climb + Math.sqrt(climb ** 2 + 2 * GRAVITY * height)) / GRAVITY;
  const landing = airTime > 0
    ? { position: advance(position, velocity, airTime), time: time + airTime }
    : null;
  const rollSpeed = Math.min(ball.rollSpeed, length(velocity));
  return { position, velocity, rollSpeed, height, landing, lastSeen: time };
}

/** `period` is a whole number of steps. */
export type EmulatedTeamOptions = Pick<TeamOptions, "policy" | "trusted" | "period">;

export class EmulatedTeam {
  /** The first failure of the policy, as a sentence. */
  fault: string | null = null;
  readonly #physics: Physics;
  readonly #controller: Controller;
  readonly #colour: Colour;
  readonly #team: Team;
  readonly #stepsPerTick: number;
  /** Seconds until a command has its effect, on average. */
  readonly #lag: number;
  #commands: readonly RobotCommand[] = [];
  #steps = 0;

  constructor(
    physics: Physics,
    controller: Controller,
    colour: Colour,
    options: EmulatedTeamOptions,
  ) {
    this.#physics = physics;
    this.#controller = controller;
    this.#colour = colour;
    const robots = physics.teams[colour].map(({ id, limits }) => ({
      ...defaultProfile(id),
      limits,
    }));
    this.#team = new Team({ ...options, robots, instant: true });
    const { delay, response } = (physics.teams[colour][0]?.traits ?? NOMINAL_TRAITS).lag;
    this.#lag = delay + response;
    this.#stepsPerTick = Math.round(options.period / STEP);
  }

  /** Sets the robots' motors for the coming step. */
  step(): void {
    if (this.#steps++ % this.#stepsPerTick === 0) this.#decide();
    for (const robot of this.#physics.teams[this.#colour]) {
      robot.obey(this.#commands.find(({ id }) => id === robot.id) ?? stopCommand(robot.id));
    }
  }

  #decide(): void {
    const { time, teams } = this.#physics;
    const colour = this.#colour;
    const { commands, fault } = this.#team.step({
      world: this.#world(),
      colour,
      forecast: null,
      effectTime: time + this.#lag,
      feedback: teams[colour].map(({ id, hasBall, charge }) => (
        { id, received: time, battery: null, hasBall, kickerCharge: charge }
      )),
      halted: false,
      obeyed: false,
    });
    this.#commands = commands;
    this.fault ??= fault;
  }

  #world(): WorldState {
    const { time, field, ball, teams } = this.#physics;
    return {
      time,
      field,
      ballModel: ball.model,
      ball: trueBall(this.#physics),
      robots: {
        yellow: teams.yellow.map((robot) => trueRobot(robot, time)),
        blue: teams.blue.map((robot) => trueRobot(robot, time)),
      },
      game: this.#game(),
      visionReceived: time,
      refereeReceived: time,
      ...FLAWLESS_VISION,
    };
  }

  #game(): GameState {
    const controller = this.#controller;
    const { phase, team, since, next } = controller;
    const restart = this.#restart();
    const resumesAs = next && RESUMES_AS[next.kind];
    const teamState = (colour: Colour): TeamState => {
      const { name, score, maxRobots } = controller.sheets[colour];
      return { name, score, maxRobots, keeper: KEEPER_ID, goalSide: controller.side(colour) };
    };
    return {
      phase,
      team: phase === "play" ? null : team,
      since: phase === "play" ? restart?.taken ?? since : since,
      deadline: phase === "play" ? null : controller.deadline,
      ballInPlay: phase === "play" || (restart !== null && restart.taken !== null),
      restart,
      next: resumesAs ? { kind: resumesAs, team: next.team } : null,
      designatedPosition: controller.spot,
      stage: controller.stage,
      commandCounter: null,
      stageTimeLeft: controller.timeLeft,
      teams: { yellow: teamState("yellow"), blue: teamState("blue") },
      sidesStated: true,
    };
  }

  #restart(): Restart | null {
    const { kick, team, since, barred } = this.#controller;
    if (kick === null) return null;
    const taker = barred && { colour: barred.colour, id: barred.id };
    const barredKicker = barred === this.#physics.lastTouch?.robot ? barred.id : null;
    return { ...kick, team: team!, start: since, taker, barredKicker };
  }
}
