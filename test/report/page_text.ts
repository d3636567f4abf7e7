/** A report's text, line by line, and how it is compared with figures worked out elsewhere. */
import assert from "node:assert/strict";

const NUMBER = /-?\d+(?:\.\d+)?/g;
/** `episodes` rounds its points to this, and a model its tracks. */
const ROUNDING = 0.002;

export function sectionOf(html, id) {
  return html.match(new RegExp(`<section id="${id}">(.*?)</section>`, "s"))?.[1] ?? "";
}

/** Cells are parted by bars. Legends and notes explain, and count nothing. */
export function linesOf(html) {
  return html
    .replace(
      /<svg.*?<\/svg>/gs,
      (svg) => svg.match(/<text class="count".*?<\/text>/g)?.join(" ") ?? "",
    )
    .replace(/<ul class="legend">.*?<\/ul>|<h2>.*?<\/h2>/g, "")
    .replace(/<p class="note">([^<]*)<\/p>/g, (_, note) => /\d/.test(note) ? `${note}\n` : "")
    .replace(/<\/(td|th|dt)>/g, "|")
    .replace(/<\/(tr|p|dd|h3|li|div|figcaption)>|<ul>/g, "\n")
    .replace(/<[^>]*>/g, "")
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .replaceAll("\u00a0", " ")
    .split("\n").map((line) => line.trim().replace(/\|$/, "")).filter(Boolean);
}

/**
 * The words must be the same, so a figure that is not expected fails. An expected number is exact,
 * and the page must show it correctly rounded.
 */
export function assertLines(shown, expected) {
  const agree = (line, wanted = "") => {
    const exact = wanted.match(NUMBER)?.map(Number) ?? [];
    return line.replace(NUMBER, "#") === wanted.replace(NUMBER, "#") &&
      (line.match(NUMBER) ?? []).every((figure, at) =>
        Math.abs(figure - exact[at]) <= 0.5 * 0.1 ** (figure.split(".")[1]?.length ?? 0) + ROUNDING
      );
  };
  assert.deepEqual(
    shown,
    expected.map((line, at) => agree(shown[at] ?? "", line) ? shown[at] : line),
  );
}
