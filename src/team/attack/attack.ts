/** What to do with the ball: shoot, pass or clear. */
import { Random } from "../../core/random.ts";
import { minBy } from "../../core/statistics.ts";
import { advance, distance, fromAngle, length, towards, type Vec } from "../../core/vec.ts";
import { chipSpeedFor } from "../../game/ball_model.ts";
import { ourGoal, SIDES } from "../../game/pitch.ts";
import { stoppingPlace } from "../../game/travel_time.ts";
import { favoured } from "../hysteresis.ts";
import { SLOW_BALL } from "../intercept.ts";
import type { Order, OwnRobot, Situation } from "../policy.ts";
import { isChasing, kickBall, winBall, withRole } from "../skills.ts";
import { FirstTouch } from "./first_touch.ts";
import { KickOptions, type KickPlan } from "./options.ts";
import { SentPass } from "./sent_pass.ts";
import { Settling, SETTLING_TIME } from "./settling.ts";

// Tuning
const REVIEW_PERIOD = 0.05;
/** What another kick must add: in goals, and as a share of the held one's value. */
const SWITCH_MARGIN = { fixed: 0.01, share: 0.15 };
/** A kick whose target has moved less than this is still the same one. */
const SAME_TARGET = 0.3;
/** No shot is tried that is less likely to get as far as the keeper. One that is held has leeway. */
const LEAST_UNBLOCKED = { inPlay: 0.4, atRestart: 0.8, leeway: 0.15 };
/** The cost of a second's delay: at first, for each second at the ball, and near a deadline. */
const DELAY_COST = { fixed: 0.008, perSecond: 0.02, lastSeconds: 2.5, atDeadline: 1 };
/** Each review tries this many teammates where they are, and this many places that one could run to. */
const TRIES = { feet: 4, space: 8 };
const LEAD = { shortest: 0.3, longest: 1.8 };
const RUN_TURNS = [0, -0.7, 0.7];
const CLEARANCE_TURNS = [0, -0.4, 0.4, -0.8, 0.8, -1.3, 1.3];
/** Two robots may each think the other better placed, and would pass to and fro for ever. */
const MOST_RETURNS = 3;
/** A receiver stands ready once the kick is this many seconds off. */
const READY = 0.6;
/** At a restart, a pass whose lane shuts too late to stop is chipped this far. */
const OVER_BLOCKER = 1.5;
/** A ball that is chased is caught up after about this many seconds. */
const CHASE_LEAD = 0.25;
/** With an opponent this many seconds behind, the ball is won first and aimed afterwards. */
const CONTESTED = 0.5;
/** A kick keeps its direction within this many seconds both of the ball and of being armed. */
const COMMITMENT = 0.3;
/** Until then, a kicker that could stop this far from a resting ball may think again. */
const POINT_OF_NO_RETURN = 0.145;

interface Intent {
  readonly plan: KickPlan;
  readonly robot: number;
  readonly reviewed: number;
  /** Since when the robot has been near enough to make the kick. */
  readonly readySince: number;
  readonly contested: boolean;
  /** What the receiver is told. */
  readonly call: "none" | "wait" | "run";
}

function isSameKick(a: KickPlan, b: KickPlan | undefined): boolean {
  return a.name === b?.name && distance(a.strike.target, b.strike.target) < SAME_TARGET;
}

function kickInWords({ receiver, chance }: KickPlan, robot: OwnRobot): string {
  if (receiver === null) return chance === null ? "clears" : "shoots";
  return receiver === robot.id ? "runs with the ball" : `passes to our ${receiver}`;
}

/** The same kick. A pass may still change its speed, or become a chip, since that takes no time. */
function renewed(options: KickOptions, plan: KickPlan): KickPlan {
  const mate = options.situation.robots.find(({ id }) => id === plan.receiver);
  if (mate === undefined || mate.id === options.robot.id) return plan;
  const pass = options.pass(mate, plan.strike.target);
  if (pass) return { ...plan, strike: pass.strike, spare: pass.spare };
  const isShut = !options.situation.ballInPlay && options.robot.limits.chipSpeed > 0;
  return isShut
    ? { ...plan, strike: { ...plan.strike, chip: true, speed: chipSpeedFor(OVER_BLOCKER) } }
    : plan;
}

/** Rises with the wait, so that the robot always comes to a kick. */
function delayCost({ time, deadline }: Situation, waited: number): number {
  const haste = Math.max(0, 1 - ((deadline ?? Infinity) - time) / DELAY_COST.lastSeconds);
  return DELAY_COST.fixed + DELAY_COST.perSecond * waited + DELAY_COST.atDeadline * haste;
}

export class Attack {
  readonly #random = new Random(0);
  #intent: Intent | null = null;
  readonly #sent = new SentPass();
  readonly #firstTouch = new FirstTouch();
  readonly #settling = new Settling();
  #committedAt = -Infinity;
  /** The robot that was on the ball before the present one, and the return passes between them. */
  #exchange = { partner: -1, returns: 0 };
  #nextMate = 0;

  /**
   * The orders of `robot`, which would get the ball at `place`, and of its receiver among `robots`.
   * Unless it is `first` there, it comes from the side of our goal.
   */
  orders(
    situation: Situation,
    robots: readonly OwnRobot[],
    robot: OwnRobot,
    place: Vec,
    first: boolean,
  ): Order[] {
    this.#firstTouch.observe(situation);
    const pass = this.#sent.underway(situation, robots);
    if (pass === null) return this.#play(situation, robots, robot, place, first);
    const { receiver, point, isSeen } = pass;
    if (isSeen) return this.#play(situation, robots, receiver, point, true);
    return [{ id: receiver.id, target: point, touch: true, role: "receives" }];
  }

  /** Whether the ball is on its way to one of `robots`, as planned. */
  isPassing(situation: Situation, robots: readonly OwnRobot[]): boolean {
    return this.#sent.underway(situation, robots) !== null;
  }

  /** Whether the kicker can no longer stop short of the ball. */
  isCommitted(time: number): boolean {
    return Math.abs(time - this.#committedAt) < COMMITMENT;
  }

  #play(
    situation: Situation,
    robots: readonly OwnRobot[],
    robot: OwnRobot,
    place: Vec,
    first: boolean,
  ): Order[] {
    const { ball, ballInPlay, field, time } = situation;
    const loose = ball !== null && !robot.hasBall && length(ball.velocity) < SLOW_BALL;
    if (loose && !first) {
      return [withRole("wins the ball", winBall(situation, robot, towards(ourGoal(field), place)))];
    }
    const chases = ball !== null && !loose && isChasing(robot, ball);
    if (chases) place = advance(ball.position, ball.velocity, CHASE_LEAD);
    const plan = this.choose(situation, robot, place);
    const { contested, call } = this.#intent!;
    const strike = this.#firstTouch.cushions ? { ...plan.strike, cushion: true } : plan.strike;
    const wanted = loose && contested
      ? winBall(situation, robot, towards(robot.position, place), strike)
      : kickBall(situation, robot, strike);
    const settling = SETTLING_TIME[plan.name.startsWith("shot") ? "long" : "short"];
    const settled = ballInPlay ? this.#settling.apply(wanted, robot, time, settling) : wanted;
    const order = withRole(kickInWords(plan, robot), settled);
    if (order.kick || strike.cushion) this.#firstTouch.expect(situation, place, strike);
    if (order.kick) {
      const stops = loose &&
        distance(stoppingPlace(robot, robot.limits), place) > POINT_OF_NO_RETURN;
      if (!stops) this.#committedAt = time;
      this.#sent.arm(plan, place, time);
    }
    const mate = robots.find(({ id }) => id === plan.receiver && id !== robot.id);
    if (mate === undefined || call === "none") return [order];
    const target = call === "run" ? plan.strike.target : stoppingPlace(mate, mate.limits);
    return [order, { id: mate.id, target, touch: true, role: "receives" }];
  }

  /** The best kick for `robot`, were it to get the ball at `place`. */
  choose(situation: Situation, robot: OwnRobot, place: Vec): KickPlan {
    const { time } = situation;
    const last = this.#intent;
    const age = Math.abs(time - (last?.reviewed ?? Infinity));
    if (last?.robot === robot.id && age < REVIEW_PERIOD) return last.plan;
    if (last && last.robot !== robot.id) {
      const isReturn = last.plan.receiver === robot.id && this.#exchange.partner === robot.id;
      this.#exchange = { partner: last.robot, returns: isReturn ? this.#exchange.returns + 1 : 0 };
    }
    const held = last?.robot === robot.id && age < READY ? last : undefined;
    const options = new KickOptions(situation, robot, place);
    const readySince = held && options.arrival < READY ? held.readySince : time;
    const committed = held && this.isCommitted(time) && options.arrival < COMMITMENT;
    const plan = committed
      ? renewed(options, held.plan)
      : this.#best(options, held?.plan, delayCost(situation, time - readySince));
    const runs = plan.spare <= 0 || (held?.call === "run" && isSameKick(plan, held.plan));
    const call = runs ? "run" : options.arrival + plan.delay < READY ? "wait" : "none";
    const contested =
      options.respite < favoured(CONTESTED, held?.contested !== true, CONTESTED / 2);
    this.#intent = { plan, robot: robot.id, reviewed: time, readySince, contested, call };
    return plan;
  }

  #best(options: KickOptions, held: KickPlan | undefined, perSecond: number): KickPlan {
    const least = LEAST_UNBLOCKED[options.situation.ballInPlay ? "inPlay" : "atRestart"];
    const shots = SIDES.map((flank) => options.shot(flank)).filter((shot) =>
      shot.value > 0 &&
      shot.chance! > favoured(least, isSameKick(shot, held), LEAST_UNBLOCKED.leeway)
    );
    const plans = [...shots, ...this.#passes(options, held)];
    const { robot, situation: { ballInPlay, keeper } } = options;
    if (ballInPlay && robot.id !== keeper) {
      plans.push(...RUN_TURNS.flatMap((turn) => options.run(turn) ?? []));
    }
    const costOf = (plan: KickPlan): number =>
      favoured(
        perSecond * plan.delay - plan.value,
        isSameKick(plan, held),
        SWITCH_MARGIN.fixed + SWITCH_MARGIN.share * Math.abs(plan.value),
      );
    // A clearance gains nothing, so it cannot beat a kick that does.
    if (plans.every((plan) => costOf(plan) > 0)) {
      plans.push(...CLEARANCE_TURNS.flatMap((turn) => options.clearance(turn) ?? []));
    }
    return minBy(plans, costOf) ?? options.shot(1);
  }

  /** The pass that is held, and a few others: the search goes on from review to review. */
  #passes(options: KickOptions, held: KickPlan | undefined): KickPlan[] {
    const { robot, situation: { robots, keeper } } = options;
    const { partner, returns } = this.#exchange;
    const mates = robots.filter(({ id, canKick }) =>
      id !== robot.id && id !== keeper && canKick && (id !== partner || returns < MOST_RETURNS)
    );
    const plans: KickPlan[] = [];
    const tryPass = (mate: OwnRobot, target: Vec): void => {
      const plan = options.pass(mate, target);
      if (plan) plans.push(plan);
    };
    // Nobody runs for the keeper's pass, so it goes to where a teammate is.
    const leads = robot.id !== keeper && mates.length > 0;
    const receiver = mates.find(({ id }) => id === held?.receiver);
    if (receiver) {
      tryPass(receiver, leads ? held!.strike.target : stoppingPlace(receiver, receiver.limits));
    }
    for (let tries = Math.min(TRIES.feet, mates.length); tries > 0; tries--) {
      const mate = mates[this.#nextMate++ % mates.length]!;
      const feet = stoppingPlace(mate, mate.limits);
      // A target that crept after its receiver would never let the kicker settle.
      if (mate !== receiver || distance(feet, held!.strike.target) > SAME_TARGET) {
        tryPass(mate, feet);
      }
    }
    const random = this.#random;
    for (let tries = leads ? TRIES.space : 0; tries > 0; tries--) {
      const mate = mates[random.below(mates.length)]!;
      const way = fromAngle(random.between(-Math.PI, Math.PI));
      const run = random.between(LEAD.shortest, LEAD.longest);
      const target = advance(stoppingPlace(mate, mate.limits), way, run);
      if (mate !== receiver || distance(target, held!.strike.target) > SAME_TARGET) {
        tryPass(mate, target);
      }
    }
    return plans;
  }
}
