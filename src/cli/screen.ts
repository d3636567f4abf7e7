import { printable } from "../core/names.ts";
import { CLEAR_LINE } from "./output.ts";

/** Lines that may wait for a terminal that has stopped reading; later ones are dropped. */
const MAX_WAITING = 1000;
/** Milliseconds between status lines where they cannot be redrawn in place. */
const PLAIN_STATUS_PERIOD = 2000;

/** Messages above a status line. Writes are queued, so a stuck terminal never holds up a tick. */
export class Screen {
  readonly #redraws = Deno.stderr.isTerminal();
  #written: Promise<void> = Promise.resolve();
  #waiting = 0;
  #statusShown = performance.now();

  notice(text: string): void {
    this.#eraseStatus();
    this.#write(Deno.stderr, `${printable(text)}\n`);
  }

  result(text: string): void {
    this.#eraseStatus();
    this.#write(Deno.stdout, `${printable(text)}\n`);
  }

  status(text: string): void {
    if (this.#waiting > 0) return;
    if (this.#redraws) {
      this.#write(Deno.stderr, CLEAR_LINE + printable(text).slice(0, columns() - 1));
    } else if (performance.now() - this.#statusShown >= PLAIN_STATUS_PERIOD) {
      this.#statusShown = performance.now();
      this.notice(text);
    }
  }

  close(): Promise<void> {
    this.#eraseStatus();
    return this.#written;
  }

  #eraseStatus(): void {
    if (this.#redraws) this.#write(Deno.stderr, CLEAR_LINE);
  }

  #write(stream: Pick<typeof Deno.stderr, "write">, text: string): void {
    if (this.#waiting >= MAX_WAITING) return;
    this.#waiting++;
    this.#written = this.#written.then(async () => {
      let bytes = new TextEncoder().encode(text);
      while (bytes.length > 0) bytes = bytes.subarray(await stream.write(bytes));
    }).catch(() => {/* A closed terminal must not end the match. */}).then(() => {
      this.#waiting--;
    });
  }
}

function columns(): number {
  try {
    return Deno.consoleSize().columns || Infinity;
  } catch {
    return Infinity;
  }
}
