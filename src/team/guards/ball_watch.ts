import { clamp, distance } from "../../core/vec.ts";
import type { Phase, RobotState } from "../../game/state.ts";
import type { Situation } from "../policy.ts";

/** In the other phases in which it is not ours to play, people and placers carry the ball about. */
const AWAITING_KICK: readonly Phase[] = ["freeKick", "kickoff", "penalty"];

// Tuning
/** Seconds for which an unseen ball is still played, by where it may be. */
const PATIENCE = { loose: 3, behindOurs: 4, held: 5 };
/** A robot's centre this near the ball can hide it from the cameras. */
const HIDING = 0.25;
/** A longer gap between ticks, in seconds, is a gap in the input, and counts as this. */
const LONGEST_TICK = 0.1;

/** Whether the phase lets one of our robots go to the ball and play it. */
export function isOursToPlay({ phase, ours }: Situation): boolean {
  return phase === "play" || (ours && phase !== "prepareKickoff" && phase !== "preparePenalty");
}

/** Tells a ball that has left vision from one that is hidden for a moment. */
export class BallWatch {
  #lastSeen = -Infinity;
  #unseen = 0;
  #time = -Infinity;
  /** Whether a robot of ours stood by it when it was last seen. */
  #behindOurs = false;
  #lost = false;

  /** Whether the ball is lost. `sensed` says that a ball sensor of ours feels it. */
  update(situation: Situation, sensed: boolean): boolean {
    const { ball, time, robots, opponents, phase } = situation;
    const elapsed = clamp(time - this.#time, 0, LONGEST_TICK);
    this.#time = time;
    const hides = ({ position }: RobotState): boolean =>
      ball !== null && distance(position, ball.position) < HIDING;
    if (ball === null || ball.lastSeen !== this.#lastSeen) {
      this.#lastSeen = ball?.lastSeen ?? -Infinity;
      this.#unseen = 0;
      this.#behindOurs = robots.some(hides);
      return this.#lost = false;
    }
    const contested = opponents.some(hides);
    // Our own robots are no excuse while they may play it: they go to wherever we imagine it.
    const accountedFor = isOursToPlay(situation)
      ? sensed && (contested || phase === "placement")
      : !AWAITING_KICK.includes(phase) || contested || robots.some(hides);
    if (!accountedFor && robots.length > 0) this.#unseen += elapsed;
    const where = sensed || contested ? "held" : this.#behindOurs ? "behindOurs" : "loose";
    return this.#lost ||= this.#unseen > PATIENCE[where];
  }
}
