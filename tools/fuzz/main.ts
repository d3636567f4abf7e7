/** Feeds damaged input to the parsers. Each case has its own seed, so a finding can be repeated. */
import { parseArgs } from "node:util";
import { Random } from "../../src/core/random.ts";
import { cDecoder } from "./c_decoder.ts";
import { log } from "./log.ts";
import { packets } from "./packets.ts";
import { rcg } from "./rcg.ts";
import { serial } from "./serial.ts";
import type { FuzzCase, FuzzTarget } from "./target.ts";

const TARGETS: Readonly<Record<string, FuzzTarget>> = { packets, log, rcg, serial, c: cDecoder };

// Tuning
const DEFAULT_SECONDS = 10;

const USAGE = `Usage: deno task fuzz [TARGET...] [--seconds N] [--seed N]

Targets: ${Object.keys(TARGETS).join(", ")}; all by default.
  --seconds N  Time for each target (default ${DEFAULT_SECONDS}). 0 runs one case.
  --seed N     The first case's seed (default 1).`;

/** Returns whether every case passed. */
async function fuzz(name: string, run: FuzzCase, first: number, seconds: number): Promise<boolean> {
  const deadline = performance.now() + seconds * 1000;
  let seed = first;
  try {
    do await run(new Random(seed)); while (++seed, performance.now() < deadline);
  } catch (error) {
    console.error(error);
    console.log(`${name}: FAILED. Repeat with: deno task fuzz ${name} --seed ${seed} --seconds 0`);
    return false;
  }
  console.log(`${name}: ${seed - first} cases passed`);
  return true;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: "string" }, seed: { type: "string" }, help: { type: "boolean" } },
});
const names = positionals.length > 0 ? positionals : Object.keys(TARGETS);
const seconds = Number(values.seconds ?? DEFAULT_SECONDS);
const seed = Number(values.seed ?? 1);
const valid = names.every((name) => Object.hasOwn(TARGETS, name)) && seconds >= 0 &&
  Number.isInteger(seed);
if (values.help || !valid) {
  console.log(USAGE);
  Deno.exit(valid ? 0 : 2);
}

const folder = await Deno.makeTempDir({ prefix: "forestall-fuzz-" });
try {
  for (const name of names) {
    if (!await fuzz(name, TARGETS[name]!(folder), seed, seconds)) Deno.exitCode = 1;
  }
} finally {
  await Deno.remove(folder, { recursive: true });
}
