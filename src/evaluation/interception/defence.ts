/** Our own team, in emulated robots, defending one recorded free kick. */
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
import type { Episode } from "../../kicks/episode.ts";
import { RADIO } from "../../sim/emulator.ts";
import { Robot, STEP } from "../../sim/physics/bodies.ts";
import { CAMERA_DELAY } from "../../sim/physics/cameras.ts";
import { Physics } from "../../sim/physics/physics.ts";
import { BALL_DISTANCE } from "../../sim/referee/fouls.ts";
import { Team } from "../../team/team.ts";
import {
  attackersAt,
  type BallPoint,
  ballSeen,
  byColour,
  carriedForward,
  gameAt,
  worldOf,
} from "./recorded_pass.ts";

// Tuning
/** Seconds for which the first scene is held, so that the base policy can take its own places. */
const SETTLING_TIME = 3;
const CAMERA_STEPS = Math.round(CAMERA_DELAY / STEP);

function playerOf({ id, x, y, vx, vy, heading, turnRate }: Robot): ScenePlayer {
  return { id, position: { x, y }, velocity: { x: vx, y: vy }, heading, turnRate };
}

function frozen(scene: Scene, spot: Vec, time: number): Scene {
  const attackers = scene.attackers.map((player) => ({ ...player, velocity: ZERO, turnRate: 0 }));
  const position = scene.ball?.position ?? spot;
  return { ...scene, time, attackers, ball: { position, velocity: ZERO, height: 0 } };
}

export class Defence {
  readonly #episode: Episode;
  readonly #scenes: readonly Scene[];
  readonly #physics: Physics;
  readonly #robots: readonly Robot[];
  readonly #keeper: Robot;
  readonly #team: Team;
  readonly #effectDelay: number;
  readonly #random = new Random(1);
  /** Our robots as the cameras will show them, and commands on their way; oldest first. */
  readonly #pictures: ScenePlayer[][] = [];
  readonly #sent: { due: number; commands: readonly RobotCommand[] }[] = [];
  readonly #obeyed = new Map<number, RobotCommand>();

  /** We field as many robots as defended in the first of `scenes`, which must show some. */
  constructor(episode: Episode, scenes: readonly Scene[]) {
    const { field, colour } = episode;
    const first = scenes[0]!;
    this.#episode = episode;
    this.#scenes = scenes;
    this.#physics = new Physics(field, first.time - SETTLING_TIME, this.#random);
    this.#physics.ball.lifted = true;
    this.#robots = first.defenders.map(({ id, position, heading }) => {
      const robot = new Robot(otherColour(colour), id, DEFAULT_ROBOT_LIMITS);
      robot.place(position, heading);
      return robot;
    });
    this.#keeper = minBy(this.#robots, (robot) => distance(robot, goalCentre(field, 1)))!;
    this.#team = new Team({
      robots: this.#robots.map(({ id }) => defaultProfile(id)),
      period: STEP,
    });
    this.#effectDelay = new InlineRadio().effectDelay(this.#robots.length);
  }

  /** Whether a robot legally reaches the ball on `path`. There is a forecast for each scene. */
  intercepts(path: readonly BallPoint[], forecasts: readonly (Forecast | null)[]): boolean {
    const { spot, kick } = this.#episode;
    while (this.#physics.time < kick - STEP / 2) this.#step(forecasts);
    const legal = this.#robots.filter((robot) => distance(robot, spot) >= BALL_DISTANCE);
    return path.some((ball, index) => {
      this.#step(forecasts);
      const from = path[index - 1] ?? spot;
      return ball.height < ROBOT_HEIGHT &&
        legal.some((robot) =>
          distanceToSegment(robot, from, ball) < CONTACT_DISTANCE && this.#mayTouch(robot)
        );
    });
  }

  #mayTouch(robot: Robot): boolean {
    const { field } = this.#episode;
    return distanceToArea(field, -1, robot) >= ROBOT_RADIUS &&
      (robot === this.#keeper || distanceToArea(field, 1, robot) >= -ROBOT_RADIUS);
  }

  #step(forecasts: readonly (Forecast | null)[]): void {
    const scenes = this.#scenes;
    const { time } = this.#physics;
    const sample = scenes.findLastIndex((scene) => scene.time <= time);
    const seen = sample < 0
      ? [frozen(scenes[0]!, this.#episode.spot, time)]
      : scenes.slice(0, sample + 1);
    this.#decide(seen, forecasts[sample] ?? null);
    const scene = seen.at(-1)!;
    this.#move(attackersAt(scene, sample < 0 ? scene : scenes[sample + 1] ?? scene, time));
  }

  /** The recorded scenes already carry the cameras' delay; our own robots are given it here. */
  #decide(seen: readonly Scene[], forecast: Forecast | null): void {
    const episode = this.#episode;
    const { time } = this.#physics;
    const scene = seen.at(-1)!;
    if (this.#pictures.push(this.#robots.map(playerOf)) > CAMERA_STEPS + 1) this.#pictures.shift();
    const world = worldOf(episode, time, {
      ball: ballSeen(seen, time),
      robots: byColour(
        episode.colour,
        scene.attackers.map((player) => carriedForward(player, time - scene.time, time)),
        this.#pictures[0]!.map((player) => carriedForward(player, CAMERA_STEPS * STEP, time)),
      ),
      game: gameAt(episode, scene, this.#keeper.id, this.#scenes[0]!.time),
    });
    const effectTime = time + this.#effectDelay;
    const colour = otherColour(episode.colour);
    const input = {
      world,
      colour,
      forecast,
      effectTime,
      feedback: [],
      halted: false,
      obeyed: false,
    };
    this.#sent.push({ due: effectTime + RADIO.delay, commands: this.#team.step(input).commands });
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
      const robot = new Robot(this.#episode.colour, id, DEFAULT_ROBOT_LIMITS);
      robot.place(position, heading);
      return robot;
    });
    physics.setRobots([...this.#robots, ...obstacles]);
    physics.step();
  }
}
