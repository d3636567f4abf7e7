/** Where a built-in team's robots stand when they are not at the ball. */
import { minBy } from "../core/statistics.ts";
import { advance, bearing, clamp, distance, fromAngle, towards, type Vec } from "../core/vec.ts";
import { otherColour } from "../game/colour.ts";
import { goalCentre, outsideAreas } from "../game/pitch.ts";
import { SLOW_BALL } from "./ball_skills.ts";
import { BALL_KEEP_OUT, type Driver } from "./driver.ts";
import type { Robot } from "./physics/bodies.ts";
import { KEEPER_ID } from "./referee/controller.ts";

/** Seconds between choices of who goes where. */
export const PLANNING_PERIOD = 0.1;

/** Shares of the half length and half width, for a team that attacks +x; most needed first. */
const FORMATION: readonly Vec[] = [
  { x: -0.55, y: 0.12 },
  { x: 0.3, y: -0.45 },
  { x: -0.5, y: -0.2 },
  { x: 0.35, y: 0.45 },
  { x: -0.2, y: 0 },
  { x: -0.45, y: 0.5 },
  { x: -0.45, y: -0.55 },
  { x: 0.1, y: 0.1 },
  { x: 0, y: -0.7 },
  { x: 0, y: 0.7 },
];
/** The formation moves by this share of the ball's position. */
const BALL_PULL = 0.25;
const MARKING_DISTANCE = 0.65;
const PACK = { radius: 1.2, ringGap: 0.6, perRing: 4, spread: 0.45 };
const KEEPER_ADVANCE = 0.25;
/** No camera and radio would let a keeper answer a shot sooner than this. */
const KEEPER_REACTION = 0.07;
const KEEPER_ON_LINE = 0.04;
/** At a penalty the others keep this far behind the ball, and in a kick-off behind halfway. */
const PENALTY_STAND_OFF = 1.4;
const KICKOFF_STAND_OFF = 0.3;

function ownGoal({ physics, controller, colour }: Driver): Vec {
  return goalCentre(physics.field, controller.side(colour));
}

export function formationPlace(driver: Driver, slot: number): Vec {
  const { physics: { field, ball }, controller, colour } = driver;
  const forward = -controller.side(colour);
  const { x, y } = FORMATION[slot % FORMATION.length]!;
  return {
    x: forward * x * field.length / 2 + ball.x * BALL_PULL,
    y: forward * y * field.width / 2 + ball.y * BALL_PULL,
  };
}

/** A still line across its own half, for the robots that have no part in a set piece. */
export function rearPlace(driver: Driver, slot: number, slots: number): Vec {
  const { field } = driver.physics;
  const goal = ownGoal(driver);
  const x = goal.x - Math.sign(goal.x) * (field.defenceDepth + MARKING_DISTANCE);
  return { x, y: field.width * 0.8 * ((slot + 0.5) / slots - 0.5) };
}

/** Trailing the ball, on the side of its own goal. */
export function packPlace(driver: Driver, slot: number): Vec {
  const { ball } = driver.physics;
  const ring = Math.floor(slot / PACK.perRing);
  const angle = (slot % PACK.perRing - (PACK.perRing - 1) / 2) * PACK.spread;
  const direction = fromAngle(bearing(ball, ownGoal(driver)) + angle);
  return advance(ball, direction, PACK.radius + ring * PACK.ringGap);
}

/** Between the ball, or the place where it is to go, and its own goal. */
export function wallPlace(driver: Driver): Vec {
  const ball = driver.controller.spot ?? driver.physics.ball;
  return advance(ball, towards(ball, ownGoal(driver)), BALL_KEEP_OUT);
}

/** Goal-side of the rivals that are furthest forward, the kicker and the keeper apart. */
export function markingPlaces(driver: Driver, count: number): Vec[] {
  const { physics: { teams, ball }, colour } = driver;
  const goal = ownGoal(driver);
  const rivals = teams[otherColour(colour)].filter((rival) => rival.id !== KEEPER_ID);
  const kicker = minBy(rivals, (rival) => distance(rival, ball));
  return rivals.filter((rival) => rival !== kicker)
    .sort((a, b) => distance(a, goal) - distance(b, goal)).slice(0, count)
    .map((rival) => advance(rival, towards(rival, goal), MARKING_DISTANCE));
}

export function keeperPlace(driver: Driver, keeper: Robot): Vec {
  const { physics: { field, ball, time, lastTouch }, controller: { phase } } = driver;
  const goal = ownGoal(driver);
  const onLine = phase === "preparePenalty" || phase === "penalty";
  const x = goal.x - Math.sign(goal.x) * (onLine ? KEEPER_ON_LINE : KEEPER_ADVANCE);
  const noticed = time - (lastTouch?.time ?? 0) >= KEEPER_REACTION;
  const shot = noticed && ball.speed > SLOW_BALL && ball.vx * goal.x > 0;
  const y = shot
    ? ball.y + ball.vy * (keeper.x - ball.x) / ball.vx
    : towards(goal, ball).y * field.goalWidth / 2;
  return { x, y: clamp(y, -field.goalWidth / 2, field.goalWidth / 2) };
}

/** Moves a place to where the rules want a robot at a kick-off or a penalty. */
export function forRestart(driver: Driver, place: Vec, slot: number): Vec {
  const { physics: { field, ball }, controller, colour } = driver;
  const { phase, team } = controller;
  if (phase === "prepareKickoff" || phase === "kickoff") {
    const side = controller.side(colour);
    return outsideAreas(
      field,
      { x: side * Math.max(side * place.x, KICKOFF_STAND_OFF), y: place.y },
      0,
    );
  }
  if (phase !== "preparePenalty" && phase !== "penalty") return place;
  const back = controller.side(team!);
  const wing = colour === team ? 1 : -1;
  const mark = Math.max(back * ball.x, field.length / 6);
  return { x: back * (mark + PENALTY_STAND_OFF), y: wing * (slot + 1) * field.width / 24 };
}
