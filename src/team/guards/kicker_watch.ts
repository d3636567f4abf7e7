import { distance, dot, fromAngle, length, subtract } from "../../core/vec.ts";
import type { RobotCommand } from "../../game/robot.ts";
import type { BallState, RobotState } from "../../game/state.ts";

// Tuning
/** Seconds of charging after which a kicker should fire. */
const CHARGE_TIME = 1.5;
/** A kicker that reports less than this share after charging for this many seconds is broken. */
const FLAT = { share: 0.1, time: 5 };
/** A softer kick, in m/s, cannot be told from a push. */
const LEAST_KICK = 2;
/** A ball that gets this fast, in m/s, has been kicked. */
const KICKED = 1.2;
/** Metres within which vision shows a kicked ball leaving. */
const JUST_KICKED = 0.8;
/** An attempt is the ball on an armed kicker for `contact` seconds; it is judged after `wait`. */
const ATTEMPT = { contact: 0.08, wait: 0.6 };
/** An opponent this near the ball can block a kick. */
const BLOCKING = 0.3;
/** Failed attempts in a row that condemn a kicker. At a restart the ball lies ready, and one does. */
const MOST_FAILURES = 3;
/** Seconds until it gets another chance; twice as many each time. */
const FIRST_BAN = 60;

/** The ball and the opponents as vision shows them at `time`. */
export interface KickScene {
  readonly time: number;
  readonly ball: BallState | null;
  readonly opponents: readonly RobotState[];
  readonly ballInPlay: boolean;
}

/** Notices that one robot's kicker does not fire. */
export class KickerWatch {
  works = true;
  #chargingSince = Infinity;
  /** The latest spell of armed commands, by when they take effect. */
  #armed = { from: Infinity, until: -Infinity };
  #lastCharged = -Infinity;
  #heldSince = Infinity;
  #attempt: { readonly time: number; readonly weight: number } | null = null;
  #failures = 0;
  #ban = { until: -Infinity, next: FIRST_BAN };

  record(time: number, { charge, kickSpeed }: RobotCommand): void {
    this.#chargingSince = charge ? Math.min(this.#chargingSince, time) : Infinity;
    if (!charge) this.#attempt = null;
    if (kickSpeed < LEAST_KICK) return;
    if (time - this.#armed.until > ATTEMPT.contact) this.#armed.from = time;
    this.#armed.until = time;
  }

  /** `charge` is the robot's own report, and `lag` how late vision shows a command. */
  observe(
    scene: KickScene,
    robot: RobotState,
    { hasBall, charge }: { readonly hasBall: boolean; readonly charge: number | null },
    lag: number,
  ): void {
    const { time, ball, opponents, ballInPlay } = scene;
    const due = time - lag;
    const charging = due - this.#chargingSince;
    if ((charge ?? 1) >= FLAT.share) this.#lastCharged = time;
    this.works = time >= this.#ban.until &&
      Math.min(charging, time - this.#lastCharged) < FLAT.time;
    if (ball === null || due > this.#armed.until + 2 * ATTEMPT.wait) return;
    if (length(ball.velocity) > KICKED) {
      const leaving = dot(subtract(ball.velocity, robot.velocity), fromAngle(robot.heading));
      if (leaving > KICKED && distance(ball.position, robot.position) < JUST_KICKED) {
        this.#fired(due);
      }
      this.#attempt = null;
    } else if (opponents.some(({ position }) => distance(position, ball.position) < BLOCKING)) {
      this.#attempt = null;
    } else if (this.#attempt === null) {
      const armed = due >= this.#armed.from && due <= this.#armed.until && charging > CHARGE_TIME;
      this.#heldSince = armed && hasBall ? Math.min(this.#heldSince, time) : Infinity;
      if (time - this.#heldSince < ATTEMPT.contact) return;
      this.#attempt = { time, weight: ballInPlay ? 1 : MOST_FAILURES };
    } else if (time - this.#attempt.time > ATTEMPT.wait && ball.lastSeen > this.#attempt.time) {
      this.#failed(time, this.#attempt.weight);
    }
    this.#heldSince = Infinity;
  }

  #fired(time: number): void {
    this.#chargingSince = time;
    this.#failures = 0;
    this.#ban = { until: -Infinity, next: FIRST_BAN };
  }

  #failed(time: number, weight: number): void {
    this.#attempt = null;
    this.#failures += weight;
    if (this.#failures < MOST_FAILURES || time < this.#ban.until) return;
    this.#ban = { until: time + this.#ban.next, next: 2 * this.#ban.next };
  }
}
