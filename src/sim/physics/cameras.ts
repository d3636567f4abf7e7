/** Overlapping cameras that see the field late and imperfectly, and send vision packets. */
import type { Random } from "../../core/random.ts";
import { distanceToSegment, fromAngle, lerp, scale, type Vec, wrapAngle } from "../../core/vec.ts";
import { divisionOf, type Field } from "../../game/field.ts";
import { ROBOT_HEIGHT } from "../../game/robot.ts";
import { LOOPBACK } from "../../league/address.ts";
import type {
  BallDetection,
  CameraPosition,
  Datagram,
  DetectionFrame,
  Geometry,
  RobotDetection,
} from "../../league/messages.ts";
import { encodeVision } from "../../league/packets/vision.ts";
import { HOLD_DISTANCE } from "./ball_contact.ts";
import type { Robot } from "./bodies.ts";
import type { Physics } from "./physics.ts";

export interface CameraQuality {
  /** Seconds from an event to its packet. */
  readonly delay: number;
  /** Standard deviations, in metres and radians. */
  readonly ballNoise: number;
  readonly robotNoise: number;
  readonly headingNoise: number;
  /** The share of frames that lack a ball which is in plain view. */
  readonly missedBalls: number;
  /** A robot hides the ball when the line of sight passes this near its axis. */
  readonly shadow: number;
  /** Whether the geometry packet gives away the ball's friction and bounce. */
  readonly statesBallModel: boolean;
}

// Tuning
export const CAMERA_DELAY = 0.035;
export const NOMINAL_CAMERAS: CameraQuality = {
  delay: CAMERA_DELAY,
  ballNoise: 0.0014,
  robotNoise: 0.0013,
  headingNoise: 0.01,
  missedBalls: 0.05,
  shadow: 0.075,
  statesBallModel: true,
};
/** The part of the delay that shows in a packet's times. */
const STAMPED_DELAY = 0.008;
const DELAY_JITTER = 0.002;
const FRAME_PERIOD = 1 / 60;
const FRAMES_PER_GEOMETRY = 30;
const CAMERA_HEIGHT = 4;
/** How far each camera sees past its own part of the field. */
const OVERLAP = 0.4;
const CALIBRATION_OFFSET = 0.02;
const MISSED_ROBOTS = 0.02;
/** Per robot and second, at its dribbler. */
const FALSE_BALL_RATE = 0.05;
const CONFIDENCE = 0.9;

interface Camera extends CameraPosition {
  /** Its x and y again, as the plain point that the vector helpers are quickest with. */
  readonly foot: Vec;
  readonly offset: Vec;
  /** The time of its first frame, so that the cameras run out of step. */
  readonly first: number;
  frameNumber: number;
}

function mountingPoints(field: Field): Vec[] {
  const rows = divisionOf(field) === "A" ? [-field.width / 4, field.width / 4] : [0];
  return rows.flatMap((y) => [{ x: -field.length / 4, y }, { x: field.length / 4, y }]);
}

function covers(camera: Camera, point: Vec): boolean {
  return point.x * Math.sign(camera.x) >= -OVERLAP && point.y * Math.sign(camera.y) >= -OVERLAP;
}

export class Cameras {
  readonly #physics: Physics;
  readonly #random: Random;
  readonly #cameras: readonly Camera[];
  readonly #geometry: Geometry;
  /** The vision computer's clock starts with the emulator, and so differs from everyone else's. */
  readonly #clockOrigin: number;
  /** In order of arrival. */
  readonly #underway: Datagram[] = [];

  constructor(
    physics: Physics,
    random: Random,
    readonly quality: CameraQuality = NOMINAL_CAMERAS,
    mounts: readonly Vec[] = mountingPoints(physics.field),
  ) {
    this.#physics = physics;
    this.#random = random;
    this.#clockOrigin = physics.time;
    this.#cameras = mounts.map(({ x, y }, camera) => ({
      camera,
      x,
      y,
      height: CAMERA_HEIGHT,
      foot: { x, y },
      offset: scale(fromAngle(random.between(-Math.PI, Math.PI)), CALIBRATION_OFFSET),
      first: physics.time + random.between(0, FRAME_PERIOD),
      frameNumber: 0,
    }));
    this.#geometry = {
      field: physics.field,
      cameras: this.#cameras,
      ballModel: quality.statesBallModel ? physics.ball.model : null,
    };
  }

  /** Takes the pictures due in the last step, and appends the packets that have arrived. */
  step(arrived: Datagram[]): void {
    const { time } = this.#physics;
    for (const camera of this.#cameras) {
      const captured = camera.first + camera.frameNumber * FRAME_PERIOD;
      if (captured <= time) this.#send(camera, captured);
    }
    const underway = this.#underway;
    while (underway.length > 0 && underway[0]!.received <= time) arrived.push(underway.shift()!);
  }

  #send(camera: Camera, captured: number): void {
    const withGeometry = camera.camera === 0 && camera.frameNumber % FRAMES_PER_GEOMETRY === 0;
    const bytes = encodeVision({
      detection: this.#picture(camera, captured),
      geometry: withGeometry ? this.#geometry : null,
    });
    camera.frameNumber++;
    const received = captured + this.quality.delay + this.#random.between(0, DELAY_JITTER);
    const before = this.#underway.findLastIndex((datagram) => datagram.received <= received);
    this.#underway.splice(before + 1, 0, { stream: "vision", bytes, received, sender: LOOPBACK });
  }

  #picture(camera: Camera, captured: number): DetectionFrame {
    const random = this.#random;
    const age = this.#physics.time - captured;
    const balls: BallDetection[] = [];
    const yellow: RobotDetection[] = [];
    const blue: RobotDetection[] = [];
    for (const robot of [...this.#physics.robots, ...this.#physics.spares]) {
      if (!covers(camera, robot) || random.chance(MISSED_ROBOTS)) continue;
      const seen = this.#seeRobot(camera, robot, age);
      (robot.colour === "yellow" ? yellow : blue).push(seen);
      if (random.chance(FALSE_BALL_RATE * FRAME_PERIOD)) {
        const x = seen.x + robot.aheadX * HOLD_DISTANCE;
        balls.push({ x, y: seen.y + robot.aheadY * HOLD_DISTANCE, confidence: CONFIDENCE });
      }
    }
    const ball = this.#seeBall(camera, age);
    if (ball !== null) balls.push(ball);
    const sent = captured - this.#clockOrigin + this.quality.delay;
    const { frameNumber } = camera;
    return {
      camera: camera.camera,
      frameNumber,
      captured: sent - STAMPED_DELAY,
      sent,
      balls,
      yellow,
      blue,
    };
  }

  #seeRobot({ offset }: Camera, robot: Robot, age: number): RobotDetection {
    const random = this.#random;
    const { robotNoise, headingNoise } = this.quality;
    return {
      id: robot.id,
      x: robot.x - robot.vx * age + offset.x + random.normal(robotNoise),
      y: robot.y - robot.vy * age + offset.y + random.normal(robotNoise),
      heading: wrapAngle(robot.heading - robot.turnRate * age + random.normal(headingNoise)),
      confidence: CONFIDENCE,
    };
  }

  #seeBall(camera: Camera, age: number): BallDetection | null {
    const { ball, lastTouch, time } = this.#physics;
    const random = this.#random;
    const { ballNoise, missedBalls } = this.quality;
    if (ball.lifted || random.chance(missedBalls) || this.#hidden(camera)) return null;
    // A ball that was struck in this step did not have its new velocity before.
    const back = lastTouch?.time === time && lastTouch.kick ? 0 : age;
    const place = { x: ball.x - ball.vx * back, y: ball.y - ball.vy * back };
    const height = Math.max(0, ball.height - ball.climb * back);
    // Vision assumes that the ball is on the ground.
    const shadow = lerp(camera.foot, place, camera.height / (camera.height - height));
    if (!covers(camera, shadow)) return null;
    return {
      x: shadow.x + camera.offset.x + random.normal(ballNoise),
      y: shadow.y + camera.offset.y + random.normal(ballNoise),
      confidence: CONFIDENCE,
    };
  }

  #hidden(camera: Camera): boolean {
    const { ball, robots } = this.#physics;
    if (ball.height >= ROBOT_HEIGHT) return false;
    const clear = lerp(
      ball,
      camera.foot,
      (ROBOT_HEIGHT - ball.height) / (camera.height - ball.height),
    );
    return robots.some((robot) =>
      Math.abs(robot.x - ball.x) < 2 * ROBOT_HEIGHT &&
      distanceToSegment(robot, ball, clear) < this.quality.shadow
    );
  }
}
