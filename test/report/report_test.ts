import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { distance, distanceToSegment, vec } from "../../src/core/vec.ts";
import { crossValidateModel } from "../../src/evaluation/evaluate.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import type { Episode } from "../../src/kicks/episode.ts";
import { writeModel } from "../../src/model/file/model_file.ts";
import { learnModel } from "../../src/model/model.ts";
import { roleSpace } from "../../src/relations/calculi/roles.ts";
import { describeRelations, kickSentences } from "../../src/relations/relation_words.ts";
import { placeInWords } from "../../src/report/phrases.ts";
import { adviceOn } from "../../src/report/scouting/advice.ts";
import { isReportOn } from "../../src/report/scouting/report.ts";
import { receptionOf, sketchesOf, spotOf } from "../../src/report/scouting/sketch.ts";
import { browserTest } from "../dashboard/browser.ts";
import { FORESTALL, tempFolder } from "../dashboard/command.ts";
import { layoutFaults, printFaults } from "./layout.ts";
import { linesOf, sectionOf } from "./page_text.ts";
import { demo, freeKicks, modelOf, NO_SCORES, ODD_NAME, openPlay, reportOn } from "./teams.ts";

function count(html: string, part: string) {
  return html.split(part).length - 1;
}

function report(...args: string[]) {
  const command = ["run", "--allow-read", "--allow-write", ...FORESTALL, "report", ...args];
  return spawnSync(Deno.execPath(), command, { encoding: "utf8" });
}

Deno.test("each play and outlier is drawn, with the tree that joins them", () => {
  const { plays, outliers, tree } = demo.playbook;
  const html = reportOn(demo);
  for (const { id } of plays) {
    assert.match(html.split(`aria-label="Play ${id}"`)[1].split("</svg>")[0], /class="run".*>A</);
  }
  for (const outlier of outliers) assert.ok(html.includes(`aria-label="Kick ${outlier + 1}"`));
  assert.equal(count(html, 'class="branch'), tree.length);
});

Deno.test("every relation that a model can pick is a plain sentence, or is left out", () => {
  const { league, options } = demo.actions;
  const told = roleSpace(league, options.sectors).relations.flatMap(({ name, values }) =>
    values.map((value) => ({
      relation: name,
      value,
      lag: 0,
      about: "kickSoon",
      favours: "kickSoon",
    }))
  );
  for (const { text } of describeRelations({ ...demo.actions, selected: told })) {
    assert.doesNotMatch(
      text,
      /undefined|self|position|former|neither|the player\b(?!'s).*the player\b(?!'s)/,
    );
  }
  const sentence = (relation, value) =>
    kickSentences({ ...demo.actions, selected: [{ ...told[0], relation, value }] });
  assert.deepEqual(sentence("approach(self, self ahead)", "towards"), []);
  assert.deepEqual(sentence("pace(ball challenger, faced opponent)", "slower"), []);
  assert.deepEqual(sentence("star(ball, self)", "s0"), [
    "A player is more likely to kick soon when the ball rolls towards it.",
  ]);
  const opposed = [["star(ball, self)", "s0", "kickSoon"], [
    "approach(ball, self)",
    "towards",
    "noKick",
  ]]
    .map(([relation, value, favours]) => ({ ...told[0], relation, value, favours }));
  assert.equal(kickSentences({ ...demo.actions, selected: opposed }).length, 1);
  const shown = linesOf(sectionOf(reportOn(demo), "tell-tale-relations"));
  assert.ok(
    shown.includes(
      "A player is more likely to kick soon when it is about to be less than 0.5 m from the ball.",
    ),
  );
});

Deno.test("a play's mirrored kicks are laid over the same side", () => {
  const plays = sketchesOf(modelOf(freeKicks(40))).filter(({ play }) => play !== null);
  assert.ok(plays.some(({ kicks }) => kicks.some(({ side }) => side === -1)));
  for (const { spot, kicks, receivers } of plays) {
    assert.equal(receivers.length, 1);
    for (const kick of kicks) {
      assert.ok(distance(spotOf(kick), spot) < 1.2);
      assert.ok(distance(receptionOf(kick), receivers[0].reception) < 1.5);
    }
  }
});

Deno.test("the advised defender stands on the pass, and outside our defence area", () => {
  const [spot, reception] = [vec(5.8, 4.3), vec(4.15, 0.5)];
  const kicks = freeKicks(2).map((kick) => ({ episode: { ...kick, spot, reception }, side: 1 }));
  const receivers = [{ letter: "A", kicks, spot, reception }];
  const { covers: [point] } = adviceOn({
    field: DIVISION_FIELDS.A,
    spot,
    kicks,
    receivers,
    shots: [],
  }, []);
  assert.ok(distanceToSegment(point, spot, reception) < 1e-9);
  assert.ok(point.y > 1.89 && point.y < 2, `y is ${point.y}`);
});

Deno.test("places are named as the attackers see them", () => {
  const at = (x: number, y: number) => placeInWords(vec(x, y), DIVISION_FIELDS.A);
  assert.equal(at(5.8, 4.3), "in our corner on their left");
  assert.equal(at(0, -4.3), "in midfield by their right touch line");
  assert.equal(at(-4, 0), "in the centre of their third");
});

Deno.test("accuracy stands beside its baselines and case count, also where it loses", () => {
  const score = {
    lead: 0.5,
    cases: 8,
    top1: 0.25,
    top3: 1,
    kicker: 1,
    logLoss: 1.5,
    logLossBaselines: { "even odds": 1.8 },
    abstentions: 1,
    baselines: { "nearest teammate": 0.125, "widest lane": 0.75 },
    receptionError: 1.2,
    receptionBaselines: { "nearest teammate": 3, "widest lane": null },
  };
  const text = reportOn(demo, { ...NO_SCORES, receiver: [score] }).replace(/(<[^>]*>)+/g, "|");
  assert.match(text, /scored\|8\|Target named\|25%\|Nearest teammate\|13%\|Widest lane\|75%/);
  assert.match(text, /in 2 of 8 left-out passes; the best baseline \(widest lane\) in 6\./);
  assert.match(text, /Log loss\|1.50\|Even odds\|1.80/);
  assert.match(text, /small differences mean nothing/);
});

Deno.test("models of no kick and of one kick still give a report", () => {
  assert.match(reportOn(modelOf([])), /0 free kicks/);
  const one = modelOf(freeKicks(1));
  assert.match(reportOn(one, crossValidateModel(one)), /1 free kick ·.*aria-label="Kick 1"/);
});

Deno.test("a model of open play alone gives a report, with its accuracy", () => {
  const otherKicks = freeKicks(4).map((kick) => ({ ...kick, restart: null, start: null }));
  const model = learnModel({ team: "Them", field: otherKicks[0].field, episodes: [], otherKicks });
  const html = reportOn(model, crossValidateModel(model));
  assert.match(html, /4 kicks in open play.*Passes and shots scored<\/td><td>4<.*Always the goal/s);
});

Deno.test("shots, kicks with no target, and a tree with several roots are reported", () => {
  const ended = (outcome: Episode["outcome"]) =>
    freeKicks(12).map((kick) => ({ ...kick, outcome, receiver: null, reception: null }));
  assert.match(reportOn(modelOf(ended("shot"), { maxSize: 2 })), /The goal/);
  const unseen = ended("unknown").map((kick) => (
    { ...kick, tracks: { ...kick.tracks, ball: kick.tracks.ball.map(() => NaN) } }
  ));
  assert.match(reportOn(modelOf(unseen)), /No advice/);
});

Deno.test("many outliers make a file of bounded size that says what it leaves out", () => {
  const html = reportOn(modelOf(freeKicks(150), { cutoff: 0 }));
  assert.match(html, /150 kicks fell in no play.*The latest 120 are shown/);
  assert.equal(count(html, 'aria-label="Kick '), 120);
});

Deno.test("a team's name stays text, and the file refers to nothing outside itself", () => {
  const html = reportOn({ ...demo, team: ODD_NAME });
  assert.doesNotMatch(html, /<script|\bsrc=|href="[^#]|url\(|@import/);
  assert.ok(!html.includes("\x1b"));
  assert.equal(count(html, "</title>"), 1);
});

Deno.test("the command refuses to write over a model, and prints a name as text", async () => {
  using folder = tempFolder();
  const path = join(folder.path, "model");
  await writeModel(path, { ...modelOf(freeKicks(1)), team: ODD_NAME });
  const before = Deno.readFileSync(path);
  const { status, stderr } = report(path, "--out", path);
  assert.equal(status, 1);
  assert.match(stderr, /names a model; give --out another name/);
  assert.deepEqual(Deno.readFileSync(path), before);
  const { stdout } = report(path, "--out", `${path}.html`);
  assert.ok(stdout.includes("alert(1)") && !stdout.includes("\x1b"));
});

Deno.test("only an earlier report on the same team may be replaced", async () => {
  using folder = tempFolder();
  const path = join(folder.path, "report.html");
  Deno.writeTextFileSync(path, reportOn({ ...modelOf([]), team: ODD_NAME }));
  assert.deepEqual([await isReportOn(ODD_NAME, path), await isReportOn("Them", path)], [
    true,
    false,
  ]);
});

browserTest(
  "the report can be read on a phone, on a laptop and on paper",
  async (page, errors, test) => {
    using folder = tempFolder();
    const out = join(folder.path, "report.html");
    const model = { ...demo, team: ODD_NAME, otherKicks: openPlay(48, true) };
    const scores = crossValidateModel(modelOf(freeKicks(8, { pairs: 1 })));
    Deno.writeTextFileSync(out, reportOn(model, { ...scores, openPlay: scores.receiver }));
    await page.goto(pathToFileURL(out).href);
    const brightness = (property) =>
      page.evaluate((name) => +getComputedStyle(document.body)[name].match(/\d+/)[0], property);

    await test.step("a team's name is shown as it is spelled", async () => {
      const name = ODD_NAME.replace("\x1b", "\\u001b");
      assert.deepEqual([await page.textContent("h1"), await page.title()], [
        name,
        `Scouting report: ${name}`,
      ]);
    });
    for (const width of [390, 800, 1366]) {
      await test.step(`at ${width} px no text is covered, tiny or out of sight`, async () => {
        await page.setViewportSize({ width, height: 800 });
        assert.deepEqual(await layoutFaults(page), []);
      });
    }
    await test.step("it follows the light and the dark scheme", async () => {
      assert.ok(await brightness("backgroundColor") > 200 && await brightness("color") < 60);
      await page.emulateMedia({ colorScheme: "dark" });
      assert.ok(await brightness("backgroundColor") < 60 && await brightness("color") > 200);
    });
    await test.step("in print it is light, with no heading alone and no card cut", async () => {
      assert.deepEqual(await printFaults(page), []);
      assert.ok(await brightness("backgroundColor") > 200);
    });
    await test.step("nor after a section that ends with a caution", async () => {
      Deno.writeTextFileSync(`${out}2.html`, reportOn({ ...model, otherKicks: openPlay(4, true) }));
      await page.goto(pathToFileURL(`${out}2.html`).href);
      assert.deepEqual(await printFaults(page), []);
    });
    await test.step("those checks find such faults", async () => {
      await page.reload();
      await page.addStyleTag({
        content:
          "* { break-after: auto !important; break-inside: auto !important } .tree { width: 80px } td { position: absolute }",
      });
      const faults = (await printFaults(page)).join("\n");
      for (const fault of [/ px$/m, /covers/, /is alone/, /is cut/]) assert.match(faults, fault);
    });
    assert.deepEqual(errors, []);
  },
);
