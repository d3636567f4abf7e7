/** The ball's motion since it was last struck: flat, or chipped where that fits clearly better. */
import {
  distance,
  dot,
  fromAngle,
  length,
  limitLength,
  scale,
  subtract,
  type Vec,
  ZERO,
} from "../../core/vec.ts";
import type { BallModel } from "../../game/ball_model.ts";
import type { View } from "../vision/camera.ts";
import type { RobotFilter } from "../vision/robot_filter.ts";
import { BallFilter, MISFIT, TOP_BALL_SPEED } from "./ball_filter.ts";
import { ChipHypothesis } from "./chip_hypothesis.ts";

// Tuning
/** A ball slower than this, in m/s, is at rest but for noise. */
export const RESTING_SPEED = 0.15;
/** Standard deviations after an abrupt change, in metres and m/s. */
const POSITION_SPREAD = 0.02;
const KICK_SPREAD = 3;
const BEND_SPREAD = 1;
/** Metres by which the next detection may be off after a change of camera. */
const SEAM_SPREAD = 0.05;
const PARALLAX_SPREAD = 0.3;
/** Seconds after a kick in which its speed is still being measured. */
const MEASURING_TIME = 0.1;
/** Seconds; detections closer in time than this give no speed. */
const SHORTEST_STEP = 0.01;
/** m/s at which a kicked ball is taken to have covered the ground that it crossed unseen. */
const UNSEEN_SPEED = 3;
/** Metres ahead of a robot's centre from which the ball is before its kicker. */
const AHEAD = 0.04;

export class BallFlight {
  readonly chip: ChipHypothesis = new ChipHypothesis();
  readonly #flat = new BallFilter();
  #struck = -Infinity;
  /** When the last kick's speed is known. */
  #measured = -Infinity;
  #last: Vec = ZERO;
  #lastTime = 0;

  get best(): BallFilter {
    return this.chip.believed ? this.chip.ball : this.#flat;
  }

  /** From a detection to where either kind of motion would show the ball. */
  miss(seen: Vec, { viewpoint }: View): number {
    const { possible, ball } = this.chip;
    const flat = distance(seen, this.#flat.position);
    return possible ? Math.min(flat, distance(seen, ball.apparent(viewpoint))) : flat;
  }

  /** Puts the ball on the ground, with no memory of its motion. */
  place(time: number, position: Vec, velocity: Vec): void {
    this.#flat.place(time, position, velocity, POSITION_SPREAD, RESTING_SPEED);
    this.chip.drop();
    this.#last = position;
    this.#lastTime = time;
  }

  stop(): void {
    this.place(this.best.time, this.best.position, ZERO);
  }

  advance(view: View, model: BallModel, inContact: boolean): void {
    const { chip } = this;
    this.#flat.advance(view, model, inContact);
    if (!chip.possible) return;
    chip.ball.advance(view, model, false);
    if (chip.believed ? chip.ball.flying : chip.ball.bounces === 0) return;
    if (chip.believed) this.#flat.copy(chip.ball);
    chip.drop();
  }

  /** Allows for the next detection coming from another camera. */
  changeCamera({ viewpoint }: View): void {
    const { possible, ball } = this.chip;
    this.#flat.loosen(possible ? PARALLAX_SPREAD : SEAM_SPREAD, 0);
    if (possible) ball.loosen(viewpoint.calibrated ? SEAM_SPREAD : PARALLAX_SPREAD, 0);
  }

  /**
   * `robot` has been at the ball since the last detection. `pace` is the ball's velocity, where it
   * was lost and has been found again on its way.
   */
  see(seen: Vec, view: View, model: BallModel, robot: RobotFilter | null, pace: Vec | null): void {
    const { chip } = this;
    const flat = this.#flat;
    const miss = flat.correct(seen, view);
    if (chip.possible) chip.weigh(seen, view, model, { ball: flat, miss }, robot !== null);
    const gap = Math.max(view.time - this.#lastTime, SHORTEST_STEP);
    const travel = distance(seen, this.#last);
    // After a long gap the filter is too unsure for any kick to show as a misfit.
    const struckUnseen = pace !== null && robot !== null && !chip.possible;
    // The kick fell somewhere in the gap, but a hidden ball may have lain still for most of it.
    const flown = struckUnseen
      ? Math.min(gap, travel / length(pace))
      : Math.min(gap / 2, travel / UNSEEN_SPEED + SHORTEST_STEP);
    if (miss > MISFIT && chip.possible && (robot === null || chip.believed)) {
      flat.loosen(POSITION_SPREAD, BEND_SPREAD);
    } else if (miss > MISFIT || struckUnseen) {
      const velocity = pace ??
        limitLength(scale(subtract(seen, this.#last), 1 / gap), TOP_BALL_SPEED);
      flat.place(view.time, seen, velocity, POSITION_SPREAD, KICK_SPREAD);
      chip.drop();
      if (robot !== null) {
        this.#struck = view.time - flown;
        this.#measured = (struckUnseen ? view.time : this.#struck) + MEASURING_TIME;
      }
    }
    // A chip towards the camera starts with hardly any change in the reported motion.
    if (robot !== null && !chip.possible && this.#isLeaving(robot)) {
      chip.launch(view.time - flown, flown / 2, this.#last, fromAngle(robot.heading));
      chip.ball.advance(view, model, false);
      chip.ball.correct(seen, view);
    }
    if (view.time < this.#measured) {
      const kickSpeed = flat.speed + model.slideDeceleration * (view.time - this.#struck);
      flat.rollSpeed = Math.min(flat.speed, kickSpeed * model.rollShare);
    }
    this.#last = seen;
    this.#lastTime = view.time;
  }

  /** Whether the ball is moving before this robot's kicker, other than into it. */
  #isLeaving(robot: RobotFilter): boolean {
    const flat = this.#flat;
    const ahead = fromAngle(robot.heading);
    return flat.speed > RESTING_SPEED &&
      dot(subtract(flat.position, robot.position), ahead) > AHEAD &&
      dot(flat.velocity, ahead) > -RESTING_SPEED;
  }
}
