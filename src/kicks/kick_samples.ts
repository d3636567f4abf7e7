import { type Scene, sceneFrom } from "../game/attack_frame.ts";
import type { Colour } from "../game/colour.ts";
import { toLogTime } from "../league/logs/log_layout.ts";
import type { History } from "../world/history.ts";
import { SAMPLE_PERIOD } from "./episode.ts";

// Tuning
/** Seconds without a sight of the team after which no sample is taken. */
const STALE_AFTER = 0.25;

// Limits
/** Seconds kept of a kick that is very long in coming. */
const LONGEST_RECORD = 60;

/**
 * A kick's scenes. They come from the history, at whole multiples of the sample period, so they are
 * the same whatever the tick rate and however late the kick was noticed.
 */
export class KickSamples {
  readonly scenes: Scene[] = [];
  #next: number;
  #oldest: number;

  constructor(readonly colour: Colour, readonly turned: boolean, from: number) {
    this.#next = Math.floor(from / SAMPLE_PERIOD) - 1;
    this.#oldest = from;
  }

  /** Adds the samples that are due, and drops those from before `from`. */
  update(history: History, now: number, from: number = this.#oldest): void {
    const { scenes, colour, turned } = this;
    for (let time; (time = toLogTime(this.#next * SAMPLE_PERIOD)) <= toLogTime(now); this.#next++) {
      const robots = history.robotsAt(time);
      if (robots[colour].some(({ lastSeen }) => time - lastSeen < STALE_AFTER)) {
        scenes.push(sceneFrom({ time, robots, ball: history.ballAt(time) }, colour, turned));
      }
    }
    this.#oldest = toLogTime(Math.max(from, now - LONGEST_RECORD));
    while (scenes.length > 0 && scenes[0]!.time < this.#oldest) scenes.shift();
  }
}
