/** The part of the floor on which robots may practise: what the cameras see, within the walls. */
import {
  EMPTY_RECTANGLE,
  type Rectangle,
  rectangleAround,
  rectangleWithin,
} from "../../core/rectangle.ts";
import { distance, type Vec, vec, ZERO } from "../../core/vec.ts";
import { COLOURS } from "../../game/colour.ts";
import { DIVISION_FIELDS, type Field } from "../../game/field.ts";
import type { WorldState } from "../../game/state.ts";
import type { CameraPosition, VisionPacket } from "../../league/messages.ts";
import { HEIGHT_PER_VIEW_LENGTH } from "../../world/vision/camera.ts";
import { LOWEST_CAMERA, MOST_CAMERAS } from "../../world/vision/vision_fusion.ts";

// Tuning
/** The square metres that one camera is taken to cover at most, and its picture's proportions. */
const ONE_CAMERAS_FIELD = DIVISION_FIELDS.B.length * DIVISION_FIELDS.B.width / 2;
const PICTURE_SHAPE = 3 / 4;
/** A camera within this share of a field's sides from its centre hangs over the middle. */
const CENTRAL = 1 / 8;
/** Frames after which a camera is more than a stray packet. */
const ESTABLISHED = 10;
/** A robot proves that a place is in view by staying this near it, for this long, with no such gap. */
const STAY = { distance: 0.1, time: 0.5, gap: 0.2 };

function around({ x, y }: Vec, half: Vec): Rectangle {
  return { left: x - half.x, right: x + half.x, bottom: y - half.y, top: y + half.y };
}

function halfFloor({ length, width, goalLineMargin, touchLineMargin }: Field): Vec {
  return vec(length / 2 + goalLineMargin, width / 2 + touchLineMargin);
}

/** A camera hangs over the middle of its view, and nobody aims one beyond the walls. */
function viewFrom(mount: CameraPosition | undefined, field: Field): Rectangle {
  const floor = halfFloor(field);
  const { x, y } = mount ?? ZERO;
  const central = Math.abs(x) < CENTRAL * field.length && Math.abs(y) < CENTRAL * field.width;
  // Geometry of a lab's size was measured for this camera.
  if (central && field.length * field.width <= ONE_CAMERAS_FIELD) return around(ZERO, floor);
  if (mount === undefined) return EMPTY_RECTANGLE;
  const toWalls = vec(floor.x - Math.abs(x), floor.y - Math.abs(y));
  const long = mount.height / HEIGHT_PER_VIEW_LENGTH / 2, short = long * PICTURE_SHAPE;
  const picture = toWalls.x > toWalls.y ? vec(long, short) : vec(short, long);
  // One that sees up to a line has been set up to see the margin too.
  const reach = (seen: number, wall: number, margin: number): number =>
    seen < wall - margin ? seen : wall;
  return around(
    mount,
    vec(
      reach(picture.x, toWalls.x, field.goalLineMargin),
      reach(picture.y, toWalls.y, field.touchLineMargin),
    ),
  );
}

export class PracticeArea {
  /** Where each camera hangs, by its id. */
  readonly mounts: Map<number, CameraPosition> = new Map();
  readonly #given: Rectangle | null;
  readonly #frames = new Map<number, number>();
  readonly #stays = new Map<string, { readonly position: Vec; readonly since: number }>();
  /** Around every place where a robot has stood. */
  #proven = EMPTY_RECTANGLE;

  /** The operator's word replaces the estimate. */
  constructor(given: Rectangle | null) {
    this.#given = given;
  }

  see({ geometry, detection }: VisionPacket): void {
    for (const mount of geometry?.cameras ?? []) {
      const usable = mount.camera < MOST_CAMERAS && mount.height > LOWEST_CAMERA;
      if (usable) this.mounts.set(mount.camera, mount);
    }
    if (detection === null || detection.camera >= MOST_CAMERAS) return;
    this.#frames.set(detection.camera, (this.#frames.get(detection.camera) ?? 0) + 1);
  }

  /** Only a tracked robot at rest counts: a false detection is brief, and a moving track coasts. */
  noteRobots({ robots, time }: WorldState): void {
    for (const colour of COLOURS) {
      for (const { id, position, lastSeen } of robots[colour]) {
        const name = `${colour} ${id}`;
        const stay = this.#stays.get(name);
        const stays = stay && distance(stay.position, position) < STAY.distance &&
          time - lastSeen < STAY.gap;
        if (!stays) this.#stays.set(name, { position, since: time });
        else if (lastSeen - stay.since > STAY.time) {
          this.#proven = rectangleAround(this.#proven, around(stay.position, ZERO));
        }
      }
    }
  }

  /** It may be empty. Geometry also lists cameras that are not in use, which do not count. */
  on(field: Field): Rectangle {
    const views = [...this.#frames].filter(([, frames]) => frames >= ESTABLISHED)
      .map(([camera]) => viewFrom(this.mounts.get(camera), field));
    const seen = this.#given ?? views.reduce(rectangleAround, this.#proven);
    return rectangleWithin(seen, around(ZERO, halfFloor(field)));
  }
}
