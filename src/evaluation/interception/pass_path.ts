/** The ball's true way in a recorded pass. The tracked ball lags at the kick and bends in a chip. */
import { minBy } from "../../core/statistics.ts";
import { advance, clamp, distance, towards, type Vec } from "../../core/vec.ts";
import {
  ballDistanceAfter,
  DEFAULT_BALL_MODEL,
  GRAVITY,
  kickedRun,
} from "../../game/ball_model.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import { sceneAt } from "../../kicks/tracks.ts";
import { STEP } from "../../sim/physics/bodies.ts";
import { DEFAULT_WORLD_OPTIONS } from "../../world/world.ts";

// Tuning
/** The kick speeds, in m/s, between which the recorded one is sought. */
const KICK_SPEEDS = { slowest: 0, fastest: 20 };
const BISECTIONS = 16;

export interface BallPoint extends Vec {
  readonly height: number;
}

/** The ball on its line, `age` seconds after the strike. */
interface Progress {
  readonly age: number;
  readonly along: number;
  readonly height: number;
}

/** A kick is timed by the frames that show it, but tracks are carried on by the cameras' delay. */
export function strikeTime({ kick }: Pick<RecordedKick, "kick">): number {
  return kick - DEFAULT_WORLD_OPTIONS.visionDelay;
}

function trackedFlight(pass: RecordedKick): Progress[] {
  return [...pass.tracks.times].flatMap((time, sample) => {
    const ball = time > pass.kick ? sceneAt(pass.tracks, sample).ball : null;
    if (ball === null) return [];
    const along = distance(pass.spot, ball.position);
    return { age: time - strikeTime(pass), along, height: ball.height };
  });
}

function flatPass(span: number, duration: number): (age: number) => Progress {
  const reach = (speed: number, age: number): number =>
    ballDistanceAfter(DEFAULT_BALL_MODEL, kickedRun(DEFAULT_BALL_MODEL, speed), age);
  let { slowest, fastest } = KICK_SPEEDS;
  for (let round = 0; round < BISECTIONS; round++) {
    const speed = (slowest + fastest) / 2;
    if (reach(speed, duration) < span) slowest = speed;
    else fastest = speed;
  }
  return (age) => ({ age, along: reach(slowest, age), height: 0 });
}

/** The first hop is the arc through the highest sighting, and the bounces are as they were seen. */
function chippedPass(
  span: number,
  duration: number,
  top: Progress,
  tracked: readonly Progress[],
): (age: number) => Progress {
  const airTime = top.age + 2 * top.height / (GRAVITY * top.age);
  const flown = Math.min(airTime, duration);
  const landing = airTime < duration ? clamp(top.along / top.age * airTime, 0, span) : span;
  return (age) =>
    age <= airTime
      ? { age, along: landing * age / flown, height: GRAVITY * age * (airTime - age) / 2 }
      : {
        age,
        along: landing + (span - landing) * (age - flown) / (duration - flown),
        height: minBy(tracked, (seen) => Math.abs(seen.age - age))!.height,
      };
}

/** The ball at each step after the strike: straight to the reception, in the recorded time. */
export function passPath(pass: RecordedKick, reception: Vec): BallPoint[] {
  const { spot, kick, end, chip } = pass;
  const steps = Math.max(1, Math.round((end - kick) / STEP));
  const span = distance(spot, reception);
  const tracked = chip ? trackedFlight(pass) : [];
  const top = minBy(tracked, ({ height }) => -height);
  const progressAt = top && top.height > 0
    ? chippedPass(span, steps * STEP, top, tracked)
    : flatPass(span, steps * STEP);
  return Array.from({ length: steps }, (_, step) => {
    const { along, height } = progressAt((step + 1) * STEP);
    return { ...advance(spot, towards(spot, reception), along), height };
  });
}
