/**
 * What a team's own strategy sees and says. Everything is in our attack frame, whichever half we
 * play in: we defend the goal at -x and attack the one at +x. Units are metres, seconds, radians.
 */
import type { Drawing } from "../core/drawing.ts";
import type { Vec } from "../core/vec.ts";
import type { Forecast } from "../forecast/forecast.ts";
import type { BallModel } from "../game/ball_model.ts";
import type { Field } from "../game/field.ts";
import type { RobotLimits } from "../game/robot.ts";
import type { BallState, Phase, Restart, RobotState, Stage } from "../game/state.ts";

/** One of our robots, where it will be when this tick's command reaches it. */
export interface OwnRobot extends RobotState {
  readonly limits: RobotLimits;
  /** From its ball sensor, or from vision where it reports none. */
  readonly hasBall: boolean;
  /** False if its settings give it no kick, or its kicker has been seen not to fire. */
  readonly canKick: boolean;
}

/** A robot that the counter action has taken, and the kick that it covers. */
export interface Cover {
  readonly robot: number;
  readonly point: Vec;
  /** When the ball is expected there. */
  readonly by: number;
  /** To `cut` a pass that is still to come, to `meet` one on its way, or to `block` a shot. */
  readonly job: "cut" | "meet" | "block";
  /** The opponent that the pass is meant for; null for the kicker's own shot. */
  readonly receiver: number | null;
}

/** The match, carried forward to the moment at which this tick's commands take effect. */
export interface Situation {
  readonly time: number;
  readonly field: Field;
  readonly ballModel: BallModel;
  /** Never `halt` or `timeout`: then every robot stands and the policy is not asked. */
  readonly phase: Phase;
  /** Whether this kick-off, free kick, penalty or placement is ours. */
  readonly ours: boolean;
  /** When this phase began. */
  readonly since: number;
  /** When the time for this kick-off, free kick, penalty or placement runs out; otherwise null. */
  readonly deadline: number | null;
  readonly ballInPlay: boolean;
  /** How play is to resume, during a stoppage in which the referee says so. */
  readonly next: { readonly kind: Restart["kind"] | "play"; readonly ours: boolean } | null;
  /** Where the ball is to be placed, or where play is to resume. */
  readonly spot: Vec | null;
  /** Null until one has been seen, and while one that we could play is lost. */
  readonly ball: BallState | null;
  /** The robots to give orders to: those on the field that are seen to obey, less `covers`. */
  readonly robots: readonly OwnRobot[];
  readonly covers: readonly Cover[];
  readonly opponents: readonly RobotState[];
  readonly keeper: number | null;
  readonly opponentKeeper: number | null;
  /** Our robot that may not touch the ball: it took the kick, or has dribbled as far as allowed. */
  readonly barred: number | null;
  /** How many robots we must take off, after a card. */
  readonly surplus: number;
  /** The opponent's next kick, or the one under way; null with nothing to forecast. */
  readonly forecast: Forecast | null;
  /** Goals, as the referee counts them. */
  readonly score: { readonly ours: number; readonly theirs: number };
  /** `timeLeft` is the seconds left in this stage: negative once over, null where none is stated. */
  readonly clock: { readonly stage: Stage; readonly timeLeft: number | null };
}

export interface Kick {
  /** Launch speed in m/s; held to the robot's limit and the rules'. */
  readonly speed: number;
  /** Flat by default, and on a robot that cannot chip. */
  readonly chip?: boolean;
}

/** What one robot should do. Forestall finds the path, and keeps it within the rules. */
export interface Order {
  readonly id: number;
  /** Where to stop. A place that the rules forbid becomes the nearest that they allow. */
  readonly target: Vec;
  /** The target's own velocity, where it moves. */
  readonly velocity?: Vec;
  /** By default the robot faces the ball. */
  readonly heading?: number;
  /** A top speed below the robot's own. */
  readonly speed?: number;
  /** Whether it may run into the ball. By default it steers round, unless it kicks or dribbles. */
  readonly touch?: boolean;
  /** Fires as soon as the ball touches the kicker. */
  readonly kick?: Kick;
  readonly dribble?: boolean;
  /** A few words on the robot's job, for the page and the journal. */
  readonly role?: string;
}

/** Orders, with what the policy shows of its reasons. A flaw in those never stops a robot. */
export interface PolicyAnswer {
  readonly orders: readonly Order[];
  readonly drawings?: readonly Drawing[] | undefined;
  /** Plotted over time, by name. With null or undefined there is none in this tick. */
  readonly values?: Readonly<Record<string, number | null | undefined>> | undefined;
}

/**
 * A strategy. If `decide` throws, or returns anything but valid orders, every robot stops. One
 * that returns drawings or values too is a `Policy<PolicyAnswer>`.
 */
export interface Policy<Reply = readonly Order[]> {
  /** Called every tick. A robot with no order stands, and moves only to keep within the rules. */
  decide(situation: Situation): Reply;
}

export type AnyPolicy = Policy<readonly Order[] | PolicyAnswer>;
