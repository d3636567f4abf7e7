/** Every setting of a match. Each is both a flag and a key of the configuration file. */
import { CODEC_NAMES, DEFAULT_CODEC } from "../../firmware-protocol/codec.ts";
import { DEFAULT_LATENCY } from "../../hardware/radio_types.ts";
import { HIGHEST_RATE, LONGEST_LATENCY, LOWEST_RATE } from "../../hardware/timetable.ts";
import { COLOURS } from "../game/colour.ts";
import { ROBOT_ID_COUNT } from "../game/robot.ts";
import { DIVISION_RULES } from "../game/rulebook.ts";
import { type Address, DEFAULT_ADDRESSES, formatAddress, LOOPBACK } from "../league/address.ts";
import type { Stream } from "../league/messages.ts";
import { SIMULATOR_PORTS } from "../league/packets/simulator.ts";
import { DEFAULT_TEAM_PORT } from "../league/team_port/team_connection.ts";
import { DEFAULT_WORLD_OPTIONS } from "../world/world.ts";
import {
  address,
  amount,
  choice,
  count,
  filePath,
  floorArea,
  offSwitch,
  robotId,
  robotIds,
  type Setting,
  text,
} from "./setting.ts";

// Tuning
export const DEFAULT_DASHBOARD_PORT = 8710;
export const DEFAULT_RECORDINGS = "recordings";
export const DEFAULT_ADVICE_FORMAT = "json";
/** Where the example clients listen. */
const EXAMPLE_LISTENER: Address = { host: LOOPBACK, port: 10100 };

function streamAddress(stream: Stream, help: string): Setting<Address> {
  const usual = DEFAULT_ADDRESSES[stream];
  return address(`${help} (${formatAddress(usual)})`, usual);
}

// Limits
/** Each reaches the field of the same name in `WorldOptions` and `TeamOptions`, if there is one. */
export const STAGE_SETTINGS = {
  "vision-delay": amount(
    "SECONDS",
    `from exposure to packet, beyond what vision reports (${DEFAULT_WORLD_OPTIONS.visionDelay})`,
    [0, 0.2],
  ),
  "slide-friction": amount("M/S²", "of a sliding ball, until play shows it (vision's)", [1, 25]),
  "roll-friction": amount("M/S²", "of a rolling ball, until play shows it (vision's)", [0.02, 2]),
};

export const TEAM_SETTINGS = {
  team: text("NAME", "our team, as the referee names it, or whole words of that name"),
  model: filePath("FILE_OR_DIR", "the opponent's model, or a folder in which its name picks one"),
  learn: offSwitch("do not learn from the free kicks of this match"),
  policy: filePath("FILE", "our own strategy, in place of the built-in one"),
  colour: choice(COLOURS, "our colour, if the referee does not name us"),
  side: choice(
    ["negative", "positive", "left", "right"],
    "the half that we defend (left is negative x), if the referee does not say",
  ),
  keeper: robotId("our keeper, if the referee does not name us"),
  division: choice(["A", "B"], "the field to assume until vision sends its geometry"),
  source: choice(
    ["vision", "tracker"],
    `where positions come from (${DEFAULT_WORLD_OPTIONS.source})`,
  ),
  "battery-cells": count("N", "in each robot's battery (4 or more, told from its voltage)", [
    1,
    14,
  ]),
  ...STAGE_SETTINGS,
};

const NETWORK_SETTINGS = {
  vision: streamAddress("vision", "multicast group, or a local address for unicast"),
  referee: streamAddress("referee", "the same for the referee"),
  tracker: streamAddress("tracker", "the same for the tracker; implies --source tracker"),
  interface: text("NAME", "hear this network interface only (all)"),
  "referee-sender": text("IP", "obey only the referee at this address"),
  "team-port": address(
    `where to ask for a substitution or a keeper (the referee's address, port ${DEFAULT_TEAM_PORT})`,
    { host: "192.168.1.10", port: DEFAULT_TEAM_PORT },
  ),
  "team-key": filePath("FILE", "our private key, if the game controller holds its public one"),
};

export const PORT_SETTINGS = {
  port: text("PATH", "the radio dongle's serial port, or udp://HOST:PORT"),
  baud: count("RATE", "line speed (the codec's own)", [300, 12_000_000]),
  channel: count("N", "radio channel (the codec's own)", [0, 255]),
};

export const SCHEDULE_SETTINGS = {
  codec: filePath(
    "NAME_OR_FILE",
    `${CODEC_NAMES.join(", ")} or a file of ours (${DEFAULT_CODEC})`,
    CODEC_NAMES,
  ),
  rate: amount("HZ", "commands per second (the codec's own)", [LOWEST_RATE, HIGHEST_RATE]),
  latency: amount("SECONDS", `from each tick to its frame (${DEFAULT_LATENCY})`, [
    0,
    LONGEST_LATENCY,
  ]),
  ids: robotIds("the robots that we may drive (any)"),
  "team-size": count(
    "N",
    `robots that move at once (all that the line carries, up to ${DIVISION_RULES.A.teamSize})`,
    [1, ROBOT_ID_COUNT],
  ),
};

export const DASHBOARD_SETTINGS = {
  dashboard: offSwitch("do not serve the dashboard"),
  "dashboard-port": count(
    "PORT",
    `its port on loopback (${DEFAULT_DASHBOARD_PORT}, or a free one if that is taken)`,
    [0, 65_535],
  ),
};

export const ADVICE_SETTINGS = {
  advise: address("drive nothing, and send forecasts and advice there by UDP", EXAMPLE_LISTENER),
  "advice-format": choice(["json", "protobuf"], `of each datagram (${DEFAULT_ADVICE_FORMAT})`),
};

export const LIVE_SETTINGS = {
  sim: address("drive grSim or ER-Force's simulator in place of the radio", {
    host: LOOPBACK,
    port: SIMULATOR_PORTS.blue,
  }),
  ...ADVICE_SETTINGS,
  "practice-area": floorArea("in a practice, the floor that robots keep to (the cameras' view)"),
  record: offSwitch("do not record the match"),
  recordings: filePath("DIR", `where matches are recorded (${DEFAULT_RECORDINGS})`),
  duration: amount("SECONDS", "stop after this long", [0.01, 86_400]),
};

export const SETTINGS = {
  ...TEAM_SETTINGS,
  ...NETWORK_SETTINGS,
  ...PORT_SETTINGS,
  ...SCHEDULE_SETTINGS,
  ...DASHBOARD_SETTINGS,
  ...LIVE_SETTINGS,
};

/** Each replaces the field of the same name in `RobotLimits`. */
export const ROBOT_LIMIT_SETTINGS = {
  speed: amount("M/S", "top speed", [0.1, 6]),
  acceleration: amount("M/S²", "for speeding up and for braking", [0.1, 10]),
  "turn-rate": amount("RAD/S", "fastest turn", [0.1, 30]),
  "turn-acceleration": amount("RAD/S²", "for turning", [0.1, 200]),
  "kick-speed": amount("M/S", "fastest flat kick", [0, 15]),
  "chip-speed": amount("M/S", "fastest chip; 0 for a robot that cannot chip", [0, 15]),
};

/** What the `[limits]` table and each `[robot.ID]` table may hold. */
export const LIMIT_SETTINGS = {
  ...ROBOT_LIMIT_SETTINGS,
  delay: amount("SECONDS", "from a frame until vision shows its effect", [0, 1]),
  response: amount("SECONDS", "the time constant with which its speed then follows", [0, 0.5]),
  "kick-gain": amount("N", "sent value for each m/s of a flat kick", [0.001, 1000]),
  "kick-offset": amount("N", "added to the sent value of a flat kick", [-1000, 1000]),
  "chip-gain": amount("N", "sent value for each m/s of a chip", [0.001, 1000]),
  "chip-offset": amount("N", "added to the sent value of a chip", [-1000, 1000]),
};
