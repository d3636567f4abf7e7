/** The hypothesis that the last kick was a chip, kept for as long as the detections allow it. */
import { clamp, cross, scale, type Vec, ZERO } from "../../core/vec.ts";
import { type BallModel, GRAVITY } from "../../game/ball_model.ts";
import { ROBOT_HEIGHT } from "../../game/robot.ts";
import type { View } from "../vision/camera.ts";
import { BallFilter, MISFIT } from "./ball_filter.ts";

// Tuning
/** A chip leaves along the kicker's heading. Speeds in m/s, each with its standard deviation. */
const GROUND_SPEED = 3;
const GROUND_SPEED_SPREAD = 1.2;
const SIDEWAYS_SPREAD = 0.35;
/** Vertical over ground speed; chip kickers launch at about 45 degrees. */
const SLOPE = 0.95;
const CLIMB_SPREAD = 0.5;
/** A slower launch clears no robot. */
const LEAST_CLIMB = 1.2;
const LAUNCH_SPREAD = 0.01;

/** The lead over a flat kick, in summed squared misses, at which it is believed and given up. */
const BELIEF = 8;
const DISBELIEF = -12;
/** The most that one frame counts for, and the ball seeming to leave askew of the heading. */
const FRAME_EVIDENCE = 6;
const SKEW_EVIDENCE = 7;
/** Seconds after the launch at which the ball's direction is compared with the heading. */
const SKEW_TIME = 0.04;
/** Detections in a row that may misfit away from any robot. */
const PATIENCE = 2;
/** m/s downwards beyond which a misfit means that the ball has come down early. */
const LANDING_SPEED = 1;

export class ChipHypothesis {
  readonly ball: BallFilter = new BallFilter();
  possible = false;
  believed = false;
  launched = -Infinity;
  from: Vec = ZERO;
  readonly #trial = new BallFilter();
  #evidence = 0;
  #misfits = 0;
  /** The kicker's heading, until it has been counted as evidence. */
  #aim: Vec | null = null;

  /** `timeSpread` is how well the moment of the kick is known. */
  launch(time: number, timeSpread: number, from: Vec, aim: Vec): void {
    const { ball } = this;
    const spread = LAUNCH_SPREAD + timeSpread * GROUND_SPEED;
    ball.place(time, from, scale(aim, GROUND_SPEED), spread, SIDEWAYS_SPREAD);
    ball.lift(SLOPE * GROUND_SPEED, spread, CLIMB_SPREAD);
    ball.loosenAlong(scale(aim, GROUND_SPEED_SPREAD), SLOPE * GROUND_SPEED_SPREAD);
    this.launched = time;
    this.from = from;
    this.possible = true;
    this.believed = false;
    this.#evidence = this.#misfits = 0;
    this.#aim = aim;
  }

  drop(): void {
    this.possible = this.believed = false;
  }

  /** Sets a detection against this hypothesis and against the flat one. */
  weigh(seen: Vec, view: View, model: BallModel, flat: FlatFit, atRobot: boolean): void {
    const { ball } = this;
    const falling = this.believed && ball.bounces === 0 && ball.verticalSpeed < -LANDING_SPEED;
    let miss = this.#tryOut(seen, view);
    if (miss > MISFIT && falling && this.#misfits > 0) {
      ball.bounce(model);
      miss = this.#tryOut(seen, view);
    }
    this.#misfits = miss > MISFIT ? this.#misfits + 1 : 0;
    if (ball.bounces === 0) this.#judge(view.time - this.launched, flat, miss);
    const touchable = atRobot && ball.height < ROBOT_HEIGHT;
    if (this.#misfits > (touchable ? 0 : PATIENCE) || this.#evidence < DISBELIEF) this.drop();
  }

  /** Height is only weakly pinned down, so a detection that misfits must not be let in. */
  #tryOut(seen: Vec, view: View): number {
    this.#trial.copy(this.ball);
    const miss = this.#trial.correct(seen, view);
    if (miss <= MISFIT) this.ball.copy(this.#trial);
    return miss;
  }

  #judge(age: number, flat: FlatFit, miss: number): void {
    const { ball } = this;
    this.#evidence += clamp(flat.miss - miss, -FRAME_EVIDENCE, FRAME_EVIDENCE);
    const aim = this.#aim;
    if (aim !== null && age > SKEW_TIME) {
      const skew = ({ velocity }: BallFilter): number =>
        (cross(aim, velocity) / SIDEWAYS_SPREAD) ** 2;
      this.#evidence += clamp(skew(flat.ball) - skew(ball), 0, SKEW_EVIDENCE);
      this.#aim = null;
    }
    const rises = ball.verticalSpeed + GRAVITY * age > LEAST_CLIMB && ball.height > 0;
    this.believed = this.believed
      ? this.#evidence > 0
      : this.#evidence > BELIEF && rises && this.#aim === null && this.#misfits === 0;
  }
}

/** The rival hypothesis, and its squared miss of the same detection. */
interface FlatFit {
  readonly ball: BallFilter;
  readonly miss: number;
}
