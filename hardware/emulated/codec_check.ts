/** Plays trial commands through a codec and its own robot side, and says where the two disagree. */
import type {
  Codec,
  CodecCommand,
  HeardCommand,
  RadioFrame,
  RobotSide,
} from "../../firmware-protocol/codec_types.ts";
import { addresseeOf, bytesOf, isFrame } from "../../firmware-protocol/frames.ts";
import { unguided } from "../../firmware-protocol/values.ts";
import { printable } from "../../src/core/names.ts";
import { messageOf, Refusal } from "../../src/core/refusal.ts";
import { timeLimit } from "../../src/core/time_limit.ts";
import {
  advance,
  angleBetween,
  distance,
  fromAngle,
  norm,
  rotate,
  vec,
} from "../../src/core/vec.ts";
import { type Colour, COLOURS } from "../../src/game/colour.ts";
import { type RobotCommand, type RobotLimits, stopCommand } from "../../src/game/robot.ts";
import { encodeChecked, type Timetable } from "../timetable.ts";
import { commandOf, heardFrom } from "./robot_side.ts";

// Tuning
/** No two of its numbers are alike, nor the same with a wrong sign or in degrees. */
const POSE = { x: 1.5, y: -0.75, heading: 2 };
const GENTLE = { speed: 0.5, turnRate: 2 };
/** What a coarse format may lose: this share of a value, and this much besides. */
const TOLERANCE = { share: 0.1, besides: 0.05 };
/** Seconds between trials, so that a kicker that must rest has rested. */
const TRIAL_SPACING = 30;
const REPORT = { battery: 15.5, kickerCharge: 0.5 };

// Limits
const LONGEST_CHECK = 20;

const WAYS = {
  forward: ["move forward", "move backward", "m/s"],
  left: ["move left", "move right", "m/s"],
  turn: ["turn counter-clockwise", "turn clockwise", "rad/s"],
} as const;
const DRIVES = ["forward", "left", "turn"] as const;

class Disagreement extends Error {}

function short(value: number): number {
  return Number(value.toPrecision(3));
}

function isNear(value: number, wanted: number): boolean {
  return Math.abs(value - wanted) <= TOLERANCE.share * Math.abs(wanted) + TOLERANCE.besides;
}

/** Such as "move left at 0.5 m/s". */
function inWords(command: RobotCommand): string {
  const deeds = DRIVES.filter((axis) => !isNear(command[axis], 0)).map((axis) => {
    const [positive, negative, unit] = WAYS[axis];
    return `${command[axis] > 0 ? positive : negative} at ${
      short(Math.abs(command[axis]))
    } ${unit}`;
  });
  const { kickSpeed, chip, dribbler } = command;
  if (kickSpeed !== 0) deeds.push(`${chip ? "chip" : "kick"} at ${short(kickSpeed)} m/s`);
  if (dribbler !== 0) deeds.push(`dribble at ${short(dribbler)} of full speed`);
  return deeds.join(" and ") || "stand still";
}

/** The likely mistake, where a robot drives otherwise than it was told along one axis. */
function mistakeIn(told: RobotCommand, done: RobotCommand): string {
  const axis = DRIVES.find((axis) => told[axis] !== 0);
  if (axis === undefined) return "check how zero is written, and the ids";
  const strays = DRIVES.filter((other) => other !== axis && !isNear(done[other], 0));
  if (strays.length > 0) return "check the order of the fields, and which frame they are in";
  if (isNear(-done[axis], told[axis])) return "a sign is wrong";
  return Math.abs(told[axis]) > GENTLE[axis === "turn" ? "turnRate" : "speed"]
    ? "the format cannot carry that much, so lower the codec's limits"
    : "check the units";
}

class CodecCheck {
  readonly #codec: Codec;
  readonly #side: RobotSide;
  readonly #timetable: Timetable;
  readonly #ids: readonly number[];
  #colour: Colour | null = null;
  #now = 0;

  constructor(codec: Codec, timetable: Timetable) {
    this.#codec = codec;
    this.#side = codec.robotSide!();
    this.#timetable = timetable;
    this.#ids = timetable.robots.map(({ id }) => id);
  }

  run(): void {
    const { robots } = this.#timetable;
    const id = this.#ids[0]!;
    const most = (limit: keyof RobotLimits): number =>
      Math.max(...robots.map(({ limits }) => limits[limit]));
    this.#deliver((this.#codec.setUp?.() ?? []).map(({ frame }) => frame));
    this.#stop();
    const gentle = (limit: keyof typeof GENTLE): number => Math.min(GENTLE[limit], most(limit));
    for (const colour of COLOURS) {
      this.#colour = colour;
      this.#try(id, { forward: gentle("speed") });
      this.#stop();
    }
    for (const size of [gentle, most]) {
      for (const axis of DRIVES) {
        const value = size(axis === "turn" ? "turnRate" : "speed");
        for (const sign of [1, -1]) this.#try(id, { [axis]: sign * value });
      }
    }
    for (const other of this.#ids) this.#try(other, { forward: gentle("speed") });
    this.#try(id, { kickSpeed: most("kickSpeed") });
    if (most("chipSpeed") > 0) this.#try(id, { kickSpeed: most("chipSpeed"), chip: true });
    this.#try(id, { dribbler: 1 });
    this.#tryTarget(id, gentle("speed"));
    this.#stop();
    this.#tryReports(this.#ids.at(-1)!);
  }

  #deliver(frames: readonly RadioFrame[]): Map<number, HeardCommand> {
    const context = { now: this.#now, poseOf: () => POSE, answer: () => {} };
    const heard = frames.flatMap((frame) =>
      heardFrom(this.#side, bytesOf(frame), { ...context, robot: addresseeOf(frame) })
    );
    return new Map(heard.map((command) => [command.id, command]));
  }

  /** Sends `command`, and a stop to every other robot. Each must hear, and those others stand. */
  #send(command: CodecCommand): HeardCommand {
    const others = this.#ids.filter((id) => id !== command.id).map(stopCommand).map(unguided);
    const now = this.#now += TRIAL_SPACING;
    const colour = this.#colour;
    const context = { now, period: this.#timetable.period, kicksAllowed: true, colour };
    const heard = this.#deliver(encodeChecked(this.#codec, [command, ...others], context));
    for (const told of [command, ...others]) {
      if (heard.has(told.id)) continue;
      throw new Disagreement(
        `told to ${inWords(told)}, robot ${told.id} would hear nothing; ` +
          "check the ids, the framing and the checksum",
      );
    }
    const named = heard.get(command.id)!.colour;
    if (colour && named && named !== colour) {
      throw new Disagreement(
        `a command for ${colour} robot ${command.id} would reach the ${named} one; ` +
          "check how the colour is written",
      );
    }
    this.#comparePose(command, heard.get(command.id)!);
    for (const told of others) this.#compare(told, heard.get(told.id)!);
    return heard.get(command.id)!;
  }

  #guided(id: number, wish: Partial<RobotCommand>): CodecCommand {
    const command = { ...stopCommand(id), charge: true, ...wish };
    const fieldVelocity = rotate(vec(command.forward, command.left), POSE.heading);
    return { ...command, pose: { ...POSE, age: 0 }, fieldVelocity, target: null };
  }

  #try(id: number, wish: Partial<RobotCommand>): void {
    const told = this.#guided(id, wish);
    this.#compare(told, this.#send(told));
    if (told.kickSpeed > 0) this.#stop();
  }

  #stop(): void {
    this.#try(this.#ids[0]!, { charge: false });
  }

  /** A robot may go to a target in its own way, but towards it and within its speed. */
  #tryTarget(id: number, speed: number): void {
    const target = { ...advance(POSE, fromAngle(POSE.heading), 1), heading: POSE.heading, speed };
    const done = commandOf(this.#send({ ...this.#guided(id, { forward: speed }), target }));
    const pace = norm(done.forward, done.left);
    const straight = isNear(done.forward, pace) && pace > 0 &&
      Math.abs(done.turn) < GENTLE.turnRate;
    if (straight && (pace < speed || isNear(pace, speed))) return;
    throw new Disagreement(
      `sent to a target 1 m ahead at up to ${speed} m/s, robot ${id} would ${inWords(done)}; ` +
        "check the target's signs and units",
    );
  }

  #compare(told: RobotCommand, heard: HeardCommand): void {
    const done = commandOf(heard);
    // A robot side need not model the kicker or the dribbler, and some kickers have one strength.
    const strength = this.#codec.instantKicker || told.kickSpeed === 0
      ? (done.kickSpeed === 0) === (told.kickSpeed === 0)
      : isNear(done.kickSpeed, told.kickSpeed);
    const kicks = strength && (told.kickSpeed === 0 || done.chip === told.chip);
    const mistake = !DRIVES.every((axis) => isNear(done[axis], told[axis]))
      ? mistakeIn(told, done)
      : heard.kickSpeed !== undefined && !kicks
      ? "check the kick's units and flags"
      : heard.dribbler !== undefined && !isNear(done.dribbler, told.dribbler)
      ? "check the dribbler's units"
      : null;
    if (mistake === null) return;
    throw new Disagreement(
      `told to ${inWords(told)}, robot ${told.id} would ${inWords(done)}; ${mistake}`,
    );
  }

  #comparePose(told: CodecCommand, { pose }: HeardCommand): void {
    if (!pose || !told.pose) return;
    const error = Math.max(
      distance(pose, POSE),
      Math.abs(angleBetween(pose.heading, POSE.heading)),
    );
    if (error <= TOLERANCE.besides) return;
    const [truth, belief] = [POSE, pose].map(({ x, y, heading }) =>
      `(${short(x)}, ${short(y)}) m, heading ${short(heading)} rad`
    );
    throw new Disagreement(
      `seen at ${truth}, robot ${told.id} would take itself to be at ${belief}; ` +
        "check the pose's signs and units",
    );
  }

  #tryReports(id: number): void {
    if (!this.#side.report || !this.#codec.decode) return;
    for (const hasBall of [true, false]) {
      const frame = this.#side.report({ id, received: this.#now, hasBall, ...REPORT });
      if (frame === null) continue;
      if (!isFrame(frame)) throw new Error("report must return a frame or null");
      const replies = this.#codec.decode(bytesOf(frame), this.#now, addresseeOf(frame));
      const read = replies.find((reply) => reply.kind === "feedback")?.feedback;
      const { battery, kickerCharge } = REPORT;
      if (
        read?.id === id && Boolean(read.hasBall ?? hasBall) === hasBall &&
        isNear(read.battery ?? battery, battery) &&
        isNear(read.kickerCharge ?? kickerCharge, kickerCharge)
      ) continue;
      const [sent, got] = [{ id, hasBall, ...REPORT }, read].map((report) =>
        report === undefined ? "nothing" : `robot ${report.id}, ball ${report.hasBall}, ` +
          `${report.battery} V, charge ${report.kickerCharge}`
      );
      throw new Disagreement(`a report of ${sent} would be read as ${got}; check decode`);
    }
  }
}

/** Refuses a codec that its robot side would misread. It uses the codec up, so make another. */
export function checkCodec(codec: Codec, timetable: Timetable): void {
  if (!codec.robotSide) return;
  try {
    timeLimit(LONGEST_CHECK)(() => new CodecCheck(codec, timetable).run());
  } catch (error) {
    const cause = printable(messageOf(error));
    throw new Refusal(
      error instanceof Disagreement
        ? `The ${codec.name} codec and its robot side disagree: ${cause}.`
        : `The ${codec.name} codec failed on trial commands to its robot side (${cause}); mend it.`,
    );
  }
}
