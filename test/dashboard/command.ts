import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { until } from "../support/until.ts";

const ROOT = join(import.meta.dirname!, "../..");
export const FORESTALL = ["--config", join(ROOT, "deno.json"), join(ROOT, "src/cli/main.ts")];

/** Runs the real `field`, `replay` or `spar` command until its dashboard is up. */
export async function serveCommand(...args: string[]) {
  const child = spawn(
    Deno.execPath(),
    ["run", "-A", ...FORESTALL, ...args, "--dashboard-port", "0"],
    { stdio: ["ignore", "ignore", "pipe"] },
  );
  const exited = once(child, "close");
  let stderr = "";
  child.stderr.on("data", (text) => stderr += text);
  const announced = () => /Dashboard: (\S+)\s/.exec(stderr)?.[1];
  await until(() => announced() || child.exitCode !== null);
  const url = announced();
  if (url === undefined) throw new Error(`${args[0]} ended:\n${stderr}`);
  async function kill() {
    child.kill("SIGKILL");
    await exited;
  }
  const exitCode = exited.then(([code]) => code);
  return { url, pid: child.pid!, exitCode, kill, [Symbol.asyncDispose]: kill };
}

export function tempFolder() {
  const path = Deno.makeTempDirSync({ prefix: "forestall-dashboard-" });
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}
