/**
 * Tells a touch from a near miss. When the ball comes close to a robot, a copy of its motion
 * coasts on untouched; the robot touched the ball if the detections then leave that copy.
 */
import { cross, distance, subtract, type Vec } from "../../core/vec.ts";
import { BALL_RADIUS } from "../../game/ball_model.ts";
import { CONTACT_DISTANCE, ROBOT_HEIGHT, ROBOT_RADIUS } from "../../game/robot.ts";
import type { Touch } from "../../game/state.ts";
import type { History } from "../history.ts";
import type { View } from "../vision/camera.ts";
import type { RobotFilter } from "../vision/robot_filter.ts";
import { BallFilter } from "./ball_filter.ts";
import type { BallFlight } from "./ball_flight.ts";
import type { ChipHypothesis } from "./chip_hypothesis.ts";

// Tuning
/** Metres from a robot's centre within which the ball may be touching it, given vision's errors. */
export const TOUCH_REACH = CONTACT_DISTANCE + 0.04;
/** Metres from a robot's centre at which the watch begins. */
export const WATCH_REACH = 0.25;
/** Metres above which the ball's centre passes over a robot. */
const OVERHEAD = ROBOT_HEIGHT + BALL_RADIUS;
/** Seconds after the closest approach in which a touch must show. */
const WATCH_TIME = 0.25;
/** The ball has left its course when off by this many metres, plus a change of velocity. */
const LEAST_DEVIATION = 0.04;
const LEAST_SPEED_CHANGE = 0.05;
const SPEED_CHANGE_SHARE = 0.3;
/** Friction never turns a ball, so sideways less will do: metres, plus this share of its way. */
const LEAST_SWERVE = 0.015;
const SWERVE_SHARE = 0.08;
/** m/s below which a ball's direction is unsure, and a carpet's nap may turn it. */
const STRAIGHT_SPEED = 0.8;
/** Seconds for which one camera must have shown that direction. */
const STEADY_TIME = 0.06;
/** Seconds by which a detection's time may be wrong. */
const TIME_DOUBT = 0.02;
/** Seconds for which a ball must stay hidden against a robot, where it cannot have flown over. */
const HOLD_TIME = 0.1;
/** Seconds by which the moment of a chip may be misjudged. */
const LAUNCH_DOUBT = 0.03;
/** A later approach must be this many metres closer to count as the moment of contact. */
const CLOSER = 0.015;

export class TouchWatch {
  readonly #history: History;
  readonly #untouched = new BallFilter();
  #closest: Touch | null = null;
  #closestGap = Infinity;
  #gap = Infinity;
  /** When the ball came to the closest robot. */
  #met = 0;
  #speed = 0;
  /** Since when one camera has followed the ball along the ground. */
  #steady = { camera: -1, since: 0 };
  #bounces = 0;

  constructor(history: History) {
    this.#history = history;
  }

  /** Call on each frame, before the ball's estimate takes in a detection. */
  approach({ best: ball, chip }: BallFlight, robot: RobotFilter | null, view: View): void {
    this.#gap = robot?.distanceTo(ball.x, ball.y, view.time) ?? Infinity;
    if (ball.height > OVERHEAD) {
      // A ball that was flying before it came near has passed overhead, unless it came down here.
      const landed = ball.bounces > this.#bounces && this.#closestGap < TOUCH_REACH;
      if (this.#flewHere(chip) && !landed) this.cancel();
    } else if (robot !== null) {
      const gap = Math.max(this.#gap, ROBOT_RADIUS);
      if (gap > this.#closestGap - CLOSER) return;
      const { colour, id } = robot;
      if (colour !== this.#closest?.colour || id !== this.#closest.id) {
        this.#untouched.copy(ball);
        this.#met = view.time;
        this.#speed = ball.speed;
        this.#bounces = ball.bounces;
      }
      this.#closest = { colour, id, time: view.time, position: ball.position };
      this.#closestGap = gap;
    }
  }

  /** Whether this detection shows a touch. */
  see(seen: Vec, view: View, chip: ChipHypothesis): boolean {
    if (view.camera !== this.#steady.camera || chip.believed) {
      this.#steady = { camera: view.camera, since: view.time };
    }
    if (this.#closest === null) return false;
    // A chip bends like a deflection, so wait until it is believed or given up.
    const undecided = chip.possible && !chip.believed && chip.ball.height > OVERHEAD;
    if (undecided && this.#flewHere(chip)) return false;
    this.#untouched.advance(view, this.#history.ballModel, false);
    const since = view.time - this.#closest.time;
    const allowed = LEAST_DEVIATION + this.#speed * TIME_DOUBT +
      (LEAST_SPEED_CHANGE + SPEED_CHANGE_SHARE * this.#speed) * since;
    const deviates = distance(seen, this.#untouched.apparent(view.viewpoint)) > allowed ||
      this.#swerves(seen, view);
    // A slow ball hardly deviates, but one that stays against a robot has been stopped by it.
    if (deviates || (since > WATCH_TIME && this.#gap < CONTACT_DISTANCE)) return this.#confirm();
    if (since > WATCH_TIME) this.cancel();
    return false;
  }

  /** Call while the ball is hidden against a robot: if it stays so, the robot has it. */
  hold({ time }: View, mayFly: boolean): void {
    const wait = mayFly ? WATCH_TIME : HOLD_TIME;
    if (this.#closest !== null && time - this.#closest.time > wait) this.#confirm();
  }

  cancel(): void {
    this.#closest = null;
    this.#closestGap = Infinity;
  }

  /** Whether the ball has glanced off, keeping most of its speed. */
  #swerves(seen: Vec, { time }: View): boolean {
    const { position, velocity, speed } = this.#untouched;
    if (speed < STRAIGHT_SPEED || this.#met - this.#steady.since < STEADY_TIME) return false;
    const aside = Math.abs(cross(velocity, subtract(seen, position))) / speed;
    return aside > LEAST_SWERVE + SWERVE_SHARE * speed * (time - this.#met);
  }

  #flewHere(chip: ChipHypothesis): boolean {
    return chip.launched < this.#met - LAUNCH_DOUBT;
  }

  #confirm(): boolean {
    const touched = this.#closestGap < TOUCH_REACH;
    if (touched) this.#history.recordTouch(this.#closest!);
    this.cancel();
    return touched;
  }
}
