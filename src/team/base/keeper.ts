import { chipSpeedFor } from "../../core/ball_model.ts";
import type { Field } from "../../core/field.ts";
import { ROBOT_RADIUS } from "../../core/robot.ts";
import { timeToArrive } from "../../core/robot_motion.ts";
import {
  advance,
  clamp,
  distance,
  nearestOnSegment,
  towards,
  type Vec,
  vec,
} from "../../core/vec.ts";
import type { BallState } from "../../world/state.ts";
import { BallPath } from "../ball_path.ts";
import { Choice } from "../hysteresis.ts";
import { lungeTarget, SLOW_BALL } from "../meeting.ts";
import { inDefenceArea, laneWidth } from "../pitch.ts";
import type { Order, OwnRobot, Situation } from "../policy.ts";
import { kickBall } from "../skills.ts";

/** How far off its line the keeper stands, as a share of the goal's width. */
const STANDOFF = 0.4;
/** A shot this far wide of a post is still saved, because its course is only an estimate. */
const WIDE = 0.2;
const CLEARANCE_LENGTH = 2.5;
const CLEARANCE_TOLERANCE = 0.15;
/** Where to clear to, as shares of half the field's width. */
const CLEARANCE_LANES = [-0.8, -0.4, 0, 0.4, 0.8];
const OPEN_LANE = 0.6;
const LANE_MARGIN = 0.3;

/** The point on our goal line that splits the goal's angle, seen from `from`, in two. */
export function middleOfGoal(field: Field, from: Vec): Vec {
  const x = -field.length / 2;
  const half = field.goalWidth / 2;
  const toLeft = distance(from, vec(x, half));
  const toRight = distance(from, vec(x, -half));
  return vec(x, half * (toRight - toLeft) / (toRight + toLeft));
}

/** Where a moving ball would enter our goal, or nearly; null if it would not. */
function goalEntry(field: Field, path: BallPath): Vec | null {
  const { position } = path.ball;
  if (path.speed < SLOW_BALL || path.direction.x >= 0) return null;
  const run = (-field.length / 2 + ROBOT_RADIUS - position.x) / path.direction.x;
  const entry = advance(position, path.direction, run);
  const arrives = run > 0 && path.distanceAfter(Infinity) > run - field.defenceDepth / 2;
  return arrives && Math.abs(entry.y) < field.goalWidth / 2 + WIDE ? entry : null;
}

export class Keeper {
  readonly #lane = new Choice<number>(LANE_MARGIN);

  /** `threat` is where the next shot is expected from. */
  order(situation: Situation, robot: OwnRobot, threat: Vec): Order {
    const { ball, field, ballModel, time, ballInPlay } = situation;
    if (ball && ballInPlay) {
      const path = new BallPath(ball, ballModel, time);
      const entry = goalEntry(field, path);
      if (entry) return save(field, robot, path, entry);
      const ours = inDefenceArea(field, -1, ball.position, ROBOT_RADIUS) &&
        situation.phase === "play";
      if (ours && (path.speed < SLOW_BALL || robot.hasBall)) {
        return this.#clear(situation, robot, ball);
      }
    }
    const middle = middleOfGoal(field, threat);
    const target = advance(middle, towards(middle, threat), field.goalWidth * STANDOFF);
    const x = Math.max(target.x, -field.length / 2 + 2 * ROBOT_RADIUS);
    const reach = field.goalWidth / 2;
    return { id: robot.id, target: vec(x, clamp(target.y, -reach, reach)), touch: true };
  }

  #clear(situation: Situation, robot: OwnRobot, ball: BallState): Order {
    const { field, opponents } = situation;
    const targetOf = (lane: number): Vec => vec(0, lane * field.width / 2);
    const lane = this.#lane.pick(CLEARANCE_LANES, (lane) => lane, (lane) => {
      const width = Math.min(OPEN_LANE, laneWidth(ball.position, targetOf(lane), opponents));
      return -width - Math.abs(lane) * LANE_MARGIN;
    })!;
    const chip = robot.limits.chipSpeed > 0;
    return kickBall(situation, robot, {
      target: targetOf(lane),
      speed: chip ? chipSpeedFor(CLEARANCE_LENGTH) : robot.limits.kickSpeed,
      chip,
      tolerance: CLEARANCE_TOLERANCE,
    });
  }
}

function save(field: Field, robot: OwnRobot, path: BallPath, entry: Vec): Order {
  const { position } = path.ball;
  const nearest = nearestOnSegment(robot.position, position, entry);
  const point = inDefenceArea(field, -1, nearest, 0) ? nearest : entry;
  const time = path.timeToCover(distance(position, point));
  const slack = time - timeToArrive(robot.position, robot.velocity, point, robot.limits);
  const onLine = distance(robot.position, point) < ROBOT_RADIUS / 2;
  const target = onLine ? point : lungeTarget(robot, robot.limits, { point, time, slack });
  return { id: robot.id, target, touch: true, dribble: true };
}
