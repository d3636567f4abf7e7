/** One bad order stops the whole team, so the base policy and the counter action may never give one. */
import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { advance, fromAngle, length, lerp, scale, vec, ZERO } from "../../src/core/vec.ts";
import { DEFAULT_BALL_MODEL } from "../../src/game/ball_model.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import { DEFAULT_ROBOT_LIMITS, KICKER_REACH } from "../../src/game/robot.ts";
import { BasePolicy } from "../../src/team/base/base_policy.ts";
import { tackle } from "../../src/team/base/duel.ts";
import { checkOrders } from "../../src/team/answer/check_orders.ts";
import { CounterAction } from "../../src/team/counter/counter_action.ts";
import type { Situation } from "../../src/team/policy.ts";
import { receiveBall } from "../../src/team/skills.ts";

const SEEDS = 400;
const LAB = { ...DIVISION_FIELDS.B, length: 4, width: 3, defenceDepth: 0.5, defenceWidth: 1 };
const FIELDS = [DIVISION_FIELDS.A, DIVISION_FIELDS.B, LAB, { ...LAB, goalWidth: 0.3 }];
const RESTARTS = [
  "stop",
  "placement",
  "prepareKickoff",
  "kickoff",
  "preparePenalty",
  "penalty",
  "freeKick",
] as const;
const KICKERS = [{}, {}, { chipSpeed: 0 }, { kickSpeed: 0, chipSpeed: 0 }];

/** Things often lie exactly on a line, on a post or on each other, where geometry divides by zero. */
function drawSituation(random: Random): Situation {
  const pick = <T>(items: readonly T[]) => items[random.below(items.length)]!;
  const field = pick(FIELDS);
  const [line, side] = [field.length / 2, field.width / 2];
  const coordinate = (marks: number[], wall: number) =>
    random.chance(0.4)
      ? random.between(-wall, wall)
      : pick([-1, 1]) * pick(marks) + pick([0, random.normal(0.2)]);
  const places = [ZERO];
  const place = () => {
    if (random.chance(0.1)) return pick(places);
    const x = coordinate([0, line, line, line - field.defenceDepth], line + field.goalLineMargin);
    const y = coordinate([0, field.goalWidth / 2, field.defenceWidth / 2, side], side + 0.3);
    places.push(vec(x, y));
    return places.at(-1)!;
  };
  const angle = () => pick([0, Math.PI, random.between(-Math.PI, Math.PI)]);
  const velocity = (most: number) => scale(fromAngle(angle()), pick([0, random.next() * most]));
  const time = 100;
  const team = () =>
    Array.from({ length: pick([0, 1, 2, 3, 6, 11]) }, (_, id) => ({
      id,
      position: place(),
      velocity: velocity(3),
      heading: angle(),
      turnRate: pick([0, random.normal(3)]),
      lastSeen: time,
    }));
  const [ours, opponents] = [team(), team()];
  const holder = pick([undefined, undefined, pick(ours), pick(opponents)]);
  const position = holder
    ? advance(holder.position, fromAngle(holder.heading), KICKER_REACH)
    : place();
  const run = holder?.velocity ?? velocity(pick([1.5, 6.5]));
  const flight = !holder && random.chance(0.15) ? random.next() : 0;
  const ball = {
    position,
    velocity: run,
    rollSpeed: length(run) * pick([0.7, 1]),
    height: flight / 3,
    landing: flight ? { position: advance(position, run, flight), time: time + flight } : null,
    lastSeen: time - pick([0, 0, 2]),
  };
  const phase = random.chance(0.6) ? "play" : pick(RESTARTS);
  const kickTime = time + pick([-0.2, 0, 0.3, 3]);
  const receivers = random.shuffled([null, ...opponents.map(({ id }) => id)])
    .slice(0, pick([1, 3, 11]));
  const options = receivers.map((receiver) => {
    const reception = random.chance(0.1) ? position : place();
    return {
      receiver,
      probability: 1 / receivers.length,
      reception,
      receptionTime: kickTime + pick([0, 1]),
      chip: pick([0, 0.3, 1]),
      landing: lerp(position, reception, pick([0, 0.6, 1])),
    };
  });
  const forecast = {
    time,
    restart: null,
    start: null,
    kicked: kickTime < time,
    spot: position,
    kicker: pick(opponents)?.id ?? null,
    kickerProbability: 1,
    kickTime,
    play: null,
    options,
    confidence: options[0]!.probability,
    abstains: random.chance(0.1),
    reasons: [],
  };
  return {
    time,
    field,
    ballModel: DEFAULT_BALL_MODEL,
    phase,
    ours: phase !== "play" && phase !== "stop" && random.chance(0.5),
    since: time - pick([0, 1, 9]),
    deadline: phase === "play" ? null : pick([null, time, time + 5]),
    ballInPlay: phase === "play" || (phase === "penalty" && random.chance(0.5)),
    next: pick([null, {
      kind: pick(["freeKick", "kickoff", "penalty"]),
      ours: random.chance(0.5),
    }]),
    spot: pick([null, place()]),
    ball: random.chance(0.05) ? null : ball,
    robots: ours.map((robot) => {
      const limits = { ...DEFAULT_ROBOT_LIMITS, ...pick(KICKERS) };
      return { ...robot, limits, hasBall: robot === holder, canKick: limits.kickSpeed > 0 };
    }),
    covers: [],
    opponents,
    keeper: pick([0, 0, 15, null]),
    opponentKeeper: pick([0, null]),
    score: { ours: 0, theirs: 0 },
    clock: { stage: "firstHalf", timeLeft: null },
    barred: pick([null, null, 1]),
    surplus: Math.min(ours.length, pick([0, 0, 0, 1])),
    forecast: random.chance(0.2) ? null : forecast,
  };
}

/** As the team does it, for a few ticks, so that what is remembered is used too. */
function play(first: Situation): void {
  const [policy, counter] = [new BasePolicy(), new CounterAction()];
  for (const elapsed of [0, 0.06, 0.12]) {
    const situation = { ...first, time: first.time + elapsed };
    const { covers, orders: coverOrders } = counter.plan(situation);
    const robots = situation.robots.filter(({ id }) => !covers.some(({ robot }) => robot === id));
    const orders = policy.decide({ ...situation, robots, covers });
    counter.noteOrders(checkOrders(orders));
    checkOrders([...orders, ...coverOrders]);
    assert.ok(covers.every(({ robot, by }) => robot !== first.keeper && Number.isFinite(by)));
  }
}

Deno.test("the base policy and the counter action give valid orders in any situation", () => {
  for (let seed = 0; seed < SEEDS; seed++) {
    assert.doesNotThrow(() => play(drawSituation(new Random(seed))), `seed ${seed}`);
  }
});

Deno.test("a tackler chips the ball away, and does not kick if it cannot chip", () => {
  const situation = { ...drawSituation(new Random(0)), field: DIVISION_FIELDS.B };
  const still = { id: 1, velocity: ZERO, turnRate: 0, lastSeen: situation.time };
  const carrier = {
    robot: { ...still, position: vec(KICKER_REACH, 0), heading: Math.PI },
    ball: ZERO,
  };
  const robot = { ...still, position: vec(-0.2, 0), heading: 0, hasBall: false, canKick: true };
  const kickWith = (chipSpeed: number) =>
    tackle(situation, { ...robot, limits: { ...DEFAULT_ROBOT_LIMITS, chipSpeed } }, carrier).kick;
  assert.equal(kickWith(5)?.chip, true);
  assert.equal(kickWith(0), undefined);
});

Deno.test("a robot with no kick gets a valid order for a ball that stops before it is there", () => {
  const drawn = drawSituation(new Random(0));
  const seen = { lastSeen: drawn.time, position: ZERO };
  const ball = { ...seen, velocity: vec(-0.7, 0), rollSpeed: 0.5, height: 0, landing: null };
  const situation = { ...drawn, field: DIVISION_FIELDS.B, opponents: [], ball };
  const limits = { ...DEFAULT_ROBOT_LIMITS, kickSpeed: 0, chipSpeed: 0 };
  const still = { ...seen, id: 1, velocity: ZERO, heading: 0, turnRate: 0 };
  const robot = { ...still, position: vec(-3, 2.5), limits, hasBall: false, canKick: false };
  checkOrders([receiveBall(situation, robot, { target: vec(4.5, 0), speed: 0 })]);
});
