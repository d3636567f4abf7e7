// @ts-check
/** Draws the shapes that the stages hand over, each in the style of its kind. */
/** @import { TickShape } from "../../runtime/explanation.ts" */
/** @import { Pen } from "./pen.js" */

/**
 * @typedef {object} Style Sizes are in pixels, and colours are the stylesheet's.
 * @property {string} colour
 * @property {number} [width]
 * @property {number} [widening] Added to the width at full weight.
 * @property {number[]} [dash]
 * @property {number} [alpha]
 * @property {number} [radius] Of a point's ring, which otherwise goes round a robot.
 * @property {string} [fill] Of that ring.
 * @property {number} [dot] The radius of a dot on a point, or on a line's start.
 * @property {boolean} [arrow] On a line's end.
 * @property {boolean} [glow] In place of a ring, as strong as the weight.
 */

// Tuning
/** @type {Record<TickShape["kind"], Style>} */
const STYLES = {
  run: { colour: "ghost", dash: [5, 5], alpha: 0.7, dot: 3, arrow: true },
  pass: { colour: "pass", width: 1, widening: 3 },
  reception: { colour: "pass", radius: 8, fill: "grass", dot: 3 },
  receiver: { colour: "pass" },
  probability: { colour: "pass" },
  cover: { colour: "counter" },
  coverPoint: { colour: "counter", dash: [4, 3] },
  kickSoon: { colour: "soon", alpha: 0.7, glow: true },
};
const FAINT = 0.55;
/** Pixels between a robot and a ring round it. */
const RING_GAP = 4;
/** Points back from a line's end that give its arrow a steady direction. */
const ARROW_BASE = 6;

/** @param {Pen} pen @param {TickShape} shape @param {number} robotRadius In pixels. */
export function drawShape(pen, shape, robotRadius) {
  const { colour, width = 2, widening = 0, dash = [], ...style } = STYLES[shape.kind];
  const { weight = 1, faint } = shape;
  const alpha = (style.alpha ?? 1) * (faint ? FAINT : 1);
  const stroke = { stroke: colour, width: width + widening * weight, dash, alpha };
  if (shape.form === "label") {
    const rise = (shape.clearOf.y > shape.at.y ? -1 : 1) * (robotRadius + 2 * RING_GAP);
    pen.tag(shape.at, rise, shape.text, faint ? "page" : colour, faint ? colour : "page");
  } else if (shape.form === "line") {
    const { points } = shape;
    const [start, end] = [points[0], points.slice(1).at(-1)];
    if (!start || !end) return;
    pen.line(points, stroke);
    if (style.dot) pen.circle(start, style.dot, { fill: colour, alpha });
    if (style.arrow) pen.arrowHead(points.at(-ARROW_BASE) ?? start, end, { fill: colour });
  } else if (style.glow) {
    pen.circle(shape.at, 2 * robotRadius, { fill: colour, alpha: alpha * weight });
  } else {
    pen.circle(shape.at, style.radius ?? robotRadius + RING_GAP, { ...stroke, fill: style.fill });
    if (style.dot) pen.circle(shape.at, style.dot, { fill: colour, alpha });
  }
}
