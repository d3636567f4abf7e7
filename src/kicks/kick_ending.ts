/** Follows the ball from a kick to its next touch, and says what came of it. */
import { minBy } from "../core/statistics.ts";
import { distance, length, subtract, type Vec } from "../core/vec.ts";
import { turnPoint } from "../game/attack_frame.ts";
import { COLOURS } from "../game/colour.ts";
import type { League } from "../game/field.ts";
import { goalLineCrossing, inDefenceArea, isWithinLines, theirGoal } from "../game/pitch.ts";
import type { BallState, StruckBall, Touch, WorldState } from "../game/state.ts";
import type { History } from "../world/history.ts";
import type { Outcome, RecordedKick, StruckKick } from "./episode.ts";
import { FILTER_LAG, KickGauge } from "./kick_gauge.ts";

export type KickResult = Pick<
  RecordedKick,
  "end" | "outcome" | "receiver" | "reception" | "chip" | "speed"
>;

interface Thresholds {
  /** Metres from the spot within which the kicker's own touches are part of the kick. */
  readonly kickLength: number;
  /** Metres within which a kicker that reaches the ball again has only dribbled. */
  readonly dribbleLength: number;
  /** Metres past a line at which the ball is surely out. */
  readonly outMargin: number;
  /** Metres beside a post that still count as a shot at goal. */
  readonly postMargin: number;
  /** m/s. A ball towards goal is a shot above the first, and a ball has died below the second. */
  readonly shotSpeed: number;
  readonly deadSpeed: number;
  /** Metres from a robot's centre within which a dead ball has reached it. */
  readonly reach: number;
}

// Tuning
const THRESHOLDS: Readonly<Record<League, Thresholds>> = {
  ssl: {
    kickLength: 0.5,
    dribbleLength: 1,
    outMargin: 0.04,
    postMargin: 0.3,
    shotSpeed: 5,
    deadSpeed: 0.1,
    reach: 0.25,
  },
  sim2d: {
    kickLength: 2,
    dribbleLength: 20,
    outMargin: 0.08,
    postMargin: 2,
    shotSpeed: 20,
    deadSpeed: 0.3,
    reach: 1,
  },
};

/** Seconds that a pass may take. */
const LONGEST_PASS = 6;
/** Seconds for which the ball must stay out or still, as a touch is known only this late. */
const SETTLING_TIME = 0.35;
/** Seconds in which a kicker that has only nudged the ball may still strike it. */
const NUDGE_TIME = 2;
/** Seconds after a kick in which a touch is believed only if the ball then leaves its course. */
const CATCHING_UP = 0.2;
/** A stoppage shorter than this, in seconds, was called in error, and the pass goes on. */
const BRIEF_STOPPAGE = 1.5;
/** Seconds by which the tracks and the referee may disagree about the order of events. */
const TIME_DOUBT = 0.1;
/** Metres by which the place below a flying ball may be misjudged. */
const FLIGHT_DOUBT = 0.3;

export class KickEnding {
  readonly #setting: StruckKick;
  readonly #kicker: number;
  readonly #kick: number;
  readonly #thresholds: Thresholds;
  readonly #gauge: KickGauge;
  /** Metres from the spot at which the ball was last seen or touched. */
  #travel = 0;
  #keptByKicker = false;
  #now: number;
  #topSpeed = 0;
  #out: { readonly time: number; readonly place: Vec } | null = null;
  #stillSince: number | null = null;
  #stoppedSince: number | null = null;

  constructor(setting: StruckKick) {
    this.#setting = setting;
    this.#kicker = setting.kicker;
    this.#kick = this.#now = setting.kick;
    this.#thresholds = THRESHOLDS[setting.field.league];
    this.#gauge = new KickGauge(setting.kick);
  }

  /** Null while the ball is still on its way. */
  follow(world: WorldState, history: History): KickResult | null {
    const { time, ball, game } = world;
    this.#stoppedSince = game.ballInPlay ? null : this.#stoppedSince ?? time;
    const { touches, strike } = history;
    if (strike && this.includes(strike)) this.#gauge.strike = strike;
    if (ball !== null) {
      this.#see(ball, time);
      this.#gauge.see(ball, world);
    }
    this.#now = time;
    const ends = touches.filter((touch) => this.#ends(touch));
    if (strike && this.#ends(strike)) ends.push(strike);
    const touch = minBy(ends, ({ time }) => time) ?? this.#arrival(world, history);
    if (touch !== undefined) {
      // While the filter catches up with a kick, any robot beside the ball seems to touch it.
      const doubted = touch.time - this.#kick < CATCHING_UP && time - touch.time < 2 * FILTER_LAG;
      if (doubted && !(strike && this.#ends(strike))) return null;
      return touch.time > (this.#stoppedSince ?? time) ? this.cutShort() : this.#touched(touch);
    }
    const over = time - (this.#out?.time ?? this.#stillSince ?? time) > SETTLING_TIME ||
      time - (this.#stoppedSince ?? time) > BRIEF_STOPPAGE || time - this.#kick > LONGEST_PASS;
    return over ? this.cutShort() : null;
  }

  /** Whether the strike is this kick's own, as when a free kick's taker first nudges the ball. */
  includes(strike: StruckBall): boolean {
    const late = strike.time - this.#kick;
    return late > -2 * TIME_DOUBT && late < (this.#setting.restart ? NUDGE_TIME : TIME_DOUBT) &&
      this.#isOwn(strike);
  }

  /** Whether the ball only went a little way: in a dribble, or in a scrum. Restarts always count. */
  wasNoKick({ outcome }: KickResult): boolean {
    const { restart } = this.#setting;
    if (restart === "freeKick" || restart === "kickoff" || outcome === "shot") return false;
    const { kickLength, dribbleLength } = this.#thresholds;
    return this.#travel < (this.#keptByKicker ? dribbleLength : kickLength);
  }

  /** The ending where the next kick comes before any other sign of one. */
  endedBy(next: StruckBall): KickResult {
    const inPlay = this.#out === null && this.#stoppedSince === null && next.time > this.#kick;
    return inPlay ? this.#touched(next) : this.cutShort();
  }

  /** The ending with no touch: the ball went out or died, play stopped, or the input did. */
  cutShort(): KickResult {
    const out = this.#out;
    const latest = Math.max(this.#kick, this.#stoppedSince ?? this.#now);
    const shot = out !== null && out.place.x > theirGoal(this.#setting.field).x &&
      this.#isAtGoal(out.place);
    // A chip is known to be in the goal only once it has come down, which is after the whistle.
    if (out === null || (out.time > latest + TIME_DOUBT && !(shot && this.#gauge.chip))) {
      return this.#ending(Math.min(this.#stillSince ?? latest, latest), "unknown");
    }
    return this.#ending(Math.min(out.time, latest), shot ? "shot" : "out");
  }

  #see(ball: BallState, time: number): void {
    const { field, turned, spot } = this.#setting;
    const { outMargin, deadSpeed, kickLength } = this.#thresholds;
    const speed = length(ball.velocity);
    const flying = ball.landing !== null;
    this.#travel = distance(turnPoint(ball.position, turned), spot);
    // The first few detections give a wild speed.
    if (time - this.#kick > TIME_DOUBT) this.#topSpeed = Math.max(this.#topSpeed, speed);
    if (!isWithinLines(field, ball.position, -outMargin - (flying ? FLIGHT_DOUBT : 0))) {
      this.#out ??= { time, place: turnPoint(ball.position, turned) };
    } else if (flying || time - (this.#out?.time ?? time) < TIME_DOUBT) {
      // A chip seems to leave the field until its height is known. A rebound from a wall stays out.
      this.#out = null;
    }
    const nudged = time - this.#kick < NUDGE_TIME && this.#travel < kickLength;
    const still = speed < deadSpeed && time - ball.lastSeen < TIME_DOUBT && !nudged;
    this.#stillSince = still ? this.#stillSince ?? time : null;
  }

  #isOwn({ colour, id, position }: Touch): boolean {
    const { turned, spot } = this.#setting;
    return colour === this.#setting.colour && id === this.#kicker &&
      distance(turnPoint(position, turned), spot) <= this.#thresholds.kickLength;
  }

  #ends(touch: Touch): boolean {
    const { time } = touch;
    return time > this.#gauge.freeUntil &&
      time <= (this.#out?.time ?? time) + TIME_DOUBT &&
      !this.#isOwn(touch);
  }

  /** A ball that dies at a robot has reached it, though no change in its motion shows a touch. */
  #arrival({ time, ball }: WorldState, history: History): Touch | undefined {
    const since = this.#stillSince;
    if (ball === null || since === null || time - since <= SETTLING_TIME) return undefined;
    const robots = history.robotsAt(time);
    const near = COLOURS.flatMap((colour) =>
      robots[colour].map(({ id, position }) => ({
        colour,
        id,
        gap: distance(position, ball.position),
      }))
    );
    const robot = minBy(near, ({ gap }) => gap);
    if (robot === undefined || robot.gap > this.#thresholds.reach) return undefined;
    const touch = { colour: robot.colour, id: robot.id, time: since, position: ball.position };
    return this.#ends(touch) ? touch : undefined;
  }

  #touched({ colour, id, time, position }: Touch): KickResult {
    const { turned, field } = this.#setting;
    const place = turnPoint(position, turned);
    this.#travel = distance(place, this.#setting.spot);
    if (colour === this.#setting.colour) {
      this.#keptByKicker = id === this.#kicker;
      return id === this.#kicker
        ? this.#ending(time, "unknown")
        : { ...this.#ending(time, "pass"), receiver: id, reception: place };
    }
    const saved = inDefenceArea(field, 1, place, 0);
    const hard = this.#topSpeed > this.#thresholds.shotSpeed && !this.#gauge.chip;
    const shot = this.#isAtGoal(place) && (saved || hard);
    return this.#ending(time, shot ? "shot" : "intercepted");
  }

  /** Whether the line from the spot through this place meets the goal. */
  #isAtGoal(place: Vec): boolean {
    const { spot, field } = this.#setting;
    const crossing = goalLineCrossing(field, spot, subtract(place, spot));
    const reach = field.goalWidth / 2 + this.#thresholds.postMargin;
    return crossing !== null && Math.abs(crossing.y) < reach;
  }

  #ending(end: number, outcome: Outcome): KickResult {
    const { chip, speed } = this.#gauge;
    return { end, outcome, receiver: null, reception: null, chip, speed };
  }
}
