import assert from "node:assert/strict";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname!, "../..");

export interface Run {
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
}

export async function run(program: string, options: Deno.CommandOptions): Promise<Run> {
  const env = { NO_COLOR: "1", ...options.env };
  const { code, stdout, stderr } = await new Deno.Command(program, { ...options, env }).output();
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** Runs a command as users do, with no more permissions than its task grants. */
export function task(...args: string[]): Promise<Run> {
  return run(Deno.execPath(), {
    args: ["task", "-q", ...args],
    cwd: ROOT,
    env: { INIT_CWD: ROOT },
  });
}

export function jsonLines({ code, stdout, stderr }: Run) {
  assert.equal(code, 0, stderr);
  return stdout.split("\n").filter(Boolean).map((line) => JSON.parse(line));
}

/** One line on standard error, nothing on standard output, and a failing exit code. */
export function assertRefused({ code, stdout, stderr }: Run, message: RegExp) {
  const lines = stderr.trim().split("\n").filter((line) => !line.startsWith("Reading "));
  assert.equal(lines.length, 1, stderr);
  assert.match(lines[0], message);
  assert.equal(stdout, "");
  assert.notEqual(code, 0);
}

/** A folder that is removed at the end of the block: `using scratch = scratchFolder()`. */
export function scratchFolder() {
  const path = Deno.makeTempDirSync({ prefix: "forestall-" });
  return {
    path,
    file: (name: string) => join(path, name),
    [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }),
  };
}
