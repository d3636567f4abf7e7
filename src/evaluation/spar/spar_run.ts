/** Our team in the emulator, step by step, through the same match loop as on the field. */
import type { RobotSide } from "../../../firmware-protocol/codec_types.ts";
import { frameFor } from "../../../firmware-protocol/frames.ts";
import { InlineRadio, type InlineRadioOptions } from "../../../hardware/inline_radio.ts";
import { toLogTime } from "../../league/logs/log_layout.ts";
import type { Datagram } from "../../league/messages.ts";
import { MICROSECONDS_PER_SECOND } from "../../league/packets/units.ts";
import { Match, type MatchEvents, type MatchOptions } from "../../runtime/match.ts";
import type { Tick } from "../../runtime/pipeline.ts";
import type { EmulatorOptions, EmulatorResult } from "../../sim/arena.ts";
import { Emulator } from "../../sim/emulator.ts";
import { STEP } from "../../sim/physics/bodies.ts";

export interface SparRunOptions {
  readonly emulator: Partial<EmulatorOptions>;
  readonly match: MatchOptions;
  /** Our codec with its robot side; by default the Forestall codec. */
  readonly radio?: InlineRadioOptions & { readonly side: RobotSide } | undefined;
}

export interface SparWatcher extends Partial<MatchEvents> {
  /** Before the first packet. */
  onStart?(match: Match): void;
  /** Before the pipeline gets it. */
  onDatagram?(datagram: Datagram): void;
  onTick?(tick: Tick, match: Match): void;
}

export interface SparRunResult extends EmulatorResult {
  /** The first failure of the policy or the codec, as a sentence. */
  readonly fault: string | null;
  /** The same for a drawing, value or role that could not be shown. */
  readonly drawingFlaw: string | null;
}

/**
 * Packets and ticks have the times and the order that a log gives them, recorded or not. So a
 * recording changes nothing in the match, and its replay repeats every tick.
 */
export class SparRun {
  finished = false;
  readonly #emulator: Emulator;
  readonly #radio: InlineRadio;
  readonly #match: Match;
  readonly #watchers: readonly SparWatcher[];
  /** In periods since 1970. */
  #nextTick: number;
  #fault: string | null = null;
  #drawingFlaw: string | null = null;

  constructor(options: SparRunOptions, watchers: readonly SparWatcher[]) {
    const emulator = this.#emulator = new Emulator(options.emulator, options.radio?.side);
    this.#radio = new InlineRadio({
      ...options.radio,
      write: (bytes, time, robot) => emulator.write(frameFor(robot, bytes), time),
    });
    this.#watchers = watchers;
    this.#match = new Match(options.match, this.#radio, null, {
      onNotice: (text) => watchers.forEach((watcher) => watcher.onNotice?.(text)),
      onFreeKick: (entry) => watchers.forEach((watcher) => watcher.onFreeKick?.(entry)),
    });
    this.#nextTick = Math.round(emulator.time / this.#radio.period) + 1;
    for (const watcher of watchers) watcher.onStart?.(this.#match);
  }

  /** Lets one of the emulator's steps pass, with the ticks that fall in it. */
  step(): void {
    const emulator = this.#emulator, radio = this.#radio;
    radio.advance(Math.min(emulator.time + STEP / 2, this.#timeOf(this.#nextTick)));
    const arrived = emulator.step();
    for (const datagram of arrived) this.#hear(datagram);
    // It ends on a packet, since a log is ticked only between packets.
    this.finished = emulator.finished && arrived.length > 0;
    if (this.finished) return;
    const now = toLogTime(emulator.time);
    this.#tickBefore(now);
    radio.advance(now);
    for (const frame of emulator.readFrames()) radio.receive(frame);
    if (this.#timeOf(this.#nextTick) === now) this.#tick();
  }

  result(): SparRunResult {
    return { ...this.#emulator.result(), fault: this.#fault, drawingFlaw: this.#drawingFlaw };
  }

  #timeOf(tick: number): number {
    return toLogTime(tick * this.#radio.period);
  }

  #hear({ stream, received: exact, bytes, sender }: Datagram): void {
    // Rounding must not move a packet back to a tick that did not have it.
    const earliest = this.#timeOf(this.#nextTick - 1) + 1 / MICROSECONDS_PER_SECOND;
    const datagram = { stream, received: toLogTime(Math.max(exact, earliest)), bytes, sender };
    this.#tickBefore(datagram.received);
    for (const watcher of this.#watchers) watcher.onDatagram?.(datagram);
    this.#match.pipeline.ingest(datagram);
  }

  #tickBefore(time: number): void {
    while (this.#timeOf(this.#nextTick) < time) this.#tick();
  }

  #tick(): void {
    const time = this.#timeOf(this.#nextTick++);
    this.#radio.advance(time);
    const tick = this.#match.tick(time);
    const { silent, fault } = this.#radio.status();
    // Silence is no fault here: at half time the robots are off the field, and report nothing.
    this.#fault ??= tick.decision?.fault ?? this.#emulator.radioFault ?? (silent ? null : fault);
    this.#drawingFlaw ??= tick.decision?.troubles.find(({ kind }) => kind === "notes")?.text ??
      null;
    for (const watcher of this.#watchers) watcher.onTick?.(tick, this.#match);
  }
}
