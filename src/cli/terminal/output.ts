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

/** A callback that shows how far a long job has got, and stays quiet for a short one. */
export function progress(label: string): (share: number) => void {
  const onTerminal = Deno.stderr.isTerminal();
  const period = onTerminal ? PROGRESS_PERIOD.terminal : PROGRESS_PERIOD.plain;
  let shown = performance.now();
  return (share) => {
    if (performance.now() - shown < period) return;
    shown = performance.now();
    const line = `${printable(label)}: ${Math.floor(share * 100)}%`;
    if (onTerminal) drawProgress(line);
    else console.error("%s", line);
  };
}

export function reading(...paths: string[]): Required<ReadOptions> {
  const what = paths.length === 1 ? basename(paths[0]!) : `${paths.length} logs`;
  return { onWarning: (text) => warn(`Warning: ${text}`), onProgress: progress(`Reading ${what}`) };
}

/** Lines up columns. */
export function alignColumns(rows: readonly (readonly string[])[]): string[] {
  const safe = rows.map((row) => row.map(printable));
  const widths = safe[0]!.map((_, column) => Math.max(...safe.map((row) => row[column]!.length)));
  return safe.map((row) =>
    row.map((cell, column) => cell.padEnd(widths[column]!)).join("  ").trimEnd()
  );
}
