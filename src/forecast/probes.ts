/** Replays a finished kick, and stops at chosen times before the kick. */
import type { Scene } from "../game/attack_frame.ts";
import { type PartialEpisode, type RecordedKick, SAMPLE_PERIOD } from "../kicks/episode.ts";
import { replayEpisode } from "../kicks/tracks.ts";
import type { ActionPredictor } from "../relations/action_predictor.ts";
import type { ActionPrediction } from "../relations/actions.ts";

/** What a live run knew `lead` seconds before the kick. Valid until the next probe is drawn. */
export interface Probe {
  readonly lead: number;
  readonly partial: PartialEpisode;
  readonly actions: readonly ActionPrediction[];
}

// Tuning
/** A scene older than this does not stand for the time asked for: the log had a gap there. */
const STALE = 2.5 * SAMPLE_PERIOD;

// Format
/** Unix times in seconds round off at about this size. */
const ROUNDING = 1e-5;

/** Whether a scene may stand for `time`: not later, and not much earlier. */
export function standsFor(scene: Pick<Scene, "time">, time: number): boolean {
  return scene.time <= time + ROUNDING && scene.time > time - STALE;
}

/**
 * `leads` fall, and those that the episode does not cover are passed over. `ticks` are scenes from
 * between the episode's samples, where they have been kept.
 */
export function* probesOf(
  episode: RecordedKick,
  leads: readonly number[],
  predictor: ActionPredictor | null,
  ticks: readonly Scene[] = [],
): Generator<Probe> {
  const { times } = episode.tracks;
  let next = 0;
  for (const partial of replayEpisode(episode)) {
    const actions = predictor?.predict(partial.now, episode.field) ?? [];
    const following = times[partial.samples.length] ?? Infinity;
    for (; next < leads.length && episode.kick - leads[next]! + ROUNDING < following; next++) {
      const lead = leads[next]!;
      const time = episode.kick - lead;
      const now = ticks.findLast((tick) => tick.time > partial.now.time && standsFor(tick, time)) ??
        partial.now;
      if (!standsFor(now, time)) continue;
      const start = now.time >= (episode.start ?? Infinity) ? episode.start : null;
      yield { lead, partial: { ...partial, start, now }, actions };
    }
    if (next === leads.length) return;
  }
}
