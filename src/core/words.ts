/** Figures as people read them. */
import type { Vec } from "./vec.ts";

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function milliseconds(seconds: number): string {
  return `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)} ms`;
}

/** Such as "1 kick" and "3 kicks". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

export function targetInWords(receiver: number | null): string {
  return receiver === null ? "the goal" : `robot ${receiver}`;
}

/** "firstHalf" becomes "first half". */
export function spacedOut(camelCase: string): string {
  return camelCase.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function pointInWords({ x, y }: Vec): string {
  return `(${x.toFixed(1)}, ${y.toFixed(1)})`.replaceAll("-0.0", "0.0");
}

/** Such as "3:07", or "3:07.4" with one decimal. It rounds down, as a clock does. */
export function clockInWords(seconds: number, decimals = 0): string {
  const unit = 10 ** decimals, parts = Math.floor(Math.abs(seconds) * unit + 1e-3);
  const rest = (parts % (60 * unit) / unit).toFixed(decimals).replace(/^\d\b/, "0$&");
  return `${seconds < 0 && parts > 0 ? "−" : ""}${Math.floor(parts / (60 * unit))}:${rest}`;
}

/** Such as "0.4 s", "37 s" and "2 min 5 s". */
export function durationInWords(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole < 10 ? seconds.toFixed(1) : whole} s`;
  return `${Math.floor(whole / 60)} min${whole % 60 === 0 ? "" : ` ${whole % 60} s`}`;
}
