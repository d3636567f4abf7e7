import { ROBOT_ID_COUNT } from "../../game/robot.ts";
import {
  readSslVision,
  type SslBall,
  type SslDetection,
  type SslRobot,
  writeSslVision,
} from "../generated/vision.ts";
import type { BallDetection, DetectionFrame, RobotDetection, VisionPacket } from "../messages.ts";
import { geometryFromWire, geometryToWire } from "./geometry.ts";
import { checkedTime, isAngle, isNearField, toMetres, toMillimetres, toShare } from "./parts.ts";
import { READER, readPacket, writePacket } from "./wire.ts";

/**
 * Reads a wrapper with current or legacy geometry. Throws on a malformed packet, and leaves out
 * detections that are NaN, absurd or without a robot id.
 */
export function decodeVision(bytes: Uint8Array): VisionPacket {
  const { detection, geometry } = readPacket(readSslVision, bytes);
  // Every field of a wrapper is optional, so any other message would pass for an empty one.
  if (READER.metUnknownField && detection === null && geometry === null) {
    throw new SyntaxError("The packet is not a vision wrapper.");
  }
  return {
    detection: detection && detectionFromWire(detection),
    geometry: geometry && geometryFromWire(geometry),
  };
}

function detectionFromWire(frame: SslDetection): DetectionFrame {
  return {
    camera: frame.cameraId,
    frameNumber: frame.frameNumber,
    captured: checkedTime(frame.captureTime, "capture time"),
    sent: checkedTime(frame.sendingTime, "sending time"),
    balls: saneDetections(frame.balls, isSaneBall),
    yellow: saneDetections(frame.yellow, isSaneRobot),
    blue: saneDetections(frame.blue, isSaneRobot),
  };
}

/** Converts them in place: detections are most of a log, and a copy of each doubles the garbage. */
function saneDetections<Seen extends SslBall, Sane extends Seen>(
  all: Seen[],
  isSane: (seen: Seen) => seen is Sane,
): Sane[] {
  for (const seen of all) {
    seen.x = toMetres(seen.x);
    seen.y = toMetres(seen.y);
    seen.confidence = toShare(seen.confidence) ?? NaN;
  }
  return all.every(isSane) ? all : all.filter(isSane);
}

function isSaneBall(ball: SslBall): ball is BallDetection {
  return isNearField(ball.x, ball.y) && !Number.isNaN(ball.confidence);
}

function isSaneRobot(robot: SslRobot): robot is RobotDetection {
  const { id, heading } = robot;
  return isSaneBall(robot) && isAngle(heading ?? 0) && id !== null && id < ROBOT_ID_COUNT;
}

export function encodeVision({ detection, geometry }: VisionPacket): Uint8Array {
  return writePacket(writeSslVision, {
    detection: detection && {
      frameNumber: detection.frameNumber,
      captureTime: detection.captured,
      sendingTime: detection.sent,
      cameraId: detection.camera,
      balls: detection.balls.map(sightingToWire),
      yellow: detection.yellow.map(sightingToWire),
      blue: detection.blue.map(sightingToWire),
    },
    geometry: geometry && geometryToWire(geometry),
  });
}

function sightingToWire(seen: BallDetection & Partial<RobotDetection>): SslRobot {
  const { confidence, id = null, x, y, heading = null } = seen;
  return { confidence, id, x: toMillimetres(x), y: toMillimetres(y), heading };
}
