/** How the forecast of one of their kicks changed, beside what happened and a simple rule. */
import { capitalised, percent, targetInWords } from "../../core/words.ts";
import { OPEN_PLAY_BASELINES } from "../../evaluation/forecasts/baselines.ts";
import { turnPoint } from "../../game/attack_frame.ts";
import { theirGoal } from "../../game/pitch.ts";
import { JUDGED_LEAD } from "../../runtime/kick_ledger.ts";
import type { KickEvent } from "../../runtime/story/events.ts";
import type { Prediction } from "../../runtime/story/recent_ticks.ts";
import { type Content, table, tag } from "../markup.ts";
import { NOT_KNOWN, shaded } from "../phrases.ts";
import { isShownTurned, type Reel, sceneShown } from "./film.ts";

// Tuning
/** Seconds before the kick. */
const SHOWN_LEADS = [2, 1.5, 1, 0.5, JUDGED_LEAD];
const MOST_TARGETS = 3;
/** A target that never had this probability gets no row, unless the kick went to it. */
const LEAST_SHOWN = 0.15;

export const BASELINE = "kicker's heading";

/** Whether the baseline names the target. It is told who will kick, and the forecast is not. */
export function baselineIsRight(kick: KickEvent, reel: Reel): boolean {
  const frame = reel.at(kick.time - JUDGED_LEAD);
  if (frame === null) return false;
  const scene = sceneShown(frame), { kicker, meantFor } = kick;
  const holder = kick.restart === null && scene.attackers.find(({ id }) => id === kicker);
  const spot = holder ? holder.position : turnPoint(kick.spot, isShownTurned(frame));
  const goal = theirGoal(frame.field);
  const { ranking } = OPEN_PLAY_BASELINES[BASELINE]!({ scene, kicker, spot, goal, reading: null });
  return meantFor !== null && ranking[0] === meantFor.receiver;
}

export function callInWords({ call, kicker, meantFor, outcome }: KickEvent): string {
  if (call === null) return `Named nothing ${JUDGED_LEAD} s before the kick.`;
  const named = `Named ${targetInWords(call.receiver)} (${percent(call.probability)})`;
  if (call.kicker !== kicker) return `${named}, but for a kick by robot ${call.kicker}.`;
  if (meantFor === null) return `${named}. Whom the kick was meant for is not clear.`;
  const went = outcome === "pass" ? "went to" : "was heading for";
  return call.right
    ? `${named}.`
    : `${named}, but the ball ${went} ${targetInWords(meantFor.receiver)}.`;
}

function probabilityOf(prediction: Prediction, target: number | null): number {
  return prediction.options.find(({ receiver }) => receiver === target)?.probability ?? 0;
}

/** `after` is the time of their kick before, until which the forecast was of that one. */
export function forecastHistory(kick: KickEvent, reel: Reel, after: number): Content {
  const predictions = SHOWN_LEADS.map((lead) =>
    kick.time - lead > after ? reel.at(kick.time - lead)?.prediction ?? null : null
  );
  if (!predictions.some(Boolean)) return null;
  // What was expected of another robot's kick says nothing about this one's target.
  const fitting = predictions.map((one) => one?.kicker === kick.kicker ? one : null);
  const peak = (target: number | null): number =>
    Math.max(...fitting.map((one) => one ? probabilityOf(one, target) : 0));
  const likely = fitting.flatMap((one) => one?.options ?? []).map(({ receiver }) => receiver)
    .filter((target) => peak(target) >= LEAST_SHOWN).sort((a, b) => peak(b) - peak(a));
  const truth = kick.meantFor ? [kick.meantFor.receiver] : [];
  const called = kick.call?.kicker === kick.kicker ? [kick.call.receiver] : [];
  const targets = [...new Set([...truth, ...called, ...likely])].slice(0, MOST_TARGETS);
  const rows = targets.map((target) => {
    const name = capitalised(targetInWords(target));
    return [
      truth.includes(target) ? tag("b", name, tag("small", " actual")) : name,
      ...fitting.map((one) => shaded(one && probabilityOf(one, target))),
    ];
  });
  const kickers = predictions.map((one) => tag("span.share", one?.kicker ?? NOT_KNOWN));
  const heading = ["Before the kick", ...SHOWN_LEADS.map((lead) => `${lead}\u00a0s`)];
  return tag("div.history", table(heading, [["Expected kicker", ...kickers], ...rows]));
}
