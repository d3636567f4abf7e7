import { clamp, type Vec, vec, ZERO } from "../../core/vec.ts";

// Limits
/** Over two seconds of commands at 200 Hz. */
const CAPACITY = 512;

// Tuning
/** A command is taken to hold this long at most, because a robot that hears nothing stops. */
const LONGEST_HOLD = 0.1;

/** Where a robot's commands alone would have taken it, from an arbitrary origin. */
export interface ReckonedPose {
  readonly position: Vec;
  readonly heading: number;
  readonly velocity: Vec;
  readonly turnRate: number;
}

/** Metres along x and y, and radians turned. */
export interface Travel extends Vec {
  readonly heading: number;
}

// Format
const TIME = 0, X = 1, Y = 2, HEADING = 3, VX = 4, VY = 5, TURN_RATE = 6, WIDTH = 7;
/** From the column of a value to that of its rate. */
const TO_RATE = VX - X;

/** The velocities lately sent to one robot, by when they take effect. */
export class CommandLog {
  /** Rows of numbers, since objects that live for seconds bring on full garbage collections. */
  readonly #rows = new Float64Array(CAPACITY * WIDTH);
  #newest = 0;

  constructor() {
    for (let age = 0; age < CAPACITY; age++) this.#rows[this.#row(age) + TIME] = -Infinity;
  }

  record(time: number, velocity: Vec, turnRate: number): void {
    const rows = this.#rows, last = this.#row(0);
    this.#newest = (this.#newest + 1) % CAPACITY;
    const row = this.#row(0);
    rows[row + TIME] = time;
    for (let column = X; column <= HEADING; column++) {
      rows[row + column] = this.#carried(last, column, time);
    }
    rows[row + VX] = velocity.x;
    rows[row + VY] = velocity.y;
    rows[row + TURN_RATE] = turnRate;
  }

  at(time: number): ReckonedPose {
    const rows = this.#rows, row = this.#rowAt(time);
    const lapsed = time - rows[row + TIME]! > LONGEST_HOLD;
    return {
      position: vec(this.#carried(row, X, time), this.#carried(row, Y, time)),
      heading: this.#carried(row, HEADING, time),
      velocity: lapsed ? ZERO : vec(rows[row + VX]!, rows[row + VY]!),
      turnRate: lapsed ? 0 : rows[row + TURN_RATE]!,
    };
  }

  /** What the commands come to between two moments. */
  between(start: number, end: number): Travel {
    const first = this.#rowAt(start), last = this.#rowAt(end);
    return {
      x: this.#carried(last, X, end) - this.#carried(first, X, start),
      y: this.#carried(last, Y, end) - this.#carried(first, Y, start),
      heading: this.#carried(last, HEADING, end) - this.#carried(first, HEADING, start),
    };
  }

  /** That of the last command to take effect by `time`. */
  #rowAt(time: number): number {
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
    return this.#row(age);
  }

  #carried(row: number, column: number, time: number): number {
    const rows = this.#rows;
    const held = clamp(time - rows[row + TIME]!, 0, LONGEST_HOLD);
    return rows[row + column]! + rows[row + column + TO_RATE]! * held;
  }

  #row(age: number): number {
    return (this.#newest + CAPACITY - age) % CAPACITY * WIDTH;
  }
}
