import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { crc32 } from "node:zlib";
import { Packr } from "msgpackr/pack";
import { namedOption } from "../../src/forecast/forecast.ts";
import { Forecaster } from "../../src/forecast/forecaster.ts";
import { probesOf } from "../../src/forecast/probes.ts";
import type { Episode } from "../../src/kicks/episode.ts";
import { readModel } from "../../src/model/file/model_file.ts";
import { decodeModel, encodeModel } from "../../src/model/file/model_format.ts";
import { learnModel } from "../../src/model/model.ts";
import { ActionPredictor } from "../../src/relations/action_predictor.ts";
import { DEMO_MODEL } from "../../src/sim/live.ts";

/** Written by the first release, from the emulator. Never replace it; add one for each version. */
const VERSION_1 = join(import.meta.dirname!, "../fixtures/model_v1.msgpack");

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
  const tracks = episodes.flatMap(({ tracks: { times, ball, attackers, defenders } }) => [
    times,
    ball,
    ...[...attackers, ...defenders].map(({ values }) => values),
  ]);
  assert.equal(
    tracks.reduce((sum, { buffer }) => crc32(new Uint8Array(buffer), sum), 0),
    2700927454,
  );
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
