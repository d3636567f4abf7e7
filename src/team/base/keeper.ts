import {
  advance,
  angleBetween,
  bearing,
  distance,
  fromAngle,
  nearestOnSegment,
  type Vec,
} from "../../core/vec.ts";
import { BALL_RADIUS, chipSpeedFor } from "../../game/ball_model.ts";
import { BallPath } from "../../game/ball_path.ts";
import type { Field } from "../../game/field.ts";
import { inDefenceArea, ourGoal } from "../../game/pitch.ts";
import { ROBOT_RADIUS } from "../../game/robot.ts";
import type { BallState } from "../../game/state.ts";
import { timeToArrive } from "../../game/travel_time.ts";
import { Attack } from "../attack/attack.ts";
import { goalEntry } from "../danger.ts";
import { Choice } from "../hysteresis.ts";
import { lungeTarget, SLOW_BALL } from "../intercept.ts";
import type { Order, OwnRobot, Situation } from "../policy.ts";
import { CIRCLING_RADIUS, kickBall } from "../skills.ts";
import { guardGoal } from "./keeper_place.ts";

// Tuning
/** A ball this near the goal line is hooked away by the shortest safe way. */
const SCRAMBLE_DEPTH = 0.35;
/** Directions to hook it in, in radians from straight up the field. */
const HOOKS = [-3.1, -2.4, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2.4, 3.1];
/** Seconds spent looking for a pass, well within what either division allows. */
const PATIENCE = 1.6;
/** A rolling ball that will still be in the area after this many seconds is fetched. */
const FETCH_LEAD = 2;
/** From a post to the centre of a keeper that is clear of it. */
const POST_ROOM = 0.12;
const HOOK = { length: 2, tolerance: 0.2, margin: 0.4, upfield: 1 };

export class Keeper {
  readonly #hook = new Choice<number>(HOOK.margin);
  readonly #attack = new Attack();
  /** When the ball was last not in play in our area. */
  #ballOutside: number | null = null;

  /** `threat` is where the next shot is expected from. */
  order(situation: Situation, robot: OwnRobot, threat: Vec): Order {
    const { ball, field, ballModel, time, ballInPlay } = situation;
    if (ball && ballInPlay) {
      const path = new BallPath(ball, ballModel, time);
      const entry = goalEntry(field, path);
      if (entry) return save(field, robot, path, entry);
      const ours = situation.phase === "play" &&
        inDefenceArea(field, -1, ball.position, ROBOT_RADIUS);
      if (!ours) this.#ballOutside = time;
      else if (path.speed < SLOW_BALL || robot.hasBall) return this.#clear(situation, robot, ball);
      else if (inDefenceArea(field, -1, path.positionAfter(FETCH_LEAD), 0)) {
        return { id: robot.id, target: path.positionAfter(FETCH_LEAD / 2), dribble: true };
      }
    } else this.#ballOutside = time;
    return guardGoal(situation, robot, threat);
  }

  #clear(situation: Situation, robot: OwnRobot, ball: BallState): Order {
    const { field } = situation;
    const { position } = ball;
    this.#ballOutside ??= situation.time;
    const hurried = situation.time - this.#ballOutside > PATIENCE;
    const scramble = position.x < ourGoal(field).x + SCRAMBLE_DEPTH;
    if (!hurried && !scramble) {
      return kickBall(situation, robot, this.#attack.choose(situation, robot, position).strike);
    }
    const facing = bearing(robot.position, position);
    const safe = HOOKS.filter((hook) =>
      scramble ? isSafeHook(field, position, hook) : Math.abs(hook) <= HOOK.upfield
    );
    const hook = this.#hook.pick(
      safe,
      (hook) => hook,
      (hook) => angleBetween(hook, facing) + Math.abs(hook) / 2,
    );
    return kickBall(situation, robot, {
      target: advance(position, fromAngle(hook ?? facing), HOOK.length),
      speed: chipSpeedFor(HOOK.length),
      chip: true,
      tolerance: HOOK.tolerance,
    });
  }
}

/** Whether the keeper fits behind the ball, and the kick leads away from the goal. */
function isSafeHook(field: Field, ball: Vec, hook: number): boolean {
  const post = field.goalWidth / 2;
  const line = ourGoal(field).x;
  const stance = advance(ball, fromAngle(hook), -CIRCLING_RADIUS);
  const inMouth = Math.abs(stance.y) < post - POST_ROOM && Math.abs(ball.y) < post - POST_ROOM;
  const fits = stance.x > line + POST_ROOM || (inMouth && stance.x > line - BALL_RADIUS) ||
    (stance.x > line - BALL_RADIUS && Math.abs(Math.abs(stance.y) - post) > POST_ROOM);
  // A ball that is not sent up the field goes out beside the goal.
  const backwards = Math.abs(hook) > Math.PI / 2;
  return fits &&
    (!backwards || ball.y * Math.sign(hook) > post + (ball.x < line ? 0 : BALL_RADIUS));
}

function save(field: Field, robot: OwnRobot, path: BallPath, entry: Vec): Order {
  const { position } = path.ball;
  const nearest = nearestOnSegment(robot.position, position, entry);
  const lastChance = advance(entry, path.direction, -2 * ROBOT_RADIUS);
  const usable = inDefenceArea(field, -1, nearest, 0) && nearest.x > lastChance.x;
  const point = usable || position.x < lastChance.x ? nearest : lastChance;
  const time = path.timeToCover(distance(position, point));
  const slack = time - timeToArrive(robot.position, robot.velocity, point, robot.limits);
  const onLine = distance(robot.position, point) < ROBOT_RADIUS / 2;
  const target = onLine ? point : lungeTarget(robot, robot.limits, { point, time, slack });
  return { id: robot.id, target, touch: true, dribble: true };
}
