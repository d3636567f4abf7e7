/** Draws on a field of any size, with +x to the right and +y up. Classes are in the stylesheet. */
import type { Vec } from "../core/vec.ts";
import type { Field } from "../game/field.ts";
import { fieldLines } from "../game/field_lines.ts";
import { type Content, drawing, element, type Markup, tag } from "./markup.ts";

// Tuning
/** The field's length in the drawing's own units, in which all sizes are given. */
const LENGTH = 560;
const MARGIN = 22;
const CROSS = 6;

export class PitchDrawing {
  /** The drawing's units to a metre. */
  readonly scale: number;
  readonly #field: Field;

  constructor(field: Field) {
    this.#field = field;
    this.scale = LENGTH / field.length;
  }

  pixel({ x, y }: Vec): [number, number] {
    return [Math.round(x * this.scale * 10) / 10, Math.round(-y * this.scale * 10) / 10];
  }

  line(kind: string, points: readonly Vec[]): Markup {
    const pixels = points.map((point) => this.pixel(point).join(","));
    return element("polyline", { class: kind, points: pixels.join(" ") });
  }

  dot(kind: string, point: Vec, r: number): Markup {
    const [cx, cy] = this.pixel(point);
    return element("circle", { class: kind, cx, cy, r });
  }

  cross(kind: string, point: Vec): Markup {
    const [x, y] = this.pixel(point);
    const size = 2 * CROSS;
    const d = `M${x} ${y}m${-CROSS} ${-CROSS}l${size} ${size}m0 ${-size}l${-size} ${size}`;
    return element("path", { class: kind, d });
  }

  label(kind: string, point: Vec, text: Content): Markup {
    const [x, y] = this.pixel(point);
    return element("text", { class: kind, x, y }, text);
  }

  /** The field, with `content` on it. `label` is for those who cannot see it. */
  frame(label: string, ...content: Content[]): Markup {
    const width = LENGTH + 2 * MARGIN;
    const height = Math.round(this.#field.width * this.scale) + 2 * MARGIN;
    const lines = element("path", {
      class: "lines",
      d: fieldLines(this.#field),
      transform: `scale(${this.scale})`,
    });
    const viewBox = [-width / 2, -height / 2, width, height];
    return tag("div.field", drawing(viewBox, label, lines, content));
  }
}
