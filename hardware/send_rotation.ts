import { isStop } from "../firmware-protocol/values.ts";
import { ROBOT_ID_COUNT, type RobotCommand } from "../src/game/robot.ts";

// Tuning
/** A robot that was moving is sent this many stops ahead of all else, in case some are lost. */
export const STOP_REPEATS = 3;
/** Seconds after which an idle robot's stop may take the place of a moving robot's command. */
const IDLE_PATIENCE = 1;

/** Shares a line that cannot address every robot in each period. */
export class SendRotation {
  readonly #slots: number;
  readonly #lastSent = new Float64Array(ROBOT_ID_COUNT);
  readonly #stopsOwed = new Uint8Array(ROBOT_ID_COUNT);

  constructor(slots: number) {
    this.#slots = slots;
  }

  /** Takes a command for every robot, and returns this period's, the most urgent first. */
  choose<Command extends RobotCommand>(
    commands: readonly Command[],
    now: number,
  ): readonly Command[] {
    if (commands.length <= this.#slots) return commands;
    const allStop = commands.every(isStop);
    const chosen = commands
      .map((command) => ({ command, rank: this.#rank(command, allStop, now) }))
      .sort((a, b) =>
        a.rank - b.rank || this.#lastSent[a.command.id]! - this.#lastSent[b.command.id]!
      )
      .slice(0, this.#slots)
      .map(({ command }) => command);
    for (const command of chosen) {
      const owed = this.#stopsOwed[command.id]!;
      this.#stopsOwed[command.id] = isStop(command) ? Math.max(0, owed - 1) : STOP_REPEATS;
      this.#lastSent[command.id] = now;
    }
    return chosen;
  }

  /** Stops for robots that were moving come first; then motion; then stops for idle robots. */
  #rank(command: RobotCommand, allStop: boolean, now: number): number {
    if (!isStop(command)) return 0;
    const owed = this.#stopsOwed[command.id]!;
    // With no motion to compete with, every robot gets its first stop before any gets a repeat.
    if (allStop) return owed === STOP_REPEATS ? 0 : 1;
    if (owed > 0) return -owed;
    return now - this.#lastSent[command.id]! > IDLE_PATIENCE ? 0 : 1;
  }
}
