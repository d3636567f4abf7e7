/** A simple cue's guess, in the form of a forecast, so that the team can act on it. */
import { normalised } from "../../core/statistics.ts";
import { distance, lerp } from "../../core/vec.ts";
import type { Forecast, KickOption } from "../../forecast/forecast.ts";
import type { Scene } from "../../game/attack_frame.ts";
import type { Guess } from "../forecasts/baselines.ts";

// Tuning
/** A cue gives its first choice at least this probability, and each next this share of the rest. */
const BOLDNESS = 0.5;

/**
 * The cue ranks the targets and places them. The kicker, the timing and how a kick to each would
 * fly come from the whole forecast, and the cue is never less sure of itself than that is. Null
 * where the cue has nothing to go on. All is in the attack frame.
 */
export function standIn(guess: Guess, forecast: Forecast, scene: Scene): Forecast | null {
  const { spot, options, kickerProbability } = forecast;
  const rankOf = ({ receiver }: KickOption): number => {
    const rank = guess.ranking.indexOf(receiver);
    return rank < 0 ? guess.ranking.length : rank;
  };
  const ranked = options.toSorted((a, b) => rankOf(a) - rankOf(b));
  if (guess.reception === null || ranked[0]?.receiver !== guess.ranking[0]) return null;
  const first = Math.max(options[0]!.probability, BOLDNESS);
  const rest = normalised(ranked.slice(1).map((option) => (1 - BOLDNESS) ** rankOf(option)));
  const guessed = ranked.map((option, index): KickOption => {
    const teammate = scene.attackers.find(({ id }) => id === option.receiver);
    const reception = index === 0 ? guess.reception! : teammate?.position ?? option.reception;
    const flown = distance(spot, option.landing) / distance(spot, option.reception) || 0;
    const probability = index > 0 ? (1 - first) * rest[index - 1]! : rest.length > 0 ? first : 1;
    return { ...option, probability, reception, landing: lerp(spot, reception, flown) };
  });
  // With no confidence at all, it is not clear that this team is about to kick.
  const confidence = forecast.confidence > 0 ? kickerProbability * guessed[0]!.probability : 0;
  const abstains = confidence === 0;
  return { ...forecast, options: guessed, confidence, abstains, play: null, reasons: [] };
}
