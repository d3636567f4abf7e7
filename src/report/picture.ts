/** Drawings of the field, on which the opponent attacks to the right. */
import { distance, type Vec } from "../core/vec.ts";
import type { Field } from "../game/field.ts";
import { fieldLines } from "../game/field_lines.ts";
import type { RecordedKick } from "../kicks/episode.ts";
import { type Content, drawing, element, type Markup, tag } from "./markup.ts";
import { isChipped, type Sketch, type SketchedKick, type SketchedRole } from "./sketch.ts";

// Tuning
/** The field's length in the drawing's own units, in which the sizes below are given. */
const LENGTH = 560;
const MARGIN = 22;
const RADIUS = { ball: 4.5, reception: 5, start: 2.5, extra: 6, lettered: 10 };
const CROSS = 6;
/** More of a play's kicks than this would only blot its picture. */
const FAINT_KICKS = 30;
/** Up to this many passes are drawn in full strength; more grow fainter. */
const CLEAR_KICKS = 40;

const LEGEND = {
  ball: "ball",
  pass: "flat pass",
  chip: "chip",
  end: "reception point",
  shot: "shot",
  run: "run, up to the kick",
  extra: "their other robots",
  cover: "our defender",
};
type Key = keyof typeof LEGEND;
export const KICK_KEYS: readonly Key[] = ["ball", "pass", "chip", "end", "shot"];
export const ROBOT_KEYS: readonly Key[] = ["run", "extra"];

export function legend(...keys: Key[]): Markup {
  return tag("ul.legend", keys.map((key) => tag(`li.${key}`, LEGEND[key])));
}

export interface DrawnKick extends Pick<SketchedKick, "spot" | "intent"> {
  readonly episode: RecordedKick;
}

class Picture {
  readonly #field: Field;
  readonly #scale: number;

  constructor(field: Field) {
    this.#field = field;
    this.#scale = LENGTH / field.length;
  }

  line(kind: string, points: readonly Vec[]): Markup {
    const pixels = points.map((point) => this.#pixel(point).join(","));
    return element("polyline", { class: kind, points: pixels.join(" ") });
  }

  dot(kind: string, point: Vec, r: number): Markup {
    const [cx, cy] = this.#pixel(point);
    return element("circle", { class: kind, cx, cy, r });
  }

  cross(point: Vec): Markup {
    const [x, y] = this.#pixel(point);
    const size = 2 * CROSS;
    const d = `M${x} ${y}m${-CROSS} ${-CROSS}l${size} ${size}m0 ${-size}l${-size} ${size}`;
    return element("path", { class: "cover", d });
  }

  kick(spot: Vec, end: Vec, isShot: boolean, isChip: boolean): Content {
    const kind = isShot ? "shot" : "pass";
    return [
      this.line(isChip ? `${kind} chip` : kind, [spot, end]),
      this.dot(`${kind} end`, end, RADIUS.reception),
    ];
  }

  recorded({ spot, intent, episode }: DrawnKick): Content {
    return [
      intent && this.kick(spot, intent.reception, intent.receiver === null, episode.chip),
      this.dot("ball", spot, RADIUS.ball),
    ];
  }

  run({ path }: SketchedRole): Content {
    const shows = distance(path[0]!, path.at(-1)!) * this.#scale > RADIUS.lettered;
    return shows && [this.line("run", path), this.dot("start", path[0]!, RADIUS.start)];
  }

  robot({ letter, path }: SketchedRole, receives: boolean): Content {
    const place = path.at(-1)!;
    if (letter === "") return this.dot("extra", place, RADIUS.extra);
    const [x, y] = this.#pixel(place);
    const kind = receives ? "receiver" : "robot";
    return [this.dot(kind, place, RADIUS.lettered), element("text", { x, y }, letter)];
  }

  frame(label: string, ...content: Content[]): Markup {
    const width = LENGTH + 2 * MARGIN;
    const height = Math.round(this.#field.width * this.#scale) + 2 * MARGIN;
    const lines = element("path", {
      class: "lines",
      d: fieldLines(this.#field),
      transform: `scale(${this.#scale})`,
    });
    const viewBox = [-width / 2, -height / 2, width, height];
    return tag("div.field", drawing(viewBox, label, lines, content));
  }

  #pixel({ x, y }: Vec): [number, number] {
    return [Math.round(x * this.#scale * 10) / 10, Math.round(-y * this.#scale * 10) / 10];
  }
}

export function overviewPicture(field: Field, label: string, kicks: readonly DrawnKick[]): Markup {
  const picture = new Picture(field);
  const opacity = (0.8 * Math.min(1, Math.sqrt(CLEAR_KICKS / kicks.length))).toFixed(2);
  return picture.frame(
    label,
    kicks.map((kick) => element("g", { opacity }, picture.recorded(kick))),
  );
}

/** `covers` are where our defenders should stand. */
export function sketchPicture(sketch: Sketch, label: string, covers: readonly Vec[]): Markup {
  const { field, spot, kicks, roles, endings } = sketch;
  const picture = new Picture(field);
  const singly = kicks.length > 1 ? kicks.slice(-FAINT_KICKS) : [];
  return picture.frame(
    label,
    element("g", { class: "faint" }, singly.map((kick) => picture.recorded(kick))),
    roles.map((role) => picture.run(role)),
    endings.map((ending) =>
      picture.kick(spot, ending.reception, ending.receiver === null, isChipped(ending))
    ),
    roles.map((role) => picture.robot(role, endings.some(({ receiver }) => receiver === role))),
    picture.dot("ball", spot, RADIUS.ball),
    covers.map((point) => picture.cross(point)),
  );
}
