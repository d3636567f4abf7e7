/** Our own team, in emulated robots, defending one recorded pass. */
import { InlineRadio } from "../../../hardware/inline_radio.ts";
import { Random } from "../../core/random.ts";
import { minBy } from "../../core/statistics.ts";
import { distance, distanceToSegment, type Vec, ZERO } from "../../core/vec.ts";
import type { Forecast } from "../../forecast/forecast.ts";
import type { Scene, ScenePlayer } from "../../game/attack_frame.ts";
import { otherColour } from "../../game/colour.ts";
import { distanceToArea, goalCentre } from "../../game/pitch.ts";
import {
  CONTACT_DISTANCE,
  DEFAULT_ROBOT_LIMITS,
  defaultProfile,
  ROBOT_HEIGHT,
  ROBOT_RADIUS,
  type RobotCommand,
} from "../../game/robot.ts";
import type { GameState } from "../../game/state.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import { RADIO } from "../../sim/emulator.ts";
import { Robot, STEP } from "../../sim/physics/bodies.ts";
import { CAMERA_DELAY } from "../../sim/physics/cameras.ts";
import { Physics } from "../../sim/physics/physics.ts";
import { BALL_DISTANCE } from "../../sim/referee/fouls.ts";
import { Team } from "../../team/team.ts";
import { type BallPoint, passPath, strikeTime } from "./pass_path.ts";
import {
  attackersAt,
  ballSeen,
  byColour,
  carriedForward,
  gameAt,
  stoppageAt,
  worldOf,
} from "./recorded_pass.ts";
import type { StagedPass } from "./staged_pass.ts";

// Tuning
/** Seconds for which the first scene is held, so that the base policy can take its own places. */
const SETTLING_TIME = 3;
const CAMERA_STEPS = Math.round(CAMERA_DELAY / STEP);

/** How one variant's defence did. */
export interface PassDefended {
  /** The robot that reached the ball, and how many seconds after the strike; null if none did. */
  readonly won: { readonly robot: number; readonly after: number } | null;
  /** Our robots as the pass was struck. */
  readonly atKick: readonly ScenePlayer[];
}

function playerOf({ id, x, y, vx, vy, heading, turnRate }: Robot): ScenePlayer {
  return { id, position: { x, y }, velocity: { x: vx, y: vy }, heading, turnRate };
}

function frozen(scene: Scene, position: Vec | null, time: number): Scene {
  const attackers = scene.attackers.map((player) => ({ ...player, velocity: ZERO, turnRate: 0 }));
  return { ...scene, time, attackers, ball: position && { position, velocity: ZERO, height: 0 } };
}

/** The ball is only shown to our robots: they cannot touch it, and so never change its way. */
class Defence {
  readonly #pass: RecordedKick;
  readonly #physics: Physics;
  readonly #robots: readonly Robot[];
  readonly #keeper: number;
  readonly #team: Team;
  readonly #effectDelay: number;
  readonly #random = new Random(1);
  /** Our robots as the cameras will show them, and commands on their way; oldest first. */
  readonly #pictures: ScenePlayer[][] = [];
  readonly #sent: { due: number; commands: readonly RobotCommand[] }[] = [];
  readonly #obeyed = new Map<number, RobotCommand>();

  /** Our robots stand at rest in these places at `time`. */
  constructor(pass: RecordedKick, places: readonly ScenePlayer[], keeper: number, time: number) {
    this.#pass = pass;
    this.#physics = new Physics(pass.field, time, this.#random);
    this.#physics.ball.lifted = true;
    this.#robots = places.map(({ id, position, heading }) => {
      const robot = new Robot(otherColour(pass.colour), id, DEFAULT_ROBOT_LIMITS);
      robot.place(position, heading);
      return robot;
    });
    this.#keeper = keeper;
    this.#team = new Team({
      robots: this.#robots.map(({ id }) => defaultProfile(id)),
      period: STEP,
    });
    this.#effectDelay = new InlineRadio().effectDelay(this.#robots.length);
  }

  /** The places that the policy takes while play is stopped at this scene, until its time. */
  settle(scene: Scene): ScenePlayer[] {
    const { start, spot } = this.#pass;
    // Only a free kick's spot is known beforehand.
    const announced = start === null ? null : spot;
    const ball = scene.ball?.position ?? announced;
    const game = stoppageAt(this.#pass, announced ?? ball, this.#keeper);
    while (this.#physics.time < scene.time - STEP / 2) {
      const still = frozen(scene, ball, this.#physics.time);
      this.#decide([still], 0, game, null);
      this.#move(still.attackers);
    }
    return this.#robots.map(playerOf);
  }

  /** There is a forecast for each scene. */
  defend(
    scenes: readonly Scene[],
    forecasts: readonly (Forecast | null)[],
    path: readonly BallPoint[],
  ): PassDefended {
    const { spot } = this.#pass;
    while (this.#physics.time < strikeTime(this.#pass) - STEP / 2) this.#step(scenes, forecasts);
    const atKick = this.#robots.map(playerOf);
    // A robot nearer than this fouls at a free kick. In open play the kicker would not hit it.
    const apart = this.#robots.filter((robot) => distance(robot, spot) >= BALL_DISTANCE);
    for (const [index, ball] of path.entries()) {
      this.#step(scenes, forecasts);
      if (ball.height >= ROBOT_HEIGHT) continue;
      const from = path[index - 1] ?? spot;
      const winner = apart.find((robot) =>
        distanceToSegment(robot, from, ball) < CONTACT_DISTANCE && this.#mayTouch(robot)
      );
      if (winner) return { won: { robot: winner.id, after: (index + 1) * STEP }, atKick };
    }
    return { won: null, atKick };
  }

  #mayTouch(robot: Robot): boolean {
    const { field } = this.#pass;
    return distanceToArea(field, -1, robot) >= ROBOT_RADIUS &&
      (robot.id === this.#keeper || distanceToArea(field, 1, robot) >= -ROBOT_RADIUS);
  }

  #step(scenes: readonly Scene[], forecasts: readonly (Forecast | null)[]): void {
    const { time } = this.#physics;
    const sample = scenes.findLastIndex((scene) => scene.time <= time);
    const scene = scenes[sample]!;
    this.#decide(scenes, sample, gameAt(this.#pass, scene.time, this.#keeper), forecasts[sample]!);
    this.#move(attackersAt(scene, scenes[sample + 1] ?? scene, time));
  }

  /** The recorded scenes already carry the cameras' delay; our own robots are given it here. */
  #decide(
    scenes: readonly Scene[],
    sample: number,
    game: GameState,
    forecast: Forecast | null,
  ): void {
    const pass = this.#pass;
    const { time } = this.#physics;
    const scene = scenes[sample]!;
    if (this.#pictures.push(this.#robots.map(playerOf)) > CAMERA_STEPS + 1) this.#pictures.shift();
    const world = worldOf(pass, time, {
      ball: ballSeen(scenes, sample, time),
      robots: byColour(
        pass.colour,
        scene.attackers.map((player) => carriedForward(player, time - scene.time, time)),
        this.#pictures[0]!.map((player) => carriedForward(player, CAMERA_STEPS * STEP, time)),
      ),
      game,
    });
    const effectTime = time + this.#effectDelay;
    const { commands } = this.#team.step({
      world,
      colour: otherColour(pass.colour),
      forecast,
      effectTime,
      feedback: this.#robots.map(({ id }) => (
        { id, received: time, hasBall: false, battery: null, kickerCharge: null }
      )),
      halted: false,
      obeyed: false,
    });
    this.#sent.push({ due: effectTime + RADIO.delay, commands });
  }

  /** The attackers keep to their recorded paths, and push aside whoever is in their way. */
  #move(attackers: readonly ScenePlayer[]): void {
    const physics = this.#physics;
    while (this.#sent.length > 0 && this.#sent[0]!.due <= physics.time + STEP / 2) {
      for (const command of this.#sent.shift()!.commands) {
        if (!this.#random.chance(RADIO.loss)) this.#obeyed.set(command.id, command);
      }
    }
    for (const robot of this.#robots) {
      const command = this.#obeyed.get(robot.id);
      if (command) robot.obey(command);
    }
    const obstacles = attackers.map(({ id, position, heading }) => {
      const robot = new Robot(this.#pass.colour, id, DEFAULT_ROBOT_LIMITS);
      robot.place(position, heading);
      return robot;
    });
    physics.setRobots([...this.#robots, ...obstacles]);
    physics.step();
  }
}

/**
 * Each variant's defence of the pass. We field as many robots as defended in the first scene. They
 * settle once, from where those stood, and every variant starts from there.
 */
export function defendPass({ pass, scenes, forecasts }: StagedPass): Map<string, PassDefended> {
  const first = scenes[0]!;
  const goal = goalCentre(pass.field, 1);
  const keeper = minBy(first.defenders, ({ position }) => distance(position, goal))!.id;
  const places = new Defence(pass, first.defenders, keeper, first.time - SETTLING_TIME)
    .settle(first);
  const path = passPath(pass, pass.reception!);
  return new Map([...forecasts].map((
    [name, told],
  ) => [name, new Defence(pass, places, keeper, first.time).defend(scenes, told, path)]));
}
