// Generated from ../proto/referee_record.proto by tools/build_protobuf.ts. Do not edit.
import type { PbfWriter } from "pbf";
import type { StrictReader, Unchecked, Written } from "../packets/wire.ts";

export interface SslRefereeRecord {
  yellowTeam: SslTeamRecord | null;
  blueTeam: SslTeamRecord | null;
  events: SslGameEvent[];
}

export function readSslRefereeRecord(pbf: StrictReader, end: number): SslRefereeRecord {
  const obj: Unchecked<SslRefereeRecord> = { yellowTeam: null, blueTeam: null, events: [] };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 58) obj.yellowTeam = readSslTeamRecord(pbf, pbf.enter());
    else if (field === 66) obj.blueTeam = readSslTeamRecord(pbf, pbf.enter());
    else if (field === 130) obj.events.push(readSslGameEvent(pbf, pbf.enter()));
    else pbf.skipUnknownField();
  }
  return obj as SslRefereeRecord;
}

export function writeSslRefereeRecord(obj: Written<SslRefereeRecord>, pbf: PbfWriter): void {
  if (obj.yellowTeam != null) pbf.writeMessage(7, writeSslTeamRecord, obj.yellowTeam);
  if (obj.blueTeam != null) pbf.writeMessage(8, writeSslTeamRecord, obj.blueTeam);
  for (const item of obj.events) pbf.writeMessage(16, writeSslGameEvent, item);
}

export interface SslTeamRecord {
  redCards: number | null;
  yellowCards: number | null;
  fouls: number | null;
}

export function readSslTeamRecord(pbf: StrictReader, end: number): SslTeamRecord {
  const obj: Unchecked<SslTeamRecord> = { redCards: null, yellowCards: null, fouls: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 24) obj.redCards = pbf.readVarint();
    else if (field === 40) obj.yellowCards = pbf.readVarint();
    else if (field === 72) obj.fouls = pbf.readVarint();
    else pbf.skipUnknownField();
  }
  return obj as SslTeamRecord;
}

export function writeSslTeamRecord(obj: Written<SslTeamRecord>, pbf: PbfWriter): void {
  if (obj.redCards != null) pbf.writeVarintField(3, obj.redCards);
  if (obj.yellowCards != null) pbf.writeVarintField(5, obj.yellowCards);
  if (obj.fouls != null) pbf.writeVarintField(9, obj.fouls);
}

export interface SslGameEvent {
  type: number | null;
  created: number | null;
  id: string | null;
  placementFailed: SslBlame | null;
  goal: SslBlame | null;
  indirectGoal: SslBlame | null;
  chippedGoal: SslBlame | null;
  kickTimeout: SslBlame | null;
  keeperHeldBall: SslBlame | null;
  doubleTouch: SslBlame | null;
  touchInTheirArea: SslBlame | null;
  contactInTheirArea: SslBlame | null;
  dribbling: SslBlame | null;
  ballSpeed: SslBlame | null;
  nearTheirArea: SslBlame | null;
  placementInterference: SslBlame | null;
  drawnCrash: SslPair | null;
  crash: SslBlame | null;
  pushing: SslBlame | null;
  holding: SslBlame | null;
  tippedOver: SslBlame | null;
  stopSpeed: SslBlame | null;
  nearBall: SslBlame | null;
  partlyInOwnArea: SslBlame | null;
  touchInOwnArea: SslBlame | null;
  minorMisconduct: SslReasoned | null;
  majorMisconduct: SslReasoned | null;
  tooManyRobots: SslTeamOnly | null;
  overTheWall: SslBlame | null;
  invalidGoal: SslBlame | null;
  droppedParts: SslBlame | null;
  tooManySubstitutions: SslBlame | null;
}

export function readSslGameEvent(pbf: StrictReader, end: number): SslGameEvent {
  const obj: Unchecked<SslGameEvent> = {
    type: null,
    created: null,
    id: null,
    placementFailed: null,
    goal: null,
    indirectGoal: null,
    chippedGoal: null,
    kickTimeout: null,
    keeperHeldBall: null,
    doubleTouch: null,
    touchInTheirArea: null,
    contactInTheirArea: null,
    dribbling: null,
    ballSpeed: null,
    nearTheirArea: null,
    placementInterference: null,
    drawnCrash: null,
    crash: null,
    pushing: null,
    holding: null,
    tippedOver: null,
    stopSpeed: null,
    nearBall: null,
    partlyInOwnArea: null,
    touchInOwnArea: null,
    minorMisconduct: null,
    majorMisconduct: null,
    tooManyRobots: null,
    overTheWall: null,
    invalidGoal: null,
    droppedParts: null,
    tooManySubstitutions: null,
  };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 320) obj.type = pbf.readVarint();
    else if (field === 392) obj.created = pbf.readVarint();
    else if (field === 402) obj.id = pbf.readString();
    else if (field === 26) obj.placementFailed = readSslBlame(pbf, pbf.enter());
    else if (field === 66) obj.goal = readSslBlame(pbf, pbf.enter());
    else if (field === 74) obj.indirectGoal = readSslBlame(pbf, pbf.enter());
    else if (field === 82) obj.chippedGoal = readSslBlame(pbf, pbf.enter());
    else if (field === 98) obj.kickTimeout = readSslBlame(pbf, pbf.enter());
    else if (field === 106) obj.keeperHeldBall = readSslBlame(pbf, pbf.enter());
    else if (field === 114) obj.doubleTouch = readSslBlame(pbf, pbf.enter());
    else if (field === 122) obj.touchInTheirArea = readSslBlame(pbf, pbf.enter());
    else if (field === 130) obj.contactInTheirArea = readSslBlame(pbf, pbf.enter());
    else if (field === 138) obj.dribbling = readSslBlame(pbf, pbf.enter());
    else if (field === 146) obj.ballSpeed = readSslBlame(pbf, pbf.enter());
    else if (field === 154) obj.nearTheirArea = readSslBlame(pbf, pbf.enter());
    else if (field === 162) obj.placementInterference = readSslBlame(pbf, pbf.enter());
    else if (field === 170) obj.drawnCrash = readSslPair(pbf, pbf.enter());
    else if (field === 178) obj.crash = readSslBlame(pbf, pbf.enter());
    else if (field === 194) obj.pushing = readSslBlame(pbf, pbf.enter());
    else if (field === 210) obj.holding = readSslBlame(pbf, pbf.enter());
    else if (field === 218) obj.tippedOver = readSslBlame(pbf, pbf.enter());
    else if (field === 226) obj.stopSpeed = readSslBlame(pbf, pbf.enter());
    else if (field === 234) obj.nearBall = readSslBlame(pbf, pbf.enter());
    else if (field === 242) obj.partlyInOwnArea = readSslBlame(pbf, pbf.enter());
    else if (field === 250) obj.touchInOwnArea = readSslBlame(pbf, pbf.enter());
    else if (field === 282) obj.minorMisconduct = readSslReasoned(pbf, pbf.enter());
    else if (field === 290) obj.majorMisconduct = readSslReasoned(pbf, pbf.enter());
    else if (field === 306) obj.tooManyRobots = readSslTeamOnly(pbf, pbf.enter());
    else if (field === 346) obj.overTheWall = readSslBlame(pbf, pbf.enter());
    else if (field === 354) obj.invalidGoal = readSslBlame(pbf, pbf.enter());
    else if (field === 410) obj.droppedParts = readSslBlame(pbf, pbf.enter());
    else if (field === 418) obj.tooManySubstitutions = readSslBlame(pbf, pbf.enter());
    else pbf.skipUnknownField();
  }
  return obj as SslGameEvent;
}

export function writeSslGameEvent(obj: Written<SslGameEvent>, pbf: PbfWriter): void {
  if (obj.type != null) pbf.writeVarintField(40, obj.type);
  if (obj.created != null) pbf.writeVarintField(49, obj.created);
  if (obj.id != null) pbf.writeStringField(50, obj.id);
  if (obj.placementFailed != null) pbf.writeMessage(3, writeSslBlame, obj.placementFailed);
  if (obj.goal != null) pbf.writeMessage(8, writeSslBlame, obj.goal);
  if (obj.indirectGoal != null) pbf.writeMessage(9, writeSslBlame, obj.indirectGoal);
  if (obj.chippedGoal != null) pbf.writeMessage(10, writeSslBlame, obj.chippedGoal);
  if (obj.kickTimeout != null) pbf.writeMessage(12, writeSslBlame, obj.kickTimeout);
  if (obj.keeperHeldBall != null) pbf.writeMessage(13, writeSslBlame, obj.keeperHeldBall);
  if (obj.doubleTouch != null) pbf.writeMessage(14, writeSslBlame, obj.doubleTouch);
  if (obj.touchInTheirArea != null) pbf.writeMessage(15, writeSslBlame, obj.touchInTheirArea);
  if (obj.contactInTheirArea != null) pbf.writeMessage(16, writeSslBlame, obj.contactInTheirArea);
  if (obj.dribbling != null) pbf.writeMessage(17, writeSslBlame, obj.dribbling);
  if (obj.ballSpeed != null) pbf.writeMessage(18, writeSslBlame, obj.ballSpeed);
  if (obj.nearTheirArea != null) pbf.writeMessage(19, writeSslBlame, obj.nearTheirArea);
  if (obj.placementInterference != null) {
    pbf.writeMessage(20, writeSslBlame, obj.placementInterference);
  }
  if (obj.drawnCrash != null) pbf.writeMessage(21, writeSslPair, obj.drawnCrash);
  if (obj.crash != null) pbf.writeMessage(22, writeSslBlame, obj.crash);
  if (obj.pushing != null) pbf.writeMessage(24, writeSslBlame, obj.pushing);
  if (obj.holding != null) pbf.writeMessage(26, writeSslBlame, obj.holding);
  if (obj.tippedOver != null) pbf.writeMessage(27, writeSslBlame, obj.tippedOver);
  if (obj.stopSpeed != null) pbf.writeMessage(28, writeSslBlame, obj.stopSpeed);
  if (obj.nearBall != null) pbf.writeMessage(29, writeSslBlame, obj.nearBall);
  if (obj.partlyInOwnArea != null) pbf.writeMessage(30, writeSslBlame, obj.partlyInOwnArea);
  if (obj.touchInOwnArea != null) pbf.writeMessage(31, writeSslBlame, obj.touchInOwnArea);
  if (obj.minorMisconduct != null) pbf.writeMessage(35, writeSslReasoned, obj.minorMisconduct);
  if (obj.majorMisconduct != null) pbf.writeMessage(36, writeSslReasoned, obj.majorMisconduct);
  if (obj.tooManyRobots != null) pbf.writeMessage(38, writeSslTeamOnly, obj.tooManyRobots);
  if (obj.overTheWall != null) pbf.writeMessage(43, writeSslBlame, obj.overTheWall);
  if (obj.invalidGoal != null) pbf.writeMessage(44, writeSslBlame, obj.invalidGoal);
  if (obj.droppedParts != null) pbf.writeMessage(51, writeSslBlame, obj.droppedParts);
  if (obj.tooManySubstitutions != null) {
    pbf.writeMessage(52, writeSslBlame, obj.tooManySubstitutions);
  }
}

export interface SslBlame {
  team: number | null;
  robot: number | null;
}

export function readSslBlame(pbf: StrictReader, end: number): SslBlame {
  const obj: Unchecked<SslBlame> = { team: null, robot: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 8) obj.team = pbf.readVarint();
    else if (field === 16) obj.robot = pbf.readVarint();
    else pbf.skipUnknownField();
  }
  return obj as SslBlame;
}

export function writeSslBlame(obj: Written<SslBlame>, pbf: PbfWriter): void {
  if (obj.team != null) pbf.writeVarintField(1, obj.team);
  if (obj.robot != null) pbf.writeVarintField(2, obj.robot);
}

export interface SslTeamOnly {
  team: number | null;
}

export function readSslTeamOnly(pbf: StrictReader, end: number): SslTeamOnly {
  const obj: Unchecked<SslTeamOnly> = { team: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 8) obj.team = pbf.readVarint();
    else pbf.skipUnknownField();
  }
  return obj as SslTeamOnly;
}

export function writeSslTeamOnly(obj: Written<SslTeamOnly>, pbf: PbfWriter): void {
  if (obj.team != null) pbf.writeVarintField(1, obj.team);
}

export interface SslReasoned {
  team: number | null;
  reason: string | null;
}

export function readSslReasoned(pbf: StrictReader, end: number): SslReasoned {
  const obj: Unchecked<SslReasoned> = { team: null, reason: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 8) obj.team = pbf.readVarint();
    else if (field === 18) obj.reason = pbf.readString();
    else pbf.skipUnknownField();
  }
  return obj as SslReasoned;
}

export function writeSslReasoned(obj: Written<SslReasoned>, pbf: PbfWriter): void {
  if (obj.team != null) pbf.writeVarintField(1, obj.team);
  if (obj.reason != null) pbf.writeStringField(2, obj.reason);
}

export interface SslPair {
  yellowRobot: number | null;
  blueRobot: number | null;
}

export function readSslPair(pbf: StrictReader, end: number): SslPair {
  const obj: Unchecked<SslPair> = { yellowRobot: null, blueRobot: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 8) obj.yellowRobot = pbf.readVarint();
    else if (field === 16) obj.blueRobot = pbf.readVarint();
    else pbf.skipUnknownField();
  }
  return obj as SslPair;
}

export function writeSslPair(obj: Written<SslPair>, pbf: PbfWriter): void {
  if (obj.yellowRobot != null) pbf.writeVarintField(1, obj.yellowRobot);
  if (obj.blueRobot != null) pbf.writeVarintField(2, obj.blueRobot);
}
