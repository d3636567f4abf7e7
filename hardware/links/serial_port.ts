import {
  closeSync,
  constants,
  openSync,
  readSync,
  realpathSync,
  statSync,
  writeSync,
} from "node:fs";
import type { LineSettings } from "../../firmware-protocol/codec_types.ts";
import { FLUSH_OUTPUT, type Libc, QUERIES, query } from "./libc.ts";
import { refusalToOpen } from "./serial_ports.ts";
import { type PacedFrame, type Standby, startStandby } from "./standby.ts";

// Tuning
const READ_SIZE = 1024;

// Format
const LOCK_AT_ONCE = 6;
const UNLOCK = 8;

/** The part of a `serialport` binding that works under Deno. */
interface Binding {
  close(): Promise<void>;
}

function isWouldBlock(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === "EAGAIN";
}

/**
 * One open serial device. `serialport` sets the line and holds the lock, but cannot read or write
 * under Deno, so the bytes go through a second descriptor. `read` and `write` throw once the
 * device is gone.
 */
export class SerialPort {
  /** The path with its links followed. */
  readonly device: string;
  readonly #libc: Libc;
  readonly #binding: Binding;
  readonly #fd: number;
  readonly #buffer = new Uint8Array(READ_SIZE);
  #standby: Standby | null = null;

  static async open(libc: Libc, path: string, line: LineSettings): Promise<SerialPort> {
    const library = await import("serialport");
    let fd;
    try {
      const device = realpathSync(path);
      if (!statSync(device).isCharacterDevice()) throw new Error("it is not a device");
      fd = openSync(device, constants.O_RDWR | constants.O_NOCTTY | constants.O_NONBLOCK);
      // `serialport` sets the line before it tries the lock, which would upset a running match.
      if (libc.symbols.flock(fd, LOCK_AT_ONCE) !== 0) throw new Error("it is busy");
      libc.symbols.flock(fd, UNLOCK);
      const { baud: baudRate, parity, stopBits } = line;
      const bindings = library.SerialPort.binding;
      const binding = await bindings.open({ path: device, baudRate, parity, stopBits });
      // Cuts an FTDI adapter's 16 ms timer to 1 ms. Devices without modem lines refuse it.
      await binding.set({ dtr: true, rts: true, lowLatency: true }).catch(() => {});
      return new SerialPort(libc, device, binding, fd);
    } catch (error) {
      if (fd !== undefined) closeSync(fd);
      throw refusalToOpen(path, error);
    }
  }

  private constructor(libc: Libc, device: string, binding: Binding, fd: number) {
    this.#libc = libc;
    this.device = device;
    this.#binding = binding;
    this.#fd = fd;
  }

  /** How many bytes the kernel took. */
  write(bytes: Uint8Array): number {
    try {
      return writeSync(this.#fd, bytes);
    } catch (error) {
      if (isWouldBlock(error)) return 0;
      throw error;
    }
  }

  read(): Uint8Array | null {
    // Asking first is far cheaper than the exception that an empty read throws.
    if (query(this.#libc, this.#fd, QUERIES.unread) === 0) return null;
    try {
      const length = readSync(this.#fd, this.#buffer);
      if (length === 0) throw new Error("the device has hung up");
      return this.#buffer.slice(0, length);
    } catch (error) {
      if (isWouldBlock(error)) return null;
      throw error;
    }
  }

  unsent(): number {
    return query(this.#libc, this.#fd, QUERIES.unsent) ?? 0;
  }

  discardUnsent(): void {
    this.#libc.symbols.tcflush(this.#fd, FLUSH_OUTPUT);
  }

  sendAtDeath(stops: readonly PacedFrame[]): void {
    this.#standby = startStandby(this.#fd, stops);
  }

  async close(): Promise<void> {
    await this.#standby?.dismiss();
    closeSync(this.#fd);
    await this.#binding.close();
  }
}
