import { clamp } from "../../core/vec.ts";
import { ROBOT_ID_COUNT } from "../../game/robot.ts";
import type { BallDetection, DetectionFrame, RobotDetection, VisionPacket } from "../messages.ts";
import { readGeometry, writeGeometry } from "./geometry.ts";
import { isAngle, isNearField, requiredTime } from "./parts.ts";
import { DETECTION, SIGHTING, VISION } from "./schema.ts";
import { MILLIMETRES_PER_METRE } from "./units.ts";
import { END, requiredField, WireReader, WireWriter } from "./wire.ts";

/**
 * Reads a wrapper with current or legacy geometry. Throws on a malformed packet, and leaves out
 * detections that are NaN, absurd or without a robot id.
 */
export function decodeVision(bytes: Uint8Array): VisionPacket {
  const reader = new WireReader(bytes);
  let detection = null, geometry = null;
  let foreign = false;
  for (let key; (key = reader.nextKey(bytes.length)) !== END;) {
    if (key === VISION.detection) detection = readDetection(reader);
    else if (key === VISION.geometry) geometry = readGeometry(reader);
    else {
      foreign ||= key !== VISION.source && key !== VISION.config;
      reader.skip(key);
    }
  }
  // Every field of a wrapper is optional, so any other message would pass for an empty one.
  if (foreign && detection === null && geometry === null) {
    throw new SyntaxError("The packet is not a vision wrapper.");
  }
  return { detection, geometry };
}

function readDetection(reader: WireReader): DetectionFrame {
  let frameNumber, captured, sent, camera;
  const balls: BallDetection[] = [];
  const yellow: RobotDetection[] = [];
  const blue: RobotDetection[] = [];
  for (let key, end = reader.enter(); (key = reader.nextKey(end)) !== END;) {
    if (key === DETECTION.yellow) readRobot(reader, yellow);
    else if (key === DETECTION.blue) readRobot(reader, blue);
    else if (key === DETECTION.ball) readBall(reader, balls);
    else if (key === DETECTION.frameNumber) frameNumber = reader.readVarint();
    else if (key === DETECTION.captured) captured = reader.readDouble();
    else if (key === DETECTION.sent) sent = reader.readDouble();
    else if (key === DETECTION.camera) camera = reader.readVarint();
    else reader.skip(key);
  }
  return {
    camera: requiredField(camera, "camera id"),
    frameNumber: requiredField(frameNumber, "frame number"),
    captured: requiredTime(captured, "capture time"),
    sent: requiredTime(sent, "sending time"),
    balls,
    yellow,
    blue,
  };
}

// A missing number stays NaN in these two, and so drops the detection.

function readBall(reader: WireReader, balls: BallDetection[]): void {
  let confidence = NaN, x = NaN, y = NaN;
  for (let key, end = reader.enter(); (key = reader.nextKey(end)) !== END;) {
    if (key === SIGHTING.confidence) confidence = reader.readFloat();
    else if (key === SIGHTING.x) x = reader.readFloat() / MILLIMETRES_PER_METRE;
    else if (key === SIGHTING.y) y = reader.readFloat() / MILLIMETRES_PER_METRE;
    else reader.skip(key);
  }
  if (isNearField(x, y) && Number.isFinite(confidence)) {
    balls.push({ x, y, confidence: clamp(confidence, 0, 1) });
  }
}

function readRobot(reader: WireReader, robots: RobotDetection[]): void {
  let confidence = NaN, x = NaN, y = NaN, id = ROBOT_ID_COUNT, heading = null;
  for (let key, end = reader.enter(); (key = reader.nextKey(end)) !== END;) {
    if (key === SIGHTING.confidence) confidence = reader.readFloat();
    else if (key === SIGHTING.id) id = reader.readVarint();
    else if (key === SIGHTING.x) x = reader.readFloat() / MILLIMETRES_PER_METRE;
    else if (key === SIGHTING.y) y = reader.readFloat() / MILLIMETRES_PER_METRE;
    else if (key === SIGHTING.heading) heading = reader.readFloat();
    else reader.skip(key);
  }
  const sane = isNearField(x, y) && Number.isFinite(confidence) && isAngle(heading ?? 0);
  if (sane && id < ROBOT_ID_COUNT) {
    robots.push({ x, y, id, heading, confidence: clamp(confidence, 0, 1) });
  }
}

export function encodeVision(packet: VisionPacket): Uint8Array {
  const writer = new WireWriter();
  writer.message(VISION.detection, packet.detection, writeDetection);
  writer.message(VISION.geometry, packet.geometry, writeGeometry);
  return writer.finish();
}

function writeDetection(writer: WireWriter, frame: DetectionFrame): void {
  writer.varint(DETECTION.frameNumber, frame.frameNumber);
  writer.double(DETECTION.captured, frame.captured);
  writer.double(DETECTION.sent, frame.sent);
  writer.varint(DETECTION.camera, frame.camera);
  for (const ball of frame.balls) writer.message(DETECTION.ball, ball, writeSighting);
  for (const robot of frame.yellow) writer.message(DETECTION.yellow, robot, writeSighting);
  for (const robot of frame.blue) writer.message(DETECTION.blue, robot, writeSighting);
}

function writeSighting(writer: WireWriter, seen: BallDetection & Partial<RobotDetection>): void {
  writer.float(SIGHTING.confidence, seen.confidence);
  writer.varint(SIGHTING.id, seen.id ?? null);
  writer.float(SIGHTING.x, seen.x * MILLIMETRES_PER_METRE);
  writer.float(SIGHTING.y, seen.y * MILLIMETRES_PER_METRE);
  writer.float(SIGHTING.heading, seen.heading ?? null);
  writer.float(SIGHTING.pixelX, 0);
  writer.float(SIGHTING.pixelY, 0);
}
