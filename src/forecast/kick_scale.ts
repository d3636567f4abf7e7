import type { League } from "../game/field.ts";

/** The sizes and speeds by which a league's kicks are judged. */
export interface KickScale {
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
  /** How fast a pass slows, over its whole way, in m/s². */
  readonly ballDeceleration: number;
}

// Tuning
export const KICK_SCALES: Readonly<Record<League, KickScale>> = {
  ssl: {
    poisedGaps: [0.35, 0.8],
    strikeGaps: [0.1, 0.15],
    reach: 0.3,
    passLength: 4,
    passSpeed: 3,
    runSpeed: 1.5,
    ballDeceleration: 0.7,
  },
  sim2d: {
    poisedGaps: [1.5, 4],
    strikeGaps: [0.3, 0.6],
    reach: 2,
    passLength: 14,
    passSpeed: 14,
    runSpeed: 5,
    ballDeceleration: 6,
  },
};

/** Metres above which the ball has surely been chipped. */
export const CHIP_HEIGHT = 0.05;
