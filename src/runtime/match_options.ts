/** Turns the user's settings into the options that the parts of a match take. */
import { DEFAULT_CODEC } from "../../firmware-protocol/codec.ts";
import {
  DEFAULT_LATENCY,
  type LinkOptions,
  type RadioOptions,
  type RobotSettings,
  type ScheduleOptions,
} from "../../hardware/radio_types.ts";
import type { Settings } from "../config/config_file.ts";
import { asOptions } from "../config/setting.ts";
import { ROBOT_LIMIT_SETTINGS, STAGE_SETTINGS } from "../config/settings.ts";
import { Refusal } from "../core/refusal.ts";
import { DIVISION_FIELDS } from "../game/field.ts";
import {
  DEFAULT_ROBOT_LIMITS,
  type KickCalibration,
  ROBOT_ID_COUNT,
  type RobotLimits,
} from "../game/robot.ts";
import {
  type Address,
  DEFAULT_ADDRESSES,
  formatAddress,
  isMulticast,
  parseUdpPort,
  SIMULATED_VISION,
} from "../league/address.ts";
import type { Stream } from "../league/messages.ts";
import { readModels } from "../model/model_folder.ts";
import { loadPolicy } from "../team/load_policy.ts";
import { DEFAULT_WORLD_OPTIONS, type WorldOptions } from "../world/world.ts";
import type { Fallback } from "./identity.ts";
import type { MatchOptions } from "./match.ts";
import type { PracticeOptions } from "./operator/practice.ts";
import { readTeamKey, type TeamClientOptions } from "./operator/team_client.ts";

function calibration(
  name: string,
  gain: number | undefined,
  offset: number | undefined,
): KickCalibration | null {
  if (gain !== undefined) return { gain, offset: offset ?? 0 };
  if (offset === undefined) return null;
  throw new Refusal(`"${name}-offset" means nothing alone; set "${name}-gain" with it.`);
}

function profileOf(id: number, settings: Settings): RobotSettings {
  const given = { ...settings.limits, ...settings.robot?.get(id) };
  return {
    id,
    limits: asOptions(ROBOT_LIMIT_SETTINGS, given),
    flatCalibration: calibration("kick", given["kick-gain"], given["kick-offset"]),
    chipCalibration: calibration("chip", given["chip-gain"], given["chip-offset"]),
    ...given.delay !== undefined && { lag: given.delay + (given.response ?? 0) },
  };
}

export function scheduleOf(settings: Settings): ScheduleOptions {
  return {
    rate: settings.rate ?? null,
    latency: settings.latency ?? DEFAULT_LATENCY,
    ids: settings.ids ?? null,
    profiles: Array.from({ length: ROBOT_ID_COUNT }, (_, id) => profileOf(id, settings)),
    teamSize: settings["team-size"] ?? null,
  };
}

/** Null where the settings name neither a port nor a simulator. */
export function linkOf({ port, baud, sim }: Settings): LinkOptions | null {
  if (port === undefined) return sim === undefined ? null : { kind: "simulator", ...sim };
  const peer = parseUdpPort(port);
  return {
    ...peer ? { kind: "udp", ...peer } : { kind: "serial", path: port },
    baud: baud ?? null,
  };
}

/** For robots that speak another format than the one in whose units they were calibrated. */
export function uncalibrated(robots: readonly RobotSettings[]): RobotSettings[] {
  return robots.map((robot) => ({ ...robot, flatCalibration: null, chipCalibration: null }));
}

export function radioOptionsOf(settings: Settings, link: LinkOptions): RadioOptions {
  const { codec = DEFAULT_CODEC, channel = null } = settings;
  const schedule = scheduleOf(settings);
  // Another codec's calibration is in its own units, which a simulator would take for m/s.
  const profiles = link.kind === "simulator" && codec.toLowerCase() !== DEFAULT_CODEC
    ? uncalibrated(schedule.profiles)
    : schedule.profiles;
  return { ...schedule, profiles, link, codec, channel };
}

/** A sentence on the dongle's settings, if there are any and a simulator takes its place. */
export function unusedBySimulator(settings: Settings): string[] {
  const unused = (["codec", "baud", "channel"] as const).filter((name) => name in settings);
  if (settings.sim === undefined || unused.length === 0) return [];
  const given = unused.map((name) => `--${name} ${settings[name]}`).join(", ");
  return [`A simulator has its own format and robots, so this is not used with --sim: ${given}.`];
}

function sourceOf(settings: Settings): "vision" | "tracker" {
  return settings.source ?? (settings.tracker ? "tracker" : DEFAULT_WORLD_OPTIONS.source);
}

/** Vision is heard beside the tracker too, because only it carries the field's geometry. */
export function addressesOf(settings: Settings): Map<Stream, Address> {
  const streams = new Set<Stream>(["vision", sourceOf(settings), "referee"]);
  const usual = { ...DEFAULT_ADDRESSES, ...(settings.sim && { vision: SIMULATED_VISION }) };
  return new Map([...streams].map((name) => [name, settings[name] ?? usual[name]]));
}

export function fallbackOf({ colour, side, keeper }: Settings): Fallback {
  return {
    colour: colour ?? null,
    side: side === undefined ? null : side === "negative" || side === "left" ? -1 : 1,
    keeper: keeper ?? null,
  };
}

export function worldOptionsOf(settings: Settings): WorldOptions {
  const { division } = settings;
  return {
    ...DEFAULT_WORLD_OPTIONS,
    ...asOptions(STAGE_SETTINGS, settings),
    team: settings.team ?? null,
    source: sourceOf(settings),
    refereeSender: settings["referee-sender"] ?? null,
    field: division === undefined ? null : DIVISION_FIELDS[division],
  };
}

export function practiceOptionsOf(settings: Settings, team: string): PracticeOptions {
  return {
    ...fallbackOf(settings),
    team,
    area: settings["practice-area"] ?? null,
    refereeSender: settings["referee-sender"] ?? null,
  };
}

/** Reads the key that the settings name. */
export async function teamClientOptionsOf(settings: Settings): Promise<TeamClientOptions> {
  const { "team-port": address = null, "team-key": key } = settings;
  if (address !== null && isMulticast(address)) {
    throw new Refusal(
      `--team-port is the multicast group ${formatAddress(address)}; give the address of the ` +
        "game controller's computer, or leave it out.",
    );
  }
  return { address, key: key === undefined ? null : await readTeamKey(key) };
}

function advisedRobots(settings: Settings): Map<number, RobotLimits> {
  const { ids, profiles } = scheduleOf(settings);
  return new Map(
    profiles.filter(({ id }) => ids?.includes(id) ?? true)
      .map(({ id, limits }) => [id, { ...DEFAULT_ROBOT_LIMITS, ...limits }]),
  );
}

/** Reads the models and the policy that the settings name. */
export async function matchOptionsOf(settings: Settings): Promise<MatchOptions> {
  const { team } = settings;
  if (team === undefined) {
    throw new Refusal("Our team is not named; give --team NAME, as the referee spells it.");
  }
  return {
    team,
    advised: settings.advise && advisedRobots(settings),
    modelFolder: settings.model === undefined ? null : await readModels(settings.model),
    learn: settings.learn !== false,
    batteryCells: settings["battery-cells"],
    latency: settings.latency,
    policy: settings.policy === undefined ? undefined : await loadPolicy(settings.policy),
    fallback: fallbackOf(settings),
    world: worldOptionsOf(settings),
    teamOptions: asOptions(STAGE_SETTINGS, settings),
  };
}
