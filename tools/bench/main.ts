/** `deno task bench [SECTION...]`: measures each line beside its baseline, in one run. */
import { cpus } from "node:os";
import type { Measure, Row } from "./row.ts";

const SECTIONS = new URL("./sections/", import.meta.url);

function formatRow({ work, measured, baseline, target }: Row): string {
  return [
    `  ${work}`,
    `    measured  ${measured}`,
    baseline && `    baseline  ${baseline}`,
    target && `    target    ${target.text}: ${target.met ? "met" : "MISSED"}`,
  ].filter(Boolean).join("\n");
}

const available = [...Deno.readDirSync(SECTIONS)].map(({ name }) => name.replace(/\.ts$/, ""))
  .sort();
const unknown = Deno.args.find((name) => !available.includes(name));
if (unknown !== undefined) {
  console.error(`There is no section "${unknown}"; choose from ${available.join(", ")}.`);
  Deno.exit(2);
}

console.log(`Deno ${Deno.version.deno}, ${cpus().length} cores, ${cpus()[0]?.model}`);
for (const name of Deno.args.length > 0 ? Deno.args : available) {
  const { measure }: { measure: Measure } = await import(new URL(`${name}.ts`, SECTIONS).href);
  console.log(`\n${name}`);
  for (const row of await measure()) console.log(formatRow(row));
}
