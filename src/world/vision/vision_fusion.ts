/** Turns vision or tracker packets into tracks in the history. */
import { minBy } from "../../core/statistics.ts";
import type { Vec } from "../../core/vec.ts";
import type { Colour } from "../../game/colour.ts";
import { DIVISION_FIELDS, type Field } from "../../game/field.ts";
import { isWithinLines, isWithinWalls } from "../../game/pitch.ts";
import type { Phase, VisionLateness } from "../../game/state.ts";
import type {
  DetectionFrame,
  Geometry,
  RobotDetection,
  TrackerPacket,
} from "../../league/messages.ts";
import { type BallSighting, BallTracker } from "../ball/ball_tracker.ts";
import { type Friction, FrictionGauge } from "../ball/friction.ts";
import { type History, ROBOT_MEMORY, WALL_DOUBT } from "../history.ts";
import { Camera, type View, type Viewpoint } from "./camera.ts";
import type { Stamp } from "./camera_delay.ts";
import { Coverage } from "./coverage.ts";
import { RobotTracker } from "./robot_tracker.ts";

// Limits
/** The league uses up to 8. A further camera can only take the place of a silent one. */
export const MOST_CAMERAS = 32;

// Tuning
/** Metres; a calibration below this is a placeholder. */
export const LOWEST_CAMERA = 1.5;
/** Seconds of silence after which another tracker is followed. */
const TRACKER_SILENCE = 0.1;
/** A tracker gives the point below the ball, as a camera infinitely far above would. */
const OVERHEAD: Viewpoint = { x: 0, y: 0, height: 1e6, calibrated: true };
/** Robot sightings beyond Division B's walls that show, without geometry, a Division A field. */
const WIDE_SIGHTINGS = 100;
const DIVISION_B_SURROUND = 0.7;

export class VisionFusion {
  /** From the last geometry packet; null before one. */
  field: Field | null = null;
  /** When the first and the last fresh frame arrived. */
  firstReceived: number | null = null;
  received: number | null = null;
  repeats = 0;
  robots: RobotTracker;
  coverage: Coverage = new Coverage();
  readonly cameras: Map<number, Camera> = new Map();
  readonly #history: History;
  readonly #friction: FrictionGauge;
  #guessesField: boolean;
  #wideSightings = 0;
  #ball: BallTracker;
  #tracker: { readonly source: string; readonly camera: Camera } | null = null;

  constructor(history: History, assumedField: Field | null, friction: Friction) {
    this.#history = history;
    this.#friction = new FrictionGauge(friction);
    history.ballModel = this.#friction.model;
    this.#guessesField = assumedField === null;
    if (assumedField !== null) history.likelyField = assumedField;
    this.robots = new RobotTracker(history, -Infinity);
    this.#ball = new BallTracker(history, this.robots, null);
  }

  survey({ field, cameras, ballModel }: Geometry, received: number): void {
    if (field !== null) {
      this.field = this.#history.likelyField = field;
      this.#guessesField = false;
    }
    if (ballModel !== null) this.#friction.state(ballModel);
    this.#history.ballModel = this.#friction.model;
    for (const { camera: id, x, y, height } of cameras) {
      const camera = height > LOWEST_CAMERA ? this.#camera(id, received) : null;
      if (camera !== null) camera.calibration = { x, y, height, calibrated: true };
    }
  }

  /** Returns the ball's sighting in this frame, if there is one. */
  seeFrame(frame: DetectionFrame, received: number, phase: Phase): BallSighting | null {
    const camera = this.#camera(frame.camera, received);
    const view = camera && this.#admit(camera, frame, received);
    if (!view) return null;
    this.#seeTeam("yellow", frame.yellow, camera, view);
    this.#seeTeam("blue", frame.blue, camera, view);
    this.coverage.review(this.cameras, this.#history.likelyField, received);
    const sighting = this.#ball.see(frame.balls, view, phase);
    if (sighting !== null) this.#friction.see(sighting);
    this.#history.ballModel = this.#friction.model;
    return sighting;
  }

  seeTracked(packet: TrackerPacket, received: number, phase: Phase): BallSighting | null {
    const { source, frameNumber, timestamp, ball } = packet;
    if (source !== this.#tracker?.source) {
      if (received - (this.#tracker?.camera.lastReceived ?? -Infinity) < TRACKER_SILENCE) {
        return null;
      }
      this.#tracker = { source, camera: new Camera(0) };
      this.#tracker.camera.calibration = OVERHEAD;
    }
    const stamp = { frameNumber, captured: timestamp, sent: timestamp };
    const view = this.#admit(this.#tracker.camera, stamp, received);
    if (view === null) return null;
    for (const robot of packet.robots) {
      if (robot.visibility === 0) continue;
      this.robots.adopt(robot, view);
      if (this.#guessesField) this.#guessField(robot.position);
    }
    return this.#ball.adopt(ball, view, phase);
  }

  /** `refereeOffset` is our clock minus the referee's. */
  lateness(refereeOffset: number): VisionLateness {
    let shown = 0, suspected = 0;
    for (const camera of this.#tracker ? [this.#tracker.camera] : this.cameras.values()) {
      if ((this.received ?? 0) - camera.lastReceived > ROBOT_MEMORY) continue;
      shown = Math.max(shown, camera.delay.shown);
      suspected = Math.max(suspected, camera.delay.suspected(refereeOffset));
    }
    return { shown, suspected };
  }

  /** Forgets every time, after the receive clock has stepped back. */
  rewind(): void {
    for (const camera of this.cameras.values()) camera.rewind();
    this.coverage = new Coverage();
    this.#history.clear();
    this.#tracker =
      this.firstReceived =
      this.received =
        null;
  }

  #seeTeam(colour: Colour, robots: readonly RobotDetection[], camera: Camera, view: View): void {
    const { field } = this;
    // Spare robots wait on the floor outside the walls.
    if (field !== null && !robots.every((robot) => isWithinWalls(field, robot, WALL_DOUBT))) {
      robots = robots.filter((robot) => isWithinWalls(field, robot, WALL_DOUBT));
    }
    for (const robot of robots) {
      camera.cover(robot);
      if (this.#guessesField) this.#guessField(robot);
    }
    this.robots.see(colour, robots, view);
  }

  #admit(camera: Camera, stamp: Stamp, received: number): View | null {
    const admission = camera.admit(stamp, received);
    if (admission === "repeat") this.repeats++;
    if (admission !== "fresh") return null;
    if (received - (this.received ?? -Infinity) > ROBOT_MEMORY) {
      // After such a gap everything may have been moved.
      this.robots = new RobotTracker(this.#history, received);
      this.#ball = new BallTracker(this.#history, this.robots, this.#ball);
    }
    this.firstReceived ??= received;
    this.received = received;
    return camera.view();
  }

  #camera(id: number, now: number): Camera | null {
    const { cameras } = this;
    const known = cameras.get(id);
    if (known !== undefined) return known;
    if (cameras.size >= MOST_CAMERAS) {
      const quietest = minBy([...cameras.values()], (camera) => camera.lastReceived)!;
      if (now - quietest.lastReceived < ROBOT_MEMORY) return null;
      cameras.delete(quietest.id);
    }
    return cameras.getOrInsert(id, new Camera(id));
  }

  #guessField(robot: Vec): void {
    if (isWithinLines(DIVISION_FIELDS.B, robot, -DIVISION_B_SURROUND)) return;
    if (++this.#wideSightings > WIDE_SIGHTINGS) this.#history.likelyField = DIVISION_FIELDS.A;
  }
}
