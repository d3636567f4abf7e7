/** What the operator is shown of a dongle that stops answering while the robots stand. */
import assert from "node:assert/strict";
import { loadCodec } from "../../firmware-protocol/codec.ts";
import { RadioEmulator } from "../../hardware/emulated/radio_emulator.ts";
import { InlineRadio } from "../../hardware/inline_radio.ts";
import { statusLine } from "../../src/cli/terminal/status_line.ts";
import { Random } from "../../src/core/random.ts";
import { gaugesOf } from "../../src/dashboard/health_view.ts";
import { Match } from "../../src/runtime/match.ts";
import { matchOptionsOf } from "../../src/runtime/match_options.ts";
import { START } from "./rig.ts";

/** Our robots are held by the operator. `run` takes what the dongle says in each period. */
async function heldMatch(name: string) {
  const dongle = new RadioEmulator({ random: new Random(1), delay: 0, loss: 0 });
  const codec = await loadCodec(name, { channel: null });
  const radio = new InlineRadio({ codec, write: (frame, time) => dongle.write(frame, time) });
  const events = { onNotice() {}, onFreeKick() {} };
  const match = new Match(await matchOptionsOf({ team: "Us" }), radio, null, events);
  match.pipeline.held = true;
  let now = START;
  const run = (seconds: number, says: number[] | "answers" = []) => {
    for (const end = now + seconds; now < end; now += radio.period) {
      match.tick(now);
      radio.receive(says === "answers" ? dongle.read(now) : Uint8Array.from(says));
    }
    const status = match.status(now);
    const warned = /radio has gone silent/.test(statusLine(status, { held: true } as never));
    return [gaugesOf(status).Radio!.level, warned];
  };
  return run;
}

Deno.test("a dongle that goes silent while the robots stand turns Radio red, until it is back", async () => {
  for (const [name, says] of [["forestall", "answers"], ["utama", [0xaa, 1, 1, 0, 0x55]]]) {
    const run = await heldMatch(name);
    assert.deepEqual(run(1.5, says), ["good", false]);
    assert.deepEqual(run(1.1), ["bad", true]);
    assert.deepEqual(run(0.1, says), ["good", false]);
  }
});

Deno.test("a dongle that has nothing to say is neither green nor a fault", async () => {
  assert.deepEqual((await heldMatch("forestall"))(4), ["idle", false]);
  const run = await heldMatch("rocos");
  const frame = (...start: number[]) => [...start, ...Array(25 - start.length).fill(0)];
  run(0.02, frame(0xff, 0xb0));
  assert.deepEqual(run(4), ["idle", false]);
  run(2, frame(0xff, 2, 3, 0x40));
  run(0.1, frame(0xff, 2, 3, 0));
  assert.deepEqual(run(4), ["idle", false]);
});
