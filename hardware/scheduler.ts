import type { Codec } from "../firmware-protocol/codec_types.ts";
import type { Colour } from "../src/game/colour.ts";
import type { Plan } from "../src/game/plan.ts";
import {
  type RobotCommand,
  type RobotFeedback,
  type RobotProfile,
  stopCommand,
} from "../src/game/robot.ts";
import {
  allowsKicks,
  closingTime,
  holdOf,
  limitCommand,
  recoveryTime,
  withGuidance,
} from "./gate.ts";
import { Lateness } from "./lateness.ts";
import type { Link } from "./links/link.ts";
import type { Hold, RadioStatus } from "./radio_types.ts";
import { SendRotation, STOP_REPEATS } from "./send_rotation.ts";
import type { Timetable } from "./timetable.ts";
import { Transmitter } from "./transmitter.ts";

// Tuning
/** A plan is gated and encoded this many seconds early, so that only the write is left to do. */
const PREPARATION = 0.0004;

// Limits
/** More than the longest latency holds at the highest rate. */
const MOST_PENDING = 32;

interface Pending {
  readonly plan: Plan;
  /** Its deadline, or its arrival if that was later. */
  readonly due: number;
}

/**
 * Releases each plan a fixed time after its tick, through the gate. While anything holds the
 * robots, it sends stops instead: at once, and then every period. It has no clock of its own:
 * call `step` at `nextStep`, and after each `submit`.
 */
export class Scheduler {
  readonly #timetable: Timetable;
  readonly #link: Link;
  readonly #transmitter: Transmitter;
  readonly #rotation: SendRotation;
  readonly #kickScale: number;
  readonly #lateness = new Lateness();
  #newest: Plan | null = null;
  #pending: Pending[] = [];
  /** The deadline of the plan that is encoded and has not begun to leave. */
  #deadline: number | null = null;
  #hold: Hold | null = "noPlan";
  #recoveredAt = -Infinity;
  #nextStops = -Infinity;
  /** Periods of stops sent since the hold or the connection began. Each of those gets one. */
  #stopRounds = 0;
  /** It follows the plans one round of stops late, so that those reach the robots that were driven. */
  #colour: Colour | null = null;
  #closing = false;

  constructor(codec: Codec, link: Link, timetable: Timetable) {
    this.#timetable = timetable;
    this.#link = link;
    this.#transmitter = new Transmitter(codec, link, timetable);
    this.#rotation = new SendRotation(timetable.slots);
    this.#kickScale = codec.kickScale ?? 1;
  }

  get nextStep(): number {
    const next = this.#transmitter.hasFrames ? this.#transmitter.freeAt : this.#nextLoad;
    if (this.#hold !== null) return next;
    return Math.min(next, closingTime(this.#newest!, this.#timetable.mode));
  }

  /** Whether the next step releases a plan: the one moment that is worth a precise wait. */
  get primed(): boolean {
    return this.#deadline !== null;
  }

  /** Whether the robots are held, and each has been sent its stops or cannot be reached. */
  get allStopped(): boolean {
    if (this.#hold === null) return false;
    if (this.#link.connection === null || this.#transmitter.clogged) return true;
    const { robots, slots } = this.#timetable;
    const rounds = STOP_REPEATS * Math.ceil(robots.length / slots);
    return this.#stopRounds >= rounds && !this.#transmitter.hasFrames;
  }

  get finished(): boolean {
    return this.#closing && this.allStopped;
  }

  submit(plan: Plan, now: number): void {
    if (plan.colour !== this.#newest?.colour) {
      if (this.#hold === null) this.#beginHold(now);
      this.#link.follow?.(plan.colour);
    }
    this.#recoveredAt = Math.max(this.#recoveredAt, recoveryTime(this.#newest, now));
    this.#newest = plan;
    this.#judge(now);
    if (this.#hold !== null) return;
    this.#pending.push({ plan, due: Math.max(plan.decided + this.#timetable.latency, now) });
    this.#lateness.drop(this.#pending.splice(0, this.#pending.length - MOST_PENDING).length);
  }

  /** Shuts the gate for good. Keep stepping until `finished`. */
  close(now: number): void {
    if (!this.#closing) this.#stopRounds = 0;
    this.#closing = true;
    this.#judge(now);
  }

  step(now: number): void {
    const transmitter = this.#transmitter;
    if (!this.primed) transmitter.listen(now);
    this.#judge(now);
    if (!transmitter.hasFrames && now >= this.#nextLoad) {
      transmitter.checkQueue(now);
      this.#judge(now);
      if (this.#stopping) this.#loadStops(now);
      else this.#loadPlan(now);
    }
    if (now < transmitter.freeAt) return;
    transmitter.send(now);
    if (this.#deadline !== null) this.#lateness.add(now - this.#deadline);
    this.#deadline = null;
  }

  takeFeedback(now: number): RobotFeedback[] {
    if (!this.primed) this.#transmitter.listen(now);
    return this.#transmitter.takeFeedback();
  }

  status(now: number): RadioStatus {
    const lateness = this.#lateness;
    return {
      connected: this.#link.connection !== null && !this.#link.down,
      answering: this.#transmitter.isAnswering(now),
      silent: this.#transmitter.isSilent(now),
      hold: this.#hold,
      fault: this.#transmitter.fault(now),
      framesSent: this.#transmitter.framesSent,
      missedDeadlines: lateness.missed,
      // Only worked out when read, because it sorts, and every tick asks for the rest.
      get lateness(): RadioStatus["lateness"] {
        return lateness.summary();
      },
    };
  }

  get #stopping(): boolean {
    return this.#hold !== null || this.#stopRounds === 0;
  }

  get #nextLoad(): number {
    const { freeAt } = this.#transmitter;
    if (this.#stopping) return Math.max(freeAt, this.#nextStops);
    return Math.max(freeAt, this.#pending[0]?.due ?? Infinity) - PREPARATION;
  }

  #currentHold(now: number): Hold | null {
    if (this.#closing) return "closing";
    const hold = holdOf(this.#newest, this.#timetable.mode, now);
    if (hold !== null) return hold;
    if (now < this.#recoveredAt) return "plannerStalled";
    if (this.#link.connection === null || this.#link.down) return "disconnected";
    if (this.#transmitter.stalled) return "dongleStalled";
    return this.#transmitter.codecHasFailed(now) ? "codecFault" : null;
  }

  #judge(now: number): void {
    const hold = this.#currentHold(now);
    if (hold !== null && this.#hold === null) this.#beginHold(now);
    // Repeats of stops that have gone out once must not make the first plan late.
    if (hold === null && this.#hold !== null && this.#stopRounds > 1) this.#transmitter.cancel();
    this.#hold = hold;
  }

  #beginHold(now: number): void {
    this.#pending = [];
    this.#transmitter.cancel();
    this.#deadline = null;
    this.#nextStops = now;
    this.#stopRounds = 0;
  }

  #loadStops(now: number): void {
    const { period, robots } = this.#timetable;
    const reachable = this.#link.connection !== null && !this.#transmitter.clogged;
    this.#stopRounds = reachable ? this.#stopRounds + 1 : 0;
    this.#nextStops = (now - this.#nextStops < period ? this.#nextStops : now) + period;
    if (!reachable) return;
    const stops = robots.map(({ id, limits }) => {
      const wish = this.#newest?.commands.find((command) => command.id === id);
      return withGuidance(stopCommand(id), wish, limits, false, now);
    });
    const newest = this.#newest?.colour ?? this.#colour;
    const context = { now, kicksAllowed: false, colour: this.#colour ?? newest };
    this.#transmitter.load(this.#rotation.choose(stops, now), context);
    this.#colour = newest;
  }

  #loadPlan(now: number): void {
    const { period, latency, mode, robots } = this.#timetable;
    const ready = this.#pending.findLastIndex(({ due }) => due - PREPARATION <= now) + 1;
    if (ready === 0) return;
    const { plan, due } = this.#pending.splice(0, ready).at(-1)!;
    const leaves = Math.max(now, due, this.#transmitter.freeAt);
    if (leaves > due + period) return this.#lateness.drop(ready);
    this.#lateness.drop(ready - 1);
    this.#deadline = plan.decided + latency;

    // A STOP that arrived while this plan waited already binds it.
    const permit = plan.permit === "play" ? this.#newest!.permit : plan.permit;
    const playing = allowsKicks(permit, mode);
    const commands = robots.map((robot) => {
      const wish = plan.commands.find(({ id }) => id === robot.id);
      const passed = wish
        ? this.#calibrated(limitCommand(wish, robot.limits, permit, mode, leaves), robot)
        : stopCommand(robot.id);
      return withGuidance(passed, wish, robot.limits, playing, leaves);
    });
    const colour = this.#colour = plan.colour ?? this.#colour;
    const context = { now: leaves, kicksAllowed: playing, colour };
    this.#transmitter.load(this.#rotation.choose(commands, now), context);
  }

  /** Replaces the wanted ball speed with the setting that gives it on this robot. */
  #calibrated(command: RobotCommand, robot: RobotProfile): RobotCommand {
    const calibration = command.chip ? robot.chipCalibration : robot.flatCalibration;
    if (command.kickSpeed === 0 || calibration === null) return command;
    const setting = calibration.gain * command.kickSpeed + calibration.offset;
    return { ...command, kickSpeed: Math.max(0, setting / this.#kickScale) || 0 };
  }
}
