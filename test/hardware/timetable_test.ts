import assert from "node:assert/strict";
import { loadCodec } from "../../firmware-protocol/codec.ts";
import { InlineRadio, type InlineRadioOptions } from "../../hardware/inline_radio.ts";
import { startRadio } from "../../hardware/radio.ts";
import { range, serialOptions } from "./plans.ts";

async function radioFor(name: string, options: InlineRadioOptions) {
  return new InlineRadio({ codec: await loadCodec(name, { channel: null }), ...options });
}

const refusal = (message: RegExp) => ({ name: "Refusal", message });

Deno.test("each codec carries its team up to the manual's highest rate, and no further", async () => {
  const highest = [
    ["forestall", 11, 120],
    ["forestall", 6, 190],
    ["rocos", 11, 38],
    ["rocos", 6, 77],
    ["utama", 6, 128],
  ] as const;
  for (const [name, teamSize, rate] of highest) {
    assert.equal((await radioFor(name, { teamSize, rate })).teamSize, teamSize);
    await assert.rejects(
      radioFor(name, { teamSize, rate: rate + 1 }),
      refusal(new RegExp(`cannot carry ${teamSize} robots.*lower the rate to ${rate} Hz`)),
    );
  }
});

Deno.test("listed robots must fit the line; unlisted, the team shrinks as far as six", async () => {
  await assert.rejects(radioFor("rocos", { rate: 60, ids: range(8) }), refusal(/team size to 6/));
  assert.equal((await radioFor("rocos", { rate: 60 })).teamSize, 6);
  await assert.rejects(radioFor("rocos", { rate: 100 }), refusal(/team size to 3/));
});

Deno.test("a baud rate that is too low is refused before the port is touched", async () => {
  const link = { kind: "serial", path: "/absent", baud: 9600 } as const;
  await assert.rejects(startRadio(serialOptions("", { link })), refusal(/raise the baud rate/));
});

Deno.test("impossible ids, rates and latencies are refused", async () => {
  const cases: [InlineRadioOptions, RegExp][] = [
    [{ ids: [6] }, /cannot address robot 6; use ids 0 to 5/],
    [{ ids: [1, 1] }, /listed twice/],
    [{ ids: [] }, /empty/],
    [{ rate: 5 }, /20 to 500 Hz/],
    [{ latency: NaN }, /latency/],
    [{ teamSize: 0 }, /team size/],
    [{ teamSize: 11 }, /cannot address 11 robots; set the team size to 6/],
  ];
  for (const [options, message] of cases) {
    await assert.rejects(radioFor("utama", options), refusal(message));
  }
});

Deno.test("a codec that returns no frames is refused at start", async () => {
  const codec = { ...await loadCodec("utama", { channel: null }), encode: () => [[1, 2]] as never };
  assert.throws(() => new InlineRadio({ codec }), refusal(/Uint8Array/));
});
