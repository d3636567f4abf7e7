import assert from "node:assert/strict";
import { InlineRadio, type InlineRadioOptions } from "../../hardware/inline_radio.ts";
import { Match } from "../../src/runtime/match.ts";
import { EMULATED_TEAM } from "../../src/sim/arena.ts";
import { Emulator } from "../../src/sim/emulator.ts";

function problemsWith(radio: InlineRadioOptions) {
  const emulator = new Emulator({ division: "B" });
  const options = { team: EMULATED_TEAM, modelFolder: null, learn: false };
  const match = new Match(options, new InlineRadio(radio), null, {
    onNotice() {},
    onFreeKick() {},
  });
  for (let tick = 0; tick < 50; tick++) {
    for (const datagram of emulator.step()) match.pipeline.ingest(datagram);
    match.tick(emulator.time);
  }
  return match.status(emulator.time).problems.join("\n");
}

Deno.test("the operator is told of robots on the field that the radio does not drive", () => {
  assert.equal(problemsWith({}), "");
  assert.match(problemsWith({ ids: [1, 2, 3, 4] }), /0 \(THE KEEPER\), 5/);
  assert.match(problemsWith({ teamSize: 4 }), /4 robots at once, which leaves 2 standing/);
});
