import { scale, vec } from "../../core/vec.ts";
import { COLOURS } from "../../game/colour.ts";
import { STAGES } from "../../game/state.ts";
import { readSslReferee, type SslTeam, writeSslReferee } from "../generated/referee.ts";
import type {
  CommandKind,
  Datagram,
  RefereeCommand,
  RefereePacket,
  TeamInfo,
} from "../messages.ts";
import { isNearField, toMetres } from "./parts.ts";
import { MICROSECONDS_PER_SECOND, MILLIMETRES_PER_METRE } from "./units.ts";
import { readPacket, writePacket } from "./wire.ts";

const forEachTeam = (kind: CommandKind): RefereeCommand[] =>
  COLOURS.map((team) => ({ kind, team }));

/** In the order of their numbers on the wire. */
const COMMANDS: readonly RefereeCommand[] = [
  { kind: "halt", team: null },
  { kind: "stop", team: null },
  { kind: "normalStart", team: null },
  { kind: "forceStart", team: null },
  ...forEachTeam("prepareKickoff"),
  ...forEachTeam("preparePenalty"),
  ...forEachTeam("freeKick"),
  // The indirect free kick of older logs.
  ...forEachTeam("freeKick"),
  ...forEachTeam("timeout"),
  ...forEachTeam("goal"),
  ...forEachTeam("placement"),
];

const UNKNOWN_COMMAND: RefereeCommand = { kind: "unknown", team: null };

// Format
/** What is written for an unknown stage or command: a number that the league has not used. */
const UNKNOWN_NUMBER = 127;

const toSeconds = (microseconds: number): number => microseconds / MICROSECONDS_PER_SECOND;
const toMicroseconds = (seconds: number): number => Math.round(seconds * MICROSECONDS_PER_SECOND);
const commandOf = (number: number): RefereeCommand => COMMANDS[number] ?? UNKNOWN_COMMAND;

function unlessNull<T, U>(value: T | null, convert: (value: T) => U): U | null {
  return value === null ? null : convert(value);
}

/** Throws on a malformed packet. */
export function decodeReferee(bytes: Uint8Array): RefereePacket {
  const packet = readPacket(readSslReferee, bytes);
  const spot = unlessNull(packet.designatedPosition, ({ x, y }) => vec(toMetres(x), toMetres(y)));
  return {
    sent: toSeconds(packet.timestamp),
    source: packet.source || null,
    stage: STAGES[packet.stage] ?? "unknown",
    stageTimeLeft: unlessNull(packet.stageTimeLeft, toSeconds),
    command: commandOf(packet.command),
    commandCounter: packet.commandCounter,
    commandIssued: toSeconds(packet.commandTimestamp),
    nextCommand: unlessNull(packet.nextCommand, commandOf),
    designatedPosition: spot && isNearField(spot.x, spot.y) ? spot : null,
    actionTimeLeft: unlessNull(packet.currentActionTimeRemaining, toSeconds),
    blueOnPositiveHalf: packet.blueOnPositiveHalf,
    yellow: teamFromWire(packet.yellowTeam),
    blue: teamFromWire(packet.blueTeam),
  };
}

function teamFromWire(team: SslTeam): TeamInfo {
  const { name, score, keeper, redCards, maxRobots } = team;
  const yellowCardTimes = team.yellowCardTimes.map(toSeconds);
  return { name, score, keeper, redCards, yellowCardTimes, maxRobots };
}

export function encodeReferee(packet: RefereePacket): Uint8Array {
  const spot = packet.designatedPosition;
  return writePacket(writeSslReferee, {
    timestamp: toMicroseconds(packet.sent),
    stage: numberOrUnknown(STAGES.findIndex((stage) => stage === packet.stage)),
    stageTimeLeft: unlessNull(packet.stageTimeLeft, toMicroseconds),
    command: commandNumber(packet.command),
    commandCounter: packet.commandCounter,
    commandTimestamp: toMicroseconds(packet.commandIssued),
    yellowTeam: teamToWire(packet.yellow),
    blueTeam: teamToWire(packet.blue),
    designatedPosition: spot && scale(spot, MILLIMETRES_PER_METRE),
    blueOnPositiveHalf: packet.blueOnPositiveHalf,
    nextCommand: unlessNull(packet.nextCommand, commandNumber),
    currentActionTimeRemaining: unlessNull(packet.actionTimeLeft, toMicroseconds),
    source: packet.source,
  });
}

function numberOrUnknown(index: number): number {
  return index < 0 ? UNKNOWN_NUMBER : index;
}

function commandNumber({ kind, team }: RefereeCommand): number {
  return numberOrUnknown(
    COMMANDS.findIndex((known) => known.kind === kind && (known.team ?? team) === team),
  );
}

function teamToWire(team: TeamInfo): SslTeam {
  const yellowCardTimes = team.yellowCardTimes.map(toMicroseconds);
  return { ...team, yellowCardTimes, yellowCards: yellowCardTimes.length };
}

/** For a reader beside the world, which counts malformed packets. Null for those, and for vision. */
export function refereeIn({ stream, bytes }: Datagram): RefereePacket | null {
  try {
    return stream === "referee" ? decodeReferee(bytes) : null;
  } catch {
    return null;
  }
}
