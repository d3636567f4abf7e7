/**
 * The fields of the league's messages that Forestall reads or writes; all others are skipped.
 * Decoders insist on the required fields that they use, and encoders write every required field.
 */
import { delimited, double, float, varint } from "./wire.ts";

// Shared by several streams.

export const VECTOR = { x: float(1), y: float(2), z: float(3) };
export const ROBOT_ID = { id: varint(1), team: varint(2) };
export const TEAM_NUMBERS = { yellow: 1, blue: 2 };

// Vision, in millimetres.

export const VISION = {
  detection: delimited(1),
  geometry: delimited(2),
  source: varint(3),
  config: delimited(4),
};

export const DETECTION = {
  frameNumber: varint(1),
  captured: double(2),
  sent: double(3),
  camera: varint(4),
  ball: delimited(5),
  yellow: delimited(6),
  blue: delimited(7),
};

/** A ball or a robot. A ball has no id and no heading; its fields 2 and 5 mean other things. */
export const SIGHTING = {
  confidence: float(1),
  id: varint(2),
  x: float(3),
  y: float(4),
  heading: float(5),
  pixelX: float(6),
  pixelY: float(7),
};

export const GEOMETRY = { field: delimited(1), camera: delimited(2), models: delimited(3) };

export const FIELD_SIZE = {
  length: varint(1),
  width: varint(2),
  goalWidth: varint(3),
  goalDepth: varint(4),
  touchLineMargin: varint(5),
  line: delimited(6),
  arc: delimited(7),
  defenceDepth: varint(8),
  defenceWidth: varint(9),
  centreRadius: varint(10),
  goalLineMargin: varint(16),
};

export const LEGACY_FIELD_SIZE = {
  length: varint(2),
  width: varint(3),
  margin: varint(4),
  goalWidth: varint(6),
  goalDepth: varint(7),
  centreRadius: varint(9),
  defenceRadius: varint(10),
  defenceStretch: varint(11),
};

export const LINE = { name: delimited(1), from: delimited(2), to: delimited(3) };
export const ARC = { name: delimited(1), radius: float(3) };

export const CAMERA = {
  id: varint(1),
  /** Focal length, principal point, distortion, rotation and translation. */
  lens: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map(float),
  x: float(13),
  y: float(14),
  height: float(15),
};

export const BALL_MODELS = { straight: delimited(1), chip: delimited(2) };
export const STRAIGHT_MODEL = { slide: double(1), roll: double(2), rollShare: double(3) };
export const CHIP_MODEL = { firstBounce: double(1), laterBounce: double(2), vertical: double(3) };

// Tracker, in metres.

export const TRACKER = { source: delimited(1), frame: delimited(3) };

export const TRACKED_FRAME = {
  frameNumber: varint(1),
  timestamp: double(2),
  ball: delimited(3),
  robot: delimited(4),
};

export const TRACKED_BALL = {
  position: delimited(1),
  velocity: delimited(2),
  visibility: float(3),
};

export const TRACKED_ROBOT = {
  id: delimited(1),
  position: delimited(2),
  heading: float(3),
  velocity: delimited(4),
  turnRate: float(5),
  visibility: float(6),
};

// Referee, in millimetres and microseconds.

export const REFEREE = {
  sent: varint(1),
  stage: varint(2),
  /** Zigzag, unlike `actionTimeLeft`. */
  stageTimeLeft: varint(3),
  command: varint(4),
  commandCounter: varint(5),
  commandIssued: varint(6),
  yellow: delimited(7),
  blue: delimited(8),
  designatedPosition: delimited(9),
  blueOnPositiveHalf: varint(10),
  nextCommand: varint(12),
  actionTimeLeft: varint(15),
  source: delimited(18),
};

export const TEAM_INFO = {
  name: delimited(1),
  score: varint(2),
  redCards: varint(3),
  yellowCardTimes: delimited(4),
  /** The same list, unpacked. */
  yellowCardTime: varint(4),
  yellowCards: varint(5),
  timeouts: varint(6),
  timeoutTime: varint(7),
  keeper: varint(8),
  maxRobots: varint(13),
};

// Simulators, in metres.

export const ROBOT_CONTROL = { command: delimited(1) };

export const ROBOT_COMMAND = {
  id: varint(1),
  move: delimited(2),
  kickSpeed: float(3),
  kickDegrees: float(4),
  dribblerRpm: float(5),
};

export const MOVE = { local: delimited(2) };
export const LOCAL_VELOCITY = { forward: float(1), left: float(2), turn: float(3) };
export const CONTROL_RESPONSE = { error: delimited(1), feedback: delimited(2) };
export const SIMULATOR_ERROR = { code: delimited(1), message: delimited(2) };
export const SIMULATOR_FEEDBACK = { id: varint(1), hasBall: varint(2) };
export const SIMULATOR_COMMAND = { control: delimited(1) };
export const SIMULATOR_CONTROL = { ball: delimited(1), robot: delimited(2) };
export const TELEPORT_BALL = { x: float(1), y: float(2), vx: float(4), vy: float(5) };

export const TELEPORT_ROBOT = {
  id: delimited(1),
  x: float(2),
  y: float(3),
  heading: float(4),
  present: varint(8),
};
