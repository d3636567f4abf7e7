import { DEFAULT_ROBOT_LIMITS, type RobotLimits } from "../../core/robot.ts";
import { minBy } from "../../core/statistics.ts";
import { timeToArrive } from "../../core/robot_motion.ts";
import { divisionOf } from "../../core/field.ts";
import { advance, bearing, distance, towards, type Vec, vec, ZERO } from "../../core/vec.ts";
import type { BallState, RobotState } from "../../world/state.ts";
import { BallPath } from "../ball_path.ts";
import { Choice, Threshold } from "../hysteresis.ts";
import { bestMeeting, meetingCost, SLOW_BALL, waypointsOf } from "../meeting.ts";
import { inEitherArea, theirGoal } from "../pitch.ts";
import type { Order, OwnRobot, Policy, Situation } from "../policy.ts";
import { LEGAL_DISTANCE } from "../rules.ts";
import { CIRCLING_RADIUS, kickBall, lineUp } from "../skills.ts";
import { Attack } from "./attack.ts";
import { bestShot } from "./chances.ts";
import {
  attackPosts,
  defencePosts,
  freeKickPosts,
  kickoffPosts,
  penaltyPosts,
} from "./formations.ts";
import { Keeper } from "./keeper.ts";
import { Placement } from "./placement.ts";
import { type Post, Roster } from "./posts.ts";
import { Support } from "./support.ts";

/** Seconds by which another robot must be quicker to the ball to take over. */
const TAKEOVER_MARGIN = 0.3;
/** Our lead in the race for the ball, in seconds, at which we fall back and at which we attack. */
const POSSESSION = { low: -0.5, high: 0.1 };
/** The share of the time allowed for a restart that we may spend waiting for a good pass. */
const RESTART_PATIENCE = 0.4;
const RESTART_TIME = { A: 5, B: 10 };
const GOOD_MOVE = 0.2;
const SETTLING_TIME = 0.5;
const WAITING_RADIUS = 0.24;
const PENALTY = { tap: 1.6, shootingRange: 1.4, keeperRange: 1.5, latest: 7 };
/** Robots come off within 1 m of the halfway line. */
const EXIT_SPACING = 0.3;

/** Forestall's own strategy, for every phase and any number of robots. Make one for each match. */
export class BasePolicy implements Policy {
  readonly #keeper = new Keeper();
  readonly #attack = new Attack();
  readonly #support = new Support();
  readonly #roster = new Roster();
  readonly #striker = new Choice<number>(TAKEOVER_MARGIN);
  readonly #attacking = new Threshold(POSSESSION.low, POSSESSION.high);
  #placement: { readonly since: number; readonly task: Placement } | null = null;
  #leaving: number[] = [];

  decide(situation: Situation): readonly Order[] {
    const { robots, ball, ours, phase, spot } = situation;
    const exits = this.#exits(situation);
    const playing = robots.filter(({ id }) => !this.#leaving.includes(id));
    // A keeper with no teammates has to take our restarts itself.
    const alone = playing.length === 1 && ours && phase !== "stop";
    const keeper = alone ? undefined : playing.find(({ id }) => id === situation.keeper);
    const outfield = playing.filter((robot) => robot !== keeper);
    const stopped = phase === "stop" || phase === "placement";
    const focus = (stopped ? spot : null) ?? ball?.position ?? ZERO;
    return [
      ...exits,
      ...(keeper ? [this.#keeper.order(situation, keeper, focus)] : []),
      ...this.#outfieldOrders(situation, outfield, focus),
    ];
  }

  #outfieldOrders(situation: Situation, robots: readonly OwnRobot[], focus: Vec): Order[] {
    const { phase, field, ball, next } = situation;
    if (phase === "play" && ball) return this.#openPlay(situation, robots, ball);
    const stopped = phase === "stop" || phase === "placement";
    const kind = stopped ? next?.kind ?? "play" : RESTART_OF[phase];
    const ours = stopped ? next?.ours === true : situation.ours;
    const places = phase === "placement" && situation.ours;
    const takes = places || (ours && kind !== "play");
    const taker = takes && ball ? this.#nearest(robots, places ? ball.position : focus) : undefined;
    const rest = robots.filter((robot) => robot !== taker);
    const count = rest.length;
    let posts: Post[];
    if (kind === "kickoff") posts = kickoffPosts(field, ours, count);
    else if (kind === "penalty") posts = penaltyPosts(field, ours, count);
    else if (ours && kind === "freeKick") {
      posts = attackPosts(situation, focus, count, this.#roster, this.#support);
    } else posts = freeKickPosts(situation, focus, count, this.#roster);
    const orders = this.#roster.orders(rest, posts, situation.time);
    if (taker && ball) orders.push(this.#takerOrder(situation, taker, ball, focus));
    return orders;
  }

  #nearest(robots: readonly OwnRobot[], place: Vec): OwnRobot | undefined {
    return this.#striker.pick(
      robots,
      ({ id }) => id,
      ({ position, velocity, limits }) => timeToArrive(position, velocity, place, limits),
    );
  }

  #takerOrder(situation: Situation, robot: OwnRobot, ball: BallState, focus: Vec): Order {
    const { phase, field, time, since, spot, ours } = situation;
    if (phase === "placement" && ours && spot) {
      if (this.#placement?.since !== since) this.#placement = { since, task: new Placement() };
      return this.#placement.task.order(situation, robot, ball, spot);
    }
    if (phase === "stop" || phase === "placement") {
      const target = advance(focus, towards(theirGoal(field), focus), LEGAL_DISTANCE);
      return { id: robot.id, target };
    }
    if (phase === "penalty") return takePenalty(situation, robot, ball);
    if (phase === "prepareKickoff" || phase === "preparePenalty") {
      return lineUp(robot, ball, 0, WAITING_RADIUS);
    }
    const { strike, value } = this.#attack.choose(situation, robot, ball.position);
    const patience = value < GOOD_MOVE
      ? RESTART_PATIENCE * RESTART_TIME[divisionOf(field)]
      : SETTLING_TIME;
    return time - since < patience
      ? lineUp(robot, ball, bearing(ball.position, strike.target), CIRCLING_RADIUS)
      : kickBall(situation, robot, strike);
  }

  #openPlay(situation: Situation, robots: readonly OwnRobot[], ball: BallState): Order[] {
    const { field, ballModel, time, opponents, barred } = situation;
    const path = new BallPath(ball, ballModel, time);
    const waypoints = waypointsOf(path, field);
    const moving = path.speed > SLOW_BALL;
    const race = (
      robot: RobotState,
      limits: RobotLimits,
    ): { point: Vec; cost: number; slack: number } => {
      if (
        distance(robot.position, ball.position) < CIRCLING_RADIUS &&
        distance(robot.velocity, ball.velocity) < SLOW_BALL
      ) {
        return { point: ball.position, cost: 0, slack: 0 };
      }
      if (!moving) {
        return {
          point: ball.position,
          cost: timeToArrive(robot.position, robot.velocity, ball.position, limits),
          slack: 0,
        };
      }
      const meeting = bestMeeting(robot, limits, path, waypoints, field);
      return { point: meeting.point, cost: meetingCost(meeting), slack: meeting.slack };
    };
    const runners = robots.filter(({ id }) => id !== barred).map((robot) => ({
      robot,
      ...race(robot, robot.limits),
    }));
    const rival = minBy(
      opponents.map((robot) => race(robot, DEFAULT_ROBOT_LIMITS)),
      ({ cost }) => cost,
    );
    const keepersBall = !moving && inEitherArea(field, ball.position, 0);
    const first = keepersBall
      ? undefined
      : this.#striker.pick(runners, ({ robot }) => robot.id, ({ cost }) => cost);
    const lead = (rival?.cost ?? Infinity) - (first?.cost ?? 0);
    const attacking = this.#attacking.update(keepersBall ? -ball.position.x : lead);
    const orders: Order[] = [];
    if (first) {
      const { strike } = this.#attack.choose(situation, first.robot, first.point);
      orders.push(kickBall(situation, first.robot, strike));
    }
    const rest = robots.filter((robot) => robot !== first?.robot);
    const posts = (attacking ? attackPosts : defencePosts)(
      situation,
      ball.position,
      rest.length,
      this.#roster,
      this.#support,
    );
    return [...orders, ...this.#roster.orders(rest, posts, time)];
  }

  /** Sends robots to the substitution area while a card leaves us too many. */
  #exits({ robots, surplus, keeper, field }: Situation): Order[] {
    const exitFor = ({ position }: OwnRobot, index: number): Vec =>
      vec(
        -EXIT_SPACING * (index % 3),
        (position.y < 0 ? -1 : 1) * (field.width + field.touchLineMargin) / 2,
      );
    const rank = (robot: OwnRobot): number =>
      this.#leaving.includes(robot.id)
        ? this.#leaving.indexOf(robot.id) - robots.length
        : distance(robot.position, exitFor(robot, 0));
    const leaving = surplus === 0
      ? []
      : robots.filter(({ id }) => id !== keeper).sort((a, b) => rank(a) - rank(b)).slice(
        0,
        surplus,
      );
    this.#leaving = leaving.map(({ id }) => id);
    return leaving.map((robot, index) => ({
      id: robot.id,
      target: exitFor(robot, index),
      heading: 0,
    }));
  }
}

const RESTART_OF = {
  halt: "play",
  timeout: "play",
  play: "play",
  prepareKickoff: "kickoff",
  kickoff: "kickoff",
  preparePenalty: "penalty",
  penalty: "penalty",
  freeKick: "freeKick",
} as const;

/** Taps the ball up the field, and shoots when close, or when the keeper or the clock closes in. */
function takePenalty(situation: Situation, robot: OwnRobot, ball: BallState): Order {
  const { field, opponents, time, since } = situation;
  const { target } = bestShot(field, ball.position, opponents);
  const shoots = ball.position.x > field.length / 2 - field.defenceDepth - PENALTY.shootingRange ||
    time - since > PENALTY.latest ||
    opponents.some(({ position }) =>
      position.x > ball.position.x && distance(position, ball.position) < PENALTY.keeperRange
    );
  return kickBall(
    situation,
    robot,
    shoots
      ? { target, speed: robot.limits.kickSpeed }
      : { target: theirGoal(field), speed: PENALTY.tap, tolerance: 0.1 },
  );
}
