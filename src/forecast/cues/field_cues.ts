/** What the rest of the field gives away: who runs, who is free, and who is in range. */
import { bearing, distance, length, type Vec, wrapAngle } from "../../core/vec.ts";
import type { ActionPrediction } from "../../relations/actions.ts";
import type { KickScale, KickSetup } from "../kick_setup.ts";
import { closeness, type Odds } from "./odds.ts";

// Tuning
/** The odds of the least favoured target against the most, where a cue only leans. */
const LEAST_ODDS = 0.25;
/** The odds given to the goal by cues that speak only of teammates. */
const MIDDLING_ODDS = 0.5;
const KEEPER_ODDS = 0.1;
/** Radians from which a lane is wide open: a defender has less than a third of the ball's speed. */
const OPEN_LANE = 0.3;

/** From `LEAST_ODDS` at a share of 0 to 1 at a share of 1 or more. */
function leaning(share: number): number {
  return LEAST_ODDS + (1 - LEAST_ODDS) * Math.min(share, 1);
}

export function runOdds({ targets, scale }: KickSetup): Odds {
  return targets.map(({ player }) =>
    player === null ? MIDDLING_ODDS : leaning(length(player.velocity) / scale.runSpeed)
  );
}

/** The angle, at the ball, from a pass to the nearest defender that stands short of its end. */
export function laneWidth({ scene, spot }: KickSetup, end: Vec): number {
  const [direction, span] = [bearing(spot, end), distance(spot, end)];
  let width = Math.PI;
  for (const { position } of scene.defenders) {
    if (distance(spot, position) >= span) continue;
    width = Math.min(width, Math.abs(wrapAngle(bearing(spot, position) - direction)));
  }
  return width;
}

export function laneOdds(setup: KickSetup): Odds {
  return setup.targets.map(({ point }) => leaning(laneWidth(setup, point) / OPEN_LANE));
}

/** 1 for a middling pass, and about half for one of twice or half that length. */
export function passLengthOdds(length: number, scale: KickScale): number {
  return closeness(Math.log((length + scale.reach) / scale.passLength), Math.LN2);
}

/** Passes are of middling length and seldom to the keeper; shots need a view of the goal. */
export function rangeOdds({ targets, spot, scale, keeper, field }: KickSetup): Odds {
  return targets.map(({ player, point, halfWidth }) => {
    if (player === null) {
      const clearView = field.goalWidth / 2 / scale.passLength;
      return KEEPER_ODDS + Math.min(halfWidth / clearView, 1) * (1 - KEEPER_ODDS);
    }
    return passLengthOdds(distance(spot, point), scale) * (player.id === keeper ? KEEPER_ODDS : 1);
  });
}

/** A teammate that the qualitative model expects to dash is getting ready for the ball. */
export function relationsOdds(
  { targets }: KickSetup,
  actions: readonly ActionPrediction[],
): Odds | null {
  if (actions.length === 0) return null;
  return targets.map(({ player }) => {
    const predicted = actions.find(({ id }) => id === player?.id);
    return predicted === undefined ? MIDDLING_ODDS : leaning(predicted.probabilities.dash);
  });
}
