// @ts-check
/** Finds each label a place where it hides no robot and no other label. All is in pixels. */
/** @import { Vec } from "../../../core/vec.ts" */

/** @typedef {Vec & { width: number, height: number }} Box Its place is its centre. */

// Tuning
/** The lines on which a label is tried in turn, counted from its point. Below 0 is the other side. */
const LINES = [0.5, -0.5, 1.6, -1.6];

/** @param {Box} a @param {Box} b */
function overlap(a, b) {
  return Math.max(0, (a.width + b.width) / 2 - Math.abs(a.x - b.x)) *
    Math.max(0, (a.height + b.height) / 2 - Math.abs(a.y - b.y));
}

/** @param {number} centre @param {number} size @param {number} half Of the canvas. */
function keptWithin(centre, size, half) {
  return Math.max(size / 2 - half, Math.min(centre, half - size / 2));
}

export class Room {
  /** @type {Box[]} */
  #taken = [];
  #halfSize;

  /** @param {Vec} halfSize Of the canvas, whose centre is the origin. */
  constructor(halfSize) {
    this.#halfSize = halfSize;
  }

  /** @param {Box} box */
  take(box) {
    this.#taken.push(box);
  }

  /**
   * Takes the place that hides least, by choice `rise` above the box's own.
   * @param {Box} box @param {number} rise
   */
  find({ x, y, width, height }, rise) {
    const offsets = LINES.map((line) =>
      rise * Math.sign(line) + (Math.sign(rise) || 1) * line * height
    );
    const [best] = offsets.map((offset) => {
      const box = {
        x: keptWithin(x, width, this.#halfSize.x),
        y: keptWithin(y - offset, height, this.#halfSize.y),
        width,
        height,
      };
      return { ...box, hides: this.#taken.reduce((sum, other) => sum + overlap(box, other), 0) };
    }).sort((a, b) => a.hides - b.hides);
    this.take(/** @type {Box} */ (best));
    return /** @type {Box} */ (best);
  }
}
