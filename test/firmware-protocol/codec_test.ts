import assert from "node:assert/strict";
import { join } from "node:path";
import { loadCodec } from "../../firmware-protocol/codec.ts";
import { command, CONTEXT, hex } from "./samples.ts";

const manual = Deno.readTextFileSync(new URL("../../docs/codecs.md", import.meta.url));
const example = manual.match(/```ts\n(\/\/ my_codec\.ts[^`]+)```/)![1]!;

async function loadSource(source: string) {
  const folder = Deno.makeTempDirSync();
  try {
    Deno.writeTextFileSync(join(folder, "my codec.ts"), source);
    return await loadCodec(join(folder, "my codec.ts"), { channel: 2 });
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

const refusal = (message: RegExp) => ({ name: "Refusal", message });

Deno.test("the manual's example codec loads from a file and encodes", async () => {
  const codec = await loadSource(example);
  assert.deepEqual(codec.encode([command(3, 1, -9, 2)], CONTEXT).map(hex), [
    "A5 23 19 81 14 00 76",
  ]);
});

Deno.test("a faulty codec file is refused with the fault named", async () => {
  const faults = [
    ["export default 3", /default export is not a function/],
    ["export default (", /not usable/],
    ["export default () => { throw new Error('no radio') }", /no radio/],
    [example.replace("frameGap", "gap"), /frameGap/],
    [example.replace("last: 15", "last: 16"), /ids\.last/],
    [
      example.replace("canChip", "setUp: () => [{ frame: [1], wait: 0 }], canChip"),
      /setUp\.0\.frame/,
    ],
  ] as const;
  for (const [source, message] of faults) {
    await assert.rejects(loadSource(source), refusal(message));
  }
});

Deno.test("an unknown codec, a missing file or a wrong channel is refused", async () => {
  const load = (name: string, channel: number | null = null) => loadCodec(name, { channel });
  await assert.rejects(load("roccos"), refusal(/use forestall, rocos, utama, ibis or the path/));
  await assert.rejects(load("./absent.ts"), refusal(/no codec file/));
  await assert.rejects(load("rocos", 16), refusal(/from 0 to 15/));
  await assert.rejects(load("forestall", 1.5), refusal(/from 0 to 255/));
  await assert.rejects(load("utama", 1), refusal(/cannot set a channel/));
});
