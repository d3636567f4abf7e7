/** Vision's geometry message: the field, the cameras' positions and the ball model. */
import { type BallModel, DEFAULT_BALL_MODEL } from "../../game/ball_model.ts";
import type {
  SslCamera,
  SslChipModel,
  SslGeometry,
  SslStraightModel,
} from "../generated/vision.ts";
import type { CameraPosition, Geometry } from "../messages.ts";
import { decodeFieldSize, encodeFieldSize } from "./field_size.ts";
import { isNearField, MAX_COORDINATE, toMetres, toMillimetres } from "./parts.ts";

// Limits
/** Metres. A lower camera has not been calibrated. */
const MIN_CAMERA_HEIGHT = 0.5;
/** m/s². An operator types the ball model in, so it can be anything. */
const MIN_DECELERATION = 0.01;
const MAX_DECELERATION = 50;

export function geometryFromWire({ fieldSize, cameras, ballModels }: SslGeometry): Geometry {
  const straight = ballModels?.straight && saneStraightModel(ballModels.straight);
  const chip = ballModels?.chip && saneChipModel(ballModels.chip);
  return {
    field: decodeFieldSize(fieldSize),
    cameras: cameras.map(cameraFromWire).filter(isCalibrated),
    // The default stands in for a half that is missing or absurd.
    ballModel: straight || chip ? { ...DEFAULT_BALL_MODEL, ...straight, ...chip } : null,
  };
}

function cameraFromWire({ cameraId, x, y, height }: SslCamera): CameraPosition {
  return { camera: cameraId, x: toMetres(x), y: toMetres(y), height: toMetres(height) };
}

function isCalibrated({ x, y, height }: CameraPosition): boolean {
  return isNearField(x, y) && height >= MIN_CAMERA_HEIGHT && height <= MAX_COORDINATE;
}

function saneStraightModel(
  { slide, roll, rollShare }: SslStraightModel,
): Partial<BallModel> | null {
  const sane = isBraking(slide) && isBraking(roll) && isShare(rollShare);
  return sane ? { slideDeceleration: -slide, rollDeceleration: -roll, rollShare } : null;
}

function saneChipModel(model: SslChipModel): Partial<BallModel> | null {
  const { firstBounceKeep, laterBounceKeep, verticalKeep } = model;
  const sane = isShare(firstBounceKeep) && isShare(laterBounceKeep) && isShare(verticalKeep);
  // A ball that kept all its vertical speed would bounce for ever.
  return sane && verticalKeep < 1 ? { firstBounceKeep, laterBounceKeep, verticalKeep } : null;
}

function isBraking(value: number): boolean {
  return -value >= MIN_DECELERATION && -value <= MAX_DECELERATION;
}

function isShare(value: number): boolean {
  return value > 0 && value <= 1;
}

export function geometryToWire({ field, cameras, ballModel: model }: Geometry): SslGeometry {
  return {
    fieldSize: encodeFieldSize(field),
    cameras: cameras.map(({ camera, x, y, height }) => ({
      cameraId: camera,
      x: toMillimetres(x),
      y: toMillimetres(y),
      height: toMillimetres(height),
    })),
    ballModels: model && {
      straight: { ...model, slide: -model.slideDeceleration, roll: -model.rollDeceleration },
      chip: model,
    },
  };
}
