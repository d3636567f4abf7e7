/** Draws on a canvas. Points are `[x, y]` in metres with y up; sizes are in CSS pixels. */

const ARROW_LENGTH = 9;
const ARROW_SPREAD = 0.5;
const TAG_HEIGHT = 20;
const TAG_PADDING = 6;

export class Pen {
  #context;
  #halfSize;
  #fontFamily;
  /** Pixels to the metre. */
  scale;

  /** Clears the canvas, and fits an area of this size, centred on the origin, into it. */
  constructor(canvas, [length, width]) {
    const { clientWidth, clientHeight } = canvas;
    const density = devicePixelRatio;
    const pixels = [Math.round(clientWidth * density), Math.round(clientHeight * density)];
    if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) {
      [canvas.width, canvas.height] = pixels;
    }
    this.#context = canvas.getContext("2d");
    this.#context.reset();
    this.#context.setTransform(density, 0, 0, density, canvas.width / 2, canvas.height / 2);
    Object.assign(this.#context, {
      lineJoin: "round",
      textAlign: "center",
      textBaseline: "middle",
    });
    this.#halfSize = [clientWidth / 2, clientHeight / 2];
    this.#fontFamily = getComputedStyle(canvas).fontFamily;
    this.scale = Math.min(clientWidth / length, clientHeight / width);
  }

  /** `data` is an SVG path. */
  outline(data, style) {
    const path = new Path2D();
    path.addPath(new Path2D(data), new DOMMatrix().scale(this.scale, -this.scale));
    this.#paint(path, style);
  }

  line(points, style) {
    const path = new Path2D();
    for (const point of points) path.lineTo(...this.#pixel(point));
    this.#paint(path, style);
  }

  /** A head on the end of a line that comes from the direction of `from`. */
  arrowHead(from, to, style) {
    const [x, y] = this.#pixel(to);
    const back = Math.atan2(to[1] - from[1], from[0] - to[0]);
    const path = new Path2D();
    path.moveTo(x, y);
    for (const angle of [back - ARROW_SPREAD, back + ARROW_SPREAD]) {
      path.lineTo(x + ARROW_LENGTH * Math.cos(angle), y + ARROW_LENGTH * Math.sin(angle));
    }
    this.#paint(path, style);
  }

  /** A circle, or the arc between two angles. Filled, the arc is closed by a straight side. */
  circle(centre, radius, style, [from, to] = [0, 2 * Math.PI]) {
    const path = new Path2D();
    path.arc(...this.#pixel(centre), radius, -to, -from);
    this.#paint(path, style);
  }

  text(point, text, size, style) {
    const [x, y] = this.#pixel(point);
    this.#use(style, size).fillText(text, x, y + 1);
  }

  /** Text on a plate, `rise` pixels above a point, or on its other side where there is no room. */
  tag(point, rise, text, { fill, ink }) {
    const width = this.#use({}, TAG_HEIGHT - 7).measureText(text).width + 2 * TAG_PADDING;
    const [halfWidth, halfHeight] = this.#halfSize;
    const [pointX, pointY] = this.#pixel(point);
    const x = Math.max(width / 2 - halfWidth, Math.min(pointX, halfWidth - width / 2));
    const offset = rise + Math.sign(rise) * TAG_HEIGHT / 2;
    const fits = Math.abs(pointY - offset) + TAG_HEIGHT / 2 < halfHeight;
    const y = fits ? pointY - offset : pointY + offset;
    const plate = new Path2D();
    plate.roundRect(x - width / 2, y - TAG_HEIGHT / 2, width, TAG_HEIGHT, 4);
    this.#paint(plate, { fill });
    this.#use({ fill: ink }).fillText(text, x, y + 1);
  }

  #pixel([x, y]) {
    return [x * this.scale, -y * this.scale];
  }

  #use({ fill, stroke, width = 1, dash = [], alpha = 1 }, fontSize) {
    const context = this.#context;
    if (fill) context.fillStyle = fill;
    if (stroke) context.strokeStyle = stroke;
    if (fontSize) context.font = `bold ${fontSize}px ${this.#fontFamily}`;
    context.setLineDash(dash);
    return Object.assign(context, { lineWidth: width, globalAlpha: alpha });
  }

  #paint(path, style) {
    const context = this.#use(style);
    if (style.fill) context.fill(path);
    if (style.stroke) context.stroke(path);
  }
}
