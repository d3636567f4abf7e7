/** Results go to standard output; progress and warnings go to standard error. */
import { basename } from "node:path";
import { printable } from "../../core/names.ts";
import { messageOf, Refusal } from "../../core/refusal.ts";
import type { ReadOptions } from "../../league/logs/log_file.ts";

// Format
export const CLEAR_LINE = "\r\x1b[K";

// Tuning
/** Milliseconds between progress reports, on a terminal and elsewhere. */
const PROGRESS_PERIOD = { terminal: 200, plain: 2000 };
const BAR_WIDTH = 20;
/** For a terminal that states no size. */
const USUAL_COLUMNS = 80;

/** Escapes also what JSON allows but a terminal would obey. */
export function jsonLine(value: unknown): string {
  return printable(JSON.stringify(value));
}

export function lostOutput(error: unknown): string {
  return `Cannot write to standard output (${messageOf(error)}); send it somewhere else.`;
}

function print(text: string): void {
  try {
    console.log("%s", text);
  } catch (error) {
    throw new Refusal(lostOutput(error));
  }
}

export function printJson(value: unknown): void {
  print(jsonLine(value));
}

/** Outside text may be among the lines, so each is made safe. */
export function printLines(lines: readonly string[]): void {
  print(lines.map(printable).join("\n"));
}

export function warn(text: string): void {
  clearProgress();
  console.error("%s", printable(text));
}

function drawProgress(text: string): void {
  Deno.stderr.writeSync(new TextEncoder().encode(CLEAR_LINE + text));
}

export function clearProgress(): void {
  if (Deno.stderr.isTerminal()) drawProgress("");
}

/** It must fit one line, or the next could not replace it. */
function progressBar(label: string, share: number): string {
  const filled = Math.floor(share * BAR_WIDTH);
  const bar = ` [${"#".repeat(filled).padEnd(BAR_WIDTH, "-")}] ${Math.floor(share * 100)}%`;
  const room = (Deno.consoleSize().columns || USUAL_COLUMNS) - 1;
  return (label.slice(0, Math.max(0, room - bar.length)) + bar).slice(-room);
}

/**
 * A callback that shows how far a long job has got, and stays quiet for a short one. On a terminal
 * that is a bar, which a share of 0 shows at once. Elsewhere it is a line for each tenth at most.
 */
export function progress(label: string): (share: number) => void {
  const onTerminal = Deno.stderr.isTerminal();
  let shown = performance.now(), tenths = -1;
  return (share) => {
    const waited = performance.now() - shown;
    const isDue = onTerminal
      ? waited >= PROGRESS_PERIOD.terminal || share === 0
      : waited >= PROGRESS_PERIOD.plain && Math.floor(share * 10) > tenths;
    if (!isDue) return;
    [shown, tenths] = [performance.now(), Math.floor(share * 10)];
    if (onTerminal) drawProgress(progressBar(printable(label), share));
    else console.error("%s", `${printable(label)}: ${Math.floor(share * 100)}%`);
  };
}

export function warnOfInput(text: string): void {
  warn(`Warning: ${text}`);
}

export function reading(...paths: string[]): Required<ReadOptions> {
  const what = paths.length === 1 ? basename(paths[0]!) : `${paths.length} logs`;
  return { onWarning: warnOfInput, onProgress: progress(`Reading ${what}`) };
}

/** Lines up columns. */
export function alignColumns(rows: readonly (readonly string[])[]): string[] {
  const safe = rows.map((row) => row.map(printable));
  const widths = safe[0]!.map((_, column) => Math.max(...safe.map((row) => row[column]!.length)));
  return safe.map((row) =>
    row.map((cell, column) => cell.padEnd(widths[column]!)).join("  ").trimEnd()
  );
}
