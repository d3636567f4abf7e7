/** Measures the one section that is named, and prints its rows. */
import { cpus } from "node:os";
import { basename } from "node:path";
import type { Measure, Row } from "./row.ts";

function formatRow({ work, measured, baseline, target }: Row): string {
  return [
    `  ${work}`,
    `    measured  ${measured}`,
    baseline && `    baseline  ${baseline}`,
    target && `    target    ${target.text}: ${target.met ? "met" : "MISSED"}`,
  ].filter(Boolean).join("\n");
}

const path = Deno.args[0]!;
const name = basename(path, ".ts");
const { measure }: { measure: Measure } = await import(`./${path}`);
console.log(`\n${name} (Deno ${Deno.version.deno}, ${cpus().length} cores, ${cpus()[0]?.model})`);
for (const row of await measure()) console.log(formatRow(row));
