import { constants } from "node:fs";
import { Refusal } from "../../src/core/refusal.ts";
import { type Libc, openLibc, QUERIES, query } from "../links/libc.ts";

// Format
/** Keeps child processes from holding the terminal open. */
const CLOSE_ON_EXEC = 0o2000000;
const TERMIOS_BYTES = 64;
const APPLY_NOW = 0;

/** The dongle's end of a pseudo-terminal. Any program can open `path` as a serial port. */
export class PseudoTerminal {
  readonly path: string;
  readonly fd: number;
  readonly #libc: Libc = openLibc();

  constructor() {
    const { posix_openpt, unlockpt, tcgetattr, cfmakeraw, tcsetattr } = this.#libc.symbols;
    const { O_RDWR, O_NOCTTY, O_NONBLOCK } = constants;
    this.fd = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | CLOSE_ON_EXEC);
    if (this.fd < 0 || unlockpt(this.fd) !== 0) {
      this.close();
      throw new Refusal("No pseudo-terminal is available; check that /dev/pts is mounted.");
    }
    // A new terminal echoes and rewrites bytes until someone turns that off.
    const settings = new Uint8Array(TERMIOS_BYTES);
    tcgetattr(this.fd, settings);
    cfmakeraw(settings);
    tcsetattr(this.fd, APPLY_NOW, settings);
    this.path = `/dev/pts/${query(this.#libc, this.fd, QUERIES.terminalNumber)}`;
  }

  /** Up to `most` of the bytes that have arrived. Never blocks. */
  read(most: number): Uint8Array {
    const buffer = new Uint8Array(most);
    const length = Number(this.#libc.symbols.read(this.fd, buffer, BigInt(most)));
    return buffer.subarray(0, Math.max(0, length));
  }

  /** What does not fit is lost, as on a line with no flow control. */
  write(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    this.#libc.symbols.write(this.fd, new Uint8Array(bytes), BigInt(bytes.length));
  }

  close(): void {
    this.#libc.symbols.close(this.fd);
    this.#libc.close();
  }
}
