/** A forecast as the operator sees it, in shapes and in words. */
import type { Shape } from "../core/drawing.ts";
import { capitalised, percent, targetInWords } from "../core/words.ts";
import type { RobotState } from "../game/state.ts";
import { RESTART_WORDS } from "../kicks/outcome_words.ts";
import {
  type Forecast,
  type KickOption,
  namedOption,
  reasonInWords,
  supportingReasons,
} from "./forecast.ts";

// Tuning
const SHOWN_OPTIONS = 3;
const SHOWN_REASONS = 3;
/** Options less likely than this would only clutter the field. */
const LEAST_PROBABILITY = 0.05;

export type ForecastShape = Shape<"run" | "pass" | "reception" | "receiver" | "probability">;

export interface ForecastWords {
  readonly headline: string;
  readonly named: boolean;
  readonly circumstances: string;
  readonly options: readonly { readonly label: string; readonly share: string }[];
  readonly reasons: readonly string[];
}

function likelyOptions({ options }: Forecast): KickOption[] {
  return options.slice(0, SHOWN_OPTIONS).filter(({ probability }) =>
    probability >= LEAST_PROBABILITY
  );
}

/** The matched play's runs, then each likely option, likeliest first. */
export function drawForecast(
  forecast: Forecast,
  opponents: readonly RobotState[],
): ForecastShape[] {
  const shapes = (forecast.play?.paths ?? []).map(({ points }): ForecastShape => (
    { form: "line", kind: "run", points }
  ));
  for (const option of likelyOptions(forecast)) {
    const { receiver, reception, chip, landing } = option;
    const probability = forecast.kickerProbability * option.probability;
    const stress = { weight: probability, faint: option !== namedOption(forecast) };
    const robot = opponents.find(({ id }) => id === receiver)?.position;
    const text = `${receiver === null ? "shot " : ""}${percent(probability)}`;
    const label = { at: robot ?? reception, text, clearOf: reception };
    shapes.push(
      { form: "line", kind: "pass", points: [forecast.spot, reception], ...stress },
      { form: "point", kind: "reception", at: reception, ...stress },
      { form: "label", kind: "probability", ...label, ...stress },
    );
    if (chip > 0.5) {
      shapes.push({ form: "point", kind: "reception", at: landing, ...stress, faint: true });
    }
    if (robot) shapes.push({ form: "point", kind: "receiver", at: robot, ...stress });
  }
  return shapes;
}

function headline(forecast: Forecast): string {
  const named = namedOption(forecast);
  if (named === null) return "Too close to call";
  const chip = named.chip > 0.5;
  if (named.receiver === null) return `${chip ? "Chip" : "Shot"} at the goal`;
  return `${chip ? "Chip" : "Pass"} to robot ${named.receiver}`;
}

/** Such as "Play 2 (90%)" or "Kick-off". */
function occasionInWords({ restart, play, kicker }: Forecast): string {
  if (restart === null) return `Open play, robot ${kicker}`;
  if (restart !== "freeKick") return capitalised(RESTART_WORDS[restart]);
  return play ? `Play ${play.id} (${percent(play.confidence)})` : "A new play";
}

function timing({ restart, start, kicked, kickTime, time }: Forecast): string {
  if (kicked) return "the ball is on its way";
  if (restart !== null && start === null) return "setting up";
  return `kick in about ${Math.max(0, kickTime - time).toFixed(1)} s`;
}

export function forecastInWords(forecast: Forecast): ForecastWords {
  const { abstains, kickerProbability } = forecast;
  return {
    headline: headline(forecast),
    named: !abstains,
    circumstances: `${occasionInWords(forecast)} · ${timing(forecast)}`,
    options: likelyOptions(forecast).map(({ receiver, probability }) => ({
      label: capitalised(targetInWords(receiver)),
      share: percent(kickerProbability * probability),
    })),
    reasons: supportingReasons(forecast).slice(0, SHOWN_REASONS).map(reasonInWords),
  };
}
