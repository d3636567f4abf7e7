/** What the scouting report and the match review share: one HTML file, with nothing to fetch. */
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
  /** By title, in order. */
  readonly sections: Readonly<Record<string, Content>>;
}

const META = new Markup(`<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`);

// Limits
/** A page's heading stands within this many bytes of its start, after the styles. */
const HEAD_BYTES = 65_536;

function titleOf({ kind, subject }: PageName): Markup {
  return tag("title", `${kind}: ${subject}`);
}

function makerOf({ kind }: PageName): Markup {
  return tag("small", `Forestall ${kind.toLowerCase()}`);
}

/** Whether a file is an earlier page of this name, which a new one may replace. */
export async function isPageNamed(name: PageName, path: string): Promise<boolean> {
  using file = await Deno.open(path).catch(() => null);
  const start = new Uint8Array(HEAD_BYTES);
  await file?.read(start);
  const head = new TextDecoder().decode(start);
  return head.includes(titleOf(name).source) && head.includes(makerOf(name).source);
}

/** The page runs no script. */
export function pageSource(page: ReportPage): string {
  const sections = Object.entries(page.sections).map(([title, content]) => (
    { title, content, id: title.toLowerCase().replaceAll(" ", "-") }
  ));
  const style = new Markup(`<style>${pageStyle}${pitchStyle}${page.style}</style>`);
  const html = element(
    "html",
    { lang: "en-GB" },
    tag("head", META, style, titleOf(page)),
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
    ),
  );
  return `<!DOCTYPE html>\n${html.source}\n`;
}
