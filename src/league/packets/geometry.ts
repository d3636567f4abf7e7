/** Vision's geometry message: the field, the cameras' positions and the ball model. */
import { type BallModel, DEFAULT_BALL_MODEL } from "../../game/ball_model.ts";
import type { CameraPosition, Geometry } from "../messages.ts";
import { readFieldSize, writeFieldSize } from "./field_size.ts";
import { isNearField, MAX_COORDINATE } from "./parts.ts";
import { BALL_MODELS, CAMERA, CHIP_MODEL, GEOMETRY, STRAIGHT_MODEL } from "./schema.ts";
import { MILLIMETRES_PER_METRE } from "./units.ts";
import { END, requiredField, type WireReader, type WireWriter } from "./wire.ts";

/** Metres. A lower camera has not been calibrated. */
const MIN_CAMERA_HEIGHT = 0.5;
/** m/s². An operator types the ball model in, so it can be anything. */
const MIN_DECELERATION = 0.01;
const MAX_DECELERATION = 50;

export function readGeometry(reader: WireReader): Geometry {
  let field, ballModel = null;
  const cameras: CameraPosition[] = [];
  for (let key, end = reader.enter(); (key = reader.nextKey(end)) !== END;) {
    if (key === GEOMETRY.field) field = readFieldSize(reader);
    else if (key === GEOMETRY.camera) readCamera(reader, cameras);
    else if (key === GEOMETRY.models) ballModel = readBallModel(reader);
    else reader.skip(key);
  }
  return { field: requiredField(field, "field size"), cameras, ballModel };
}

/** Only the derived position is read: simulators fill the rest with placeholders. */
function readCamera(reader: WireReader, cameras: CameraPosition[]): void {
  let id, x = NaN, y = NaN, height = NaN;
  for (let key, end = reader.enter(); (key = reader.nextKey(end)) !== END;) {
    if (key === CAMERA.id) id = reader.readVarint();
    else if (key === CAMERA.x) x = reader.readFloat() / MILLIMETRES_PER_METRE;
    else if (key === CAMERA.y) y = reader.readFloat() / MILLIMETRES_PER_METRE;
    else if (key === CAMERA.height) height = reader.readFloat() / MILLIMETRES_PER_METRE;
    else reader.skip(key);
  }
  const camera = requiredField(id, "camera id");
  if (isNearField(x, y) && height >= MIN_CAMERA_HEIGHT && height <= MAX_COORDINATE) {
    cameras.push({ camera, x, y, height });
  }
}

/** The default stands in for a half that is missing or absurd; null where both are. */
function readBallModel(reader: WireReader): BallModel | null {
  let straight = null, chip = null;
  for (let key, end = reader.enter(); (key = reader.nextKey(end)) !== END;) {
    if (key === BALL_MODELS.straight) straight = readStraightModel(reader);
    else if (key === BALL_MODELS.chip) chip = readChipModel(reader);
    else reader.skip(key);
  }
  return straight || chip ? { ...DEFAULT_BALL_MODEL, ...straight, ...chip } : null;
}

function readStraightModel(reader: WireReader): Partial<BallModel> | null {
  let slideDeceleration = NaN, rollDeceleration = NaN, rollShare = NaN;
  for (let key, end = reader.enter(); (key = reader.nextKey(end)) !== END;) {
    if (key === STRAIGHT_MODEL.slide) slideDeceleration = -reader.readDouble();
    else if (key === STRAIGHT_MODEL.roll) rollDeceleration = -reader.readDouble();
    else if (key === STRAIGHT_MODEL.rollShare) rollShare = reader.readDouble();
    else reader.skip(key);
  }
  const sane = [slideDeceleration, rollDeceleration].every(isDeceleration) && isShare(rollShare);
  return sane ? { slideDeceleration, rollDeceleration, rollShare } : null;
}

function readChipModel(reader: WireReader): Partial<BallModel> | null {
  let firstBounceKeep = NaN, laterBounceKeep = NaN, verticalKeep = NaN;
  for (let key, end = reader.enter(); (key = reader.nextKey(end)) !== END;) {
    if (key === CHIP_MODEL.firstBounce) firstBounceKeep = reader.readDouble();
    else if (key === CHIP_MODEL.laterBounce) laterBounceKeep = reader.readDouble();
    else if (key === CHIP_MODEL.vertical) verticalKeep = reader.readDouble();
    else reader.skip(key);
  }
  // A ball that kept all its vertical speed would bounce for ever.
  const sane = [firstBounceKeep, laterBounceKeep, verticalKeep].every(isShare) && verticalKeep < 1;
  return sane ? { firstBounceKeep, laterBounceKeep, verticalKeep } : null;
}

function isDeceleration(value: number): boolean {
  return value >= MIN_DECELERATION && value <= MAX_DECELERATION;
}

function isShare(value: number): boolean {
  return value > 0 && value <= 1;
}

export function writeGeometry(writer: WireWriter, geometry: Geometry): void {
  writer.message(GEOMETRY.field, geometry, () => writeFieldSize(writer, geometry.field));
  for (const camera of geometry.cameras) writer.message(GEOMETRY.camera, camera, writeCamera);
  writer.message(GEOMETRY.models, geometry.ballModel, writeBallModel);
}

function writeCamera(writer: WireWriter, position: CameraPosition): void {
  writer.varint(CAMERA.id, position.camera);
  for (const key of CAMERA.lens) writer.float(key, 0);
  writer.float(CAMERA.x, position.x * MILLIMETRES_PER_METRE);
  writer.float(CAMERA.y, position.y * MILLIMETRES_PER_METRE);
  writer.float(CAMERA.height, position.height * MILLIMETRES_PER_METRE);
}

function writeBallModel(writer: WireWriter, model: BallModel): void {
  writer.message(BALL_MODELS.straight, model, () => {
    writer.double(STRAIGHT_MODEL.slide, -model.slideDeceleration);
    writer.double(STRAIGHT_MODEL.roll, -model.rollDeceleration);
    writer.double(STRAIGHT_MODEL.rollShare, model.rollShare);
  });
  writer.message(BALL_MODELS.chip, model, () => {
    writer.double(CHIP_MODEL.firstBounce, model.firstBounceKeep);
    writer.double(CHIP_MODEL.laterBounce, model.laterBounceKeep);
    writer.double(CHIP_MODEL.vertical, model.verticalKeep);
  });
}
