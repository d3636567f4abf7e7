import { setTimeout as sleep } from "node:timers/promises";
import { printable } from "../../core/names.ts";
import { WriteQueue } from "../../runtime/recording/spool.ts";
import { CLEAR_LINE, lostOutput } from "./output.ts";

// Limits
/** Bytes that may wait for a terminal that has stopped reading; later notices are dropped. */
const MAX_BACKLOG = 100_000;

// Tuning
/** Milliseconds between status lines, where they can be redrawn in place and where they cannot. */
const STATUS_PERIOD = 200;
const PLAIN_STATUS_PERIOD = 2000;
/** Milliseconds that the last notices may hold up the exit. Results are always waited for. */
const CLOSE_PATIENCE = 1000;

/** Messages above a status line. Writes are queued, so a stuck terminal never holds up a tick. */
export class Screen {
  readonly #redraws = Deno.stderr.isTerminal();
  readonly #notices = new WriteQueue(() => {/* A closed terminal must not end the match. */});
  /** On one terminal the lines must keep their order. Elsewhere neither waits for the other. */
  readonly #results = this.#redraws && Deno.stdout.isTerminal()
    ? this.#notices
    : new WriteQueue((error) => this.notice(lostOutput(error)));
  #statusShown = performance.now();

  notice(text: string): void {
    this.#eraseStatus();
    this.#show(`${printable(text)}\n`);
  }

  result(text: string): void {
    this.#eraseStatus();
    this.#results.add(Deno.stdout, new TextEncoder().encode(`${printable(text)}\n`));
  }

  /** Keeps the status line up to date until `ending` settles. */
  async showStatusUntil(ending: Promise<void>, status: () => string): Promise<void> {
    const timer = setInterval(() => this.#drawStatus(status()), STATUS_PERIOD);
    await ending.finally(() => clearInterval(timer));
  }

  async close(): Promise<void> {
    this.#eraseStatus();
    await this.#results.drained();
    await Promise.race([this.#notices.drained(), sleep(CLOSE_PATIENCE)]);
  }

  #drawStatus(text: string): void {
    if (this.#notices.backlog > 0) return;
    if (this.#redraws) {
      this.#show(CLEAR_LINE + printable(text).slice(0, columns() - 1));
    } else if (performance.now() - this.#statusShown >= PLAIN_STATUS_PERIOD) {
      this.#statusShown = performance.now();
      this.notice(text);
    }
  }

  #eraseStatus(): void {
    if (this.#redraws) this.#show(CLEAR_LINE);
  }

  #show(text: string): void {
    if (this.#notices.backlog < MAX_BACKLOG) {
      this.#notices.add(Deno.stderr, new TextEncoder().encode(text));
    }
  }
}

function columns(): number {
  try {
    return Deno.consoleSize().columns || Infinity;
  } catch {
    return Infinity;
  }
}
