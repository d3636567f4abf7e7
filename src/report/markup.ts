/** Builds HTML and SVG in which every string is text, so that no name can become markup. */
import { printable } from "../core/names.ts";

export class Markup {
  constructor(readonly source: string) {}
}

/** `null` and `false` leave nothing. */
export type Content = Markup | string | number | null | false | readonly Content[];
type Attributes = Readonly<Record<string, string | number>>;

function sourceOf(content: Content): string {
  if (content === null || content === false) return "";
  if (content instanceof Markup) return content.source;
  if (typeof content === "object") return content.map(sourceOf).join("");
  return printable(`${content}`).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

export function element(name: string, attributes: Attributes, ...content: Content[]): Markup {
  const listed = Object.entries(attributes).map(([key, value]) => ` ${key}="${sourceOf(value)}"`);
  return new Markup(`<${name}${listed.join("")}>${sourceOf(content)}</${name}>`);
}

/** `selector` is a name with optional classes, such as `p.note`. */
export function tag(selector: string, ...content: Content[]): Markup {
  const [name, ...classes] = selector.split(".");
  return element(name!, classes.length > 0 ? { class: classes.join(" ") } : {}, content);
}

export function table(heading: readonly Content[], rows: readonly (readonly Content[])[]): Markup {
  return tag(
    "table",
    tag("thead", tag("tr", heading.map((cell) => tag("th", cell)))),
    tag("tbody", rows.map((cells) => tag("tr", cells.map((cell) => tag("td", cell))))),
  );
}

/** A table of many figures. On a phone, each row's first cell stands above the others. */
export function wideTable(
  heading: readonly Content[],
  rows: readonly (readonly Content[])[],
): Markup {
  return tag("div.wide", table(heading, rows));
}

/** A row for each thing. On a phone the rows wrap, and each cell carries its own heading. */
export function recordTable(
  heading: readonly string[],
  rows: readonly (readonly Content[])[],
): Markup {
  const named = (cell: Content, at: number): Markup =>
    element("span", { "data-name": heading[at]! }, cell);
  return tag("div.records", table(heading, rows.map((cells) => cells.map(named))));
}

/** Nothing for no sentences. */
export function findingsBox(title: string, sentences: readonly string[]): Content {
  const items = sentences.map((text) => tag("li", text));
  return items.length > 0 && tag("div.advice", tag("b", title), tag("ul", items));
}

export function facts(entries: Readonly<Record<string, Content>>): Markup {
  const rows = Object.entries(entries).map(([term, text]) => [tag("dt", term), tag("dd", text)]);
  return tag("dl", rows);
}

/** A drawing, with `label` for those who cannot see it. */
export function drawing(viewBox: readonly number[], label: string, ...content: Content[]): Markup {
  return element("svg", { viewBox: viewBox.join(" "), role: "img", "aria-label": label }, content);
}
