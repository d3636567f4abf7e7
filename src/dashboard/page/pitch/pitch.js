// @ts-check
/** The field. */
/** @import { PitchView } from "../../pitch_view.ts" */
import { byId } from "../dom.js";
import { isLayerOn } from "./layers.js";
import { Pen } from "./pen.js";
import { drawOwn, drawShape } from "./shapes.js";

// Tuning
/** Seconds of motion that a trail shows. */
const TRAIL_TIME = 1.2;
/** A robot is drawn at least this large, in pixels, so that its id can be read. */
const LEAST_RADIUS = 10;
/** Half the angle that a robot's flat front spans. */
const FRONT = 0.75;
const BALL_RADIUS = 4.5;
/** Pixels that a chipped ball grows by for each metre of height. */
const BALL_GROWTH = 6;
const FAINT = 0.4;
const SHADE = 0.7;

/** The latest views, oldest first. @type {PitchView[]} */
let recent = [];

/** @param {Pen} pen */
function drawTrails(pen) {
  const places = recent.flatMap(({ robots, ball }) =>
    ball ? [...robots, { colour: "ball", id: 0, at: ball.at }] : robots
  );
  for (const trail of Map.groupBy(places, ({ colour, id }) => `${colour} ${id}`).values()) {
    pen.line(trail.map(({ at }) => at), { stroke: trail[0]?.colour, width: 2.5, alpha: FAINT });
  }
}

/** @param {Pen} pen @param {PitchView} pitch @param {number} radius A robot's, in pixels. */
function drawRobotsAndBall(pen, { robots, ball }, radius) {
  for (const { colour, id, at, heading, faint } of robots) {
    const alpha = faint ? FAINT : 1;
    pen.keepClear(at, radius);
    const body = { from: heading + FRONT, to: heading + 2 * Math.PI - FRONT };
    pen.circle(at, radius, { fill: colour, stroke: "on-robot", alpha }, body);
    pen.text(at, `${id}`, id < 10 ? 12 : 10, { fill: "on-robot", alpha });
  }
  if (ball === null) return;
  const size = BALL_RADIUS + BALL_GROWTH * Math.max(0, ball.height);
  pen.keepClear(ball.at, size);
  pen.circle(ball.at, size, { fill: "ball", stroke: "on-robot", alpha: ball.faint ? FAINT : 1 });
}

/** Where a click fell, in metres; null while no field is drawn. @param {MouseEvent} click */
export function placeOnPitch({ offsetX, offsetY }) {
  const size = recent.at(-1)?.size;
  if (size === undefined) return null;
  const { clientWidth, clientHeight } = byId("pitch", HTMLCanvasElement);
  const scale = Math.min(clientWidth / size.x, clientHeight / size.y);
  return { x: (offsetX - clientWidth / 2) / scale, y: (clientHeight / 2 - offsetY) / scale };
}

/** @param {PitchView | null} pitch */
export function showPitch(pitch) {
  const pen = new Pen(byId("pitch", HTMLCanvasElement), pitch?.size ?? { x: 1, y: 1 });
  if (pitch === null) {
    return pen.text({ x: 0, y: 0 }, "Waiting for the field's geometry", 16, { fill: "text" });
  }
  const { time: now, placement, shapes, drawings } = pitch;
  recent = [...recent.filter(({ time }) => time < now && time > now - TRAIL_TIME), pitch];
  const radius = Math.max(LEAST_RADIUS, pitch.robotRadius * pen.scale);
  pen.outline(pitch.lines, { stroke: "markings", width: 1.5 });
  if (pitch.outOfBounds) pen.outline(pitch.outOfBounds, { fill: "page", alpha: SHADE });
  if (placement) {
    const paint = { stroke: "ball", width: 1.5, dash: [3, 3] };
    pen.circle(placement.at, placement.radius * pen.scale, paint);
  }
  if (isLayerOn("trails")) drawTrails(pen);
  for (const shape of shapes) if (shape.form !== "label") drawShape(pen, shape, radius);
  for (const drawing of drawings) if (drawing.form !== "label") drawOwn(pen, drawing);
  drawRobotsAndBall(pen, pitch, radius);
  // The forecast's labels come first, and so have the choice of places.
  for (const shape of shapes) if (shape.form === "label") drawShape(pen, shape, radius);
  for (const drawing of drawings) if (drawing.form === "label") drawOwn(pen, drawing);
}
