/** How many recorded passes our defenders would have reached first, after Erdogan and Veloso. */
import { confidenceInterval } from "../../core/statistics.ts";
import { percent } from "../../core/words.ts";
import { CueReader, type CueReading } from "../../forecast/cues/reading.ts";
import type { Forecast } from "../../forecast/forecast.ts";
import { Forecaster } from "../../forecast/forecaster.ts";
import type { Scene } from "../../game/attack_frame.ts";
import type { Episode } from "../../kicks/episode.ts";
import { replayEpisode } from "../../kicks/tracks.ts";
import type { Model } from "../../model/model.ts";
import { ActionPredictor } from "../../relations/action_predictor.ts";
import { type BaselineInput, FREE_KICK_BASELINES, type Guess } from "../forecasts/baselines.ts";
import { Defence } from "./defence.ts";
import { passPath } from "./recorded_pass.ts";

const NO_FORECAST = "no forecast";

// Tuning
/** A replay starts after the last gap before the kick that is longer than this, in seconds. */
const LONGEST_GAP = 0.5;

export interface InterceptionCase {
  readonly episode: Episode;
  /** It must not have learned from the episode. */
  readonly model: Model | null;
}

export interface Interception {
  /** The completed passes that were replayed. */
  readonly attempts: number;
  /** The share of them that we reached first; null with no attempts, like each baseline. */
  readonly rate: number | null;
  /** The 95% interval of the rate. */
  readonly interval: readonly [number, number];
  /** The same defenders with no forecast, and with each simple cue in its place. */
  readonly baselines: Readonly<Record<string, number | null>>;
}

/** What could be known at one sample. */
interface Moment {
  readonly scene: Scene;
  readonly forecast: Forecast;
  readonly byCue: ReadonlyMap<string, Forecast>;
}

/** A cue names the receiver and the place. Timing and chips it takes from the whole forecast. */
function trusting({ ranking, reception }: Guess, forecast: Forecast): Forecast {
  const option = forecast.options.find(({ receiver }) => receiver === ranking[0]);
  if (option === undefined || reception === null) return { ...forecast, abstains: true };
  return { ...forecast, options: [{ ...option, probability: 1, reception }], abstains: false };
}

function inputOf(reading: CueReading): BaselineInput {
  const { scene, spot, kicker } = reading.setup;
  return { scene, spot, kicker: kicker?.id ?? null, goal: null, reading };
}

function momentsOf(episode: Episode, model: Model | null): Moment[] {
  const forecaster = new Forecaster(model);
  const reader = new CueReader(model);
  const predictor = model?.actions ? new ActionPredictor(model.actions) : null;
  const moments: Moment[] = [];
  for (const partial of replayEpisode(episode)) {
    const { now: scene, kick } = partial;
    const actions = predictor?.predict(scene, episode.field) ?? [];
    const forecast = forecaster.forecast(partial, actions);
    // Once the ball is on its way, everyone follows it.
    const reading = kick === null ? reader.read(partial, actions) : null;
    const byCue = new Map(
      Object.entries(FREE_KICK_BASELINES).map((
        [name, guess],
      ) => [name, reading ? trusting(guess(inputOf(reading)), forecast) : forecast]),
    );
    const gap = scene.time - (moments.at(-1)?.scene.time ?? scene.time);
    if (kick === null && gap > LONGEST_GAP) moments.length = 0;
    if (moments.length > 0 || scene.defenders.length > 0) moments.push({ scene, forecast, byCue });
  }
  return moments;
}

/** Null for anything but a completed SSL pass with defenders in sight before the kick. */
function replay(
  { episode: recorded, model }: InterceptionCase,
): Map<string | null, boolean> | null {
  const { field, outcome, reception } = recorded;
  if (field.league !== "ssl" || outcome !== "pass" || reception === null) return null;
  // Played in the attack frame throughout.
  const episode = { ...recorded, turned: false };
  const moments = momentsOf(episode, model);
  if (!(moments.length > 0 && moments[0]!.scene.time <= episode.kick)) return null;
  const path = passPath(episode, reception);
  const scenes = moments.map(({ scene }) => scene);
  const defend = (forecastAt: (moment: Moment) => Forecast | null): boolean =>
    new Defence(episode, scenes).intercepts(path, moments.map(forecastAt));
  return new Map([
    [null, defend(({ forecast }) => forecast)],
    [NO_FORECAST, defend(() => null)],
    ...Object.keys(FREE_KICK_BASELINES).map((name): [string, boolean] => [
      name,
      defend(({ byCue }) => byCue.get(name)!),
    ]),
  ]);
}

export function scoreInterception(cases: readonly InterceptionCase[]): Interception {
  const replays = cases.flatMap((one) => replay(one) ?? []);
  const attempts = replays.length;
  const count = (baseline: string | null): number =>
    replays.filter((reached) => reached.get(baseline)).length;
  const rate = (baseline: string | null): number | null =>
    attempts === 0 ? null : count(baseline) / attempts;
  const names = [NO_FORECAST, ...Object.keys(FREE_KICK_BASELINES)];
  return {
    attempts,
    rate: rate(null),
    interval: confidenceInterval(count(null), attempts),
    baselines: Object.fromEntries(names.map((name) => [name, rate(name)])),
  };
}

export function formatInterception({ attempts, rate, interval, baselines }: Interception): string {
  if (rate === null) return "Interception: no completed Small Size League pass to replay.";
  const width = Math.max(...Object.keys(baselines).map((name) => name.length));
  const line = (name: string, share: number): string =>
    `  ${name.padEnd(width)}  ${Math.round(share * attempts)} of ${attempts} (${percent(share)})`;
  return [
    "Interception: completed passes that our emulated defenders reach first",
    `${line("forecast", rate)}, 95% interval ${interval.map(percent).join(" to ")}`,
    ...Object.entries(baselines).map(([name, share]) => line(name, share!)),
  ].join("\n");
}
