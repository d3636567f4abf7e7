/** What the scouting report and the match review share: one HTML file, with nothing to fetch. */
import { createHash } from "node:crypto";
import { type Content, element, Markup, tag } from "./markup.ts";
import pageStyle from "./page.css" with { type: "text" };
import pitchStyle from "./pitch_drawing.css" with { type: "text" };

export interface PageName {
  /** Such as "Scouting report". */
  readonly kind: string;
  /** Such as a team's name. */
  readonly subject: string;
}

export interface ReportPage extends PageName {
  /** The line under the heading. */
  readonly summary: Content;
  /** The page's own CSS, which follows the shared rules. */
  readonly style: string;
  /** A module of our own, which is the only script that the page may run. */
  readonly script?: string;
  /** By title, in order. */
  readonly sections: Readonly<Record<string, Content>>;
}

// Limits
/** A page's heading stands within this many bytes of its start, after the styles. */
const HEAD_BYTES = 65_536;

function metaOf({ script }: ReportPage): Markup {
  const hash = script && createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; style-src 'unsafe-inline'${
    hash ? `; script-src 'sha256-${hash}'` : ""
  }`;
  return new Markup(`<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">`);
}

function titleOf({ kind, subject }: PageName): Markup {
  return tag("title", `${kind}: ${subject}`);
}

function makerOf({ kind }: PageName): Markup {
  return tag("small", `Forestall ${kind.toLowerCase()}`);
}

/** The start of a file, which holds a page's heading and the line under it. */
export async function headOfPage(path: string): Promise<string> {
  using file = await Deno.open(path).catch(() => null);
  const start = new Uint8Array(HEAD_BYTES);
  await file?.read(start);
  return new TextDecoder().decode(start);
}

/** Whether a file is an earlier page of this name, which a new one may replace. */
export async function isPageNamed(name: PageName, path: string): Promise<boolean> {
  const head = await headOfPage(path);
  return head.includes(titleOf(name).source) && head.includes(makerOf(name).source);
}

export function pageSource(page: ReportPage): string {
  const sections = Object.entries(page.sections).map(([title, content]) => (
    { title, content, id: title.toLowerCase().replaceAll(" ", "-") }
  ));
  const style = new Markup(`<style>${pageStyle}${pitchStyle}${page.style}</style>`);
  const html = element(
    "html",
    { lang: "en-GB" },
    tag("head", metaOf(page), style, titleOf(page)),
    tag(
      "body",
      tag(
        "header",
        makerOf(page),
        tag("h1", page.subject),
        tag("p", page.summary),
        tag("nav", sections.map(({ title, id }) => element("a", { href: `#${id}` }, title))),
      ),
      sections.map(({ title, content, id }) =>
        element("section", { id }, tag("h2", title), content)
      ),
      page.script ? element("script", { type: "module" }, new Markup(page.script)) : null,
    ),
  );
  return `<!DOCTYPE html>\n${html.source}\n`;
}
