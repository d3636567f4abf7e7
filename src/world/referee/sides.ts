/** Which goal each team defends, from where the keepers stand, for when the referee does not say. */
import { minBy } from "../../core/statistics.ts";
import { clamp, distance } from "../../core/vec.ts";
import { COLOURS } from "../../game/colour.ts";
import type { Field } from "../../game/field.ts";
import { goalCentre } from "../../game/pitch.ts";
import type { RobotState, WorldState } from "../../game/state.ts";
import type { RefereePacket } from "../../league/messages.ts";

// Tuning
/** A robot is in goal within this share of the field's length from the goal's centre. */
const KEEPER_RANGE = 0.15;
/** Metres by which the keeper that the referee names may be further from the goal than another. */
const NAMED_KEEPER_BONUS = 0.5;
/** Looks at the field that it takes to overturn a settled answer. */
const CONVICTION = 20;

export class SideGuess {
  /** Positive where blue defends +x. */
  #score = 0;
  bluePositive: boolean | null = null;

  observe(robots: WorldState["robots"], packet: RefereePacket, field: Field): void {
    const vote = (side: 1 | -1): number => {
      const gap = ({ position }: RobotState): number => distance(position, goalCentre(field, side));
      const inGoal = COLOURS.flatMap((colour) =>
        robots[colour].filter((robot) => gap(robot) < KEEPER_RANGE * field.length)
          .map((robot) => ({ colour, robot, named: robot.id === packet[colour].keeper }))
      );
      const keeper = minBy(
        inGoal,
        ({ robot, named }) => gap(robot) - (named ? NAMED_KEEPER_BONUS : 0),
      );
      return keeper === undefined ? 0 : keeper.colour === "blue" ? side : -side;
    };
    this.#score = clamp(this.#score + Math.sign(vote(1) + vote(-1)), -CONVICTION, CONVICTION);
    if (this.#score !== 0) this.bluePositive = this.#score > 0;
  }
}
