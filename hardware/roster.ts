/** Which robots a radio drives, and what each may be asked to do. */
import type { Codec } from "../firmware-protocol/codec_types.ts";
import { Refusal } from "../src/core/refusal.ts";
import {
  DEFAULT_ROBOT_LIMITS,
  defaultProfile,
  type KickCalibration,
  type RobotProfile,
} from "../src/game/robot.ts";
import { RULES } from "../src/game/rulebook.ts";
import type { RadioAbilities, ScheduleOptions } from "./radio_types.ts";

function idsFor(codec: Codec, options: ScheduleOptions): readonly number[] {
  const { first, last } = codec.ids;
  const addressable = last - first + 1;
  const ids = options.ids ?? Array.from({ length: addressable }, (_, index) => first + index);
  if (options.teamSize !== null && options.teamSize > addressable) {
    throw new Refusal(
      `The ${codec.name} codec cannot address ${options.teamSize} robots; ` +
        `set the team size to ${addressable} or less.`,
    );
  }
  if (ids.length === 0) throw new Refusal("The list of robots is empty; give at least one id.");
  ids.forEach((id, index) => {
    if (!Number.isInteger(id) || id < first || id > last) {
      throw new Refusal(
        `The ${codec.name} codec cannot address robot ${id}; use ids ${first} to ${last}.`,
      );
    }
    if (ids.indexOf(id) !== index) throw new Refusal(`Robot ${id} is listed twice; list it once.`);
  });
  return ids;
}

/** The user's settings come first, then what the codec says of its robots, then the defaults. */
function profileFor(id: number, codec: Codec, { profiles }: ScheduleOptions): RobotProfile {
  const given = profiles.find((profile) => profile.id === id);
  const limits = { ...DEFAULT_ROBOT_LIMITS, ...codec.limits, ...given?.limits };
  if (!Object.values(limits).every((limit) => limit >= 0)) {
    throw new Refusal(`Robot ${id} has a limit that is not a number from 0 up; correct it.`);
  }
  const { instantKicker } = codec;
  return {
    ...defaultProfile(id),
    ...(instantKicker && { instantKicker }),
    ...given,
    limits: codec.canChip ? limits : { ...limits, chipSpeed: 0 },
  };
}

/** Only a calibration lifts this limit: without one, a speed in the settings is a guess too. */
function withSafeKicks(robot: RobotProfile, codec: Codec): RobotProfile {
  const safeSpeed = (codec.safeKickPower ?? Infinity) / (codec.kickScale ?? 1);
  const held = (speed: number, calibration: KickCalibration | null): number =>
    calibration === null ? Math.min(speed, safeSpeed) : speed;
  const kickSpeed = held(robot.limits.kickSpeed, robot.flatCalibration);
  const chipSpeed = held(robot.limits.chipSpeed, robot.chipCalibration);
  return { ...robot, limits: { ...robot.limits, kickSpeed, chipSpeed } };
}

function kickCautions(
  codec: Codec,
  wanted: readonly RobotProfile[],
  safe: readonly RobotProfile[],
): string[] {
  const kinds = [["kickSpeed", "Kicks", "kick"], ["chipSpeed", "Chips", "chip"]] as const;
  return kinds.flatMap(([limit, kind, key]) => {
    const ids = safe.filter(({ limits }, index) => limits[limit] < wanted[index]!.limits[limit])
      .map(({ id }) => id);
    if (ids.length === 0) return [];
    const whose = ids.length === safe.length ? "" : ` of robot ${ids.join(", ")}`;
    return `${kind}${whose} are not calibrated, so they are held to ${codec.name} power ` +
      `${codec.safeKickPower} to stay under ${RULES.ballSpeed} m/s; measure and set "${key}-gain".`;
  });
}

export function rosterFor(
  codec: Codec,
  options: ScheduleOptions,
): Pick<RadioAbilities, "robots" | "cautions"> {
  const wanted = idsFor(codec, options).map((id) => profileFor(id, codec, options));
  const robots = wanted.map((robot) => withSafeKicks(robot, codec));
  return { robots, cautions: kickCautions(codec, wanted, robots) };
}
