import type { League } from "../game/field.ts";

/** The sizes and speeds by which a league's free kicks are judged. */
export interface Scale {
  /** The kicker's distances from the ball at which it is surely, and surely not, poised. */
  readonly poisedGaps: readonly [number, number];
  /** The same for striking: the nearer is about where it touches the ball. */
  readonly strikeGaps: readonly [number, number];
  /** How far a player steps aside, unhurried, to take or block a pass. */
  readonly reach: number;
  /** The length of a middling pass. */
  readonly passLength: number;
  /** The ball's mean speed over a pass. */
  readonly passSpeed: number;
  /** The speed of a player making a run. */
  readonly runSpeed: number;
}

export const SCALES: Readonly<Record<League, Scale>> = {
  ssl: {
    poisedGaps: [0.35, 0.8],
    strikeGaps: [0.1, 0.15],
    reach: 0.3,
    passLength: 4,
    passSpeed: 3,
    runSpeed: 1.5,
  },
  sim2d: {
    poisedGaps: [1.5, 4],
    strikeGaps: [0.3, 0.6],
    reach: 2,
    passLength: 14,
    passSpeed: 14,
    runSpeed: 5,
  },
};
