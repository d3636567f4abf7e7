import assert from "node:assert/strict";
import { Recorder } from "../../src/runtime/recording/recorder.ts";
import { Spool } from "../../src/runtime/recording/spool.ts";
import { scratchFolder } from "../support/cli.ts";

Deno.test({
  name: "a full disk is reported once, and later bytes are dropped without an error",
  ignore: Deno.build.os !== "linux",
  async fn() {
    const failures: unknown[] = [];
    const file = await Deno.open("/dev/full", { write: true });
    const spool = new Spool(file, (error) => failures.push(error));
    for (let write = 0; write < 3; write++) {
      spool.add(new Uint8Array(100));
      spool.flush();
    }
    await spool.close();
    assert.equal(failures.length, 1);
    assert.match(String(failures[0]), /No space left/);
  },
});

Deno.test("a disk that never answers costs bounded memory", () => {
  const failures: unknown[] = [];
  const stuck = { write: () => new Promise<number>(() => {}), close() {} };
  const spool = new Spool(stuck, (error) => failures.push(error));
  for (let write = 0; write < 40; write++) {
    spool.add(new Uint8Array(1_000_000));
    spool.flush();
  }
  assert.match(String(failures), /does not keep up/);
});

Deno.test("recordings stay in their folder and never replace each other", async () => {
  using scratch = scratchFolder();
  const recorders = [
    await Recorder.open(scratch.path, "../x", 0),
    await Recorder.open(scratch.path, "../x", 0),
  ];
  const models = [recorders[0].modelPath("../\x1b[2Jy"), recorders[0].modelPath("2Jy")];
  for (const recorder of recorders) await recorder.close();
  assert.deepEqual(
    [...recorders.map(({ path }) => path), ...models],
    ["x.log", "x-2.log", "x.2Jy.msgpack", "x.2Jy-2.msgpack"]
      .map((name) => scratch.file(`1970-01-01_00-00-00_${name}`)),
  );
});
