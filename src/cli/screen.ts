import { printable } from "../core/names.ts";
import { type Sink, WriteQueue } from "../runtime/write_queue.ts";
import { CLEAR_LINE } from "./output.ts";

/** Bytes that may wait for a terminal that has stopped reading; later lines are dropped. */
const MAX_BACKLOG = 100_000;
/** Milliseconds between status lines where they cannot be redrawn in place. */
const PLAIN_STATUS_PERIOD = 2000;

/** Messages above a status line. Writes are queued, so a stuck terminal never holds up a tick. */
export class Screen {
  readonly #redraws = Deno.stderr.isTerminal();
  readonly #queue = new WriteQueue(() => {/* A closed terminal must not end the match. */});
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
    if (this.#queue.backlog > 0) return;
    if (this.#redraws) {
      this.#write(Deno.stderr, CLEAR_LINE + printable(text).slice(0, columns() - 1));
    } else if (performance.now() - this.#statusShown >= PLAIN_STATUS_PERIOD) {
      this.#statusShown = performance.now();
      this.notice(text);
    }
  }

  close(): Promise<void> {
    this.#eraseStatus();
    return this.#queue.drained();
  }

  #eraseStatus(): void {
    if (this.#redraws) this.#write(Deno.stderr, CLEAR_LINE);
  }

  #write(sink: Sink, text: string): void {
    if (this.#queue.backlog < MAX_BACKLOG) this.#queue.add(sink, new TextEncoder().encode(text));
  }
}

function columns(): number {
  try {
    return Deno.consoleSize().columns || Infinity;
  } catch {
    return Infinity;
  }
}
