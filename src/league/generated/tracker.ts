// Generated from ../proto/tracker.proto by tools/build_protobuf.ts. Do not edit.
import type { PbfWriter } from "pbf";
import { requiredField } from "../packets/wire.ts";
import type { StrictReader, Unchecked, Written } from "../packets/wire.ts";

export interface SslTracker {
  trackerId: string;
  trackedFrame: SslTrackedFrame;
}

export function readSslTracker(pbf: StrictReader, end: number): SslTracker {
  const obj: Unchecked<SslTracker> = { trackerId: null, trackedFrame: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.trackerId = pbf.readString();
    else if (field === 26) obj.trackedFrame = readSslTrackedFrame(pbf, pbf.enter());
    else pbf.skipUnknownField();
  }
  requiredField(obj.trackerId, "tracker id");
  requiredField(obj.trackedFrame, "tracked frame");
  return obj as SslTracker;
}

export function writeSslTracker(obj: Written<SslTracker>, pbf: PbfWriter): void {
  if (obj.trackerId != null) pbf.writeStringField(1, obj.trackerId);
  if (obj.trackedFrame != null) pbf.writeMessage(3, writeSslTrackedFrame, obj.trackedFrame);
}

export interface SslTrackedFrame {
  frameNumber: number;
  timestamp: number;
  balls: SslTrackedBall[];
  robots: SslTrackedRobot[];
}

export function readSslTrackedFrame(pbf: StrictReader, end: number): SslTrackedFrame {
  const obj: Unchecked<SslTrackedFrame> = {
    frameNumber: null,
    timestamp: null,
    balls: [],
    robots: [],
  };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 8) obj.frameNumber = pbf.readVarint();
    else if (field === 17) obj.timestamp = pbf.readDouble();
    else if (field === 26) obj.balls.push(readSslTrackedBall(pbf, pbf.enter()));
    else if (field === 34) obj.robots.push(readSslTrackedRobot(pbf, pbf.enter()));
    else pbf.skipUnknownField();
  }
  requiredField(obj.frameNumber, "frame number");
  requiredField(obj.timestamp, "timestamp");
  return obj as SslTrackedFrame;
}

export function writeSslTrackedFrame(obj: Written<SslTrackedFrame>, pbf: PbfWriter): void {
  if (obj.frameNumber != null) pbf.writeVarintField(1, obj.frameNumber);
  if (obj.timestamp != null) pbf.writeDoubleField(2, obj.timestamp);
  for (const item of obj.balls) pbf.writeMessage(3, writeSslTrackedBall, item);
  for (const item of obj.robots) pbf.writeMessage(4, writeSslTrackedRobot, item);
}

export interface SslTrackedBall {
  position: SslVector;
  velocity: SslVector | null;
  visibility: number | null;
}

export function readSslTrackedBall(pbf: StrictReader, end: number): SslTrackedBall {
  const obj: Unchecked<SslTrackedBall> = { position: null, velocity: null, visibility: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.position = readSslVector(pbf, pbf.enter());
    else if (field === 18) obj.velocity = readSslVector(pbf, pbf.enter());
    else if (field === 29) obj.visibility = pbf.readFloat();
    else pbf.skipUnknownField();
  }
  requiredField(obj.position, "position");
  return obj as SslTrackedBall;
}

export function writeSslTrackedBall(obj: Written<SslTrackedBall>, pbf: PbfWriter): void {
  if (obj.position != null) pbf.writeMessage(1, writeSslVector, obj.position);
  if (obj.velocity != null) pbf.writeMessage(2, writeSslVector, obj.velocity);
  if (obj.visibility != null) pbf.writeFloatField(3, obj.visibility);
}

export interface SslTrackedRobot {
  robotId: SslTrackedId;
  position: SslVector;
  heading: number;
  velocity: SslVector | null;
  turnRate: number | null;
  visibility: number | null;
}

export function readSslTrackedRobot(pbf: StrictReader, end: number): SslTrackedRobot {
  const obj: Unchecked<SslTrackedRobot> = {
    robotId: null,
    position: null,
    heading: null,
    velocity: null,
    turnRate: null,
    visibility: null,
  };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.robotId = readSslTrackedId(pbf, pbf.enter());
    else if (field === 18) obj.position = readSslVector(pbf, pbf.enter());
    else if (field === 29) obj.heading = pbf.readFloat();
    else if (field === 34) obj.velocity = readSslVector(pbf, pbf.enter());
    else if (field === 45) obj.turnRate = pbf.readFloat();
    else if (field === 53) obj.visibility = pbf.readFloat();
    else pbf.skipUnknownField();
  }
  requiredField(obj.robotId, "robot id");
  requiredField(obj.position, "position");
  requiredField(obj.heading, "heading");
  return obj as SslTrackedRobot;
}

export function writeSslTrackedRobot(obj: Written<SslTrackedRobot>, pbf: PbfWriter): void {
  if (obj.robotId != null) pbf.writeMessage(1, writeSslTrackedId, obj.robotId);
  if (obj.position != null) pbf.writeMessage(2, writeSslVector, obj.position);
  if (obj.heading != null) pbf.writeFloatField(3, obj.heading);
  if (obj.velocity != null) pbf.writeMessage(4, writeSslVector, obj.velocity);
  if (obj.turnRate != null) pbf.writeFloatField(5, obj.turnRate);
  if (obj.visibility != null) pbf.writeFloatField(6, obj.visibility);
}

export interface SslTrackedId {
  id: number | null;
  team: number | null;
}

export function readSslTrackedId(pbf: StrictReader, end: number): SslTrackedId {
  const obj: Unchecked<SslTrackedId> = { id: null, team: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 8) obj.id = pbf.readVarint();
    else if (field === 16) obj.team = pbf.readVarint();
    else pbf.skipUnknownField();
  }
  return obj as SslTrackedId;
}

export function writeSslTrackedId(obj: Written<SslTrackedId>, pbf: PbfWriter): void {
  if (obj.id != null) pbf.writeVarintField(1, obj.id);
  if (obj.team != null) pbf.writeVarintField(2, obj.team);
}

export interface SslVector {
  x: number;
  y: number;
  z: number | null;
}

export function readSslVector(pbf: StrictReader, end: number): SslVector {
  const obj: Unchecked<SslVector> = { x: null, y: null, z: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 13) obj.x = pbf.readFloat();
    else if (field === 21) obj.y = pbf.readFloat();
    else if (field === 29) obj.z = pbf.readFloat();
    else pbf.skipUnknownField();
  }
  requiredField(obj.x, "x");
  requiredField(obj.y, "y");
  return obj as SslVector;
}

export function writeSslVector(obj: Written<SslVector>, pbf: PbfWriter): void {
  if (obj.x != null) pbf.writeFloatField(1, obj.x);
  if (obj.y != null) pbf.writeFloatField(2, obj.y);
  if (obj.z != null) pbf.writeFloatField(3, obj.z);
}
