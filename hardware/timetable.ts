/** Works out, before anything is opened, what a line carries in one period. */
import type {
  Codec,
  CodecCommand,
  EncodeContext,
  LineSettings,
  RadioFrame,
} from "../firmware-protocol/codec_types.ts";
import { addresseeOf, bytesOf, frameFor, isFrame } from "../firmware-protocol/frames.ts";
import { unguided } from "../firmware-protocol/values.ts";
import { messageOf, Refusal } from "../src/core/refusal.ts";
import { mean, sum } from "../src/core/statistics.ts";
import { clamp } from "../src/core/vec.ts";
import { counted } from "../src/core/words.ts";
import type { Colour } from "../src/game/colour.ts";
import { stopCommand } from "../src/game/robot.ts";
import { DIVISION_RULES } from "../src/game/rulebook.ts";
import type { GateMode } from "./gate.ts";
import type { RadioAbilities, ScheduleOptions } from "./radio_types.ts";
import { rosterFor } from "./roster.ts";

// Tuning
const FULL_TEAM = DIVISION_RULES.A.teamSize;
/** Playing with fewer has to be asked for. */
const SMALL_TEAM = DIVISION_RULES.B.teamSize;

// Limits
/** At a lower rate, the wait between two plans would look like a stalled planner. */
export const LOWEST_RATE = 20;
export const HIGHEST_RATE = 500;
export const LONGEST_LATENCY = 0.05;

// Tuning
/** Seconds allowed for each write being a little late, which would add up on a full line. */
const WRITE_SLACK = 0.0003;
/** Stops for idle robots may fill the line up to this share of a period. */
const COMFORTABLE_LOAD = 0.85;

/** Plain data, so that the radio thread can be handed a copy. */
export interface Timetable extends Omit<RadioAbilities, "effectDelay"> {
  readonly latency: number;
  readonly mode: GateMode;
  /** Seconds that one byte takes on the wire. */
  readonly byteTime: number;
  /** How many robots one period addresses, counting those that only get a stop. */
  readonly slots: number;
  /** Mean seconds from the first byte to the end of a frame, by the number of moving robots. */
  readonly wireDelays: readonly number[];
  /** Stops for every robot, encoded in advance in case the codec fails. */
  readonly spareStops: readonly RadioFrame[];
}

/** The codec's serial line, at the baud rate that the user chose. Null if it has none. */
export function lineAt({ line }: Codec, baud: number | null): LineSettings | null {
  if (line === undefined || baud === null) return line ?? null;
  if (Number.isInteger(baud) && baud > 0) return { ...line, baud };
  throw new Refusal(`${baud} is not a baud rate; give one such as ${line.baud}.`);
}

export function byteTimeOf(line: LineSettings | null): number {
  if (line === null) return 0;
  const startAndDataBits = 9;
  return (startAndDataBits + (line.parity === "none" ? 0 : 1) + line.stopBits) / line.baud;
}

/** Encodes with a codec that may be a team's own, and throws unless the result is frames. */
export function encodeChecked(
  codec: Codec,
  commands: readonly CodecCommand[],
  context: EncodeContext,
): RadioFrame[] {
  const frames = codec.encode(commands, context);
  if (!(Array.isArray(frames) && frames.length > 0 && frames.every(isFrame))) {
    throw new Error("encode must return a list of one or more Uint8Array frames");
  }
  if (frames.some((frame) => addresseeOf(frame) !== null) && !codec.addressOf) {
    throw new Error("a frame for one robot's host needs addressOf");
  }
  // A codec may reuse its buffers.
  return frames.map((frame) => frameFor(addresseeOf(frame), new Uint8Array(bytesOf(frame))));
}

/** Fills every field that a codec might send, so that its frames are at their longest. */
function trialMotion(id: number): CodecCommand {
  const value = -1.234;
  const pose = { x: value, y: value, heading: value };
  return {
    ...stopCommand(id),
    ...{ forward: value, left: value, turn: value, charge: true },
    pose: { ...pose, age: 0.01 },
    fieldVelocity: { x: value, y: value },
    target: { ...pose, speed: 1 },
  };
}

function checkRanges(rate: number, { latency, teamSize }: ScheduleOptions): void {
  if (!(rate >= LOWEST_RATE && rate <= HIGHEST_RATE)) {
    throw new Refusal(
      `A rate of ${rate} Hz is out of range; choose ${LOWEST_RATE} to ${HIGHEST_RATE} Hz.`,
    );
  }
  if (!(latency >= 0 && latency <= LONGEST_LATENCY)) {
    throw new Refusal(
      `A latency of ${latency} s is out of range; choose 0 to ${LONGEST_LATENCY} s.`,
    );
  }
  if (teamSize !== null && !(Number.isInteger(teamSize) && teamSize > 0)) {
    throw new Refusal(`A team size of ${teamSize} is not possible; give a whole number from 1 up.`);
  }
}

/** The largest count up to `most` that fits, or 0. */
function largest(most: number, fits: (count: number) => boolean): number {
  let count = most;
  while (count > 0 && !fits(count)) count--;
  return count;
}

/** Measures the codec by encoding trial commands, and refuses what the line cannot carry. */
export function planTimetable(codec: Codec, byteTime: number, options: ScheduleOptions): Timetable {
  const rate = options.rate ?? codec.defaultRate;
  checkRanges(rate, options);
  const period = 1 / rate;
  const { robots, cautions } = rosterFor(codec, options);

  const trial = (moving: number, addressed: number, colour: Colour | null): RadioFrame[] => {
    const commands = robots.slice(0, addressed).map(({ id }, index) =>
      index < moving ? trialMotion(id) : unguided(stopCommand(id))
    );
    try {
      return encodeChecked(codec, commands, { now: 0, period, kicksAllowed: false, colour });
    } catch (error) {
      throw new Refusal(
        `The ${codec.name} codec failed on trial commands (${messageOf(error)}); mend its encode.`,
      );
    }
  };
  /** The line's time for each write. Frames with no gap between them go in one. */
  const durations = (moving: number, addressed: number): number[] => {
    const times = trial(moving, addressed, "blue").map((frame) =>
      bytesOf(frame).length * byteTime + codec.frameGap
    );
    return codec.frameGap === 0 ? [sum(times)] : times;
  };
  const lineTime = (moving: number, addressed = moving): number =>
    sum(durations(moving, addressed).map((time) => time + WRITE_SLACK));

  const carried = largest(robots.length, (count) => lineTime(count) <= period);
  const unstated = options.ids === null ? clamp(carried, SMALL_TEAM, FULL_TEAM) : FULL_TEAM;
  const teamSize = Math.min(options.teamSize ?? unstated, robots.length);
  const needed = lineTime(teamSize);
  if (needed > period) {
    const remedies = [
      ...(1 / needed >= LOWEST_RATE ? [`lower the rate to ${Math.floor(1 / needed)} Hz`] : []),
      ...(carried > 0 ? [`set the team size to ${carried}`] : []),
      byteTime > 0 ? "raise the baud rate" : "shorten its frameGap",
    ];
    throw new Refusal(
      `The line cannot carry ${counted(teamSize, "robot")} at ${rate} Hz: ` +
        `the ${codec.name} codec needs ${(needed * 1000).toFixed(1)} ms in every ` +
        `${(period * 1000).toFixed(1)} ms, so ${remedies.join(" or ")}.`,
    );
  }

  const budget = Math.max(needed, COMFORTABLE_LOAD * period);
  const slots = largest(robots.length, (count) => lineTime(teamSize, count) <= budget);
  const wireDelays = Array.from({ length: slots + 1 }, (_, moving) => {
    const times = durations(moving, slots === robots.length ? slots : Math.max(moving, 1));
    return mean(times.map((_, index) => sum(times.slice(0, index + 1)) - codec.frameGap));
  });
  return {
    period,
    latency: options.latency,
    mode: options.mode ?? "match",
    robots,
    teamSize,
    canChip: codec.canChip,
    cautions,
    byteTime,
    slots,
    wireDelays,
    spareStops: trial(0, robots.length, null),
  };
}

export function abilitiesOf(timetable: Timetable): RadioAbilities {
  const { period, robots, teamSize, canChip, cautions, latency, wireDelays, slots } = timetable;
  const effectDelay = (robotCount: number): number =>
    latency + wireDelays[clamp(robotCount, 0, slots)]!;
  return { period, robots, teamSize, canChip, cautions, effectDelay };
}
