import type { Codec, RadioFrame } from "../firmware-protocol/codec_types.ts";
import { forestallCodec } from "../firmware-protocol/forestall.ts";
import { addresseeOf, bytesOf } from "../firmware-protocol/frames.ts";
import type { Plan } from "../src/game/plan.ts";
import type { RobotFeedback, RobotProfile } from "../src/game/robot.ts";
import type { Link } from "./links/link.ts";
import {
  DEFAULT_LATENCY,
  type Radio,
  type RadioStatus,
  type ScheduleOptions,
} from "./radio_types.ts";
import { Scheduler } from "./scheduler.ts";
import { abilitiesOf, byteTimeOf, lineAt, planTimetable } from "./timetable.ts";

// Limits
/** Seconds of stops that are sent into a gap in a log before the rest of it is skipped. */
const LONGEST_CATCH_UP = 2;

export interface InlineRadioOptions extends Partial<ScheduleOptions> {
  /** Defaults to the Forestall codec. */
  readonly codec?: Codec;
  /** Defaults to the codec's own. */
  readonly baud?: number | undefined;
  /** Takes each frame, with the time at which its last byte has crossed the wire, and whose host it is for. */
  readonly write?: (frame: Uint8Array, time: number, robot: number | null) => void;
}

/** The radio's scheduler, gate and codec on the caller's own clock, with no thread and no port. */
export class InlineRadio implements Radio {
  readonly period: number;
  readonly robots: readonly RobotProfile[];
  readonly teamSize: number;
  readonly canChip: boolean;
  readonly cautions: readonly string[];
  readonly effectDelay: (robotCount: number) => number;
  readonly #scheduler: Scheduler;
  readonly #deliver: InlineRadioOptions["write"];
  readonly #onWire: { frame: Uint8Array; arrives: number; robot: number | null }[] = [];
  readonly #incoming: RadioFrame[] = [];
  #now = -Infinity;

  constructor(options: InlineRadioOptions = {}) {
    const { codec = forestallCodec({ channel: null }), baud, write, ...schedule } = options;
    const defaults = {
      rate: null,
      latency: DEFAULT_LATENCY,
      ids: null,
      profiles: [],
      teamSize: null,
    };
    const byteTime = byteTimeOf(lineAt(codec, baud ?? null));
    const timetable = planTimetable(codec, byteTime, { ...defaults, ...schedule });
    const abilities = abilitiesOf(timetable);
    this.period = abilities.period;
    this.robots = abilities.robots;
    this.teamSize = abilities.teamSize;
    this.canChip = abilities.canChip;
    this.cautions = abilities.cautions;
    this.effectDelay = abilities.effectDelay;
    this.#deliver = write;
    const link: Link & { sender: number | null } = {
      sender: null,
      connection: 0,
      fault: null,
      write: (frame, robot = null) => {
        const starts = Math.max(this.#now, this.#onWire.at(-1)?.arrives ?? -Infinity);
        this.#onWire.push({ frame, robot, arrives: starts + frame.length * timetable.byteTime });
        return true;
      },
      read: () => {
        const frame = this.#incoming.shift();
        if (frame === undefined) return null;
        link.sender = addresseeOf(frame);
        return bytesOf(frame);
      },
    };
    this.#scheduler = new Scheduler(codec, link, timetable);
  }

  /** Does everything that falls due up to `now`, each thing at its own exact time. */
  advance(now: number): void {
    if (!(now > this.#now)) return;
    const horizon = Math.min(now, this.#now + LONGEST_CATCH_UP);
    if (this.#now > -Infinity) {
      while (!this.#scheduler.finished && this.#scheduler.nextStep < horizon) {
        this.#stepAt(this.#scheduler.nextStep);
      }
    }
    this.#stepAt(now);
  }

  submit(plan: Plan): void {
    this.advance(plan.decided);
    this.#scheduler.submit(plan, this.#now);
    this.#stepAt(this.#now);
  }

  /** Takes bytes from the dongle, at the time last advanced to. */
  receive(frame: RadioFrame): void {
    if (bytesOf(frame).length === 0) return;
    this.#incoming.push(frame);
    this.#stepAt(this.#now);
  }

  takeFeedback(): RobotFeedback[] {
    return this.#scheduler.takeFeedback(this.#now);
  }

  status(): RadioStatus {
    return this.#scheduler.status(this.#now);
  }

  close(): Promise<void> {
    this.advance(0);
    this.#scheduler.close(this.#now);
    while (!this.#scheduler.finished) this.#stepAt(this.#scheduler.nextStep);
    this.#deliverUntil(Infinity);
    return Promise.resolve();
  }

  #stepAt(time: number): void {
    this.#now = Math.max(this.#now, time);
    if (this.#now === -Infinity) return;
    if (!this.#scheduler.finished) this.#scheduler.step(this.#now);
    this.#deliverUntil(this.#now);
  }

  #deliverUntil(time: number): void {
    while (this.#onWire.length > 0 && this.#onWire[0]!.arrives <= time) {
      const { frame, arrives, robot } = this.#onWire.shift()!;
      this.#deliver?.(frame, arrives, robot);
    }
  }
}
