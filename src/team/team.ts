/** One tick of play: the counter action over a policy, held to the rules, then driven. */
import { printable } from "../core/names.ts";
import { messageOf } from "../core/refusal.ts";
import { ZERO } from "../core/vec.ts";
import type { Forecast } from "../forecast/forecast.ts";
import { isTurned, turnBall, turnPoint, turnRobot } from "../game/attack_frame.ts";
import type { Colour } from "../game/colour.ts";
import type { Field } from "../game/field.ts";
import type { PlannedCommand } from "../game/plan.ts";
import { type RobotFeedback, type RobotProfile, stopCommand } from "../game/robot.ts";
import type { RobotState, WorldState } from "../game/state.ts";
import { stoppingPlace } from "../game/travel_time.ts";
import { DEFAULT_WORLD_OPTIONS } from "../world/world.ts";
import { BasePolicy } from "./base/base_policy.ts";
import { checkOrders } from "./check_orders.ts";
import { CounterAction } from "./counter/counter_action.ts";
import type { MotionGoal } from "./motion/motion_controller.ts";
import { Triggers } from "./motion/triggers.ts";
import type { Cover, Order, OwnRobot, Policy, Situation } from "./policy.ts";
import { DribbleWatch } from "./rules/dribble_watch.ts";
import { FieldZones } from "./rules/rule_zones.ts";
import { Rules } from "./rules/rules.ts";
import { situationOf } from "./situation.ts";
import { Squad } from "./squad.ts";

export interface TeamOptions {
  /** The robots that we may drive. */
  readonly robots: readonly RobotProfile[];
  /** The most robots that the radio can move at once; by default all of them. */
  readonly teamSize?: number;
  /** By default the base policy. */
  readonly policy?: Policy | undefined;
  /** Whether `policy` is Forestall's own, and so is spared the copy of what it sees. */
  readonly trusted?: boolean;
  /** The delay that the world already allows for; it counts towards `loopDelay`. */
  readonly visionDelay?: number | undefined;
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
}

export interface Decision {
  /** One for each robot that we may drive and that the world knows of. */
  readonly commands: PlannedCommand[];
  /** In vision's frame; empty unless the counter action runs. */
  readonly counter: Cover[];
  /** Why the policy has been stopped, as a sentence; null while it works. */
  readonly fault: string | null;
  /** Seconds from a decision until vision shows its effect; null until that has been measured. */
  readonly loopDelay: number | null;
}

// Tuning
/** A failed policy is asked again after this many seconds, so that robots do not stutter. */
const FAULT_PAUSE = 1;
/** Seconds between searches for one robot's path. */
const REVIEW_PERIOD = 0.04;

export class Team {
  readonly #policy: Policy;
  readonly #squad: Squad;
  readonly #triggers: Triggers;
  readonly #visionDelay: number;
  readonly #ticksPerReview: number;
  readonly #counter = new CounterAction();
  readonly #dribbling = new DribbleWatch();
  readonly #goals = new Map<number, MotionGoal>();
  #zones: FieldZones | null = null;
  #fault: { readonly text: string; readonly time: number } | null = null;
  #ticks = 0;

  constructor({ robots, teamSize, policy, trusted, visionDelay, period }: TeamOptions) {
    this.#visionDelay = visionDelay ?? DEFAULT_WORLD_OPTIONS.visionDelay;

    // A user's policy gets a copy, so that it cannot change what its orders are checked against.
    this.#policy = policy && !trusted
      ? { decide: (situation) => policy.decide(structuredClone(situation)) }
      : policy ?? new BasePolicy();
    this.#squad = new Squad(robots, teamSize ?? robots.length, period);
    this.#triggers = new Triggers(robots);
    this.#ticksPerReview = Math.max(1, Math.round(REVIEW_PERIOD / period));
  }

  step(input: TeamInput): Decision {
    const { world, colour, effectTime } = input;
    const { field, game } = world;
    this.#ticks++;
    this.#squad.hear(input.feedback);
    this.#triggers.hear(input.feedback);
    const stands = input.halted || game.phase === "halt" || game.phase === "timeout";
    const paused = this.#fault !== null && Math.abs(world.time - this.#fault.time) < FAULT_PAUSE;
    const played = stands || paused || field === null ? null : this.#play(input, field);
    if (played === null) this.#goals.clear();
    const commands: PlannedCommand[] = [];
    for (const { id, lastSeen } of world.robots[colour]) {
      const command = played?.commands.get(id);
      if (command) commands.push(command);
      else if (this.#squad.controllers.has(id)) {
        this.#squad.controllers.get(id)!.log.record(effectTime, ZERO, 0);
        commands.push({ ...stopCommand(id), lastSeen });
      }
    }
    const turned = isTurned(world, colour);
    const { lag } = this.#squad;
    return {
      commands,
      counter: (played?.covers ?? []).map((cover) => ({
        ...cover,
        point: turnPoint(cover.point, turned),
      })),
      fault: this.#fault?.text ?? null,
      loopDelay: lag === null ? null : effectTime - world.time + lag + this.#visionDelay,
    };
  }

  #play(
    input: TeamInput,
    field: Field,
  ): { commands: Map<number, PlannedCommand>; covers: readonly Cover[] } | null {
    const { world, colour, forecast, effectTime: time } = input;
    const turned = isTurned(world, colour);
    const seen = world.robots[colour].map((robot) => turnRobot(robot, turned));
    const ball = turnBall(world.ball, turned);
    const view = {
      time: world.time,
      robots: seen,
      keeper: world.game.teams[colour].keeper,
      ball,
    };
    const { playing, idle, ahead } = this.#squad.lineUp(view, time);
    const robots = playing.map((robot) => this.#triggers.shown(robot, time));
    const overDribbling = this.#dribbling.update(seen, world.game.ballInPlay ? ball : null, time);
    const situation = situationOf(world, colour, {
      field,
      time,
      ahead,
      robots,
      overDribbling,
      forecast,
    });
    const { covers, orders: coverOrders } = this.#counter.plan(situation, forecast, turned);
    const free = robots.filter(({ id }) => !covers.some((cover) => cover.robot === id));
    const orders = this.#ask(
      covers.length > 0 ? { ...situation, robots: free, covers } : situation,
      world.time,
    );
    if (orders === null) return null;
    this.#counter.noteOrders(orders);
    for (const order of coverOrders) orders.set(order.id, order);
    return { commands: this.#carryOut(situation, orders, idle), covers };
  }

  #ask(situation: Situation, now: number): Map<number, Order> | null {
    try {
      const orders = checkOrders(this.#policy.decide(situation));
      this.#fault = null;
      return orders;
    } catch (error) {
      const text = `The policy failed, so the robots are stopped: ${printable(messageOf(error))}`;
      this.#fault = { text, time: now };
      return null;
    }
  }

  #carryOut(
    situation: Situation,
    orders: ReadonlyMap<number, Order>,
    idle: readonly RobotState[],
  ): Map<number, PlannedCommand> {
    const { robots, opponents, field, time } = situation;
    if (this.#zones?.field !== field) this.#zones = new FieldZones(field);
    const everyone = [...robots, ...idle, ...opponents];
    const rules = new Rules(situation, this.#zones, orders, everyone);
    const commands = new Map<number, PlannedCommand>();
    robots.forEach((robot, index) => {
      const controller = this.#squad.controllers.get(robot.id)!;
      const order = orders.get(robot.id) ?? standStill(robot);
      const goal = rules.goalFor(robot, order, this.#goals.get(robot.id) ?? null);
      this.#goals.set(robot.id, goal);
      if ((this.#ticks + index) % this.#ticksPerReview === 0) {
        controller.review(robot, goal, everyone, time);
      }
      const { forward, left, turn } = controller.drive(robot, goal, everyone, time);
      const { kickSpeed, chip, dribbler } = rules.ballPlayFor(robot, order, forward);
      const kicks = kickSpeed > 0 && this.#triggers.pull(robot, situation);
      const { id, lastSeen } = robot;
      commands.set(id, {
        id,
        forward,
        left,
        turn,
        kickSpeed: kicks ? kickSpeed : 0,
        chip,
        dribbler,
        charge: true,
        lastSeen,
      });
    });
    return commands;
  }
}

function standStill(robot: OwnRobot): Order {
  return { id: robot.id, target: stoppingPlace(robot, robot.limits), heading: robot.heading };
}
