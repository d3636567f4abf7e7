/** `deno task bench [--all | SECTION...]`: measures each line beside its baseline, in one run. */
import { globSync } from "node:fs";
import { basename, join } from "node:path";
import config from "../../deno.json" with { type: "json" };

const HERE = import.meta.dirname!;
const SECTIONS = new Map(
  globSync("{accuracy,robots,speed}/*.ts", { cwd: HERE }).map((
    path,
  ) => [basename(path, ".ts"), path]),
);
/** What runs when no section is named. The others take minutes each. */
const QUICK = ["tick", "lateness", "distance", "relations"];
/** These run the match loop in their own process, and so take the V8 flags of the `field` task. */
const LIVE = ["tick", "heap"];

/** In a process of its own, so that one section's garbage and compiled code do not colour the next. */
async function run(name: string): Promise<void> {
  const live = LIVE.includes(name) ? [config.tasks.field.match(/--v8-flags=(\S+)/)![1]] : [];
  const flags = `--v8-flags=${["--expose-gc", ...live].join(",")}`;
  const args = ["run", "-A", flags, join(HERE, "run_section.ts"), SECTIONS.get(name)!];
  const { success } = await new Deno.Command(Deno.execPath(), { args }).spawn().status;
  if (!success) Deno.exitCode = 1;
}

const all = [...SECTIONS.keys()].sort();
const asked = Deno.args.includes("--all") ? all : Deno.args.length > 0 ? Deno.args : QUICK;
if (asked.some((name) => !all.includes(name))) {
  console.log(`Usage: deno task bench [--all | SECTION...]\n\nSections: ${all.join(", ")}`);
  console.log(`By default: ${QUICK.join(", ")}`);
  Deno.exit(Deno.args.includes("--help") ? 0 : 2);
}
for (const name of asked) await run(name);
