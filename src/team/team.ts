/** One tick of play: the counter action over a policy, held to the rules, then driven. */
import { printable } from "../core/names.ts";
import { messageOf } from "../core/refusal.ts";
import type { Vec } from "../core/vec.ts";
import type { Forecast } from "../forecast/forecast.ts";
import { isTurned, turnBall, turnPoint, turnRobot } from "../game/attack_frame.ts";
import { type Colour, otherColour } from "../game/colour.ts";
import type { Field } from "../game/field.ts";
import { guidanceOf, type PlannedCommand } from "../game/plan.ts";
import type { RobotCommand, RobotFeedback, RobotProfile } from "../game/robot.ts";
import { isHalted, type RobotState, type WorldState } from "../game/state.ts";
import { stoppingPlace } from "../game/travel_time.ts";
import { DEFAULT_WORLD_OPTIONS } from "../world/world.ts";
import { NO_NOTES, NoteChecker, type Notes } from "./answer/check_notes.ts";
import { checkOrders } from "./answer/check_orders.ts";
import { type GivenOrder, givenOrder } from "./answer/given_order.ts";
import { BasePolicy } from "./base/base_policy.ts";
import { CounterAction } from "./counter/counter_action.ts";
import { BallWatch, isOursToPlay } from "./guards/ball_watch.ts";
import { DelayWatch } from "./guards/delay_watch.ts";
import { type Trouble, troublesOf } from "./guards/troubles.ts";
import { inTheWay } from "./motion/convoy.ts";
import { OpponentForesight } from "./motion/foresight.ts";
import { guidedTo } from "./motion/guidance.ts";
import type { MotionGoal } from "./motion/motion_controller.ts";
import { Triggers } from "./motion/triggers.ts";
import type { AnyPolicy, Cover, Order, OwnRobot, Situation } from "./policy.ts";
import { DribbleWatch } from "./rules/dribble_watch.ts";
import { FieldZones } from "./rules/rule_zones.ts";
import { Rules } from "./rules/rules.ts";
import { situationOf } from "./situation.ts";
import { Squad } from "./squad.ts";
import { NO_MARKS, type RobotMarks, Substitutions } from "./substitutions.ts";

export interface TeamOptions {
  /** The robots that we may drive. */
  readonly robots: readonly RobotProfile[];
  /** The most robots that the radio can move at once; by default all of them. */
  readonly teamSize?: number;
  /** By default the base policy. */
  readonly policy?: AnyPolicy | undefined;
  /** Whether `policy` is Forestall's own, and so is spared the copy of what it sees. */
  readonly trusted?: boolean;
  /** The delay that the world already allows for; it counts towards `loopDelay`. */
  readonly visionDelay?: number | undefined;
  /** Whether the world is the truth and commands act at once, so that there is no lag to measure. */
  readonly instant?: boolean;
  /** Seconds between ticks. */
  readonly period: number;
}

export interface TeamInput {
  readonly world: WorldState;
  readonly colour: Colour;
  readonly forecast: Forecast | null;
  /** When this tick's commands are due to take effect. */
  readonly effectTime: number;
  /** The robots' newest reports. */
  readonly feedback: readonly RobotFeedback[];
  /** Whether anything but the referee holds the robots still. */
  readonly halted: boolean;
  /** Whether the robots in `world` get our commands. In a log they do not, and are not judged. */
  readonly obeyed: boolean;
  /** Whether the radio is known not to deliver, for which no robot is blamed. */
  readonly radioDown?: boolean;
  readonly marks?: RobotMarks;
}

/** The orders, and the policy's drawings and values, are empty while the robots stand. */
export interface Decision extends Notes {
  /** One for each robot that we may drive and that the world knows of. */
  readonly commands: PlannedCommand[];
  /** One for each robot that plays. */
  readonly orders: readonly GivenOrder[];
  /** In vision's frame; empty unless the counter action runs. */
  readonly counter: Cover[];
  /** Why the policy has been stopped, as a sentence; null while it works. */
  readonly fault: string | null;
  /** Seconds from a decision until vision shows its effect; null until that has been measured. */
  readonly loopDelay: number | null;
  /** The ids of spares and reserves, which are left alone and not counted. */
  readonly offField: readonly number[];
  /** The ids of robots that the operator sent off, and that now stand to be lifted. */
  readonly awaitingPickUp: readonly number[];
  /** What the guards have found, worst first; empty in a healthy match. */
  readonly troubles: readonly Trouble[];
}

interface Play {
  readonly commands: ReadonlyMap<number, PlannedCommand>;
  readonly given: readonly GivenOrder[];
  readonly notes: Notes;
  readonly trials: readonly RobotCommand[];
  readonly covers: readonly Cover[];
  readonly ballLost: boolean;
}

// Tuning
/** A failed policy is asked again after this many seconds, so that robots do not stutter. */
const FAULT_PAUSE = 1;
/** Seconds between searches for one robot's path. */
const REVIEW_PERIOD = 0.04;
/** Seconds after a radio failure in which what vision shows may still be its doing. */
const RADIO_RECOVERY = 0.6;

export class Team {
  readonly #policy: AnyPolicy;
  readonly #newSquad: () => Squad;
  readonly #triggers: Triggers;
  readonly #visionDelay: number;
  readonly #ticksPerReview: number;
  readonly #counter = new CounterAction();
  readonly #substitutions = new Substitutions();
  readonly #dribbling = new DribbleWatch();
  readonly #foresight = new OpponentForesight();
  readonly #ball = new BallWatch();
  readonly #delay = new DelayWatch();
  readonly #notes = new NoteChecker();
  readonly #goals = new Map<number, MotionGoal>();
  #squad: Squad;
  #colour: Colour | null = null;
  #zones: FieldZones | null = null;
  #fault: { readonly text: string; readonly time: number } | null = null;
  #ticks = 0;
  #radioFailedAt = -Infinity;

  constructor({ robots, teamSize, policy, trusted, visionDelay, instant, period }: TeamOptions) {
    this.#visionDelay = visionDelay ?? DEFAULT_WORLD_OPTIONS.visionDelay;

    // A user's policy gets a copy, so that it cannot change what its orders are checked against.
    this.#policy = policy && !trusted
      ? { decide: (situation) => policy.decide(structuredClone(situation)) }
      : policy ?? new BasePolicy();
    this.#newSquad = () =>
      new Squad(robots, teamSize ?? robots.length, period, instant === true, this.#visionDelay);
    this.#squad = this.#newSquad();
    this.#triggers = new Triggers(robots);
    this.#ticksPerReview = Math.max(1, Math.round(REVIEW_PERIOD / period));
  }

  step(input: TeamInput): Decision {
    const { world, colour, effectTime } = input;
    const { field, game, visionLateness } = world;
    // Under another colour the same ids are other robots, of which we know nothing.
    if (colour !== (this.#colour ?? colour)) this.#squad = this.#newSquad();
    this.#colour = colour;
    const squad = this.#squad;
    const turned = isTurned(world, colour);
    const seen = world.robots[colour].map((robot) => turnRobot(robot, turned));
    this.#ticks++;
    squad.hear(input.feedback);
    this.#triggers.hear(input.feedback);
    if (field !== null) squad.locate(field, seen);
    if (input.radioDown) this.#radioFailedAt = world.time;
    if (this.#delay.hasCaughtUp(visionLateness, squad.delay)) squad.forgetLag();
    const { delay: lag, lag: { followed } } = squad;
    const usual = effectTime - world.time + this.#visionDelay;
    // Where no robot obeys, nothing could clear a mere suspicion of lateness.
    const late = this.#delay.update(visionLateness, input.obeyed ? lag : 0, usual, world.time);
    const stands = input.halted || isHalted(game.phase) ||
      late?.topSpeed === 0;
    const paused = this.#fault !== null && Math.abs(world.time - this.#fault.time) < FAULT_PAUSE;
    const played = stands || paused || field === null
      ? null
      : this.#play(input, field, seen, late?.topSpeed ?? Infinity);
    if (played === null) this.#goals.clear();
    const commands: PlannedCommand[] = [];
    for (const robot of world.robots[colour]) {
      const { id, lastSeen } = robot;
      const command = played?.commands.get(id);
      if (command) commands.push(command);
      else if (squad.has(id)) {
        const trial = played?.trials.find((trial) => trial.id === id);
        const guidance = guidanceOf(robot, world.time);
        commands.push({ ...squad.setAside(id, trial, effectTime), lastSeen, guidance });
      }
    }
    const { offField, unresponsive, noKicker } = squad.findings(field, seen);
    this.#substitutions.review(input.marks?.sentOff ?? [], unresponsive);
    // In a halt people carry robots on and off, so the count means nothing.
    const short = played !== null &&
      seen.length - offField.length < (game.teams[colour].maxRobots ?? 0);
    const { drawings, values } = played?.notes ?? NO_NOTES;
    return {
      commands,
      orders: played?.given ?? [],
      drawings,
      values,
      counter: (played?.covers ?? []).map((cover) => ({
        ...cover,
        point: turnPoint(cover.point, turned),
      })),
      fault: this.#fault?.text ?? null,
      loopDelay: input.obeyed && followed && lag !== null ? usual + lag : null,
      offField,
      awaitingPickUp: this.#substitutions.waiting,
      troubles: troublesOf({
        late,
        unresponsive,
        ballLost: played?.ballLost ?? false,
        noKicker,
        offField: short ? offField : [],
        noteFlaw: this.#notes.flawAt(world.time),
      }),
    };
  }

  /** `seen` is our robots in our attack frame. Null if the policy fails. */
  #play(
    input: TeamInput,
    field: Field,
    seen: readonly RobotState[],
    topSpeed: number,
  ): Play | null {
    const { world, colour, forecast, effectTime: time, marks = NO_MARKS } = input;
    const { game } = world;
    const turned = isTurned(world, colour);
    const rivals = world.robots[otherColour(colour)].map((robot) => turnRobot(robot, turned));
    const { playing, ball, idle, trials, blindness, surplus, sensed } = this.#squad.lineUp({
      time: world.time,
      field,
      robots: seen,
      opponents: rivals,
      ball: turnBall(world.ball, turned),
      ballModel: world.ballModel,
      ballInPlay: game.ballInPlay,
      keeper: game.teams[colour].keeper,
      allowed: game.teams[colour].maxRobots ?? Infinity,
      lateness: world.visionLateness,
      obeyed: input.obeyed,
      radioDown: Math.abs(world.time - this.#radioFailedAt) < RADIO_RECOVERY,
    }, time);
    if (!this.#zones?.fits(field, world.dark, turned)) {
      this.#zones = new FieldZones(field, world.dark, turned);
    }
    const { walls } = this.#zones, deadBall = game.ballInPlay ? null : ball?.position ?? null;
    const exits = this.#substitutions.orders(field, walls, playing, marks.sentOff, deadBall);
    const waiting = playing.filter(({ id }) => this.#substitutions.waiting.includes(id));
    const robots = playing.filter((robot) => !waiting.includes(robot)).map((robot) =>
      marks.noKicker.includes(robot.id)
        ? { ...robot, canKick: false }
        : this.#triggers.shown(robot, time)
    );
    const overDribbling = this.#dribbling.update(robots, game.ballInPlay ? ball : null, time);
    const { expected: opponents, possible } = this.#foresight.foresee(rivals, time, blindness);
    const own = { field, time, ball, robots, opponents, surplus, overDribbling, forecast };
    const situation = situationOf(world, colour, own);
    const ballLost = this.#ball.update(situation, sensed) && situation.phase !== "stop";
    // The rules still keep robots from where a lost ball was.
    const known = ballLost && isOursToPlay(situation) ? { ...situation, ball: null } : situation;
    const isSentOff = ({ id }: { id: number }): boolean => marks.sentOff.includes(id);
    const shown = marks.sentOff.length === 0 ? known : {
      ...known,
      robots: robots.filter((robot) => !isSentOff(robot)),
      surplus: Math.max(0, surplus - [...playing, ...trials].filter(isSentOff).length),
    };
    const { covers, orders: coverOrders } = this.#counter.plan(shown);
    const free = shown.robots.filter(({ id }) => !covers.some((cover) => cover.robot === id));
    const answer = this.#ask(
      covers.length > 0 ? { ...shown, robots: free, covers } : shown,
      turned,
      world.time,
    );
    if (answer === null) return null;
    const { orders, notes } = answer;
    this.#counter.noteOrders(orders);
    for (const order of [...coverOrders, ...exits]) orders.set(order.id, order);
    const everyone = [...robots, ...waiting, ...idle, ...situation.opponents];
    const rules = new Rules(situation, this.#zones, orders, everyone, {
      topSpeed,
      ballLost,
      blindness,
    });
    const around = [...everyone, ...possible];
    const { commands, given } = this.#carryOut(input, situation, orders, rules, around, marks);
    return {
      commands,
      given,
      notes,
      trials: trials.filter((trial) => !isSentOff(trial)),
      covers,
      ballLost,
    };
  }

  #ask(
    situation: Situation,
    turned: boolean,
    now: number,
  ): { orders: Map<number, Order>; notes: Notes } | null {
    try {
      const answer = this.#policy.decide(situation);
      const orders = checkOrders(answer);
      this.#fault = null;
      return { orders, notes: this.#notes.take(answer, turned, now) };
    } catch (error) {
      const text = `The policy failed, so the robots are stopped: ${printable(messageOf(error))}`;
      this.#fault = { text, time: now };
      return null;
    }
  }

  #carryOut(
    { world, colour }: TeamInput,
    situation: Situation,
    orders: ReadonlyMap<number, Order>,
    rules: Rules,
    everyone: readonly RobotState[],
    { noKicker }: RobotMarks,
  ): Pick<Play, "commands" | "given"> {
    const { robots, time } = situation;
    const turned = isTurned(world, colour);
    const commands = new Map<number, PlannedCommand>();
    const mates: readonly RobotState[] = robots;
    const targetOf = (other: RobotState): Vec | undefined =>
      mates.includes(other) ? this.#goals.get(other.id)?.target : undefined;
    const given = robots.map((robot, index) => {
      const controller = this.#squad.controllerOf(robot.id);
      const order = orders.get(robot.id) ?? standStill(robot);
      const goal = rules.goalFor(robot, order, this.#goals.get(robot.id) ?? null);
      this.#goals.set(robot.id, goal);
      if ((this.#ticks + index) % this.#ticksPerReview === 0) {
        controller.review(robot, goal, inTheWay(robot, everyone, targetOf), time);
      }
      const { forward, left, turn } = controller.drive(robot, goal, everyone, time);
      const { kickSpeed, chip, dribbler } = rules.ballPlayFor(robot, order, forward);
      const armed = !noKicker.includes(robot.id);
      const kicks = armed && kickSpeed > 0 && this.#triggers.pull(robot, situation);
      const { id, lastSeen } = robot;
      const seen = guidanceOf(world.robots[colour].find((one) => one.id === id)!, world.time);
      const facing = robot.heading + turn * controller.period / 2;
      const command = {
        id,
        forward,
        left,
        turn,
        kickSpeed: kicks ? kickSpeed : 0,
        chip,
        dribbler,
        charge: armed,
        lastSeen,
        guidance: guidedTo(seen, facing, goal, turned),
      };
      this.#squad.noteDriven(command, time);
      commands.set(id, command);
      const course = { robot, goal, detour: controller.path.detourAt(time), time, turned };
      return givenOrder(this.#notes.roleOf(order), order.target, command, course);
    });
    return { commands, given };
  }
}

function standStill(robot: OwnRobot): Order {
  return {
    id: robot.id,
    target: stoppingPlace(robot, robot.limits),
    heading: robot.heading,
    role: "stands",
  };
}
