/** What each of our robots last said of itself, and which have said nothing. */
import { ROBOT_ID_COUNT, type RobotFeedback } from "../game/robot.ts";
import type { Tick } from "./pipeline.ts";

// Tuning
/** Seconds after which a robot's report no longer counts as current. */
export const REPORT_LIFE = 3;
/** A robot seen in this many ticks is no false detection, and stays listed when it vanishes. */
const TICKS_TO_STAY = 200;

export interface RobotReport extends Pick<RobotFeedback, "id" | "hasBall"> {
  /** Whether vision shows it. */
  readonly seen: boolean;
  /** Seconds since its last report; Infinity if it never made one. */
  readonly silentFor: number;
}

export class RobotReports {
  readonly #ticksSeen = new Uint32Array(ROBOT_ID_COUNT);
  readonly #heard = new Float64Array(ROBOT_ID_COUNT).fill(-Infinity);
  readonly #hasBall = Array<boolean | null>(ROBOT_ID_COUNT).fill(null);

  follow({ world, colour, feedback }: Tick): void {
    if (colour !== null) { for (const { id } of world.robots[colour]) this.#ticksSeen[id]!++; }
    for (const { id, received, hasBall } of feedback) {
      this.#heard[id] = received;
      // Some formats send the battery in a report of its own.
      if (hasBall !== null) this.#hasBall[id] = hasBall;
    }
  }

  /** In order of id. */
  list(tick: Tick | null, now: number): RobotReport[] {
    const inView = tick?.colour ? tick.world.robots[tick.colour] : [];
    return Array.from(this.#heard, (heard, id) => ({
      id,
      seen: inView.some((robot) => robot.id === id),
      silentFor: now - heard,
      hasBall: this.#hasBall[id]!,
    })).filter(({ id, seen, silentFor }) =>
      seen || silentFor < Infinity || this.#ticksSeen[id]! >= TICKS_TO_STAY
    );
  }
}
