import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type CommandsMessage, MessageReader } from "../../firmware-protocol/messages.ts";
import { isStop } from "../../firmware-protocol/values.ts";
import { PseudoTerminal } from "../../hardware/emulated/pseudo_terminal.ts";
import { RadioEmulator } from "../../hardware/emulated/radio_emulator.ts";
import { steadyClock } from "../../src/core/clock.ts";
import { Random } from "../../src/core/random.ts";
import { until } from "./until.ts";

/** A pseudo-terminal ignores the baud rate, so the far end keeps to it: 115200 8N1. */
const BYTES_PER_SECOND = 11520;

export interface SeenFrame extends CommandsMessage {
  /** On `steadyClock`. */
  readonly arrived: number;
}

export const isAllStop = (frame: SeenFrame) => frame.commands.every(isStop);
export const isMoving = (frame: SeenFrame) =>
  frame.commands.some(({ forward, left, turn }) => forward !== 0 || left !== 0 || turn !== 0);

/** What has reached a dongle that speaks the Forestall protocol, over whichever link. */
export abstract class Receiver {
  /** What to give as `--port`. It stays the same over a replug. */
  abstract readonly path: string;
  /** Every command frame of the Forestall protocol so far. */
  readonly frames: SeenFrame[] = [];
  /** Every byte so far, for other formats. */
  readonly bytes: number[] = [];
  readonly emulator = new RadioEmulator({ random: new Random(1), delay: 0, loss: 0 });
  /** Set to false to play a dongle that has stopped reading. */
  reading = true;
  readonly #answers: boolean;
  readonly #reader = new MessageReader();

  /** Unless it `answers`, it only listens, like a one-way dongle. */
  constructor({ answers = false } = {}) {
    this.#answers = answers;
  }

  abstract plugIn(): void;
  abstract unplug(): void;
  abstract write(bytes: Uint8Array): void;
  /** Takes in what is left on the line, once the other end has closed it. */
  abstract finish(): void;
  abstract [Symbol.dispose](): void;

  /** The index of the first matching frame from `from` on, which by default is from now on. */
  async next(matches: (frame: SeenFrame) => boolean, from = this.frames.length) {
    const find = () => this.frames.findIndex((frame, index) => index >= from && matches(frame));
    await until(() => find() >= 0, `a frame that passes ${matches.name || matches}`);
    return find();
  }

  protected receive(bytes: Uint8Array) {
    const arrived = steadyClock();
    this.bytes.push(...bytes);
    for (const message of this.#reader.push(bytes)) {
      if (message.type === "commands") this.frames.push({ ...message, arrived });
    }
    this.emulator.write(bytes, arrived);
    if (this.#answers) this.write(this.emulator.read(arrived));
  }
}

/** The dongle's end of a serial line: `using line = new FarEnd()`, then open `line.path`. */
export class FarEnd extends Receiver {
  readonly #folder = mkdtempSync(join(tmpdir(), "forestall-line-"));
  /** A link to the terminal. */
  readonly path = join(this.#folder, "dongle");
  readonly #timer = setInterval(() => this.#drain(), 2);
  #terminal: PseudoTerminal | null = null;
  #lineFreeAt = steadyClock();

  constructor({ answers = false } = {}) {
    super({ answers });
    this.plugIn();
  }

  plugIn() {
    this.#terminal = new PseudoTerminal();
    symlinkSync(this.#terminal.path, this.path);
  }

  unplug() {
    rmSync(this.path, { force: true });
    this.#terminal?.close();
    this.#terminal = null;
  }

  write(bytes: Uint8Array) {
    this.#terminal?.write(bytes);
  }

  finish() {
    while (this.#take(4096) > 0);
  }

  [Symbol.dispose]() {
    clearInterval(this.#timer);
    this.unplug();
    rmSync(this.#folder, { recursive: true });
  }

  #drain() {
    const now = steadyClock();
    const allowance = Math.floor((now - this.#lineFreeAt) * BYTES_PER_SECOND);
    const taken = this.reading ? this.#take(allowance) : 0;
    this.#lineFreeAt = taken < allowance ? now : this.#lineFreeAt + taken / BYTES_PER_SECOND;
  }

  #take(most: number) {
    const bytes = this.#terminal?.read(most) ?? new Uint8Array();
    this.receive(bytes);
    return bytes.length;
  }
}
