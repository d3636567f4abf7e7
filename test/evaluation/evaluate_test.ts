import assert from "node:assert/strict";
import { join } from "node:path";
import { crossValidateModel, evaluateLogs } from "../../src/evaluation/evaluate.ts";
import { formatEvaluation } from "../../src/evaluation/evaluation_text.ts";
import { crossValidationKicks } from "../../src/evaluation/held_out.ts";
import { probesOf } from "../../src/forecast/probes.ts";
import type { RecordedKick } from "../../src/kicks/episode.ts";
import { readKicks } from "../../src/kicks/log_episodes.ts";
import { sceneAt } from "../../src/kicks/tracks.ts";
import { readLog } from "../../src/league/logs/log_reader.ts";
import { writeLog } from "../../src/league/logs/log_writer.ts";
import { learnFromLogs } from "../../src/model/learn_logs.ts";
import { EMULATED_OPPONENT } from "../../src/sim/arena.ts";
import { scriptedLog } from "../../src/sim/scripted_log.ts";
import { modelFrom, sketches } from "../forecast/free_kicks.ts";
import { assertNear } from "../support/assert.ts";

Deno.test("a probe holds nothing from after its time, and a lead before the log is skipped", () => {
  const [episode] = sketches(1);
  const ticks = [-0.51, -0.501, -0.49].map((offset) => (
    { ...sceneAt(episode!.tracks, 0), time: episode!.kick + offset }
  ));
  const seen = Array.from(probesOf(episode!, [60, 1, 0.5], null, ticks), ({ lead, partial }) => {
    const latest = Math.max(partial.now.time, ...partial.samples.map(({ time }) => time));
    const age = episode!.kick - lead - latest;
    assert.ok(age > -1e-5 && age < (lead === 0.5 ? 0.002 : 0.05), `${age} s old`);
    assert.equal(partial.kick, null);
    return lead;
  });
  assert.deepEqual(seen, [1, 0.5]);
});

Deno.test("cross-validation keeps each kick from its playbook, weights and action model", () => {
  const episodes = sketches(7);
  const leftOut: RecordedKick[] = [];
  const { freeKicks: kicks } = crossValidationKicks({ ...modelFrom(episodes) }, (group) => {
    leftOut.push(...group);
    return null;
  });
  assert.deepEqual(new Set(leftOut), new Set(episodes));
  for (const { episode, model } of kicks) {
    const others = episodes.filter((other) => other !== episode).map(({ id }) => id);
    assert.deepEqual(model!.playbook.ids, others);
    assert.deepEqual(model!.trials.map((trial) => trial.episode), others);
  }
});

Deno.test("a model's own kicks are scored beside baselines, by lead and by share seen", () => {
  const model = modelFrom(sketches(16));
  const { receiver, classification, durations } = crossValidateModel(model);
  const early = receiver.find(({ lead }) => lead === 1)!;
  assert.equal(early.cases, 16);
  assert.ok(early.top1! >= 0.8 && early.top3! >= early.top1!);
  assert.ok(early.baselines["kicker's heading"]! < 0.6);
  assert.equal(early.calibration.reduce((cases, band) => cases + band.cases, 0), 16);
  const partly = classification.find(({ observed }) => observed === 0.5)!;
  assert.equal(partly.cases + partly.newPlays.cases, 16);
  assert.ok(partly.correct! >= 0.9 && partly.baselines["commonest play"]! < 0.6);
  assert.deepEqual(durations.map(({ play }) => play), model.playbook.plays.map(({ id }) => id));
  assert.ok(durations.every(({ toKick, toEnd }) => toKick.median < toEnd.median));
});

Deno.test("logs are learned from and scored", async (test) => {
  const folder = await Deno.makeTempDir();
  const logOf = async (seed: number, division: "A" | "B", kicks: number) => {
    const path = join(folder, `${seed}.log`);
    await writeLog(path, scriptedLog({ seed, playbookSeed: 1, kicks, division }).datagrams);
    return path;
  };
  const [first, second, large] = [
    await logOf(1, "B", 3),
    await logOf(2, "B", 2),
    await logOf(3, "A", 1),
  ];
  const opponent = EMULATED_OPPONENT.toUpperCase();
  const quickly = { opponent, actionOptions: { kind: "hmm" as const } };
  const model = await learnFromLogs([first, first], quickly);

  await test.step("a log given twice is learned once, under the referee's spelling", () => {
    assert.deepEqual([model.team, model.episodes.length], [EMULATED_OPPONENT, 3]);
    assert.equal(model.actions?.options.kind, "hmm");
  });
  await test.step("a match from two recorders is learned once, and never scored as new", async () => {
    const records = (await Array.fromAsync(readLog(first))).flat();
    for (const offset of [0.004, 3600]) {
      const other = join(folder, "other recorder.log");
      const heard = records.slice(9).filter((_, index) => index % 97 !== 0);
      await writeLog(other, heard.map((one) => ({ ...one, received: one.received + offset })));
      const together = await learnFromLogs([first, other], quickly);
      const joined = await learnFromLogs([other], { opponent, previous: model });
      for (const { episodes, actions } of [together, joined]) {
        assert.equal(episodes.length, 3);
        assertNear(actions!.cases / model.actions!.cases, 1, 0.05);
      }
      if (offset < 1) continue;
      const { scored, actions } = await evaluateLogs([other], { model });
      assert.deepEqual([scored, "split" in actions && actions.split], [0, "time"]);
    }
  });
  await test.step("more logs join a model, which keeps its options", async () => {
    const previous = { ...model, options: { minSize: 3 } };
    const joined = await learnFromLogs([first, second], { opponent, previous });
    assert.deepEqual([joined.episodes.length, joined.options], [5, { minSize: 3 }]);
  });
  await test.step("kicks from another field are left out with a warning", async () => {
    const warnings: string[] = [];
    const onWarning = (text: string) => warnings.push(text);
    const mixed = await learnFromLogs([large, second], { ...quickly, onWarning });
    assert.deepEqual([mixed.episodes.length, mixed.field.length], [2, 9]);
    const left = (await readKicks(large)).kicks.filter(({ team }) => team === EMULATED_OPPONENT);
    assert.match(warnings.join(), new RegExp(`Left out ${left.length} .* 9 by 6 m`));
  });
  await test.step("an unknown team, and another team's or field's model, are refused", async () => {
    await assert.rejects(learnFromLogs([large], { opponent: "?" }), new RegExp(EMULATED_OPPONENT));
    await assert.rejects(learnFromLogs([large], { opponent, previous: model }), /12 by 9 m/);
    const previous = { ...model, team: "Others" };
    await assert.rejects(learnFromLogs([second], { opponent, previous }), /model is of Others/);
  });
  await test.step("kicks that the model was learned from are counted and not scored", async () => {
    const evaluation = await evaluateLogs([first, second], { model });
    assert.deepEqual([evaluation.scored, evaluation.learnedFrom], [2, 3]);
    assert.ok(evaluation.receiver.every(({ cases }) => cases <= 2));
    assert.ok(evaluation.actions.macroF1! > 0 && evaluation.interception.attempts <= 2);
    assert.deepEqual(JSON.parse(JSON.stringify(evaluation)), evaluation);
  });
  await test.step("with nothing left to score, the text says what to do", async () => {
    const evaluation = await evaluateLogs([first], { model });
    assert.ok(evaluation.receiver.every(({ cases, top1 }) => cases === 0 && top1 === null));
    assert.match(formatEvaluation(evaluation), /cross-validate with --opponent/);
  });
  await test.step("with an opponent and no model, the logs are cross-validated", async () => {
    const evaluation = await evaluateLogs([first], quickly);
    assert.deepEqual([evaluation.split, evaluation.scored], ["cross-validation", 3]);
    assert.match(formatEvaluation(evaluation), /top-1.*\n +kicker's heading/);
  });
  await Deno.remove(folder, { recursive: true });
});
