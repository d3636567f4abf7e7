import assert from "node:assert/strict";
import { distance } from "../../src/core/vec.ts";
import { idleMessage } from "../../src/runtime/forecast_message.ts";
import { KICKER, RECEIVER, RECEPTION } from "../support/match_stage.ts";
import { storyOf, StoryStage } from "./staged.ts";

const stage = new StoryStage();
stage.freeKick();
const struck = stage.time;
stage.kick();
stage.run(2);

Deno.test("their pass has its true outcome, its call, and a set-up that shows its forecast", () => {
  const { of, kickers } = storyOf(stage);
  const [kick, ...others] = of("kick");
  assert.deepEqual(others, []);
  assert.equal(kick.text, "Free kick by Wasps robot 1: received by robot 2.");
  assert.deepEqual([kick.number, kick.ours, kick.call?.right], [1, false, true]);
  assert.ok(distance(kick.end!, RECEPTION) < 0.15);
  assert.ok(struck - kick.from > 0.5 && struck - kick.from < 1);
  assert.equal(kickers.get(kick.from), KICKER);
});

Deno.test("a recording's call is the journal's, and is not right if it named another kicker", () => {
  const callWith = (kicker: number) => {
    const option = { receiver: RECEIVER, probability: 0.42, reception: [1, 1] };
    const forecast = { ...idleMessage(0), abstains: false, kicker, options: [option] } as never;
    return storyOf(stage, () => ({ forecast })).of("kick")[0].call!;
  };
  assert.deepEqual([callWith(KICKER).probability, callWith(KICKER).right], [0.42, true]);
  assert.equal(callWith(0).right, false);
  assert.equal(storyOf(stage, () => ({})).of("kick")[0].call, null);
});

Deno.test("a kick just after a gap opens after it, and one that the log's end cuts short counts", () => {
  const datagrams = stage.datagrams.filter(({ received }) =>
    received < struck - 3 || (received > struck - 0.5 && received < struck + 0.5)
  );
  const { of, kickers } = storyOf({ datagrams });
  const [kick] = of("kick");
  assert.equal(kick.outcome, "unknown");
  assert.ok(kick.from > struck - 0.5 && kick.from < struck - 0.25);
  assert.equal(kickers.get(kick.from), KICKER);
});
