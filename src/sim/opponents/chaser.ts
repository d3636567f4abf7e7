import { advance, bearing, distance, fromAngle, type Vec } from "../../core/vec.ts";
import { ourGoal, theirGoal } from "../../game/pitch.ts";
import { BasePolicy } from "../../team/base/base_policy.ts";
import { shotBlockPosition } from "../../team/base/defence.ts";
import { type FieldPosition, PositionAssigner } from "../../team/base/positions.ts";
import { Choice } from "../../team/hysteresis.ts";
import type { Order, Policy, Situation } from "../../team/policy.ts";
import { kickBall } from "../../team/skills.ts";

// Tuning
/** The robot at the ball keeps its job until another is this many metres nearer. */
const TAKEOVER_MARGIN = 0.3;
/** It goes for where the ball will be this many seconds on. */
const BALL_LEAD = 0.5;
const SHOT_SPEED = 6;
const PACK = { radius: 1.2, ringGap: 0.6, perRing: 4, spread: 0.45 };

/** Trailing the ball, on the side of its own goal. */
function packPosition(ball: Vec, goal: Vec, slot: number): FieldPosition {
  const ring = Math.floor(slot / PACK.perRing);
  const angle = (slot % PACK.perRing - (PACK.perRing - 1) / 2) * PACK.spread;
  const direction = fromAngle(bearing(ball, goal) + angle);
  const target = advance(ball, direction, PACK.radius + ring * PACK.ringGap);
  return { name: `pack ${slot}`, target, blocks: true };
}

/** The nearest robot shoots at the middle of the goal, and the others trail the ball in a pack. */
export class Chaser implements Policy {
  readonly #base = new BasePolicy();
  readonly #striker = new Choice<number>(TAKEOVER_MARGIN);
  readonly #assigner = new PositionAssigner();

  decide(situation: Situation): readonly Order[] {
    const { phase, ours, ball, robots, field, barred, time } = situation;
    // Placing the ball, lining up and penalties need more wit than it has.
    const chases = phase === "play" || phase === "stop" || phase === "freeKick" ||
      phase === (ours ? "kickoff" : "placement");
    if (ball === null || !chases) return this.#base.decide(situation);

    const ahead = advance(ball.position, ball.velocity, BALL_LEAD);
    const striker = this.#striker.pick(
      robots.filter(({ id }) => id !== barred),
      ({ id }) => id,
      ({ position }) => distance(position, ahead),
    );
    const others = robots.filter((robot) => robot !== striker);
    const pack = others.map((_, slot) => packPosition(ball.position, ourGoal(field), slot));
    const orders = this.#assigner.orders(others, pack, time);
    if (striker === undefined) return orders;
    const order = phase === "play" || ours
      ? kickBall(situation, striker, { target: theirGoal(field), speed: SHOT_SPEED })
      : {
        id: striker.id,
        target: shotBlockPosition(field, situation.spot ?? ball.position).target,
      };
    return [...orders, order];
  }
}
