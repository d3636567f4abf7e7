/** What makes a page hard to read, found in a real browser. Each returns its faults in words. */
import type { Page } from "playwright-core";

const SMALLEST_TEXT = 9.9;
/** A4 within its margins, in CSS pixels. */
const PAPER = { width: 688, height: 1017 };

/** Sideways scrolling, text that is too small, and text that covers other text. */
export function layoutFaults(page: Page): Promise<string[]> {
  return page.evaluate((smallest) => {
    const root = document.documentElement;
    const faults = root.scrollWidth > root.clientWidth ? ["the page scrolls sideways"] : [];
    const boxes = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode, text = node.data.trim(), owner = node.parentElement;
      if (text === "" || !owner.checkVisibility()) continue;
      const size = parseFloat(getComputedStyle(owner).fontSize) * (owner.getScreenCTM?.().a ?? 1);
      if (size < smallest) faults.push(`"${text}" is ${size.toFixed(1)} px`);
      const range = new Range();
      range.selectNodeContents(node);
      for (const { left, right, top, bottom } of range.getClientRects()) {
        // A line's box is higher than its letters.
        boxes.push({ text, left, right, top: top + size / 4, bottom: bottom - size / 4 });
      }
    }
    boxes.sort((a, b) => a.top - b.top).forEach((box, at) => {
      for (let next = at + 1; boxes[next]?.top < box.bottom; next++) {
        const { left, right, text } = boxes[next];
        if (Math.min(right, box.right) - Math.max(left, box.left) > 1) {
          faults.push(`"${box.text}" covers "${text}"`);
        }
      }
    });
    return faults;
  }, SMALLEST_TEXT);
}

/**
 * Headings at a page's foot, and cards cut in two. Columns stand in for pages, which a script
 * cannot see; the browser breaks both by the same rules. Several heights move the breaks about.
 */
export async function printFaults(page: Page): Promise<string[]> {
  await page.emulateMedia({ media: "print" });
  await page.setViewportSize(PAPER);
  const faults = await layoutFaults(page);
  return faults.concat(
    await page.evaluate(({ width, height }) =>
      [0, 50, 100, 150, 200, 250].flatMap((less) => {
        document.body.style = `height: ${
          height - less
        }px; columns: ${width}px; gap: 0; column-fill: auto`;
        const pageOf = (part) => Math.floor(part.getClientRects()[0].left / width);
        const solid = [
          ...document.querySelectorAll(
            "h2, h3, svg, tr, section > p:not(.note), section li:not(.legend *)",
          ),
        ];
        const alone = solid.filter((part, at) =>
          part.matches("h2, h3") && pageOf(part) !== pageOf(solid[at + 1])
        );
        const cut = [...document.querySelectorAll("article, .card, figure")].filter((part) =>
          part.getClientRects().length > 1
        );
        const name = (part) => part.textContent.slice(0, 30);
        return [
          ...alone.map((part) => `"${name(part)}" is alone`),
          ...cut.map((part) => `"${name(part)}" is cut`),
        ];
      }), PAPER),
  );
}
