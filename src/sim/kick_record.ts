/** The truth about the opponent's free kicks, for scoring. None of it goes into a packet. */
import type { Vec } from "../core/vec.ts";
import { depthInsideLines } from "../game/pitch.ts";
import type { SetPiece } from "./opponents/set_piece.ts";
import type { Robot } from "./physics/bodies.ts";
import type { Physics } from "./physics/physics.ts";
import type { Controller } from "./referee/controller.ts";

// Tuning
/** A pass slower than this that nobody has touched has died. */
const DEAD_BALL = 0.2;

/** Times are Unix seconds and points are in vision's frame. */
export interface ScriptedKick {
  /** Null for a one-off. */
  readonly play: number | null;
  readonly mirrored: boolean;
  /** When the referee gave the command. */
  readonly start: number;
  readonly kick: number;
  /** When the ball was next touched, went out or died. */
  readonly end: number;
  readonly spot: Vec;
  readonly kicker: number;
  readonly chip: boolean;
  /** The teammate that the pass was meant for, and the point that it was aimed at. */
  readonly receiver: number;
  readonly reception: Vec;
  /** `received` by any teammate, `intercepted` by one of our robots, or `missed` by all. */
  readonly outcome: "received" | "intercepted" | "missed";
  /** The id of the robot that touched the pass first. */
  readonly firstTouch: number | null;
  /** Where the ball was at `end`. */
  readonly endPlace: Vec;
}

type Pass = Omit<ScriptedKick, "end" | "outcome" | "firstTouch" | "endPlace">;

export class KickRecord {
  readonly kicks: ScriptedKick[] = [];
  #underway: { pass: Pass; kicker: Robot } | null = null;

  constructor(readonly physics: Physics, readonly controller: Controller) {}

  get passUnderway(): boolean {
    return this.#underway !== null;
  }

  step(setPiece: SetPiece | null): void {
    if (this.#underway !== null) this.#follow(this.#underway.pass, this.#underway.kicker);
    else if (setPiece !== null && this.controller.phase === "freeKick") this.#awaitKick(setPiece);
  }

  #awaitKick({ play, cast, intent }: SetPiece): void {
    const { controller } = this;
    const touch = this.physics.touches.find(({ kick, robot }) =>
      kick && robot.colour === controller.team && robot.id === cast[0]
    );
    if (touch === undefined) return;
    const pass = {
      play: play.id,
      mirrored: play.mirrored,
      start: controller.since,
      kick: touch.time,
      spot: touch.place,
      kicker: touch.robot.id,
      chip: play.chip,
      receiver: intent.receiver,
      reception: controller.turnFor(touch.robot.colour, intent.target),
    };
    this.#underway = { pass, kicker: touch.robot };
  }

  #follow(pass: Pass, kicker: Robot): void {
    const { touches, ball, field, time } = this.physics;
    const first = touches.find(({ robot }) => robot !== kicker)?.robot;
    const alive = ball.speed > DEAD_BALL && depthInsideLines(field, ball) >= 0 &&
      this.controller.running;
    if (first === undefined && alive) return;
    this.kicks.push({
      ...pass,
      end: time,
      outcome: !first ? "missed" : first.colour === kicker.colour ? "received" : "intercepted",
      firstTouch: first?.id ?? null,
      endPlace: { x: ball.x, y: ball.y },
    });
    this.#underway = null;
  }
}
