/** The live field. */
import { byId } from "./dom.js";
import { drawExpectation, drawProbabilities } from "./overlay.js";
import { Pen } from "./pen.js";

/** Seconds of motion that a trail shows. */
const TRAIL_TIME = 1.2;
/** A robot is drawn at least this large, in pixels, so that its id can be read. */
const LEAST_RADIUS = 10;
/** Half the angle that a robot's flat front spans. */
const FRONT = 0.75;
const BALL_RADIUS = 4.5;
/** Pixels that a chipped ball grows by for each metre of height. */
const BALL_GROWTH = 6;
const PLACEMENT_RADIUS = 0.15;
const FAINT = 0.4;

const COLOUR_NAMES = "page grass markings yellow blue ball pass ghost counter soon".split(" ");

function readPalette() {
  const style = getComputedStyle(document.documentElement);
  return Object.fromEntries(
    COLOUR_NAMES.map((name) => [name, style.getPropertyValue(`--${name}`)]),
  );
}

export class Pitch {
  #palette = readPalette();
  /** The latest views, oldest first. */
  #recent = [];

  show(pitch) {
    const pen = new Pen(byId("pitch"), pitch?.size ?? [1, 1]);
    const palette = this.#palette;
    if (pitch === null) {
      return pen.text([0, 0], "Waiting for the field's geometry", 16, { fill: palette.markings });
    }
    const earlier = this.#recent.filter(({ time }) =>
      time < pitch.time && time > pitch.time - TRAIL_TIME
    );
    this.#recent = [...earlier, pitch];
    const radius = Math.max(LEAST_RADIUS, pitch.robotRadius * pen.scale);
    pen.outline(pitch.lines, { stroke: palette.markings, width: 1.5 });
    if (pitch.placement) {
      const style = { stroke: palette.ball, width: 1.5, dash: [3, 3] };
      pen.circle(pitch.placement, PLACEMENT_RADIUS * pen.scale, style);
    }
    this.#drawTrails(pen);
    drawExpectation(pen, pitch, radius, palette);
    for (const robot of pitch.robots) this.#drawRobot(pen, robot, radius);
    if (pitch.ball) this.#drawBall(pen, pitch.ball);
    drawProbabilities(pen, pitch, radius, palette);
  }

  #drawTrails(pen) {
    const sightings = this.#recent.flatMap(({ robots, ball }) =>
      ball ? [...robots, { colour: "ball", at: ball.at }] : robots
    );
    for (const trail of Map.groupBy(sightings, ({ colour, id }) => `${colour} ${id}`).values()) {
      const style = { stroke: this.#palette[trail[0].colour], width: 2.5, alpha: FAINT };
      pen.line(trail.map(({ at }) => at), style);
    }
  }

  #drawRobot(pen, { colour, id, at, heading, faint, kickSoon }, radius) {
    const { soon, page, [colour]: fill } = this.#palette;
    const alpha = faint ? FAINT : 1;
    pen.circle(at, 2 * radius, { fill: soon, alpha: kickSoon * 0.7 });
    const body = [heading + FRONT, heading + 2 * Math.PI - FRONT];
    pen.circle(at, radius, { fill, stroke: page, alpha }, body);
    pen.text(at, id, id < 10 ? 12 : 10, { fill: page, alpha });
  }

  #drawBall(pen, { at, height, faint }) {
    const { ball: fill, page: stroke } = this.#palette;
    const radius = BALL_RADIUS + BALL_GROWTH * Math.max(0, height);
    pen.circle(at, radius, { fill, stroke, alpha: faint ? FAINT : 1 });
  }
}
