/** A venue in software: bytes go into its dongle, and league packets come out of its network. */
import type { RadioFrame, RobotSide } from "../../firmware-protocol/codec_types.ts";
import { RadioEmulator } from "../../hardware/emulated/radio_emulator.ts";
import type { Pose } from "../game/plan.ts";
import type { RobotCommand } from "../game/robot.ts";
import type { Datagram } from "../league/messages.ts";
import {
  Arena,
  DEFAULT_EMULATOR_OPTIONS,
  type EmulatorOptions,
  type EmulatorResult,
} from "./arena.ts";
import type { PacketFaults } from "./packet_faults.ts";
import { STEP } from "./physics/bodies.ts";
import { RobotFaults } from "./physics/robot_faults.ts";

// Tuning
/** Through the air, in seconds, and the share of packets lost. */
export const RADIO: { readonly delay: number; readonly loss: number } = {
  delay: 0.003,
  loss: 0.03,
};
/** A robot reports this often, in steps, and at once when its ball sensor changes. */
const REPORT_PERIOD = 10;
const BATTERY_VOLTS = 16;

export class Emulator {
  /** Our robots', to switch on and off. */
  readonly robotFaults: RobotFaults;
  readonly #arena: Arena;
  readonly #radio: RadioEmulator;
  readonly #reportedBall = new Set<number>();
  #steps = 0;

  /** `side` is the format that our robots speak; by default the Forestall protocol. */
  constructor(options: Partial<EmulatorOptions> = {}, side?: RobotSide) {
    this.#arena = new Arena({ ...DEFAULT_EMULATOR_OPTIONS, ...options });
    const { physics, colour, random } = this.#arena;
    const poseOf = (id: number): Pose | undefined => {
      const robot = physics.teams[colour].find((one) => one.id === id);
      return robot && { x: robot.x, y: robot.y, heading: robot.heading };
    };
    this.#radio = new RadioEmulator({ ...RADIO, random, side, poseOf });
    this.robotFaults = new RobotFaults(options.robotFaults ?? [], this.time);
  }

  /** Unix seconds. */
  get time(): number {
    return this.#arena.physics.time;
  }

  /** Vision's and the referee's, to switch on and off. */
  get faults(): PacketFaults {
    return this.#arena.faults;
  }

  /** The first failure of the codec's robot side, as a sentence. */
  get radioFault(): string | null {
    return this.#radio.fault;
  }

  get finished(): boolean {
    return this.#arena.finished;
  }

  /** Bytes for our dongle, arriving at `time`, which lies within the coming step. */
  write(frame: RadioFrame, time: number = this.time): void {
    this.#radio.write(frame, time);
  }

  /** Bytes from our dongle. */
  read(): Uint8Array {
    return this.#radio.read(this.time);
  }

  /** The same, frame by frame. */
  readFrames(): RadioFrame[] {
    return this.#radio.readFrames(this.time);
  }

  /** Lets `STEP` seconds pass, and returns the packets that arrived in them, in order. */
  step(): Datagram[] {
    const { physics, colour } = this.#arena;
    // A command counts for the step if it lands in its first half.
    const middle = physics.time + STEP / 2;
    const heard = (id: number): RobotCommand => this.#radio.commandFor(id, middle);
    for (const robot of physics.teams[colour]) {
      robot.obey(this.robotFaults.commandFor(robot.id, middle, heard));
    }
    const arrived = this.#arena.step();
    this.#report();
    return arrived;
  }

  result(): EmulatorResult {
    return this.#arena.result();
  }

  #report(): void {
    const { physics, colour } = this.#arena;
    const turn = this.#steps++ % REPORT_PERIOD;
    for (const { id, hasBall, charge } of physics.teams[colour]) {
      if (id % REPORT_PERIOD !== turn && hasBall === this.#reportedBall.has(id)) continue;
      if (hasBall) this.#reportedBall.add(id);
      else this.#reportedBall.delete(id);
      const feedback = { id, battery: BATTERY_VOLTS, hasBall, kickerCharge: charge };
      this.#radio.report({ ...feedback, received: physics.time });
    }
  }
}
