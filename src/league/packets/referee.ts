import { scale } from "../../core/vec.ts";
import { COLOURS } from "../../game/colour.ts";
import type { Stage } from "../../game/state.ts";
import type { CommandKind, RefereeCommand, RefereePacket, TeamInfo } from "../messages.ts";
import { isNearField, readPoint, writeVec } from "./parts.ts";
import { REFEREE, TEAM_INFO } from "./schema.ts";
import { MICROSECONDS_PER_SECOND, MILLIMETRES_PER_METRE } from "./units.ts";
import { END, requiredField, WireReader, WireWriter } from "./wire.ts";

/** In the order of their numbers on the wire, like `COMMANDS`. */
const STAGES: readonly Stage[] = [
  "firstHalfPre",
  "firstHalf",
  "halfTime",
  "secondHalfPre",
  "secondHalf",
  "extraTimeBreak",
  "extraFirstHalfPre",
  "extraFirstHalf",
  "extraHalfTime",
  "extraSecondHalfPre",
  "extraSecondHalf",
  "shootoutBreak",
  "shootout",
  "postGame",
];

const forEachTeam = (kind: CommandKind): RefereeCommand[] =>
  COLOURS.map((team) => ({ kind, team }));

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
/** What is written for an unknown stage or command: a number that the league has not used. */
const UNKNOWN_NUMBER = 127;
/** The message requires a count of timeouts left; this is the rules' allowance. */
const TIMEOUTS = 4;

/** Throws on a malformed packet. */
export function decodeReferee(bytes: Uint8Array): RefereePacket {
  const reader = new WireReader(bytes);
  let sent, stage, command, commandCounter, commandIssued, yellow, blue;
  let source = null, stageTimeLeft = null, nextCommand = null, actionTimeLeft = null;
  let spot = null, blueOnPositiveHalf = null;
  for (let key; (key = reader.nextKey(bytes.length)) !== END;) {
    if (key === REFEREE.sent) sent = toSeconds(reader.readVarint());
    else if (key === REFEREE.stage) stage = STAGES[reader.readVarint()] ?? "unknown";
    else if (key === REFEREE.stageTimeLeft) stageTimeLeft = toSeconds(reader.readSVarint());
    else if (key === REFEREE.command) command = readCommand(reader);
    else if (key === REFEREE.commandCounter) commandCounter = reader.readVarint();
    else if (key === REFEREE.commandIssued) commandIssued = toSeconds(reader.readVarint());
    else if (key === REFEREE.yellow) yellow = readTeam(reader);
    else if (key === REFEREE.blue) blue = readTeam(reader);
    else if (key === REFEREE.designatedPosition) spot = readPoint(reader);
    else if (key === REFEREE.blueOnPositiveHalf) blueOnPositiveHalf = reader.readBoolean();
    else if (key === REFEREE.nextCommand) nextCommand = readCommand(reader);
    else if (key === REFEREE.actionTimeLeft) actionTimeLeft = toSeconds(reader.readVarint(true));
    else if (key === REFEREE.source) source = reader.readText() || null;
    else reader.skip(key);
  }
  return {
    sent: requiredField(sent, "timestamp"),
    source,
    stage: requiredField(stage, "stage"),
    stageTimeLeft,
    command: requiredField(command, "command"),
    commandCounter: requiredField(commandCounter, "command counter"),
    commandIssued: requiredField(commandIssued, "command timestamp"),
    nextCommand,
    designatedPosition: spot && isNearField(spot.x, spot.y) ? spot : null,
    actionTimeLeft,
    blueOnPositiveHalf,
    yellow: requiredField(yellow, "yellow team"),
    blue: requiredField(blue, "blue team"),
  };
}

function toSeconds(microseconds: number): number {
  return microseconds / MICROSECONDS_PER_SECOND;
}

function readCommand(reader: WireReader): RefereeCommand {
  return COMMANDS[reader.readVarint()] ?? UNKNOWN_COMMAND;
}

function readTeam(reader: WireReader): TeamInfo {
  let name, score, redCards, keeper, maxRobots = null;
  const yellowCardTimes: number[] = [];
  for (let key, end = reader.enter(); (key = reader.nextKey(end)) !== END;) {
    if (key === TEAM_INFO.name) name = reader.readText();
    else if (key === TEAM_INFO.score) score = reader.readVarint();
    else if (key === TEAM_INFO.redCards) redCards = reader.readVarint();
    else if (key === TEAM_INFO.keeper) keeper = reader.readVarint();
    else if (key === TEAM_INFO.maxRobots) maxRobots = reader.readVarint();
    else if (key === TEAM_INFO.yellowCardTime) yellowCardTimes.push(toSeconds(reader.readVarint()));
    else if (key === TEAM_INFO.yellowCardTimes) {
      const listEnd = reader.enter();
      while (reader.pos < listEnd) yellowCardTimes.push(toSeconds(reader.readVarint()));
    } else reader.skip(key);
  }
  return {
    name: requiredField(name, "team name"),
    score: requiredField(score, "score"),
    keeper: requiredField(keeper, "keeper"),
    redCards: requiredField(redCards, "red cards"),
    yellowCardTimes,
    maxRobots,
  };
}

export function encodeReferee(packet: RefereePacket): Uint8Array {
  const writer = new WireWriter();
  const spot = packet.designatedPosition && scale(packet.designatedPosition, MILLIMETRES_PER_METRE);
  writer.varint(REFEREE.sent, toMicroseconds(packet.sent));
  writer.varint(REFEREE.stage, numberOrUnknown(STAGES.indexOf(packet.stage)));
  writer.zigzag(REFEREE.stageTimeLeft, toMicroseconds(packet.stageTimeLeft));
  writer.varint(REFEREE.command, commandNumber(packet.command));
  writer.varint(REFEREE.commandCounter, packet.commandCounter);
  writer.varint(REFEREE.commandIssued, toMicroseconds(packet.commandIssued));
  writer.message(REFEREE.yellow, packet.yellow, writeTeam);
  writer.message(REFEREE.blue, packet.blue, writeTeam);
  writer.message(REFEREE.designatedPosition, spot, writeVec);
  writer.varint(REFEREE.blueOnPositiveHalf, packet.blueOnPositiveHalf);
  writer.varint(REFEREE.nextCommand, packet.nextCommand && commandNumber(packet.nextCommand));
  writer.varint(REFEREE.actionTimeLeft, toMicroseconds(packet.actionTimeLeft));
  writer.text(REFEREE.source, packet.source);
  return writer.finish();
}

function toMicroseconds(seconds: number | null): number | null {
  return seconds === null ? null : seconds * MICROSECONDS_PER_SECOND;
}

function numberOrUnknown(index: number): number {
  return index < 0 ? UNKNOWN_NUMBER : index;
}

function commandNumber({ kind, team }: RefereeCommand): number {
  return numberOrUnknown(
    COMMANDS.findIndex((known) => known.kind === kind && (known.team ?? team) === team),
  );
}

function writeTeam(writer: WireWriter, team: TeamInfo): void {
  const cardTimes = team.yellowCardTimes.map((time) => time * MICROSECONDS_PER_SECOND);
  writer.text(TEAM_INFO.name, team.name);
  writer.varint(TEAM_INFO.score, team.score);
  writer.varint(TEAM_INFO.redCards, team.redCards);
  writer.packed(TEAM_INFO.yellowCardTimes, cardTimes);
  writer.varint(TEAM_INFO.yellowCards, cardTimes.length);
  writer.varint(TEAM_INFO.timeouts, TIMEOUTS);
  writer.varint(TEAM_INFO.timeoutTime, 0);
  writer.varint(TEAM_INFO.keeper, team.keeper);
  writer.varint(TEAM_INFO.maxRobots, team.maxRobots);
}
