/** The most probable coefficients of a linear model, under a normal prior. */
import { softmax } from "../../core/statistics.ts";

/** One option of several was taken. */
export interface ChoiceCase {
  /** The options' inputs, one option after the other. */
  readonly rows: ArrayLike<number>;
  readonly taken: number;
  readonly weight: number;
}

export interface ValueCase {
  readonly row: readonly number[];
  readonly value: number;
  readonly weight: number;
}

/** What is believed of the coefficients before any case: each one's mean, and 1 / its variance. */
export interface Belief {
  readonly centre: ArrayLike<number>;
  readonly precision: ArrayLike<number>;
}

// Tuning
const MOST_STEPS = 20;
const LONGEST_STEP = 1.5, SETTLED_STEP = 0.01;

/** The log-likelihood's slope, and the lower triangle of its curvature. */
class NewtonStep {
  readonly #slope: Float64Array;
  readonly #curvature: Float64Array[];

  constructor({ centre, precision }: Belief, from: Float64Array) {
    this.#slope = from.map((value, at) => precision[at]! * (centre[at]! - value));
    this.#curvature = Array.from(
      from,
      (_, at) => new Float64Array(at + 1).fill(precision[at]!, at),
    );
  }

  add(row: ArrayLike<number>, slope: number, curvature: number): void {
    for (let i = 0; i < row.length; i++) {
      if (row[i] === 0) continue;
      this.#slope[i]! += slope * row[i]!;
      const line = this.#curvature[i]!, scaled = curvature * row[i]!;
      for (let j = 0; j <= i; j++) line[j]! += scaled * row[j]!;
    }
  }

  /** By Cholesky's method, in place. */
  solve(): Float64Array {
    const lower = this.#curvature, step = this.#slope;
    lower.forEach((line, i) => {
      for (let j = 0; j <= i; j++) {
        for (let k = 0; k < j; k++) line[j]! -= line[k]! * lower[j]![k]!;
        line[j] = j === i ? Math.sqrt(line[j]!) : line[j]! / lower[j]![j]!;
      }
      for (let j = 0; j < i; j++) step[i]! -= line[j]! * step[j]!;
      step[i]! /= line[i]!;
    });
    for (let i = step.length - 1; i >= 0; i--) {
      step[i]! /= lower[i]![i]!;
      for (let j = 0; j < i; j++) step[j]! -= lower[i]![j]! * step[i]!;
    }
    return step;
  }
}

function maximise(
  belief: Belief,
  addCases: (step: NewtonStep, coefficients: Float64Array) => void,
): Float64Array {
  const coefficients = Float64Array.from(belief.centre);
  for (let round = 0; round < MOST_STEPS; round++) {
    const newton = new NewtonStep(belief, coefficients);
    addCases(newton, coefficients);
    const step = newton.solve();
    const size = Math.max(...step.map(Math.abs));
    step.forEach((change, at) => coefficients[at]! += change / Math.max(size / LONGEST_STEP, 1));
    if (size < SETTLED_STEP) break;
  }
  return coefficients;
}

/** Each row's inputs, weighed. */
function weighRows(rows: ArrayLike<number>, coefficients: Float64Array): number[] {
  const width = coefficients.length;
  return Array.from({ length: rows.length / width }, (_, row) => {
    let total = 0;
    for (let at = 0; at < width; at++) total += rows[row * width + at]! * coefficients[at]!;
    return total;
  });
}

/** An option's probability is the softmax of its weighed inputs. */
export function fitChoices(cases: readonly ChoiceCase[], belief: Belief): Float64Array {
  const width = belief.centre.length;
  const usual = new Float64Array(width), centred = new Float64Array(width);
  return maximise(belief, (step, coefficients) => {
    for (const { rows, taken, weight } of cases) {
      const chances = softmax(weighRows(rows, coefficients));
      usual.fill(0);
      chances.forEach((chance, option) => {
        for (let at = 0; at < width; at++) usual[at]! += chance * rows[option * width + at]!;
      });
      chances.forEach((chance, option) => {
        for (let at = 0; at < width; at++) centred[at] = rows[option * width + at]! - usual[at]!;
        step.add(centred, weight * (Number(option === taken) - chance), weight * chance);
      });
    }
  });
}

/** Errors beyond `usualError` count by their size and not its square, as labels can be wrong. */
export function fitValues(
  cases: readonly ValueCase[],
  belief: Belief,
  usualError: number,
): Float64Array {
  return maximise(belief, (step, coefficients) => {
    for (const { row, value, weight } of cases) {
      const error = value - weighRows(row, coefficients)[0]!;
      const trust = weight / (usualError * Math.max(usualError, Math.abs(error)));
      step.add(row, trust * error, trust);
    }
  });
}
