import { InlineRadio } from "../../hardware/inline_radio.ts";
import { isStop } from "../../firmware-protocol/values.ts";
import { inRectangle, type Rectangle } from "../../src/core/rectangle.ts";
import { toLogTime } from "../../src/league/logs/log_layout.ts";
import type { Datagram } from "../../src/league/messages.ts";
import { decodeVision, encodeVision } from "../../src/league/packets/vision.ts";
import { NO_FALLBACK } from "../../src/runtime/identity.ts";
import { Desk } from "../../src/runtime/operator/desk.ts";
import { Practice, type PracticeOptions } from "../../src/runtime/operator/practice.ts";
import { Pipeline, type Tick } from "../../src/runtime/pipeline.ts";
import type { EmulatorOptions } from "../../src/sim/arena.ts";
import { Emulator } from "../../src/sim/emulator.ts";
import { LAB } from "../../src/sim/lab.ts";
import { STEP } from "../../src/sim/physics/bodies.ts";
import type { Policy } from "../../src/team/policy.ts";

export const TEAM = "Forestall";

interface LabOptions {
  emulator?: Partial<EmulatorOptions>;
  practice?: Partial<PracticeOptions>;
  policy?: Policy;
  /** All that the camera sees. It hangs over the middle of it, unless it is not calibrated. */
  view?: Rectangle;
  calibrated?: boolean;
}

/** A practice on the emulator's clock, wired as a live session wires it. */
export class Lab {
  readonly emulator: Emulator;
  readonly radio: InlineRadio;
  readonly pipeline: Pipeline;
  readonly desk: Desk;
  readonly notices: string[] = [];
  readonly heard: Datagram[] = [];
  readonly ticks: Tick[] = [];
  /** Run before the next tick, so that their packets are later than the last. */
  readonly later: (() => void)[] = [];
  blind = false;

  constructor(readonly options: LabOptions = {}) {
    const emulator = this.emulator = new Emulator({ ...LAB, ...options.emulator });
    this.radio = new InlineRadio({ write: (frame, time) => emulator.write(frame, time) });
    this.pipeline = new Pipeline({ team: TEAM, radio: this.radio, policy: options.policy });
    const practice = new Practice(
      { ...NO_FALLBACK, team: TEAM, area: null, refereeSender: null, ...options.practice },
      { onPacket: (packet) => this.#hear(packet), onNotice: (text) => this.notices.push(text) },
    );
    this.desk = new Desk(TEAM, this.pipeline, practice, null, () => emulator.time);
    this.run(0.7);
  }

  get tick(): Tick {
    return this.ticks.at(-1)!;
  }

  get phase() {
    return this.tick.world.game.phase;
  }

  get robots() {
    return this.tick.world.robots[this.tick.colour!];
  }

  receive(datagram: Datagram) {
    if (this.desk.admits(datagram)) this.#hear(datagram);
  }

  /** Returns the ticks, which end early once `done`. */
  run(seconds: number, done: () => unknown = () => false): Tick[] {
    const { emulator, radio, ticks } = this;
    const first = ticks.length;
    for (let step = 0; step < seconds / STEP; step++) {
      radio.advance(emulator.time + STEP / 2);
      for (const datagram of emulator.step()) if (!this.blind) this.receive(this.#crop(datagram));
      radio.advance(emulator.time);
      radio.receive(emulator.read());
      for (const due of this.later.splice(0)) due();
      if (ticks.length % 2 === 0) this.desk.attend(ticks.at(-1) ?? null);
      ticks.push(this.pipeline.tick(toLogTime(emulator.time)));
      if (done()) break;
    }
    return ticks.slice(first);
  }

  #hear(datagram: Datagram) {
    this.heard.push({ ...datagram, received: toLogTime(datagram.received) });
    this.pipeline.ingest(this.heard.at(-1)!);
  }

  #crop(datagram: Datagram): Datagram {
    const { view, calibrated = true } = this.options;
    if (view === undefined) return datagram;
    const { detection, geometry } = decodeVision(datagram.bytes);
    const seen = (things) => things.filter((thing) => inRectangle(view, thing, 0));
    const { balls, yellow, blue } = detection!;
    const [x, y] = [(view.left + view.right) / 2, (view.bottom + view.top) / 2];
    const bytes = encodeVision({
      detection: { ...detection!, balls: seen(balls), yellow: seen(yellow), blue: seen(blue) },
      geometry: geometry &&
        { ...geometry, cameras: calibrated ? [{ camera: 0, x, y, height: 4 }] : [] },
    });
    return { ...datagram, bytes };
  }
}

export function anyMoves(ticks: Tick[]): boolean {
  return ticks.some(({ plan }) => plan.permit !== "halt" && !plan.commands.every(isStop));
}
