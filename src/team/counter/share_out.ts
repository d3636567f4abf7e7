/** Gives robots to the places at which they save the most. */
import { advance, distance, towards, type Vec, vec } from "../../core/vec.ts";
import type { OwnRobot } from "../policy.ts";
import { arrivalAt, type CutOffPoint, stoppingChance } from "./cut_off_points.ts";

export interface Posting {
  readonly robot: number;
  readonly cutOff: CutOffPoint;
  readonly point: Vec;
}

interface Bid {
  readonly robot: number;
  readonly cutOff: CutOffPoint;
  readonly chance: number;
  readonly price: number;
  /** What it would save, less what the robots posted so far save already. */
  gain: number;
}

// Tuning
/** In goals, what a robot must save to be `taken` from the policy, and to be `kept` on its opponent. */
export const PRICE = { taken: 0.025, kept: 0.01 };
/** No robot is counted on to stop more than this share of the kicks that it should. */
const SUREST = 0.8;
/** The share of the gain that a second of driving costs: the kick may come sooner than expected. */
const TRAVEL_COST = 0.15;
/** A robot's gain counts this many times on the opponent that it has, and again on the same place. */
const HELD = { opponent: 1.35, place: 1.2 };
/** Two robots stand at least this far apart, and on one lane this far to either side of it. */
const PAIR = { apart: 0.25, aside: 0.08 };

function advantage(held: Posting | undefined, { lane, index }: CutOffPoint): number {
  if (held === undefined || held.cutOff.lane.receiver !== lane.receiver) return 1;
  const samePlace = held.cutOff.lane.job === lane.job && held.cutOff.index === index;
  return HELD.opponent * (samePlace ? HELD.place : 1);
}

function bidsOf(
  robot: OwnRobot,
  cutOffs: readonly CutOffPoint[],
  held: Posting | undefined,
): Bid[] {
  const bids: Bid[] = [];
  for (const cutOff of cutOffs) {
    const { stake, receiver } = cutOff.lane;
    const price = held?.cutOff.lane.receiver === receiver ? PRICE.kept : PRICE.taken;
    const factor = advantage(held, cutOff);
    // Not even a robot that stood there already would be worth it.
    if (stake * SUREST * cutOff.stops * factor < price) continue;
    const arrival = arrivalAt(robot, cutOff);
    const chance = SUREST * stoppingChance(robot, cutOff, arrival);
    const gain = stake * chance * factor / (1 + TRAVEL_COST * arrival);
    if (gain > price) bids.push({ robot: robot.id, cutOff, chance, price, gain });
  }
  return bids;
}

function aside({ robot, cutOff }: Posting, amount: number): Posting {
  const { x, y } = towards(cutOff.lane.from, cutOff.lane.to);
  return { robot, cutOff, point: advance(cutOff.point, vec(-y, x), amount) };
}

/** At most `most`, best first. `held` is the last result. */
export function shareOut(
  cutOffs: readonly CutOffPoint[],
  robots: readonly OwnRobot[],
  most: number,
  held: readonly Posting[],
): Posting[] {
  const bids = robots.flatMap((robot) =>
    bidsOf(robot, cutOffs, held.find((posting) => posting.robot === robot.id))
  );
  const postings: Posting[] = [];
  while (postings.length < most) {
    let best: Bid | undefined;
    for (const bid of bids) {
      if (bid.gain > bid.price && (best === undefined || bid.gain > best.gain)) best = bid;
    }
    if (best === undefined) break;
    const { robot, cutOff, chance } = best;
    const { receiver } = cutOff.lane;
    // No opponent gets a third robot, because the forecast may be wrong.
    const left = postings.some((posting) => posting.cutOff.lane.receiver === receiver)
      ? 0
      : 1 - chance;
    postings.push({ robot, cutOff, point: cutOff.point });
    for (const bid of bids) {
      // A pass that is cut is not finished, and one that cannot be finished matters less.
      if (bid.cutOff.lane.receiver === receiver) bid.gain *= left;
      if (bid.robot === robot || distance(bid.cutOff.point, cutOff.point) < PAIR.apart) {
        bid.gain = 0;
      }
    }
  }
  return postings.map((posting) => {
    const other = postings.find((other) =>
      other !== posting && other.cutOff.lane === posting.cutOff.lane
    );
    return other ? aside(posting, other.robot < posting.robot ? PAIR.aside : -PAIR.aside) : posting;
  });
}
