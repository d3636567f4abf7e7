import assert from "node:assert/strict";
import { readKicks } from "../../mod.ts";
import { crossValidateModel } from "../../src/evaluation/evaluate.ts";
import { BALL_STRIDE } from "../../src/kicks/episode.ts";
import { writeLog } from "../../src/league/logs/log_writer.ts";
import { RCG_FIELD } from "../../src/league/sim2d/rcg_frame.ts";
import { readModel } from "../../src/model/file/model_file.ts";
import { learnFromLogs } from "../../src/model/learn_logs.ts";
import { sortedKicks } from "../../src/model/model.ts";
import { EMULATED_OPPONENT } from "../../src/sim/arena.ts";
import { scriptedLog } from "../../src/sim/scripted_log.ts";
import { scratchFolder, task } from "../support/cli.ts";
import { dataPath, dataTest } from "../support/data.ts";
import { enlarged } from "../support/sketched.ts";
import { evidenceFromLogs, evidenceFromModel } from "./evidence.ts";
import { linesOf, sectionOf } from "./page_text.ts";
import { assertAccuracy, assertFigures } from "./recompute.ts";
import { demo, freeKicks, modelOf, NO_SCORES, openPlay, reportOn } from "./teams.ts";

/** The text of a model's report, once each of its figures has been worked out again. */
function checkedText(model, section) {
  const html = reportOn(model);
  assertFigures(html, evidenceFromModel(model, NO_SCORES));
  return linesOf(sectionOf(html, section)).join("\n");
}

Deno.test("a report agrees with the other commands on the same logs", async (test) => {
  using scratch = scratchFolder();
  const logs = [scratch.file("1.log"), scratch.file("2.log")];
  for (const [at, log] of logs.entries()) {
    await writeLog(
      log,
      scriptedLog({ seed: at + 1, playbookSeed: 1, kicks: 3, division: "B" }).datagrams,
    );
  }
  const [model, out] = [scratch.file("model"), scratch.file("report.html")];
  const evidence = await evidenceFromLogs(logs, EMULATED_OPPONENT, model);
  assert.equal((await task("report", model, "--out", out)).code, 0);
  const html = Deno.readTextFileSync(out);

  await test.step("each figure on its cards follows from episodes", () => {
    const { plays, outliers, kicks } = evidence;
    assert.ok(plays.length > 0 && outliers.length > 0 && kicks.some(({ restart }) => !restart));
    assertFigures(html, evidence);
  });
  await test.step("its accuracy and baselines are those of evaluate", () => {
    assert.ok(evidence.scores.receiver[0].cases > 0);
    assertAccuracy(html, evidence.scores);
  });
  await test.step("learning the logs again, in the other order, gives the same page", async () => {
    const previous = await readModel(model);
    const again = await learnFromLogs(logs.toReversed(), { opponent: EMULATED_OPPONENT, previous });
    assert.ok(reportOn(again, crossValidateModel(again)) === html);
  });
});

Deno.test("scores and cards do not depend on the order in which kicks were learned", () => {
  const [forwards, backwards] = [freeKicks(8), freeKicks(8).reverse()].map((kicks) => {
    const model = modelOf(kicks);
    // Plays are numbered as they were first repeated.
    const cards = checkedText(model, "plays").replace(/Plays? [\d, ]+/g, "");
    return [crossValidateModel(model).receiver, cards, checkedText(model, "outliers")];
  });
  assert.deepEqual(backwards, forwards);
});

Deno.test("the recomputation fails on a figure that is wrong, or that it does not know", () => {
  const model = modelOf(freeKicks(3, { pairs: 1, oneOffShare: 0 }), { cutoff: 1 });
  const [html, evidence] = [reportOn(model), evidenceFromModel(model, NO_SCORES)];
  assertFigures(html, evidence);
  const card = html.match(/<dl><dt>How often.*?<\/tr><tr>/s)[0];
  const figures = [...card.matchAll(/(?<!&#\d*)\d+(?![\d;])/g)];
  assert.ok(figures.length > 50);
  const changed = figures.map(({ 0: digits, index }) =>
    card.slice(0, index) + `${+digits + 2}`.padStart(digits.length, "0") +
    card.slice(index + digits.length)
  );
  for (const other of [...changed, card.replace("</dl>", "<dt>Speed</dt><dd>4 m/s</dd></dl>")]) {
    assert.throws(() => assertFigures(html.replace(card, other), evidence), assert.AssertionError);
  }
});

Deno.test("the bundled model's cards rest on all of their kicks", () => {
  const text = checkedText(demo, "plays");
  // The emulator's runners set off at the command, unless the kick follows it at once.
  const timings = [...text.matchAll(/How long\|([\d.]+) s.* runs begin (at least )?([\d.]+) s/g)];
  assert.equal(timings.length, demo.playbook.plays.length);
  for (const [line, wait, , runs] of timings) {
    assert.ok(wait < 1 ? runs > 2 : Math.abs(runs - wait) < 0.25, line);
  }
});

Deno.test("a run that comes back to its start is measured along its path", () => {
  const text = checkedText(
    modelOf(freeKicks(8, { twin: "reversed", pairs: 1, oneOffShare: 0 })),
    "plays",
  );
  const runs = [...text.matchAll(/It runs (?:at least )?([\d.]+) m/g)].map(([, metres]) => +metres);
  assert.ok(runs.length > 0 && runs.every((metres) => metres > 2), text);
});

Deno.test("kicks that failed count in their play, and one pass gives no advice", () => {
  const failed = { chip: true, receiver: null, reception: null };
  const [pass, ...others] = freeKicks(3);
  const kicks = [pass, { ...others[0], ...failed, outcome: "out" }, {
    ...others[1],
    ...failed,
    outcome: "unknown",
  }];
  const text = checkedText(modelOf(kicks, { cutoff: 1 }), "plays");
  assert.match(
    text,
    /no usual target.*2 chipped, 1 flat.*A: 1 of 3.*Not known: 2 of 3.*No advice/s,
  );
});

Deno.test("a shot counts as a shot everywhere, also with a teammate on its line", () => {
  const shots = freeKicks(6, { pairs: 1, oneOffShare: 0 }).map((kick) => (
    { ...kick, end: kick.kick + 0.4, outcome: "shot", receiver: null, reception: null }
  ));
  assert.match(checkedText(modelOf(shots), "overview"), /\nShot(\|\d){3}\|6\n/);
  assert.match(checkedText(modelOf(shots), "plays"), /Shot from.*The goal: (\d) of \1\./s);
});

Deno.test("a wall is advised against shots that it would stand in the way of", () => {
  const [kick] = freeKicks(1), { spot, tracks } = kick;
  const ball = tracks.ball.slice();
  ball.set([6, 0], ball.length - BALL_STRIDE);
  const shot = {
    ...kick,
    outcome: "shot",
    receiver: null,
    reception: null,
    tracks: { ...tracks, ball },
  };
  const shots = [0, 0.05].map((shift, at) => ({
    ...shot,
    id: `${at}`,
    commandCounter: at,
    spot: { ...spot, x: spot.x + shift },
  }));
  assert.match(
    checkedText(modelOf(shots, { cutoff: 1 }), "plays"),
    /Put a wall.*: 2 of the 2 kicks/,
  );
});

Deno.test("advice on a 2D field is legal by its own rules, and assumes no robot's limits", () => {
  const [kick] = freeKicks(1);
  const length = Math.hypot(kick.reception.x - kick.spot.x, kick.reception.y - kick.spot.y);
  const adviceOnPass = (metres) =>
    checkedText(
      modelOf(
        [0, 60].map((later) => ({
          ...enlarged(kick, metres / length),
          id: `${later}`,
          commandCounter: later,
          field: RCG_FIELD,
        })),
        { cutoff: 1 },
      ),
      "plays",
    );
  assert.match(adviceOnPass(13.6), /13\.6 m.*Put a defender on the cross 3\.2 m short.*of it\.\n/s);
  assert.match(adviceOnPass(11), /Put a defender on the cross 1\.6 m short/);
  assert.match(adviceOnPass(8), /How to stop it Mark A/);
});

Deno.test("open play shows who finishes, and the signs that a team gives", () => {
  const model = modelOf([], {}, openPlay(48, true));
  const text = checkedText(model, "open-play");
  assert.match(text, /\nAll\|12\|\d+\|12\|/);
  assert.deepEqual(text.match(/.*chance would give/g).map((line) => line.split(":")[0]), [
    "1 s before a pass, watch the teammate that faces the kicker",
    "A shot is likelier if, 1 s before the kick, the kicker faces our goal",
  ]);
  assert.match(
    checkedText(model, "tell-tale-relations"),
    /gets the pass more often when that teammate faces .*: 3\d of [34]\d times, where chance/,
  );
});

Deno.test("a team that gives nothing away, or too little, is not said to", () => {
  const model = modelOf([], {}, openPlay(48, false));
  assert.match(checkedText(model, "open-play"), /No sign stands out from chance/);
  assert.match(checkedText(model, "tell-tale-relations"), /No relation stands out from chance/);
  assert.match(checkedText(modelOf([]), "tell-tale-relations"), /holds no pass or shot/);
  const few = checkedText(modelOf([], {}, openPlay(8, true)), "open-play");
  assert.match(
    few,
    /With 6 received passes, there are too few.*With 2 shots, there are too few[^\n]*$/s,
  );
});

dataTest("the figures hold on the real matches, with their gaps and failed kicks", async () => {
  const kicks = [];
  for (const name of ["tigers", "zjunlict"]) {
    kicks.push(...(await readKicks(dataPath(`real-matches/${name}-robocin.log.gz`))).kicks);
  }
  const textOn = (name, section) => {
    const { episodes, otherKicks } = sortedKicks(kicks.filter(({ team }) => team.includes(name)));
    return checkedText(modelOf(episodes, {}, otherKicks), section);
  };
  assert.match(textOn("CIn", "plays"), /2 chipped, 1 flat.*Not known: 2 of 3/s);
  assert.match(textOn("TIGERs", "open-play"), /Who finishes.*The pass goes to.*A shot follows/s);
});
