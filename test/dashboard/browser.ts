import { delimiter, join } from "node:path";
import { existsSync } from "node:fs";
import { chromium, type Page } from "playwright-core";

const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];
/** These keep Chromium from reaching for anything beyond the page under test. */
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const PATIENCE_MILLISECONDS = 90_000;

/** A wrong FORESTALL_BROWSER is taken as given, so that the tests fail on it. */
const BROWSER = Deno.env.get("FORESTALL_BROWSER") ||
  (Deno.env.get("PATH") ?? "").split(delimiter)
    .flatMap((folder) => BROWSER_NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

/** Hands `use` a page, and the list of its script errors and policy violations so far. */
export async function withPage(use: (page: Page, errors: string[]) => Promise<void>) {
  const browser = await chromium.launch({ executablePath: BROWSER!, args: FLAGS });
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    const errors: string[] = [];
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("dialog", (dialog) => errors.push(`A dialog opened: ${dialog.message()}`));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) errors.push(message.text());
    });
    await use(page, errors);
  } finally {
    await browser.close();
  }
}

export function browserTest(
  name: string,
  body: (page: Page, errors: string[], test: Deno.TestContext) => Promise<void>,
) {
  if (BROWSER === undefined) {
    console.warn(`Skipping "${name}": install Chromium, or name it in FORESTALL_BROWSER.`);
  }
  Deno.test({
    name,
    ignore: BROWSER === undefined,
    fn: (test) => withPage((page, errors) => body(page, errors, test)),
  });
}

export function shows(page: Page, selector: string, hasText: string | RegExp) {
  return page.locator(selector, { hasText }).first().waitFor();
}

export async function isDark(page: Page, colorScheme: "light" | "dark") {
  await page.emulateMedia({ colorScheme });
  const colour = await page.evaluate<string>("getComputedStyle(document.body).backgroundColor");
  return Number(/\d+/.exec(colour)![0]) < 128;
}
