// @ts-check
/** Draws on a canvas. Points are in metres with y up; sizes are in CSS pixels. */
/** @import { Vec } from "../../../core/vec.ts" */
import { Room } from "./room.js";

/**
 * Colours go by their names in the stylesheet.
 * @typedef {Partial<{ fill: string | undefined, stroke: string | undefined, width: number,
 *   dash: number[], alpha: number }>} Paint
 */

// Tuning
const ARROW_LENGTH = 9;
const ARROW_SPREAD = 0.5;
const TAG_HEIGHT = 20;
const TAG_PADDING = 6;
const NOTE_SIZE = 11;

export class Pen {
  #context;
  #room;
  #stylesheet;
  /** Pixels to the metre. */
  scale;

  /**
   * Clears the canvas, and fits an area of this size, centred on the origin, into it.
   * @param {HTMLCanvasElement} canvas @param {Vec} size
   */
  constructor(canvas, size) {
    const { clientWidth, clientHeight } = canvas;
    const density = devicePixelRatio;
    const [width, height] = [Math.round(clientWidth * density), Math.round(clientHeight * density)];
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#context.reset();
    this.#context.setTransform(density, 0, 0, density, width / 2, height / 2);
    Object.assign(this.#context, {
      lineJoin: "round",
      textAlign: "center",
      textBaseline: "middle",
    });
    this.#room = new Room({ x: clientWidth / 2, y: clientHeight / 2 });
    this.#stylesheet = getComputedStyle(canvas);
    this.scale = Math.min(clientWidth / size.x, clientHeight / size.y);
  }

  /** @param {string} data An SVG path. @param {Paint} style */
  outline(data, style) {
    const path = new Path2D();
    path.addPath(new Path2D(data), new DOMMatrix().scale(this.scale, -this.scale));
    this.#paint(path, style);
  }

  /** @param {readonly Vec[]} points @param {Paint} style */
  line(points, style) {
    const path = new Path2D();
    for (const point of points) path.lineTo(...this.#pixel(point));
    this.#paint(path, style);
  }

  /** @param {Vec} from Where the line comes from. @param {Vec} to @param {Paint} style */
  arrowHead(from, to, style) {
    const [x, y] = this.#pixel(to);
    const back = Math.atan2(to.y - from.y, from.x - to.x);
    const path = new Path2D();
    path.moveTo(x, y);
    for (const angle of [back - ARROW_SPREAD, back + ARROW_SPREAD]) {
      path.lineTo(x + ARROW_LENGTH * Math.cos(angle), y + ARROW_LENGTH * Math.sin(angle));
    }
    this.#paint(path, style);
  }

  /**
   * A circle, or the arc between two angles. Filled, the arc is closed by a straight side.
   * @param {Vec} centre @param {number} radius @param {Paint} style
   */
  circle(centre, radius, style, { from, to } = { from: 0, to: 2 * Math.PI }) {
    const path = new Path2D();
    path.arc(...this.#pixel(centre), radius, -to, -from);
    this.#paint(path, style);
  }

  /** @param {Vec} point @param {string} text @param {number} size @param {Paint} style */
  text(point, text, size, style) {
    const [x, y] = this.#pixel(point);
    this.#use(style, size).fillText(text, x, y + 1);
  }

  /**
   * Small text with a halo, `rise` pixels above a point if there is room.
   * @param {Vec} point @param {number} rise @param {string} text @param {string} ink
   */
  note(point, rise, text, ink) {
    const context = this.#use({ fill: ink, stroke: "grass", width: 3 });
    context.font = `${NOTE_SIZE}px ${this.#stylesheet.fontFamily}`;
    const { width } = context.measureText(text);
    const { x, y } = this.#room.find(this.#box(point, width + 2, NOTE_SIZE), rise);
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }

  /**
   * Text on a plate, `rise` pixels above a point if there is room.
   * @param {Vec} point @param {number} rise @param {string} text
   * @param {string} fill @param {string} ink
   */
  tag(point, rise, text, fill, ink) {
    const width = this.#use({}, TAG_HEIGHT - 7).measureText(text).width + 2 * TAG_PADDING;
    const { x, y } = this.#room.find(this.#box(point, width, TAG_HEIGHT), rise);
    const plate = new Path2D();
    plate.roundRect(x - width / 2, y - TAG_HEIGHT / 2, width, TAG_HEIGHT, 4);
    this.#paint(plate, { fill });
    this.#use({ fill: ink }).fillText(text, x, y + 1);
  }

  /** Keeps later notes and tags off a disc. @param {Vec} centre @param {number} radius */
  keepClear(centre, radius) {
    this.#room.take(this.#box(centre, 2 * radius, 2 * radius));
  }

  /** @param {Vec} centre @param {number} width @param {number} height */
  #box(centre, width, height) {
    const [x, y] = this.#pixel(centre);
    return { x, y, width, height };
  }

  /** @param {Vec} point @returns {[number, number]} */
  #pixel({ x, y }) {
    return [x * this.scale, -y * this.scale];
  }

  /** @param {Paint} style @param {number} [fontSize] */
  #use({ fill, stroke, width = 1, dash = [], alpha = 1 }, fontSize) {
    const context = this.#context;
    if (fill) context.fillStyle = this.#stylesheet.getPropertyValue(`--${fill}`);
    if (stroke) context.strokeStyle = this.#stylesheet.getPropertyValue(`--${stroke}`);
    if (fontSize) context.font = `bold ${fontSize}px ${this.#stylesheet.fontFamily}`;
    context.setLineDash(dash);
    return Object.assign(context, { lineWidth: width, globalAlpha: alpha });
  }

  /** @param {Path2D} path @param {Paint} style */
  #paint(path, style) {
    const context = this.#use(style);
    if (style.fill) context.fill(path);
    if (style.stroke) context.stroke(path);
  }
}
