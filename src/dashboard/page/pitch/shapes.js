// @ts-check
/** Draws the shapes that the stages hand over, each in the style of its kind. */
/** @import { Drawing } from "../../../core/drawing.ts" */
/** @import { PitchShape } from "../../pitch_view.ts" */
/** @import { Pen } from "./pen.js" */
import { isLayerOn, isPolicyLayerOn } from "./layers.js";

/**
 * @typedef {object} Style Sizes are in pixels, and colours are the stylesheet's.
 * @property {string} layer The name of its switch.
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
 * @property {boolean} [quiet] Whether a label goes without its plate.
 */

// Tuning
/** @type {Record<PitchShape["kind"], Style>} */
const STYLES = {
  run: { layer: "play", colour: "ghost", dash: [5, 5], alpha: 0.7, dot: 3, arrow: true },
  pass: { layer: "forecast", colour: "pass", width: 1, widening: 3 },
  reception: { layer: "forecast", colour: "pass", radius: 8, fill: "grass", dot: 3 },
  receiver: { layer: "forecast", colour: "pass" },
  probability: { layer: "forecast", colour: "pass" },
  happened: { layer: "happened", colour: "happened", width: 1.5, arrow: true, quiet: true },
  cover: { layer: "counter", colour: "counter" },
  coverPoint: { layer: "counter", colour: "counter", dash: [4, 3] },
  kickSoon: { layer: "soon", colour: "soon", alpha: 0.7, glow: true },
  path: { layer: "paths", colour: "order", width: 1.2 },
  target: { layer: "paths", colour: "order", width: 1.5, radius: 4 },
  asked: { layer: "paths", colour: "order", width: 1, dash: [1, 3], dot: 2 },
  role: { layer: "roles", colour: "order", quiet: true },
  targetThen: { layer: "then", colour: "then", width: 1.2, dash: [3, 3], radius: 7 },
  velocityThen: { layer: "then", colour: "then", width: 1.5, arrow: true },
  passThen: { layer: "then", colour: "then", dash: [8, 5], arrow: true },
};
const POLICY_DOT = 4;
const FAINT = 0.55;
/** Pixels between a robot and a ring round it. */
const RING_GAP = 4;
/** Points back from a line's end that give its arrow a steady direction. */
const ARROW_BASE = 6;

/** @param {Pen} pen @param {PitchShape} shape @param {number} robotRadius In pixels. */
export function drawShape(pen, shape, robotRadius) {
  const { colour, width = 2, widening = 0, dash = [], ...style } = STYLES[shape.kind];
  if (!isLayerOn(style.layer)) return;
  const { weight = 1, faint } = shape;
  const alpha = (style.alpha ?? 1) * (faint ? FAINT : 1);
  const stroke = { stroke: colour, width: width + widening * weight, dash, alpha };
  if (shape.form === "label") {
    const { at, text, clearOf } = shape, side = clearOf.y > at.y ? -1 : 1;
    const [plate, ink] = faint ? ["page", colour] : [colour, "page"];
    if (style.quiet) pen.note(at, side * (robotRadius + 2), text, colour);
    else pen.tag(at, side * (robotRadius + 2 * RING_GAP), text, plate, ink);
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

/** One of a policy's own. @param {Pen} pen @param {Required<Drawing>} drawing */
export function drawOwn(pen, drawing) {
  if (!isPolicyLayerOn(drawing.layer, drawing.colour)) return;
  const ink = `ink-${drawing.colour}`, stroke = { stroke: ink, width: 1.5 };
  if (drawing.form === "line") pen.line(drawing.points, stroke);
  else if (drawing.form === "circle") pen.circle(drawing.at, drawing.radius * pen.scale, stroke);
  else if (drawing.form === "point") pen.circle(drawing.at, POLICY_DOT, { fill: ink });
  else pen.note(drawing.at, 0, drawing.text, ink);
}
