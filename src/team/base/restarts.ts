/** Everything outside open play: stoppages, placement, kick-offs, free kicks and penalties. */
import { advance, bearing, distance, towards, type Vec } from "../../core/vec.ts";
import { areaFront, theirGoal } from "../../game/pitch.ts";
import type { BallState, Phase, Restart } from "../../game/state.ts";
import { timeToArrive } from "../../game/travel_time.ts";
import { Choice } from "../hysteresis.ts";
import type { Order, OwnRobot, Situation } from "../policy.ts";
import { LEGAL_DISTANCE } from "../rules/rule_zones.ts";
import { isStoppage } from "../situation.ts";
import { CIRCLING_RADIUS, kickBall, kickersAmong, lineUp } from "../skills.ts";
import type { Attack } from "./attack.ts";
import { bestShot } from "./chances.ts";
import type { Formations } from "./formations.ts";
import { BallPlacer } from "./placement.ts";

const KIND_OF: Partial<Record<Phase, Restart["kind"]>> = {
  prepareKickoff: "kickoff",
  kickoff: "kickoff",
  preparePenalty: "penalty",
  penalty: "penalty",
  freeKick: "freeKick",
};

// Tuning
/** Seconds by which another robot must be quicker to the ball to take over. */
const TAKEOVER_MARGIN = 0.5;
/** Seconds that the kicker waits for a good kick, and those of its time that it keeps for kicking. */
const PATIENCE = 4;
const TIME_TO_KICK = 3.2;
/** It does not wait by a ball that it has hidden for this many seconds, which would count as lost. */
const HIDDEN_TIME = 1;
const GOOD_KICK = 0.2;
/** Even a good kick waits this long, for the receivers to settle and the kicker to charge. */
const SETTLING_TIME = 0.5;
const WAITING_RADIUS = 0.24;
/** The taker of a penalty shoots this near the area, or this near the keeper. */
const PENALTY_SHOT = { area: 1.4, keeper: 1.5 };
const PENALTY_TAP = { speed: 1.6, tolerance: 0.1 };

export class Restarts {
  readonly #taker = new Choice<number>(TAKEOVER_MARGIN);
  #placement: { readonly since: number; readonly task: BallPlacer } | null = null;

  constructor(readonly attack: Attack, readonly formations: Formations) {}

  /** `spot` is where the ball is, or will be when play resumes. */
  orders(situation: Situation, robots: readonly OwnRobot[], spot: Vec): Order[] {
    const { phase, ball, next } = situation;
    const kind = isStoppage(situation) ? next?.kind : KIND_OF[phase];
    const ours = isStoppage(situation) ? next?.ours === true : situation.ours;
    const places = phase === "placement" && situation.ours;
    const orders: Order[] = [];
    if (ball && (places || ours)) {
      const goal = places ? ball.position : spot;
      const taker = this.#taker.pick(
        kickersAmong(robots),
        ({ id }) => id,
        ({ position, velocity, limits }) => timeToArrive(position, velocity, goal, limits),
      );
      if (taker) {
        orders.push(
          places
            ? this.#place(situation, taker, ball, spot)
            : this.#take(situation, taker, ball, spot),
        );
      }
    }
    const rest = robots.filter(({ id }) => id !== orders[0]?.id);
    const { formations } = this;
    if (kind === "kickoff") orders.push(...formations.kickoff(situation, rest, ours));
    else if (kind === "penalty") orders.push(...formations.penalty(situation, rest, ours));
    else if (ours) orders.push(...formations.attack(situation, rest, spot, spot, 0));
    else orders.push(...formations.againstFreeKick(situation, rest, spot));
    return orders;
  }

  #place(situation: Situation, robot: OwnRobot, ball: BallState, spot: Vec): Order {
    const { since } = situation;
    if (this.#placement?.since !== since) this.#placement = { since, task: new BallPlacer() };
    return this.#placement.task.order(situation, robot, ball, spot);
  }

  #take(situation: Situation, robot: OwnRobot, ball: BallState, spot: Vec): Order {
    const { phase, field, time, since } = situation;
    if (isStoppage(situation)) {
      return {
        id: robot.id,
        target: advance(spot, towards(theirGoal(field), spot), LEGAL_DISTANCE),
      };
    }
    if (phase === "penalty") return takePenalty(situation, robot, ball);
    if (phase === "prepareKickoff" || phase === "preparePenalty") {
      return lineUp(robot, ball, 0, WAITING_RADIUS);
    }
    const { strike, value } = this.attack.choose(situation, robot, ball.position);
    const waits = time - since < (value < GOOD_KICK ? PATIENCE : SETTLING_TIME) &&
      !isPressed(situation) && time - ball.lastSeen < HIDDEN_TIME;
    return waits
      ? lineUp(robot, ball, bearing(ball.position, strike.target), CIRCLING_RADIUS)
      : kickBall(situation, robot, strike);
  }
}

function isPressed({ time, deadline }: Situation): boolean {
  return deadline !== null && deadline - time < TIME_TO_KICK;
}

/** Taps the ball up the field, then shoots. */
function takePenalty(situation: Situation, robot: OwnRobot, ball: BallState): Order {
  const { field, opponents } = situation;
  const { position } = ball;
  const shoots = position.x > areaFront(field) - PENALTY_SHOT.area ||
    isPressed(situation) ||
    opponents.some((opponent) =>
      opponent.position.x > position.x &&
      distance(opponent.position, position) < PENALTY_SHOT.keeper
    );
  const strike = shoots
    ? { target: bestShot(field, position, opponents).target, speed: robot.limits.kickSpeed }
    : { target: theirGoal(field), ...PENALTY_TAP };
  return kickBall(situation, robot, strike);
}
