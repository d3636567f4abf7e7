/** A built-in team. It sees the field as it truly is, and its robots have our limits. */
import { assign } from "../core/assignment.ts";
import type { Random } from "../core/random.ts";
import { minBy } from "../core/statistics.ts";
import { advance, bearing, distance, scale, type Vec } from "../core/vec.ts";
import { otherColour } from "../game/colour.ts";
import { distanceToArea, distanceToAreas, goalCentre, otherSide } from "../game/pitch.ts";
import {
  CIRCLING_RADIUS,
  type Kick,
  lineUp,
  openness,
  passTo,
  receive,
  SLOW_BALL,
  strike,
} from "./ball_skills.ts";
import type { Driver } from "./driver.ts";
import type { ScriptedPlay, ScriptedPlaybook } from "./opponents/scripted_plays.ts";
import { type KickerStyle, SetPiece } from "./opponents/set_piece.ts";
import type { Robot } from "./physics/bodies.ts";
import { Placer } from "./placer.ts";
import {
  formationPlace,
  forRestart,
  keeperPlace,
  markingPlaces,
  packPlace,
  PLANNING_PERIOD,
  rearPlace,
  wallPlace,
} from "./positions.ts";
import { KEEPER_ID } from "./referee/controller.ts";

/** `chaser` runs at the ball in a pack and shoots; the others pass, mark and have set pieces. */
export type Style = KickerStyle | "chaser";

/** The robot at the ball keeps its job until another is this much nearer. */
const LOYALTY = 0.3;
/** It goes for where the ball will be this many seconds on. */
const BALL_LEAD = 0.5;
const SHOT_SPEED = 6;
/** A share of the field's length. */
const SHOOTING_RANGE = 0.4;
const OPEN_LANE = 0.12;
const SHORTEST_PASS = 1.2;
/** A penalty is pushed on at this speed until it is in range. */
const PUSH_SPEED = 1.5;
/** A ball nearer than this to a defence area cannot be played without a foul. */
const AREA_MARGIN = 0.1;

function rest({ drive }: Robot, charge: boolean): void {
  drive.vx =
    drive.vy =
    drive.turn =
    drive.kickSpeed =
    drive.dribbler =
      0;
  drive.charge = charge;
}

export class BotTeam {
  setPiece: SetPiece | null = null;
  readonly #driver: Driver;
  readonly #style: Style;
  readonly #playbook: ScriptedPlaybook | null;
  readonly #random: Random;
  #setPieceSpot: Vec | null = null;
  #placer: Placer | null = null;
  #striker: Robot | null = null;
  #kick: Kick | null = null;
  #places = new Map<Robot, Vec>();
  #planned = -Infinity;

  /** With no playbook it takes its free kicks as it plays the ball in open play. */
  constructor(driver: Driver, style: Style, playbook: ScriptedPlaybook | null, random: Random) {
    this.#driver = driver;
    this.#style = style;
    this.#playbook = playbook;
    this.#random = random;
  }

  /** Chooses the next free kick, spot and all, and gives its parts to robots drawn by lot. */
  rehearse(): { setPiece: SetPiece; play: ScriptedPlay } {
    const play = this.#inFieldFrame(this.#playbook!.draw(this.#random));
    const cast = this.#random.shuffled(this.#fieldPlayers()).slice(0, play.routes.length + 1);
    return { setPiece: this.#begin(play, cast), play };
  }

  step(): void {
    const driver = this.#driver;
    const { physics, controller: { phase, since }, colour } = driver;
    const robots = physics.teams[colour];
    for (const robot of robots) rest(robot, phase !== "halt");
    this.#reviewSetPiece();
    if (phase === "halt" || phase === "timeout") return;
    if (physics.time - this.#planned >= PLANNING_PERIOD || since >= this.#planned) this.#plan();
    if (this.setPiece !== null) this.setPiece.step();
    else if (this.#striker !== null) this.#playBall(this.#striker);
    for (const [robot, place] of this.#places) driver.goTo(robot, place);
    if (robots[0]?.id === KEEPER_ID) this.#keepGoal(robots[0]);
  }

  #fieldPlayers(): Robot[] {
    const { physics, colour } = this.#driver;
    return physics.teams[colour].filter((robot) => robot.id !== KEEPER_ID);
  }

  #forward(): 1 | -1 {
    return otherSide(this.#driver.controller.side(this.#driver.colour));
  }

  #inFieldFrame(play: ScriptedPlay): ScriptedPlay {
    const turn = (point: Vec): Vec => scale(point, this.#forward());
    const routes = play.routes.map(([a, b, c]) => [turn(a), turn(b), turn(c)] as const);
    return { ...play, spot: turn(play.spot), routes };
  }

  #begin(play: ScriptedPlay, cast: readonly Robot[]): SetPiece {
    const style = this.#style as KickerStyle;
    this.#setPieceSpot = play.spot;
    this.#planned = -Infinity;
    return this.setPiece = new SetPiece(this.#driver, play, cast, style, this.#random);
  }

  #reviewSetPiece(): void {
    const { physics, controller: { next, spot, running }, colour } = this.#driver;
    const due = next?.kind === "freeKick" && next.team === colour ? spot : null;
    if (this.setPiece !== null) {
      const whole = this.setPiece.robots.every((robot) => physics.robots.includes(robot));
      const goesOn = running
        ? this.#passPending(this.setPiece)
        : due !== null && distance(due, this.#setPieceSpot!) < 1e-6;
      if (whole && goesOn) return;
      this.setPiece = null;
      this.#planned = -Infinity;
    }
    if (due === null || this.#playbook === null) return;
    const players = this.#fieldPlayers();
    if (players.length < 2) return;
    const drawn = this.#playbook.drawFor(scale(due, this.#forward()), this.#random);
    const play = this.#inFieldFrame(drawn);
    const posts = [physics.ball, ...play.routes.map((route) => route[0])].slice(0, players.length);
    this.#begin(play, assign(posts, players, distance).map((robot) => robot!));
  }

  #passPending({ kicker }: SetPiece): boolean {
    const { physics: { ball, lastTouch }, controller: { phase } } = this.#driver;
    return phase === "freeKick" || (lastTouch?.robot === kicker && ball.speed > SLOW_BALL);
  }

  #plan(): void {
    const driver = this.#driver;
    const { physics, controller: { phase, team, next }, colour } = driver;
    this.#planned = physics.time;
    const players = this.#fieldPlayers();
    this.#striker = this.setPiece === null ? this.#chooseStriker(players) : null;
    const others = players.filter((robot) =>
      robot !== this.#striker && !this.setPiece?.robots.includes(robot)
    );
    const defending = phase === "freeKick"
      ? team !== colour
      : next?.kind === "freeKick" && next.team !== colour;
    const marks = defending ? markingPlaces(driver, others.length) : [];
    const places = others.map((_, slot) => {
      if (this.setPiece !== null) return rearPlace(driver, slot, others.length);
      const place = this.#style === "chaser"
        ? packPlace(driver, slot)
        : marks[slot] ?? formationPlace(driver, slot);
      return forRestart(driver, place, slot);
    });
    const taken = assign(others, places, (robot, place) => distance(robot, place) ** 2);
    this.#places = new Map(others.map((robot, index) => [robot, taken[index]!]));
    if (this.#striker !== null) this.#kick = this.#chooseKick(this.#striker);
  }

  #chooseStriker(players: readonly Robot[]): Robot | null {
    const { physics: { ball, lastTouch }, controller: { phase, barred } } = this.#driver;
    if (this.#placer !== null && phase === "placement" && players.includes(this.#placer.robot)) {
      return this.#placer.robot;
    }
    if (phase === "penalty") return this.#striker;
    const ahead = advance(ball, { x: ball.vx, y: ball.vy }, BALL_LEAD);
    const justKicked = lastTouch?.kick && ball.speed > 2 * SLOW_BALL ? lastTouch.robot : null;
    return minBy(
      players.filter((robot) => robot !== barred && robot !== justKicked),
      (robot) => distance(robot, ahead) - (robot === this.#striker ? LOYALTY : 0),
    ) ?? null;
  }

  #chooseKick(striker: Robot): Kick {
    const { physics: { field, ball, teams }, controller: { phase }, colour } = this.#driver;
    const goal = goalCentre(field, this.#forward());
    if (this.#style === "chaser") return { target: goal, speed: SHOT_SPEED, chip: false };
    // A change of mind at the ball would only keep it circling.
    if (this.#kick !== null && distance(striker, ball) < 2 * CIRCLING_RADIUS && ball.speed < 0.1) {
      return this.#kick;
    }
    const rivals = teams[otherColour(colour)];
    const blocked = (target: Vec): number => -openness(ball, target, rivals);
    const corners = [-1, 1].map((wing) => ({ x: goal.x, y: wing * field.goalWidth / 3 }));
    const shot = { target: minBy(corners, blocked)!, speed: SHOT_SPEED, chip: false };
    if (distance(ball, goal) < SHOOTING_RANGE * field.length) return shot;
    if (phase === "penalty") return { target: goal, speed: PUSH_SPEED, chip: false };
    const mates = this.#fieldPlayers().filter((mate) =>
      distance(mate, ball) > SHORTEST_PASS && distance(mate, goal) < distance(ball, goal)
    );
    const mate = minBy(mates, blocked);
    if (mate === undefined) return shot;
    return passTo(ball.model, ball, { x: mate.x, y: mate.y }, -blocked(mate) < OPEN_LANE);
  }

  #playBall(striker: Robot): void {
    const driver = this.#driver;
    const { physics: { field, ball }, controller: { phase, team, spot, next }, colour } = driver;
    const ours = team === colour;
    const toGoal = bearing(spot ?? ball, goalCentre(field, this.#forward()));
    if (phase === "placement" && ours) {
      if (this.#placer?.robot !== striker) this.#placer = new Placer(driver, striker);
      this.#placer.step(spot!, toGoal, true, next?.team !== colour);
      return;
    }
    this.#placer = null;
    if (phase === "prepareKickoff" || phase === "preparePenalty") {
      if (ours) lineUp(driver, striker, toGoal, 2 * CIRCLING_RADIUS);
      else driver.goTo(striker, forRestart(driver, wallPlace(driver), this.#places.size));
    } else if (phase === "play" || (driver.controller.running && ours)) this.#contest(striker);
    else driver.goTo(striker, forRestart(driver, wallPlace(driver), this.#places.size));
  }

  #contest(striker: Robot): void {
    const driver = this.#driver;
    const { field, ball } = driver.physics;
    const coming = (striker.x - ball.x) * ball.vx + (striker.y - ball.y) * ball.vy > 0;
    if (distanceToAreas(field, ball) < AREA_MARGIN) driver.goTo(striker, wallPlace(driver));
    else if (coming && ball.speed > 2 * SLOW_BALL) receive(driver, striker, striker);
    else strike(driver, striker, this.#kick!);
  }

  #keepGoal(keeper: Robot): void {
    const driver = this.#driver;
    const { physics: { field, ball }, controller, colour } = driver;
    const inArea = distanceToArea(field, controller.side(colour), ball) < AREA_MARGIN;
    if (controller.phase === "play" && inArea && ball.speed < SLOW_BALL) {
      const wing = { x: 0, y: Math.sign(ball.y) * field.width / 4 };
      strike(driver, keeper, { target: wing, speed: keeper.limits.chipSpeed, chip: true });
    } else driver.goTo(keeper, keeperPlace(driver, keeper));
  }
}
