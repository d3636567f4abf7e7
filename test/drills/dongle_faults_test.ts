/** The real process, robots at full speed, and faults in the dongle. */
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { LateFilter } from "../../firmware-protocol/late_filter.ts";
import { Random } from "../../src/core/random.ts";
import { isAllStop } from "../support/pty.ts";
import { until } from "../support/until.ts";
import { type Drill, startDrill } from "./drill.ts";

/** What a pseudo-terminal's far end has already taken in, and the sender cannot call back. */
const FAR_END_BUFFER = 4096;
const FULL_FRAME = 92;

/** HALT falls in a second without reading. Returns the motion that is read afterwards. */
async function haltWhileNotReading({ line, venue, stopped }: Drill) {
  line.reading = false;
  const from = line.frames.length;
  await sleep(1000);
  venue.referee.issue("halt");
  await sleep(300);
  line.reading = true;
  await stopped();
  return line.frames.slice(from).filter((frame) => !isAllStop(frame));
}

Deno.test("play survives a dongle that answers being unplugged, stalled and noisy", async (test) => {
  await using drill = await startDrill({ answers: true });
  const { line, venue, field } = drill;

  await test.step("after a replug, nothing from before arrives", async () => {
    line.unplug();
    await until(() => /plug/.test(field.stderr));
    venue.referee.issue("halt");
    await sleep(500);
    const from = line.frames.length;
    line.plugIn();
    await drill.stopped();
    assert.ok(line.frames.slice(from).every(isAllStop));
    venue.referee.issue("forceStart");
    await drill.fullSpeed();
  });

  await test.step("noise from the dongle changes nothing", async () => {
    const random = new Random(1);
    line.write(Uint8Array.from({ length: 3000 }, () => random.below(256)));
    await drill.carriesOn();
  });

  await test.step("little motion waits in a stall, and the dongle can tell that it is late", async () => {
    const filter = new LateFilter();
    for (const frame of line.frames.slice(-100)) filter.isLate(frame, frame.arrived);
    const old = await haltWhileNotReading(drill);
    assert.ok(old.length <= 7, `${old.length} frames of motion waited`);
    assert.ok(old.every((frame) => filter.isLate(frame, frame.arrived)));
    venue.referee.issue("forceStart");
    await drill.fullSpeed();
  });

  await test.step("after kill -9 the replugged dongle still gets stops", async () => {
    field.child.kill("SIGKILL");
    await until(() => line.frames.slice(-3).every(isAllStop), "stops");
  });
});

Deno.test("a one-way dongle that stalls finds no more motion than its own buffer held", async () => {
  await using drill = await startDrill();
  const old = await haltWhileNotReading(drill);
  const most = Math.ceil(FAR_END_BUFFER / FULL_FRAME);
  assert.ok(old.length <= most, `${old.length} frames of motion waited`);
});
