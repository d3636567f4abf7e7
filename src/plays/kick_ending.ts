/** Follows the ball from a free kick to its next touch, and says what came of it. */
import type { League } from "../core/field.ts";
import { distance, length, type Vec } from "../core/vec.ts";
import { isWithinLines } from "../world/bounds.ts";
import type { History } from "../world/history.ts";
import { turnPoint } from "../world/scene.ts";
import type { BallState, Touch, WorldState } from "../world/state.ts";
import type { Episode, FreeKickSetting, Outcome } from "./episode.ts";

export type Ending = Pick<Episode, "end" | "outcome" | "receiver" | "reception" | "chip">;

interface Limits {
  /** Metres from the spot within which the kicker's own touches are part of the kick. */
  readonly kickLength: number;
  /** Metres past a line at which the ball is surely out. */
  readonly outMargin: number;
  /** Metres beside a post that still count as a shot at goal. */
  readonly postMargin: number;
  /** m/s. A ball towards goal is a shot above the first, and a ball has died below the second. */
  readonly shotSpeed: number;
  readonly deadSpeed: number;
}

const LIMITS: Readonly<Record<League, Limits>> = {
  ssl: { kickLength: 0.5, outMargin: 0.05, postMargin: 0.3, shotSpeed: 4.5, deadSpeed: 0.1 },
  sim2d: { kickLength: 2, outMargin: 0.1, postMargin: 2, shotSpeed: 20, deadSpeed: 0.3 },
};

/** Seconds that a pass may take. */
const LONGEST_PASS = 6;
/** Seconds for which the ball must stay out or still, as a touch is known only this late. */
const SETTLING_TIME = 0.35;
/** Seconds in the air that make a kick a chip. */
const CHIP_TIME = 0.15;
/** Seconds after the kick at which its direction and speed are taken. */
const AIM_TIME = 0.1;

export class KickEnding {
  readonly #setting: FreeKickSetting;
  readonly #kicker: number;
  readonly #kick: number;
  readonly #limits: Limits;
  #now: number;
  #airTime = 0;
  #topSpeed = 0;
  /** The ball's places in the attack frame, from the kick on. */
  #last: Vec;
  #outSince: { readonly time: number; readonly place: Vec } | null = null;
  #stillSince: number | null = null;

  constructor(setting: FreeKickSetting, kicker: number, kick: number) {
    this.#setting = setting;
    this.#kicker = kicker;
    this.#kick = this.#now = kick;
    this.#limits = LIMITS[setting.field.league];
    this.#last = setting.spot;
  }

  /** Null while the ball is still on its way. */
  follow({ time, ball }: WorldState, history: History): Ending | null {
    if (ball !== null) this.#see(ball, time);
    this.#now = time;
    const touch = history.touches.find((touch) => this.#ends(touch));
    if (touch !== undefined) return this.#touched(touch);
    const settled = this.#outSince?.time ?? this.#stillSince ?? time;
    const over = time - settled > SETTLING_TIME || time - this.#kick > LONGEST_PASS;
    return over ? this.cutShort() : null;
  }

  /** The ending when play stops, or the input does. */
  cutShort(): Ending {
    const out = this.#outSince;
    if (out === null) return this.#ending(this.#stillSince ?? this.#now, "unknown");
    const atGoalLine = out.place.x > this.#setting.field.length / 2;
    return this.#ending(out.time, atGoalLine && this.#isAtGoal(out.place) ? "shot" : "out");
  }

  #see(ball: BallState, time: number): void {
    const { field, turned } = this.#setting;
    const speed = length(ball.velocity);
    this.#last = turnPoint(ball.position, turned);
    if (ball.landing !== null) this.#airTime += time - this.#now;
    if (time - this.#kick > AIM_TIME) this.#topSpeed = Math.max(this.#topSpeed, speed);
    const inside = isWithinLines(this.#last, field, this.#limits.outMargin);
    if (!inside) this.#outSince ??= { time, place: this.#last };
    // A chip seems to leave the field until its height is known; a real exit may rebound.
    else if (ball.landing !== null || this.#outSince?.time! - this.#kick < 1) this.#outSince = null;
    const hidden = time - ball.lastSeen > AIM_TIME;
    const still = speed < this.#limits.deadSpeed && !hidden;
    this.#stillSince = still ? this.#stillSince ?? time : null;
  }

  #ends({ colour, id, time, position }: Touch): boolean {
    const { turned, spot } = this.#setting;
    if (time <= this.#kick) return false;
    if (this.#outSince !== null && time > this.#outSince.time + AIM_TIME) return false;
    const byKicker = colour === this.#setting.colour && id === this.#kicker;
    return !byKicker || distance(turnPoint(position, turned), spot) > this.#limits.kickLength;
  }

  #touched({ colour, id, time, position }: Touch): Ending {
    const { turned, field } = this.#setting;
    const place = turnPoint(position, turned);
    if (colour === this.#setting.colour) {
      return id === this.#kicker
        ? this.#ending(time, "unknown")
        : { ...this.#ending(time, "pass"), receiver: id, reception: place };
    }
    const saved = place.x > field.length / 2 - field.defenceDepth &&
      Math.abs(place.y) < field.defenceWidth / 2;
    const shot = this.#isAtGoal(place) && (saved || this.#topSpeed > this.#limits.shotSpeed);
    return this.#ending(time, shot ? "shot" : "intercepted");
  }

  /** Whether the line from the spot through this place meets the goal. */
  #isAtGoal(place: Vec): boolean {
    const { spot, field } = this.#setting;
    if (place.x <= spot.x) return false;
    const y = spot.y + (place.y - spot.y) * (field.length / 2 - spot.x) / (place.x - spot.x);
    return Math.abs(y) < field.goalWidth / 2 + this.#limits.postMargin;
  }

  #ending(end: number, outcome: Outcome): Ending {
    return { end, outcome, receiver: null, reception: null, chip: this.#airTime > CHIP_TIME };
  }
}
