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
  /** The label whose share grows most where the feature is set. */
  readonly favoured: number;
}

// Tuning
/** A feature that adds fewer bits than this is not worth keeping. */
const MIN_INFORMATION = 1e-4;

export function wordsFor(rowCount: number): number {
  return Math.ceil(rowCount / 32);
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

function sumXLogX(tables: readonly (readonly number[])[]): number {
  let total = 0;
  tables.forEach((cells) => cells.forEach((x) => total += x > 0 ? x * Math.log2(x) : 0));
  return total;
}

/** H(label | context, cell), where `cellsOf` splits each group's rows into up to four cells. */
function entropy(groups: readonly Group[], cellsOf: (index: number) => number[]): number {
  const contexts: number[][] = [], classes: number[][] = [];
  const contextCount = groups.reduce((count, { context }) => Math.max(count, context + 1), 0);
  let total = 0;
  groups.forEach(({ label, context, weight, rowCount }, index) => {
    const inContext = contexts[context] ??= [0, 0, 0, 0];
    const inClass = classes[label * contextCount + context] ??= [0, 0, 0, 0];
    total += weight * rowCount;
    cellsOf(index).forEach((count, cell) => {
      inContext[cell]! += weight * count;
      inClass[cell]! += weight * count;
    });
  });
  const marginal = sumXLogX(contexts), joint = sumXLogX(classes);
  return (marginal - joint) / total;
}

/** `ones` holds each group's count of rows with the feature set. */
function favouredLabel(groups: readonly Group[], ones: readonly number[]): number {
  const share = sum(groups.map(({ weight }, index) => weight * ones[index]!)) /
    sum(groups.map(({ weight, rowCount }) => weight * rowCount));
  const excess = (wanted: number): number =>
    sum(
      groups.map(({ label, weight, rowCount }, index) =>
        label === wanted ? weight * (ones[index]! - share * rowCount) : 0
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
  const ones = features.map((feature) => groups.map((g) => rowsWithBoth(g, feature, feature)));
  const givenOne = ones.map((set) =>
    entropy(groups, (g) => [set[g]!, groups[g]!.rowCount - set[g]!])
  );
  const givenTwo = (a: number, b: number): number =>
    entropy(groups, (g) => {
      const both = rowsWithBoth(groups[g]!, a, b);
      const onlyA = ones[a]![g]! - both, onlyB = ones[b]![g]! - both;
      return [both, onlyA, onlyB, groups[g]!.rowCount - both - onlyA - onlyB];
    });
  const givenNone = entropy(groups, (g) => [groups[g]!.rowCount]);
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
        scores[feature] = Math.min(scores[feature]!, givenOne[picked]! - givenTwo(feature, picked));
      }
      if (scores[feature]! > toBeat) best = { feature, information: scores[feature]! };
    }
    if (best === null) break;
    picks.push({ ...best, favoured: favouredLabel(groups, ones[best.feature]!) });
  }
  return picks;
}
