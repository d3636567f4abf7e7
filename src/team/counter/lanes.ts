/** The ways that the ball may go by a forecast, and what each would cost us. */
import { advance, angleBetween, bearing, distance, fromAngle, type Vec } from "../../core/vec.ts";
import type { Forecast, KickOption } from "../../forecast/forecast.ts";
import { middleOfGoal } from "../../game/pitch.ts";
import { dangerAt, dangerOfPass, openGoal } from "../danger.ts";
import type { Situation } from "../policy.ts";

/** A pass or a shot that may come, in our attack frame. */
export interface Lane {
  /** `cut` for a pass, and `block` for a shot. */
  readonly job: "cut" | "block";
  /** The opponent that the pass is for, or that would finish it; null for the kicker's own shot. */
  readonly receiver: number | null;
  readonly from: Vec;
  readonly to: Vec;
  /** Seconds until the ball leaves `from`. */
  readonly wait: number;
  /** Seconds before that from which `from` is known for sure; 0 if it is known already. */
  readonly notice: number;
  /** The probability of a chip, and how far one would fly. */
  readonly chip: number;
  readonly flown: number;
  /** Its probability times its cost to us, roughly in goals. */
  readonly stake: number;
}

// Tuning
/** This share of the probability is spread evenly, so that a wrong forecast leaves nobody free. */
const DOUBT = 0.12;
/** What winning the ball is worth wherever it happens, in goals. */
const BALL_WORTH = 0.2;
/** A blocked shot is worth less than a cut pass, because the keeper may have saved it. */
const BLOCK_WORTH = 0.6;
/** A kicker this close to the ball and to its kick, this steady and this near the line, is aiming. */
const AIMING = { range: 0.2, wait: 0.6, turnRate: 2, angle: 0.35 };

/** The forecast names the pass; at the last moment the kicker's aim gives its line more exactly. */
function receptionOf(
  { opponents }: Situation,
  forecast: Forecast,
  option: KickOption,
  wait: number,
): Vec {
  const { spot } = forecast, { reception } = option;
  const kicker = opponents.find(({ id }) => id === forecast.kicker);
  const aims = kicker !== undefined && wait < AIMING.wait &&
    distance(kicker.position, spot) < AIMING.range && Math.abs(kicker.turnRate) < AIMING.turnRate &&
    angleBetween(kicker.heading, bearing(spot, reception)) < AIMING.angle;
  return aims ? advance(spot, fromAngle(kicker.heading), distance(spot, reception)) : reception;
}

/**
 * Each pass, the shot that would follow it, and the direct shot. `share` is the probability that the
 * kick is theirs to take, and `guards` are our robots that stay in the way of the direct shot.
 */
export function lanesOf(
  situation: Situation,
  forecast: Forecast,
  share: number,
  guards: readonly Vec[],
): Lane[] {
  const { field, time } = situation;
  const { spot, options, kicked } = forecast;
  const wait = Math.max(0, forecast.kickTime - time);
  const shot = (
    receiver: number | null,
    from: Vec,
    wait: number,
    notice: number,
    danger: number,
  ): Lane => {
    const stake = BLOCK_WORTH * danger;
    const to = middleOfGoal(field, from);
    return { job: "block", receiver, from, to, wait, notice, chip: 0, flown: 0, stake };
  };
  const lanes: Lane[] = [];
  for (const option of options) {
    const { receiver, chip } = option;
    const probability = share * ((1 - DOUBT) * option.probability + DOUBT / options.length);
    if (receiver === null) {
      if (kicked) continue;
      const danger = dangerAt(field, spot) * openGoal(field, spot, guards).share;
      lanes.push(shot(null, spot, wait, 0, probability * danger));
      continue;
    }
    const to = kicked ? option.reception : receptionOf(situation, forecast, option, wait);
    const danger = dangerOfPass(field, spot, to);
    const arrival = Math.max(wait, option.receptionTime - time);
    lanes.push(shot(receiver, to, arrival, kicked ? 0 : arrival - wait, probability * danger));
    if (kicked) continue;
    const flown = distance(spot, option.landing);
    const stake = probability * (BALL_WORTH + danger);
    lanes.push({ job: "cut", receiver, from: spot, to, wait, notice: 0, chip, flown, stake });
  }
  return lanes;
}
