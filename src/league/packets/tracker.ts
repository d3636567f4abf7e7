import { clamp, norm, vec } from "../../core/vec.ts";
import { COLOURS } from "../../game/colour.ts";
import { ROBOT_ID_COUNT } from "../../game/robot.ts";
import type { TrackedBall, TrackedRobot, TrackerPacket } from "../messages.ts";
import {
  isAngle,
  isNearField,
  MAX_COORDINATE,
  readVector,
  requiredTime,
  type RobotId,
  type Vector,
  writeRobotId,
  writeVec,
} from "./parts.ts";
import {
  ROBOT_ID,
  TEAM_NUMBERS,
  TRACKED_BALL,
  TRACKED_FRAME,
  TRACKED_ROBOT,
  TRACKER,
  VECTOR,
} from "./schema.ts";
import { END, requiredField, WireReader, WireWriter } from "./wire.ts";

/** m/s. Several times the fastest kick. */
const MAX_SPEED = 50;
/** rad/s. */
const MAX_TURN_RATE = 200;

/**
 * Throws on a malformed packet or one with no frame. Leaves out a ball or robot whose position is
 * NaN or absurd, and gives null for a velocity that is.
 */
export function decodeTracker(bytes: Uint8Array): TrackerPacket {
  const reader = new WireReader(bytes);
  let source, frame;
  for (let key; (key = reader.nextKey(bytes.length)) !== END;) {
    if (key === TRACKER.source) source = reader.readText();
    else if (key === TRACKER.frame) frame = readFrame(reader);
    else reader.skip(key);
  }
  return { source: requiredField(source, "tracker id"), ...requiredField(frame, "tracked frame") };
}

function readFrame(reader: WireReader): Omit<TrackerPacket, "source"> {
  let frameNumber, timestamp, ball;
  const robots: TrackedRobot[] = [];
  for (let key, end = reader.enter(); (key = reader.nextKey(end)) !== END;) {
    if (key === TRACKED_FRAME.robot) readRobot(reader, robots);
    // Only the first ball is the match ball.
    else if (key === TRACKED_FRAME.ball && ball === undefined) ball = readBall(reader);
    else if (key === TRACKED_FRAME.frameNumber) frameNumber = reader.readVarint();
    else if (key === TRACKED_FRAME.timestamp) timestamp = reader.readDouble();
    else reader.skip(key);
  }
  return {
    frameNumber: requiredField(frameNumber, "frame number"),
    timestamp: requiredTime(timestamp, "timestamp"),
    ball: ball ?? null,
    robots,
  };
}

function readBall(reader: WireReader): TrackedBall | null {
  let position, velocity = null, visibility = null;
  for (let key, end = reader.enter(); (key = reader.nextKey(end)) !== END;) {
    if (key === TRACKED_BALL.position) position = readVector(reader);
    else if (key === TRACKED_BALL.velocity) velocity = readVelocity(reader);
    else if (key === TRACKED_BALL.visibility) visibility = readVisibility(reader);
    else reader.skip(key);
  }
  const { x, y, z } = requiredField(position, "ball position");
  if (!(isNearField(x, y) && Math.abs(z) <= MAX_COORDINATE)) return null;
  return {
    position: { x, y },
    height: z,
    velocity: velocity && vec(velocity.x, velocity.y),
    verticalSpeed: velocity?.z ?? 0,
    visibility,
  };
}

function readRobot(reader: WireReader, robots: TrackedRobot[]): void {
  let robotId, position, angle, velocity = null, turnRate = null, visibility = null;
  for (let key, end = reader.enter(); (key = reader.nextKey(end)) !== END;) {
    if (key === TRACKED_ROBOT.id) robotId = readRobotId(reader);
    else if (key === TRACKED_ROBOT.position) position = readVector(reader);
    else if (key === TRACKED_ROBOT.heading) angle = reader.readFloat();
    else if (key === TRACKED_ROBOT.velocity) velocity = readVelocity(reader);
    else if (key === TRACKED_ROBOT.turnRate) turnRate = reader.readFloat();
    else if (key === TRACKED_ROBOT.visibility) visibility = readVisibility(reader);
    else reader.skip(key);
  }
  const robot = requiredField(robotId, "robot id");
  const { x, y } = requiredField(position, "robot position");
  const heading = requiredField(angle, "robot orientation");
  if (robot === null || !isNearField(x, y) || !isAngle(heading)) return;
  robots.push({
    colour: robot.colour,
    id: robot.id,
    position: { x, y },
    heading,
    velocity: velocity && vec(velocity.x, velocity.y),
    turnRate: Math.abs(turnRate ?? NaN) <= MAX_TURN_RATE ? turnRate : null,
    visibility,
  });
}

/** Null for an unknown team, or an id that no pattern has. */
function readRobotId(reader: WireReader): RobotId | null {
  let id = ROBOT_ID_COUNT, team = 0;
  for (let key, end = reader.enter(); (key = reader.nextKey(end)) !== END;) {
    if (key === ROBOT_ID.id) id = reader.readVarint();
    else if (key === ROBOT_ID.team) team = reader.readVarint();
    else reader.skip(key);
  }
  const colour = COLOURS.find((colour) => TEAM_NUMBERS[colour] === team);
  return colour !== undefined && id < ROBOT_ID_COUNT ? { colour, id } : null;
}

function readVelocity(reader: WireReader): Vector | null {
  const velocity = readVector(reader);
  return norm(norm(velocity.x, velocity.y), velocity.z) <= MAX_SPEED ? velocity : null;
}

function readVisibility(reader: WireReader): number | null {
  const visibility = reader.readFloat();
  return Number.isFinite(visibility) ? clamp(visibility, 0, 1) : null;
}

export function encodeTracker(packet: TrackerPacket): Uint8Array {
  const writer = new WireWriter();
  writer.text(TRACKER.source, packet.source);
  writer.message(TRACKER.frame, packet, writeFrame);
  return writer.finish();
}

function writeFrame(writer: WireWriter, packet: TrackerPacket): void {
  writer.varint(TRACKED_FRAME.frameNumber, packet.frameNumber);
  writer.double(TRACKED_FRAME.timestamp, packet.timestamp);
  writer.message(TRACKED_FRAME.ball, packet.ball, writeBall);
  for (const robot of packet.robots) writer.message(TRACKED_FRAME.robot, robot, writeRobot);
}

function writeBall(writer: WireWriter, ball: TrackedBall): void {
  const velocity = ball.velocity && { ...ball.velocity, z: ball.verticalSpeed };
  writer.message(TRACKED_BALL.position, { ...ball.position, z: ball.height }, writeVector);
  writer.message(TRACKED_BALL.velocity, velocity, writeVector);
  writer.float(TRACKED_BALL.visibility, ball.visibility);
}

function writeVector(writer: WireWriter, vector: Vector): void {
  writeVec(writer, vector);
  writer.float(VECTOR.z, vector.z);
}

function writeRobot(writer: WireWriter, robot: TrackedRobot): void {
  writer.message(TRACKED_ROBOT.id, robot, writeRobotId);
  writer.message(TRACKED_ROBOT.position, robot.position, writeVec);
  writer.float(TRACKED_ROBOT.heading, robot.heading);
  writer.message(TRACKED_ROBOT.velocity, robot.velocity, writeVec);
  writer.float(TRACKED_ROBOT.turnRate, robot.turnRate);
  writer.float(TRACKED_ROBOT.visibility, robot.visibility);
}
