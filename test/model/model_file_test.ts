import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { crc32, deflateRawSync } from "node:zlib";
import { Packr } from "msgpackr/pack";
import { Random } from "../../src/core/random.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { CUES } from "../../src/forecast/cues/cues.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import { RCG_FIELD } from "../../src/league/sim2d/rcg_frame.ts";
import { readModel, writeModel } from "../../src/model/file/model_file.ts";
import { decodeModel, encodeModel } from "../../src/model/file/model_format.ts";
import { addEpisodes } from "../../src/model/model.ts";
import { pickModel, readModels } from "../../src/model/model_folder.ts";
import { compacted, packTracks } from "../../src/model/packed_tracks.ts";
import { modelFrom, sketches } from "../forecast/free_kicks.ts";

const model = addEpisodes(modelFrom(sketches(6).map(compacted)), [{
  ...compacted(sketches(1, 2)[0]!),
  restart: null,
  start: null,
}]);
const bytes = encodeModel(model);

function refusal(pattern: RegExp) {
  return (error: unknown) => {
    assert.ok(error instanceof Refusal, `${error}`);
    assert.match(error.message, pattern);
    assert.doesNotMatch(error.message, /\n/);
    return true;
  };
}

/** The file with a change made to its content, and its checksum put right. */
// deno-lint-ignore no-explicit-any
function edited(change: (document: any) => void) {
  const packr = new Packr({ useRecords: false, moreTypes: true });
  const document = packr.unpack(bytes.slice());
  change(document);
  const packed = Buffer.from(packr.pack({ ...document, checksum: 0xffffffff }));
  packed.writeUInt32BE(crc32(packed.subarray(0, -4)), packed.length - 4);
  return packed;
}

function folderTest(name: string, fn: (folder: string) => Promise<void>) {
  Deno.test(name, async () => {
    const folder = await Deno.makeTempDir();
    await fn(folder).finally(() => Deno.remove(folder, { recursive: true }));
  });
}

Deno.test("a model comes back from its bytes exactly, and gives the same bytes again", () => {
  assert.deepEqual(decodeModel(bytes), model);
  assert.deepEqual(encodeModel(decodeModel(bytes)), encodeModel(decodeModel(edited(() => {}))));
});

Deno.test("one flipped bit anywhere is refused", () => {
  const random = new Random(1);
  const places = Array.from({ length: 300 }, (_, at) => [at, bytes.length - 1 - at]).flat();
  for (const at of [...places, ...places.map(() => random.below(bytes.length))]) {
    const damaged = bytes.slice();
    damaged[at]! ^= 1 << random.below(8);
    assert.throws(() => decodeModel(damaged), refusal(/damaged|not a Forestall model|newer/));
  }
});

Deno.test("a file that is cut off or doubled is refused", () => {
  for (const length of [40, 1000, bytes.length >> 1, bytes.length - 1]) {
    assert.throws(() => decodeModel(bytes.subarray(0, length)), refusal(/is damaged/));
  }
  assert.throws(() => decodeModel(Buffer.concat([bytes, bytes])), refusal(/is damaged/));
});

Deno.test("another kind of file is called no model", () => {
  for (const other of ["", "{}", "SSL_LOG_FILE", "7"]) {
    assert.throws(
      () => decodeModel(Buffer.from(other), "x"),
      refusal(/^x is not a Forestall model/),
    );
  }
});

Deno.test("huge declared sizes and deep nesting are refused with the limit", () => {
  const cases: [number[], RegExp][] = [
    [[0xdd, 0xff, 0xff, 0xff, 0xff], /limit of 420 MB/],
    [[0xdf, 0x7f, 0xff, 0xff, 0xff], /limit of 420 MB/],
    [[0xdb, 0xff, 0xff, 0xff, 0xff], /limit of 4096 bytes/],
    [[0xc6, 0xff, 0xff, 0xff, 0xff], /4294967295 bytes .* limit/],
    [[0xc9, 0xff, 0xff, 0xff, 0xff, 0x74], /4294967295 bytes .* limit/],
    [Array(100_000).fill(0x91), /limit of 16 levels/],
  ];
  for (const [start, pattern] of cases) {
    assert.throws(() => decodeModel(Uint8Array.from(start)), refusal(pattern));
  }
  const crowded = edited((document) => document.episodes = Array(6000).fill(0));
  assert.throws(() => decodeModel(crowded), refusal(/at most 5000 items, which is the limit/));
});

Deno.test("a newer version is refused as such, whatever else it holds", () => {
  const packr = new Packr({ useRecords: false });
  for (const rest of [{ version: 3, learned: new Date(0) }, { version: 3000 }]) {
    const newer = packr.pack({ format: "forestall-model", ...rest });
    assert.throws(() => decodeModel(newer), refusal(/version 30*, newer .* version 2; update/));
  }
});

Deno.test("impossible content is refused even under a right checksum", () => {
  const tracks = { ...model.episodes[0]!.tracks };
  const withTracks = (packed: Uint8Array): Parameters<typeof edited>[0] => ({ episodes }) =>
    episodes[1].tracks = packed;
  const cases: [Parameters<typeof edited>[0], RegExp][] = [
    [withTracks(packTracks({ ...tracks, ball: new Float32Array(3) })), /episodes\.1\.tracks/],
    [withTracks(packTracks({ ...tracks, ball: tracks.ball.with(1, 1e5) })), /impossible values/],
    [withTracks(packTracks({ ...tracks, times: tracks.times.toReversed() })), /out of order/],
    [withTracks(Uint8Array.of(1, 2, 3)), /cannot be unpacked/],
    [withTracks(new Uint8Array(deflateRawSync(new Uint8Array(11e6)))), /cannot be unpacked/],
    [({ otherKicks }) => otherKicks[0].restart = "freeKick", /otherKicks\.0.*no command/],
    [({ episodes }) => episodes[2].spot.x = NaN, /episodes\.2\.spot\.x/],
    [({ episodes }) => episodes[0].end = 1e300, /episodes\.0.*limit of 60 s/],
    [({ episodes }) => episodes[0].field.goalWidth = 0, /goalWidth/],
    [({ episodes }) => episodes.push(episodes[0]), /twice/],
    [({ field }) => field.length = 30, /another field/],
    [(document) => delete document.team, /team/],
  ];
  for (const [change, pattern] of cases) {
    assert.throws(() => decodeModel(edited(change)), refusal(pattern));
  }
});

Deno.test("a cache from another release is learned again from the episodes", () => {
  const changes: Parameters<typeof edited>[0][] = [
    (document) => document.cache = null,
    ({ cache }) => Object.assign(cache, { revision: 0, trials: [] }),
    ({ cache }) => cache.distances.fill(0.5),
    ({ cache }) => cache.distances[cache.distances.length - 1] = 0,
    ({ cache }) => cache.trials[0].moments[0].truth = 99,
  ];
  for (const change of changes) assert.deepEqual(decodeModel(edited(change)), model);
});

Deno.test("a model from before a cue was added opens, and weighs every cue", () => {
  // With as many targets as there are cues now, the scores' length fits either count of cues.
  const scores = new Float32Array((CUES.length - 1) * CUES.length).fill(-Math.log(CUES.length));
  const older = edited(({ cache }) => {
    for (const { moments } of cache.trials) {
      for (const moment of moments) Object.assign(moment, { scores, truth: 0 });
    }
  });
  assert.deepEqual(decodeModel(older), model);
});

Deno.test("a current cache is used", () => {
  assert.equal(decodeModel(edited(({ cache }) => cache.trials.length = 1)).trials.length, 1);
});

Deno.test("an action model in an unknown form is learned again from the episodes", () => {
  const { actions } = decodeModel(edited((document) => document.actions = { kind: "other" }));
  assert.ok(actions!.cases > 1000);
});

folderTest(
  "a file over the size limit, a folder and a missing file are refused",
  async (folder) => {
    const huge = join(folder, "huge.msgpack");
    await Deno.writeFile(huge, bytes);
    await Deno.truncate(huge, 3e9);
    await assert.rejects(readModel(huge), refusal(/3000 MB, over the limit of 190 MB/));
    await assert.rejects(readModel(folder), refusal(/is not a file/));
    await assert.rejects(readModel(join(folder, "gone")), refusal(/no such file/));
  },
);

folderTest("writing swaps in a whole new file, and never touches the old one", async (folder) => {
  const path = join(folder, "model.msgpack");
  await Deno.writeFile(path, bytes, { mode: 0o600 });
  await Deno.link(path, join(folder, "old"));
  await Deno.symlink(path, join(folder, "link"));
  await writeModel(join(folder, "link"), modelFrom(sketches(2)));
  assert.equal((await readModel(path)).episodes.length, 2);
  assert.equal((await Deno.stat(path)).mode! & 0o777, 0o600);
  assert.deepEqual(await Deno.readFile(join(folder, "old")), bytes);
  assert.equal([...Deno.readDirSync(folder)].length, 3);
});

folderTest("a write that fails leaves the old model, and nothing else", async (folder) => {
  const path = join(folder, "model.msgpack");
  await writeModel(path, model);
  const unreadable = { ...model, episodes: [{ ...model.episodes[0]!, kick: NaN }] };
  await assert.rejects(writeModel(path, unreadable), refusal(/episodes\.0\.kick/));
  await assert.rejects(writeModel(join(folder, "no", "x"), model), refusal(/Cannot write/));
  await assert.rejects(writeModel(folder, model), refusal(/not a plain file/));
  assert.deepEqual(await Deno.readFile(path), bytes);
  assert.equal([...Deno.readDirSync(folder)].length, 1);
});

const flat = { ...modelFrom(sketches(1), "Helios"), field: RCG_FIELD, episodes: [] };

folderTest(
  "a folder gives the fullest model for the opponent, despite bad files",
  async (folder) => {
    await writeModel(join(folder, "a.msgpack"), modelFrom(sketches(2), "RobôCIn"));
    await writeModel(join(folder, "b.bin"), modelFrom(sketches(3), "RoboCIn"));
    await writeModel(join(folder, "c.msgpack"), modelFrom(sketches(4), "RoboDragons"));
    await writeModel(join(folder, "d.msgpack"), flat);
    for (const team of ["A Team", "B Team"]) {
      await writeModel(join(folder, `${team}.msgpack`), modelFrom(sketches(1), team));
    }
    await Deno.writeFile(join(folder, "e.msgpack"), bytes.subarray(0, 99));
    await Deno.writeTextFile(join(folder, "notes.txt"), "not a model");
    await Deno.mkdir(join(folder, "older"));
    const found = await readModels(folder);
    assert.deepEqual(found.warnings.map((text) => /2D|damaged/.exec(text)?.[0]), ["2D", "damaged"]);
    const pick = (name: string, field = DIVISION_FIELDS.B) => {
      const picked = pickModel(found, name, field);
      return picked.model === null ? picked.reason : picked.path;
    };
    assert.equal(pick("RobôCIn"), join(folder, "b.bin"));
    assert.equal(pick("robo dragons"), join(folder, "c.msgpack"));
    for (const part of ["dragons", "Robo"]) assert.match(pick(part), /models on hand are for/);
    assert.match(pick("Team"), /could mean/);
    assert.match(pick("\x1b[2JOthers"), /^No model for \\u001b\[2JOthers: .* RoboDragons\.$/);
    assert.match(pick("RobôCIn", DIVISION_FIELDS.A), /9 by 6 m, and this one is 12 by 9 m/);
  },
);

folderTest("a 2D model is read for study, and refused for live play", async (folder) => {
  const path = join(folder, "helios.msgpack");
  await writeModel(path, flat);
  assert.equal((await readModel(path)).field.league, "sim2d");
  await assert.rejects(readModels(path), refusal(/2D simulation/));
});
