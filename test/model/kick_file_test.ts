import assert from "node:assert/strict";
import { appendKicks, createKickFile, readKickFiles } from "../../src/model/file/kick_file.ts";
import { compacted, packTracks } from "../../src/model/packed_tracks.ts";
import { recentKicks } from "../../src/runtime/learning/carried_kicks.ts";
import { Recorder } from "../../src/runtime/recording/recorder.ts";
import { sketches } from "../forecast/free_kicks.ts";
import { scratchFolder } from "../support/cli.ts";

const kicks = sketches(3).map(compacted);

Deno.test("packed tracks keep their times and gaps, and places to half a millimetre", () => {
  const [kick] = sketches(1);
  kick.tracks.ball.fill(NaN, 10, 25);
  const { tracks } = compacted(kick);
  assert.deepEqual(tracks.times, kick.tracks.times);
  const pairs = [
    [tracks.ball, kick.tracks.ball, 5],
    ...tracks.attackers.map(({ values }, at) => [values, kick.tracks.attackers[at].values, 6]),
  ] as [Float32Array, Float32Array, number][];
  for (const [packed, whole, stride] of pairs) {
    whole.forEach((value, at) => {
      const allowed = at % stride < 2 ? 0.00051 : 0.011;
      assert.ok(
        Number.isNaN(value) ? Number.isNaN(packed[at]) : Math.abs(packed[at] - value) < allowed,
      );
    });
  }
  assert.deepEqual(packTracks({ ...tracks }), packTracks(tracks), "packing again loses no more");
});

Deno.test("a file of kicks that a crash cut short gives those before the cut", async () => {
  using scratch = scratchFolder();
  const path = scratch.file("a.kicks");
  await createKickFile(path, kicks.slice(0, 1));
  await appendKicks(path, kicks.slice(1));
  assert.deepEqual(await readKickFiles([path, path, scratch.file("gone")]), kicks);
  await Deno.truncate(path, Deno.statSync(path).size - 1);
  assert.deepEqual(await readKickFiles([path]), kicks.slice(0, 2));
});

Deno.test("only kicks of the last hours are carried into a run", async () => {
  using scratch = scratchFolder();
  const now = Date.now() / 1000;
  const ago = (seconds: number, at: number) => ({
    ...kicks[at],
    kick: now - seconds,
    end: now - seconds,
  });
  await createKickFile(scratch.file("a.kicks"), [ago(86_400, 0), ago(1800, 1)]);
  assert.deepEqual((await recentKicks(scratch.path, now)).map(({ id }) => id), [kicks[1].id]);
});

Deno.test("a recording never takes the name of one whose log has been zipped", async () => {
  using scratch = scratchFolder();
  const first = await Recorder.open(scratch.path, "Us", 0, 0);
  await first.close();
  await Deno.rename(first.path, `${first.path}.gz`);
  const second = await Recorder.open(scratch.path, "Us", 0, 0);
  await second.close();
  assert.notEqual(second.path, first.path);
});
