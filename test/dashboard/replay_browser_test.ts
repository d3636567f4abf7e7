/** The replay's page, on a spar that a policy loses by standing aside. */
import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { assertNear } from "../support/assert.ts";
import { until } from "../support/until.ts";
import { browserTest, isDark, shows } from "./browser.ts";
import { serveCommand, tempFolder } from "./command.ts";

const TEAM = "<img src=x onerror=alert(1)>";
const LABEL = "<script>alert(2)</script>";
const POLICY = `export default {
  decide: ({ robots, time, since }) => ({
    orders: robots.map(({ id }) => ({ id, target: { x: -1 - id / 2, y: 2.8 }, role: "${LABEL}" })),
    drawings: [{ form: "circle", at: { x: 0, y: 0 }, radius: 2, layer: "${LABEL}", colour: "red" }],
    values: { "${LABEL}": time - since, tiny: 0.000123, count: 12345 },
  }),
};`;

browserTest("a spar is watched, and its recording scrubbed", async (page, errors, test) => {
  using folder = tempFolder();
  const [policy, config] = ["aside.ts", "team.toml"].map((name) => join(folder.path, name));
  Deno.writeTextFileSync(policy, POLICY);
  Deno.writeTextFileSync(config, `team = "${TEAM}"\npolicy = "aside.ts"`);
  const picture = () => page.locator("#pitch").evaluate((canvas) => canvas.toDataURL());
  const time = async () => Number((await page.getAttribute("#link", "href"))!.slice("#t=".length));
  /** How far `action` moves the playhead, in seconds. */
  async function moved(action: () => Promise<unknown>) {
    const from = await time();
    await action();
    await page.locator(`#link:not([href="#t=${from}"])`).waitFor();
    return await time() - from;
  }

  await test.step("a policy's roles, layers and plots show, as text", async () => {
    const match = ["--opponent", "chaser", "--half-length", "8", "--nominal"];
    const own = ["--config", config, "--record", folder.path];
    await using spar = await serveCommand("spar", "--watch", ...match, ...own);
    await page.goto(spar.url);
    await shows(page, "#replay-state", /^Playing$/);
    await page.locator("#events .kick button").first().click();
    await shows(page, "#replay-state", /^Paused$/);
    for (const place of ["#orders bdi", "#layers bdi", "#plots bdi"]) {
      await shows(page, place, LABEL);
    }
    await shows(page, "#score", TEAM);
    await shows(page, "#plots li", /tiny0\.000123/);
    await shows(page, "#plots li", /count12,345/);
    const drawn = await picture();
    await page.locator("#layers .policy input").uncheck();
    while (await picture() === drawn) await sleep(20);
    Deno.kill(spar.pid, "SIGINT");
    assert.equal(await spar.exitCode, 0);
  });

  const [log] = globSync(join(folder.path, "*.log"));
  await using replay = await serveCommand("replay", log, "--team", TEAM, "--fast");

  await test.step("with --fast the page loads, and holds the replay open at its end", async () => {
    await page.goto(replay.url);
    await shows(page, "#replay-state", /^The end$/);
    assert.equal(await page.locator("#stop").isVisible(), false);
  });

  await test.step("a conceded goal shows the forecast, and today's orders beside those then", async () => {
    await page.selectOption("#filter", { label: "Goals conceded" });
    assert.ok(await moved(() => page.locator("#events li:visible").first().click()) < 0);
    await shows(page, "#call .options li", /\d+%/);
    await shows(page, "#forecast-then", /to .* \(\d+%\)/);
    await shows(page, "#outcomes", /^#1, in .* shot/);
    const rows = await page.locator("#orders > li").allTextContents();
    assert.equal(rows.filter((row) => /to \(.*then: .*to \(/.test(row)).length, 6);
    await shows(page, "#orders .then.differs", LABEL);
    await shows(page, "#orders li", /keeper · to \(/);
    assertNear(await moved(() => page.getByText("−5 s").click()), -5, 0.11);
    assertNear(await moved(() => page.locator("#marks .goal").click()), 5, 0.11);
  });

  await test.step("a link opens the same moment", async () => {
    const moment = await time();
    assertNear(await moved(() => page.getByText("+5 s").click()), 5, 0.11);
    await page.goto("about:blank");
    await page.goto(`${replay.url}#t=${moment}`);
    await page.locator(`#link[href="#t=${moment}"]`).waitFor();
  });

  await test.step("the keys do the usual", async () => {
    const press = (key: string) => moved(() => page.keyboard.press(key));
    assertNear(await press("ArrowRight"), 0.01, 0.002);
    assertNear(await press("ArrowLeft"), -0.01, 0.002);
    assertNear(await press("Shift+ArrowRight"), 5, 0.11);
    await page.locator('#events li:visible [tabindex="0"]').focus();
    await page.keyboard.press("End");
    await page.keyboard.press("ArrowUp");
    // Had the list's keys jumped, this step would start from elsewhere.
    assertNear(await press("ArrowRight"), 0.01, 0.1);
    assert.ok(await press("Enter") < -4);
    // The space bar plays from the row that was chosen, after a click, and on Play itself.
    for (
      const prepare of [
        () => {},
        () => page.getByText("Step back").click(),
        () => page.focus("#play"),
      ]
    ) {
      await prepare();
      for (const state of [/^Playing/, /^Paused/]) {
        await page.keyboard.press("Space");
        await shows(page, "#replay-state", state);
      }
    }
  });

  await test.step("it is dragged, and plays backwards", async () => {
    const { x, y, width, height } = (await page.locator("#scrub").boundingBox())!;
    await page.mouse.move(x + width / 4, y + height / 2);
    assert.ok(await moved(() => page.mouse.down()) < 0);
    assert.ok(await moved(() => page.mouse.move(x + width / 2, y + height / 2)) > 0);
    await page.mouse.up();
    await page.fill("#speed", "40");
    assert.ok(await moved(() => page.getByText("Reverse").click()) < 0);
    await shows(page, "#clock", "0:00.0");
  });

  await test.step("it has both themes, and fits a phone", async () => {
    await page.setViewportSize({ width: 390, height: 800 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    assert.ok((await page.locator("#events").boundingBox())!.height > 200);
    assert.deepEqual([await isDark(page, "light"), await isDark(page, "dark")], [false, true]);
  });

  await test.step("it ends once the page has gone, and not before", async () => {
    await page.click("#play");
    await shows(page, "#replay-state", "The end");
    let ended = false;
    void replay.exitCode.then(() => ended = true);
    await sleep(500);
    assert.equal(ended, false);
    await page.goto("about:blank");
    await until(() => ended);
    assert.equal(await replay.exitCode, 0);
  });

  assert.deepEqual(errors, []);
});
