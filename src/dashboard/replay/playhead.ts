/** Where a replay is, and where it is going. */
import { clamp } from "../../core/vec.ts";
import type { FrameIndex } from "./frame_index.ts";

// Limits
/** Times the log's own pace. */
const SPEEDS = { least: 0.01, most: 100 };

export class Playhead {
  paused = false;
  backwards = false;
  /** Times the log's pace. Infinity keeps up with the index. */
  speed: number;
  /** On the index's axis. */
  position = 0;
  /** A time of the log that was asked for before the index had got there. */
  awaited: number | null = null;
  readonly #index: FrameIndex;

  constructor(index: FrameIndex, fast: boolean) {
    this.#index = index;
    this.speed = fast ? Infinity : 1;
  }

  get frame(): number {
    return this.#index.frameAt(this.position);
  }

  /** Whether it has played to the end, as opposed to having been put there. */
  get ended(): boolean {
    const { complete, extent } = this.#index;
    return complete && !this.paused && !this.backwards && this.position >= extent;
  }

  /** Moves on by `elapsed` seconds of real time. */
  advance(elapsed: number): void {
    if (this.awaited !== null) this.goTo(this.awaited);
    if (this.paused) return;
    const moved = this.speed === Infinity ? Infinity : this.speed * elapsed;
    this.position = clamp(this.position + (this.backwards ? -moved : moved), 0, this.#index.extent);
    if (this.backwards && this.position === 0) this.pause();
  }

  pause(): void {
    this.paused = true;
    this.awaited = null;
    if (this.speed === Infinity) this.speed = 1;
  }

  /** From the end, playing forwards starts again. */
  play(backwards: boolean): void {
    const { complete, extent } = this.#index;
    this.pause();
    if (!backwards && complete && this.position >= extent) this.position = 0;
    this.backwards = backwards;
    this.paused = false;
  }

  toggle(): void {
    if (this.paused || this.ended) this.play(false);
    else this.pause();
  }

  setSpeed(speed: number): void {
    this.speed = clamp(speed, SPEEDS.least, SPEEDS.most);
  }

  seek(position: number): void {
    this.pause();
    this.position = clamp(position, 0, this.#index.extent);
  }

  step(frames: number): void {
    const { positions, last } = this.#index;
    this.seek(positions[clamp(this.frame + Math.trunc(frames), 0, last)] ?? 0);
  }

  /** To a time on the log's clock, as soon as it has been indexed. */
  goTo(time: number): void {
    const { times, complete, extent } = this.#index;
    const isAhead = !complete && time > (times.at(-1) ?? -Infinity);
    this.seek(isAhead ? extent : this.#index.positionOf(time));
    if (isAhead) this.awaited = time;
  }
}
