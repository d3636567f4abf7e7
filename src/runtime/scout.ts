import { STALE_AFTER } from "../../hardware/gate.ts";
import type { Prior } from "../forecast/fitting/prior.ts";
import type { Forecast } from "../forecast/forecast.ts";
import { Forecaster } from "../forecast/forecaster.ts";
import { comingKick, PlayInView, struckIn } from "../forecast/play_in_view.ts";
import type { Colour } from "../game/colour.ts";
import type { WorldState } from "../game/state.ts";
import {
  type Episode,
  isFreeKick,
  type PartialEpisode,
  type RecordedKick,
  type StruckKick,
} from "../kicks/episode.ts";
import type { KickNews } from "../kicks/episode_detector.ts";
import { replayEpisode } from "../kicks/tracks.ts";
import type { Model } from "../model/model.ts";
import { ActionPredictor, NO_ACTIONS, type PendingActions } from "../relations/action_predictor.ts";
import type { ActionPrediction } from "../relations/actions.ts";

// Tuning
/** The confidence in a play from which it announces a free kick by itself. */
const SURE_OF_PLAY = 0.9;
/** Seconds for which a free kick is said to be kicked, even if its receiver is clear at once. */
const KICK_SHOWN = 0.15;
const REHEARSED_KICKS = 3;

/** What one tick shows of the opponent. */
export interface Outlook {
  /** The opponent's free kick in progress; null at other times. */
  readonly freeKick: PartialEpisode | null;
  /**
   * Of its next kick, or of the one under way until that ball's receiver is clear. Null with none
   * in sight, and while vision is silent.
   */
  readonly forecast: Forecast | null;
  /** The opponent's kick that is on its way. */
  readonly inFlight: StruckKick | null;
  /** Gives none without an action model. In open play nothing else asks for this work. */
  readonly predictActions: PendingActions;
  /** Free kicks by either team that ended in this tick. */
  readonly finished: readonly Episode[];
  /** The same for kicks of every kind. */
  readonly finishedKicks: readonly RecordedKick[];
  /** Whether the offered model came into use in this tick. */
  readonly swapped: boolean;
}

/** The tracks then only coast, and the gate lets no command through. */
export function isVisionSilent({ time, visionReceived }: WorldState): boolean {
  return time - (visionReceived ?? -Infinity) >= STALE_AFTER.vision;
}

/** Watches the opponent, and makes each tick's one forecast. */
export class Scout {
  readonly #prior: Prior | undefined;
  readonly #view = new PlayInView();
  #model: Model | null = null;
  #forecaster = new Forecaster(null);
  #actionPredictor: ActionPredictor | null = null;
  #offered: { readonly model: Model | null } | null = null;
  #forecastKey: string | null = null;
  /** The latest free kick in which a play was surely recognised. */
  #recognisedKey: string | null = null;

  constructor(model: Model | null, prior?: Prior) {
    this.#prior = prior;
    this.#use(model);
  }

  get model(): Model | null {
    return this.#model;
  }

  /** The model comes into use at the next tick that is not in the middle of a free kick. */
  offer(model: Model | null): void {
    this.#offered = { model };
  }

  /** The team for the detector to watch in a stop with no next command: one with known plays. */
  suspect(opponent: Colour | null): Colour | null {
    return (this.#model?.playbook.plays.length ?? 0) > 0 ? opponent : null;
  }

  observe(world: WorldState, news: KickNews, opponent: Colour | null): Outlook {
    const { current, isSuspected, finished } = news;
    const freeKick = current?.colour === opponent ? current : null;
    const underWay = freeKick !== null && freeKick.start !== null &&
      freeKick.key === this.#forecastKey;
    const swapped = this.#offered !== null && !underWay;
    if (swapped) this.#use(this.#offered!.model);
    this.#forecastKey = freeKick?.key ?? null;

    const seen = opponent && this.#view.see(world, opponent);
    const pictured = freeKick ?? seen;
    const actions = pictured && this.#actionPredictor?.watch(pictured.now, pictured.field) ||
      NO_ACTIONS;
    const inFlight = news.inFlight?.colour === opponent ? news.inFlight : null;
    const forecast = this.#forecast(
      freeKick,
      seen && comingKick(seen, world.game),
      inFlight,
      actions,
    );
    if ((forecast?.play?.confidence ?? 0) >= SURE_OF_PLAY) this.#recognisedKey = this.#forecastKey;
    // Where the referee announces nothing, only a known play shows that a free kick is coming.
    const believed = !isSuspected || freeKick === null || this.#recognisedKey === this.#forecastKey;
    return {
      freeKick: believed ? freeKick : null,
      forecast: believed && !isVisionSilent(world) ? forecast : null,
      inFlight,
      predictActions: actions,
      finished: finished.filter(isFreeKick),
      finishedKicks: finished,
      swapped,
    };
  }

  #forecast(
    freeKick: PartialEpisode | null,
    coming: PartialEpisode | null,
    inFlight: StruckKick | null,
    actions: PendingActions,
  ): Forecast | null {
    const forecaster = this.#forecaster;
    // The forecast reads them only at restarts.
    const actionsFor = ({ restart }: PartialEpisode): readonly ActionPrediction[] =>
      restart === null ? [] : actions();
    if (freeKick?.kick === null) return forecaster.forecast(freeKick, actions());
    const isJustTaken = freeKick !== null && freeKick.now.time < freeKick.kick! + KICK_SHOWN;
    const next = coming && !isJustTaken && forecaster.forecastIfClear(coming, actionsFor(coming));
    if (next && (next.restart === null ? !next.abstains : inFlight === null)) return next;
    const struck = freeKick ?? (coming && inFlight && struckIn(coming, inFlight));
    if (struck) return forecaster.forecast(struck, actionsFor(struck), inFlight?.kicker);
    return next && next.confidence > 0 ? next : null;
  }

  #use(model: Model | null): void {
    if (model?.actions !== this.#model?.actions) {
      this.#actionPredictor = model?.actions ? new ActionPredictor(model.actions) : null;
    }
    this.#model = model;
    this.#forecaster = new Forecaster(model, this.#prior);
    this.#offered = null;
  }
}

/**
 * Does before play what no tick has time for. Making a forecaster reads its model's kicks, and
 * forecasting a few of them has the code compiled.
 */
export function warmUp(models: readonly Model[]): void {
  const [forecaster] = models.map((model) => new Forecaster(model)), [model] = models;
  if (!forecaster || !model) return;
  const predictor = model.actions && new ActionPredictor(model.actions);
  for (
    const episode of [model.episodes, model.otherKicks].flatMap((all) =>
      all.slice(-REHEARSED_KICKS)
    )
  ) {
    for (const partial of replayEpisode(episode)) {
      forecaster.forecast(partial, predictor?.predict(partial.now, partial.field) ?? []);
    }
  }
}
