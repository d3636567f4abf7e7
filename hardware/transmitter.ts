import type {
  Codec,
  CodecCommand,
  EncodeContext,
  RadioFrame,
  Reply,
  SetupStep,
} from "../firmware-protocol/codec_types.ts";
import { addresseeOf, bytesOf } from "../firmware-protocol/frames.ts";
import { isStop } from "../firmware-protocol/values.ts";
import { printable } from "../src/core/names.ts";
import { messageOf } from "../src/core/refusal.ts";
import { isRobotId, type RobotFeedback } from "../src/game/robot.ts";
import type { Link } from "./links/link.ts";
import { RollCall } from "./links/roll_call.ts";
import { ANSWER_LIFETIME, SilenceWatch } from "./silence_watch.ts";
import { encodeChecked, type Timetable } from "./timetable.ts";

// Tuning
/** Seconds of silence after an answer or a cut frame, in which a dongle finds its place again. */
const SETTLING_TIME = 0.01;
/** Seconds that a receipt may take, with room for a USB adapter's 16 ms timer. */
const RECEIPT_PATIENCE = 0.06;
const FEWEST_UNCONFIRMED = 3;
/** Seconds for which a dongle may be behind before the operator is told. */
const STALL_PATIENCE = 0.25;
/** Periods after which motion that is encoded but not yet written is too old to send. */
const MOTION_PERIODS = 2;
/** Seconds of stops after the codec fails. */
const CODEC_PENALTY = 1;
/** Seconds for which a fault stays in the status. */
const FAULT_LIFETIME = 5;

// Limits
/** Reads per step, so that a babbling dongle cannot delay a stop. */
const MOST_READS = 16;

const SILENT = "The radio has gone silent; check the dongle and its cable, or the simulator.";

/** A team's own codec is not bound by our types. */
function measured(value: unknown): number | null {
  return Number.isFinite(value) ? value as number : null;
}

/** Drives one codec over one link: set-up, replies, and frames paced to the speed of the line. */
export class Transmitter {
  framesSent = 0;
  /** Whether the driver still holds stops that it cannot drop, so that more would only pile up. */
  clogged = false;
  readonly #codec: Codec;
  readonly #link: Link;
  readonly #timetable: Timetable;
  readonly #feedback = new Map<number, RobotFeedback>();
  readonly #silence: SilenceWatch;
  /** Only where silence alone shows that a peer is away, and the codec expects answers. */
  readonly #rollCall: RollCall | null;
  /** The frames of the set-up, for a peer that has missed them. */
  #greeting: RadioFrame[] = [];
  #greetedAt = -Infinity;
  #stalledSince: number | null = null;
  #connection: number | null = null;
  #setup: SetupStep[] = [];
  /** Set-up that went ahead without an answer, and is repeated if one comes late. */
  #unanswered: SetupStep[] = [];
  #awaitingUntil = -Infinity;
  #frames: RadioFrame[] = [];
  #framesDue = -Infinity;
  #framesExpire = Infinity;
  #freeAt = -Infinity;
  #pingedAt = -Infinity;
  #wasQueued = false;
  #codecFailedAt = -Infinity;
  #fault = { text: "", time: -Infinity };

  constructor(codec: Codec, link: Link, timetable: Timetable) {
    this.#codec = codec;
    this.#link = link;
    this.#timetable = timetable;
    this.#silence = new SilenceWatch(codec.ping !== undefined);
    this.#rollCall = link.placeOf && codec.decode
      ? new RollCall(codec, link.placeOf.bind(link))
      : null;
  }

  /** Whether the dongle is not reading, so that new motion would only grow old in a queue. */
  get stalled(): boolean {
    return this.#stalledSince !== null || this.#silence.awaited;
  }

  /** The earliest time at which the next frame may be written. */
  get freeAt(): number {
    return Math.max(this.#freeAt, this.#awaitingUntil, this.#framesDue);
  }

  get hasFrames(): boolean {
    return this.#setup.length > 0 || this.#frames.length > 0;
  }

  isAnswering(now: number): boolean {
    return now < this.#silence.heardAt + ANSWER_LIFETIME && !this.isSilent(now);
  }

  isSilent(now: number): boolean {
    if (this.#connection === null) return false;
    return now >= (this.#stalledSince ?? Infinity) + STALL_PATIENCE || this.#silence.isSilent(now);
  }

  codecHasFailed(now: number): boolean {
    return now < this.#codecFailedAt + CODEC_PENALTY;
  }

  fault(now: number): string | null {
    const recent = now < this.#fault.time + FAULT_LIFETIME ? this.#fault.text : null;
    if (this.#link.fault !== null) return this.#link.fault;
    if (this.#rollCall === null) return this.isSilent(now) ? SILENT : recent;
    return recent ?? this.#rollCall.fault(now, this.isSilent(now));
  }

  takeFeedback(): RobotFeedback[] {
    const feedback = [...this.#feedback.values()];
    this.#feedback.clear();
    return feedback;
  }

  /** Notices a new connection, and takes in what the dongle has said. */
  listen(now: number): void {
    if (this.#link.connection !== this.#connection) this.#restart(now);
    for (let reads = 0; reads < MOST_READS; reads++) {
      const bytes = this.#link.read();
      if (bytes === null) return;
      const sender = this.#link.sender ?? null;
      try {
        const replies = [...this.#codec.decode?.(bytes, now, sender) ?? []];
        for (const reply of replies) this.#hear(reply, now);
        this.#rollCall?.hear(sender, replies, now);
      } catch (error) {
        this.#blameCodec(error, now, "could not read an answer");
      }
    }
  }

  /** Throws away unsent output if the dongle has fallen behind. Call it before `load`. */
  checkQueue(now: number): void {
    const queue = this.#link.queue;
    if (!queue) return;
    const unsent = queue.unsent();
    const wasBehind = this.#stalledSince !== null;
    const stuck = unsent > 0 && (this.#wasQueued || wasBehind);
    const behind = stuck || this.#lacksReceipts(now);
    if (stuck || (behind && !wasBehind)) this.#discard(now);
    // The stall's first period has put stops behind the motion, and none of them was just dropped.
    this.clogged = stuck && wasBehind && queue.unsent() >= unsent;
    this.#stalledSince = behind ? this.#stalledSince ?? now : null;
    this.#wasQueued = unsent > 0;
  }

  /** Encodes one period's commands, to leave at `now`. If the codec fails, stops go instead. */
  load(commands: readonly CodecCommand[], context: Omit<EncodeContext, "period">): void {
    const { now, kicksAllowed, colour } = context;
    const { period, spareStops } = this.#timetable;
    this.#framesDue = now;
    try {
      this.#frames = encodeChecked(this.#codec, commands, { now, period, kicksAllowed, colour });
      // A late stop is still wanted, and at exit no other may follow it.
      this.#framesExpire = commands.every(isStop) ? Infinity : now + MOTION_PERIODS * period;
    } catch (error) {
      this.#blameCodec(error, now);
      this.#codecFailedAt = now;
      this.#frames = [...spareStops];
      this.#framesExpire = Infinity;
    }
    const quietSince = Math.max(this.#silence.heardAt, this.#pingedAt);
    if (this.#codec.ping && now >= quietSince + ANSWER_LIFETIME) {
      this.#frames.push(this.#codec.ping);
      this.#pingedAt = now;
    }
    const rollCall = this.#rollCall;
    rollCall?.noteSent(commands, now);
    if (rollCall && now >= this.#greetedAt + ANSWER_LIFETIME) {
      // A peer that was off, or has restarted, knows nothing of the first set-up.
      this.#frames.push(
        ...this.#greeting.filter((one) => rollCall.isMissing(addresseeOf(one), now)),
      );
      this.#greetedAt = now;
    }
  }

  /** Forgets the loaded frames that have not been written. */
  cancel(): void {
    this.#frames = [];
    this.#framesDue = -Infinity;
  }

  /** Writes what the line is ready for. */
  send(now: number): void {
    if (now < this.freeAt) return;
    const step = this.#setup.shift();
    if (step) {
      this.#write(step.frame, now);
      if (step.wait === 0) return;
      this.#awaitingUntil = now + step.wait;
      this.#unanswered = [...this.#setup];
      return;
    }
    if (now > this.#framesExpire) this.cancel();
    const burst = this.#frames.splice(0, this.#codec.frameGap === 0 ? Infinity : 1);
    burst.every((frame) => this.#write(frame, now));
  }

  #write(frame: RadioFrame, now: number): boolean {
    const bytes = bytesOf(frame);
    const duration = bytes.length * this.#timetable.byteTime + this.#codec.frameGap;
    this.#freeAt = Math.max(this.#freeAt, now) + duration;
    if (!this.#link.write(bytes, addresseeOf(frame))) {
      // A short write means a full buffer: all that is in it is too old to be worth completing.
      this.#discard(now);
      if (this.#link.queue) this.#stalledSince ??= now;
      return false;
    }
    this.framesSent++;
    return true;
  }

  #discard(now: number): void {
    this.cancel();
    this.#link.queue?.discard();
    // What the driver has taken may still be leaving, so its time on the line is not given back.
    this.#freeAt = Math.max(this.#freeAt, now + SETTLING_TIME);
  }

  #lacksReceipts(now: number): boolean {
    const allowed = Math.max(FEWEST_UNCONFIRMED, RECEIPT_PATIENCE / this.#timetable.period);
    try {
      return (this.#codec.unconfirmed?.() ?? 0) > allowed;
    } catch (error) {
      this.#blameCodec(error, now);
      return false;
    }
  }

  #restart(now: number): void {
    this.#connection = this.#link.connection;
    this.cancel();
    this.clogged = this.#wasQueued = false;
    this.#stalledSince = null;
    this.#silence.restart(now);
    this.#awaitingUntil = -Infinity;
    this.#pingedAt = now;
    this.#setup = [];
    this.#unanswered = [];
    try {
      if (this.#connection !== null) this.#setup = [...this.#codec.setUp?.() ?? []];
    } catch (error) {
      this.#blameCodec(error, now);
    }
    this.#greeting = this.#setup.map(({ frame }) => frame);
  }

  #hear(reply: Reply, now: number): void {
    this.#silence.hear(reply, now);
    if (reply.kind === "error") {
      this.#fault = { text: String(reply.text), time: now };
    } else if (reply.kind === "feedback") {
      const { id, battery, hasBall = null, kickerCharge } = reply.feedback;
      if (!isRobotId(id)) return;
      this.#feedback.set(id, {
        id,
        received: now,
        battery: measured(battery),
        hasBall: hasBall === null ? null : Boolean(hasBall),
        kickerCharge: measured(kickerCharge),
      });
    } else if (now < this.#awaitingUntil || this.#unanswered.length > 0) {
      this.#setup = this.#unanswered.splice(0);
      this.#awaitingUntil = -Infinity;
      this.#freeAt = Math.max(this.#freeAt, now + SETTLING_TIME);
    }
  }

  #blameCodec(error: unknown, now: number, deed = "failed"): void {
    const text = `The ${this.#codec.name} codec ${deed}: ${printable(messageOf(error))}`;
    this.#fault = { text, time: now };
  }
}
