/** A 2D simulation league frame as plain values: metres, seconds and radians, with y pointing up. */
import type { Vec } from "../../core/vec.ts";
import type { Colour } from "../../game/colour.ts";
import type { Field } from "../../game/field.ts";

// Format
/** Seconds from one frame to the next. */
export const RCG_CYCLE = 0.1;

export const RCG_FIELD: Field = {
  league: "sim2d",
  length: 105,
  width: 68,
  goalWidth: 14.02,
  goalDepth: 2.44,
  touchLineMargin: 5,
  goalLineMargin: 5,
  defenceDepth: 16.5,
  defenceWidth: 40.32,
  centreRadius: 9.15,
};

export type RcgAction = "turn" | "dash" | "kick" | "noop";

export interface RcgBall {
  readonly position: Vec;
  readonly velocity: Vec;
}

export interface RcgPlayer extends RcgBall {
  /** The shirt number, 1 to 11. */
  readonly id: number;
  readonly keeper: boolean;
  readonly heading: number;
  /**
   * What the player chose in this frame. It is read from the next one, so it is a label and never
   * an input. Null where no next frame shows the player.
   */
  readonly action: RcgAction | null;
}

export interface RcgTeam {
  /** Empty until the log names it. */
  readonly name: string;
  readonly score: number;
  readonly players: readonly RcgPlayer[];
}

/** Yellow is the left team, which attacks +x. */
export interface RcgFrame extends Readonly<Record<Colour, RcgTeam>> {
  /** Seconds since the first frame. Unlike `cycle`, it runs on through stoppages. */
  readonly time: number;
  readonly cycle: number;
  /** The server's name for the state of play without its side: `play_on`, `free_kick`, `kick_in`. */
  readonly playMode: string;
  /** The side that the play mode names. */
  readonly playModeTeam: Colour | null;
  readonly ball: RcgBall;
}
