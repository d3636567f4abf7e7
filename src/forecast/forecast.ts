/** What we expect of the opponent's next kick. Points are in vision's frame. */
import type { Vec } from "../core/vec.ts";
import { percent, targetInWords } from "../core/words.ts";
import { turnPoint } from "../game/attack_frame.ts";
import type { Restart } from "../game/state.ts";
import { type Cue, CUE_DEFINITIONS } from "./cues/cues.ts";

/** One way in which the kick may go. */
export interface KickOption {
  /** The teammate's id; null for a shot at goal. */
  readonly receiver: number | null;
  /** Given that the forecast's kicker takes the kick. */
  readonly probability: number;
  /** Where the ball would be received, or cross the goal line. */
  readonly reception: Vec;
  /** When it would get there. */
  readonly receptionTime: number;
  /** The probability of a chip, if the kick goes this way. */
  readonly chip: number;
  /** Where a chip this way would first come down. */
  readonly landing: Vec;
}

/** One cue's part in a forecast. */
export interface Reason {
  /** `ball` is the ball's own flight, once it has been kicked. */
  readonly cue: Cue | "ball";
  /** Its share of the evidence at this moment, 0 to 1. */
  readonly weight: number;
  /** The option that this cue favours; null for a shot. */
  readonly receiver: number | null;
  /** How sure of that option it is on its own. */
  readonly probability: number;
}

export interface MatchedPlay {
  readonly id: number;
  readonly confidence: number;
  /** The play's usual runs, laid onto the robots and the side of the field in front of us. */
  readonly paths: readonly { readonly robot: number | null; readonly points: readonly Vec[] }[];
}

export interface Forecast {
  readonly time: number;
  /** Null in open play. */
  readonly restart: Restart["kind"] | null;
  /** When the referee's command arrived; null before it, and in open play. */
  readonly start: number | null;
  /** Whether the ball has been struck. */
  readonly kicked: boolean;
  /** Where the ball is, or was, kicked from. */
  readonly spot: Vec;
  readonly kicker: number | null;
  /** The probability that this robot takes its team's next kick. */
  readonly kickerProbability: number;
  /** When the kick is expected, or when it happened. */
  readonly kickTime: number;
  /** Null with no model, and for a new play. */
  readonly play: MatchedPlay | null;
  /** Likeliest first. The probabilities add up to 1. */
  readonly options: readonly KickOption[];
  /** The probability that both the kicker and the likeliest option are right; 0 if none is worth a guess. */
  readonly confidence: number;
  /** True where no option is likely enough to name. */
  readonly abstains: boolean;
  /** Weightiest first. */
  readonly reasons: readonly Reason[];
}

/** The option that the forecast names; null where it abstains. */
export function namedOption(forecast: Forecast): KickOption | null {
  return forecast.abstains ? null : forecast.options[0] ?? null;
}

/** Those that speak for the likeliest option. Beside its name, the others would only puzzle. */
export function supportingReasons({ reasons, options }: Forecast): Reason[] {
  return reasons.filter(({ receiver }) => receiver === options[0]?.receiver);
}

/** Between vision's frame and an attack frame, in either direction. */
export function turnForecast(forecast: Forecast, turned: boolean): Forecast {
  if (!turned) return forecast;
  const turn = (point: Vec): Vec => turnPoint(point, true);
  const { spot, options, play } = forecast;
  return {
    ...forecast,
    spot: turn(spot),
    options: options.map(({ receiver, probability, reception, receptionTime, chip, landing }) => ({
      receiver,
      probability,
      reception: turn(reception),
      receptionTime,
      chip,
      landing: turn(landing),
    })),
    play: play && {
      ...play,
      paths: play.paths.map(({ robot, points }) => ({ robot, points: points.map(turn) })),
    },
  };
}

/** Such as "The kicker faces robot 3 (62%)". */
export function reasonInWords({ cue, receiver, probability }: Reason): string {
  const opening = cue === "ball" ? "The ball is heading for" : CUE_DEFINITIONS[cue].reason;
  return `${opening} ${targetInWords(receiver)} (${percent(probability)})`;
}
