/** The people who take robots off the field while a team may not have them, and put them back. */
import { minBy } from "../../core/statistics.ts";
import { distance, type Vec } from "../../core/vec.ts";
import { type Colour, COLOURS } from "../../game/colour.ts";
import { inSubstitutionArea } from "../../game/pitch.ts";
import { ROBOT_RADIUS } from "../../game/robot.ts";
import { RULES } from "../../game/rulebook.ts";
import type { Robot } from "../physics/bodies.ts";
import type { Physics } from "../physics/physics.ts";
import { type Controller, KEEPER_ID } from "./controller.ts";

// Tuning
/** m/s. Nobody picks up a faster robot. */
const CATCHABLE = 0.3;

/** A robot that waits in its team's goal substitution area is not playing. */
export function isReserve({ field }: Physics, controller: Controller, robot: Robot): boolean {
  return inSubstitutionArea(field, controller.side(robot.colour), robot);
}

export class Handlers {
  readonly #physics: Physics;
  readonly #controller: Controller;
  /** Lifted off, or parked in the substitution area, for a card. */
  readonly #benched = new Set<Robot>();

  constructor(physics: Physics, controller: Controller) {
    this.#physics = physics;
    this.#controller = controller;
  }

  /** The robots that count towards a team's size. */
  playing(colour: Colour): Robot[] {
    const physics = this.#physics;
    return physics.teams[colour].filter((robot) => !isReserve(physics, this.#controller, robot));
  }

  /** During play they reach only a robot that has come to the touch line by the halfway line. */
  attend(): void {
    const { field, ball, teams } = this.#physics;
    for (const colour of COLOURS) {
      const { maxRobots } = this.#controller.sheets[colour];
      if (teams[colour].length <= maxRobots) continue;
      this.#noteParked(colour);
      const playing = this.playing(colour);
      const waiting = playing.find((robot) =>
        Math.abs(robot.y) + ROBOT_RADIUS > field.width / 2 && robot.speed < CATCHABLE &&
        Math.abs(robot.x) <= RULES.handling.fromHalfway &&
        distance(robot, ball) >= RULES.handling.fromBall + ROBOT_RADIUS
      );
      if (waiting !== undefined && playing.length > maxRobots) this.#lift(waiting);
    }
  }

  /** In a stoppage they take off any robot, and put one back at the halfway line. */
  substitute(): void {
    const physics = this.#physics;
    for (const colour of COLOURS) {
      const gate = this.#gate(colour);
      const { maxRobots } = this.#controller.sheets[colour];
      if (physics.teams[colour].length > maxRobots) this.#noteParked(colour);
      while (this.playing(colour).length > maxRobots) {
        const players = this.playing(colour).filter(({ id }) => id !== KEEPER_ID);
        this.#lift(minBy(players, (robot) => distance(robot, gate))!);
      }
      const playing = this.playing(colour);
      const returning = [...this.#benched].find((robot) =>
        robot.colour === colour && !playing.includes(robot)
      );
      if (playing.length >= maxRobots || returning === undefined) continue;
      this.#benched.delete(returning);
      returning.place(gate, 0);
      physics.setRobots([...new Set([...physics.robots, returning])].sort((a, b) => a.id - b.id));
    }
  }

  #noteParked(colour: Colour): void {
    for (const robot of this.#physics.teams[colour]) {
      if (isReserve(this.#physics, this.#controller, robot)) this.#benched.add(robot);
      else this.#benched.delete(robot);
    }
  }

  #gate(colour: Colour): Vec {
    const { field, ball } = this.#physics;
    const edge = (field.width + field.touchLineMargin) / 2;
    return { x: this.#controller.side(colour) / 2, y: ball.y > 0 ? -edge : edge };
  }

  #lift(robot: Robot): void {
    this.#benched.add(robot);
    this.#physics.setRobots(this.#physics.robots.filter((other) => other !== robot));
  }
}
