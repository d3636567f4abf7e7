/** The operator's keys. */
import { type Clock, steadyClock } from "../../core/clock.ts";

// Tuning
const RELEASE_WORD = "go";
export const RELEASE_KEYS = `"${RELEASE_WORD}" and Enter`;
/** Seconds without a key after which what was typed is forgotten. */
const TYPING_PAUSE = 2;

// Format
const ERASE_KEYS = ["\b", "\x7f"];

/**
 * The space bar holds the stop. Only a whole line releases it or gives a command, so that neither a
 * stray key nor a command meant for a shell can.
 */
export class OperatorKeys {
  #line = "";
  #typedAt = -Infinity;

  constructor(
    readonly setHeld: (held: boolean) => void,
    readonly onCommand: (words: string) => void,
    readonly clock: Clock = steadyClock,
  ) {}

  /** What has been typed and not yet entered. */
  get line(): string {
    return this.clock() - this.#typedAt > TYPING_PAUSE ? "" : this.#line;
  }

  type(typed: string): void {
    let { line } = this;
    for (const key of typed.toLowerCase()) {
      if (key === " ") this.setHeld(true);
      if (key === "\r" || key === "\n") {
        if (line === RELEASE_WORD) this.setHeld(false);
        else if (line !== "") this.onCommand(line);
        line = "";
      } else line = ERASE_KEYS.includes(key) ? line.slice(0, -1) : (line + key).trimStart();
    }
    this.#line = line;
    this.#typedAt = this.clock();
  }
}

/** A background job that touches its terminal is suspended, and only Linux shows who is one. */
function inBackground(): boolean {
  try {
    const stat = Deno.readTextFileSync("/proc/self/stat");
    const [, , group, , , foreground] = stat.split(") ").at(-1)!.split(" ");
    return Number(foreground) > 0 && foreground !== group;
  } catch {
    // Deno also hides it from a process that lacks any one permission, as under `deno task spar`.
    return false;
  }
}

export function hasKeyboard(): boolean {
  return Deno.stdin.isTerminal() && !inBackground();
}

/** Stands in for the signal, where the terminal raises none. */
export const CTRL_C_EVENT = "ctrl-c";

/** Hands over what is typed, key by key, until disposed. Ctrl-C still raises its signal. */
export function watchKeys(onKeys: (keys: string) => void): Disposable | null {
  if (!hasKeyboard()) return null;
  // Windows has no such half-raw mode, so there Ctrl-C arrives as a key.
  Deno.stdin.setRaw(true, { cbreak: Deno.build.os !== "windows" });
  const write = (keys: string): void =>
    keys.includes("\x03") ? void dispatchEvent(new Event(CTRL_C_EVENT)) : onKeys(keys);
  const typed = Deno.stdin.readable.pipeThrough(new TextDecoderStream());
  typed.pipeTo(new WritableStream({ write })).catch(() => {/* The terminal has gone. */});
  return {
    [Symbol.dispose](): void {
      try {
        Deno.stdin.setRaw(false);
      } catch {
        // After a hang-up there is no terminal left to restore.
      }
    },
  };
}
