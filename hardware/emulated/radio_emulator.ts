import { Buffer } from "node:buffer";
import type { RadioFrame, RobotSide } from "../../firmware-protocol/codec_types.ts";
import { forestallRobots } from "../../firmware-protocol/forestall.ts";
import { addresseeOf, bytesOf, frameFor, isFrame } from "../../firmware-protocol/frames.ts";
import { ROBOT_TIMEOUT } from "../../firmware-protocol/messages.ts";
import { printable } from "../../src/core/names.ts";
import type { Random } from "../../src/core/random.ts";
import { messageOf } from "../../src/core/refusal.ts";
import type { Pose } from "../../src/game/plan.ts";
import { type RobotCommand, type RobotFeedback, stopCommand } from "../../src/game/robot.ts";
import { commandOf, heardFrom } from "./robot_side.ts";

// Limits
/** Like a real dongle, it drops its oldest replies when nobody reads them. */
const MOST_REPLIES = 256;

// Format
const ORIGIN: Pose = { x: 0, y: 0, heading: 0 };

export interface RadioEmulatorOptions {
  readonly random: Random;
  /** Seconds through the air, each way. */
  readonly delay: number;
  /** The chance that one robot misses one frame, or that one report is lost. */
  readonly loss: number;
  /** The format that it speaks; by default the Forestall protocol. */
  readonly side?: RobotSide | undefined;
  /** Whether the default side drops motion that has waited in a buffer. It needs real time. */
  readonly dropsLateFrames?: boolean;
  /** Where each robot truly is; by default at the origin, facing +x. */
  readonly poseOf?: (id: number) => Pose | undefined;
}

interface Delivery {
  readonly command: RobotCommand;
  readonly arrives: number;
}

/** A dongle and its robots' receivers, speaking one format byte for byte. */
export class RadioEmulator {
  /** The first failure of the robot side, as a sentence. That frame was lost. */
  fault: string | null = null;
  readonly #options: RadioEmulatorOptions;
  readonly #side: RobotSide;
  readonly #poseOf = (id: number): Pose => this.#options.poseOf?.(id) ?? ORIGIN;
  readonly #inAir: Delivery[] = [];
  readonly #held = new Map<number, Delivery>();
  #replies: { frame: RadioFrame; ready: number }[] = [];

  constructor(options: RadioEmulatorOptions) {
    this.#options = options;
    this.#side = options.side ?? forestallRobots(options.dropsLateFrames);
  }

  /** Takes a frame from the laptop, or a piece of a serial stream. */
  write(frame: RadioFrame, now: number): void {
    const { random, delay, loss } = this.#options;
    const robot = addresseeOf(frame);
    const answer = (bytes: Uint8Array): void => this.#reply(frameFor(robot, bytes), now);
    try {
      const context = { now, robot, answer, poseOf: this.#poseOf };
      for (const heard of heardFrom(this.#side, bytesOf(frame), context)) {
        if (random.chance(loss)) continue;
        this.#inAir.push({ command: commandOf(heard), arrives: now + delay });
      }
    } catch (error) {
      this.#blame(error);
    }
    this.#land(now);
  }

  /** What this robot is obeying: a stop once its last command has timed out. */
  commandFor(id: number, now: number): RobotCommand {
    this.#land(now);
    const held = this.#held.get(id);
    return held && now < held.arrives + ROBOT_TIMEOUT ? held.command : stopCommand(id);
  }

  /** Sends a robot's report; `received` is the time at which the robot sends it. */
  report(feedback: RobotFeedback): void {
    const { random, delay, loss } = this.#options;
    if (random.chance(loss)) return;
    try {
      const frame = this.#side.report?.(feedback);
      if (frame) this.#reply(frame, feedback.received + delay);
    } catch (error) {
      this.#blame(error);
    }
  }

  /** The frames that the dongle has for the laptop. */
  readFrames(now: number): RadioFrame[] {
    const ready = this.#replies.filter((reply) => reply.ready <= now);
    this.#replies = this.#replies.filter((reply) => reply.ready > now);
    return ready.map((reply) => reply.frame);
  }

  /** The same as one stream of bytes. */
  read(now: number): Uint8Array {
    return Buffer.concat(this.readFrames(now).map(bytesOf));
  }

  #land(now: number): void {
    while (this.#inAir.length > 0 && this.#inAir[0]!.arrives <= now) {
      const delivery = this.#inAir.shift()!;
      this.#held.set(delivery.command.id, delivery);
    }
  }

  #reply(frame: RadioFrame, ready: number): void {
    if (!isFrame(frame)) throw new Error("an answer or a report must be a Uint8Array frame");
    if (this.#replies.push({ frame, ready }) > MOST_REPLIES) this.#replies.shift();
  }

  #blame(error: unknown): void {
    this.fault ??= `The codec's robot side failed: ${printable(messageOf(error))}`;
  }
}
