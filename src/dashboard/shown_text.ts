/** Outside text as the page gets it. */
import { printable } from "../core/names.ts";

// Limits
/** Characters, which keeps an update small. */
const LONGEST_NAME = 60;
const LONGEST_SENTENCE = 400;

export function shownName(name: string): string {
  return printable(name.slice(0, LONGEST_NAME));
}

export function shownSentence(sentence: string): string {
  return printable(sentence.slice(0, LONGEST_SENTENCE));
}
