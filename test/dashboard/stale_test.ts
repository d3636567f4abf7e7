/** What the page and the status line say when an input falls silent in the middle of a free kick. */
import assert from "node:assert/strict";
import { InlineRadio } from "../../hardware/inline_radio.ts";
import { statusLine } from "../../src/cli/terminal/status_line.ts";
import { gaugesOf } from "../../src/dashboard/health_view.ts";
import { liveSource } from "../../src/dashboard/live_view.ts";
import type { Stream } from "../../src/league/messages.ts";
import { Match } from "../../src/runtime/match.ts";
import type { Session } from "../../src/runtime/sessions/session.ts";
import { EMULATED_TEAM } from "../../src/sim/arena.ts";
import { Emulator } from "../../src/sim/emulator.ts";
import { DEMO_VENUE } from "../../src/sim/live.ts";

function inFreeKick() {
  const emulator = new Emulator({ ...DEMO_VENUE, programme: "freeKicks" });
  const radio = new InlineRadio({ write: (frame, time) => emulator.write(frame, time) });
  const options = { team: EMULATED_TEAM, modelFolder: null, learn: false };
  const match = new Match(options, radio, null, { onNotice() {}, onFreeKick() {} });
  const session = {
    desk: null,
    held: false,
    status: () => match.status(emulator.time),
  } as Session;
  const play = (ticks: number, lost?: Stream) => {
    for (let tick = 0; tick < ticks; tick++) {
      for (const one of emulator.step()) if (one.stream !== lost) match.pipeline.ingest(one);
      radio.advance(emulator.time);
      radio.receive(emulator.read());
      match.tick(emulator.time);
    }
    return { view: liveSource(session).view(), line: statusLine(session.status(), session) };
  };
  for (let tries = 0; tries < 300; tries++) {
    const { view, line } = play(10);
    if (view.forecast.call && /^driving \| free kick.*loop delay/.test(line)) {
      assert.deepEqual(view.stale, { vision: false, referee: false });
      return play;
    }
  }
  throw new Error("No forecast came.");
}

Deno.test("with vision silent there is no forecast, count of robots or loop delay", () => {
  const { view, line } = inFreeKick()(30, "vision");
  assert.deepEqual([view.forecast.call, view.pitch!.shapes], [null, []]);
  assert.ok(view.stale.vision);
  assert.equal(view.gauges["Loop delay"].value, "–");
  assert.doesNotMatch(line, /%|loop delay|\d (blue|yellow)/);
});

Deno.test("with the referee silent its command is shown as past, and so are the robots' timings", () => {
  const { view, line } = inFreeKick()(100, "referee");
  assert.equal(view.referee!.command, "Referee silent");
  assert.match(view.referee!.detail, /^for 1 s · last known: /);
  for (const name of ["Loop delay", "Frame lateness"]) {
    assert.equal(view.gauges[name].level, "idle");
  }
  assert.doesNotMatch(line, /free kick|play|0:0|loop delay/);
});

Deno.test("tick time is judged against the latency that is set", () => {
  const levels = [1e-9, 10].map((latency) => {
    const options = { team: EMULATED_TEAM, modelFolder: null, learn: false, latency };
    const match = new Match(options, null, null, { onNotice() {}, onFreeKick() {} });
    match.tick(0);
    return gaugesOf(match.status(0), "driving")["Tick time"].level;
  });
  assert.deepEqual(levels, ["warning", "good"]);
});
