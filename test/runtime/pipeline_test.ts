import assert from "node:assert/strict";
import { MessageReader } from "../../firmware-protocol/messages.ts";
import { isStop } from "../../firmware-protocol/values.ts";
import { InlineRadio } from "../../hardware/inline_radio.ts";
import type { RefereePacket } from "../../src/league/messages.ts";
import { decodeReferee, encodeReferee } from "../../src/league/packets/referee.ts";
import { readModel } from "../../src/model/file/model_file.ts";
import { NO_FALLBACK } from "../../src/runtime/identity.ts";
import { Pipeline, type PipelineOptions, type Tick } from "../../src/runtime/pipeline.ts";
import { EMULATED_TEAM } from "../../src/sim/arena.ts";
import { Emulator } from "../../src/sim/emulator.ts";
import { DEMO_MODEL, DEMO_VENUE } from "../../src/sim/live.ts";

/** The emulator, with a referee whose packets a test can rewrite. */
class Rig {
  rewrite = (packet: RefereePacket) => packet;
  readonly pipeline: Pipeline;
  readonly #emulator = new Emulator({ ...DEMO_VENUE, programme: "freeKicks" });
  readonly #reader = new MessageReader();
  readonly #radio = new InlineRadio({
    write: (frame, time) => {
      this.#emulator.write(frame, time);
      for (const message of this.#reader.push(frame)) {
        if (message.type === "commands" && !message.commands.every(isStop)) this.#moved = true;
      }
    },
  });
  #moved = false;

  constructor(options: Partial<PipelineOptions> = {}) {
    this.pipeline = new Pipeline({ team: EMULATED_TEAM, radio: this.#radio, ...options });
  }

  step(): Tick {
    for (const datagram of this.#emulator.step()) {
      const bytes = datagram.stream === "referee"
        ? encodeReferee(this.rewrite(decodeReferee(datagram.bytes)))
        : datagram.bytes;
      this.pipeline.ingest({ ...datagram, bytes });
    }
    return this.pipeline.tick(this.#emulator.time);
  }

  /** Plays on, and says whether any motion went over the wire after the first few ticks. */
  play(ticks = 150) {
    for (let tick = 0; tick < 10; tick++) this.step();
    this.#moved = false;
    const last = Array.from({ length: ticks }, () => this.step()).at(-1)!;
    return { ...last, moved: this.#moved };
  }

  stepUntil(reached: (tick: Tick) => unknown): Tick {
    for (let count = 0; count < 6000; count++) {
      const tick = this.step();
      if (reached(tick)) return tick;
    }
    throw new Error(`Never reached ${reached}`);
  }
}

Deno.test("until the referee names us the robots stand, and the names heard are listed", () => {
  const { moved, waiting } = new Rig({ team: "Someone Else" }).play();
  assert.equal(moved, false);
  assert.match(waiting!, /"Forestall".*--colour/);
  assert.match(waiting!, /"Sparring Partner"/);
  assert.equal(new Rig({ team: "FORESTALL" }).play().moved, true);
  assert.equal(new Rig({ team: "FORE" }).play().moved, false);
});

Deno.test("a name that fits both teams drives neither", () => {
  assert.equal(new Rig({ team: "r" }).play().moved, false);
});

Deno.test("colour and keeper from the settings count only where the referee does not name us", () => {
  const { colour } = new Rig().play(1);
  const wrong = colour === "blue" ? "yellow" : "blue";
  const named = new Rig({ fallback: { ...NO_FALLBACK, colour: wrong, keeper: 4 } }).play(1);
  assert.deepEqual([named.colour, named.world.game.teams[colour!].keeper], [colour, 0]);
  const unnamed = new Rig({ team: "?", fallback: { ...NO_FALLBACK, colour, keeper: 4 } }).play();
  assert.deepEqual([unnamed.moved, unnamed.world.game.teams[colour!].keeper], [true, 4]);
});

Deno.test("with no side from the referee, the robots wait unless the settings give one", () => {
  const sideless = (packet: RefereePacket) => ({ ...packet, blueOnPositiveHalf: null });
  const unsure = new Rig();
  unsure.rewrite = sideless;
  const waited = unsure.play();
  assert.equal(waited.moved, false);
  assert.match(waited.waiting!, /--side/);
  for (const side of [1, -1] as const) {
    const told = new Rig({ fallback: { ...NO_FALLBACK, side } });
    told.rewrite = sideless;
    const { moved, world, colour } = told.play();
    assert.deepEqual([moved, world.game.teams[colour!].goalSide], [true, side]);
  }
});

Deno.test("colour, side and keeper follow the referee in the middle of a match", () => {
  const rig = new Rig();
  const before = rig.play(1);
  const side = before.world.game.teams[before.colour!].goalSide!;
  rig.rewrite = (packet) => ({
    ...packet,
    yellow: { ...packet.blue, keeper: 2 },
    blue: { ...packet.yellow, keeper: 2 },
  });
  const { colour, world } = rig.play(1);
  assert.notEqual(colour, before.colour);
  const { goalSide, keeper } = world.game.teams[colour!];
  assert.deepEqual([goalSide, keeper], [-side, 2]);
});

Deno.test("the operator's stop holds until it is released", () => {
  const rig = new Rig();
  assert.equal(rig.play().moved, true);
  rig.pipeline.held = true;
  assert.equal(rig.play().moved, false);
  rig.pipeline.held = false;
  assert.equal(rig.play().moved, true);
});

Deno.test("a model offered in the middle of a free kick waits for its end", async () => {
  const rig = new Rig();
  const model = await readModel(DEMO_MODEL.pathname);
  const { start } = rig.stepUntil((tick) => tick.freeKick?.start).freeKick!;
  rig.pipeline.offerModel(model);
  const swap = rig.stepUntil((tick) => tick.swapped);
  assert.deepEqual(swap.finished.map((episode) => episode.start), [start]);
  assert.equal(rig.pipeline.model, model);
  assert.equal(rig.step().actions.length, 6, "every opponent's next action is predicted");
});
