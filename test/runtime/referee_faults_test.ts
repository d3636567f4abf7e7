import assert from "node:assert/strict";
import { InlineRadio } from "../../hardware/inline_radio.ts";
import { Pipeline, type Tick } from "../../src/runtime/pipeline.ts";
import type { EmulatorOptions } from "../../src/sim/arena.ts";
import { Emulator } from "../../src/sim/emulator.ts";
import { assertNear } from "../support/assert.ts";

/** Yields each tick of our team at an emulated venue. */
function* play(team: string, options: Partial<EmulatorOptions>, seconds: number): Generator<Tick> {
  const emulator = new Emulator(options);
  const radio = new InlineRadio({ write: (frame, time) => emulator.write(frame, time) });
  const pipeline = new Pipeline({ team, radio });
  for (const end = emulator.time + seconds; emulator.time < end;) {
    radio.advance(emulator.time + 0.005);
    for (const datagram of emulator.step()) pipeline.ingest(datagram);
    radio.advance(emulator.time);
    yield pipeline.tick(emulator.time);
  }
}

Deno.test("a team called Home does not play the match of Homestead", () => {
  const drives = (team: string) =>
    play("Home", { team }, 2).some(({ plan }) => plan.permit !== "halt");
  assert.deepEqual([drives("Homestead"), drives("Home United")], [false, true]);
});

Deno.test("a second controller's STOP keeps the robots slow when the first lets them go", () => {
  const says = { command: { kind: "stop", team: null }, commandCounter: 1 } as const;
  const faults = [{ kind: "secondController", says, from: 0.5, until: 4.2 }] as const;
  const permits = [...play("Forestall", { faults }, 5)].map(({ plan }) => plan.permit);
  assert.deepEqual(new Set(permits.slice(110, 460)), new Set(["slow"]));
  assert.equal(permits.at(-1), "play");
});

Deno.test("the emulator's own free-kick time and penalty mark reach the world", () => {
  const venue = {
    programme: "freeKicks",
    freeKickTime: 3,
    geometry: { penaltyDistance: 5 },
  } as const;
  const { world } = play("Forestall", venue, 30).find(({ world }) =>
    world.game.phase === "freeKick"
  )!;
  assertNear(world.game.deadline! - world.game.since, 3, 0.05);
  assert.equal(world.field!.penaltyDistance, 5);
});
