/**
 * The league's rules of 2026, in metres and seconds. A distance to a robot runs to its edge. The
 * team, the safety gate, the kick detector and the emulated referee all take their figures here.
 */
import { type Division, divisionOf, type Field } from "./field.ts";

// Rules
/** What holds in both divisions. */
export const RULES = {
  /** To brake or get clear after a command, and before the same foul is given again. */
  graceTime: 2,
  stopSpeed: 1.5,
  /** In three dimensions. */
  ballSpeed: 6.5,
  /** Closing speed along the line between two robots, and the gap within which both are blamed. */
  crash: { closingSpeed: 1.5, sharedBlame: 0.3 },
  dribbleLength: 1,
  /** From the ball in a stoppage or at the other team's restart, and from the placement line. */
  ballDistance: 0.5,
  /** From the other team's defence area, in a stoppage and at a free kick. */
  areaDistance: 0.2,
  /** The ball is in play once it has moved this far. */
  inPlayDistance: 0.05,
  kickoffTime: 10,
  penalty: {
    /** From NORMAL_START to the goal. */
    time: 10,
    /** How far behind the ball everyone but the taker and the keeper stays. */
    standOff: 1,
    /** The mark's distance from the goal under attack, as a share of the field's length. */
    markShare: 2 / 3,
  },
  /** A free kick's least distance from the lines and the areas, and a goal kick's from its line. */
  spot: { fromLines: 0.2, fromAreas: 1, goalKickDepth: 1 },
  placement: {
    time: 30,
    tolerance: 0.15,
    /** From the ball, before the placing team's own free kick. */
    backOff: 0.05,
    /** A resting ball this near the spot, and this far from the areas, is not placed. */
    skippedWithin: 1,
    skippedFromAreas: 0.7,
    /** A ball slower than this is at rest. */
    restingSpeed: 0.2,
  },
  /** A goal does not count within this time of a foul by the scorers. */
  cleanGoalTime: 2,
  /** One yellow card more than `mostYellow` is red. A robot must be off within `removalTime`. */
  cards: { foulsEach: 3, yellowTime: 120, mostYellow: 2, removalTime: 10 },
  /** Where a robot may be lifted off the touch line during play. */
  handling: { fromHalfway: 1, fromBall: 0.5 },
  /** For each team: penalties before sudden death, and robots, the keeper included. */
  shootout: { attempts: 5, robots: 2 },
  /** Division A's goal substitution area begins this far behind the goal line. */
  substitutionDepth: 0.3,
  halfTime: 300,
  /** A match ends early at this many goals with this lead. */
  mercy: { goals: 10, lead: 2 },
  goalHeight: 0.16,
} as const;

export interface DivisionRules {
  /** Keeper included. */
  readonly teamSize: number;
  readonly freeKickTime: number;
  /** For which the ball may make no progress, or stay in a defence area. */
  readonly stallTime: number;
}

// Rules
export const DIVISION_RULES: Readonly<Record<Division, DivisionRules>> = {
  A: { teamSize: 11, freeKickTime: 5, stallTime: 5 },
  B: { teamSize: 6, freeKickTime: 10, stallTime: 10 },
};

export function rulesOn(field: Field): DivisionRules {
  return DIVISION_RULES[divisionOf(field)];
}
