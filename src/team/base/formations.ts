/** The posts for each kind of moment, most important first. */
import type { Field } from "../../core/field.ts";
import { advance, type Vec, vec } from "../../core/vec.ts";
import { ourGoal } from "../pitch.ts";
import type { Situation } from "../policy.ts";
import { markPost, reservePosts, shotBlockPost, threats, wallPosts } from "./defence.ts";
import type { Post, Roster } from "./posts.ts";
import type { Support } from "./support.ts";

/** With this many robots to place, the wall gains a second robot. */
const SECOND_IN_WALL = 4;

export function attackPosts(
  situation: Situation,
  ball: Vec,
  count: number,
  roster: Roster,
  support: Support,
): Post[] {
  const { field } = situation;
  const supporters = support.posts(situation, ball, Math.floor(count / 2));
  const wall = wallPosts(field, ball, count >= SECOND_IN_WALL ? 2 : 1);
  const marks = threats(situation, ball, roster).map((threat) => markPost(threat, ourGoal(field)));
  return [...wall, ...supporters, ...marks, ...reservePosts(field, count)];
}

export function defencePosts(
  situation: Situation,
  ball: Vec,
  count: number,
  roster: Roster,
  support: Support,
): Post[] {
  const { field } = situation;
  const wall = wallPosts(field, ball, count >= SECOND_IN_WALL - 1 ? 2 : 1);
  // Someone stays up the field, so that a won ball has somewhere to go.
  const outlets = support.posts(situation, ball, Math.floor(count / SECOND_IN_WALL));
  const marks = threats(situation, ball, roster).map((threat) => markPost(threat, ourGoal(field)));
  return [...wall, ...outlets, ...marks, ...reservePosts(field, count)];
}

/** Against a free kick: the shot is blocked, and every pass that there are robots for. */
export function freeKickPosts(
  situation: Situation,
  ball: Vec,
  count: number,
  roster: Roster,
): Post[] {
  const { field } = situation;
  const marks = threats(situation, ball, roster).map((threat) => markPost(threat, ball));
  return [
    shotBlockPost(field, ball),
    ...marks,
    ...wallPosts(field, ball, 2),
    ...reservePosts(field, count),
  ];
}

const KICKOFF_WINGS = [0.6, -0.6, 0.3, -0.3];
const KICKOFF_DEPTH = 0.35;

export function kickoffPosts(field: Field, ours: boolean, count: number): Post[] {
  const centre = vec(0, 0);
  const wings = KICKOFF_WINGS.slice(0, count > 5 ? 4 : 2).map((share, index) => ({
    name: `wing ${index}`,
    target: vec(ours ? -KICKOFF_DEPTH : -field.length / 8, share * field.width / 2),
    blocks: !ours,
  }));
  const wall = wallPosts(field, centre, count >= SECOND_IN_WALL ? 2 : 1);
  return [
    ...(ours ? [] : [shotBlockPost(field, centre)]),
    ...wall,
    ...wings,
    ...reservePosts(field, count),
  ];
}

const PENALTY_SPACING = 0.4;

/** Two files along the touch lines, far behind the ball. */
export function penaltyPosts(field: Field, ours: boolean, count: number): Post[] {
  const corner = vec((ours ? -1 : 1) * (field.length / 2 - 1), field.width / 2 - PENALTY_SPACING);
  return Array.from({ length: count }, (_, index) => {
    const { x, y } = advance(corner, vec(0, -1), Math.floor(index / 2) * PENALTY_SPACING);
    return { name: `behind ${index}`, target: vec(x, index % 2 === 0 ? y : -y), blocks: false };
  });
}
