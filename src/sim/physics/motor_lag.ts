/** How an emulated robot's motors trail the commands that it hears. */
import { type RobotCommand, stopCommand } from "../../game/robot.ts";

/** In seconds. */
export interface MotorLag {
  /** Until a command has any effect. */
  readonly delay: number;
  /** The time constant with which its speeds then approach the command. */
  readonly response: number;
}

/** One robot's commands on their way to its motors. */
export class LaggedCommands {
  /** Oldest first. */
  readonly #waiting: { readonly due: number; readonly command: RobotCommand }[];
  #obeyed: RobotCommand;
  #time = -Infinity;

  constructor(id: number) {
    this.#obeyed = stopCommand(id);
    this.#waiting = [{ due: -Infinity, command: this.#obeyed }];
  }

  /** Takes the command that is heard at `now`, and returns the one that is obeyed. */
  pass(heard: RobotCommand, now: number, { delay, response }: MotorLag): RobotCommand {
    const waiting = this.#waiting;
    waiting.push({ due: now + delay, command: heard });
    // Times are sums of steps, and so may be a hair off.
    while (waiting.length > 1 && waiting[1]!.due < now + 1e-4) waiting.shift();
    const { command } = waiting[0]!;
    if (response === 0) return command;
    const share = 1 - Math.exp((this.#time - now) / response);
    const { forward, left, turn } = this.#obeyed;
    this.#time = now;
    return this.#obeyed = {
      ...command,
      forward: forward + share * (command.forward - forward),
      left: left + share * (command.left - left),
      turn: turn + share * (command.turn - turn),
    };
  }
}
