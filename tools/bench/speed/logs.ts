/** The `episodes` command on long generated logs, against merely unpacking them. Needs Linux. */
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeLog } from "../../../src/league/logs/log_writer.ts";
import type { Datagram } from "../../../src/league/messages.ts";
import { scriptedLog } from "../../../src/sim/scripted_log.ts";
import type { Row } from "../row.ts";

const MAIN = fileURLToPath(new URL("../../../src/cli/main.ts", import.meta.url));
/** Free kicks back to back, 11 against 11: denser than any match, and so the hardest case. */
const STRETCH = { seed: 1, playbookSeed: 1, kicks: 30, division: "A" } as const;
const STRETCHES = 3;
const LONGER = 10;
/** Seconds between stretches. */
const PAUSE = 10;
const TARGETS = { overGzip: 6, overShorter: 12, megabytes: 300 };
const MEMORY_POLL_MS = 20;

interface Run {
  readonly seconds: number;
  readonly megabytes: number;
  readonly lines: number;
}

function* repeated(datagrams: readonly Datagram[], times: number): Generator<Datagram> {
  const span = Math.ceil(datagrams.at(-1)!.received - datagrams[0]!.received) + PAUSE;
  for (let copy = 0; copy < times; copy++) {
    for (const datagram of datagrams) {
      yield { ...datagram, received: datagram.received + copy * span };
    }
  }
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

async function timeLog(
  path: string,
  datagrams: Iterable<Datagram>,
): Promise<Record<"gzip" | "episodes", Run>> {
  await writeLog(path, datagrams);
  return {
    gzip: await run("gzip", ["-dc", path], "null"),
    episodes: await run(
      Deno.execPath(),
      ["run", "--allow-read", MAIN, "episodes", path, "--json"],
      "piped",
    ),
  };
}

export async function measure(): Promise<Row[]> {
  const { datagrams } = scriptedLog(STRETCH);
  const folder = await Deno.makeTempDir();
  try {
    const large = await timeLog(join(folder, "large.log.gz"), repeated(datagrams, STRETCHES));
    const longer = await timeLog(
      join(folder, "longer.log.gz"),
      repeated(datagrams, STRETCHES * LONGER),
    );
    const rows = [large, longer].map(({ gzip, episodes }, index): Row => {
      const copies = STRETCHES * LONGER ** index;
      const ratio = episodes.seconds / gzip.seconds;
      return {
        work: `episodes on an emulated log of ${datagrams.length * copies} packets`,
        measured: `${episodes.seconds.toFixed(2)} s, ${ratio.toFixed(1)} times the baseline; ` +
          `${episodes.lines} of ${STRETCH.kicks * copies} free kicks`,
        baseline: `gzip -dc: ${gzip.seconds.toFixed(2)} s`,
        target: { text: `at most ${TARGETS.overGzip} times`, met: ratio <= TARGETS.overGzip },
      };
    });
    const growth = longer.episodes.seconds / large.episodes.seconds;
    const peaks = [large.episodes.megabytes, longer.episodes.megabytes];
    return [...rows, {
      work: `A log ${LONGER} times as long`,
      measured: `${growth.toFixed(1)} times the time`,
      baseline: null,
      target: { text: `at most ${TARGETS.overShorter} times`, met: growth <= TARGETS.overShorter },
    }, {
      work: "Peak memory on the two logs",
      measured: `${peaks.map((peak) => peak.toFixed(0)).join(" and ")} MB`,
      baseline: null,
      target: {
        text: `under ${TARGETS.megabytes} MB`,
        met: peaks.every((peak) => peak > 0 && peak < TARGETS.megabytes),
      },
    }];
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
