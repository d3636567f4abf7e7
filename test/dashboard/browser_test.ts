import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type CommandsMessage, MessageReader } from "../../firmware-protocol/messages.ts";
import { isStop } from "../../firmware-protocol/values.ts";
import { until } from "../support/until.ts";
import { browserTest, isDark, shows } from "./browser.ts";
import { serveCommand, tempFolder } from "./command.ts";

const TEAM = "<script>alert(1)</script>";
/** About a second of them. */
const MANY_FRAMES = 100;

/** The bytes that reached the emulated dongle. */
class Wire {
  constructor(readonly path: string) {}

  frames(from = 0) {
    const bytes = existsSync(this.path) ? Deno.readFileSync(this.path) : new Uint8Array();
    return new MessageReader().push(bytes)
      .filter((message): message is CommandsMessage => message.type === "commands").slice(from);
  }

  async moves() {
    const from = this.frames().length;
    await until(() =>
      this.frames(from).some(({ commands }) => commands.some(({ forward }) => forward !== 0))
    );
  }

  /** The index of the first frame from now on that holds only stops. */
  async stops() {
    const from = this.frames().length;
    const first = () => this.frames(from).findIndex(({ commands }) => commands.every(isStop));
    await until(() => first() >= 0);
    return from + first();
  }

  /** Waits for many more frames, and checks every one since `from`. */
  async staysStopped(from: number) {
    const enough = this.frames().length + MANY_FRAMES;
    await until(() => this.frames().length >= enough);
    const commands = this.frames(from).flatMap((frame) => frame.commands);
    assert.ok(commands.length > 0);
    assert.deepEqual(commands.filter((command) => !isStop(command)), []);
  }
}

browserTest("the dashboard on a dry run", async (page, errors, test) => {
  using folder = tempFolder();
  const wire = new Wire(join(folder.path, "wire.bin"));
  await using field = await serveCommand(
    "field",
    "--dry-run",
    "--capture",
    wire.path,
    "--team",
    TEAM,
  );
  const requested = new Set<string>();
  page.on("request", (request) => requested.add(new URL(request.url()).origin));
  await page.goto(field.url);

  async function stopped() {
    await shows(page, "#robots", "Stopped by the operator");
    return await wire.stops();
  }

  await test.step("shows a forecast with its reasons, and the team's name as text", async () => {
    await shows(page, "#call h3", /to robot \d+/);
    await shows(page, "#call .reasons li", /robot \d+ \(\d+%\)/);
    await shows(page, "#orders li", /\d V/);
    assert.ok((await page.locator("#score bdi").allTextContents()).includes(TEAM));
  });

  await test.step("has both themes, and each robot's order and link", async () => {
    assert.deepEqual([await isDark(page, "light"), await isDark(page, "dark")], [false, true]);
    await shows(page, "#orders li", /keeper · to \(.*no ball\s*link up/);
    await shows(page, "#plots li", /Ball speed/);
    assert.equal(await page.locator("#replay").isVisible(), false);
  });

  await test.step("stops the robots on the wire, and a second press does not release", async () => {
    await wire.moves();
    await page.click("#stop");
    const from = await stopped();
    await page.dblclick("#stop");
    await page.focus("#release");
    await page.keyboard.press("Space");
    await page.reload();
    await wire.staysStopped(from);
    await stopped();
  });

  await test.step("lets them move again on release", async () => {
    await page.click("#release");
    await wire.moves();
  });

  await test.step("stops them on the space bar", async () => {
    await page.focus("#layers input");
    await page.keyboard.press("Space");
    await wire.staysStopped(await stopped());
    await page.click("#release");
    await wire.moves();
  });

  await test.step("owns up when the process hangs, and delivers the stop afterwards", async () => {
    Deno.kill(field.pid, "SIGSTOP");
    await shows(page, "#offline", "cannot stop the robots");
    await page.keyboard.press("Space");
    await shows(page, "#robots", "Stop NOT delivered");
    Deno.kill(field.pid, "SIGCONT");
    await wire.staysStopped(await stopped());
    await page.locator("#offline").waitFor({ state: "hidden" });
  });

  await test.step("owns up when the process has ended", async () => {
    await field.kill();
    await shows(page, "#offline", "cannot stop the robots");
  });

  assert.deepEqual(errors, []);
  assert.deepEqual([...requested], [new URL(field.url).origin]);
});

browserTest("the dashboard referees a practice", async (page, errors) => {
  using folder = tempFolder();
  const wire = new Wire(join(folder.path, "wire.bin"));
  await using field = await serveCommand(
    "field",
    "--practice",
    "--dry-run",
    "--capture",
    wire.path,
  );
  await page.goto(field.url);
  await shows(page, "#practice-setting", "4.6 by 3.6 m");
  await wire.staysStopped(0);

  await page.click("#team summary");
  await page.getByLabel("Kicker broken: robot 1").click();
  await page.locator('[data-command="mended:1"][aria-pressed="true"]').waitFor();

  // One metre right of the centre spot, and half a metre up.
  const { width, height } = (await page.locator("#pitch").boundingBox())!;
  const scale = Math.min(width / 4.6, height / 3.6);
  let answer;
  // On a loaded machine vision may be silent for a moment, and the command is then refused.
  do {
    const answered = page.waitForResponse(/\/do\/place/);
    await page.click("#place");
    await page.click("#pitch", { position: { x: width / 2 + scale, y: height / 2 - scale / 2 } });
    answer = await answered;
    assert.match(answer.url(), /place:(1\.0[01]|0\.99),0\.(5[01]|49)$/);
  } while (!answer.ok());
  await wire.moves();

  await page.click("#stop");
  await shows(page, "#robots", "Stopped by the operator");
  const from = await wire.stops();
  await page.getByText("Our free kick").click();
  await shows(page, "#refusal", "release it first");
  await page.click("#release");
  await wire.staysStopped(from);
  assert.deepEqual(errors, []);
});
