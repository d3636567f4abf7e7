/** Young and Hawes's three tasks, rebuilt from their text on the 2D league's pitch. */
import type { Random } from "../../src/core/random.ts";
import {
  add,
  advance,
  bearing,
  clamp,
  distance,
  fromAngle,
  scale,
  subtract,
  type Vec,
  vec,
  wrapAngle,
  ZERO,
} from "../../src/core/vec.ts";
import type { Scene, ScenePlayer } from "../../src/game/attack_frame.ts";
import { RCG_CYCLE } from "../../src/league/sim2d/rcg_frame.ts";
import type { Action } from "../../src/relations/actions.ts";

/** A scene whose first attacker is the studied agent, A, and what A chose in it. */
export interface Step {
  readonly scene: Scene;
  readonly action: Action;
}

export interface Task {
  readonly name: string;
  /** As many as the paper had. */
  readonly runs: number;
  readonly play: (random: Random) => Step[];
}

const DEGREE = Math.PI / 180;
/** The paper gives no size for A's cone. This one matches none of Star's sectors exactly. */
const HALF_CONE = 20 * DEGREE;
const CONE_LENGTH = 25;
/** The error in the bearings that A sees. */
const SIGHT_NOISE = 1 * DEGREE;
const KICKING_RANGE = 1;
const DASH_SPEED = 7;
const MAX_TURN = 20 * DEGREE;
const AIM_TOLERANCE = 8 * DEGREE;
const MAX_STEPS = 300;

/** A player that follows a closed path at a wavering pace. */
class Patrol {
  #phase: number;
  #player: ScenePlayer;

  constructor(
    id: number,
    readonly path: (phase: number) => Vec,
    readonly phasePerStep: number,
    readonly random: Random,
  ) {
    this.#phase = random.between(0, 2 * Math.PI);
    this.#player = { id, position: path(this.#phase), velocity: ZERO, heading: 0, turnRate: 0 };
  }

  step(): ScenePlayer {
    const { random } = this;
    const { id, position: from } = this.#player;
    this.#phase += this.phasePerStep * random.between(0.7, 1.3);
    const position = add(this.path(this.#phase), vec(random.normal(0.03), random.normal(0.03)));
    const velocity = scale(subtract(position, from), 1 / RCG_CYCLE);
    return this.#player = { id, position, velocity, heading: bearing(from, position), turnRate: 0 };
  }
}

function across(x: number, reach: number): (phase: number) => Vec {
  return (phase) => vec(x, reach * Math.sin(phase));
}

function around(centre: Vec, radius: number): (phase: number) => Vec {
  return (phase) => advance(centre, fromAngle(phase), radius);
}

function angleTo(agent: ScenePlayer, point: Vec): number {
  return wrapAngle(bearing(agent.position, point) - agent.heading);
}

function inCone(agent: ScenePlayer, { position }: ScenePlayer, random: Random): boolean {
  return Math.abs(angleTo(agent, position) + random.normal(SIGHT_NOISE)) < HALF_CONE &&
    distance(agent.position, position) < CONE_LENGTH;
}

function act(agent: ScenePlayer, action: Action, ball: Vec, random: Random): ScenePlayer {
  const turn = action === "turn" ? clamp(angleTo(agent, ball), -MAX_TURN, MAX_TURN) : 0;
  const speed = action === "dash" ? DASH_SPEED * random.between(0.9, 1.1) : 0;
  const velocity = scale(fromAngle(agent.heading), speed);
  const position = advance(agent.position, velocity, RCG_CYCLE);
  return {
    ...agent,
    position,
    velocity,
    heading: agent.heading + turn,
    turnRate: turn / RCG_CYCLE,
  };
}

/** Plays until A kicks. */
function run(
  setting: { start: Vec; ball: Vec; teammates: Patrol[]; opponents: Patrol[] },
  choose: (scene: Scene, agent: ScenePlayer) => Action,
  random: Random,
): Step[] {
  const steps: Step[] = [];
  const ball = { position: setting.ball, velocity: ZERO, height: 0 };
  let agent: ScenePlayer = {
    id: 1,
    position: setting.start,
    velocity: ZERO,
    heading: 0,
    turnRate: 0,
  };
  while (steps.at(-1)?.action !== "kick" && steps.length < MAX_STEPS) {
    const scene = {
      time: steps.length * RCG_CYCLE,
      ball,
      attackers: [agent, ...setting.teammates.map((patrol) => patrol.step())],
      defenders: setting.opponents.map((patrol) => patrol.step()),
    };
    const action = choose(scene, agent);
    steps.push({ scene, action });
    agent = act(agent, action, ball.position, random);
  }
  return steps;
}

/** A passes once D is in its cone and neither B nor C is. */
function passing(random: Random): Step[] {
  const start = vec(30, 0);
  const setting = {
    start,
    ball: vec(30.6, 0),
    teammates: [new Patrol(4, across(47, 18), 0.04, random)],
    opponents: [
      new Patrol(2, around(start, 5), 0.1, random),
      new Patrol(3, around(start, 9), -0.06, random),
    ],
  };
  return run(setting, ({ attackers, defenders }, agent) => {
    const open = !defenders.some((other) => inCone(agent, other, random));
    return open && inCone(agent, attackers[1]!, random) ? "kick" : "noop";
  }, random);
}

/** A runs on while its cone is empty, and past B, C and D it turns to the ball and kicks it. */
function gauntlet(startY: number, random: Random): Step[] {
  const ball = vec(36, 0);
  const lines = [20, 25, 30];
  const opponents = lines.map((x, i) => new Patrol(2 + i, across(x, 9), 0.07 + 0.02 * i, random));
  return run({ start: vec(15, startY), ball, teammates: [], opponents }, ({ defenders }, agent) => {
    if (distance(agent.position, ball) < KICKING_RANGE) return "kick";
    const through = agent.position.x > lines.at(-1)! + 2;
    if (through && Math.abs(angleTo(agent, ball)) > AIM_TOLERANCE) return "turn";
    return defenders.some((other) => inCone(agent, other, random)) ? "noop" : "dash";
  }, random);
}

export const TASKS: readonly Task[] = [
  { name: "passing", runs: 208, play: passing },
  { name: "gauntlet", runs: 205, play: (random) => gauntlet(0, random) },
  { name: "altered gauntlet", runs: 201, play: (random) => gauntlet(5, random) },
];
