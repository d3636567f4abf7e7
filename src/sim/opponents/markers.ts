/** Our side in a scripted log: it keeps goal, forms a wall and marks, but never chases the ball. */
import { assign } from "../../core/assignment.ts";
import { distance, type Vec } from "../../core/vec.ts";
import type { Driver } from "../driver.ts";
import type { Robot } from "../physics/bodies.ts";
import { keeperPlace, markingPlaces, PLANNING_PERIOD, wallPlace } from "../positions.ts";

export class Markers {
  readonly #driver: Driver;
  readonly #keeper: Robot;
  readonly #players: readonly Robot[];
  #places: readonly (Vec | null)[] = [];
  #planned = -Infinity;

  constructor(driver: Driver) {
    const [keeper, ...players] = driver.physics.teams[driver.colour];
    this.#driver = driver;
    this.#keeper = keeper!;
    this.#players = players;
  }

  step(): void {
    const driver = this.#driver;
    const { time } = driver.physics;
    if (time - this.#planned >= PLANNING_PERIOD && driver.controller.phase !== "play") {
      const places = [wallPlace(driver), ...markingPlaces(driver, this.#players.length - 1)];
      this.#places = assign(this.#players, places, (robot, place) => distance(robot, place) ** 2);
      this.#planned = time;
    }
    this.#players.forEach((robot, index) => driver.goTo(robot, this.#places[index] ?? robot));
    driver.goTo(this.#keeper, keeperPlace(driver, this.#keeper));
  }
}
