/** `deno task bench [--all | SECTION...]`: measures each line beside its baseline, in one run. */
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import type { Measure, Row } from "./row.ts";

const SECTIONS = new URL("./sections/", import.meta.url);
/** What runs when no section is named. The others take minutes each. */
const QUICK = ["tick", "lateness", "stops", "distance", "relations", "clustering"];

function formatRow({ work, measured, baseline, target }: Row): string {
  return [
    `  ${work}`,
    `    measured  ${measured}`,
    baseline && `    baseline  ${baseline}`,
    target && `    target    ${target.text}: ${target.met ? "met" : "MISSED"}`,
  ].filter(Boolean).join("\n");
}

async function runHere(name: string): Promise<void> {
  const { measure }: { measure: Measure } = await import(new URL(`${name}.ts`, SECTIONS).href);
  console.log(`\n${name} (Deno ${Deno.version.deno}, ${cpus().length} cores, ${cpus()[0]?.model})`);
  for (const row of await measure()) console.log(formatRow(row));
}

/** So that one section's garbage and compiled code do not colour the next one's figures. */
async function runInOwnProcess(name: string): Promise<void> {
  const args = ["task", "-q", "bench", name];
  const cwd = fileURLToPath(new URL("../..", import.meta.url));
  const { success } = await new Deno.Command(Deno.execPath(), { args, cwd }).spawn().status;
  if (!success) Deno.exitCode = 1;
}

const all = [...Deno.readDirSync(SECTIONS)].map(({ name }) => name.replace(/\.ts$/, "")).sort();
const asked = Deno.args.includes("--all") ? all : Deno.args.length > 0 ? Deno.args : QUICK;
if (asked.some((name) => !all.includes(name))) {
  console.log(`Usage: deno task bench [--all | SECTION...]\n\nSections: ${all.join(", ")}`);
  console.log(`By default: ${QUICK.join(", ")}`);
  Deno.exit(Deno.args.includes("--help") ? 0 : 2);
}
if (asked.length === 1) await runHere(asked[0]!);
else for (const name of asked) await runInOwnProcess(name);
