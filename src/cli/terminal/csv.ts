/** Records as comma-separated values (RFC 4180), with the fields that they have in JSON. */
import { toggle } from "../../config/setting.ts";
import { printable } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import { printJson, printLines } from "./output.ts";

export const CSV_FLAG = { csv: toggle("print the JSON form's fields as CSV, with a header row") };

// Format
/** A spreadsheet runs a cell that starts so. Some also start a new cell at a semicolon. */
const FORMULA_START = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/gu;

/** Null is an empty cell, and a list or an object is its JSON. */
function cell(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "number" || typeof value === "boolean") return `${value}`;
  const text = printable(typeof value === "string" ? value : JSON.stringify(value));
  return `"${text.replace(FORMULA_START, "$1'").replaceAll('"', '""')}"`;
}

/** Prints each record in the form that the flags ask for; null where they ask for neither. */
export function recordPrinter<Entry extends object>(
  { json, csv }: { readonly json?: boolean | undefined; readonly csv?: boolean | undefined },
  fields: readonly (keyof Entry & string)[],
): ((entry: Entry) => void) | null {
  if (json && csv) throw new Refusal("Give --json or --csv, not both.");
  if (!csv) return json ? printJson : null;
  printLines([fields.join(",")]);
  return (entry) => printLines([fields.map((field) => cell(entry[field])).join(",")]);
}
