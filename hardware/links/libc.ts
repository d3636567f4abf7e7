/** The few terminal calls that neither Deno nor `serialport` offers without waiting. Linux only. */
import { Refusal } from "../../src/core/refusal.ts";

const SYMBOLS = {
  ioctl: { parameters: ["i32", "u64", "buffer"], result: "i32" },
  tcflush: { parameters: ["i32", "i32"], result: "i32" },
  posix_openpt: { parameters: ["i32"], result: "i32" },
  unlockpt: { parameters: ["i32"], result: "i32" },
  tcgetattr: { parameters: ["i32", "buffer"], result: "i32" },
  cfmakeraw: { parameters: ["buffer"], result: "void" },
  tcsetattr: { parameters: ["i32", "i32", "buffer"], result: "i32" },
  read: { parameters: ["i32", "buffer", "usize"], result: "isize" },
  write: { parameters: ["i32", "buffer", "usize"], result: "isize" },
  flock: { parameters: ["i32", "i32"], result: "i32" },
  close: { parameters: ["i32"], result: "i32" },
} as const;

export type Libc = Deno.DynamicLibrary<typeof SYMBOLS>;

// Format
/** Requests that `ioctl` answers with one integer. */
export const QUERIES = { unsent: 0x5411n, unread: 0x541bn, terminalNumber: 0x80045430n } as const;
export const FLUSH_OUTPUT = 1;

export function openLibc(): Libc {
  if (Deno.build.os !== "linux") {
    throw new Refusal("Serial ports are supported only on Linux; use a simulator or advisor mode.");
  }
  return Deno.dlopen("libc.so.6", SYMBOLS);
}

/** Null where the device does not answer, as after an unplug. */
export function query(libc: Libc, fd: number, request: bigint): number | null {
  const answer = new Int32Array(1);
  return libc.symbols.ioctl(fd, request, answer) === 0 ? answer[0]! : null;
}
