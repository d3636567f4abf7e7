import { setTimeout as sleep } from "node:timers/promises";

// Tuning
const UPDATE_MILLISECONDS = 40;

// Limits
/** How many pages may wait for one update. */
export const MAX_PAGES = 8;

/**
 * A page asks for the next update when it has drawn the last. So nothing is queued for a slow or
 * closed page, each update is built once for all of them, and none is built with no page open.
 */
export class Updates {
  readonly #build: () => string;
  #next: Promise<string> | null = null;
  #waiting = 0;

  constructor(build: () => string) {
    this.#build = build;
  }

  /** Null when too many pages are waiting already. */
  next(): Promise<string> | null {
    if (this.#waiting >= MAX_PAGES) return null;
    this.#waiting++;
    return this.#next ??= sleep(UPDATE_MILLISECONDS).then(() => {
      this.#next = null;
      this.#waiting = 0;
      return this.#build();
    });
  }
}
