import { norm, vec } from "../../core/vec.ts";
import { COLOURS } from "../../game/colour.ts";
import { ROBOT_ID_COUNT } from "../../game/robot.ts";
import {
  readSslTracker,
  type SslTrackedBall,
  type SslTrackedRobot,
  type SslVector,
  writeSslTracker,
} from "../generated/tracker.ts";
import type { TrackedBall, TrackedRobot, TrackerPacket } from "../messages.ts";
import {
  checkedTime,
  isAngle,
  isNearField,
  MAX_COORDINATE,
  TEAM_NUMBERS,
  toShare,
} from "./parts.ts";
import { readPacket, writePacket, type Written } from "./wire.ts";

// Limits
/** m/s. Several times the fastest kick. */
const MAX_SPEED = 50;
/** rad/s. */
const MAX_TURN_RATE = 200;

/**
 * Throws on a malformed packet or one with no frame. Leaves out a ball or robot whose position is
 * NaN or absurd, and gives null for a velocity that is.
 */
export function decodeTracker(bytes: Uint8Array): TrackerPacket {
  const { trackerId, trackedFrame: frame } = readPacket(readSslTracker, bytes);
  return {
    source: trackerId,
    frameNumber: frame.frameNumber,
    timestamp: checkedTime(frame.timestamp, "timestamp"),
    ball: frame.balls[0] ? saneBall(frame.balls[0]) : null,
    robots: frame.robots.map(saneRobot).filter((robot) => robot !== null),
  };
}

function saneBall(
  { position: { x, y, z }, velocity, visibility }: SslTrackedBall,
): TrackedBall | null {
  const height = z ?? 0;
  if (!(isNearField(x, y) && Math.abs(height) <= MAX_COORDINATE)) return null;
  const moves = isVelocity(velocity);
  return {
    position: { x, y },
    height,
    velocity: moves ? vec(velocity.x, velocity.y) : null,
    verticalSpeed: moves ? velocity.z ?? 0 : 0,
    visibility: toShare(visibility),
  };
}

function saneRobot(robot: SslTrackedRobot): TrackedRobot | null {
  const { robotId: { id, team }, position: { x, y }, heading, velocity, turnRate } = robot;
  const colour = COLOURS.find((colour) => TEAM_NUMBERS[colour] === team);
  if (colour === undefined || id === null || id >= ROBOT_ID_COUNT) return null;
  if (!isNearField(x, y) || !isAngle(heading)) return null;
  return {
    colour,
    id,
    position: { x, y },
    heading,
    velocity: isVelocity(velocity) ? vec(velocity.x, velocity.y) : null,
    turnRate: Math.abs(turnRate ?? NaN) <= MAX_TURN_RATE ? turnRate : null,
    visibility: toShare(robot.visibility),
  };
}

function isVelocity(vector: SslVector | null): vector is SslVector {
  return vector !== null && norm(norm(vector.x, vector.y), vector.z ?? 0) <= MAX_SPEED;
}

export function encodeTracker(packet: TrackerPacket): Uint8Array {
  return writePacket(writeSslTracker, {
    trackerId: packet.source,
    trackedFrame: {
      frameNumber: packet.frameNumber,
      timestamp: packet.timestamp,
      balls: packet.ball ? [ballToWire(packet.ball)] : [],
      robots: packet.robots.map((robot) => ({
        ...robot,
        robotId: { id: robot.id, team: TEAM_NUMBERS[robot.colour] },
      })),
    },
  });
}

function ballToWire(ball: TrackedBall): Written<SslTrackedBall> {
  return {
    position: { ...ball.position, z: ball.height },
    velocity: ball.velocity && { ...ball.velocity, z: ball.verticalSpeed },
    visibility: ball.visibility,
  };
}
