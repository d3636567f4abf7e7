import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { crc32 } from "node:zlib";
import { Packr } from "msgpackr/pack";
import { namedOption } from "../../src/forecast/forecast.ts";
import { Forecaster } from "../../src/forecast/forecaster.ts";
import { probesOf } from "../../src/forecast/probes.ts";
import type { Episode, RecordedKick } from "../../src/kicks/episode.ts";
import { readKickFiles } from "../../src/model/file/kick_file.ts";
import { readModel } from "../../src/model/file/model_file.ts";
import { decodeModel, encodeModel } from "../../src/model/file/model_format.ts";
import { kicksOf, learnModel } from "../../src/model/model.ts";
import { ActionPredictor } from "../../src/relations/action_predictor.ts";
import { DEMO_MODEL } from "../../src/sim/live.ts";

/** From the emulator. Never replace these; add one for each version. */
const VERSION_1 = join(import.meta.dirname!, "../fixtures/model_v1.msgpack");

const VERSION_2 = join(import.meta.dirname!, "../fixtures/model_v2.msgpack");
/** The first two of that model's other kicks, as they are kept beside a recording. */
const KICKS_1 = join(import.meta.dirname!, "../fixtures/recording_v1.kicks");

function checksumOfTracks(kicks: readonly RecordedKick[]) {
  return kicks.flatMap(({ tracks: { times, ball, attackers, defenders } }) => [
    times,
    ball,
    ...[...attackers, ...defenders].map(({ values }) => values),
  ]).reduce((sum, { buffer }) => crc32(new Uint8Array(buffer), sum), 0);
}

Deno.test("a version 2 model opens with every kick, track and its action model", async () => {
  const model = await readModel(VERSION_2);
  assert.deepEqual([model.team, model.options], ["Sparring Partner", { minSize: 2 }]);
  assert.deepEqual(model.episodes.map(({ receiver }) => receiver), [5, 1, 2, 5]);
  assert.deepEqual(model.otherKicks.map(({ kicker }) => kicker), [5, 1, 3, 1, 5, 2, 5, 5, 1, 5, 2]);
  assert.deepEqual(model.otherKicks.slice(1, 3).map(({ restart }) => restart), [null, "kickoff"]);
  assert.equal(checksumOfTracks(kicksOf(model)), 658047036);
  assert.equal(model.actions?.cases, 10098);
  assert.deepEqual(await readKickFiles([KICKS_1]), model.otherKicks.slice(0, 2));
});

Deno.test("a version 1 model opens with every episode, track and its action model", async () => {
  const { team, field, options, episodes, actions } = await readModel(VERSION_1);
  assert.deepEqual([team, field.length, field.width, options], ["Sparring Partner", 9, 6, {
    "minSize": 2,
  }]);
  assert.deepEqual(episodes.map(({ kicker, receiver }) => [kicker, receiver]), [
    [3, 4],
    [5, 4],
    [5, 1],
    [5, 4],
    [4, 5],
  ]);
  assert.equal(checksumOfTracks(episodes), 2700927454);
  assert.equal(actions?.cases, 5328, "the stored action model, and not one learned again");
});

Deno.test("the demo model's cache says what this release would learn", async () => {
  const opened = await readModel(fileURLToPath(DEMO_MODEL));
  const [cached, fresh] = [opened, learnModel(opened)].map(({ playbook, trials }) => [
    ...playbook.distances,
    ...trials.flatMap(({ moments }) => moments.flatMap(({ scores }) => [...scores])),
  ]);
  assert.ok(
    fresh!.every((value, at) => Math.abs(value - cached![at]!) < 1e-3),
    "raise CACHE_REVISION, and run tools/make_demo_model.ts",
  );
});

Deno.test("a version 1 model forecasts, and can be written again", async () => {
  const model = decodeModel(encodeModel(await readModel(VERSION_1)));
  const episode = model.episodes[model.playbook.plays[0]!.typical]!;
  const [probe] = probesOf(episode, [1], new ActionPredictor(model.actions!));
  assert.ok(probe!.actions.length > 0);
  const forecast = new Forecaster(model).forecast(probe!.partial, probe!.actions);
  assert.equal(namedOption(forecast)?.receiver, episode.receiver);
});

Deno.test("a version 1 model that holds a match from two recorders is mended on opening", async () => {
  const packr = new Packr({ useRecords: false, moreTypes: true });
  const document = packr.unpack(await Deno.readFile(VERSION_1));
  const later = document.episodes.map(({ id, start, kick, end, tracks, ...rest }: Episode) => ({
    ...rest,
    ...{ id: `${id} again`, start: start + 3600, kick: kick + 3600, end: end + 3600 },
    tracks: { ...tracks, times: tracks.times.map((time) => time + 3600) },
  }));
  document.episodes.push(...later);
  const bytes = packr.pack({ ...document, checksum: 0xffffffff });
  bytes.writeUInt32BE(crc32(bytes.subarray(0, -4)), bytes.length - 4);
  assert.deepEqual(decodeModel(bytes).playbook, (await readModel(VERSION_1)).playbook);
});
