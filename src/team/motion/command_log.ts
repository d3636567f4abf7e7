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

interface Entry extends ReckonedPose {
  readonly time: number;
}

function carriedTo(entry: Entry, time: number, velocity: Vec, turnRate: number): Entry {
  const held = clamp(time - entry.time, 0, LONGEST_HOLD);
  return {
    x: entry.x + entry.velocity.x * held,
    y: entry.y + entry.velocity.y * held,
    heading: entry.heading + entry.turnRate * held,
    velocity,
    turnRate,
    time,
  };
}

// Format
const AT_REST: Entry = { x: 0, y: 0, heading: 0, velocity: ZERO, turnRate: 0, time: -Infinity };

/** The velocities lately sent to one robot, by when they take effect. */
export class CommandLog {
  readonly #entries: Entry[] = new Array(CAPACITY).fill(AT_REST);
  #newest = 0;

  record(time: number, velocity: Vec, turnRate: number): void {
    const entry = carriedTo(this.#entries[this.#newest]!, time, velocity, turnRate);
    this.#newest = (this.#newest + 1) % CAPACITY;
    this.#entries[this.#newest] = entry;
  }

  at(time: number): ReckonedPose {
    // Most questions are about the last few commands, so the search widens from the newest.
    let later = -1, age = 0;
    while (age < CAPACITY - 1 && this.#aged(age).time > time) {
      later = age;
      age = 2 * age + 1;
    }
    while (age - later > 1) {
      const middle = (age + later) >> 1;
      if (this.#aged(middle).time > time) later = middle;
      else age = middle;
    }
    const entry = this.#aged(age);
    return time - entry.time > LONGEST_HOLD
      ? carriedTo(entry, time, ZERO, 0)
      : carriedTo(entry, time, entry.velocity, entry.turnRate);
  }

  #aged(age: number): Entry {
    return this.#entries[(this.#newest + CAPACITY - age) % CAPACITY]!;
  }
}
