/** What can be wrong with an emulated robot, between its radio and its motors. */
import { type RobotCommand, stopCommand } from "../../game/robot.ts";
import { LaggedCommands } from "./motor_lag.ts";

type Garbling =
  /** Switched off, or on another channel. */
  | { readonly kind: "deaf" }
  | { readonly kind: "noKicker" }
  /** Its firmware has the sign of one axis wrong, or takes forwards for left. */
  | { readonly kind: "reversed"; readonly axis: "forward" | "left" | "turn" }
  | { readonly kind: "swappedAxes" }
  /** It reaches only this share of every speed. */
  | { readonly kind: "slow"; readonly share: number };

type Defect =
  | Garbling
  | { readonly kind: "late"; readonly delay: number }
  /** It obeys the commands for another id. */
  | { readonly kind: "wrongId"; readonly id: number };

/** It lasts `from` and `until` so many seconds after the start. No `robot` means all of ours. */
export type RobotFault = Defect & {
  readonly robot?: number;
  readonly from?: number;
  readonly until?: number;
};

function garbled(command: RobotCommand, fault: Garbling): RobotCommand {
  switch (fault.kind) {
    case "deaf":
      return stopCommand(command.id);
    case "noKicker":
      return { ...command, kickSpeed: 0 };
    case "reversed":
      return { ...command, [fault.axis]: -command[fault.axis] };
    case "swappedAxes":
      return { ...command, forward: command.left, left: command.forward };
    case "slow": {
      const { forward, left, turn } = command, { share } = fault;
      return { ...command, forward: share * forward, left: share * left, turn: share * turn };
    }
  }
}

export class RobotFaults {
  readonly #faults: Set<RobotFault>;
  readonly #start: number;
  readonly #late = new Map<number, LaggedCommands>();

  constructor(faults: readonly RobotFault[], start: number) {
    this.#faults = new Set(faults);
    this.#start = start;
  }

  add(fault: RobotFault): void {
    this.#faults.add(fault);
  }

  delete(fault: RobotFault): void {
    this.#faults.delete(fault);
  }

  /** What robot `id` does at `now`, where `heard` gives the radio's command for any id. */
  commandFor(id: number, now: number, heard: (id: number) => RobotCommand): RobotCommand {
    const time = now - this.#start;
    let command = heard(id);
    for (const fault of this.#faults) {
      const { robot = id, from = 0, until = Infinity } = fault;
      if (robot !== id || time < from || time >= until) continue;
      command = fault.kind === "late"
        ? this.#delayed(id, command, now, fault.delay)
        : fault.kind === "wrongId"
        ? heard(fault.id)
        : garbled(command, fault);
    }
    return command;
  }

  #delayed(id: number, command: RobotCommand, now: number, delay: number): RobotCommand {
    const commands = this.#late.getOrInsertComputed(id, () => new LaggedCommands(id));
    return commands.pass(command, now, { delay, response: 0 });
  }
}
