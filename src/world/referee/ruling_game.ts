/** The state of play under every controller of our match: one is followed, and all are obeyed. */
import type { Field } from "../../game/field.ts";
import type { GameState, Phase } from "../../game/state.ts";
import type { RefereePacket } from "../../league/messages.ts";
import type { BallSighting } from "../ball/ball_tracker.ts";
import type { History } from "../history.ts";
import type { RobotTracker } from "../vision/robot_tracker.ts";
import { GameTracker } from "./game_tracker.ts";
import { Referees, type RefereeSource, sameCommand, sameSeats } from "./referees.ts";
import { stoppedAt, stricterOf, withFewerRobots } from "./strictness.ts";

export class RulingGame {
  readonly referees: Referees;
  readonly #history: History;
  /** It goes on through a restart of the followed controller. */
  #followed: GameTracker;
  readonly #others = new WeakMap<RefereeSource, GameTracker>();

  constructor(history: History, team: string | null) {
    this.referees = new Referees(team);
    this.#history = history;
    this.#followed = new GameTracker(history);
  }

  /** Whether the packet is news from the controller that is now followed. */
  hear(packet: RefereePacket, sender: string | null, now: number, field: Field | null): boolean {
    const { referees } = this;
    const before = referees.followed;
    const source = referees.hear(packet, sender, now);
    if (source === null) return false;
    if (source !== referees.followed) {
      const game = this.#others.getOrInsertComputed(source, () => new GameTracker(this.#history));
      game.obey(packet, now, false, field);
      return false;
    }
    if (source !== before && before !== null && before.heard > source.first) {
      // The two ran side by side, so each has a game of its own.
      this.#others.set(before, this.#followed);
      this.#followed = this.#others.get(source) ?? new GameTracker(this.#history);
    }
    // Its game may pass to a later controller, and two must never write to one.
    this.#others.delete(source);
    this.#followed.obey(packet, now, source !== before, field);
    return true;
  }

  /** Call it after each frame, with the ball if that was seen. */
  watch(sighting: BallSighting | null, robots: RobotTracker, now: number): void {
    this.#followed.see(sighting, robots);
    for (const rival of this.referees.rivals(now)) this.#others.get(rival)?.see(sighting, robots);
  }

  /** By the followed controller alone. */
  followedPhase(now: number): Phase {
    return this.#followed.phaseAt(now);
  }

  state(now: number, guessedBluePositive: boolean | null): GameState {
    const { referees } = this;
    let state = this.#followed.state(now, guessedBluePositive);
    for (const rival of referees.rivals(now)) {
      const { packet } = referees.followed!;
      const game = this.#others.get(rival);
      const restarted = !referees.overlaps(rival) && sameCommand(rival.packet, packet);
      // No command is safe for a team that may be driving the other side's robots, or to its goal.
      if (!sameSeats(rival.packet, packet)) {
        state = stricterOf(state, stoppedAt(state, "halt", rival.first));
      } else if (game !== undefined && !restarted) {
        state = stricterOf(state, game.state(now, guessedBluePositive));
        state = withFewerRobots(state, rival.packet);
      }
    }
    return state;
  }

  /** Forgets every controller, after the receive clock has stepped back. */
  rewind(): void {
    this.referees.rewind();
    this.#followed = new GameTracker(this.#history);
  }
}
