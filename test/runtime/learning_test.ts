import assert from "node:assert/strict";
import { decodeReferee, encodeReferee } from "../../src/league/packets/referee.ts";
import { readModel } from "../../src/model/file/model_file.ts";
import { addEpisodes } from "../../src/model/model.ts";
import { InlineLearner } from "../../src/runtime/learning/learner.ts";
import { updateBetween } from "../../src/runtime/learning/model_update.ts";
import { ThreadLearner } from "../../src/runtime/learning/thread_learner.ts";
import { Match } from "../../src/runtime/match.ts";
import { EMULATED_OPPONENT, EMULATED_TEAM } from "../../src/sim/arena.ts";
import { DEMO_MODEL } from "../../src/sim/live.ts";
import { scriptedLog } from "../../src/sim/scripted_log.ts";
import { LogTicks } from "../../src/world/logs/log_ticks.ts";
import { sketches } from "../forecast/free_kicks.ts";
import { until } from "../support/until.ts";

const demo = await readModel(DEMO_MODEL.pathname);
const fresh = sketches(2);
const inOpenPlay = { ...sketches(1, 2)[0], restart: null, start: null };

Deno.test("the learner's thread gives the very models that a replay learns", async () => {
  const threaded = new ThreadLearner({
    models: [demo],
    modelPath: () => null,
    kickPath: null,
    carried: [],
    onWarning: assert.fail,
  });
  const inline = new InlineLearner();
  for (const model of [demo, null]) {
    for (const learner of [threaded, inline]) {
      learner.begin({ team: demo.team, field: demo.field, model });
      for (const episode of [...fresh, inOpenPlay, fresh[0]]) learner.learn([episode]);
    }
    const expected = inline.take()!;
    let learned = threaded.take();
    await until(() => (learned = threaded.take() ?? learned)?.number === expected.number);
    assert.deepEqual(learned!.model, expected.model);
    assert.ok(learned!.model.actions === (model?.actions ?? null), "no predictor is built anew");
  }
  await threaded.close();
});

Deno.test("only what one kick changed crosses back to the tick's thread", () => {
  const { episodes, trials, playbook, changed } = updateBetween(
    demo,
    addEpisodes(demo, [fresh[0]]),
  );
  assert.equal(episodes.length, 1);
  assert.equal(trials.filter((trial) => typeof trial !== "number").length, 1);
  assert.equal(playbook!.templates.filter((template) => "roles" in template).length, 1);
  assert.ok(!("actions" in changed));
  const open = updateBetween(demo, addEpisodes(demo, [inOpenPlay]));
  assert.deepEqual([open.otherKicks.length, open.episodes.length, open.playbook], [1, 0, null]);
});

Deno.test("what was learned returns when the referee drops the opponent's name and gives it again", () => {
  const { datagrams, truth } = scriptedLog({ seed: 5, playbookSeed: 2, kicks: 2, division: "B" });
  const unnamed = (time: number) => time > truth[1].kick - 0.6 && time < truth[1].kick - 0.3;
  const options = { team: EMULATED_TEAM, modelFolder: null, learn: true };
  const match = new Match(options, null, new InlineLearner(), { onNotice() {}, onFreeKick() {} });
  const opponents = new Set<string | null>();
  for (const step of new LogTicks().feed(datagrams)) {
    if (typeof step === "number") {
      match.tick(step);
      opponents.add(match.opponent);
    } else if (step.stream === "referee" && unnamed(step.received)) {
      const packet = decodeReferee(step.bytes);
      const colour = packet.blue.name === EMULATED_OPPONENT ? "blue" : "yellow";
      const bytes = encodeReferee({ ...packet, [colour]: { ...packet[colour], name: "Unknown" } });
      match.pipeline.ingest({ ...step, bytes });
    } else match.pipeline.ingest(step);
  }
  assert.ok(opponents.has("Unknown"));
  assert.ok(match.pipeline.model!.episodes[0].kick < truth[0].end);
});
