/** The four actions, and the figures by which each league tells them apart. */
import { BALL_RADIUS } from "../game/ball_model.ts";
import type { League } from "../game/field.ts";
import { ROBOT_RADIUS } from "../game/robot.ts";

export const ACTIONS = ["turn", "dash", "kick", "noop"] as const;
export type Action = typeof ACTIONS[number];

/** What one player of the studied team is expected to do next. */
export interface ActionPrediction {
  readonly id: number;
  readonly action: Action;
  readonly probabilities: Readonly<Record<Action, number>>;
  /** The probability that it kicks within the next half second. */
  readonly kickSoon: number;
}

// Format
/** Seconds ahead for which `kickSoon` speaks. */
export const KICK_HORIZON = 0.5;

/** What differs between the leagues. */
export interface LeagueScale {
  /** Seconds between the moments that are looked at. */
  readonly period: number;
  /** Moments in one step: the length of an action, and the spacing of a window's frames. */
  readonly stride: number;
  readonly robotRadius: number;
  readonly ballRadius: number;
  /** The disc in which a robot can play the ball, and how far ahead of the robot it is centred. */
  readonly kickingRange: { readonly radius: number; readonly forward: number };
  /** The radii of the circles about the player, in metres. */
  readonly rings: readonly number[];
  /** Slower than this, in m/s, is standing still. */
  readonly still: number;
  /** Faster than this, in rad/s, is a turn. */
  readonly turnRate: number;
  /** Faster than this, in m/s, is a dash. */
  readonly dashSpeed: number;
  /** The least speed of a kicked ball, and the least change in its velocity. */
  readonly kickSpeed: number;
  /** What a player that hardly moves is doing: in the 2D league it turns on the spot. */
  readonly resting: Action;
}

// Format: stored models rely on these figures
export const LEAGUE_SCALES: Readonly<Record<League, LeagueScale>> = {
  ssl: {
    period: 0.05,
    stride: 5,
    robotRadius: ROBOT_RADIUS,
    ballRadius: BALL_RADIUS,
    kickingRange: { radius: 0.06, forward: 0.1 },
    rings: [0.15, 0.2, 0.3, 0.5, 0.8, 1.2, 2, 4],
    still: 0.15,
    turnRate: 1.5,
    dashSpeed: 0.3,
    kickSpeed: 1,
    resting: "noop",
  },
  sim2d: {
    period: 0.1,
    stride: 1,
    robotRadius: 0.3,
    ballRadius: 0.085,
    kickingRange: { radius: 1.085, forward: 0 },
    rings: [0.25, 0.6, 0.9, 1.05, 1.13, 1.5, 2, 3, 5, 10, 15, 20, 35],
    still: 0.3,
    turnRate: 0.02,
    dashSpeed: 2,
    kickSpeed: 4,
    resting: "turn",
  },
};
