// Generated from ../proto/vision.proto by tools/build_protobuf.ts. Do not edit.
import type { PbfWriter } from "pbf";
import { requiredField } from "../packets/wire.ts";
import type { StrictReader, Unchecked, Written } from "../packets/wire.ts";

export interface SslVision {
  detection: SslDetection | null;
  geometry: SslGeometry | null;
  source: number | null;
  config: Uint8Array | null;
}

export function readSslVision(pbf: StrictReader, end: number): SslVision {
  const obj: Unchecked<SslVision> = { detection: null, geometry: null, source: null, config: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.detection = readSslDetection(pbf, pbf.enter());
    else if (field === 18) obj.geometry = readSslGeometry(pbf, pbf.enter());
    else if (field === 24) obj.source = pbf.readVarint();
    else if (field === 34) obj.config = pbf.readBytes();
    else pbf.skipUnknownField();
  }
  return obj as SslVision;
}

export function writeSslVision(obj: Written<SslVision>, pbf: PbfWriter): void {
  if (obj.detection != null) pbf.writeMessage(1, writeSslDetection, obj.detection);
  if (obj.geometry != null) pbf.writeMessage(2, writeSslGeometry, obj.geometry);
  if (obj.source != null) pbf.writeVarintField(3, obj.source);
  if (obj.config != null) pbf.writeBytesField(4, obj.config);
}

export interface SslDetection {
  frameNumber: number;
  captureTime: number;
  sendingTime: number;
  cameraId: number;
  balls: SslBall[];
  yellow: SslRobot[];
  blue: SslRobot[];
}

export function readSslDetection(pbf: StrictReader, end: number): SslDetection {
  const obj: Unchecked<SslDetection> = {
    frameNumber: null,
    captureTime: null,
    sendingTime: null,
    cameraId: null,
    balls: [],
    yellow: [],
    blue: [],
  };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 8) obj.frameNumber = pbf.readVarint();
    else if (field === 17) obj.captureTime = pbf.readDouble();
    else if (field === 25) obj.sendingTime = pbf.readDouble();
    else if (field === 32) obj.cameraId = pbf.readVarint();
    else if (field === 42) obj.balls.push(readSslBall(pbf, pbf.enter()));
    else if (field === 50) obj.yellow.push(readSslRobot(pbf, pbf.enter()));
    else if (field === 58) obj.blue.push(readSslRobot(pbf, pbf.enter()));
    else pbf.skipUnknownField();
  }
  requiredField(obj.frameNumber, "frame number");
  requiredField(obj.captureTime, "capture time");
  requiredField(obj.sendingTime, "sending time");
  requiredField(obj.cameraId, "camera id");
  return obj as SslDetection;
}

export function writeSslDetection(obj: Written<SslDetection>, pbf: PbfWriter): void {
  if (obj.frameNumber != null) pbf.writeVarintField(1, obj.frameNumber);
  if (obj.captureTime != null) pbf.writeDoubleField(2, obj.captureTime);
  if (obj.sendingTime != null) pbf.writeDoubleField(3, obj.sendingTime);
  if (obj.cameraId != null) pbf.writeVarintField(4, obj.cameraId);
  for (const item of obj.balls) pbf.writeMessage(5, writeSslBall, item);
  for (const item of obj.yellow) pbf.writeMessage(6, writeSslRobot, item);
  for (const item of obj.blue) pbf.writeMessage(7, writeSslRobot, item);
}

export interface SslBall {
  confidence: number;
  x: number;
  y: number;
}

export function readSslBall(pbf: StrictReader, end: number): SslBall {
  const obj: Unchecked<SslBall> = { confidence: NaN, x: NaN, y: NaN };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 13) obj.confidence = pbf.readFloat();
    else if (field === 29) obj.x = pbf.readFloat();
    else if (field === 37) obj.y = pbf.readFloat();
    else pbf.skipUnknownField();
  }
  return obj as SslBall;
}

export function writeSslBall(obj: Written<SslBall>, pbf: PbfWriter): void {
  if (obj.confidence != null) pbf.writeFloatField(1, obj.confidence);
  if (obj.x != null) pbf.writeFloatField(3, obj.x);
  if (obj.y != null) pbf.writeFloatField(4, obj.y);
  pbf.writeFloatField(6, 0);
  pbf.writeFloatField(7, 0);
}

export interface SslRobot {
  confidence: number;
  id: number | null;
  x: number;
  y: number;
  heading: number | null;
}

export function readSslRobot(pbf: StrictReader, end: number): SslRobot {
  const obj: Unchecked<SslRobot> = { confidence: NaN, id: null, x: NaN, y: NaN, heading: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 13) obj.confidence = pbf.readFloat();
    else if (field === 16) obj.id = pbf.readVarint();
    else if (field === 29) obj.x = pbf.readFloat();
    else if (field === 37) obj.y = pbf.readFloat();
    else if (field === 45) obj.heading = pbf.readFloat();
    else pbf.skipUnknownField();
  }
  return obj as SslRobot;
}

export function writeSslRobot(obj: Written<SslRobot>, pbf: PbfWriter): void {
  if (obj.confidence != null) pbf.writeFloatField(1, obj.confidence);
  if (obj.id != null) pbf.writeVarintField(2, obj.id);
  if (obj.x != null) pbf.writeFloatField(3, obj.x);
  if (obj.y != null) pbf.writeFloatField(4, obj.y);
  if (obj.heading != null) pbf.writeFloatField(5, obj.heading);
  pbf.writeFloatField(6, 0);
  pbf.writeFloatField(7, 0);
}

export interface SslGeometry {
  fieldSize: Uint8Array;
  cameras: SslCamera[];
  ballModels: SslBallModels | null;
}

export function readSslGeometry(pbf: StrictReader, end: number): SslGeometry {
  const obj: Unchecked<SslGeometry> = { fieldSize: null, cameras: [], ballModels: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.fieldSize = pbf.readBytes();
    else if (field === 18) obj.cameras.push(readSslCamera(pbf, pbf.enter()));
    else if (field === 26) obj.ballModels = readSslBallModels(pbf, pbf.enter());
    else pbf.skipUnknownField();
  }
  requiredField(obj.fieldSize, "field size");
  return obj as SslGeometry;
}

export function writeSslGeometry(obj: Written<SslGeometry>, pbf: PbfWriter): void {
  if (obj.fieldSize != null) pbf.writeBytesField(1, obj.fieldSize);
  for (const item of obj.cameras) pbf.writeMessage(2, writeSslCamera, item);
  if (obj.ballModels != null) pbf.writeMessage(3, writeSslBallModels, obj.ballModels);
}

export interface SslFieldSize {
  length: number;
  width: number;
  goalWidth: number | null;
  goalDepth: number | null;
  touchLineMargin: number | null;
  lines: SslLine[];
  arcs: SslArc[];
  defenceDepth: number | null;
  defenceWidth: number | null;
  centreRadius: number | null;
  goalCentreToPenaltyMark: number | null;
  goalLineMargin: number | null;
  goalSubstitutionAreaWidth: number | null;
}

export function readSslFieldSize(pbf: StrictReader, end: number): SslFieldSize {
  const obj: Unchecked<SslFieldSize> = {
    length: null,
    width: null,
    goalWidth: null,
    goalDepth: null,
    touchLineMargin: null,
    lines: [],
    arcs: [],
    defenceDepth: null,
    defenceWidth: null,
    centreRadius: null,
    goalCentreToPenaltyMark: null,
    goalLineMargin: null,
    goalSubstitutionAreaWidth: null,
  };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 8) obj.length = pbf.readVarint(true);
    else if (field === 16) obj.width = pbf.readVarint(true);
    else if (field === 24) obj.goalWidth = pbf.readVarint(true);
    else if (field === 32) obj.goalDepth = pbf.readVarint(true);
    else if (field === 40) obj.touchLineMargin = pbf.readVarint(true);
    else if (field === 50) obj.lines.push(readSslLine(pbf, pbf.enter()));
    else if (field === 58) obj.arcs.push(readSslArc(pbf, pbf.enter()));
    else if (field === 64) obj.defenceDepth = pbf.readVarint(true);
    else if (field === 72) obj.defenceWidth = pbf.readVarint(true);
    else if (field === 80) obj.centreRadius = pbf.readVarint(true);
    else if (field === 96) obj.goalCentreToPenaltyMark = pbf.readVarint(true);
    else if (field === 128) obj.goalLineMargin = pbf.readVarint(true);
    else if (field === 136) obj.goalSubstitutionAreaWidth = pbf.readVarint(true);
    else pbf.skipUnknownField();
  }
  requiredField(obj.length, "length");
  requiredField(obj.width, "width");
  return obj as SslFieldSize;
}

export function writeSslFieldSize(obj: Written<SslFieldSize>, pbf: PbfWriter): void {
  if (obj.length != null) pbf.writeVarintField(1, obj.length);
  if (obj.width != null) pbf.writeVarintField(2, obj.width);
  if (obj.goalWidth != null) pbf.writeVarintField(3, obj.goalWidth);
  if (obj.goalDepth != null) pbf.writeVarintField(4, obj.goalDepth);
  if (obj.touchLineMargin != null) pbf.writeVarintField(5, obj.touchLineMargin);
  for (const item of obj.lines) pbf.writeMessage(6, writeSslLine, item);
  for (const item of obj.arcs) pbf.writeMessage(7, writeSslArc, item);
  if (obj.defenceDepth != null) pbf.writeVarintField(8, obj.defenceDepth);
  if (obj.defenceWidth != null) pbf.writeVarintField(9, obj.defenceWidth);
  if (obj.centreRadius != null) pbf.writeVarintField(10, obj.centreRadius);
  if (obj.goalCentreToPenaltyMark != null) pbf.writeVarintField(12, obj.goalCentreToPenaltyMark);
  if (obj.goalLineMargin != null) pbf.writeVarintField(16, obj.goalLineMargin);
  if (obj.goalSubstitutionAreaWidth != null) {
    pbf.writeVarintField(17, obj.goalSubstitutionAreaWidth);
  }
}

export interface SslLine {
  name: string;
  from: SslPoint;
  to: SslPoint;
}

export function readSslLine(pbf: StrictReader, end: number): SslLine {
  const obj: Unchecked<SslLine> = { name: null, from: null, to: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.name = pbf.readString();
    else if (field === 18) obj.from = readSslPoint(pbf, pbf.enter());
    else if (field === 26) obj.to = readSslPoint(pbf, pbf.enter());
    else pbf.skipUnknownField();
  }
  requiredField(obj.name, "name");
  requiredField(obj.from, "from");
  requiredField(obj.to, "to");
  return obj as SslLine;
}

export function writeSslLine(obj: Written<SslLine>, pbf: PbfWriter): void {
  if (obj.name != null) pbf.writeStringField(1, obj.name);
  if (obj.from != null) pbf.writeMessage(2, writeSslPoint, obj.from);
  if (obj.to != null) pbf.writeMessage(3, writeSslPoint, obj.to);
}

export interface SslPoint {
  x: number;
  y: number;
}

export function readSslPoint(pbf: StrictReader, end: number): SslPoint {
  const obj: Unchecked<SslPoint> = { x: null, y: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 13) obj.x = pbf.readFloat();
    else if (field === 21) obj.y = pbf.readFloat();
    else pbf.skipUnknownField();
  }
  requiredField(obj.x, "x");
  requiredField(obj.y, "y");
  return obj as SslPoint;
}

export function writeSslPoint(obj: Written<SslPoint>, pbf: PbfWriter): void {
  if (obj.x != null) pbf.writeFloatField(1, obj.x);
  if (obj.y != null) pbf.writeFloatField(2, obj.y);
}

export interface SslArc {
  name: string;
  radius: number;
}

export function readSslArc(pbf: StrictReader, end: number): SslArc {
  const obj: Unchecked<SslArc> = { name: null, radius: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.name = pbf.readString();
    else if (field === 29) obj.radius = pbf.readFloat();
    else pbf.skipUnknownField();
  }
  requiredField(obj.name, "name");
  requiredField(obj.radius, "radius");
  return obj as SslArc;
}

export function writeSslArc(obj: Written<SslArc>, pbf: PbfWriter): void {
  if (obj.name != null) pbf.writeStringField(1, obj.name);
  if (obj.radius != null) pbf.writeFloatField(3, obj.radius);
}

export interface SslCamera {
  cameraId: number;
  x: number;
  y: number;
  height: number;
}

export function readSslCamera(pbf: StrictReader, end: number): SslCamera {
  const obj: Unchecked<SslCamera> = { cameraId: null, x: NaN, y: NaN, height: NaN };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 8) obj.cameraId = pbf.readVarint();
    else if (field === 109) obj.x = pbf.readFloat();
    else if (field === 117) obj.y = pbf.readFloat();
    else if (field === 125) obj.height = pbf.readFloat();
    else pbf.skipUnknownField();
  }
  requiredField(obj.cameraId, "camera id");
  return obj as SslCamera;
}

export function writeSslCamera(obj: Written<SslCamera>, pbf: PbfWriter): void {
  if (obj.cameraId != null) pbf.writeVarintField(1, obj.cameraId);
  pbf.writeFloatField(2, 0);
  pbf.writeFloatField(3, 0);
  pbf.writeFloatField(4, 0);
  pbf.writeFloatField(5, 0);
  pbf.writeFloatField(6, 0);
  pbf.writeFloatField(7, 0);
  pbf.writeFloatField(8, 0);
  pbf.writeFloatField(9, 0);
  pbf.writeFloatField(10, 0);
  pbf.writeFloatField(11, 0);
  pbf.writeFloatField(12, 0);
  if (obj.x != null) pbf.writeFloatField(13, obj.x);
  if (obj.y != null) pbf.writeFloatField(14, obj.y);
  if (obj.height != null) pbf.writeFloatField(15, obj.height);
}

export interface SslBallModels {
  straight: SslStraightModel | null;
  chip: SslChipModel | null;
}

export function readSslBallModels(pbf: StrictReader, end: number): SslBallModels {
  const obj: Unchecked<SslBallModels> = { straight: null, chip: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.straight = readSslStraightModel(pbf, pbf.enter());
    else if (field === 18) obj.chip = readSslChipModel(pbf, pbf.enter());
    else pbf.skipUnknownField();
  }
  return obj as SslBallModels;
}

export function writeSslBallModels(obj: Written<SslBallModels>, pbf: PbfWriter): void {
  if (obj.straight != null) pbf.writeMessage(1, writeSslStraightModel, obj.straight);
  if (obj.chip != null) pbf.writeMessage(2, writeSslChipModel, obj.chip);
}

export interface SslStraightModel {
  slide: number;
  roll: number;
  rollShare: number;
}

export function readSslStraightModel(pbf: StrictReader, end: number): SslStraightModel {
  const obj: Unchecked<SslStraightModel> = { slide: NaN, roll: NaN, rollShare: NaN };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 9) obj.slide = pbf.readDouble();
    else if (field === 17) obj.roll = pbf.readDouble();
    else if (field === 25) obj.rollShare = pbf.readDouble();
    else pbf.skipUnknownField();
  }
  return obj as SslStraightModel;
}

export function writeSslStraightModel(obj: Written<SslStraightModel>, pbf: PbfWriter): void {
  if (obj.slide != null) pbf.writeDoubleField(1, obj.slide);
  if (obj.roll != null) pbf.writeDoubleField(2, obj.roll);
  if (obj.rollShare != null) pbf.writeDoubleField(3, obj.rollShare);
}

export interface SslChipModel {
  firstBounceKeep: number;
  laterBounceKeep: number;
  verticalKeep: number;
}

export function readSslChipModel(pbf: StrictReader, end: number): SslChipModel {
  const obj: Unchecked<SslChipModel> = {
    firstBounceKeep: NaN,
    laterBounceKeep: NaN,
    verticalKeep: NaN,
  };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 9) obj.firstBounceKeep = pbf.readDouble();
    else if (field === 17) obj.laterBounceKeep = pbf.readDouble();
    else if (field === 25) obj.verticalKeep = pbf.readDouble();
    else pbf.skipUnknownField();
  }
  return obj as SslChipModel;
}

export function writeSslChipModel(obj: Written<SslChipModel>, pbf: PbfWriter): void {
  if (obj.firstBounceKeep != null) pbf.writeDoubleField(1, obj.firstBounceKeep);
  if (obj.laterBounceKeep != null) pbf.writeDoubleField(2, obj.laterBounceKeep);
  if (obj.verticalKeep != null) pbf.writeDoubleField(3, obj.verticalKeep);
}
