import { isStop } from "../../firmware-protocol/values.ts";
import { steadyClock } from "../../src/core/clock.ts";
import { Random } from "../../src/core/random.ts";
import { ROBOT_ID_COUNT, type RobotCommand } from "../../src/game/robot.ts";
import { PseudoTerminal } from "./pseudo_terminal.ts";
import { RadioEmulator, type RadioEmulatorOptions } from "./radio_emulator.ts";

// Tuning
const POLL_MILLISECONDS = 2;
const READ_SIZE = 4096;
/** Seconds between one robot's reports. */
const REPORT_INTERVAL = 0.1;
/** Volts: a full four-cell pack. */
const BATTERY = 16.8;

export interface EmulatedDongle {
  /** The serial port to open. */
  readonly path: string;
  /** What each robot that has not stopped is obeying now. */
  commands(): RobotCommand[];
  close(): void;
}

/** Runs the radio emulator behind a pseudo-terminal. A robot reports while it is being driven. */
export function startEmulatedDongle(
  options: Partial<Pick<RadioEmulatorOptions, "delay" | "loss">> = {},
): EmulatedDongle {
  const { delay = 0, loss = 0 } = options;
  const terminal = new PseudoTerminal();
  const emulator = new RadioEmulator({ random: new Random(1), delay, loss, dropsLateFrames: true });
  const commands = (): RobotCommand[] =>
    Array.from({ length: ROBOT_ID_COUNT }, (_, id) => emulator.commandFor(id, steadyClock()))
      .filter((command) => !isStop(command));
  let reportDue = 0;

  const timer = setInterval(() => {
    const now = steadyClock();
    emulator.write(terminal.read(READ_SIZE), now);
    if (now >= reportDue) {
      reportDue = now + REPORT_INTERVAL;
      for (const { id, charge } of commands()) {
        const kickerCharge = charge ? 1 : 0;
        emulator.report({ id, received: now, battery: BATTERY, hasBall: false, kickerCharge });
      }
    }
    terminal.write(emulator.read(now));
  }, POLL_MILLISECONDS);

  return {
    path: terminal.path,
    commands,
    close() {
      clearInterval(timer);
      terminal.close();
    },
  };
}
