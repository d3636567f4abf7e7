import { setTimeout as sleep } from "node:timers/promises";
import type { LineSettings } from "../../firmware-protocol/codec_types.ts";
import { steadyClock } from "../../src/core/clock.ts";
import { messageOf } from "../../src/core/refusal.ts";
import { type DongleIdentity, identifyDongle } from "./dongle_identity.ts";
import { type Libc, openLibc } from "./libc.ts";
import type { OpenLink } from "./link.ts";
import { SerialPort } from "./serial_port.ts";
import { isPseudoTerminal } from "./serial_ports.ts";
import type { PacedFrame } from "./standby.ts";

// Tuning
/** Seconds between tries to open an unplugged port. */
const RETRY_INTERVAL = 0.1;
/** Seconds that the last stops get to leave the kernel. */
const DRAIN_PATIENCE = 0.2;
/** A pseudo-terminal never admits to a backlog, so it is emptied this often, in seconds. */
const BLIND_DISCARD_INTERVAL = 0.015;
/** Seconds after which a healthy pseudo-terminal has passed a write on to its far end. */
const HAND_OVER_TIME = 0.005;

// Measured: on Linux
/** Bytes that a pseudo-terminal's far end takes unread. Until then set-up is safe, as nothing queues. */
const FAR_END_BUFFER = 4096;

/** One dongle, which is opened again after an unplug. Nothing is queued while it is away. */
export class SerialLink implements OpenLink {
  connection: number | null = 0;
  fault: string | null = null;
  readonly queue = {
    unsent: (): number => this.#unsent(),
    discard: (): void => this.#port?.discardUnsent(),
  };
  readonly #libc: Libc;
  readonly #path: string;
  readonly #identity: DongleIdentity;
  readonly #line: LineSettings;
  #port: SerialPort | null;
  #reopening: Promise<void> | null = null;
  #lastStops: readonly PacedFrame[] | null = null;
  #closed = false;
  #writtenAt = -Infinity;
  #bytesWritten = 0;
  #discardedAt = -Infinity;

  /** `root` is for tests, which have no USB devices and so lay out `sys` and `dev` themselves. */
  static async open(path: string, line: LineSettings, root = "/"): Promise<SerialLink> {
    const libc = openLibc();
    try {
      const port = await SerialPort.open(libc, path, line);
      return new SerialLink(libc, path, line, port, root);
    } catch (error) {
      libc.close();
      throw error;
    }
  }

  private constructor(
    libc: Libc,
    path: string,
    line: LineSettings,
    port: SerialPort,
    root: string,
  ) {
    this.#libc = libc;
    this.#path = path;
    this.#identity = identifyDongle(path, port.device, root);
    this.#line = line;
    this.#port = port;
  }

  write(frame: Uint8Array): boolean {
    const written = this.#use((port) => port.write(frame));
    this.#writtenAt = steadyClock();
    this.#bytesWritten += written ?? 0;
    return written === frame.length;
  }

  read(): Uint8Array | null {
    return this.#use((port) => port.read());
  }

  sendAtDeath(stops: readonly PacedFrame[]): void {
    this.#lastStops = stops;
    this.#port?.sendAtDeath(stops);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#reopening;
    const deadline = steadyClock() + DRAIN_PATIENCE;
    while (this.#port?.unsent() && steadyClock() < deadline) await sleep(1);
    // Linux would wait 30 s for a dongle that is not reading.
    if (this.#port?.unsent()) this.#port.discardUnsent();
    await this.#port?.close();
    this.#libc.close();
  }

  #unsent(): number {
    if (this.#port === null) return 0;
    if (!isPseudoTerminal(this.#port.device)) return this.#port.unsent();
    const now = steadyClock();
    const due = Math.max(
      this.#discardedAt + BLIND_DISCARD_INTERVAL,
      this.#writtenAt + HAND_OVER_TIME,
    );
    if (now > due && this.#bytesWritten >= FAR_END_BUFFER) {
      this.#port.discardUnsent();
      this.#discardedAt = now;
    }
    return 0;
  }

  #use<T>(action: (port: SerialPort) => T): T | null {
    if (this.#port === null) return null;
    try {
      return action(this.#port);
    } catch {
      this.#reopening = this.#reopen(this.#port, this.connection! + 1);
      return null;
    }
  }

  async #reopen(lost: SerialPort, connection: number): Promise<void> {
    this.#port = this.connection = null;
    this.#bytesWritten = 0;
    this.fault = `The dongle at ${this.#path} has gone; plug it back in.`;
    this.#identity.noteLoss();
    await lost.close().catch(() => {});
    while (!this.#closed) {
      await sleep(RETRY_INTERVAL * 1000);
      try {
        this.#port = await SerialPort.open(this.#libc, this.#identity.locate(), this.#line);
        if (this.#lastStops) this.#port.sendAtDeath(this.#lastStops);
        this.connection = connection;
        this.fault = null;
        return;
      } catch (error) {
        this.fault = messageOf(error);
      }
    }
  }
}
