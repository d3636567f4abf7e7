import { COLOURS } from "../src/game/colour.ts";
import type { Guidance, Permit, Plan, PlannedCommand } from "../src/game/plan.ts";
import { ROBOT_ID_COUNT } from "../src/game/robot.ts";

const PERMITS: readonly Permit[] = ["halt", "slow", "play"];

// Format
const HEADER_LENGTH = 6;
const GUIDANCE_LENGTH = 9;
const COMMAND_LENGTH = 9 + GUIDANCE_LENGTH;
const SLOT_LENGTH = HEADER_LENGTH + ROBOT_ID_COUNT * COMMAND_LENGTH;
/** A power of two, so that the slot stays right when the count of plans wraps. */
const SLOTS = 64;

/** Places in the control block. */
const BELL = 0;
const POSTED = 1;
const CLOSING = 2;
/** The count of plans that had been read when the robots were last known to be stopped. */
const STOPPED_AFTER = 3;
const READ = 4;
/** A multiple of eight, which keeps what follows aligned. */
const CONTROL_BYTES = 24;
const PLANS_OFFSET = CONTROL_BYTES + BigInt64Array.BYTES_PER_ELEMENT;

/** A policy is not bound by our types, and a typed array would turn "3" or null into a number. */
function numberOrNaN(value: unknown): number {
  return typeof value === "number" ? value : NaN;
}

/** The first says which parts there are: none, the pose, or the target too. */
function guidanceValues(guidance: Guidance | undefined): (number | undefined)[] {
  const { pose, facing, target } = guidance ?? {};
  const parts = !pose ? 0 : !target ? 1 : 2;
  const goal = [target?.x, target?.y, target?.heading, target?.speed];
  return [parts, pose?.x, pose?.y, pose?.heading, facing, ...goal];
}

function guidanceFrom(next: () => number): Pick<PlannedCommand, "guidance"> {
  const parts = next();
  const pose = { x: next(), y: next(), heading: next() };
  const facing = next();
  const target = { x: next(), y: next(), heading: next(), speed: next() };
  return parts === 0 ? {} : { guidance: { pose, facing, target: parts === 2 ? target : null } };
}

/**
 * Hands plans from the main thread to the radio thread through shared memory, so that neither
 * waits for the other or for an event loop.
 */
export class Mailbox {
  readonly #control: Int32Array;
  readonly #microseconds: BigInt64Array;
  readonly #plans: Float64Array;
  #rings = 0;

  constructor(
    readonly memory: SharedArrayBuffer = new SharedArrayBuffer(
      PLANS_OFFSET + SLOTS * SLOT_LENGTH * Float64Array.BYTES_PER_ELEMENT,
    ),
  ) {
    this.#control = new Int32Array(memory, 0, CONTROL_BYTES / Int32Array.BYTES_PER_ELEMENT);
    this.#microseconds = new BigInt64Array(memory, CONTROL_BYTES, 1);
    this.#plans = new Float64Array(memory, PLANS_OFFSET);
  }

  // The main thread's side.

  /** Wakes the radio thread, and tells it the main thread's time. */
  ring(now: number): void {
    Atomics.store(this.#microseconds, 0, BigInt(Math.floor(now * 1e6)));
    Atomics.add(this.#control, BELL, 1);
    Atomics.notify(this.#control, BELL);
  }

  post(plan: Plan, now: number): void {
    const posted = Atomics.load(this.#control, POSTED);
    const commands = plan.commands.slice(0, ROBOT_ID_COUNT);
    const values: unknown[] = [
      plan.decided,
      PERMITS.indexOf(plan.permit),
      COLOURS.findIndex((colour) => colour === plan.colour),
      plan.visionReceived,
      plan.refereeReceived,
      commands.length,
    ];
    for (const command of commands) {
      const { id, forward, left, turn, kickSpeed, chip, dribbler, charge, lastSeen } = command;
      values.push(
        id,
        forward,
        left,
        turn,
        kickSpeed,
        chip ? 1 : 0,
        dribbler,
        charge ? 1 : 0,
        lastSeen,
        ...guidanceValues(command.guidance),
      );
    }
    this.#plans.set(values.map(numberOrNaN), (posted & (SLOTS - 1)) * SLOT_LENGTH);
    Atomics.add(this.#control, POSTED, 1);
    this.ring(now);
  }

  /** Whether the radio thread has left a whole mailbox of plans unread. */
  get overflowing(): boolean {
    return this.#unread() >= SLOTS;
  }

  requestClose(now: number): void {
    Atomics.store(this.#control, CLOSING, 1);
    this.ring(now);
  }

  /** Blocks until the robots have been stopped since the last plan, or for `timeout` seconds. */
  waitForStops(timeout: number): void {
    const deadline = performance.now() + timeout * 1000;
    for (;;) {
      const stoppedAfter = Atomics.load(this.#control, STOPPED_AFTER);
      const left = deadline - performance.now();
      if (stoppedAfter === Atomics.load(this.#control, POSTED) || left <= 0) return;
      Atomics.wait(this.#control, STOPPED_AFTER, stoppedAfter, left);
    }
  }

  // The radio thread's side.

  get closing(): boolean {
    return Atomics.load(this.#control, CLOSING) !== 0;
  }

  /** The main thread's time when it last rang. */
  get rungAt(): number {
    return Number(Atomics.load(this.#microseconds, 0)) / 1e6;
  }

  /** Blocks for up to `timeout` seconds, unless the bell has rung since the last call. */
  wait(timeout: number): void {
    Atomics.wait(this.#control, BELL, this.#rings, timeout * 1000);
    this.#rings = Atomics.load(this.#control, BELL);
  }

  /** The oldest unread plan that has not been overwritten. */
  take(): Plan | null {
    while (this.#unread() > 0) {
      const plan = this.#unread() < SLOTS ? this.#planAt(this.#read) : null;
      // The writer may have come round to this slot while it was being read.
      const whole = this.#unread() < SLOTS;
      Atomics.add(this.#control, READ, 1);
      if (whole) return plan;
    }
    return null;
  }

  reportStopped(): void {
    Atomics.store(this.#control, STOPPED_AFTER, this.#read);
    Atomics.notify(this.#control, STOPPED_AFTER);
  }

  get #read(): number {
    return Atomics.load(this.#control, READ);
  }

  #unread(): number {
    return (Atomics.load(this.#control, POSTED) - this.#read) | 0;
  }

  #planAt(index: number): Plan {
    let at = (index & (SLOTS - 1)) * SLOT_LENGTH;
    const next = (): number => this.#plans[at++]!;
    const timeOrNull = (time: number): number | null => Number.isNaN(time) ? null : time;
    return {
      decided: next(),
      permit: PERMITS[next()] ?? "halt",
      colour: COLOURS[next()] ?? null,
      visionReceived: timeOrNull(next()),
      refereeReceived: timeOrNull(next()),
      commands: Array.from({ length: next() }, (): PlannedCommand => ({
        id: next(),
        forward: next(),
        left: next(),
        turn: next(),
        kickSpeed: next(),
        chip: next() === 1,
        dribbler: next(),
        charge: next() === 1,
        lastSeen: next(),
        ...guidanceFrom(next),
      })),
    };
  }
}
