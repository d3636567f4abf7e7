/** Feature selection by conditional mutual information (Fleuret's CMIM). */
import { minBy, sum } from "../../core/statistics.ts";

/** Rows that share a class and a context. */
export interface Group {
  readonly label: number;
  /** What the model knows anyway; information is measured beyond it. */
  readonly context: number;
  /** The weight of each of its rows. */
  readonly weight: number;
  readonly rowCount: number;
  /** For each feature in turn, `wordsFor(rowCount)` words with one bit a row. */
  readonly columns: Uint32Array;
}

export interface SelectedFeature {
  readonly feature: number;
  /** In bits: the least that it adds to any one feature picked before it. */
  readonly information: number;
  /** The label whose share grows most, within a context, where the feature is set. */
  readonly favoured: number;
}

// Tuning
/** A feature that adds fewer bits than this is not worth keeping. */
const MIN_INFORMATION = 1e-4;

function wordsFor(rowCount: number): number {
  return Math.ceil(rowCount / 32);
}

/** Packs rows as a group's `columns`. `mark` calls `set` with each feature that a row has. */
export function columnsOf<Row>(
  rows: readonly Row[],
  featureCount: number,
  mark: (row: Row, set: (feature: number) => void) => void,
): Uint32Array {
  const words = wordsFor(rows.length);
  const columns = new Uint32Array(featureCount * words);
  // One word of every column is gathered at a time, as that fits the processor's cache.
  const gathered = new Int32Array(featureCount);
  let row = 0;
  const set = (feature: number): void => void (gathered[feature]! |= 1 << row);
  for (let word = 0; word < words; word++) {
    for (; row < Math.min(32 * (word + 1), rows.length); row++) mark(rows[row]!, set);
    for (let at = 0; at < featureCount; at++) columns[at * words + word] = gathered[at]!;
    gathered.fill(0);
  }
  return columns;
}

function bitCount(word: number): number {
  word -= (word >>> 1) & 0x55555555;
  word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
  return Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function rowsWithBoth({ rowCount, columns }: Group, a: number, b: number): number {
  const words = wordsFor(rowCount);
  let count = 0;
  for (let word = 0; word < words; word++) {
    count += bitCount(columns[a * words + word]! & columns[b * words + word]!);
  }
  return count;
}

function sumXLogX(cells: Float64Array): number {
  let total = 0;
  for (let at = 0; at < cells.length; at++) {
    if (cells[at]! > 0) total += cells[at]! * Math.log(cells[at]!);
  }
  return total / Math.LN2;
}

// Format
/** Two features part the rows into this many cells. */
const CELLS = 4;

/** Measures H(label | context, features), in tables that it uses again and again. */
class Entropy {
  readonly #groups: readonly Group[];
  readonly #contextCount: number;
  readonly #total: number;
  readonly #contexts: Float64Array;
  readonly #classes: Float64Array;
  /** For each feature, each group's count of rows in which it is set. */
  readonly ones: readonly number[][];

  constructor(groups: readonly Group[], features: readonly number[]) {
    this.#groups = groups;
    this.#contextCount = 1 + Math.max(0, ...groups.map(({ context }) => context));
    this.#total = sum(groups.map(({ weight, rowCount }) => weight * rowCount));
    this.#contexts = new Float64Array(CELLS * this.#contextCount);
    const labelCount = 1 + Math.max(0, ...groups.map(({ label }) => label));
    this.#classes = new Float64Array(labelCount * this.#contexts.length);
    this.ones = features.map((feature) => groups.map((g) => rowsWithBoth(g, feature, feature)));
  }

  /** Given up to two features. */
  given(a?: number, b?: number): number {
    const contexts = this.#contexts.fill(0), classes = this.#classes.fill(0);
    for (let index = 0; index < this.#groups.length; index++) {
      const group = this.#groups[index]!;
      const { label, context, weight, rowCount } = group;
      const withA = a === undefined ? 0 : this.ones[a]![index]!;
      const withB = b === undefined ? 0 : this.ones[b]![index]!;
      const both = withA > 0 && withB > 0 ? rowsWithBoth(group, a!, b!) : 0;
      const cells = [both, withA - both, withB - both, rowCount - withA - withB + both];
      for (let cell = 0; cell < CELLS; cell++) {
        contexts[CELLS * context + cell]! += weight * cells[cell]!;
        classes[CELLS * (label * this.#contextCount + context) + cell]! += weight * cells[cell]!;
      }
    }
    return (sumXLogX(contexts) - sumXLogX(classes)) / this.#total;
  }
}

/** `ones` holds each group's count of rows with the feature set. */
function favouredLabel(groups: readonly Group[], ones: readonly number[]): number {
  const inContext = (wanted: number, rows: (index: number) => number): number =>
    sum(groups.map(({ context, weight }, index) => context === wanted ? weight * rows(index) : 0));
  const shares = groups.map(({ context }) =>
    inContext(context, (index) => ones[index]!) /
    inContext(context, (index) => groups[index]!.rowCount)
  );
  const excess = (wanted: number): number =>
    sum(
      groups.map(({ label, weight, rowCount }, index) =>
        label === wanted ? weight * (ones[index]! - shares[index]! * rowCount) : 0
      ),
    );
  return minBy(groups, ({ label }) => -excess(label))!.label;
}

/**
 * Picks up to `count` features. The first tells most about the label; each later one has the
 * greatest least I(feature; label | picked) over those picked. Constant features are never picked.
 */
export function selectFeatures(
  groups: readonly Group[],
  featureCount: number,
  count: number,
): SelectedFeature[] {
  const features = Array.from({ length: featureCount }, (_, feature) => feature);
  const entropy = new Entropy(groups, features);
  const givenOne = features.map((feature) => entropy.given(feature));
  const givenNone = entropy.given();
  const scores = givenOne.map((left) => givenNone - left);
  const comparedWith = features.map(() => 0);
  const picks: SelectedFeature[] = [];
  while (picks.length < count) {
    let best: Omit<SelectedFeature, "favoured"> | null = null;
    for (const feature of features) {
      // A score only falls, so it is brought up to date only while it could still win.
      const toBeat: number = best?.information ?? MIN_INFORMATION;
      while (scores[feature]! > toBeat && comparedWith[feature]! < picks.length) {
        const picked = picks[comparedWith[feature]!++]!.feature;
        scores[feature] = Math.min(
          scores[feature]!,
          givenOne[picked]! - entropy.given(feature, picked),
        );
      }
      if (scores[feature]! > toBeat) best = { feature, information: scores[feature]! };
    }
    if (best === null) break;
    picks.push({ ...best, favoured: favouredLabel(groups, entropy.ones[best.feature]!) });
  }
  return picks;
}
