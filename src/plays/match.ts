/** What the playbook makes of a free kick in progress. Points are in the attack frame. */
import type { Vec } from "../core/vec.ts";

/** One way in which a play has ended before, laid onto the robots in front of us. */
export interface PlayEnding {
  /** The teammate's id; null for a shot. */
  readonly receiver: number | null;
  /** Its share of the play's kicks. The shares add up to 1 at most. */
  readonly share: number;
  /** Where the ball would be received, or cross the goal line. */
  readonly reception: Vec;
  /** Seconds from the kick to the reception. */
  readonly flightTime: number;
  /** The share of these kicks that were chips. */
  readonly chip: number;
}

/** A play, or a single earlier kick, that this free kick may be repeating. */
export interface PlayCandidate {
  /** Null for an earlier kick that belongs to no play. */
  readonly play: number | null;
  /** That kick, or the play's most typical one, as an index into the episodes. */
  readonly episode: number;
  readonly probability: number;
  /** Whether it is run on the other side of the field from that episode. */
  readonly mirrored: boolean;
  /** Seconds from now. Null for a play known only from clips that were cut around the kick. */
  readonly timeToKick: number | null;
  readonly kicker: number | null;
  /** Commonest first. */
  readonly endings: readonly PlayEnding[];
  /** The usual runs. The robot is null where none is there to make the run. */
  readonly paths: readonly { readonly robot: number | null; readonly points: readonly Vec[] }[];
}

export interface PlayMatch {
  /** Null for a new play. */
  readonly play: number | null;
  /** The probability that `play` is the right answer. */
  readonly confidence: number;
  /** Likeliest first. What their probabilities leave of 1 is the chance of something unseen. */
  readonly candidates: readonly PlayCandidate[];
}
