/** How long the replay's page takes to show a point of a match, in a real browser. */
import { Random } from "../../../src/core/random.ts";
import { median } from "../../../src/core/statistics.ts";
import { milliseconds } from "../../../src/core/words.ts";
import { logOf } from "../forecast/labelled_matches.ts";
import { withPage } from "../../../test/dashboard/browser.ts";
import { serveCommand } from "../../../test/dashboard/command.ts";
import type { Row } from "../row.ts";

const JUMPS = 100;
const LONGEST_JUMP = 0.3;

/** Runs in the page: from the slider's move until the frame there has been painted. */
const TIMED_JUMP = `async (share) => {
  const slider = document.getElementById("scrub"), link = document.getElementById("link");
  const before = link.href, began = performance.now();
  slider.value = share * slider.max;
  slider.dispatchEvent(new Event("input"));
  while (link.href === before) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return (performance.now() - began) / 1000;
}`;

export async function measure(): Promise<Row[]> {
  const work = "A jump in the replay of a Division A match";
  if (!Deno.env.get("FORESTALL_TEST_DATA")) {
    return [{ work, measured: "skipped: set FORESTALL_TEST_DATA", baseline: null, target: null }];
  }
  const random = new Random(1), jumps: number[] = [];
  let opening = 0, indexing = 0, length = 0;
  await withPage(async (page) => {
    const began = performance.now(), elapsed = (): number => (performance.now() - began) / 1000;
    await using replay = await serveCommand(
      "replay",
      logOf("sumatra-a1"),
      "--team",
      "Sumatra Blue",
    );
    await page.goto(replay.url);
    await page.click("#play");
    opening = elapsed();
    await page.locator("#replay-state", { hasText: /^Paused$/ }).waitFor({ timeout: 0 });
    indexing = elapsed();
    length = Number(await page.getAttribute("#scrub", "max"));
    while (jumps.length < JUMPS) {
      jumps.push(await page.evaluate(`(${TIMED_JUMP})(${random.next()})`));
    }
  });
  const worst = Math.max(...jumps);
  return [{
    work,
    measured: `median ${milliseconds(median(jumps))}, worst ${milliseconds(worst)} of ${JUMPS}; ` +
      `usable after ${opening.toFixed(1)} s`,
    baseline: `running through its ${length.toFixed(0)} s once takes ${indexing.toFixed(0)} s`,
    target: { text: `at most ${LONGEST_JUMP} s`, met: worst <= LONGEST_JUMP },
  }];
}
