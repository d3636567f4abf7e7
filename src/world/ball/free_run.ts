/** Fits a slide and then a roll to a stretch in which the ball ran untouched under one camera. */
import { norm } from "../../core/vec.ts";

// Limits
/** Sightings in one run. */
const CAPACITY = 128;

// Tuning
const LEAST_SIGHTINGS = 10;
/** Seconds for which a slide may last, and between the ends that are tried for it. */
const SLIDE_END = { latest: 0.9, step: 0.03 };
/** A slide must cut the squared misses by this many times their variance. */
const SLIDE_EVIDENCE = 12;
/** Metres, as a standard deviation. A run that strays more has met something, or is a chip. */
const WORST_MISS = { along: 0.015, across: 0.008 };
/** Vision is never better than this, in metres, however well a few sightings agree. */
const LEAST_NOISE = 0.001;

// Format: the terms are place, speed, and the deceleration before and after the slide's end
const TERMS = 4;
/** The normal equations, then the identity that becomes their inverse, then the distances. */
const WIDTH = 2 * TERMS + 1;

/** In m/s², with its standard error. */
export interface Deceleration {
  readonly value: number;
  readonly error: number;
}

interface Fit {
  readonly variance: number;
  readonly phases: readonly Deceleration[];
}

export class FreeRun {
  #count = 0;
  readonly #times = new Float64Array(CAPACITY);
  readonly #xs = new Float64Array(CAPACITY);
  readonly #ys = new Float64Array(CAPACITY);
  readonly #along = new Float64Array(CAPACITY);
  readonly #terms = new Float64Array(TERMS);
  readonly #rows = Array.from({ length: TERMS }, () => new Float64Array(WIDTH));

  get isFull(): boolean {
    return this.#count === CAPACITY;
  }

  get duration(): number {
    return this.#count > 0 ? this.#times[this.#count - 1]! - this.#times[0]! : 0;
  }

  add(time: number, x: number, y: number): void {
    this.#times[this.#count] = time;
    this.#xs[this.#count] = x;
    this.#ys[this.#count++] = y;
  }

  /** Empties the run, and returns the deceleration in each of its phases. */
  finish(): readonly Deceleration[] {
    const phases = this.#count >= LEAST_SIGHTINGS && this.#straighten() ? this.#phases() : [];
    this.#count = 0;
    return phases;
  }

  /** Measures each sighting along the run, and says whether they lie on one line. */
  #straighten(): boolean {
    const xs = this.#xs, ys = this.#ys, count = this.#count;
    const dx = xs[count - 1]! - xs[0]!, dy = ys[count - 1]! - ys[0]!;
    const length = norm(dx, dy);
    let across = 0;
    for (let at = 0; at < count; at++) {
      const x = xs[at]! - xs[0]!, y = ys[at]! - ys[0]!;
      this.#along[at] = (x * dx + y * dy) / length;
      across += ((x * dy - y * dx) / length) ** 2;
    }
    return across < count * WORST_MISS.across ** 2;
  }

  #phases(): readonly Deceleration[] {
    const even = this.#fit(0);
    let best = even;
    const latest = Math.min(SLIDE_END.latest, this.duration);
    for (let end = SLIDE_END.step; end < latest; end += SLIDE_END.step) {
      const fit = this.#fit(end);
      if (fit.variance < best.variance) best = fit;
    }
    const slid = this.#count * (even.variance - best.variance) > SLIDE_EVIDENCE * best.variance;
    const { variance, phases } = slid ? best : even;
    return variance < WORST_MISS.along ** 2 ? phases : [];
  }

  /** Least squares, for a slide that ends `end` seconds into the run. */
  #fit(end: number): Fit {
    const rows = this.#rows, terms = this.#terms, count = this.#count;
    rows.forEach((row, at) => {
      // A phase with no sightings then gets a huge error, and not a division by zero.
      row.fill(0)[at] = Number.EPSILON;
      row[TERMS + at] = 1;
    });
    for (let at = 0; at < count; at++) {
      this.#setTerms(at, end);
      for (let first = 0; first < TERMS; first++) {
        const row = rows[first]!;
        for (let second = 0; second < TERMS; second++) {
          row[second]! += terms[first]! * terms[second]!;
        }
        row[WIDTH - 1]! += terms[first]! * this.#along[at]!;
      }
    }
    eliminate(rows);
    let squares = 0;
    for (let at = 0; at < count; at++) {
      this.#setTerms(at, end);
      let miss = this.#along[at]!;
      for (let term = 0; term < TERMS; term++) miss -= terms[term]! * rows[term]![WIDTH - 1]!;
      squares += miss * miss;
    }
    const variance = Math.max(LEAST_NOISE ** 2, squares / (count - TERMS));
    const phases = [2, 3].map((term) => ({
      value: rows[term]![WIDTH - 1]!,
      error: Math.sqrt(variance * rows[term]![TERMS + term]!),
    }));
    return { variance, phases };
  }

  #setTerms(at: number, end: number): void {
    const time = this.#times[at]! - this.#times[0]! - end;
    const terms = this.#terms;
    terms[0] = 1;
    terms[1] = time;
    terms[2] = time < 0 ? -time * time / 2 : 0;
    terms[3] = time < 0 ? 0 : -time * time / 2;
  }
}

/** Gauss-Jordan. Normal equations need no pivoting. */
function eliminate(rows: readonly Float64Array[]): void {
  rows.forEach((pivot, column) => {
    const size = pivot[column]!;
    for (let at = 0; at < WIDTH; at++) pivot[at]! /= size;
    for (const row of rows) {
      const share = row === pivot ? 0 : row[column]!;
      for (let at = 0; at < WIDTH; at++) row[at]! -= share * pivot[at]!;
    }
  });
}
