/** What the forecast and the baselines said of a kick, some time before it. */
import { distance, type Vec } from "../../core/vec.ts";
import { CueReader, type CueReading } from "../../forecast/cues/reading.ts";
import type { Forecast } from "../../forecast/forecast.ts";
import { Forecaster } from "../../forecast/forecaster.ts";
import { KICK_SCALES } from "../../forecast/kick_scale.ts";
import { probesOf } from "../../forecast/probes.ts";
import { type Scene, turnPoint } from "../../game/attack_frame.ts";
import type { Field } from "../../game/field.ts";
import { theirGoal } from "../../game/pitch.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import { sceneAt } from "../../kicks/tracks.ts";
import { ActionPredictor } from "../../relations/action_predictor.ts";
import type { HeldOutKick } from "../held_out.ts";
import { FREE_KICK_BASELINES, type Guess, OPEN_PLAY_BASELINES } from "./baselines.ts";

// Tuning
/** Seconds before the kick. */
export const LEADS: readonly number[] = [2, 1.5, 1, 0.75, 0.5, 0.25, 0.1];

/** A pass or a shot, as it turned out. Points are in vision's frame, here and in a `Call`. */
export type KickTruth = Pick<
  RecordedKick,
  "colour" | "restart" | "kick" | "spot" | "kicker" | "receiver" | "reception"
>;

export interface Call {
  readonly lead: number;
  readonly truth: KickTruth;
  /** Null where there was none of this kick. */
  readonly forecast: Forecast | null;
  /** By the baseline's name. */
  readonly guesses: Readonly<Record<string, Guess>>;
  /** How many robots the team had in sight: each a possible kicker, with as many targets. */
  readonly players: number;
}

/** What was known and said at one tick. */
export interface Sighting {
  readonly scene: Scene;
  readonly turned: boolean;
  readonly field: Field;
  readonly forecast: Forecast | null;
  readonly reading: CueReading | null;
}

export function truthOf(kick: RecordedKick): KickTruth & { readonly id: string } {
  const { spot, reception, turned } = kick;
  return {
    ...kick,
    spot: turnPoint(spot, turned),
    reception: reception && turnPoint(reception, turned),
  };
}

/** Only a completed pass or a shot leaves no doubt of its target. */
export function hasKnownTarget({ outcome }: { readonly outcome: string }): boolean {
  return outcome === "pass" || outcome === "shot";
}

/** `teamKicks` are the times of the team's kicks. Until the last before this one, it was not next. */
export function callOf(
  truth: KickTruth,
  lead: number,
  { scene, turned, field, forecast, reading }: Sighting,
  teamKicks: readonly number[],
): Call {
  const { kicker, restart } = truth;
  const isNext = !teamKicks.some((time) => time > scene.time && time < truth.kick);
  const from: Vec | undefined = restart === null
    ? scene.attackers.find(({ id }) => id === kicker)?.position ?? scene.ball?.position
    : turnPoint(truth.spot, turned);
  const goal = restart === null ? theirGoal(field) : null;
  const rules = Object.entries(restart === null ? OPEN_PLAY_BASELINES : FREE_KICK_BASELINES);
  const guesses = from === undefined ? [] : rules.map(([name, rule]) => {
    const { ranking, reception } = rule({ scene, kicker, spot: from, goal, reading });
    return [name, { ranking, reception: reception && turnPoint(reception, turned) }];
  });
  return {
    lead,
    truth,
    forecast: isNext && !forecast?.kicked ? forecast : null,
    guesses: Object.fromEntries(guesses),
    players: Math.max(scene.attackers.length, 2),
  };
}

/** Whether the lead-in shows the other kick. Its time alone may be that of another match. */
function isInLeadIn({ tracks, kick, field }: RecordedKick, other: RecordedKick): boolean {
  if (other.kick >= kick || other.kick < tracks.times[0]!) return false;
  const { ball } = sceneAt(tracks, tracks.times.findLastIndex((time) => time <= other.kick));
  return ball === null || distance(ball.position, other.spot) < 2 * KICK_SCALES[field.league].reach;
}

/**
 * Forecasts from the kicks' own tracks, for when their logs are not at hand. `ticks` holds, by a
 * kick's id, scenes from the very ticks that the leads fall on. Earlier kicks are sought `among`.
 */
export function storedCalls(
  kicks: readonly HeldOutKick<RecordedKick>[],
  ticks: ReadonlyMap<string, readonly Scene[]> = new Map(),
  among: readonly RecordedKick[] = kicks.map(({ episode }) => episode),
): Call[] {
  return kicks.filter(({ episode }) => hasKnownTarget(episode)).flatMap(({ episode, model }) => {
    const forecaster = new Forecaster(model);
    const reader = episode.restart === null ? null : new CueReader(model);
    const predictor = model?.actions ? new ActionPredictor(model.actions) : null;
    const probes = probesOf(episode, LEADS, predictor, ticks.get(episode.id));
    const earlier = among.flatMap((other) => isInLeadIn(episode, other) ? other.kick : []);
    return Array.from(probes, ({ lead, partial, actions }) => {
      const forecast = forecaster.forecast(partial, actions);
      const reading = reader?.read(partial, actions) ?? null;
      const { turned, field } = episode;
      return callOf(truthOf(episode), lead, {
        scene: partial.now,
        turned,
        field,
        forecast,
        reading,
      }, earlier);
    });
  });
}
