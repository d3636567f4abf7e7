/** The ball's motion since it was last struck: flat, or chipped where that fits clearly better. */
import type { BallModel } from "../core/ball_model.ts";
import { distance, scale, subtract, type Vec, ZERO } from "../core/vec.ts";
import { BallFilter } from "./ball_filter.ts";
import type { View } from "./camera.ts";

/** The squared miss, in standard deviations, beyond which the motion has changed. */
const MISFIT = 20;
/** The lead in summed squared misses at which a chip is believed, and given up. */
const CHIP_EVIDENCE = 12;
const FLAT_EVIDENCE = -12;
/** A typical chip's vertical speed, and the spreads of a fresh kick's speeds, in m/s. */
const TYPICAL_CLIMB = 3;
const CLIMB_SPREAD = 1;
const KICK_SPREAD = 3;
/** Vertical over ground speed at the launch: chip kickers are built for 20 to 68 degrees. */
const LEAST_SLOPE = 0.35;
const STEEPEST_SLOPE = 2.5;
/** Seconds after a kick in which its speed is still being measured. */
const MEASURING_TIME = 0.1;
/** A ball slower than this, in m/s, is at rest but for noise. */
export const RESTING_SPEED = 0.15;
/** Metres by which a detection may be off after a jump or a change of camera. */
const JUMP_SPREAD = 0.01;
const SEAM_SPREAD = 0.05;
const GUESSED_SEAM_SPREAD = 0.3;

export class BallFlight {
  /** When the motion last changed abruptly. */
  struck = -Infinity;
  readonly #flat = new BallFilter();
  readonly #chip = new BallFilter();
  #chipPossible = false;
  #evidence = 0;
  #chipMisfits = 0;
  #chipBelieved = false;
  #last: Vec = ZERO;
  #lastTime = 0;

  get best(): BallFilter {
    return this.#chipBelieved ? this.#chip : this.#flat;
  }

  /** Whether the ball is, or may yet prove to be, off the ground. */
  get mayFly(): boolean {
    return this.#chipPossible;
  }

  /** From a detection to where either kind of motion would show the ball. */
  miss(seen: Vec, { viewpoint }: View): number {
    const flat = distance(seen, this.#flat);
    return this.#chipPossible
      ? Math.min(flat, distance(seen, this.#chip.apparent(viewpoint)))
      : flat;
  }

  /** Puts the ball on the ground, with no memory of its motion. */
  place(time: number, position: Vec, velocity: Vec): void {
    this.#flat.place(time, position, velocity, JUMP_SPREAD, RESTING_SPEED);
    this.#chipPossible = this.#chipBelieved = false;
    this.#last = position;
    this.#lastTime = time;
  }

  advance(view: View, model: BallModel, inContact: boolean): void {
    this.#flat.advance(view, model, inContact);
    if (!this.#chipPossible) return;
    this.#chip.advance(view, model, false);
    if (this.#chipBelieved ? !this.#chip.flying : this.#chip.bounces > 0) {
      if (this.#chipBelieved) this.#flat.copy(this.#chip);
      this.#chipPossible = this.#chipBelieved = false;
    }
  }

  /** Allows for the next detection coming from another camera. */
  changeCamera({ viewpoint }: View): void {
    this.#flat.loosen(this.#chipPossible ? GUESSED_SEAM_SPREAD : SEAM_SPREAD, 0);
    this.#chip.loosen(viewpoint.calibrated ? SEAM_SPREAD : GUESSED_SEAM_SPREAD, 0);
  }

  /** `kickable` says that a robot was at the ball since the last detection. */
  see(seen: Vec, view: View, model: BallModel, kickable: boolean): void {
    const wasResting = this.#flat.speed < RESTING_SPEED;
    const flatMiss = this.#flat.correct(seen, view);
    const chipFits = this.#chipPossible && this.#weighChip(seen, view, flatMiss);
    const setOff = kickable && wasResting && !chipFits && this.#flat.speed >= RESTING_SPEED;
    if (setOff || (flatMiss > MISFIT && !chipFits)) this.#restart(seen, view, model, kickable);
    else if (flatMiss > MISFIT) this.#flat.loosen(JUMP_SPREAD, 1);
    const sinceKick = view.time - this.struck;
    if (sinceKick < MEASURING_TIME) {
      const kickSpeed = this.#flat.speed + model.slideDeceleration * sinceKick;
      this.#flat.rollSpeed = Math.min(this.#flat.speed, kickSpeed * model.rollShare);
    }
    this.#last = seen;
    this.#lastTime = view.time;
  }

  /** Whether a chip still explains the track. */
  #weighChip(seen: Vec, view: View, flatMiss: number): boolean {
    const chip = this.#chip;
    const chipMiss = chip.correct(seen, view);
    this.#chipMisfits = chipMiss > MISFIT ? this.#chipMisfits + 1 : 0;
    this.#evidence += Math.min(flatMiss, MISFIT) - Math.min(chipMiss, MISFIT);
    if (!this.#chipBelieved && this.#evidence > CHIP_EVIDENCE) {
      const slope = (chip.verticalSpeed + 9.81 * (view.time - this.struck)) / chip.speed;
      this.#chipBelieved = slope > LEAST_SLOPE && slope < STEEPEST_SLOPE && chip.height > 0;
    }
    // A believed chip survives a bounce that comes a little early or late.
    const patience = this.#chipBelieved ? 2 : 0;
    if (this.#chipMisfits > patience || this.#evidence < FLAT_EVIDENCE) {
      this.#chipPossible = this.#chipBelieved = false;
    } else if (this.#chipMisfits > 0) chip.loosen(JUMP_SPREAD, 1);
    return this.#chipPossible;
  }

  #restart(seen: Vec, view: View, model: BallModel, kickable: boolean): void {
    const step = subtract(seen, this.#last);
    const gap = Math.max(view.time - this.#lastTime, 0.01);
    this.#flat.place(view.time, seen, scale(step, 1 / gap), POSITION_SPREAD, KICK_SPREAD);
    if (!kickable) return;
    // The kick fell somewhere in the gap, but a hidden ball may have lain still for most of it.
    const flown = Math.min(gap / 2, distance(seen, this.#last) / TYPICAL_CLIMB + 0.01);
    const spread = JUMP_SPREAD + flown * TYPICAL_CLIMB / 2;
    this.struck = view.time - flown;
    this.#chip.place(this.struck, this.#last, ZERO, spread, KICK_SPREAD);
    this.#chip.lift(TYPICAL_CLIMB, spread, CLIMB_SPREAD);
    this.#chip.advance(view, model, false);
    this.#chip.correct(seen, view);
    this.#chipPossible = true;
    this.#evidence = this.#chipMisfits = 0;
  }
}
const POSITION_SPREAD = 0.005;
