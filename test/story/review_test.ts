import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { writeLog } from "../../src/league/logs/log_writer.ts";
import { browserTest } from "../dashboard/browser.ts";
import { layoutFaults, printFaults } from "../report/layout.ts";
import { assertNear } from "../support/assert.ts";
import { assertRefused, jsonLines, scratchFolder, task } from "../support/cli.ts";
import { storyOf, StoryStage, wireEvent } from "./staged.ts";

const HOSTILE = `</title></script><img src=x onerror="alert(1)">'&amp;`;
const ROLE = `<script>alert(2)</script>`;

/** A pass, a goal that is confirmed long after it, and a foul. */
function stagedMatch(opponent = "Wasps") {
  const stage = new StoryStage();
  stage.stand("blue", 3, { x: 3, y: -3 });
  stage.sheet("yellow", { name: opponent });
  stage.freeKick();
  stage.kick();
  stage.run(2);
  stage.shoot();
  stage.extra = wireEvent(28, [2, 3], "a");
  stage.run(2.5);
  stage.time += 40;
  stage.sheet("yellow", { score: 1 });
  return stage;
}

Deno.test("a recording's review counts what episodes lists, and shows the orders given", async () => {
  using scratch = scratchFolder();
  const [{ recordings }] = jsonLines(
    await task("spar", "--kicks", "2", "--no-forecast", "--record", scratch.path, "--json"),
  );
  const log = recordings[0].log, out = scratch.file("review.html");
  const kicks = jsonLines(await task("episodes", log, "--all", "--json"));
  const [review] = jsonLines(
    await task("review", log, "--team", "forestall", "--out", out, "--no-learn", "--json"),
  );
  const count = (fits = (_) => true) => ({
    ours: kicks.filter((kick) => kick.team === review.team && fits(kick)).length,
    theirs: kicks.filter((kick) => kick.team === review.opponent && fits(kick)).length,
  });
  assert.ok(count().theirs >= 2);
  assert.deepEqual(review.kicks, count());
  assert.deepEqual(review.freeKicks, count(({ restart }) => restart === "free kick"));
  assert.deepEqual(review.shots, count(({ outcome }) => outcome === "shot"));
  assert.deepEqual(review.passesReceived, count(({ outcome }) => outcome === "pass"));
  assert.equal(review.interceptions.ours, count(({ outcome }) => outcome === "intercepted").theirs);
  assert.deepEqual([review.out, review.failures, review.gaps], [out, 0, 0]);

  const page = Deno.readTextFileSync(out);
  const carded = new Set([...page.matchAll(/data-kick="(\d+)"/g)].map(([, number]) => +number));
  kicks.forEach(({ team, outcome }, at) => {
    if (team === review.opponent || outcome === "shot") assert.ok(carded.has(at + 1));
  });
  assert.match(page, /<dt>Orders then<\/dt><dd><ul class="roles">/);
  assert.doesNotMatch(page, /would order/);
});

Deno.test("review replaces only its own match's review, reads a cut log, and refuses the rest", async () => {
  using scratch = scratchFolder();
  const [log, other, blind, out] = ["a.log", "b.log", "c.log", "a.html"].map(scratch.file);
  const { datagrams } = stagedMatch();
  await writeLog(log, datagrams);
  await writeLog(other, datagrams.slice(5));
  await writeLog(blind, datagrams.filter(({ stream }) => stream !== "referee"));
  Deno.writeTextFileSync(scratch.file("2d.rcg"), "ULG5\n");
  const review = (path: string, to = out, team = "Herons") =>
    task("review", path, "--team", team, "--out", to, "--no-learn", "--json");
  assert.equal(jsonLines(await review(log))[0].goals.theirs, 1);
  Deno.truncateSync(log, Math.floor(Deno.statSync(log).size * 0.8));
  const [cut] = jsonLines(await review(log));
  assert.deepEqual([cut.damaged, cut.goals.theirs, cut.kicks.theirs], [true, 0, 2]);
  const page = Deno.readTextFileSync(out);
  assert.match(page, /class="caution">This review covers only what could be read/);

  const fresh = scratch.file("b.html");
  assertRefused(await review(other), /is not a review of this match, and would be lost/);
  assertRefused(await review(log, other), /is a match log, which would be lost/);
  assertRefused(await review(other, fresh, "Owls"), /No team .* "Owls"; choose from "Wasps"/);
  assertRefused(await review(blind, fresh), /the referee's messages/);
  assertRefused(await review(scratch.file("2d.rcg"), fresh), /is a 2D simulation log/);
  assert.equal(Deno.readTextFileSync(out), page);
  assert.throws(() => Deno.statSync(fresh));
});

Deno.test("where a joined log's clock steps back, the review's times run on", async () => {
  using scratch = scratchFolder();
  const [log, out] = ["a.log", "a.html"].map(scratch.file);
  const [first, second] = [stagedMatch().datagrams, stagedMatch("Owls").datagrams];
  await writeLog(log, [
    ...first,
    ...second.map((one) => ({ ...one, received: one.received - 900 })),
  ]);
  jsonLines(await task("review", log, "--team", "Herons", "--out", out, "--no-learn", "--json"));
  const page = Deno.readTextFileSync(out);
  const goals = [...page.matchAll(/>(−?\d+):(\d\d)<\/time> Goal for (\w+)/g)];
  assert.deepEqual(goals.map((goal) => goal[3]), ["Wasps", "Owls"]);
  const [early, late] = goals.map(([, minutes, seconds]) => 60 * minutes + +seconds);
  assertNear(late - early, first.at(-1).received - first[0].received, 1);
  assert.match(page, /seems to join several matches/);
});

browserTest("the review page in a browser", async (page, errors, test) => {
  using scratch = scratchFolder();
  const [log, out, policy] = ["a.log", "a.html", "policy.ts"].map(scratch.file);
  const stage = stagedMatch(HOSTILE);
  await writeLog(log, stage.datagrams);
  Deno.writeTextFileSync(
    policy,
    `export default { decide: ({ robots }) =>
      robots.map(({ id }) => ({ id, target: { x: -4, y: id }, role: ${JSON.stringify(ROLE)} })) };`,
  );
  const flags = ["--team", "Herons", "--out", out, "--policy", policy, "--no-learn", "--json"];
  jsonLines(await task("review", log, ...flags));
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(pathToFileURL(out).href);
  const goal = page.locator("#goal-1"), moving = page.locator(".moving");
  const ballX = async () =>
    +(await goal.locator(".actors .ball").getAttribute("transform"))!.match(/-?[\d.]+/)![0];

  await test.step("names and roles stay text, and orders that were not given say so", async () => {
    assert.equal(await page.locator("h1").textContent(), `Herons 0–1 ${HOSTILE}`);
    assert.equal(await goal.locator(".roles").textContent(), `0, 3 ${ROLE}`);
    assert.equal(await goal.locator("dt").last().textContent(), "Forestall would order");
    assert.deepEqual([await page.locator("img").count(), await page.locator("script").count()], [
      0,
      1,
    ]);
    assert.match((await page.locator("#foul-1").textContent())!, /robot 3: too fast in a stop/);
  });

  await test.step("a mark leads to its card, which gives the replay's time", async () => {
    await page.locator(".timeline .goal").click();
    assert.match(page.url(), /#goal-1$/);
    const address = (await goal.locator("hgroup code").textContent())!;
    assert.ok(Math.abs(+address.replace("#t=", "") - storyOf(stage).of("goal")[0].from) < 0.03);
    const dead = await page.locator("a").evaluateAll((links) =>
      links.filter((link) => !link.ownerDocument.querySelector(link.getAttribute("href")!)).length
    );
    assert.equal(dead, 0);
  });

  await test.step("with reduced motion a clip waits to be asked, and then shows the goal", async () => {
    assert.equal(await moving.count(), 0);
    await goal.locator("input").fill("-0.5");
    const before = await ballX();
    await goal.locator("input").press("End");
    assert.ok(before < 70 && await ballX() > 280, `${before} ${await ballX()}`);
  });

  await test.step("otherwise only the card in view plays", async () => {
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await page.setViewportSize({ width: 390, height: 700 });
    await page.goto("about:blank");
    await page.goto(`${pathToFileURL(out).href}#kick-1`);
    await page.locator("#kick-1 .moving").waitFor();
    assert.equal(await moving.count(), 1);

    await page.getByLabel("Intercepted", { exact: true }).check();
    assert.equal(await page.locator("#kick-1").isVisible(), false);
  });

  await test.step("it reads on a phone and on paper", async () => {
    await page.getByLabel("All", { exact: true }).check();
    await page.setViewportSize({ width: 390, height: 700 });
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.reload();
    assert.deepEqual(await layoutFaults(page), []);
    assert.deepEqual(await printFaults(page), []);
  });

  assert.deepEqual(errors, []);
  assert.deepEqual(requests.filter((url) => !url.startsWith("file:")), []);
});
