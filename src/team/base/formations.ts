/** Where the robots that are not on the ball stand. Positions are listed most important first. */
import { distance, type Vec, vec, ZERO } from "../../core/vec.ts";
import { areaFront, ourGoal } from "../../game/pitch.ts";
import { Support } from "../attack/support.ts";
import { favoured, Threshold } from "../hysteresis.ts";
import type { Order, OwnRobot, Situation } from "../policy.ts";
import {
  lanePosition,
  markPosition,
  reservePositions,
  shotBlockPosition,
  threats,
} from "./defence.ts";
import { type FieldPosition, PositionAssigner } from "./positions.ts";
import { wallNeeded, wallPositions } from "./wall.ts";

// Tuning
/** The numbers of robots to place from which the wall has a second and a third. */
const WALL_STEPS = { attacking: [4, 8], defending: [3, 7] };
/** With our ball past this share of the field's length from halfway, the wall spares a robot. */
const UPFIELD = { low: -0.3, high: -0.22 };
/** At most one robot in this many marks; the rest offer themselves for a pass. */
const MARKER_SHARE = { attacking: 4, defending: 2 };
/** Opponents are marked when past the ball, within this share of the field's length of our goal. */
const MARKED_RANGE = 0.6;
const MARKED_MARGIN = 0.5;
/** Across the field at a kick-off, as shares of half its width. */
const KICKOFF_WINGS = [0.6, -0.6, 0.3, -0.3];
const KICKOFF_DEPTH = { ours: 0.35, theirs: 1.2 };
/** The least distance between two positions on pass lanes, and between two markers. */
const LANE_ROOM = 0.36;
const MARK_ROOM = 1.2;
const PENALTY_SPACING = 0.4;

function wallSize(count: number, stance: keyof typeof WALL_STEPS): number {
  return 1 + WALL_STEPS[stance].filter((step) => count >= step).length;
}

export class Formations {
  readonly #assigner = new PositionAssigner();
  readonly #support = new Support();
  readonly #upfield = new Threshold(UPFIELD.low, UPFIELD.high);

  /** `waiting` robots are already placed for a pass from `ball`. */
  attack(
    situation: Situation,
    robots: readonly OwnRobot[],
    ball: Vec,
    threat: Vec,
    waiting: number,
  ): Order[] {
    const count = robots.length + waiting;
    const spared = this.#upfield.update(ball.x / situation.field.length) ? 1 : 0;
    const wall = this.#wall(situation, threat, wallSize(count - spared, "attacking"));
    return this.#fill(situation, robots, [
      ...wall,
      ...this.#marks(situation, threat).slice(0, Math.floor(count / MARKER_SHARE.attacking)),
      ...this.#support.positions(situation, ball, count - wall.length),
    ]);
  }

  defence(situation: Situation, robots: readonly OwnRobot[], threat: Vec): Order[] {
    const count = robots.length;
    const wall = this.#wall(
      situation,
      threat,
      wallSize(count + situation.covers.length, "defending"),
    );
    return this.#fill(situation, robots, [
      ...wall,
      ...this.#marks(situation, threat).slice(0, Math.ceil(count / MARKER_SHARE.defending)),
      ...this.#support.positions(situation, threat, count - wall.length),
    ]);
  }

  /** Blocks the shot, and every pass that there are robots for. */
  againstFreeKick(situation: Situation, robots: readonly OwnRobot[], spot: Vec): Order[] {
    const { field } = situation;
    const lanes = threats(situation, spot, this.#assigner).map((threat) =>
      lanePosition(field, threat, spot)
    );
    const positions = this.#spread([shotBlockPosition(field, spot), ...lanes], LANE_ROOM);
    return this.#fill(situation, robots, [...positions, ...wallPositions(situation, spot, 2)]);
  }

  kickoff(situation: Situation, robots: readonly OwnRobot[], ours: boolean): Order[] {
    const { field } = situation;
    const wings = KICKOFF_WINGS.map((share, index) => ({
      name: `wing ${index}`,
      role: "waits on the wing",
      target: vec(-KICKOFF_DEPTH[ours ? "ours" : "theirs"], share * field.width / 2),
      blocks: !ours,
    }));
    return this.#fill(situation, robots, [
      ...(ours ? [] : [shotBlockPosition(field, ZERO)]),
      ...wallPositions(situation, ZERO, wallSize(robots.length, "attacking")),
      ...wings,
    ]);
  }

  /** Two files by the touch lines, far behind the ball. */
  penalty(situation: Situation, robots: readonly OwnRobot[], ours: boolean): Order[] {
    const { field } = situation;
    const x = (ours ? -1 : 1) * areaFront(field);
    const positions = robots.map((_, index) => {
      const y = field.width / 2 - (1 + Math.floor(index / 2)) * PENALTY_SPACING;
      return {
        name: `behind ${index}`,
        role: "waits behind the penalty",
        target: vec(x, index % 2 === 0 ? y : -y),
        blocks: false,
      };
    });
    return this.#fill(situation, robots, positions);
  }

  /** No more robots than the shot calls for. */
  #wall(situation: Situation, threat: Vec, most: number): FieldPosition[] {
    const needed = wallNeeded(situation.field, threat, (name) => this.#assigner.isHeld(name));
    return wallPositions(situation, threat, Math.min(most, needed));
  }

  #marks(situation: Situation, ball: Vec): FieldPosition[] {
    const { field } = situation;
    const range = Math.min(distance(ball, ourGoal(field)), field.length * MARKED_RANGE);
    const marks = threats(situation, ball, this.#assigner).map((threat) =>
      markPosition(field, threat)
    )
      .filter(({ name, target }) => {
        const held = this.#assigner.isHeld(name);
        return favoured(distance(target, ourGoal(field)), held, MARKED_MARGIN) < range &&
          distance(target, ball) > favoured(MARK_ROOM, held, MARKED_MARGIN);
      });
    return this.#spread(marks, MARK_ROOM);
  }

  /** One robot does for positions that lie together. */
  #spread(positions: readonly FieldPosition[], room: number): FieldPosition[] {
    const kept: FieldPosition[] = [];
    for (const position of positions) {
      const needed = favoured(room, this.#assigner.isHeld(position.name), room / 3);
      if (kept.every(({ target }) => distance(target, position.target) > needed)) {
        kept.push(position);
      }
    }
    return kept;
  }

  #fill(
    { field, time }: Situation,
    robots: readonly OwnRobot[],
    positions: readonly FieldPosition[],
  ): Order[] {
    const reserves = reservePositions(field, Math.max(0, robots.length - positions.length));
    return this.#assigner.orders(robots, [...positions, ...reserves], time);
  }
}
