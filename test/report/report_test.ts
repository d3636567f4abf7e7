import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { distance, distanceToSegment, vec } from "../../src/core/vec.ts";
import { crossValidateModel } from "../../src/evaluation/evaluate.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import type { Episode } from "../../src/kicks/episode.ts";
import { readModel, writeModel } from "../../src/model/file/model_file.ts";
import { learnModel, type Model } from "../../src/model/model.ts";
import { describeRelations } from "../../src/relations/relation_words.ts";
import { coverPoint } from "../../src/report/scouting/advice.ts";
import { placeInWords } from "../../src/report/phrases.ts";
import { isReportOn, scoutingReport } from "../../src/report/scouting/report.ts";
import { sketchesOf } from "../../src/report/scouting/sketch.ts";
import { DEMO_MODEL } from "../../src/sim/live.ts";
import { browserTest } from "../dashboard/browser.ts";
import { FORESTALL, tempFolder } from "../dashboard/command.ts";
import { enlarged, sketchedEpisodes } from "../support/sketched.ts";

const NO_SCORES = { receiver: [], openPlay: [], classification: [] };
const ODD_NAME = '</title><script>alert(1)</script>"../x\x1b[31m';
const demo = await readModel(fileURLToPath(DEMO_MODEL));

function kicks(count: number) {
  return sketchedEpisodes({ playbookSeed: 1, seed: 1, kicks: count }).map((kick) => kick.episode);
}

function modelOf(episodes: Episode[], options = {}) {
  const field = episodes[0]?.field ?? DIVISION_FIELDS.A;
  return learnModel({ team: "Them", field, episodes, options });
}

function reportOn(model: Model, scores: Parameters<typeof scoutingReport>[1] = NO_SCORES) {
  const html = scoutingReport(model, scores);
  assert.doesNotMatch(html, /NaN|undefined|Infinity|\bnull\b|\[object/);
  return html;
}

function count(html: string, part: string) {
  return html.split(part).length - 1;
}

function report(...args: string[]) {
  const command = ["run", "--allow-read", "--allow-write", ...FORESTALL, "report", ...args];
  return spawnSync(Deno.execPath(), command, { encoding: "utf8" });
}

Deno.test("each play and outlier is drawn, and each play is described", () => {
  const { plays, outliers, tree } = demo.playbook;
  const html = reportOn(demo);
  const cards = html.match(/<article.*?<\/article>/g)!;
  assert.equal(cards.length, plays.length);
  for (const { id, episodes } of plays) {
    const card = cards.find((card) => card.includes(`aria-label="Play ${id}"`))!;
    assert.ok(card.includes(`<dd>${episodes.length} of ${demo.episodes.length} kicks`));
    assert.match(card, /class="run".*class="cover".*From where.*How long.*To whom.*How to stop it/);
  }
  for (const outlier of outliers) assert.ok(html.includes(`aria-label="Kick ${outlier + 1}"`));
  assert.equal(count(html, 'class="branch'), tree.length);
});

Deno.test("the most telling relation is given in words", () => {
  const { text } = describeRelations(demo.actions!)[0]!;
  assert.ok(reportOn(demo).includes(text.slice(1)));
});

Deno.test("a play's mirrored kicks are laid over the same side", () => {
  const plays = sketchesOf(modelOf(kicks(40))).filter(({ play }) => play !== null);
  assert.ok(plays.some(({ kicks }) => kicks.some(({ mirrored }) => mirrored)));
  for (const { spot, kicks, endings } of plays) {
    for (const kick of kicks) {
      assert.ok(distance(kick.spot, spot) < 1.2);
      assert.ok(distance(kick.intent!.reception, endings[0]!.reception) < 1.5);
    }
  }
});

Deno.test("the advised defender stands on the pass, and outside our defence area", () => {
  const sketch = { ...sketchesOf(demo)[0]!, field: DIVISION_FIELDS.A, spot: vec(5.8, 4.3) };
  const reception = vec(4, 0.5);
  const point = coverPoint(sketch, { ...sketch.endings[0]!, reception });
  assert.ok(distanceToSegment(point, sketch.spot, reception) < 1e-9);
  assert.ok(point.y > 2 && point.y < 2.5, `y is ${point.y}`);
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
  assert.match(text, /scored\|8\|Receiver named\|25%\|Nearest teammate\|13%\|Widest lane\|75%/);
  assert.match(text, /in 2 of 8 left-out passes; the best baseline \(widest lane\) in 6\./);
  assert.match(text, /Log loss\|1.50\|Even odds\|1.80/);
  assert.match(text, /Few passes could be scored/);
});

Deno.test("models of no kick and of one kick still give a report", () => {
  assert.match(reportOn(modelOf([])), /0 free kicks/);
  const one = modelOf(kicks(1));
  assert.match(reportOn(one, crossValidateModel(one)), /1 free kick ·.*aria-label="Kick 1"/);
});

Deno.test("a model of open play alone gives a report, with its accuracy", () => {
  const otherKicks = kicks(4).map((kick) => ({ ...kick, restart: null, start: null }));
  const model = learnModel({ team: "Them", field: otherKicks[0].field, episodes: [], otherKicks });
  const html = reportOn(model, crossValidateModel(model));
  assert.match(html, /4 kicks in open play.*Passes and shots scored<\/td><td>4<.*Always the goal/s);
});

Deno.test("shots, kicks with no target, and a tree with several roots are reported", () => {
  const ended = (outcome: Episode["outcome"]) =>
    kicks(12).map((kick) => ({ ...kick, outcome, receiver: null, reception: null }));
  assert.match(reportOn(modelOf(ended("shot"), { maxSize: 2 })), /Put a wall/);
  const unseen = ended("unknown").map((kick) => (
    { ...kick, tracks: { ...kick.tracks, ball: kick.tracks.ball.map(() => NaN) } }
  ));
  assert.match(reportOn(modelOf(unseen)), /None of these kicks had a clear target/);
});

Deno.test("a 2D model gets no advice that rests on a robot's limits", () => {
  const episodes = kicks(12).map((kick) => enlarged(kick, 8))
    .map((kick) => ({ ...kick, field: { ...kick.field, league: "sim2d" as const } }));
  const html = reportOn(modelOf(episodes));
  assert.match(html, /2D simulation league.*How to stop it/);
  assert.doesNotMatch(html, /m\/s|it can come from/);
});

Deno.test("many outliers make a file of bounded size that says what it leaves out", () => {
  const html = reportOn(modelOf(kicks(150), { cutoff: 0 }));
  assert.match(html, /150 kicks fell in no play.*The latest 120 are shown/);
  assert.equal(count(html, 'aria-label="Kick '), 120);
});

Deno.test("a team's name stays text, and the file refers to nothing outside itself", () => {
  const html = reportOn({ ...demo, team: ODD_NAME });
  assert.doesNotMatch(html, /<script|\bsrc=|href="[^#]|url\(|@import/);
  assert.ok(!html.includes("\x1b"));
  assert.equal(count(html, "</title>"), 1);
});

Deno.test("the command refuses to write over a model", async () => {
  using folder = tempFolder();
  const path = join(folder.path, "model");
  await writeModel(path, modelOf(kicks(1)));
  const before = Deno.readFileSync(path);
  const { status, stderr } = report(path, "--out", path);
  assert.equal(status, 1);
  assert.match(stderr, /names a model; give --out another name/);
  assert.deepEqual(Deno.readFileSync(path), before);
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
  "the command's report opens in a browser, and fits the window",
  async (page, errors) => {
    using folder = tempFolder();
    const [path, out] = [join(folder.path, "model"), join(folder.path, "report.html")];
    const episodes = kicks(8).map((kick) => ({ ...kick, team: ODD_NAME }));
    await writeModel(path, learnModel({ team: ODD_NAME, field: episodes[0]!.field, episodes }));
    const { status, stdout, stderr } = report(path, "--out", out);
    assert.equal(status, 0, stderr);
    assert.ok(!stdout.includes("\x1b"));
    await page.goto(pathToFileURL(out).href);
    assert.equal(await page.textContent("h1"), ODD_NAME.replace("\x1b", "\\u001b"));
    assert.match((await page.textContent("#accuracy"))!, /Completed passes scored8/);
    assert.ok(await page.locator("html").evaluate((root) => root.scrollWidth <= root.clientWidth));
    assert.deepEqual(errors, []);
  },
);
