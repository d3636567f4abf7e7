/** Who is expected to obey: a live run's robots are, and a log's are not. */
import assert from "node:assert/strict";
import { isStop } from "../../firmware-protocol/values.ts";
import { InlineRadio } from "../../hardware/inline_radio.ts";
import { toLogTime } from "../../src/league/logs/log_layout.ts";
import { readLog } from "../../src/league/logs/log_reader.ts";
import { writeLog } from "../../src/league/logs/log_writer.ts";
import type { Datagram } from "../../src/league/messages.ts";
import { Match } from "../../src/runtime/match.ts";
import { Pipeline, type Tick } from "../../src/runtime/pipeline.ts";
import { journalHeader, journalLine, journalPathFor } from "../../src/runtime/recording/journal.ts";
import { EMULATED_OPPONENT, EMULATED_TEAM } from "../../src/sim/arena.ts";
import { Emulator } from "../../src/sim/emulator.ts";
import { DEMO_VENUE } from "../../src/sim/live.ts";
import { LogTicks } from "../../src/world/logs/log_ticks.ts";
import { replayed } from "../cli/live.ts";
import { scratchFolder } from "../support/cli.ts";

/** The referee gives us the other team's colour, while our radio still reaches our own robots. */
function playWithColoursSwapped() {
  const emulator = new Emulator({ programme: "freeKicks" });
  const radio = new InlineRadio({ write: (frame, time) => emulator.write(frame, time) });
  const options = { team: EMULATED_OPPONENT, modelFolder: null, learn: false };
  const match = new Match(options, radio, null, { onNotice() {}, onFreeKick() {} });
  const packets: Datagram[] = [];
  const ticks = Array.from({ length: 500 }, () => {
    for (const sent of emulator.step()) {
      packets.push({ ...sent, received: toLogTime(sent.received) });
      match.pipeline.ingest(packets.at(-1)!);
    }
    return match.tick(toLogTime(emulator.time));
  });
  return { packets, ticks, problems: match.status(emulator.time).problems };
}

function drives({ plan }: Tick) {
  return plan.commands.some(({ charge }) => charge);
}

Deno.test("with colours swapped before the hats, the robots stop; in a replay", async (t) => {
  const { packets, ticks, problems } = playWithColoursSwapped();
  assert.match(problems.join(), /No response from robots (\d, ){4}/);
  // The robots' trials may overlap, so each is looked at alone.
  for (let id = 0; id < 6; id++) {
    const sent = ticks.slice(-50).map(({ plan }) => plan.commands.find((one) => one.id === id)!);
    assert.ok(sent.some(isStop));
    assert.ok(
      sent.every(({ forward, left, charge }) => Math.hypot(forward, left) < 0.3 && !charge),
    );
  }
  using scratch = scratchFolder();
  const log = scratch.file("match.log");
  await writeLog(log, packets);
  const lines = (some: Tick[]) => some.map((tick) => journalLine(tick, 0));
  const assertPlaysOn = (some: Tick[]) =>
    assert.ok(some.slice(-300).every((tick) => drives(tick) && !tick.decision!.troubles.length));

  await t.step("of the log alone they play on, as they do through the library", async () => {
    assertPlaysOn(await replayed(log, EMULATED_OPPONENT, null));
    const pipeline = new Pipeline({ team: EMULATED_OPPONENT, radio: new InlineRadio() });
    const steps = [...new LogTicks().feed((await Array.fromAsync(readLog(log))).flat())];
    assertPlaysOn(
      steps.flatMap((step) =>
        typeof step === "number" ? [pipeline.tick(step)] : (pipeline.ingest(step), [])
      ),
    );
  });

  const journal = journalHeader(EMULATED_OPPONENT, 0) + lines(ticks).join("");
  await t.step("with its journal they stop, as they did", async () => {
    Deno.writeTextFileSync(journalPathFor(log), journal);
    const again = await replayed(log, EMULATED_OPPONENT, null);
    assert.deepEqual(lines(again.slice(0, 490)), lines(ticks.slice(0, 490)));
  });

  await t.step("with the journal of other commands they play on", async () => {
    Deno.writeTextFileSync(journalPathFor(log), journal.replaceAll("[[0,", "[[15,"));
    assertPlaysOn(await replayed(log, EMULATED_OPPONENT, null));
  });
});

Deno.test("robots that the gate holds after late ticks are not blamed for standing", () => {
  const emulator = new Emulator(DEMO_VENUE);
  const radio = new InlineRadio({ write: (frame, time) => emulator.write(frame, time) });
  const pipeline = new Pipeline({ team: EMULATED_TEAM, radio });
  const ticks: Tick[] = [];
  const queued: Datagram[] = [];
  for (let step = 0; step < 760; step++) {
    queued.push(...emulator.step());
    radio.advance(emulator.time);
    radio.receive(emulator.read());
    // For 7 s the laptop is lost for 0.1 s at a time, and the gate never opens in between.
    if (step < 700 && step % 18 >= 8) continue;
    for (const sent of queued.splice(0)) pipeline.ingest({ ...sent, received: emulator.time });
    ticks.push(pipeline.tick(emulator.time));
  }
  assert.deepEqual(ticks.flatMap(({ decision }) => decision?.troubles ?? []).slice(0, 1), []);
  assert.ok(drives(ticks.at(-1)!));
});

Deno.test("robots are not blamed while the dongle is silent, and drive as soon as it is back", () => {
  const emulator = new Emulator(DEMO_VENUE);
  let cut = false;
  const radio = new InlineRadio({ write: (frame, time) => cut || emulator.write(frame, time) });
  const pipeline = new Pipeline({ team: EMULATED_TEAM, radio });
  const ticks = Array.from({ length: 750 }, (_, step) => {
    cut = step >= 200 && step < 600;
    for (const sent of emulator.step()) pipeline.ingest(sent);
    radio.advance(emulator.time);
    const bytes = emulator.read();
    if (!cut) radio.receive(bytes);
    return pipeline.tick(emulator.time);
  });
  assert.deepEqual([199, 599, 749].map((step) => ticks[step]!.radioDown), [false, true, false]);
  assert.match(journalLine(ticks[599]!, 0), /"radioDown":true/);
  const known = ticks.slice(ticks.findIndex(({ radioDown }) => radioDown));
  assert.deepEqual(known.flatMap(({ decision }) => decision!.troubles).slice(0, 1), []);
  assert.ok(ticks[601]!.plan.commands.every(({ charge }) => charge));
});
