/** Records as comma-separated values (RFC 4180), with the fields that they have in JSON. */
import { toggle } from "../../config/setting.ts";
import { printable } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import { jsonLine, printLines } from "./output.ts";

export const CSV_FLAG = { csv: toggle("print the JSON form's fields as CSV, with a header row") };

// Format
/** A spreadsheet runs a cell that starts so. Some also start a new cell at a semicolon. */
const FORMULA_START = /(^|;)(?=[\s\p{Cf}"]*[=+\-@＝＋－＠])/gu;

/** Null is an empty cell, and a list or an object is its JSON. */
function cell(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "number") return Number.isFinite(value) ? `${value}` : "";
  if (typeof value === "boolean") return `${value}`;
  const text = printable(typeof value === "string" ? value : JSON.stringify(value));
  return `"${text.replace(FORMULA_START, "$1'").replaceAll('"', '""')}"`;
}

/**
 * Prints records in the form that the flags ask for; null where they ask for neither. The header
 * comes with the first call, even one with no records, so that an earlier refusal prints nothing.
 */
export function recordPrinter<Entry extends object>(
  { json, csv }: { readonly json?: boolean | undefined; readonly csv?: boolean | undefined },
  fields: readonly (keyof Entry & string)[],
): ((entries: readonly Entry[]) => void) | null {
  if (json && csv) throw new Refusal("Give --json or --csv, not both.");
  if (!json && !csv) return null;
  const header = csv ? [fields.join(",")] : [];
  const row = (entry: Entry): string => fields.map((field) => cell(entry[field])).join(",");
  return (entries) => {
    const lines = [...header.splice(0), ...entries.map(csv ? row : jsonLine)];
    if (lines.length > 0) printLines(lines);
  };
}
