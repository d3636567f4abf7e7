/** How likely a shot is to score. */
import { clamp, distance, norm, type Vec, vec } from "../../core/vec.ts";
import { BALL_RADIUS, ballTimeToCover, kickedRun } from "../../game/ball_model.ts";
import { inDefenceArea, theirGoal } from "../../game/pitch.ts";
import type { Situation } from "../policy.ts";
import { chanceOf, coastAfter, type KickStart, marginOf, runAfter } from "./blocking.ts";

export interface Shot {
  readonly target: Vec;
  /** Radians by which it may be off, and still be nearly as good. */
  readonly tolerance: number;
  readonly chance: number;
  /** The chance that it gets as far as the keeper. */
  readonly unblocked: number;
}

// Tuning
const SHOT_SPEED = 6;
/** The lines that are tried in each half of the goal, as shares of its width from the centre. */
const AIMS = [0.06, 0.18, 0.28, 0.36, 0.42];
/** The share of the room beside a shot's line that its aim may use up. */
const TOLERATED = 0.6;
/** A keeper stops where it is needed, so it keeps only this share of its way. */
const KEEPER_COAST = 0.4;
const WIDEST_TOLERANCE = 0.08;

/** An opponent between the ball and the goal, by its offset from the ball. */
interface Blocker {
  readonly dx: number;
  readonly dy: number;
  readonly run: number;
  readonly isKeeper: boolean;
}

/** Their goal, as it looks from one place. */
export class ShotLines {
  readonly #blockers: Blocker[] = [];

  constructor(readonly situation: Situation, readonly launch: KickStart) {
    const { field, opponents, ballModel } = situation;
    const { from } = launch;
    const goal = theirGoal(field);
    const range = distance(from, goal);
    const kick = kickedRun(ballModel, SHOT_SPEED);
    for (const { position, velocity } of opponents) {
      if (distance(position, goal) > range + field.goalWidth / 2) continue;
      const time = ballTimeToCover(ballModel, kick, Math.min(range, distance(position, from)));
      const isKeeper = inDefenceArea(field, 1, position, 0);
      const coast = coastAfter(launch, time) * (isKeeper ? KEEPER_COAST : 1);
      this.#blockers.push({
        dx: position.x + velocity.x * coast - from.x,
        dy: position.y + velocity.y * coast - from.y,
        run: runAfter(launch, time),
        isKeeper,
      });
    }
  }

  /** The best shot at the half of the goal whose y has the sign of `flank`. */
  best(flank: number): Shot {
    let best: Shot | null = null;
    for (const aim of AIMS) {
      const shot = this.#at(flank * aim * this.situation.field.goalWidth);
      if (best === null || shot.chance > best.chance) best = shot;
    }
    return best!;
  }

  #at(y: number): Shot {
    const { launch, situation: { field } } = this;
    const depth = field.length / 2 - launch.from.x;
    const range = norm(depth, y - launch.from.y);
    const ux = depth / range;
    const uy = (y - launch.from.y) / range;
    // From a narrow angle, a post is nearer the ball's line than it is to the target.
    const toPost = ((field.goalWidth / 2 - Math.abs(y)) * ux - BALL_RADIUS) / range;
    let room = toPost, unblocked = 1, unsaved = 1;
    for (const { dx, dy, run, isKeeper } of this.#blockers) {
      const along = dx * ux + dy * uy;
      if (along <= 0) continue;
      const margin = marginOf(launch, along, Math.abs(dx * uy - dy * ux), run);
      room = Math.min(room, margin * launch.spread);
      if (isKeeper) unsaved *= chanceOf(margin);
      else unblocked *= chanceOf(margin);
    }
    const toOtherPost = toPost + 2 * Math.abs(y) * ux / range;
    const onTarget = Math.max(
      0,
      chanceOf(toPost / launch.spread) + chanceOf(toOtherPost / launch.spread) - 1,
    );
    return {
      target: vec(field.length / 2, y),
      tolerance: clamp(TOLERATED * room, 0, WIDEST_TOLERANCE),
      chance: onTarget * unblocked * unsaved,
      unblocked,
    };
  }
}
