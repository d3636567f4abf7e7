/** The forecast, and how this match's earlier ones turned out, in words. */
import { capitalised, counted, percent, targetInWords } from "../core/words.ts";
import { reasonInWords } from "../forecast/cues/reasons.ts";
import { type Forecast, type KickOption, namedOption } from "../forecast/forecast.ts";
import type { Outcome } from "../kicks/episode.ts";
import type { Model } from "../model/model.ts";
import type { ActionPrediction } from "../relations/actions.ts";
import { JUDGED_LEAD, type LedgerEntry } from "../runtime/kick_ledger.ts";
import type { MatchStatus } from "../runtime/match.ts";
import type { Tick } from "../runtime/pipeline.ts";

const SHOWN_OPTIONS = 3;
const SHOWN_REASONS = 3;
/** Twice what a side takes in a game. The tally counts them all. */
const SHOWN_KICKS = 40;
/** Options less likely than this would only clutter the field. */
const LEAST_PROBABILITY = 0.05;
/** The probability from which a kick within half a second is pointed out. */
const KICK_ALERT = 0.3;

export const OUTCOME_WORDS: Readonly<Record<Outcome, string>> = {
  pass: "received",
  shot: "shot",
  intercepted: "cut out",
  out: "out",
  unknown: "unclear",
};

export function likelyOptions({ options }: Forecast): KickOption[] {
  return options.slice(0, SHOWN_OPTIONS).filter(({ probability }) =>
    probability >= LEAST_PROBABILITY
  );
}

function headline(forecast: Forecast): string {
  const named = namedOption(forecast);
  if (named === null) return "Too close to call";
  const chip = named.chip > 0.5;
  if (named.receiver === null) return `${chip ? "Chip" : "Shot"} at the goal`;
  return `${chip ? "Chip" : "Pass"} to robot ${named.receiver}`;
}

function circumstances({ play, kickTime, time }: Forecast, { freeKick }: Tick): string {
  const recognised = play ? `Play ${play.id} (${percent(play.confidence)})` : "A new play";
  if (typeof freeKick?.kick === "number") return `${recognised} · the ball is on its way`;
  if (freeKick?.start === null) return `${recognised} · setting up`;
  return `${recognised} · kick in about ${Math.max(0, kickTime - time).toFixed(1)} s`;
}

function counterInWords({ decision }: Tick): string {
  const covers =
    decision?.counter.map(({ robot, receiver }) =>
      `${robot} on ${receiver === null ? "the goal" : `their ${receiver}`}`
    ) ?? [];
  return covers.length === 0 ? "" : `Counter: our ${covers.join(", our ")}`;
}

function moveOf({ id, action, kickSoon }: ActionPrediction): object {
  const alert = kickSoon >= KICK_ALERT;
  const text = alert ? `kick soon ${percent(kickSoon)}` : action === "noop" ? "wait" : action;
  return { id, text, alert };
}

function modelInWords(model: Model | null): string {
  if (model === null) return "no model";
  const { playbook, episodes } = model;
  return `${counted(playbook.plays.length, "play")} from ${counted(episodes.length, "kick")}`;
}

export function forecastView({ tick, model }: MatchStatus): object {
  const forecast = tick?.forecast;
  return {
    model: modelInWords(model),
    moves: tick?.actions.map(moveOf) ?? [],
    call: !forecast ? null : {
      headline: headline(forecast),
      named: !forecast.abstains,
      circumstances: circumstances(forecast, tick),
      options: likelyOptions(forecast).map(({ receiver, probability }) => ({
        label: capitalised(targetInWords(receiver)),
        share: percent(probability),
      })),
      reasons: forecast.reasons.slice(0, SHOWN_REASONS).map(reasonInWords),
      counter: counterInWords(tick),
    },
  };
}

/** Null where it is not known whom the kick was meant for. An abstention is not right. */
function wasRight({ predicted, meantFor }: LedgerEntry): boolean | null {
  return meantFor && predicted?.receiver === meantFor.receiver;
}

export function ledgerView(entries: readonly LedgerEntry[]): object {
  const verdicts = entries.map(wasRight).filter((right) => right !== null);
  const right = verdicts.filter(Boolean).length;
  const shown = entries.slice(-SHOWN_KICKS);
  return {
    tally: verdicts.length === 0
      ? ""
      : `${right} of ${verdicts.length} named ${JUDGED_LEAD} s ahead`,
    kicks: shown.map((entry, at) => {
      const { play, predicted, meantFor, outcome, countered } = entry;
      return {
        number: entries.length - shown.length + at + 1,
        play: play ?? "new",
        predicted: predicted
          ? `${predicted.receiver ?? "goal"} (${percent(predicted.probability)})`
          : "no call",
        actual: meantFor ? meantFor.receiver ?? "goal" : "unclear",
        right: predicted && wasRight(entry),
        outcome: OUTCOME_WORDS[outcome],
        countered,
      };
    }).reverse(),
  };
}
