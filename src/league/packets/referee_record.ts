/** The game events, cards and foul counts in a referee packet. */
import { type Colour, COLOURS } from "../../game/colour.ts";
import { isRobotId } from "../../game/robot.ts";
import {
  readSslRefereeRecord,
  type SslGameEvent,
  type SslTeamRecord,
  writeSslRefereeRecord,
} from "../generated/referee_record.ts";
import { MICROSECONDS_PER_SECOND } from "./units.ts";
import { readPacket, writePacket } from "./wire.ts";

export type GameEventKind = Exclude<keyof SslGameEvent, "type" | "created" | "id">;

export interface GameEvent {
  readonly kind: GameEventKind;
  /** The team at fault or, for a goal, the one that it is for. */
  readonly team: Colour;
  readonly robot: number | null;
  /** The referee's own words, which only misconduct has. */
  readonly reason: string | null;
  /** On the controller's clock. Old controllers give neither this nor the id. */
  readonly created: number | null;
  readonly id: string | null;
}

/** Counts for the whole match. */
export type TeamRecord = Readonly<Record<keyof SslTeamRecord, number>>;

export interface RefereeRecord extends Readonly<Record<Colour, TeamRecord>> {
  /** Since play last resumed. A crash with both at fault gives one for each team. */
  readonly events: readonly GameEvent[];
}

// Format
const EVENT_TYPES: Readonly<Record<GameEventKind, number>> = {
  placementFailed: 3,
  goal: 8,
  indirectGoal: 9,
  chippedGoal: 10,
  kickTimeout: 12,
  keeperHeldBall: 13,
  doubleTouch: 14,
  touchInTheirArea: 15,
  contactInTheirArea: 16,
  dribbling: 17,
  ballSpeed: 18,
  nearTheirArea: 19,
  placementInterference: 20,
  drawnCrash: 21,
  crash: 22,
  pushing: 24,
  holding: 26,
  tippedOver: 27,
  stopSpeed: 28,
  nearBall: 29,
  partlyInOwnArea: 30,
  touchInOwnArea: 31,
  minorMisconduct: 35,
  majorMisconduct: 36,
  tooManyRobots: 38,
  overTheWall: 41,
  invalidGoal: 42,
  droppedParts: 47,
  tooManySubstitutions: 48,
};
const KINDS = Object.keys(EVENT_TYPES) as GameEventKind[];
const TEAM_NUMBERS: Readonly<Record<Colour, number>> = { yellow: 1, blue: 2 };

/** None for an event of another kind. */
function eventsFromWire(wire: SslGameEvent): GameEvent[] {
  const kind = KINDS.find((kind) => wire[kind] !== null);
  if (kind === undefined) return [];
  const details = wire[kind]!;
  const event = (team: Colour, robot: number | null): GameEvent => ({
    kind,
    team,
    robot: robot !== null && isRobotId(robot) ? robot : null,
    reason: "reason" in details && details.reason || null,
    created: wire.created ? wire.created / MICROSECONDS_PER_SECOND : null,
    id: wire.id || null,
  });
  if (!("team" in details)) return COLOURS.map((team) => event(team, details[`${team}Robot`]));
  return COLOURS.filter((team) => TEAM_NUMBERS[team] === details.team)
    .map((team) => event(team, "robot" in details ? details.robot : null));
}

function recordFromWire(team: SslTeamRecord | null): TeamRecord {
  return {
    redCards: team?.redCards ?? 0,
    yellowCards: team?.yellowCards ?? 0,
    fouls: team?.fouls ?? 0,
  };
}

/** Throws on a malformed packet. */
export function decodeRefereeRecord(bytes: Uint8Array): RefereeRecord {
  const { yellowTeam, blueTeam, events } = readPacket(readSslRefereeRecord, bytes);
  return {
    yellow: recordFromWire(yellowTeam),
    blue: recordFromWire(blueTeam),
    events: events.flatMap(eventsFromWire),
  };
}

/** Bytes that add the event to a referee packet when they are appended to it. */
export function encodeGameEvent({ kind, team, robot, reason, created, id }: GameEvent): Uint8Array {
  const details = { team: TEAM_NUMBERS[team], robot, [`${team}Robot`]: robot, reason };
  const stamp = created && Math.round(created * MICROSECONDS_PER_SECOND);
  return writePacket(writeSslRefereeRecord, {
    events: [{ type: EVENT_TYPES[kind], created: stamp, id, [kind]: details }],
  });
}
