import { Forecaster } from "../forecast/forecaster.ts";
import { replayEpisode } from "../kicks/tracks.ts";
import type { Model } from "../model/model.ts";
import { ActionPredictor } from "../relations/action_predictor.ts";

const REHEARSED_KICKS = 3;

/** Forecasts a few stored free kicks, so that the first real one does not wait for the compiler. */
export function warmUp(model: Model): void {
  const forecaster = new Forecaster(model);
  const predictor = model.actions && new ActionPredictor(model.actions);
  for (const episode of model.episodes.slice(-REHEARSED_KICKS)) {
    for (const partial of replayEpisode(episode)) {
      forecaster.forecast(partial, predictor?.predict(partial.now, partial.field) ?? []);
    }
  }
}
