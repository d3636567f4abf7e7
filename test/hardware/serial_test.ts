import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { checkDongle } from "../../hardware/dongle_check.ts";
import { startEmulatedDongle } from "../../hardware/emulated/emulated_dongle.ts";
import { refusalToOpen, serialPortsInWords } from "../../hardware/links/serial_ports.ts";
import { startRadio } from "../../hardware/radio.ts";
import { steadyClock } from "../../src/core/clock.ts";
import type { Permit } from "../../src/game/plan.ts";
import { ROBOT_ID_COUNT } from "../../src/game/robot.ts";
import { FarEnd, isAllStop, isMoving } from "../support/pty.ts";
import { until } from "../support/until.ts";
import { driving, planAt, play, serialOptions } from "./plans.ts";

const settingsOf = (path: string) => execFileSync("stty", ["-F", path, "-a"], { encoding: "utf8" });
const refusal = (message: RegExp) => ({ name: "Refusal", message });

Deno.test("a far end that never answers gets stops, then motion, then stops at exit", async () => {
  using line = new FarEnd();
  const radio = await startRadio(serialOptions(line.path));
  {
    await line.next(isAllStop);
    await using _playing = play(radio);
    await line.next(isMoving);
    assert.equal(radio.status().connected, true);
    assert.equal(radio.status().answering, false);
  }
  line.finish();
  for (const frame of [line.frames[0]!, line.frames.at(-1)!]) {
    assert.ok(isAllStop(frame));
    assert.equal(frame.commands.length, ROBOT_ID_COUNT);
  }
  assert.equal(radio.status().connected, false);
});

Deno.test("after HALT no frame moves a robot", async () => {
  using line = new FarEnd();
  const radio = await startRadio(serialOptions(line.path));
  let permit: Permit = "play";
  await using _playing = play(radio, (now) => planAt(now, { permit }));
  await line.next(isMoving);
  permit = "halt";
  await until(() => radio.status().hold === "halt");
  const sent = radio.status().framesSent;
  await until(() => line.frames.length > sent + 10);
  assert.ok(line.frames.slice(sent).every(isAllStop));
});

Deno.test("the radio thread sends stops while the main thread is blocked", async () => {
  using line = new FarEnd();
  const radio = await startRadio(serialOptions(line.path));
  await using _playing = play(radio);
  await line.next(isMoving);
  const blockedAt = line.frames.length;
  // Nothing on this thread runs here but the look at the line.
  const giveUpAt = steadyClock() + 60;
  while (!line.frames.slice(blockedAt + 1).some(isAllStop)) {
    assert.ok(steadyClock() < giveUpAt, "no stop came");
    line.finish();
  }
  await line.next(isMoving);
});

Deno.test("an unplugged dongle is opened again, and gets nothing from before", async () => {
  using line = new FarEnd({ answers: true });
  const radio = await startRadio(serialOptions(line.path));
  let forward = 1;
  await using _playing = play(
    radio,
    (now) => planAt(now, { commands: [driving(3, now, { forward })] }),
  );
  await line.next(isMoving);
  line.unplug();
  await until(() => !radio.status().connected);
  assert.match(radio.status().fault!, /plug/);
  forward = 2;
  await sleep(50);
  const replugged = line.frames.length;
  line.plugIn();
  const first = await line.next(isMoving, replugged);
  assert.equal(line.frames[first]!.commands[0]!.forward, 2);

  const report = { id: 3, battery: 15.5, hasBall: true, kickerCharge: 1 };
  line.emulator.report({ ...report, received: steadyClock() });
  await until(() => radio.takeFeedback()[0]?.battery === report.battery);
  await until(() => radio.status().answering && radio.status().fault === null);
});

Deno.test("a dongle that stops confirming is sent no more motion until it reads again", async () => {
  using line = new FarEnd({ answers: true });
  const radio = await startRadio(serialOptions(line.path));
  let forward = 1;
  await using _playing = play(
    radio,
    (now) => planAt(now, { commands: [driving(3, now, { forward })] }),
  );
  await line.next(isMoving);
  await until(() => radio.status().answering);
  line.reading = false;
  const stalledAt = line.frames.length;
  await until(() => radio.status().hold === "dongleStalled");
  await sleep(500);
  forward = 2;
  await sleep(50);
  line.reading = true;
  await line.next((frame) => frame.commands[0]!.forward === 2);
  const old = line.frames.slice(stalledAt).filter((frame) => frame.commands[0]!.forward === 1);
  assert.ok(old.length <= 7, `${old.length} frames were written before the stall was noticed`);
});

Deno.test("a missing, busy or wrong port is refused in one sentence", async () => {
  using line = new FarEnd();
  await assert.rejects(startRadio(serialOptions(`${line.path}-2`)), refusal(/no serial port at/));
  await assert.rejects(startRadio(serialOptions(import.meta.filename!)), refusal(/not a device/));
  await using _playing = play(await startRadio(serialOptions(line.path)));
  const second = startRadio(serialOptions(line.path, { codec: "utama" }));
  await assert.rejects(second, refusal(/busy; close the other/));
  assert.match(settingsOf(line.path), /-cstopb/, "the first program's line was changed");
});

Deno.test("a forbidden port's refusal names the group to join", () => {
  const error = new Error("Error: Permission denied, cannot open /dev/ttyUSB0");
  assert.match(refusalToOpen("/dev/ttyUSB0", error).message, /dialout/);
});

Deno.test("the listed ports are devices, and no pseudo-terminal is among them", () => {
  using line = new FarEnd();
  const paths = serialPortsInWords().split(", ").filter((path) => path !== "none");
  assert.ok(paths.every((path) => Deno.statSync(path).isCharDevice));
  assert.ok(!paths.includes(Deno.realPathSync(line.path)));
});

Deno.test("checking a dongle tells an answer from silence or no port, and moves nothing", async () => {
  using line = new FarEnd({ answers: true });
  assert.equal((await checkDongle(serialOptions(line.path))).outcome, "answers");
  assert.ok(line.frames.length > 0 && line.frames.every(isAllStop));
  using oneWay = new FarEnd();
  assert.equal((await checkDongle(serialOptions(oneWay.path))).outcome, "silent");
  assert.equal((await checkDongle(serialOptions(`${line.path}-2`))).outcome, "failed");
});

Deno.test("the emulated dongle obeys a program that opens its port, and reports back", async () => {
  const dongle = startEmulatedDongle();
  try {
    {
      const radio = await startRadio(serialOptions(dongle.path));
      await using _playing = play(radio);
      await until(() => dongle.commands().length === 11);
      await until(() => radio.takeFeedback().some((report) => report.battery! > 16));
    }
    await until(() => dongle.commands().length === 0);
  } finally {
    dongle.close();
  }
});

Deno.test("the rocos transmitter is set up before any command, even if it stays silent", async () => {
  using line = new FarEnd();
  const radio = await startRadio(serialOptions(line.path, { codec: "rocos", channel: 3 }));
  await using _playing = play(radio);
  await until(() => line.bytes.length >= 75);
  assert.deepEqual(line.bytes.slice(0, 5), [0xff, 0xb0, 1, 2, 3]);
  assert.deepEqual(line.bytes.slice(25, 31), [0xff, 0xb0, 4, 5, 6, 0x13]);
  assert.equal(line.bytes[50 + 21], 0x37);
});

Deno.test("the utama line is opened with two stop bits, and carries its frames", async () => {
  using line = new FarEnd();
  await using _playing = play(await startRadio(serialOptions(line.path, { codec: "utama" })));
  await until(() => line.bytes.length >= 12);
  assert.deepEqual([line.bytes[0], line.bytes[11]], [0xaa, 0x55]);
  assert.match(settingsOf(line.path), /115200 baud[^]* cstopb/);
});
