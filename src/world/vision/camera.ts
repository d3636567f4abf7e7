/** One camera: which of its frames to believe, when they were taken, and where it hangs. */
import {
  EMPTY_RECTANGLE,
  inRectangle,
  type Rectangle,
  rectangleAround,
} from "../../core/rectangle.ts";
import type { Vec } from "../../core/vec.ts";
import { CameraDelay, type Stamp } from "./camera_delay.ts";

/** A ball at height h appears pushed away from this point, by `height / (height - h)`. */
export interface Viewpoint extends Vec {
  readonly height: number;
  /** False for a guess from the area in which the camera finds robots. */
  readonly calibrated: boolean;
}

/** One image's place in time and space. */
export interface View {
  readonly camera: number;
  /** When it was captured, on the receive clock. */
  readonly time: number;
  readonly received: number;
  readonly viewpoint: Viewpoint;
}

/** `repeat` is a copy or a straggler. `stranger` breaks the run of frame numbers. */
export type Admission = "fresh" | "repeat" | "stranger";

// Tuning
/** Frame numbers that may be skipped at once, and per second of silence. */
const SKIP_ALLOWANCE = 10;
const FASTEST_RATE = 1000;
/** Seconds by which a copy or a straggler may trail the newest frame. */
const REPEAT_WINDOW = 0.5;
/** Seconds of silence after which other frame numbers mean a restart, or a rival taking over. */
const RESTART_SILENCE = 0.05;
const RIVAL_SILENCE = 0.5;
/** Seconds for which a second sender is remembered. */
const RIVAL_MEMORY = 2;
/** A frame that seems this many seconds late shows that a clock has jumped. */
const CLOCK_JUMP = 0.5;
/** The time constant with which the clock offset follows slower deliveries. */
const OFFSET_TIME_CONSTANT = 0.5;
/** `sent - captured` beyond this comes from two different clocks. */
const LONGEST_PROCESSING = 0.1;
export const RATE_WINDOW = 1;
/** League cameras hang at about this share of the longer side of their view. */
export const HEIGHT_PER_VIEW_LENGTH = 0.65;
const LOWEST_MOUNT = 4;

export class Camera {
  readonly id: number;
  calibration: Viewpoint | null = null;
  lastReceived = -Infinity;
  /** Fresh frames so far. */
  frames = 0;
  /** Around every place where it has found a robot. */
  seen: Rectangle = EMPTY_RECTANGLE;
  delay: CameraDelay = new CameraDelay();
  #frameNumber = 0;
  #captured = 0;
  /** The receive clock minus the camera's, for the quickest recent delivery. */
  #offset = 0;
  #strangerHeard = -Infinity;
  #strangerFrame = 0;
  #rivalHeard = -Infinity;
  #windowStart = 0;
  #windowFrames = 0;
  #rate = 0;

  constructor(id: number) {
    this.id = id;
  }

  admit(frame: Stamp, received: number): Admission {
    const silence = received - this.lastReceived;
    const step = (frame.frameNumber - this.#frameNumber) | 0;
    const elapsed = frame.captured - this.#captured;
    const heardBefore = silence < Infinity;
    const trailing = step <= 0 && step > -FASTEST_RATE * REPEAT_WINDOW &&
      elapsed <= 0 && elapsed > -REPEAT_WINDOW && (step === 0 || elapsed < 0);
    if (heardBefore && trailing) return "repeat";
    if (step < 0 || step > SKIP_ALLOWANCE + silence * FASTEST_RATE) {
      if (silence < (this.hasRival(received) ? RIVAL_SILENCE : RESTART_SILENCE)) {
        this.#strangerHeard = received;
        this.#strangerFrame = frame.frameNumber;
        return "stranger";
      }
    } else if (this.#strangerHeard >= this.lastReceived && heardBefore) {
      // Numbers that go on from the stranger's are this camera's own, after frames were lost.
      const goesOn = Math.abs(frame.frameNumber - this.#strangerFrame) < step;
      if (!goesOn) this.#rivalHeard = received;
    }
    const sample = received - this.#processing(frame) - frame.captured;
    const lag = sample - this.#offset;
    if (!heardBefore || elapsed <= 0 || lag < 0 || lag > CLOCK_JUMP) this.#offset = sample;
    else this.#offset += lag * Math.min(1, Math.min(elapsed, silence) / OFFSET_TIME_CONSTANT);
    this.#frameNumber = frame.frameNumber;
    this.#captured = frame.captured;
    this.lastReceived = received;
    this.frames++;
    this.delay.see(frame, received);
    this.#count(received, silence);
    return "fresh";
  }

  /** Whether anything says where it hangs. */
  get isPlaced(): boolean {
    return this.calibration !== null || this.seen !== EMPTY_RECTANGLE;
  }

  get viewpoint(): Viewpoint {
    return this.calibration ?? this.#guessViewpoint();
  }

  /** The frame admitted last. */
  view(): View {
    return {
      camera: this.id,
      time: this.#captured + this.#offset,
      received: this.lastReceived,
      viewpoint: this.viewpoint,
    };
  }

  /** Notes a place where this camera found a robot. */
  cover(place: Vec): void {
    if (inRectangle(this.seen, place, 0)) return;
    const { x, y } = place;
    this.seen = rectangleAround(this.seen, { left: x, right: x, bottom: y, top: y });
  }

  /** Whether a second sender uses this camera's id. */
  hasRival(now: number): boolean {
    return now - this.#rivalHeard < RIVAL_MEMORY;
  }

  /** Fresh frames a second. */
  rate(now: number): number {
    return now - this.lastReceived > RATE_WINDOW ? 0 : this.#rate;
  }

  /** Forgets its times, after the receive clock has stepped back. */
  rewind(): void {
    this.delay = new CameraDelay();
    this.lastReceived =
      this.#strangerHeard =
      this.#rivalHeard =
        -Infinity;
  }

  #processing({ sent, captured }: Stamp): number {
    return sent > captured && sent - captured < LONGEST_PROCESSING ? sent - captured : 0;
  }

  #count(received: number, silence: number): void {
    if (silence > RATE_WINDOW) {
      // A pause says nothing about the rate that follows it.
      this.#windowStart = received;
      this.#windowFrames = this.#rate = 0;
      return;
    }
    this.#windowFrames++;
    const span = received - this.#windowStart;
    if (span > 0 && (span >= RATE_WINDOW || this.#rate === 0)) {
      this.#rate = this.#windowFrames / span;
      this.#windowStart = received;
      this.#windowFrames = 0;
    }
  }

  #guessViewpoint(): Viewpoint {
    if (!this.isPlaced) return { x: 0, y: 0, height: LOWEST_MOUNT, calibrated: false };
    const { left, right, bottom, top } = this.seen;
    const longerSide = Math.max(right - left, top - bottom);
    return {
      x: (left + right) / 2,
      y: (bottom + top) / 2,
      height: Math.max(LOWEST_MOUNT, longerSide * HEIGHT_PER_VIEW_LENGTH),
      calibrated: false,
    };
  }
}

// Tuning
/**
 * Cameras disagree by centimetres where they overlap, and blending them would read as speed. So a
 * track follows one camera, and moves on when that one has not seen it for this many seconds.
 */
export const HANDOVER_SILENCE = 0.04;
