/** What having and losing the ball are worth, in goals. */
import { distance, dot, towards, type Vec } from "../../core/vec.ts";
import type { Field } from "../../game/field.ts";
import { ourGoal, theirGoal } from "../../game/pitch.ts";
import { dangerOfPass } from "../danger.ts";
import type { Situation } from "../policy.ts";
import { WIDEST_REDIRECT } from "../skills.ts";
import { CHASE, SPREAD } from "./blocking.ts";
import { ShotLines } from "./shots.ts";

// Tuning
/** Having the ball anywhere, and what being at the goal adds. */
const POSSESSION = { anywhere: 0.01, atGoal: 0.2 };
/** With no opponent this near, a receiver has time for whatever it likes. */
const FREE_SPACE = 2;
/** What is left of a place's worth with an opponent on it. */
const CROWDED = 0.65;
/** The share of a pass's time that opponents use against the shot after it, and the time to turn. */
const WARNING = { share: 0.3, longestPass: 1.5, turning: 0.35 };
/** The share of planned shots that are made. */
const SHOT_MADE = 0.5;
/** A shot from beyond this share of the field's length is not counted on. */
const SHOT_RANGE = 0.5;
/** How much the opponent's possession counts, and its shot straight back. */
const LOSS = { possession: 0.33, shot: 0.5 };

function possessionAt(field: Field, place: Vec, goal: Vec): number {
  const progress = Math.max(0, 1 - distance(place, goal) / field.length);
  return POSSESSION.anywhere + POSSESSION.atGoal * progress * Math.sqrt(progress);
}

/** For a teammate that gets the ball at `place`, `time` seconds after a kick at `from`. */
export function worthOf(situation: Situation, from: Vec, place: Vec, time: number): number {
  const { field, opponents } = situation;
  const goal = theirGoal(field);
  let space = FREE_SPACE;
  for (const { position } of opponents) space = Math.min(space, distance(position, place));
  const held = possessionAt(field, place, goal) * (CROWDED + (1 - CROWDED) * space / FREE_SPACE);
  if (distance(place, goal) > SHOT_RANGE * field.length) return held;
  const firstTime = dot(towards(place, from), towards(place, goal)) > Math.cos(WIDEST_REDIRECT);
  const lines = new ShotLines(situation, {
    from: place,
    warning: WARNING.share * Math.min(time, WARNING.longestPass) +
      (firstTime ? 0 : WARNING.turning),
    chase: CHASE.shot,
    spread: firstTime ? SPREAD.firstTime : SPREAD.settled,
  });
  return held + SHOT_MADE * (1 - held) * Math.max(lines.best(1).chance, lines.best(-1).chance);
}

/** For an opponent that gets the ball at `place`, from a kick at `from`. Positive. */
export function lossAt(field: Field, from: Vec, place: Vec): number {
  return LOSS.possession * possessionAt(field, place, ourGoal(field)) +
    LOSS.shot * dangerOfPass(field, from, place) ** 2;
}
