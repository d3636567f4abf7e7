/** What differs from one venue and one pair of teams to the next, and is not told to our team. */
import { Random } from "../core/random.ts";
import { percent } from "../core/words.ts";
import { type BallModel, DEFAULT_BALL_MODEL } from "../game/ball_model.ts";
import type { RobotLimits } from "../game/robot.ts";
import {
  type KickError,
  type KickerScale,
  NOMINAL_TRAITS,
  type RobotTraits,
} from "./physics/bodies.ts";
import { type CameraQuality, NOMINAL_CAMERAS } from "./physics/cameras.ts";
import type { MotorLag } from "./physics/motor_lag.ts";

export interface Conditions {
  readonly ball: BallModel;
  readonly cameras: CameraQuality;
  /** For both teams, like `lag`. */
  readonly kickError: KickError;
  readonly lag: MotorLag;
}

/** For staged tests: quick robots, and a ball that does just what the geometry packet says. */
export const NOMINAL_CONDITIONS: Conditions = {
  ball: DEFAULT_BALL_MODEL,
  cameras: NOMINAL_CAMERAS,
  kickError: NOMINAL_TRAITS.kickError,
  lag: NOMINAL_TRAITS.lag,
};

type Ranges<Name extends string> = Readonly<Record<Name, readonly [number, number]>>;

// Measured: the least and most that teams, vision programs and simulators publish
const BALL: Ranges<keyof BallModel> = {
  slideDeceleration: [2.79, 3.9],
  rollDeceleration: [0.26, 0.7],
  rollShare: [0.64, 0.7],
  firstBounceKeep: [0.55, 0.715],
  laterBounceKeep: [0.88, 1],
  verticalKeep: [0.42, 0.7],
};
/** One source in six, grSim, has a ball that grips far sooner. */
const SHORT_SLIDE = { chance: 1 / 6, deceleration: [10.3, 14] } as const;
const NOISE = {
  ballNoise: [0.0014, 0.003],
  robotNoise: [0.0013, 0.003],
  headingNoise: [0.01, 0.035],
} as const;

// Measured: by tools/fit_robot_lag.ts on RobôCIn's robots, less 0.04 s for the cameras and the air
export const REAL_LAG: MotorLag = { delay: 0.03, response: 0.1 };

// Tuning: around the one figure that is published, or where there is none
const SIGHT = { delay: [0.025, 0.045], missedBalls: [0.02, 0.1], shadow: [0.07, 0.09] } as const;
const KICK_ERROR: Ranges<keyof KickError> = { speed: [0.02, 0.06], angle: [0.005, 0.03] };
const DELAYS = { quick: [0, 0.05], late: [0.11, 0.25] } as const;
/** Keeps these draws apart from the emulator's own, which start from the same seed. */
const SEED_OFFSET = 7_000_004;

function drawFrom<Name extends string>(random: Random, ranges: Ranges<Name>): Record<Name, number> {
  // Three figures are enough, and can be typed in again.
  const within = ([least, most]: readonly [number, number]): number =>
    Number(random.between(least, most).toPrecision(3));
  return Object.fromEntries(
    (Object.keys(ranges) as Name[]).map((name) => [name, within(ranges[name])]),
  ) as Record<Name, number>;
}

export function drawConditions(seed: number): Conditions {
  const random = new Random(seed + SEED_OFFSET);
  const draw = <Name extends string>(ranges: Ranges<Name>) => drawFrom(random, ranges);
  const delays = Object.values(draw(DELAYS)).map((delay) => Number(delay.toFixed(2)));
  const lags = [REAL_LAG, ...delays.map((delay) => ({ delay, response: 0 }))];
  const slide = random.chance(SHORT_SLIDE.chance) && SHORT_SLIDE.deceleration;
  return {
    ball: draw({ ...BALL, ...slide && { slideDeceleration: slide } }),
    cameras: { ...draw({ ...SIGHT, ...NOISE }), statesBallModel: false },
    kickError: draw(KICK_ERROR),
    lag: lags[random.below(lags.length)]!,
  };
}

// Tuning: from a first-year team's robot to a champion's
const BUILD = {
  speed: [1.5, 3.5],
  acceleration: [1.5, 5],
  turnRate: [6, 14],
  turnAcceleration: [15, 60],
} as const;
const KICKER: Ranges<keyof KickerScale> = { gain: [0.75, 1.25], offset: [-0.4, 0.4] };
/** m/s. The kicker is stronger than any setting asks for. */
const STRONGEST_KICK = 10;

/** A robot whose constants nobody knows, to be calibrated. */
export function drawRobot(
  seed: number,
): Pick<RobotTraits, "flatKick" | "chipKick"> & { readonly limits: RobotLimits } {
  const random = new Random(seed + 2 * SEED_OFFSET);
  return {
    limits: { ...drawFrom(random, BUILD), kickSpeed: STRONGEST_KICK, chipSpeed: STRONGEST_KICK },
    flatKick: drawFrom(random, KICKER),
    chipKick: drawFrom(random, KICKER),
  };
}

export function conditionsInWords({ ball, cameras, kickError, lag }: Conditions): string {
  const response = lag.response > 0 ? ` and respond in ${lag.response} s` : "";
  return `robots are ${lag.delay} s late${response}; ` +
    `ball slides at ${ball.slideDeceleration} and rolls at ${ball.rollDeceleration} m/s², ` +
    `bounces ${percent(ball.verticalKeep)}; ` +
    `kicks ±${percent(kickError.speed)} and ${kickError.angle} rad; ` +
    `vision ${Math.round(1000 * cameras.delay)} ms late, ` +
    `noise ${(1000 * cameras.ballNoise).toFixed(1)} mm, ${percent(cameras.missedBalls)} missed`;
}
