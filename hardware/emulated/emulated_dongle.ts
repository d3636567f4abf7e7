import { isStop } from "../../firmware-protocol/values.ts";
import { steadyClock } from "../../src/core/clock.ts";
import { Random } from "../../src/core/random.ts";
import { ROBOT_ID_COUNT, type RobotCommand } from "../../src/game/robot.ts";
import { type DongleEnd, terminalEnd } from "./dongle_ends.ts";
import { RadioEmulator, type RadioEmulatorOptions } from "./radio_emulator.ts";

// Tuning
const POLL_MILLISECONDS = 2;
/** Seconds between one robot's reports. */
const REPORT_INTERVAL = 0.1;
/** Volts: a full four-cell pack. */
const BATTERY = 16.8;

export interface EmulatedDongle {
  /** What to give as `--port`. */
  readonly path: string;
  /** What each robot that has not stopped is obeying now. */
  commands(): RobotCommand[];
  /** The first failure of the robot side, as a sentence. */
  fault(): string | null;
  close(): void;
}

/** Runs the radio emulator behind a port. A robot reports while it is being driven. */
export function startEmulatedDongle(
  options: Partial<Pick<RadioEmulatorOptions, "delay" | "loss" | "side">> = {},
  end: DongleEnd = terminalEnd(),
): EmulatedDongle {
  const { delay = 0, loss = 0, side } = options;
  const random = new Random(1);
  const emulator = new RadioEmulator({ random, delay, loss, side, dropsLateFrames: true });
  const commands = (): RobotCommand[] =>
    Array.from({ length: ROBOT_ID_COUNT }, (_, id) => emulator.commandFor(id, steadyClock()))
      .filter((command) => !isStop(command));
  let reportDue = 0;

  const timer = setInterval(() => {
    const now = steadyClock();
    for (const frame of end.read()) emulator.write(frame, now);
    if (now >= reportDue) {
      reportDue = now + REPORT_INTERVAL;
      for (const { id, charge } of commands()) {
        const kickerCharge = charge ? 1 : 0;
        emulator.report({ id, received: now, battery: BATTERY, hasBall: false, kickerCharge });
      }
    }
    for (const frame of emulator.readFrames(now)) end.write(frame);
  }, POLL_MILLISECONDS);

  return {
    path: end.path,
    commands,
    fault: () => emulator.fault,
    close() {
      clearInterval(timer);
      end.close();
    },
  };
}
