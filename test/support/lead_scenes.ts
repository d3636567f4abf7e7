import { LEADS } from "../../src/evaluation/forecasts/calls.ts";
import { standsFor } from "../../src/forecast/probes.ts";
import type { Scene } from "../../src/game/attack_frame.ts";
import { type Episode, isFreeKick } from "../../src/kicks/episode.ts";
import type { KickNews } from "../../src/kicks/episode_detector.ts";

/** Seconds of ticks kept: the longest lead, and the longest time from a kick to its end. */
const TICKS_KEPT = 20;

/** Keeps the very ticks that the leads fall on, since an episode's samples are further apart. */
export class LeadSceneRecorder {
  /** By the episode's id. */
  readonly byEpisode: Map<string, Scene[]> = new Map();
  readonly #kickOf: (episode: Episode) => number;
  #key: string | null = null;
  #recent: Scene[] = [];

  /** `kickOf` gives the time that the leads count back from. */
  constructor(kickOf: (episode: Episode) => number) {
    this.#kickOf = kickOf;
  }

  see({ current, finished }: KickNews): void {
    for (const episode of finished.filter(isFreeKick)) {
      const kick = this.#kickOf(episode);
      const at = (lead: number): Scene | [] =>
        this.#recent.findLast((scene) => standsFor(scene, kick - lead)) ?? [];
      this.byEpisode.set(episode.id, LEADS.flatMap(at));
    }
    if (current === null) return;
    if (current.key !== this.#key) this.#recent = [];
    this.#key = current.key;
    this.#recent.push(current.now);
    if (current.now.time - this.#recent[0]!.time > TICKS_KEPT) this.#recent.shift();
  }
}
