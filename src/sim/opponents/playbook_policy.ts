import { assign } from "../../core/assignment.ts";
import type { Random } from "../../core/random.ts";
import { distance, length, type Vec, vec } from "../../core/vec.ts";
import type { Field } from "../../game/field.ts";
import { ourGoal } from "../../game/pitch.ts";
import { type FieldPosition, PositionAssigner } from "../../team/base/positions.ts";
import { SLOW_BALL } from "../../team/intercept.ts";
import type { Order, Policy, Situation } from "../../team/policy.ts";
import type { ScriptedPlaybook } from "./scripted_plays.ts";
import { type KickerStyle, SetPiece } from "./set_piece.ts";

// Tuning
/** In metres before the defence area, and as a share of the field's width. */
const REAR_LINE = { depth: 0.65, spread: 0.8 };

/** For the robots that have no part in a play. It is symmetric, so that a play mirrors whole. */
export function rearLine(field: Field, count: number): FieldPosition[] {
  const x = ourGoal(field).x + field.defenceDepth + REAR_LINE.depth;
  return Array.from({ length: count }, (_, slot) => {
    const y = field.width * REAR_LINE.spread * ((slot + 0.5) / count - 0.5);
    return { name: `rear ${slot}`, target: vec(x, y), blocks: true };
  });
}

/** Takes its free kicks from a playbook, and leaves the rest of the match to another policy. */
export class PlaybookPolicy implements Policy {
  setPiece: SetPiece | null = null;
  readonly #otherwise: Policy;
  readonly #playbook: ScriptedPlaybook;
  readonly #style: KickerStyle;
  readonly #random: Random;
  readonly #assigner = new PositionAssigner();

  constructor(
    otherwise: Policy,
    playbook: ScriptedPlaybook,
    style: KickerStyle,
    random: Random,
  ) {
    this.#otherwise = otherwise;
    this.#playbook = playbook;
    this.#style = style;
    this.#random = random;
  }

  /** Chooses the next free kick, spot and all, and gives its parts by lot to some of these ids. */
  rehearse(players: readonly number[]): SetPiece {
    const play = this.#playbook.draw(this.#random);
    const cast = this.#random.shuffled(players).slice(0, play.routes.length + 1);
    return this.setPiece = new SetPiece(play, cast, this.#style, this.#random);
  }

  decide(situation: Situation): readonly Order[] {
    const { robots, field, time, next } = situation;
    const due = next?.kind === "freeKick" && next.ours ? situation.spot : null;
    if (this.setPiece !== null && !goesOn(this.setPiece, situation, due)) this.setPiece = null;
    if (due !== null && robots.length > 1) this.setPiece ??= this.#begin(situation, due);
    const { setPiece } = this;
    if (setPiece === null) return this.#otherwise.decide(situation);
    const others = robots.filter(({ id }) => !setPiece.cast.includes(id));
    return [
      ...setPiece.orders(situation),
      ...this.#assigner.orders(others, rearLine(field, others.length), time),
    ];
  }

  /** The match has given the spot, and the nearest robots take the parts. */
  #begin({ robots, ball }: Situation, spot: Vec): SetPiece {
    const play = this.#playbook.drawFor(spot, this.#random);
    const starts = [ball?.position ?? spot, ...play.routes.map(([start]) => start)];
    const cast = assign(
      starts.slice(0, robots.length),
      robots,
      (start, { position }) => distance(start, position),
    );
    return new SetPiece(play, cast.map((robot) => robot!.id), this.#style, this.#random);
  }
}

/** A set piece lasts while its kick is due, and then until its pass is touched or dies. */
function goesOn({ cast, play }: SetPiece, situation: Situation, due: Vec | null): boolean {
  const { phase, ours, robots, ball, barred } = situation;
  if (ball === null || !cast.every((id) => robots.some((robot) => robot.id === id))) return false;
  if (phase === "freeKick") return ours;
  if (phase === "play") return barred === cast[0] && length(ball.velocity) > SLOW_BALL;
  return due !== null && due.x === play.spot.x && due.y === play.spot.y;
}
