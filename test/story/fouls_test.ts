import assert from "node:assert/strict";
import { PbfWriter } from "pbf";
import { decodeRefereeRecord } from "../../src/league/packets/referee_record.ts";
import { robotAt, stage as emulated } from "../sim/stage.ts";
import { storyOf, StoryStage, wireEvent } from "./staged.ts";

const YELLOW = 1, BLUE = 2;

/** Blue's whole part of a packet, which replaces the one before it. */
function herons(fouls: number, yellowCards = 0, redCards = 0): number[] {
  const writer = new PbfWriter();
  writer.writeMessage(8, (_, team) => {
    team.writeStringField(1, "Herons");
    const values = { 2: 0, 3: redCards, 5: yellowCards, 8: 0, 9: fouls };
    for (const [field, value] of Object.entries(values)) team.writeVarintField(+field, value);
  }, null);
  return [...writer.finish()];
}

function foulsIn(...packets: number[][][]) {
  const stage = new StoryStage();
  for (const parts of packets) {
    stage.extra = parts.flat();
    stage.run(0.4);
  }
  return storyOf(stage).texts("foul");
}

Deno.test("each game event is told once, and one from before the log or of a new kind is not", () => {
  const old = wireEvent(17, [BLUE, 5], "old"), fast = wireEvent(28, [BLUE, 3], "a");
  const rest = [wireEvent(21, [1, 4], "b"), wireEvent(99, [BLUE, 1], "c"), wireEvent(6, [BLUE, 1])];
  assert.deepEqual(
    foulsIn([old], [old, fast, herons(1)], [herons(1)], [fast, ...rest, herons(2)]),
    [
      "Foul by Herons robot 3: too fast in a stop.",
      "Foul by Wasps robot 1: crash, with both at fault.",
      "Foul by Herons robot 4: crash, with both at fault.",
    ],
  );
});

Deno.test("an old controller's events have no ids, and are told apart by their number", () => {
  const near = wireEvent(29, [YELLOW, 2]), many = wireEvent(38, [YELLOW, 6, 7]);
  assert.deepEqual(foulsIn([], [near], [near, near], [], [near, many]), [
    ...Array(3).fill("Foul by Wasps robot 2: too near the ball."),
    "Foul by Wasps: too many robots.",
  ]);
});

Deno.test("without game events, the counters still show fouls and cards", () => {
  assert.deepEqual(foulsIn([herons(2)], [herons(3, 1)], [herons(3, 1, 1)], [herons(4e9, 1, 1)]), [
    "Foul by Herons.",
    "Yellow card for Herons.",
    "Red card for Herons.",
  ]);
});

Deno.test("the emulated referee repeats a foul as a game event until play resumes", () => {
  const robot = robotAt("blue", 1, -4, 2), { run, controller, packets } = emulated(robot);
  const sent = () =>
    decodeRefereeRecord(packets.at(-1)!.bytes).events.map((one) => [one.kind, one.team, one.robot]);
  controller.issue("stop");
  robot.drive.vx = 1.6;
  run(3);
  assert.deepEqual(sent(), [["stopSpeed", "blue", 1]]);
  controller.issue("forceStart");
  run(0.1);
  assert.deepEqual(sent(), []);
});
