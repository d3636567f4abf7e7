import { clamp, type Vec, ZERO } from "../../core/vec.ts";

// Limits
/** Over two seconds of commands at 200 Hz. */
const CAPACITY = 512;

// Tuning
/** A command is taken to hold this long at most, because a robot that hears nothing stops. */
const LONGEST_HOLD = 0.1;

/** Where a robot's commands alone would have taken it, from an arbitrary origin. */
export interface ReckonedPose extends Vec {
  readonly heading: number;
  readonly velocity: Vec;
  readonly turnRate: number;
}

// Format
const TIME = 0, X = 1, Y = 2, HEADING = 3, VX = 4, VY = 5, TURN_RATE = 6, WIDTH = 7;

/** The velocities lately sent to one robot, by when they take effect. */
export class CommandLog {
  /** Rows of numbers, since objects that live for seconds bring on full garbage collections. */
  readonly #rows = new Float64Array(CAPACITY * WIDTH);
  #newest = 0;

  constructor() {
    for (let age = 0; age < CAPACITY; age++) this.#rows[this.#row(age) + TIME] = -Infinity;
  }

  record(time: number, velocity: Vec, turnRate: number): void {
    const { x, y, heading } = this.#carried(this.#row(0), time);
    this.#newest = (this.#newest + 1) % CAPACITY;
    this.#rows.set([time, x, y, heading, velocity.x, velocity.y, turnRate], this.#row(0));
  }

  at(time: number): ReckonedPose {
    const rows = this.#rows;
    // Most questions are about the last few commands, so the search widens from the newest.
    let later = -1, age = 0;
    while (age < CAPACITY - 1 && rows[this.#row(age) + TIME]! > time) {
      later = age;
      age = 2 * age + 1;
    }
    while (age - later > 1) {
      const middle = (age + later) >> 1;
      if (rows[this.#row(middle) + TIME]! > time) later = middle;
      else age = middle;
    }
    return this.#carried(this.#row(age), time);
  }

  #carried(row: number, time: number): ReckonedPose {
    const rows = this.#rows, since = time - rows[row + TIME]!;
    const vx = rows[row + VX]!, vy = rows[row + VY]!, turnRate = rows[row + TURN_RATE]!;
    const held = clamp(since, 0, LONGEST_HOLD);
    return {
      x: rows[row + X]! + vx * held,
      y: rows[row + Y]! + vy * held,
      heading: rows[row + HEADING]! + turnRate * held,
      velocity: since > LONGEST_HOLD ? ZERO : { x: vx, y: vy },
      turnRate: since > LONGEST_HOLD ? 0 : turnRate,
    };
  }

  #row(age: number): number {
    return (this.#newest + CAPACITY - age) % CAPACITY * WIDTH;
  }
}
