/** Drops case, accents, spacing and punctuation: "RobôCIn" and "robocin" fold alike. */
function fold(name: string): string {
  return name.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

function wordsOf(name: string): string[] {
  return name.normalize("NFKD").replace(/\p{M}/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Whether a folded `part` is one of the name's words, or several in a row. */
function hasWords(name: string, part: string): boolean {
  const words = wordsOf(name).map(fold);
  return words.some((_, first) => {
    let run = "";
    for (let next = first; next < words.length && run.length < part.length; next++) {
      run += words[next];
    }
    return run === part;
  });
}

/**
 * The names that `wanted` may mean where robots will drive on the answer: those equal to it as
 * typed, else whatever their case and accents, else those that hold it as whole words. More than
 * one result means that it is ambiguous.
 */
export function matchWords(wanted: string, names: Iterable<string>): string[] {
  const candidates = [...new Set(names)];
  if (candidates.includes(wanted)) return [wanted];
  const part = fold(wanted);
  if (part === "") return [];
  const equal = candidates.filter((name) => fold(name) === part);
  return equal.length > 0 ? equal : candidates.filter((name) => hasWords(name, part));
}

/** For choosing among the teams of a log, where a part of a word will do if no whole word fits. */
export function matchNames(wanted: string, names: Iterable<string>): string[] {
  const candidates = [...new Set(names)];
  const whole = matchWords(wanted, candidates);
  const part = fold(wanted);
  if (whole.length > 0 || part === "") return whole;
  return candidates.filter((name) => fold(name).includes(part));
}

/** Whether two spellings name one team. */
export function sameName(a: string, b: string): boolean {
  return a === b || (fold(a) !== "" && fold(a) === fold(b));
}

/** Makes outside text safe for a terminal: control and direction characters become visible. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

// Limits
const FILE_NAME_PART_LENGTH = 40;

/** Makes outside text safe as part of a file name. */
export function fileNamePart(text: string): string {
  return [...wordsOf(text).join("_") || "team"].slice(0, FILE_NAME_PART_LENGTH).join("");
}

import { messageOf, Refusal } from "./refusal.ts";

// Limits
const LISTED_TEAMS = 12;

function quoted(names: readonly string[]): string {
  return names.slice(0, LISTED_TEAMS).map((name) => `"${printable(name)}"`).join(", ");
}

/** The one team that `wanted` means among those named in some logs; a refusal otherwise. */
export function resolveTeam(wanted: string, teams: readonly string[]): string {
  const meant = matchNames(wanted, teams);
  if (meant.length > 0 && meant.every((name) => sameName(name, meant[0]!))) return meant[0]!;
  throw new Refusal(
    meant.length > 0
      ? `The name ${quoted([wanted])} fits ${quoted(meant)}; give more of it.`
      : teams.length > 0
      ? `No team in the logs is called ${quoted([wanted])}; choose from ${quoted(teams)}.`
      : "The logs name no team; give logs that hold the referee's messages as well as vision.",
  );
}

/** The system's own words for a failure, printable, without the call and path that Deno appends. */
export function causeOf(error: unknown): string {
  return printable(messageOf(error).replace(/ \(os error.*/s, "").toLowerCase());
}
