import assert from "node:assert/strict";
import { vec } from "../../src/core/vec.ts";
import { crossValidateModel, evaluateLogs } from "../../src/evaluation/evaluate.ts";
import { callOf, storedCalls } from "../../src/evaluation/forecasts/calls.ts";
import { scoreOpenPlay } from "../../src/evaluation/forecasts/receiver_scores.ts";
import { crossValidationKicks } from "../../src/evaluation/held_out.ts";
import type { Forecast } from "../../src/forecast/forecast.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import { readKicks } from "../../src/kicks/log_episodes.ts";
import { packScenes, sceneAt } from "../../src/kicks/tracks.ts";
import { readLog } from "../../src/league/logs/log_reader.ts";
import { writeLog } from "../../src/league/logs/log_writer.ts";
import { writeModel } from "../../src/model/file/model_file.ts";
import { kicksOf, learnModel } from "../../src/model/model.ts";
import {
  drawnKick,
  KICKER,
  kickerFacing,
  sceneWith,
  SPOT,
  TEAMMATES,
} from "../forecast/free_kicks.ts";
import { assertNear } from "../support/assert.ts";
import { jsonLines, scratchFolder, task } from "../support/cli.ts";
import { dataPath, dataTest } from "../support/data.ts";

const field = DIVISION_FIELDS.A;

/** Robot 2 takes a pass in open play. Half a second before, the forecast gave it 80% of 90%. */
function scoreOf(change: Partial<Forecast>, teamKicks: number[] = []) {
  const scene = sceneWith(kickerFacing(TEAMMATES[2]));
  const truth = {
    colour: "blue",
    restart: null,
    kick: scene.time + 0.5,
    spot: SPOT,
    kicker: KICKER,
    receiver: 2,
    reception: TEAMMATES[2],
  } as const;
  const options = [{ receiver: 2, probability: 0.8, reception: vec(0, 0) }, {
    receiver: null,
    probability: 0.2,
  }];
  const forecast = {
    kicker: KICKER,
    kickerProbability: 0.9,
    confidence: 0.72,
    options,
    abstains: false,
    kicked: false,
    ...change,
  } as Forecast;
  const call = callOf(
    truth,
    0.5,
    { scene, turned: false, field, forecast, reading: null },
    teamKicks,
  );
  return scoreOpenPlay([call]).find(({ lead }) => lead === 0.5)!;
}

Deno.test("a kick counts as named only with its kicker, and its log loss is of both", () => {
  const right = scoreOf({});
  assert.deepEqual([
    right.top1,
    right.baselines["kicker's heading"],
    right.baselines["always the goal"],
  ], [1, 1, 0]);
  assertNear(right.logLoss!, -Math.log(0.72), 1e-9);
  assert.deepEqual(right.calibration, [{ from: 0.7, cases: 1, predicted: 0.72, observed: 1 }]);
  const wrong = scoreOf({ kicker: 1 });
  assert.deepEqual([wrong.top1, wrong.top3, wrong.calibration[0].observed], [0, 0, 0]);
  assertNear(wrong.logLoss!, -Math.log(0.1 / 4 / 5), 1e-9);
});

Deno.test("an abstention is a miss, and so is a forecast of an earlier kick", () => {
  for (
    const score of [scoreOf({ abstains: true }), scoreOf({ kicked: true }), scoreOf({}, [101.2])]
  ) {
    assert.deepEqual([score.cases, score.top1, score.abstentions], [1, 0, 1]);
  }
});

Deno.test("a kick is not scored by a model that holds one whose lead-in shows it", () => {
  const otherKicks = ([[0, 1], [2, 2], [30, 3]] as const).map(([start, receiver]) => {
    const reception = TEAMMATES[receiver];
    const kick = drawnKick(start, reception, reception, { outcome: "pass", receiver, reception });
    return { ...kick, restart: null, start: null, commandCounter: start };
  });
  const { openPlay } = crossValidationKicks(
    { team: "Drawn", field, episodes: [], otherKicks },
    () => null,
  );
  assert.deepEqual(openPlay.map(({ model }) => kicksOf(model!).map(({ id }) => id)), [
    ["drawn 30"],
    ["drawn 30"],
    ["drawn 0", "drawn 2"],
  ]);
});

Deno.test("from stored tracks too, a forecast made before the previous kick is not scored", () => {
  const reception = TEAMMATES[2];
  const drawn = drawnKick(0, reception, reception, { outcome: "pass", receiver: 2, reception });
  const episode = { ...drawn, restart: null, start: null };
  const leadsAfterKickFrom = (spot: typeof SPOT) => {
    const earlier = { ...episode, outcome: "unknown", kick: episode.kick - 0.9, spot } as const;
    return storedCalls([{ episode: earlier, model: null }, { episode, model: null }])
      .filter(({ forecast }) => forecast !== null).map(({ lead }) => lead);
  };
  assert.deepEqual(leadsAfterKickFrom(SPOT), [0.75, 0.5, 0.25, 0.1]);
  // The ball was not there, so that kick is from another match with a like clock.
  assert.equal(leadsAfterKickFrom(vec(SPOT.x - 3, SPOT.y)).length, 7);
});

Deno.test("cross-validation gives no credit where a live scout would have said nothing", () => {
  const reception = TEAMMATES[2];
  const drawn = drawnKick(0, reception, reception, { outcome: "pass", receiver: 2, reception });
  const pass = { ...drawn, restart: null, start: null };
  const kickerNamed = (...otherKicks) =>
    crossValidateModel(learnModel({ team: "Drawn", field, episodes: [], otherKicks }))
      .openPlay.filter(({ kicker }) => kicker === 1).map(({ lead }) => lead);
  assert.equal(kickerNamed(pass).length, 7);

  const kickOff = {
    ...drawn,
    id: "kick-off",
    restart: "kickoff",
    kicker: 1,
    kick: pass.kick - 0.9,
  };
  assert.deepEqual(kickerNamed(kickOff, pass), [0.75, 0.5, 0.25, 0.1]);
  // Our robot has the ball until the kicker takes it, 0.6 s before the kick.
  const defenders = [{ ...kickerFacing(TEAMMATES[4]), id: 7 }];
  const tracks = packScenes(Array.from(drawn.tracks.times, (time, at) => (
    time < pass.kick - 0.6
      ? sceneWith(kickerFacing(reception, 1.5), { time, defenders })
      : sceneAt(drawn.tracks, at)
  )));
  assert.deepEqual(kickerNamed({ ...pass, tracks }), [0.5, 0.25, 0.1]);
});

dataTest("in open play, evaluate scores the very forecasts that predict prints", async () => {
  using scratch = scratchFolder();
  const [log, path] = [scratch.file("part.log"), scratch.file("model")];
  const records = (await Array.fromAsync(readLog(dataPath("sumatra/sumatra-b3.log.gz")))).flat();
  await writeLog(log, records.filter(({ received }) => received < records[0].received + 30));
  const { kicks } = await readKicks(log);
  const all = kicks.filter(({ restart, outcome }) =>
    restart === null && ["pass", "shot"].includes(outcome)
  );
  const { team, field } = all.at(-1)!;
  const scored = all.filter((kick) => kick.team === team);
  const model = learnModel({ team, field, episodes: [] });
  await writeModel(path, model);
  const printed = jsonLines(await task("predict", log, "--model", path, "--json"));
  const { openPlay } = await evaluateLogs([log], { model });
  const { cases, calibration } = openPlay.find(({ lead }) => lead === 0.25)!;
  const stated = scored.map(({ kick }) =>
    printed.findLast(({ time }) => time <= kick - 0.25 + 1e-5).confidence
  );
  assert.ok(cases >= 2 && cases === scored.length);
  assertNear(
    calibration.reduce((sum, band) => sum + band.cases * band.predicted, 0),
    stated.reduce((sum, confidence) => sum + confidence),
    0.001 * cases,
  );
});
