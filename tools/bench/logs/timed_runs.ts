/** Times whole commands by the wall clock. Needs Linux. */
import { fileURLToPath } from "node:url";
import type { Row } from "../row.ts";

const MAIN = fileURLToPath(new URL("../../../src/cli/main.ts", import.meta.url));
const MOST_OVER_GZIP = 5;
const MEMORY_POLL_MS = 20;

export interface Run {
  readonly seconds: number;
  readonly megabytes: number;
  readonly lines: number;
}

/** The kernel's own high-water mark; 0 once the process has gone. */
async function peakMegabytes(pid: number): Promise<number> {
  const status = await Deno.readTextFile(`/proc/${pid}/status`).catch(() => "");
  return Number(/VmHWM:\s*(\d+) kB/.exec(status)?.[1] ?? 0) * 1024 / 1e6;
}

async function run(program: string, args: string[], stdout: "piped" | "null"): Promise<Run> {
  const started = performance.now();
  const child = new Deno.Command(program, { args, stdout, stderr: "null" }).spawn();
  let megabytes = 0;
  const poll = setInterval(async () => {
    const peak = await peakMegabytes(child.pid);
    megabytes = Math.max(megabytes, peak);
  }, MEMORY_POLL_MS);
  const text = stdout === "piped" ? await new Response(child.stdout).text() : "";
  const { success } = await child.status;
  clearInterval(poll);
  if (!success) throw new Error(`${program} ${args.join(" ")} failed.`);
  return {
    seconds: (performance.now() - started) / 1000,
    megabytes,
    lines: text.split("\n").length - 1,
  };
}

export function timeGzip(path: string): Promise<Run> {
  return run("gzip", ["-dc", path], "null");
}

export function timeEpisodes(path: string, ...flags: string[]): Promise<Run> {
  const args = ["run", "--allow-read", MAIN, "episodes", path, "--json", ...flags];
  return run(Deno.execPath(), args, "piped");
}

/** `all` is the run with `--all`, which has no target. */
export function ratioRow(log: string, gzip: Run, plain: Run, all: Run | null): Row {
  const inWords = ({ seconds, lines }: Run, what: string): string =>
    `${seconds.toFixed(2)} s, ${(seconds / gzip.seconds).toFixed(1)} times, for ${lines} ${what}`;
  return {
    work: `episodes on ${log}`,
    measured: inWords(plain, "free kicks") + (all ? `; with --all ${inWords(all, "kicks")}` : ""),
    baseline: `gzip -dc: ${gzip.seconds.toFixed(3)} s`,
    target: {
      text: `at most ${MOST_OVER_GZIP} times, without --all`,
      met: plain.seconds <= MOST_OVER_GZIP * gzip.seconds,
    },
  };
}
