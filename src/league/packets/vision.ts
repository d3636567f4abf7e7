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
    balls: saneBalls(frame.balls),
    yellow: saneRobots(frame.yellow),
    blue: saneRobots(frame.blue),
  };
}

function saneBalls(seen: SslBall[]): BallDetection[] {
  const balls = [];
  for (const ball of seen) {
    const x = toMetres(ball.x), y = toMetres(ball.y), confidence = toShare(ball.confidence);
    if (isNearField(x, y) && confidence !== null) balls.push({ x, y, confidence });
  }
  return balls;
}

function saneRobots(seen: SslRobot[]): RobotDetection[] {
  const robots = [];
  for (const robot of seen) {
    const { id, heading } = robot;
    const x = toMetres(robot.x), y = toMetres(robot.y), confidence = toShare(robot.confidence);
    const sane = isNearField(x, y) && confidence !== null && isAngle(heading ?? 0);
    if (sane && id !== null && id < ROBOT_ID_COUNT) robots.push({ x, y, id, heading, confidence });
  }
  return robots;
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
