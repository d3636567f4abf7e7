/** Where the robots that are not on the ball stand. Posts are listed most important first. */
import { type Vec, vec, ZERO } from "../../core/vec.ts";
import type { Order, OwnRobot, Situation } from "../policy.ts";
import { lanePost, markPost, reservePosts, shotBlockPost, threats, wallPosts } from "./defence.ts";
import { type Post, Roster } from "./posts.ts";
import { Support } from "./support.ts";

/** With this many robots to place, the wall has two. */
const TWO_IN_WALL = { attacking: 4, defending: 3 };
/** One robot in this many stays up the field, so that a won ball has somewhere to go. */
const OUTLET_SHARE = 4;
/** Across the field at a kick-off, as shares of half its width. */
const KICKOFF_WINGS = [0.6, -0.6, 0.3, -0.3];
const KICKOFF_DEPTH = { ours: 0.35, theirs: 1.2 };
const PENALTY_SPACING = 0.4;

export class Formations {
  readonly #roster = new Roster();
  readonly #support = new Support();

  /** `waiting` robots are already placed for a pass from `ball`. */
  attack(
    situation: Situation,
    robots: readonly OwnRobot[],
    ball: Vec,
    threat: Vec,
    waiting: number,
  ): Order[] {
    const count = robots.length + Math.max(0, waiting);
    return this.#fill(situation, robots, [
      ...wallPosts(situation.field, threat, count >= TWO_IN_WALL.attacking ? 2 : 1),
      ...this.#support.posts(situation, ball, Math.floor(count / 2)),
      ...this.#marks(situation, threat),
    ]);
  }

  defence(situation: Situation, robots: readonly OwnRobot[], threat: Vec): Order[] {
    return this.#fill(situation, robots, [
      ...wallPosts(situation.field, threat, robots.length >= TWO_IN_WALL.defending ? 2 : 1),
      ...this.#support.posts(situation, threat, Math.floor(robots.length / OUTLET_SHARE)),
      ...this.#marks(situation, threat),
    ]);
  }

  /** Blocks the shot, and every pass that there are robots for. */
  againstFreeKick(situation: Situation, robots: readonly OwnRobot[], spot: Vec): Order[] {
    return this.#fill(situation, robots, [
      shotBlockPost(situation.field, spot),
      ...threats(situation, spot, this.#roster).map((threat) =>
        lanePost(situation.field, threat, spot)
      ),
      ...wallPosts(situation.field, spot, 2),
    ]);
  }

  kickoff(situation: Situation, robots: readonly OwnRobot[], ours: boolean): Order[] {
    const { field } = situation;
    const wings = KICKOFF_WINGS.map((share, index) => ({
      name: `wing ${index}`,
      target: vec(-KICKOFF_DEPTH[ours ? "ours" : "theirs"], share * field.width / 2),
      blocks: !ours,
    }));
    return this.#fill(situation, robots, [
      ...(ours ? [] : [shotBlockPost(field, ZERO)]),
      ...wallPosts(field, ZERO, robots.length >= TWO_IN_WALL.attacking ? 2 : 1),
      ...wings,
    ]);
  }

  /** Two files by the touch lines, far behind the ball. */
  penalty(situation: Situation, robots: readonly OwnRobot[], ours: boolean): Order[] {
    const { field } = situation;
    const x = (ours ? -1 : 1) * (field.length / 2 - field.defenceDepth);
    const posts = robots.map((_, index) => {
      const y = field.width / 2 - (1 + Math.floor(index / 2)) * PENALTY_SPACING;
      return { name: `behind ${index}`, target: vec(x, index % 2 === 0 ? y : -y), blocks: false };
    });
    return this.#fill(situation, robots, posts);
  }

  #marks(situation: Situation, ball: Vec): Post[] {
    return threats(situation, ball, this.#roster).map((threat) =>
      markPost(situation.field, threat)
    );
  }

  #fill({ field, time }: Situation, robots: readonly OwnRobot[], posts: readonly Post[]): Order[] {
    const reserves = reservePosts(field, Math.max(0, robots.length - posts.length));
    return this.#roster.orders(robots, [...posts, ...reserves], time);
  }
}
