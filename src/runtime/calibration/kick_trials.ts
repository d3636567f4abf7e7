/** Kicks the ball again and again: at a wall if it can, so that the ball comes back by itself. */
import { minBy } from "../../core/statistics.ts";
import { cross, distance, dot, fromAngle, subtract } from "../../core/vec.ts";
import { chipSpeedFor } from "../../game/ball_model.ts";
import {
  aimFor,
  drawIn,
  getBehindBall,
  KICK_BERTH,
  type KickLane,
  NEAR_KICKER,
  restingBall,
  retrieve,
  strike,
} from "./ball_handling.ts";
import { fitChips, fitFlatKicks, fitKickLine, type FlatKicks, type KickTrack } from "./kick_fit.ts";
import type { Pilot, Steps } from "./pilot.ts";
import { byCamera } from "./sightings.ts";

export interface MeasuredKick {
  readonly asked: number;
  readonly speed: number;
  /** The standard error of `speed`. */
  readonly error: number;
}

export interface KickSeries {
  kicks: MeasuredKick[];
  /** Why there are no more, where that is not just that there are enough. */
  hindrance: string | null;
}

export interface KickFits {
  readonly flat: KickSeries;
  readonly chip: KickSeries;
  readonly carpet: FlatKicks | null;
}

/** What the kicks need from whoever runs them. */
export interface KickHost {
  report(stage: string): void;
  /** The robot's latest report, from 0 to 1; null if it gives none. */
  charge(): number | null;
  /** Holds the robot until the ball is `ready` and nobody is near. Returns false if it never is. */
  fetchBall(ready: () => boolean): Steps<boolean>;
  /** Seconds so far, less those spent waiting for the operator's word. */
  elapsed(): number;
}

// Tuning
/** Ball speeds as shares of the fastest, in the order tried. Fast kicks vary most. */
const SHARES = {
  flat: [0.35, 0.65, 0.92, 0.92, 0.92, 0.92, 0.35, 0.92, 0.92],
  chip: [0.5, 0.8, 0.9, 0.5, 0.9, 0.9],
};
/** Seconds into the run after which no kick is begun, once each line has enough to go on. */
const TIME_UP = { seconds: 104, flatShare: 0.5 };
export const FEWEST_KICKS = 3;
/** No kick is asked to be more than this many times the hardest so far. */
const KICK_GROWTH = 1.9;
/** A line needs one kick that is this many times as hard as another. */
const LEAST_SPREAD = 1.3;
/** Kicks of one kind that may fail to fire or to be measured. */
const MOST_FAILURES = 3;
/** Tries at drawing a ball in. The dribbler lets go of it whenever the robot is stopped. */
const MOST_DRAWS = 2;
/** Metres of run that serve best: a `hard` flat kick comes back off a near wall, and others stop. */
const BEST_RUN = { hard: 1.7, other: 3.2, hardShare: 0.5 };
/** Seconds of charging: for a robot that reports no charge, and the most for one that does. */
const CHARGING = { blind: 2.5, longest: 6, full: 0.95 };
/** Sightings of a kick count from this many metres on, for this long, and while this near its line. */
const TRACK = { from: 0.08, duration: 2, fewest: 8, spread: { flat: 0.2, chip: 0.7 } };
/** Metres by which a kick's sightings may miss its fit. */
const WORST_MISS = 0.012;

type Kind = keyof typeof SHARES;

export function isSpread(kicks: readonly MeasuredKick[]): boolean {
  const asked = kicks.map((kick) => kick.asked);
  return Math.max(...asked) >= LEAST_SPREAD * Math.min(...asked);
}

/** The sightings of the ball on its way out; null where there are too few. */
function trackOf(pilot: Pilot, { ball, heading, run }: KickLane, kind: Kind): KickTrack | null {
  const direction = fromAngle(heading);
  const sightings = [];
  const furthest = new Map<number, number>();
  for (const { balls, ...frame } of pilot.balls) {
    const onCourse = balls.filter((seen) => {
      const offset = subtract(seen, ball), along = dot(offset, direction);
      return along > TRACK.from && Math.abs(cross(direction, offset)) < along * TRACK.spread[kind];
    });
    const last = furthest.get(frame.camera) ?? 0;
    const seen = minBy(onCourse, (each) => Math.abs(distance(each, ball) - last));
    if (seen === undefined) continue;
    const reach = distance(seen, ball);
    // A false ball at the robot's own dribbler is no rebound.
    if (reach < Math.min(last, NEAR_KICKER)) continue;
    const late = frame.received - (sightings[0]?.received ?? Infinity) > TRACK.duration;
    if (late || (kind === "flat" && (reach > run || reach < last - TRACK.from / 4))) break;
    furthest.set(frame.camera, reach);
    if (kind === "flat" || pilot.mounts.has(frame.camera)) sightings.push({ ...frame, ...seen });
  }
  if (sightings.length < TRACK.fewest) return null;
  return { start: ball, tracks: byCamera(sightings, sightings[0]!.received) };
}

class KickTrials {
  readonly series: Record<Kind, KickSeries> = {
    flat: { kicks: [], hindrance: null },
    chip: { kicks: [], hindrance: null },
  };
  carpet: FlatKicks | null = null;
  readonly #tracks: Record<Kind, KickTrack[]> = { flat: [], chip: [] };
  readonly #began: number;
  readonly #failures = { flat: 0, chip: 0 };
  #chargingSince: number;

  constructor(readonly pilot: Pilot, readonly host: KickHost) {
    this.#chargingSince = pilot.now;
    this.#began = host.elapsed();
    const { limits, instantKicker } = pilot.profile;
    if (pilot.mounts.size === 0) this.#end(["chip"], "vision does not say where its cameras hang");
    if (limits.kickSpeed === 0) this.#end(["flat"], "its kick-speed is 0");
    if (limits.chipSpeed === 0) this.#end(["chip"], "it cannot chip");
    if (instantKicker) this.#end(["flat", "chip"], "this codec cannot set a kick's strength");
    if (pilot.world.ball === null) this.#end(["flat", "chip"], "vision sees no ball");
  }

  *run(): Steps {
    for (let kind = this.#next(); kind !== undefined; kind = this.#next()) {
      for (let tries = 0; tries < MOST_DRAWS && this.#aim(kind) === null; tries++) {
        yield* drawIn(this.pilot);
      }
      const aim = this.#aim(kind);
      yield* aim ? this.#kick(kind, aim) : this.#fetch(kind);
    }
  }

  #aim(kind: Kind): KickLane | null {
    const hard = kind === "flat" && this.#share(kind) > BEST_RUN.hardShare;
    return aimFor(this.pilot, hard ? BEST_RUN.hard : BEST_RUN.other);
  }

  #share(kind: Kind): number {
    return SHARES[kind][this.series[kind].kicks.length]!;
  }

  *#fetch(kind: Kind): Steps {
    const back = yield* this.host.fetchBall(() => this.#aim(kind) !== null);
    if (!back) this.#end(["flat", "chip"], "the ball was out of the robot's reach");
    this.#chargingSince = this.pilot.now;
  }

  /** Flat kicks come first, and get their share of the time that is left. */
  #next(): Kind | undefined {
    const flatsEnd = this.series.chip.hindrance === null
      ? this.#began + TIME_UP.flatShare * (TIME_UP.seconds - this.#began)
      : TIME_UP.seconds;
    return (["flat", "chip"] as const).find((kind) => {
      const { kicks, hindrance } = this.series[kind];
      const late = this.host.elapsed() > (kind === "flat" ? flatsEnd : TIME_UP.seconds);
      const enough = late && kicks.length >= FEWEST_KICKS && isSpread(kicks);
      return hindrance === null && kicks.length < SHARES[kind].length && !enough;
    });
  }

  #end(kinds: readonly Kind[], why: string): void {
    for (const kind of kinds) this.series[kind].hindrance ??= why;
  }

  /** What to ask for. A kicker that has proved strong is asked for less. */
  #speedFor(kind: Kind, { run }: KickLane): number {
    const { kickSpeed, chipSpeed } = this.pilot.profile.limits;
    const { kicks } = this.series[kind];
    const limit = kind === "flat" ? kickSpeed : chipSpeed;
    const room = kind === "flat" ? Infinity : chipSpeedFor(run - KICK_BERTH);
    const wanted = Math.min(this.#share(kind) * limit, room);
    const nearest = minBy(kicks, ({ speed }) => Math.abs(speed - wanted));
    if (nearest === undefined) return wanted;
    const boldest = KICK_GROWTH * Math.max(...kicks.map(({ asked }) => asked));
    const { slope, intercept } = fitKickLine(kicks);
    const byLine = kicks.length > 1 && slope > 1 ? (wanted - intercept) / slope : Infinity;
    return Math.min(limit, boldest, byLine, wanted * nearest.asked / nearest.speed);
  }

  *#kick(kind: Kind, aim: KickLane): Steps {
    const { pilot, host } = this;
    const asked = this.#speedFor(kind, aim);
    host.report(`${kind === "flat" ? "kicking" : "chipping"} at ${asked.toFixed(1)} m/s`);
    const charging = { charge: true };
    if (!(yield* getBehindBall(pilot, aim))) {
      // A ball that moves by itself may be in somebody's hand.
      yield* this.#fetch(kind);
      return this.#fail(kind, "the robot could not line up behind the ball");
    }
    while (!this.#isCharged()) yield charging;
    const from = { ...aim, ball: restingBall(pilot) ?? aim.ball };
    pilot.balls = [];
    const kick = { ...charging, kickSpeed: asked, chip: kind === "chip" };
    const left = yield* strike(pilot, from, kick);
    this.#chargingSince = pilot.now;
    yield* retrieve(pilot);
    if (!left) return this.#fail(kind, "the kicker did not fire");
    const track = trackOf(pilot, from, kind);
    if (track === null || !this.#measure(kind, asked, track)) {
      this.#fail(kind, "vision did not show the ball's path well enough");
    }
  }

  #isCharged(): boolean {
    const time = this.pilot.now - this.#chargingSince, charge = this.host.charge();
    return charge === null
      ? time > CHARGING.blind
      : charge >= CHARGING.full || time > CHARGING.longest;
  }

  #fail(kind: Kind, why: string): void {
    if (++this.#failures[kind] >= MOST_FAILURES) this.#end([kind], why);
  }

  /** Returns whether the kick was sound enough to keep. Each one sharpens those before it. */
  #measure(kind: Kind, asked: number, track: KickTrack): boolean {
    const series = this.series[kind];
    const tracks = [...this.#tracks[kind], track];
    const carpet = kind === "flat" ? fitFlatKicks(tracks) : null;
    const speeds = carpet?.speeds ?? fitChips(tracks, this.pilot.mounts);
    if (!speeds.every(({ miss }) => miss < WORST_MISS)) return false;
    this.#tracks[kind] = tracks;
    this.carpet = carpet ?? this.carpet;
    series.kicks = speeds.map(({ value: speed, error }, at) => (
      { asked: series.kicks[at]?.asked ?? asked, speed, error }
    ));
    return true;
  }
}

export function* measureKicks(pilot: Pilot, host: KickHost): Steps<KickFits> {
  const trials = new KickTrials(pilot, host);
  yield* trials.run();
  return { ...trials.series, carpet: trials.carpet };
}
