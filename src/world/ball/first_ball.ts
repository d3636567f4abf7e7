/** Which detection to take for the ball when vision starts, or returns after a gap. */
import { minBy } from "../../core/statistics.ts";
import { distance, type Vec } from "../../core/vec.ts";
import type { Field } from "../../game/field.ts";
import type { BallDetection } from "../../league/messages.ts";
import { isOnField } from "./ball_choice.ts";

/** Seconds for which, and metres within which, a known decoy is passed over. */
const DECOY_TIME = 1;
const DECOY_RANGE = 0.02;

export class FirstBall {
  #firstLook: number | null = null;

  /** `decoys` are the places of lasting false balls from before the gap. */
  constructor(readonly decoys: readonly Vec[]) {}

  /** The surest detection, and one on the field before any outside it. */
  pick(detections: readonly BallDetection[], time: number, field: Field): Vec | undefined {
    const choosy = time - (this.#firstLook ??= time) < DECOY_TIME;
    const likely = detections.filter((ball) =>
      !choosy || this.decoys.every((decoy) => distance(decoy, ball) > DECOY_RANGE)
    );
    return minBy(likely, (ball) => (isOnField(ball, field) ? 0 : 1) - ball.confidence);
  }
}
