/**
 * Finds robots that stood still while the others played, from the journal's commands alone. So it
 * also sees what the live run's guards missed, or did not write down.
 */
import { advance, angleBetween, distance, length, type Vec, vec, ZERO } from "../../core/vec.ts";
import { COLOURS } from "../../game/colour.ts";
import { isWithinLines } from "../../game/pitch.ts";
import { ROBOT_RADIUS } from "../../game/robot.ts";
import type { RobotState, WorldState } from "../../game/state.ts";
import { type JournalTick, recordedCommands } from "../recording/journal.ts";

// Tuning
/** Metres and radians within which a robot has not moved. One that has tipped over wobbles. */
const STILL = { distance: 0.08, angle: 0.5 };
/** Metres that it must have been told to drive, over at least this many seconds. */
const IGNORED = { distance: 0.5, time: 2 };
/** Seconds of play for which it must have been sent nothing but stops. */
const IDLE = 5;
/** Metres between centres within which another robot may be what holds it. */
const BLOCKED = 2 * ROBOT_RADIUS + 0.05;
/** m/s. Less may not overcome friction. */
const LEAST_SPEED = 0.2;

export interface StuckRobot {
  readonly id: number;
  /** Whether it was told to drive. Otherwise it was sent only stops. */
  readonly told: boolean;
  readonly since: number;
}

interface Stand {
  readonly position: Vec;
  readonly heading: number;
  /** Where its commands would have taken it. Those that go back and forth cancel out. */
  told: { readonly since: number; way: Vec } | null;
  idle: { readonly since: number; seconds: number } | null;
}

function hasLeft({ position, heading }: Stand, robot: RobotState): boolean {
  return distance(position, robot.position) > STILL.distance ||
    angleBetween(heading, robot.heading) > STILL.angle;
}

function isBlocked(robot: RobotState, { robots }: WorldState): boolean {
  return COLOURS.some((colour) =>
    robots[colour].some((other) =>
      other !== robot && distance(other.position, robot.position) < BLOCKED
    )
  );
}

export class StuckRobots {
  readonly #stands = new Map<number, Stand>();

  /** `period` is the seconds between calls. */
  *find(
    world: WorldState,
    ours: readonly RobotState[],
    recorded: JournalTick,
    period: number,
  ): Generator<StuckRobot> {
    const commands = recordedCommands(recorded), { time, field, game } = world;
    const delivered = recorded.permit !== "halt" && !recorded.radioDown;
    // Every robot that is driven in play charges its kicker, unless that is marked as broken.
    const othersPlay = game.phase === "play" && commands.some(({ charge }) => charge);
    for (const robot of ours) {
      const { id, position, heading } = robot, command = commands.find((one) => one.id === id);
      let stand = this.#stands.get(id);
      if (!stand || hasLeft(stand, robot)) {
        this.#stands.set(id, stand = { position, heading, told: null, idle: null });
      }
      // At the lines a post or a wall may hold it, and beyond them it may be a reserve.
      const isOnField = field !== null && isWithinLines(field, position, ROBOT_RADIUS);
      if (command && delivered && isOnField && time - robot.lastSeen < period) {
        const velocity = vec(command.forward, command.left), speed = length(velocity);
        if (speed > LEAST_SPEED && !isBlocked(robot, world)) {
          stand.told ??= { since: time, way: ZERO };
          stand.told.way = advance(stand.told.way, velocity, period);
        }
        if (command.charge || recorded.noKicker.includes(id)) stand.idle = null;
        else if (speed === 0 && othersPlay) {
          (stand.idle ??= { since: time, seconds: 0 }).seconds += period;
        }
      }
      const { told, idle } = stand;
      if (idle && idle.seconds > IDLE) yield { id, told: false, since: idle.since };
      else if (told && length(told.way) > IGNORED.distance && time - told.since > IGNORED.time) {
        yield { id, told: true, since: told.since };
      }
    }
  }

  /** For when the commands may not have been sent, or the robots not seen. */
  forget(): void {
    this.#stands.clear();
  }
}
