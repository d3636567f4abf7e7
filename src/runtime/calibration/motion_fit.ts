/** Fits how a robot answers a step in its speed, along a line or on the spot. */
import { mean, minBy } from "../../core/statistics.ts";
import { clamp } from "../../core/vec.ts";
import { leastSquares, softened, type Unknown } from "./least_squares.ts";

/** A speed that was asked for from rest, and then a stop. Units are metres or radians. */
export interface StepTrial {
  /** Positive: places are measured in its direction. */
  readonly speed: number;
  readonly duration: number;
  /** One for each camera. Times count from when the step's first frame left. */
  readonly tracks: readonly (readonly { readonly time: number; readonly place: number }[])[];
}

export interface MotionModel {
  /** Seconds from a frame until vision shows the first of its effect. */
  readonly delay: number;
  /** The time constant with which the speed then follows a small change. */
  readonly response: number;
  readonly acceleration: number;
  readonly braking: number;
  /** The share of a speed asked for that the robot makes. */
  readonly gain: number;
  readonly top: number;
}

export interface MotionFit extends MotionModel {
  readonly errors: MotionModel;
  /** How far the sightings lie from the model. */
  readonly miss: number;
  /** The highest speed that was reached. */
  readonly peak: number;
  /** Whether `top` was held while more was asked for. Otherwise it says nothing. */
  readonly toppedOut: boolean;
}

// Tuning
/** Seconds in one step of the model. */
const MODEL_STEP = 0.004;
/** A top speed counts once it has been held for this long, with this many times it asked for. */
const PLATEAU = { time: 0.3, asked: 1.06, reached: 0.99 };
/** For driving, in metres. The figures for turning are `scale` times these. */
const USUAL_MISS = 0.015;
const ACCELERATION = { start: 2.5, low: 0.1, high: 25 };
/** Seconds. */
const RESPONSES = [0.02, 0.12];
/** Seconds over which a speed is read off a track. */
const SPEED_WINDOW = 0.2;

interface Course {
  /** One for each model step. */
  readonly places: readonly number[];
  readonly peak: number;
  /** Seconds spent at the top speed. */
  readonly plateau: number;
}

/** What the model does, until it is at rest again. */
export function courseOf(model: MotionModel, speed: number, duration: number): Course {
  const { acceleration, braking, gain, top } = model;
  const share = 1 - Math.exp(-MODEL_STEP / model.response);
  const places = [0];
  let wanted = 0, made = 0, peak = 0, plateau = 0;
  for (let time = 0; time < duration || made > 1e-3; time += MODEL_STEP) {
    wanted += share * (gain * speed * clamp((duration - time) / MODEL_STEP, 0, 1) - wanted);
    const lack = Math.min(wanted, top) - made;
    const change = clamp(lack, -braking * MODEL_STEP, acceleration * MODEL_STEP);
    places.push(places.at(-1)! + (made + change / 2) * MODEL_STEP);
    made += change;
    peak = Math.max(peak, made);
    if (made > PLATEAU.reached * top && wanted > PLATEAU.asked * top) plateau += MODEL_STEP;
  }
  return { places, peak, plateau };
}

function placeAt({ places }: Course, time: number): number {
  const step = clamp(time / MODEL_STEP, 0, places.length - 1);
  const before = places[Math.floor(step)]!;
  return before + (places[Math.ceil(step)]! - before) * (step % 1);
}

function fastestSeen({ tracks }: StepTrial): number {
  const speeds = tracks.flatMap((track) =>
    track.map((from) => {
      const to = track.find(({ time }) => time > from.time + SPEED_WINDOW);
      return to ? (to.place - from.place) / (to.time - from.time) : 0;
    })
  );
  return Math.max(0, ...speeds);
}

/** `delay` is a first guess. `scale` is 1 for driving, and radians to the metre for turning. */
export function fitMotion(trials: readonly StepTrial[], delay: number, scale: number): MotionFit {
  const { start, low, high } = ACCELERATION;
  const rate = { start: start * scale, low: low * scale, high: high * scale };
  const seen = Math.max(...trials.map(fastestSeen));
  const asked = Math.max(...trials.map(({ speed }) => speed));
  const unknowns: Record<keyof MotionModel, Unknown> = {
    delay: { start: delay, low: 0, high: 1 },
    response: { start: 0, low: 0.001, high: 0.5 },
    acceleration: rate,
    braking: rate,
    gain: { start: 1, low: 0.5, high: 1.5 },
    top: { start: 1.02 * seen, low: 0.9 * seen, high: 2 * Math.max(asked, seen) },
  };
  const modelOf = (values: readonly number[]): MotionModel =>
    Object.fromEntries(
      Object.keys(unknowns).map((name, at) => [name, values[at]!]),
    ) as Record<keyof MotionModel, number>;
  const missesAt = (values: readonly number[]): number[] => {
    const model = modelOf(values);
    return trials.flatMap(({ speed, duration, tracks }) => {
      const course = courseOf(model, speed, duration);
      return tracks.flatMap((track) => {
        const misses = track.map(({ time, place }) => place - placeAt(course, time - model.delay));
        const offset = mean(misses);
        return misses.map((each) => softened(each - offset, USUAL_MISS * scale));
      });
    });
  };
  // A slow response can pass for a delay and a low acceleration, so the search starts from both.
  const solutions = RESPONSES.map((start) =>
    leastSquares(
      Object.values({ ...unknowns, response: { ...unknowns.response, start } }),
      missesAt,
    )
  );
  const { values, errors, miss } = minBy(solutions, ({ miss }) => miss)!;
  const model = modelOf(values);
  const courses = trials.map(({ speed, duration }) => courseOf(model, speed, duration));
  return {
    ...model,
    errors: modelOf(errors),
    miss,
    peak: Math.max(...courses.map(({ peak }) => peak)),
    toppedOut: courses.some(({ plateau }) => plateau > PLATEAU.time),
  };
}
