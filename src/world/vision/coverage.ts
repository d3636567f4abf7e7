/** Which cameras have died, and which parts of the field that leaves unseen. */
import {
  inRectangle,
  type Rectangle,
  rectangleAround,
  rectangleWithout,
  shorterSide,
} from "../../core/rectangle.ts";
import { distance, type Vec, vec } from "../../core/vec.ts";
import type { Field } from "../../game/field.ts";
import { ROBOT_RADIUS } from "../../game/robot.ts";
import { WALL_DOUBT } from "../history.ts";
import type { Camera } from "./camera.ts";

// Tuning
/** Seconds for which the others send and a camera does not, after which it is dead. */
const DEATH = 0.5;
/** Seconds between reviews. A longer wait for a frame means that all vision paused. */
const REVIEW_PERIOD = 0.1;
/** Frames after which a camera is more than a stray packet. */
const ESTABLISHED = 30;
/** Cameras that hang within this many metres of each other watch the same part of the field. */
const SAME_MOUNT = 1;

export class Coverage {
  /** Ids, in order. */
  dead: readonly number[] = [];
  dark: readonly Rectangle[] = [];
  #lastFrame = -Infinity;
  #sendingSince = -Infinity;
  #reviewed = -Infinity;

  /** Call it for each fresh frame: while all vision is silent, no one camera is to blame. */
  review(all: ReadonlyMap<number, Camera>, field: Field, now: number): void {
    if (now - this.#lastFrame > REVIEW_PERIOD) this.#sendingSince = now;
    this.#lastFrame = now;
    if (now - this.#reviewed < REVIEW_PERIOD) return;
    this.#reviewed = now;
    const cameras = [...all.values()];
    const isSilent = ({ id, lastReceived }: Camera): boolean =>
      now - lastReceived > DEATH && (now - this.#sendingSince > DEATH || this.dead.includes(id));
    if (this.dead.length === 0 && !cameras.some(isSilent)) return;
    const living = cameras.filter((camera) => camera.frames > 0 && !isSilent(camera));
    const dead = cameras.filter((camera) =>
      isSilent(camera) && (camera.frames >= ESTABLISHED || isMissing(camera, living))
    );
    this.dead = dead.map(({ id }) => id).sort((a, b) => a - b);
    const dark = darkAreas(dead, living, field);
    if (JSON.stringify(dark) !== JSON.stringify(this.dark)) this.dark = dark;
  }
}

/**
 * Whether a camera that only geometry lists should be sending. Geometry also lists cameras that are
 * not in use, so it must hang opposite a living one, above a place that none of them sees.
 */
function isMissing({ calibration: mount }: Camera, living: readonly Camera[]): boolean {
  if (mount === null) return false;
  const hangsAt = (place: Vec): boolean =>
    living.some(({ calibration }) => calibration && distance(calibration, place) < SAME_MOUNT);
  const opposites = [vec(-mount.x, mount.y), vec(mount.x, -mount.y)];
  return opposites.some(hangsAt) && !hangsAt(mount) &&
    !living.some(({ seen }) => inRectangle(seen, mount, 0));
}

function darkAreas(dead: readonly Camera[], living: readonly Camera[], field: Field): Rectangle[] {
  const placed = [...dead, ...living].filter((camera) => camera.isPlaced);
  const mounts = placed.map((camera) => camera.viewpoint);
  const areaOf = (camera: Camera): Rectangle =>
    rectangleAround(camera.seen, shareOf(camera.viewpoint, mounts, field));
  let dark = dead.filter((camera) => camera.isPlaced).map(areaOf);
  for (const camera of living) {
    // Without a calibration its share is a guess, which must not make a place count as seen.
    const lit = camera.calibration === null ? camera.seen : areaOf(camera);
    dark = dark.flatMap((area) => rectangleWithout(area, reachingWalls(lit, field)));
  }
  return dark.filter((area) => shorterSide(area) > 2 * ROBOT_RADIUS);
}

/** Half the size of the floor on which robots are tracked. */
function floorOf({ length, width, goalLineMargin, touchLineMargin }: Field): Vec {
  return vec(length / 2 + goalLineMargin + WALL_DOUBT, width / 2 + touchLineMargin + WALL_DOUBT);
}

/** The part of the floor that is nearer to this mount than to the others, which hang in a grid. */
function shareOf(mount: Vec, mounts: readonly Vec[], field: Field): Rectangle {
  const floor = floorOf(field);
  const area = { left: -floor.x, right: floor.x, bottom: -floor.y, top: floor.y };
  const isBeside = (other: Vec, along: "x" | "y", across: "x" | "y"): boolean =>
    Math.abs(other[along] - mount[along]) > 2 * Math.abs(other[across] - mount[across]);
  for (const other of mounts) {
    if (distance(other, mount) < SAME_MOUNT) continue;
    const x = (mount.x + other.x) / 2, y = (mount.y + other.y) / 2;
    // One that hangs diagonally opposite bounds both sides.
    if (!isBeside(other, "y", "x")) {
      if (other.x > mount.x) area.right = Math.min(area.right, x);
      else area.left = Math.max(area.left, x);
    }
    if (!isBeside(other, "x", "y")) {
      if (other.y > mount.y) area.top = Math.min(area.top, y);
      else area.bottom = Math.max(area.bottom, y);
    }
  }
  return area;
}

/** Robots seldom go outside the lines, so a camera that sees up to one is taken to see beyond it. */
function reachingWalls({ left, right, bottom, top }: Rectangle, field: Field): Rectangle {
  const far = (edge: number, line: number): number => edge > line - WALL_DOUBT ? Infinity : edge;
  const x = field.length / 2, y = field.width / 2;
  return { left: -far(-left, x), right: far(right, x), bottom: -far(-bottom, y), top: far(top, y) };
}
