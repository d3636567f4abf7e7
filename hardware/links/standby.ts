/**
 * A process that stops the robots when ours dies with no chance to: by `kill -9`, by a crash, or for
 * want of memory. It is a shell, which costs nothing while it waits.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Duplex } from "node:stream";

export interface PacedFrame {
  readonly bytes: Uint8Array;
  /** Whose own host it is for. */
  readonly robot: number | null;
  /** How long the line is busy with it. */
  readonly seconds: number;
}

export interface Standby {
  /** Settles once it has let go of the device, with nothing written. */
  dismiss(): Promise<void>;
}

function commandFor({ bytes, seconds }: PacedFrame): string {
  const octal = Array.from(bytes, (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  return `printf '${octal}'; sleep ${seconds.toFixed(4)};`;
}

/** It is given the open device and not its path, which may pass to another. */
export function startStandby(device: number, stops: readonly PacedFrame[]): Standby {
  // When we die, the lifeline ends with no line on it. A session of its own, and `&`, keep the shell
  // out of reach of whatever kills our group or our children.
  const script = `{ read _ <&3 && exit; ${stops.map(commandFor).join(" ")} } &`;
  const shell = spawn("/bin/sh", ["-c", script], {
    stdio: ["ignore", device, "ignore", "pipe"],
    detached: true,
  });
  // A match goes on without a standby, as it does when someone ends the shell.
  shell.on("error", () => {});
  const lifeline = shell.stdio[3] as Duplex | null | undefined;
  const ended = lifeline && once(lifeline.on("error", () => {}).resume(), "close").catch(() => {});
  return {
    async dismiss() {
      lifeline?.write("\n");
      await ended;
    },
  };
}
