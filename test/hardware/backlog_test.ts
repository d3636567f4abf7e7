/** A UART's queue, which a pseudo-terminal cannot show, modelled byte by byte on a test clock. */
import assert from "node:assert/strict";
import { loadCodec } from "../../firmware-protocol/codec.ts";
import { encodeMessage, MessageReader, stampOf } from "../../firmware-protocol/messages.ts";
import { isStop } from "../../firmware-protocol/values.ts";
import type { Link } from "../../hardware/links/link.ts";
import { Scheduler } from "../../hardware/scheduler.ts";
import { byteTimeOf, planTimetable } from "../../hardware/timetable.ts";
import type { PlannedCommand } from "../../src/game/plan.ts";
import { driving, planAt } from "./plans.ts";

async function uart(
  {
    name = "forestall",
    capacity = 4096,
    showsQueue = true,
    flushes = true,
    baud = 115200,
    rate = null as number | null,
  } = {},
) {
  const codec = await loadCodec(name, { channel: null });
  const options = { rate, latency: 0.005, ids: null, profiles: [], teamSize: null };
  const timetable = planTimetable(codec, byteTimeOf({ ...codec.line, baud }), options);
  const queued: number[] = [];
  const replies: Uint8Array[] = [];
  const handed: { time: number; length: number }[] = [];
  const socket = { connection: 0 as number | null };
  const link: Link = {
    get connection() {
      return socket.connection;
    },
    fault: null,
    write(frame) {
      handed.push({ time: milliseconds / 1000, length: frame.length });
      const room = capacity - queued.length;
      queued.push(...frame.subarray(0, room));
      return frame.length <= room;
    },
    read: () => replies.shift() ?? null,
    queue: {
      unsent: () => showsQueue ? queued.length : 0,
      discard: () => flushes && queued.splice(0),
    },
  };
  const scheduler = new Scheduler(codec, link, timetable);
  const left: { time: number; bytes: Uint8Array }[] = [];
  let milliseconds = 0;
  const run = (seconds: number, draining: boolean, wish?: Partial<PlannedCommand>) => {
    for (const end = milliseconds + seconds * 1000; milliseconds < end; milliseconds++) {
      const time = milliseconds / 1000;
      if (milliseconds % Math.round(timetable.period * 1000) === 0) {
        scheduler.submit(planAt(time, wish && { commands: [driving(0, time, wish)] }), time);
      }
      scheduler.step(time);
      if (draining) left.push({ time, bytes: Uint8Array.from(queued.splice(0, 12)) });
    }
  };
  /** How old each frame with motion was when it left the queue, in milliseconds. */
  const motionAges = () => {
    const reader = new MessageReader();
    return left.flatMap(({ time, bytes }) =>
      reader.push(bytes).flatMap((message) =>
        message.type === "commands" && !message.commands.every(isStop)
          ? [stampOf(time) - message.stamp]
          : []
      )
    );
  };
  return { scheduler, socket, queued, handed, replies, left, run, motionAges };
}

Deno.test("after a second without draining, no motion older than three periods leaves", async () => {
  const { scheduler, run, motionAges } = await uart();
  run(0.2, true);
  run(1, false);
  assert.equal(scheduler.status(1.2).hold, "dongleStalled");
  const before = motionAges().length;
  run(0.2, true);
  assert.ok(motionAges().length > before + 15, "play resumed");
  assert.ok(Math.max(...motionAges()) + 5 <= 30);
});

Deno.test("a short write empties the queue, and the cut frame is never completed", async () => {
  const { run, motionAges } = await uart({ capacity: 120, showsQueue: false });
  run(1, false);
  run(0.2, true);
  assert.ok(motionAges().length > 15);
  assert.ok(Math.max(...motionAges()) + 5 <= 30);
});

Deno.test("set-up goes on at an answer, and is completed again after a late one", async () => {
  for (const [answerAt, channelFrames] of [[0.1, 1], [1, 2]] as const) {
    const { replies, left, run } = await uart({ name: "rocos" });
    run(answerAt, true);
    replies.push(Uint8Array.from({ length: 25 }, (_, index) => [0xff, 0xb0][index] ?? 0));
    run(0.1, true);
    const sent = left.flatMap(({ bytes }) => [...bytes]);
    assert.equal(sent.filter((byte, at) => at % 25 === 5 && byte === 0x18).length, channelFrames);
    assert.ok(sent.length > 100);
  }
});

Deno.test("a replugged dongle gets stops first, and not the rest of an old kick", async () => {
  const { socket, left, run } = await uart({ name: "utama" });
  const kickBytes = () =>
    left.splice(0).flatMap(({ bytes }) => [...bytes]).filter((_, at) => at % 12 === 10);
  run(0.068, true, { kickSpeed: 3 });
  assert.ok(kickBytes().includes(0xf0));
  socket.connection = null;
  run(1, true, {});
  socket.connection = 1;
  run(0.3, true, {});
  assert.deepEqual(new Set(kickBytes()), new Set([0]));
});

Deno.test("the last stops all go out, however late the radio thread wakes", async () => {
  const { scheduler, queued, run } = await uart({ name: "rocos" });
  run(1, true);
  scheduler.close(1);
  let stopped = 0;
  for (let time = 1; !scheduler.finished; time += 0.06) {
    scheduler.step(time);
    const [, high = 0, low = 0] = queued.splice(0);
    stopped |= high << 8 | low;
  }
  assert.equal(stopped, 0xffff);
});

Deno.test("a plan that a sleeping radio thread missed by over a period is dropped, not sent late", async () => {
  for (const [overslept, sent] of [[0.005, true], [0.03, false]] as const) {
    const { scheduler, queued, run } = await uart();
    run(0.2, true);
    const missed = scheduler.status(0.2).missedDeadlines;
    scheduler.submit(planAt(0.2), 0.2);
    scheduler.step(0.205 + overslept);
    const frames = new MessageReader().push(Uint8Array.from(queued));
    assert.equal(frames.some(({ type }) => type === "commands"), sent);
    assert.equal(scheduler.status(0.24).missedDeadlines, missed + 1);
  }
});

Deno.test("a driver that cannot be flushed gets one round of stops behind the motion, and no more", async () => {
  const { scheduler, queued, run, motionAges } = await uart({ flushes: false });
  run(0.2, true);
  run(2, false);
  const waiting = new MessageReader().push(Uint8Array.from(queued))
    .filter((message) => message.type === "commands");
  const kinds = waiting.map(({ commands }) => commands.every(isStop) ? "stop" : "go");
  assert.match(kinds.join(" "), /^(go ){1,2}stop$/);
  assert.equal(scheduler.status(2.2).silent, true);
  const before = motionAges().length;
  run(0.2, true);
  assert.ok(motionAges().length > before + 15, "play resumed");
  run(0.5, false);
  scheduler.close(2.9);
  assert.ok(scheduler.finished, "a clogged driver does not keep the process from ending");
});

Deno.test("no frame is handed over before the line can have sent the last, even after a flush", async () => {
  const baud = 19200;
  const { handed, run } = await uart({ baud, rate: 20, capacity: 100, flushes: false });
  run(0.2, true);
  // The second frame from here is cut short, and the flush that follows gives no time back.
  run(0.5, false);
  assert.ok(handed.length > 5);
  handed.slice(1).forEach(({ time }, index) => {
    const last = handed[index]!;
    assert.ok(time >= last.time + last.length * 10 / baud, `too soon at ${time} s`);
  });
});

Deno.test("a dongle that used to answer gets only stops after a replug, until it answers again", async () => {
  const { socket, replies, run, motionAges } = await uart();
  const welcome = encodeMessage({ type: "welcome", channel: 0 });
  run(0.1, true);
  replies.push(welcome);
  run(0.1, true);
  socket.connection = null;
  run(0.1, true);
  socket.connection = 1;
  const before = motionAges().length;
  run(1, true);
  assert.equal(motionAges().length, before);
  replies.push(welcome);
  run(0.2, true);
  assert.ok(motionAges().length > before + 15);
});
