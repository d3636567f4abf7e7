// Generated from ../proto/referee.proto by tools/build_protobuf.ts. Do not edit.
import type { PbfWriter } from "pbf";
import { requiredField } from "../packets/wire.ts";
import type { StrictReader, Unchecked, Written } from "../packets/wire.ts";

export interface SslReferee {
  timestamp: number;
  stage: number;
  stageTimeLeft: number | null;
  command: number;
  commandCounter: number;
  commandTimestamp: number;
  yellowTeam: SslTeam;
  blueTeam: SslTeam;
  designatedPosition: SslSpot | null;
  blueOnPositiveHalf: boolean | null;
  nextCommand: number | null;
  currentActionTimeRemaining: number | null;
  source: string | null;
}

export function readSslReferee(pbf: StrictReader, end: number): SslReferee {
  const obj: Unchecked<SslReferee> = {
    timestamp: null,
    stage: null,
    stageTimeLeft: null,
    command: null,
    commandCounter: null,
    commandTimestamp: null,
    yellowTeam: null,
    blueTeam: null,
    designatedPosition: null,
    blueOnPositiveHalf: null,
    nextCommand: null,
    currentActionTimeRemaining: null,
    source: null,
  };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 8) obj.timestamp = pbf.readVarint();
    else if (field === 16) obj.stage = pbf.readVarint();
    else if (field === 24) obj.stageTimeLeft = pbf.readSVarint();
    else if (field === 32) obj.command = pbf.readVarint();
    else if (field === 40) obj.commandCounter = pbf.readVarint();
    else if (field === 48) obj.commandTimestamp = pbf.readVarint();
    else if (field === 58) obj.yellowTeam = readSslTeam(pbf, pbf.enter());
    else if (field === 66) obj.blueTeam = readSslTeam(pbf, pbf.enter());
    else if (field === 74) obj.designatedPosition = readSslSpot(pbf, pbf.enter());
    else if (field === 80) obj.blueOnPositiveHalf = pbf.readBoolean();
    else if (field === 96) obj.nextCommand = pbf.readVarint();
    else if (field === 120) obj.currentActionTimeRemaining = pbf.readVarint(true);
    else if (field === 146) obj.source = pbf.readString();
    else pbf.skipUnknownField();
  }
  requiredField(obj.timestamp, "timestamp");
  requiredField(obj.stage, "stage");
  requiredField(obj.command, "command");
  requiredField(obj.commandCounter, "command counter");
  requiredField(obj.commandTimestamp, "command timestamp");
  requiredField(obj.yellowTeam, "yellow team");
  requiredField(obj.blueTeam, "blue team");
  return obj as SslReferee;
}

export function writeSslReferee(obj: Written<SslReferee>, pbf: PbfWriter): void {
  if (obj.timestamp != null) pbf.writeVarintField(1, obj.timestamp);
  if (obj.stage != null) pbf.writeVarintField(2, obj.stage);
  if (obj.stageTimeLeft != null) pbf.writeSVarintField(3, obj.stageTimeLeft);
  if (obj.command != null) pbf.writeVarintField(4, obj.command);
  if (obj.commandCounter != null) pbf.writeVarintField(5, obj.commandCounter);
  if (obj.commandTimestamp != null) pbf.writeVarintField(6, obj.commandTimestamp);
  if (obj.yellowTeam != null) pbf.writeMessage(7, writeSslTeam, obj.yellowTeam);
  if (obj.blueTeam != null) pbf.writeMessage(8, writeSslTeam, obj.blueTeam);
  if (obj.designatedPosition != null) pbf.writeMessage(9, writeSslSpot, obj.designatedPosition);
  if (obj.blueOnPositiveHalf != null) pbf.writeBooleanField(10, obj.blueOnPositiveHalf);
  if (obj.nextCommand != null) pbf.writeVarintField(12, obj.nextCommand);
  if (obj.currentActionTimeRemaining != null) {
    pbf.writeVarintField(15, obj.currentActionTimeRemaining);
  }
  if (obj.source != null) pbf.writeStringField(18, obj.source);
}

export interface SslTeam {
  name: string;
  score: number;
  redCards: number;
  yellowCardTimes: number[];
  yellowCards: number | null;
  keeper: number;
  maxRobots: number | null;
}

export function readSslTeam(pbf: StrictReader, end: number): SslTeam {
  const obj: Unchecked<SslTeam> = {
    name: null,
    score: null,
    redCards: null,
    yellowCardTimes: [],
    yellowCards: null,
    keeper: null,
    maxRobots: null,
  };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.name = pbf.readString();
    else if (field === 16) obj.score = pbf.readVarint();
    else if (field === 24) obj.redCards = pbf.readVarint();
    else if (field === 32) pbf.readPackedVarint(obj.yellowCardTimes);
    else if (field === 34) pbf.readPackedVarint(obj.yellowCardTimes);
    else if (field === 40) obj.yellowCards = pbf.readVarint();
    else if (field === 64) obj.keeper = pbf.readVarint();
    else if (field === 104) obj.maxRobots = pbf.readVarint();
    else pbf.skipUnknownField();
  }
  requiredField(obj.name, "name");
  requiredField(obj.score, "score");
  requiredField(obj.redCards, "red cards");
  requiredField(obj.keeper, "keeper");
  return obj as SslTeam;
}

export function writeSslTeam(obj: Written<SslTeam>, pbf: PbfWriter): void {
  if (obj.name != null) pbf.writeStringField(1, obj.name);
  if (obj.score != null) pbf.writeVarintField(2, obj.score);
  if (obj.redCards != null) pbf.writeVarintField(3, obj.redCards);
  pbf.writePackedVarint(4, obj.yellowCardTimes);
  if (obj.yellowCards != null) pbf.writeVarintField(5, obj.yellowCards);
  pbf.writeVarintField(6, 4);
  pbf.writeVarintField(7, 0);
  if (obj.keeper != null) pbf.writeVarintField(8, obj.keeper);
  if (obj.maxRobots != null) pbf.writeVarintField(13, obj.maxRobots);
}

export interface SslSpot {
  x: number;
  y: number;
}

export function readSslSpot(pbf: StrictReader, end: number): SslSpot {
  const obj: Unchecked<SslSpot> = { x: null, y: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 13) obj.x = pbf.readFloat();
    else if (field === 21) obj.y = pbf.readFloat();
    else pbf.skipUnknownField();
  }
  requiredField(obj.x, "x");
  requiredField(obj.y, "y");
  return obj as SslSpot;
}

export function writeSslSpot(obj: Written<SslSpot>, pbf: PbfWriter): void {
  if (obj.x != null) pbf.writeFloatField(1, obj.x);
  if (obj.y != null) pbf.writeFloatField(2, obj.y);
}
