import { inRectangle } from "../../core/rectangle.ts";
import { distance, length, type Vec } from "../../core/vec.ts";
import type { Field } from "../../game/field.ts";
import { inSubstitutionArea, isWithinWalls, substitutionArea } from "../../game/pitch.ts";
import { ROBOT_RADIUS } from "../../game/robot.ts";
import { RULES } from "../../game/rulebook.ts";
import type { RobotState } from "../../game/state.ts";
import { BREAK } from "../motion/odometer.ts";

// Tuning
/** A reserve must come this many metres onto the field before it plays, as vision is not exact. */
const DOUBT = 0.05;
const PARKED_SPEED = 0.1;
const CARRIED_SPEED = 0.4;
/** Seconds for which a robot that vision has lost may roll on. */
const RUN_ON = 1;
/** A parked robot that has moved this many metres has been handled. */
const HANDLED = 0.1;

/** A `margin` reaches onto the field. */
export function isOffField(field: Field, position: Vec, margin: number): boolean {
  const area = substitutionArea(field, -1);
  return !isWithinWalls(field, position, -margin) ||
    (area !== null && inRectangle(area, position, margin));
}

/** Whether it is further from its last sighting than it could have rolled. */
function hasJumped(last: RobotState, now: RobotState): boolean {
  const rolled = length(last.velocity) * Math.min(Math.abs(now.lastSeen - last.lastSeen), RUN_ON);
  return distance(now.position, last.position) > BREAK.distance + rolled;
}

/**
 * Whether one robot is in the match. Beyond the wall and in our goal substitution area it is not,
 * unless we drove it there in play: a robot overshoots, and geometry may put the wall too near.
 */
export class Whereabouts {
  offField = false;
  /** Where it stopped when it left for a card; null if it did not, or has been handled since. */
  #parked: { readonly at: Vec; readonly allowed: number } | null = null;
  #last: RobotState | null = null;
  #outside = false;
  #driven = -Infinity;

  /** `time` is when it was last given a command that could move it. */
  noteDriven(time: number): void {
    this.#driven = time;
  }

  /** `robot` is in our attack frame. */
  observe(field: Field, robot: RobotState): void {
    const { position, velocity, lastSeen } = robot;
    const last = this.#last;
    if (lastSeen === last?.lastSeen) return;
    const wasOutside = this.#outside;
    this.#last = robot;
    this.#outside = isOffField(field, position, this.offField ? DOUBT : 0);
    if (this.#parked && distance(position, this.#parked.at) > HANDLED) this.#parked = null;
    if (!this.#outside) this.offField = false;
    else if (last === null || hasJumped(last, robot)) this.offField = true;
    else if (lastSeen - this.#driven > RULES.graceTime) {
      this.offField ||= !wasOutside || length(velocity) > CARRIED_SPEED;
    }
  }

  /** Takes it out of the match if it has come to rest in the substitution area. */
  park(field: Field, { position, velocity }: RobotState, allowed: number): boolean {
    if (this.offField) return false;
    const front = { x: position.x + ROBOT_RADIUS, y: position.y };
    if (!inSubstitutionArea(field, -1, front) || length(velocity) > PARKED_SPEED) return false;
    this.#parked = { at: position, allowed };
    return this.offField = true;
  }

  /** Brings it back if we parked it, and the referee now allows more robots than it did then. */
  recall(allowed: number): boolean {
    if (this.#parked === null || allowed <= this.#parked.allowed) return false;
    this.#parked = null;
    this.offField = false;
    return true;
  }

  /** A robot out there that does not obey has been put there. */
  giveUp(): void {
    this.offField ||= this.#outside;
  }
}
