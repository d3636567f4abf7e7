/** A free kick that meets a defender, with grSim's ball and cameras as its recording shows them. */
import type { Random } from "../../src/core/random.ts";
import { advance, dot, fromAngle, length, rotate, scale, type Vec } from "../../src/core/vec.ts";
import {
  ballDistanceAfter,
  ballSpeedAfter,
  ballTimeToCover,
  kickedRun,
} from "../../src/game/ball_model.ts";
import { KICKER_REACH } from "../../src/game/robot.ts";
import { FRAME, KICKER, MatchStage, SPOT } from "../support/match_stage.ts";

/** grSim's geometry packets overstate how quickly its ball slows. */
const STATED = {
  slideDeceleration: 14,
  rollDeceleration: 0.7,
  rollShare: 0.7,
  firstBounceKeep: 0.6,
  laterBounceKeep: 0.96,
  verticalKeep: 0.42,
};
const ACTUAL = { ...STATED, slideDeceleration: 10.3 };
const NOISE = 0.003;
/** Each of four cameras sees this many metres past the middle lines. */
const OVERLAP = 0.2;
const QUARTERS = [[1, 1], [1, -1], [-1, -1], [-1, 1]] as const;

export interface Collision {
  readonly speed: number;
  readonly direction: number;
  /** Metres from the spot. */
  readonly after: number;
  /** Radians between the ball's way and the line to the defender's centre; 0 is head on. */
  readonly glance: number;
  /** The share of the speed into the defender that comes back. */
  readonly rebound: number;
}

export function grsimCollision(collision: Collision, random: Random): MatchStage {
  const { speed, direction, after, glance, rebound } = collision;
  const stage = new MatchStage();
  stage.ballModel = STATED;
  const blur = <Seen extends Vec>(seen: Seen) => ({
    ...seen,
    x: seen.x + random.normal(NOISE),
    y: seen.y + random.normal(NOISE),
  });
  stage.cameras = (frame) =>
    QUARTERS.map(([right, up], camera) => {
      const seen = <Seen extends Vec>(all: readonly Seen[]) =>
        all.filter(({ x, y }) => x * right > -OVERLAP && y * up > -OVERLAP).map(blur);
      return {
        ...frame,
        camera,
        balls: seen(frame.balls),
        yellow: seen(frame.yellow),
        blue: seen(frame.blue),
      };
    });

  const way = fromAngle(direction), inwards = rotate(way, glance);
  const place = advance(SPOT, way, after);
  stage.lineUp("yellow", KICKER, place);
  stage.stand("blue", 3, advance(place, inwards, KICKER_REACH), random.between(-Math.PI, Math.PI));
  stage.run(0.2);
  stage.command("freeKick", "yellow");
  stage.run(0.3);

  const run = kickedRun(ACTUAL, speed), flight = ballTimeToCover(ACTUAL, run, after);
  const arrival = scale(way, ballSpeedAfter(ACTUAL, run, flight));
  const away = advance(arrival, inwards, -(1 + rebound) * dot(arrival, inwards));
  const rest = kickedRun(ACTUAL, Math.max(length(away), 1e-9));
  const kicked = stage.time + random.next() * FRAME;
  stage.ball = (time) =>
    time < kicked + flight
      ? advance(SPOT, way, ballDistanceAfter(ACTUAL, run, Math.max(0, time - kicked)))
      : advance(place, away, ballDistanceAfter(ACTUAL, rest, time - kicked - flight) / rest.speed);
  stage.run(flight + 1);
  return stage;
}
