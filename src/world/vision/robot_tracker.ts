/** One track for each colour and id, fed by every camera. */
import type { Vec } from "../../core/vec.ts";
import { type Colour, COLOURS } from "../../game/colour.ts";
import { ROBOT_ID_COUNT } from "../../game/robot.ts";
import type { RobotDetection, TrackedRobot } from "../../league/messages.ts";
import type { History } from "../history.ts";
import type { View } from "./camera.ts";
import { RobotFilter } from "./robot_filter.ts";

// Tuning
/** Seconds after vision starts in which robots are believed at first sight. */
const OPENING = 0.02;
/** Metres that a robot can be carried forward from where it was last seen. */
const LONGEST_COAST = 1;

export class RobotTracker {
  readonly #history: History;
  readonly #started: number;
  /** One for each colour and id, filled when that robot is first seen. */
  readonly #slots: (RobotFilter | null)[] = Array(COLOURS.length * ROBOT_ID_COUNT).fill(null);
  #filters: readonly RobotFilter[] = [];

  constructor(history: History, started: number) {
    this.#history = history;
    this.#started = started;
  }

  see(colour: Colour, detections: readonly RobotDetection[], view: View): void {
    const trusted = view.received - this.#started < OPENING;
    let ids = 0;
    let doubled = 0;
    for (const { id } of detections) {
      doubled |= ids & (1 << id);
      ids |= 1 << id;
    }
    for (const detection of detections) {
      const filter = this.#filter(colour, detection.id);
      if (doubled & (1 << detection.id) && hasBetter(detection, detections, filter, view)) continue;
      if (filter.see(detection, view, trusted) && filter.isPresent(view.time)) {
        this.#history.recordRobot(colour, filter.id, view.received, filter);
      }
    }
  }

  adopt(robot: TrackedRobot, view: View): void {
    const filter = this.#filter(robot.colour, robot.id);
    filter.adopt(robot, view);
    this.#history.recordRobot(robot.colour, robot.id, view.received, filter);
  }

  /** The nearest robot whose centre is within `reach`. */
  nearest({ x, y }: Vec, time: number, reach: number): RobotFilter | null {
    let nearest: RobotFilter | null = null;
    for (const filter of this.#filters) {
      if (Math.abs(filter.x - x) > reach + LONGEST_COAST || !filter.isPresent(time)) continue;
      const gap = filter.distanceTo(x, y, time);
      if (gap < reach) {
        reach = gap;
        nearest = filter;
      }
    }
    return nearest;
  }

  #filter(colour: Colour, id: number): RobotFilter {
    const slot = colour === COLOURS[0] ? id : ROBOT_ID_COUNT + id;
    if (this.#slots[slot] === null) {
      this.#slots[slot] = new RobotFilter(colour, id);
      this.#filters = this.#slots.filter((filter) => filter !== null);
    }
    return this.#slots[slot]!;
  }
}

/** Of two detections with one id, the track takes the nearer, and a new track the surer. */
function hasBetter(
  detection: RobotDetection,
  detections: readonly RobotDetection[],
  filter: RobotFilter,
  { time }: View,
): boolean {
  const cost = ({ x, y, confidence }: RobotDetection): number =>
    filter.isPresent(time) ? filter.distanceTo(x, y, time) : -confidence;
  return detections.some((other) => other.id === detection.id && cost(other) < cost(detection));
}
