import { type Scene, sceneFrom } from "../game/attack_frame.ts";
import type { Colour } from "../game/colour.ts";
import { toLogTime } from "../league/logs/log_layout.ts";
import type { History } from "../world/history.ts";
import { LEAD_IN, SAMPLE_PERIOD } from "./episode.ts";

/** Seconds without a sight of the team after which no sample is taken. */
const STALE_AFTER = 0.25;

/**
 * A free kick's scenes. They come from the history, at whole multiples of the sample period, so
 * they are the same whatever the tick rate and however late the free kick was announced.
 */
export class EpisodeSamples {
  readonly scenes: Scene[] = [];
  #next: number;

  constructor(readonly colour: Colour, readonly turned: boolean, now: number) {
    this.#next = Math.floor((now - LEAD_IN) / SAMPLE_PERIOD) - 1;
  }

  /** Adds the samples that are due, and drops those from before the lead-in. */
  update(history: History, now: number, start: number | null): void {
    const { scenes, colour, turned } = this;
    for (let time; (time = toLogTime(this.#next * SAMPLE_PERIOD)) <= toLogTime(now); this.#next++) {
      const robots = history.robotsAt(time);
      if (robots[colour].some(({ lastSeen }) => time - lastSeen < STALE_AFTER)) {
        scenes.push(sceneFrom({ time, robots, ball: history.ballAt(time) }, colour, turned));
      }
    }
    const oldest = toLogTime((start ?? now) - LEAD_IN);
    while (scenes.length > 0 && scenes[0]!.time < oldest) scenes.shift();
  }
}
