/** Learns how fast the ball slows on this carpet, since vision often states nothing, or a guess. */
import { median } from "../../core/statistics.ts";
import { type BallModel, DEFAULT_BALL_MODEL } from "../../game/ball_model.ts";
import type { View } from "../vision/camera.ts";
import type { BallSighting } from "./ball_tracker.ts";
import { FreeRun } from "./free_run.ts";

// Tuning
/** A run is measured after this many seconds, and ends at a gap of this many. */
const RUN = { longest: 1.2, gap: 0.15 };
/** m/s. A slower ball wanders with the carpet's grain, and is about to stop. */
const SLOWEST = 0.3;
/** In m/s², what can be each kind of friction, and the largest standard error as a share of it. */
const KINDS = {
  rollDeceleration: { least: 0.1, most: 1.3, error: 0.2 },
  slideDeceleration: { least: 1.8, most: 20, error: 0.15 },
} as const;
/** The median is taken of the latest so many runs, once there are enough. */
const RUNS = { enough: 3, kept: 21 };
/** A figure stays until the median differs by this share, so that plans do not waver. */
const CHANGE = 0.08;

type Kind = keyof typeof KINDS;

export type Friction = { slideDeceleration?: number; rollDeceleration?: number };

const KIND_NAMES = Object.keys(KINDS) as Kind[];

export class FrictionGauge {
  /** What vision states, with the friction that has been measured in place of its own. */
  model: BallModel = DEFAULT_BALL_MODEL;
  #stated = DEFAULT_BALL_MODEL;
  readonly #measured: Record<Kind, number[]> = { rollDeceleration: [], slideDeceleration: [] };
  readonly #learned: Friction;
  readonly #run = new FreeRun();
  #last: View | null = null;

  /** `known` is from the settings, and counts until play has shown otherwise. */
  constructor(known: Friction) {
    this.#learned = { ...known };
    this.#revise();
  }

  state(model: BallModel): void {
    this.#stated = model;
    this.#revise();
  }

  see({ view, position, speed, free }: BallSighting): void {
    const run = this.#run;
    const last = this.#last;
    const runs = free && speed > SLOWEST;
    const goesOn = runs && view.camera === last?.camera && view.time > last.time &&
      view.time - last.time < RUN.gap;
    if (!goesOn || run.isFull || run.duration > RUN.longest) this.#measure();
    if (runs) run.add(view.time, position.x, position.y);
    this.#last = view;
  }

  #measure(): void {
    for (const { value, error } of this.#run.finish()) {
      const kind = KIND_NAMES.find((kind) => value > KINDS[kind].least && value < KINDS[kind].most);
      if (kind === undefined || !(error < KINDS[kind].error * value)) continue;
      if (this.#measured[kind].push(value) > RUNS.kept) this.#measured[kind].shift();
      this.#revise();
    }
  }

  #revise(): void {
    for (const kind of KIND_NAMES) {
      const values = this.#measured[kind];
      if (values.length < RUNS.enough) continue;
      const used = this.#learned[kind] ?? this.#stated[kind];
      if (Math.abs(median(values) - used) > CHANGE * used) this.#learned[kind] = median(values);
    }
    this.model = { ...this.#stated, ...this.#learned };
  }
}
