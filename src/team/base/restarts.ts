/** Everything outside open play: stoppages, placement, kick-offs, free kicks and penalties. */
import { advance, bearing, towards, type Vec } from "../../core/vec.ts";
import { theirGoal } from "../../game/pitch.ts";
import type { BallState, Phase, Restart } from "../../game/state.ts";
import { timeToArrive } from "../../game/travel_time.ts";
import type { Attack } from "../attack/attack.ts";
import type { KickPlan } from "../attack/options.ts";
import { PenaltyTaker } from "../attack/penalty.ts";
import { BallPlacer } from "../attack/placement.ts";
import { Choice, favoured } from "../hysteresis.ts";
import type { Order, OwnRobot, Situation } from "../policy.ts";
import { LEGAL_DISTANCE } from "../rules/rule_zones.ts";
import { isStoppage } from "../situation.ts";
import { CIRCLING_RADIUS, kickersAmong, lineUp, withRole } from "../skills.ts";
import type { Formations } from "./formations.ts";

const KIND_OF: Partial<Record<Phase, Restart["kind"]>> = {
  prepareKickoff: "kickoff",
  kickoff: "kickoff",
  preparePenalty: "penalty",
  penalty: "penalty",
  freeKick: "freeKick",
};

const WAITS_ROLE = "waits to kick";

// Tuning
/** Seconds by which another robot must be quicker to the ball to take over. */
const TAKEOVER_MARGIN = 0.5;
/** Seconds that the kicker waits for a good kick, and those of its time that it keeps for kicking. */
const PATIENCE = 6.5;
const TIME_TO_KICK = 2;
/** It does not wait by a ball that it has hidden for this many seconds, which would count as lost. */
const HIDDEN_TIME = 1;
/** The chance that it asks of a kick at first and at last, and how much less once it has set off. */
const GOOD_CHANCE = { first: 0.9, last: 0.6, leeway: 0.12 };
/** The goals that a kick must be worth to end the wait. */
const LEAST_VALUE = 0.06;
/** Even a good kick waits this long, for the receivers to settle and the kicker to charge. */
const SETTLING_TIME = 0.5;
const WAITING_RADIUS = 0.24;

/** What is remembered of one placement or kick. */
interface Attempt {
  readonly since: number;
  readonly placer: BallPlacer;
  readonly penalty: PenaltyTaker;
  /** Whether the kicker has set off for the ball. */
  goes: boolean;
}

export class Restarts {
  readonly #taker = new Choice<number>(TAKEOVER_MARGIN);
  #attempt: Attempt | null = null;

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
      if (taker) orders.push(...this.#take(situation, robots, taker, ball, spot));
    }
    const rest = robots.filter(({ id }) => !orders.some((order) => order.id === id));
    const receivers = Math.max(0, orders.length - 1);
    const { formations } = this;
    if (kind === "kickoff") orders.push(...formations.kickoff(situation, rest, ours));
    else if (kind === "penalty") orders.push(...formations.penalty(situation, rest, ours));
    else if (ours) orders.push(...formations.attack(situation, rest, spot, spot, receivers));
    else orders.push(...formations.againstFreeKick(situation, rest, spot));
    return orders;
  }

  /** The taker's order, and then that of a receiver among `robots`. */
  #take(
    situation: Situation,
    robots: readonly OwnRobot[],
    robot: OwnRobot,
    ball: BallState,
    spot: Vec,
  ): Order[] {
    const { phase, field, since, ours } = situation;
    if (this.#attempt?.since !== since) {
      const [placer, penalty] = [new BallPlacer(), new PenaltyTaker()];
      this.#attempt = { since, placer, penalty, goes: false };
    }
    const attempt = this.#attempt;
    if (phase === "placement" && ours) {
      return [withRole("places the ball", attempt.placer.order(situation, robot, ball, spot))];
    }
    if (isStoppage(situation)) {
      const target = advance(spot, towards(theirGoal(field), spot), LEGAL_DISTANCE);
      return [{ id: robot.id, target, role: WAITS_ROLE }];
    }
    if (phase === "penalty") {
      return [withRole("takes the penalty", attempt.penalty.order(situation, robot, ball))];
    }
    if (phase === "prepareKickoff" || phase === "preparePenalty") {
      return [withRole(WAITS_ROLE, lineUp(robot, ball, 0, WAITING_RADIUS))];
    }
    const plan = this.attack.choose(situation, robot, spot);
    // A touch that is no kick would make the kick a second touch.
    attempt.goes = this.attack.isCommitted(situation.time) ||
      !waits(situation, ball, plan, attempt.goes);
    return attempt.goes ? this.attack.orders(situation, robots, robot, spot, true) : [
      withRole(
        WAITS_ROLE,
        lineUp(robot, ball, bearing(spot, plan.strike.target), CIRCLING_RADIUS),
      ),
    ];
  }
}

function waits(situation: Situation, ball: BallState, plan: KickPlan, goes: boolean): boolean {
  const { time, since, deadline } = situation;
  const patience = Math.min(PATIENCE, (deadline ?? Infinity) - since - TIME_TO_KICK);
  const waited = time - since;
  if (waited >= patience || time - ball.lastSeen >= HIDDEN_TIME) return false;
  const { first, last, leeway } = GOOD_CHANCE;
  const wanted = favoured(first + (last - first) * waited / patience, goes, leeway);
  return waited < SETTLING_TIME || plan.value < LEAST_VALUE || (plan.chance ?? 0) < wanted;
}
