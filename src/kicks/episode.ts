/** Kicks, finished and in progress. Points are in the kicking team's attack frame. */
import type { Vec } from "../core/vec.ts";
import type { Scene } from "../game/attack_frame.ts";
import type { BallModel } from "../game/ball_model.ts";
import type { Colour } from "../game/colour.ts";
import type { Field } from "../game/field.ts";
import type { Restart } from "../game/state.ts";

// Format
/** Seconds between an episode's samples. */
export const SAMPLE_PERIOD = 0.05;

// Tuning
/** Seconds kept from before the referee's command, because attackers set up during placement. */
export const LEAD_IN = 3;
/** Seconds kept from before a kick in open play, which show the ball's way to the kicker. */
export const OPEN_LEAD_IN = 2.5;

export const OUTCOMES = ["pass", "shot", "intercepted", "out", "unknown"] as const;
export type Outcome = typeof OUTCOMES[number];

/** Whose kick it is, and where. Of a free kick, this is known from its lead-in on. */
export interface KickSetting {
  /** The kicking team's name, as the referee spells it. */
  readonly team: string;
  readonly colour: Colour;
  readonly field: Field;
  /** Whether the attack frame is vision's frame turned by half a circle; see `turnPoint`. */
  readonly turned: boolean;
  /** Where the ball lies, or is to be placed. */
  readonly spot: Vec;
  /** The kicking team's keeper. */
  readonly keeper: number | null;
}

// Format
/** Values per sample in a robot's track: x, y, x and y velocity, heading, turn rate. */
export const ROBOT_STRIDE = 6;
/** Values per sample in the ball's track: x, y, x and y velocity, height. */
export const BALL_STRIDE = 5;

export interface RobotTrack {
  readonly id: number;
  /** NaN in samples where the robot was not tracked. */
  readonly values: Float32Array;
}

/** Scenes packed for storage. */
export interface Tracks {
  /** When each sample was taken: `SAMPLE_PERIOD` apart, unless the input had a gap. */
  readonly times: Float64Array;
  /** NaN in samples where there was no ball. */
  readonly ball: Float32Array;
  readonly attackers: readonly RobotTrack[];
  readonly defenders: readonly RobotTrack[];
}

/** What is known of a kick once the ball has left. */
export interface StruckKick extends KickSetting {
  /** Null in open play, like `start`. */
  readonly restart: Restart["kind"] | null;
  /** When the referee's command arrived. */
  readonly start: number | null;
  readonly kick: number;
  readonly kicker: number;
  /** Whether the kicker struck an arriving ball without stopping it. */
  readonly oneTouch: boolean;
  /** The referee's count of its commands, which every recorder hears alike; null if unknown. */
  readonly commandCounter: number | null;
}

/** Any kick, from its lead-in to the ball's next touch. */
export interface RecordedKick extends StruckKick {
  /** Names it within one recorder's logs. Across recorders, ask `isSameKick`. */
  readonly id: string;
  readonly end: number;
  /** m/s as the ball left, a chip's climb included; null where vision did not show it. */
  readonly speed: number | null;
  readonly chip: boolean;
  readonly outcome: Outcome;
  /** The teammate that received a pass; null for other outcomes, like `reception`. */
  readonly receiver: number | null;
  readonly reception: Vec | null;
  readonly tracks: Tracks;
}

/** A free kick that was taken. */
export interface Episode extends RecordedKick {
  readonly restart: "freeKick";
  readonly start: number;
}

export function isFreeKick(kick: RecordedKick): kick is Episode {
  return kick.restart === "freeKick";
}

/** A kick as far as it has been seen. In open play, `spot` is where the ball is now. */
export interface PartialEpisode extends KickSetting {
  /** Null in open play, like `start`. */
  readonly restart: Restart["kind"] | null;
  /** Stays the same from one free kick's lead-in to its end, and differs for the next. */
  readonly key: string;
  /** As vision sends it. A stored episode keeps none, and is played back with the default. */
  readonly ballModel: BallModel;
  /** Null during the lead-in. */
  readonly start: number | null;
  /** Null until the ball is seen to leave. */
  readonly kick: number | null;
  /**
   * Oldest first. New samples are appended; until the command, those older than `LEAD_IN` also
   * drop off the front. Valid only until the next tick.
   */
  readonly samples: readonly Scene[];
  /** The present, which may be newer than the last sample. */
  readonly now: Scene;
}
