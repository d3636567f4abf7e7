import { Buffer } from "node:buffer";
import { LateFilter } from "../../firmware-protocol/late_filter.ts";
import {
  type CommandsMessage,
  encodeMessage,
  MessageReader,
  ROBOT_TIMEOUT,
} from "../../firmware-protocol/messages.ts";
import { isStop } from "../../firmware-protocol/values.ts";
import type { Random } from "../../src/core/random.ts";
import { type RobotCommand, type RobotFeedback, stopCommand } from "../../src/game/robot.ts";

// Limits
/** Like a real dongle, it drops its oldest replies when nobody reads them. */
const MOST_REPLIES = 256;

export interface RadioEmulatorOptions {
  readonly random: Random;
  /** Seconds through the air, each way. */
  readonly delay: number;
  /** The chance that one robot misses one frame, or that one report is lost. */
  readonly loss: number;
  /** Whether to drop motion that has waited in a buffer. It needs `now` to be real time. */
  readonly dropsLateFrames?: boolean;
}

interface Delivery {
  readonly command: RobotCommand;
  readonly arrives: number;
}

/** A dongle and its robots' receivers, speaking the Forestall protocol byte for byte. */
export class RadioEmulator {
  readonly #options: RadioEmulatorOptions;
  readonly #reader = new MessageReader();
  readonly #lateFilter = new LateFilter();
  readonly #inAir: Delivery[] = [];
  readonly #held = new Map<number, Delivery>();
  #replies: { frame: Uint8Array; ready: number }[] = [];

  constructor(options: RadioEmulatorOptions) {
    this.#options = options;
  }

  /** Takes bytes from the laptop, in pieces of any size. */
  write(bytes: Uint8Array, now: number): void {
    for (const message of this.#reader.push(bytes)) {
      if (message.type === "commands") {
        this.#transmit(message, now);
        this.#reply(encodeMessage({ type: "receipt", sequence: message.sequence }), now);
      } else if (message.type === "hello" || message.type === "foreign") {
        const channel = message.type === "hello" ? message.channel : 0;
        this.#reply(encodeMessage({ type: "welcome", channel }), now);
      }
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
    this.#reply(encodeMessage({ type: "feedback", robot: feedback }), feedback.received + delay);
  }

  /** The bytes that the dongle has for the laptop. */
  read(now: number): Uint8Array {
    const ready = this.#replies.filter((reply) => reply.ready <= now);
    this.#replies = this.#replies.filter((reply) => reply.ready > now);
    return Buffer.concat(ready.map((reply) => reply.frame));
  }

  #transmit(message: CommandsMessage, now: number): void {
    const { random, delay, loss, dropsLateFrames } = this.#options;
    const late = dropsLateFrames && this.#lateFilter.isLate(message, now);
    for (const command of message.commands) {
      if (late && !isStop(command)) continue;
      if (!random.chance(loss)) this.#inAir.push({ command, arrives: now + delay });
    }
  }

  #land(now: number): void {
    while (this.#inAir.length > 0 && this.#inAir[0]!.arrives <= now) {
      const delivery = this.#inAir.shift()!;
      this.#held.set(delivery.command.id, delivery);
    }
  }

  #reply(frame: Uint8Array, ready: number): void {
    if (this.#replies.push({ frame, ready }) > MOST_REPLIES) this.#replies.shift();
  }
}
