/** Judges both teams by the rules, from the true state of the field. */
import { minBy } from "../../core/statistics.ts";
import { distance, distanceToSegment, norm, type Vec } from "../../core/vec.ts";
import { type Colour, otherColour } from "../../game/colour.ts";
import { distanceToArea } from "../../game/pitch.ts";
import { ROBOT_RADIUS } from "../../game/robot.ts";
import { RULES } from "../../game/rulebook.ts";
import type { Phase } from "../../game/state.ts";
import type { GameEventKind } from "../../league/packets/referee_record.ts";
import type { Robot } from "../physics/bodies.ts";
import type { Physics, TrueTouch } from "../physics/physics.ts";
import { type Controller, KEEPER_ID } from "./controller.ts";
import { isReserve } from "./handlers.ts";

export const FOUL_KINDS = [
  "halt",
  "stopSpeed",
  "ballDistance",
  "defenceArea",
  "placement",
  "doubleTouch",
  "ballSpeed",
  "dribbling",
  "crash",
  "tooManyRobots",
] as const;
export type FoulKind = typeof FOUL_KINDS[number];

/** The game events that the emulator sends, each with the kind of foul that it counts as. */
const OFFENCES = {
  minorMisconduct: "halt",
  stopSpeed: "stopSpeed",
  nearBall: "ballDistance",
  nearTheirArea: "defenceArea",
  touchInTheirArea: "defenceArea",
  touchInOwnArea: "defenceArea",
  keeperHeldBall: "defenceArea",
  placementInterference: "placement",
  doubleTouch: "doubleTouch",
  ballSpeed: "ballSpeed",
  dribbling: "dribbling",
  crash: "crash",
  tooManyRobots: "tooManyRobots",
} as const satisfies Partial<Record<GameEventKind, FoulKind>>;

export interface Foul {
  readonly kind: FoulKind;
  readonly time: number;
  readonly colour: Colour;
  readonly robot: number;
  readonly place: Vec;
  readonly phase: Phase;
  /** Seconds since the referee's last command. */
  readonly sinceCommand: number;
  /** What was measured, in words. */
  readonly detail: string;
  /** What the other team gets; null where play goes on. */
  readonly award: "freeKick" | "penalty" | null;
}

/** From a robot's centre. */
export const BALL_DISTANCE: number = RULES.ballDistance + ROBOT_RADIUS;
const AREA_DISTANCE = RULES.areaDistance + ROBOT_RADIUS;

// Tuning
/** Seconds that a command takes to reach the robots: a kick already on its way is no foul. */
const COMMAND_DELAY = 0.1;
/** Under HALT, anything faster is movement. */
const STILL = { speed: 0.02, turnRate: 0.1 };
/** A ball that has been free for this many seconds starts a new dribble. */
const DRIBBLE_GAP = 0.1;

export class FoulWatch {
  readonly fouls: Foul[] = [];
  readonly #physics: Physics;
  readonly #controller: Controller;
  /** When each robot was last given each foul. */
  readonly #given = new Map<string, number>();
  /** Since when a robot has been too near the ball, or in the placement corridor. */
  readonly #intruding = new Map<Robot, number>();
  readonly #dribbles = new Map<Robot, { start: Vec; last: TrueTouch }>();
  #stoppedSince = -Infinity;

  constructor(physics: Physics, controller: Controller) {
    this.#physics = physics;
    this.#controller = controller;
  }

  step(): void {
    const { time, robots, touches, collisions } = this.#physics;
    const { phase, since, running } = this.#controller;
    if (phase === "stop") this.#stoppedSince = since;
    for (const robot of robots) {
      if (phase === "halt" && time - since > RULES.graceTime) this.#judgeHalt(robot);
      if (phase === "stop" && time - since > RULES.graceTime) this.#judgeStopSpeed(robot);
      if (phase === "stop" || phase === "freeKick") this.#judgeAreaDistance(robot);
      if (phase === "kickoff" || phase === "penalty") this.#judgeLineUp(robot);
      this.#judgeBallDistance(robot);
    }
    for (const touch of touches) {
      if (running) this.#judgeTouch(touch);
      else this.#judgeDeadBall(touch);
    }
    for (const { robots: [faster, slower], closingSpeed, speedDifference } of collisions) {
      if (closingSpeed <= RULES.crash.closingSpeed) continue;
      const detail = `closing at ${closingSpeed.toFixed(2)} m/s`;
      this.call("crash", faster, detail);
      if (speedDifference < RULES.crash.sharedBlame) this.call("crash", slower, detail);
    }
  }

  /** Gives a foul, unless the robot has been given the same one after `repeatAfter`. */
  call(
    offence: keyof typeof OFFENCES,
    robot: Robot,
    detail: string,
    award: Foul["award"] = null,
    repeatAfter: number = this.#physics.time - RULES.graceTime,
  ): void {
    const { time } = this.#physics;
    const { phase, since, sheets } = this.#controller;
    const { colour, id, x, y } = robot;
    const kind = OFFENCES[offence], key = `${kind} ${colour} ${id}`;
    if ((this.#given.get(key) ?? -Infinity) >= repeatAfter) return;
    this.#given.set(key, time);
    const sinceCommand = time - since;
    const place = { x, y };
    this.fouls.push({ kind, time, colour, robot: id, place, phase, sinceCommand, detail, award });
    // Misconduct names no robot, and has a reason in its place.
    const reason = kind === "halt" ? `robot ${id} moved in a halt` : null;
    this.#controller.report({ kind: offence, team: colour, robot: id, reason });
    if (kind !== "doubleTouch" && kind !== "tooManyRobots") sheets[colour].addFoul();
  }

  #judgeHalt(robot: Robot): void {
    const { speed, turnRate, drive } = robot;
    const working = drive.kickSpeed > 0 || drive.dribbler > 0;
    if (speed <= STILL.speed && Math.abs(turnRate) <= STILL.turnRate && !working) return;
    this.call(
      "minorMisconduct",
      robot,
      `moving at ${speed.toFixed(2)} m/s`,
      null,
      this.#controller.since,
    );
  }

  #judgeStopSpeed(robot: Robot): void {
    if (robot.speed <= RULES.stopSpeed) return;
    this.call("stopSpeed", robot, `${robot.speed.toFixed(2)} m/s`, null, this.#controller.since);
  }

  #judgeAreaDistance(robot: Robot): void {
    const { field, time } = this.#physics;
    if (time - this.#stoppedSince <= RULES.graceTime) return;
    const gap = distanceToArea(field, this.#controller.side(otherColour(robot.colour)), robot);
    if (gap >= AREA_DISTANCE) return;
    this.call("nearTheirArea", robot, `centre ${gap.toFixed(2)} m from the other team's area`);
  }

  #judgeBallDistance(robot: Robot): void {
    const { ball, time } = this.#physics;
    const { phase, team, spot, since } = this.#controller;
    const bound = phase === "stop" ||
      (robot.colour !== team &&
        (phase === "placement" || phase === "freeKick" || phase === "kickoff"));
    const gap = !bound || ball.lifted
      ? Infinity
      : phase === "placement"
      ? distanceToSegment(robot, ball, spot!)
      : distance(robot, ball);
    if (gap >= BALL_DISTANCE) {
      if (this.#intruding.size > 0) this.#intruding.delete(robot);
      return;
    }
    if (!this.#intruding.has(robot)) this.#intruding.set(robot, time);
    const stayed = time - Math.max(since, this.#intruding.get(robot)!);
    if (stayed <= RULES.graceTime && !this.#controller.running) return;
    const [kind, from] = phase === "placement"
      ? ["placementInterference", "the placement line"] as const
      : ["nearBall", "the ball"] as const;
    this.call(kind, robot, `centre ${gap.toFixed(2)} m from ${from}`);
  }

  #judgeLineUp(robot: Robot): void {
    const wrong = misplacement(this.#physics, this.#controller, robot);
    if (wrong !== null) this.call("nearBall", robot, wrong);
  }

  /** In STOP a ball may still roll into a robot, so there only a kick counts. */
  #judgeDeadBall({ robot, kick }: TrueTouch): void {
    const { phase, since } = this.#controller;
    const played = phase === "stop" && kick && this.#physics.time - since > COMMAND_DELAY;
    if (played || phase === "prepareKickoff" || phase === "preparePenalty") {
      this.call("nearBall", robot, "played the ball before the restart");
    }
  }

  #judgeTouch(touch: TrueTouch): void {
    const { field, ball } = this.#physics;
    const { robot } = touch;
    const gapTo = (colour: Colour): number =>
      distanceToArea(field, this.#controller.side(colour), robot);
    if (gapTo(otherColour(robot.colour)) < ROBOT_RADIUS) {
      this.call("touchInTheirArea", robot, "touched the ball in the other team's area");
    }
    if (robot.id !== KEEPER_ID && gapTo(robot.colour) < -ROBOT_RADIUS) {
      this.call("touchInOwnArea", robot, "touched the ball in its own area", "penalty");
    }
    const speed = norm(ball.speed, ball.climb);
    if (touch.kick && speed > RULES.ballSpeed) {
      this.call("ballSpeed", robot, `${speed.toFixed(2)} m/s`);
    }

    const held = this.#dribbles.get(robot);
    const goesOn = held !== undefined && touch.time - held.last.time < DRIBBLE_GAP;
    const start = goesOn ? held.start : touch.place;
    this.#dribbles.set(robot, { start, last: touch });
    if (distance(start, touch.place) > RULES.dribbleLength) {
      this.call("dribbling", robot, "took the ball more than a metre", "freeKick");
    }
  }
}

/** What is wrong with a robot's place at the present kick-off or penalty, in words, or null. */
export function misplacement(
  physics: Physics,
  controller: Controller,
  robot: Robot,
): string | null {
  if (isReserve(physics, controller, robot)) return null;
  const { ball, field, teams, lastTouch } = physics;
  const { phase, since } = controller;
  const kicking = controller.team!;
  const takes = robot === minBy(teams[kicking], (attacker) => distance(attacker, ball));
  if (phase === "prepareKickoff" || phase === "kickoff") {
    const inCircle = distance(robot, ball) < field.centreRadius + ROBOT_RADIUS;
    if (inCircle) return takes ? null : "in the centre circle";
    return robot.x * controller.side(robot.colour) < ROBOT_RADIUS ? "in the wrong half" : null;
  }
  if (robot.colour !== kicking && robot.id === KEEPER_ID) {
    const taken = phase === "penalty" && lastTouch !== null && lastTouch.time > since;
    const offLine = Math.abs(robot.x - controller.side(robot.colour) * field.length / 2);
    const onLine = offLine <= ROBOT_RADIUS && Math.abs(robot.y) < field.goalWidth / 2;
    return taken || onLine ? null : "off the goal line";
  }
  const behind = (robot.x - ball.x) * controller.side(kicking) - ROBOT_RADIUS;
  const atBall = takes && (phase === "penalty" || distance(robot, ball) < field.centreRadius);
  return atBall || behind >= RULES.penalty.standOff ? null : "under a metre behind the penalty";
}
