import assert from "node:assert/strict";
import type { Codec } from "../../firmware-protocol/codec_types.ts";
import { Scheduler } from "../../hardware/scheduler.ts";
import { planTimetable } from "../../hardware/timetable.ts";
import { driving, planAt, serialOptions } from "../hardware/plans.ts";

const [COMMAND, HELLO, REPORT] = [1, 2, 3];

const codec: Codec = {
  name: "wifi",
  ids: { first: 0, last: 2 },
  defaultRate: 50,
  frameGap: 0,
  canChip: false,
  addressOf: (id) => `robot${id}:1`,
  setUp: () =>
    [0, 1, 2].map((robot) => ({ frame: { robot, bytes: Uint8Array.of(HELLO) }, wait: 0 })),
  encode: (commands) => commands.map(({ id }) => ({ robot: id, bytes: Uint8Array.of(COMMAND) })),
  decode(bytes, received, robot) {
    if (bytes.length > 1) throw new Error("too long");
    const feedback = { id: robot!, received, battery: NaN, hasBall: false, kickerCharge: null };
    return bytes[0] === REPORT ? [{ kind: "feedback", feedback }] : [];
  },
};

/** Robots 0 and 1 are driven, and 2 is a spare. `answers` holds what each says to a command. */
function network(hostOf = (robot: number) => robot) {
  const answers = new Map<number, number[]>();
  const unread: [number, number[]][] = [];
  const hellos: number[] = [];
  const link = {
    connection: 0,
    fault: null,
    sender: null as number | null,
    placeOf: (robot: number | null) => `host${robot === null ? "" : hostOf(robot)}`,
    write(bytes: Uint8Array, robot?: number | null) {
      if (bytes[0] === HELLO) hellos.push(robot!);
      else if (answers.has(robot!)) unread.push([robot!, answers.get(robot!)!]);
      return true;
    },
    read() {
      const [sender, bytes] = unread.shift() ?? [];
      link.sender = sender ?? null;
      return bytes ? Uint8Array.from(bytes) : null;
    },
  };
  const scheduler = new Scheduler(codec, link, planTimetable(codec, 0, serialOptions("")));
  let ticks = 0;
  const run = (seconds: number) => {
    hellos.length = 0;
    for (const end = ticks + seconds * 50; ticks < end; ticks++) {
      const now = ticks / 50;
      scheduler.submit(planAt(now, { commands: [driving(0, now), driving(1, now)] }), now);
      for (const later of [0, 0.005, 0.01]) scheduler.step(now + later);
    }
    return scheduler.status(ticks / 50).fault;
  };
  return { answers, hellos, run, feedback: () => scheduler.takeFeedback(ticks / 50) };
}

Deno.test("a driven robot whose host is silent is named, and is greeted again", () => {
  const { answers, hellos, run } = network();
  answers.set(0, [REPORT]).set(1, [REPORT]);
  assert.equal(run(2), null);
  answers.delete(1);
  assert.match(run(3)!, /^No answer from robot 1 at host1; /);
  assert.deepEqual(new Set(hellos), new Set([1, 2]));
  answers.set(1, [REPORT]);
  assert.equal(run(1), null);
});

Deno.test("a host that answers is not missed for the other robots that share it", () => {
  const { answers, hellos, run } = network(() => 0);
  answers.set(0, [REPORT]);
  run(1);
  assert.deepEqual([run(2), hellos], [null, []]);
});

Deno.test("a malformed answer gets a sentence, and no wrong feedback", () => {
  const { answers, run, feedback } = network();
  answers.set(0, [9]);
  assert.match(run(2)!, /answers from host mean nothing to the wifi codec/);
  answers.set(0, [9, 9]);
  assert.match(run(1)!, /wifi codec could not read an answer: too long/);
  assert.deepEqual(feedback(), []);
  answers.set(0, [REPORT]);
  run(1);
  assert.deepEqual(feedback().map(({ id, battery }) => [id, battery]), [[0, null]]);
});
