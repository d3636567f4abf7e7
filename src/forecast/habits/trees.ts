/** Boosted trees that add to each option's log-odds what the general prior has missed. */
import { Random } from "../../core/random.ts";

/** Full binary trees, one after the other, each stored level by level. */
export interface ChoiceTrees {
  /** For each branch: the input that it reads, and the value above which it goes right. */
  readonly inputs: Uint8Array;
  readonly thresholds: Float32Array;
  readonly leaves: Float32Array;
}

export interface TreeCase {
  /** The options' inputs, one option after the other. */
  readonly rows: ArrayLike<number>;
  /** The options' log-odds before the trees. */
  readonly offsets: readonly number[];
  readonly taken: number;
  readonly weight: number;
}

// Format
const DEPTH = 4;
export const LEAF_COUNT: number = 2 ** DEPTH;
export const BRANCH_COUNT: number = LEAF_COUNT - 1;
const BINS = 32;

// Tuning
export const TREE_COUNT = 120;
const LEARNING_RATE = 0.12;
/** Shrinks a leaf that few cases reach. */
const DAMPING = 20;
/** The share of the inputs that each level of a tree may choose from. */
const INPUT_SHARE = 0.15;
/** The thresholds are quantiles of about this many rows. */
const SAMPLED_ROWS = 1000;

export function treeScores(trees: ChoiceTrees, rows: ArrayLike<number>, width: number): number[] {
  const { inputs, thresholds, leaves } = trees;
  const scores = new Array<number>(rows.length / width).fill(0);
  // Tree by tree, so that each is fetched from memory once for all the rows.
  for (let root = 0, leaf = 0; root < inputs.length; root += BRANCH_COUNT, leaf += LEAF_COUNT) {
    for (let option = 0, row = 0; option < scores.length; option++, row += width) {
      let node = 0;
      while (node < BRANCH_COUNT) {
        node = 2 * node + 1 + Number(rows[row + inputs[root + node]!]! > thresholds[root + node]!);
      }
      scores[option]! += leaves[leaf + node - BRANCH_COUNT]!;
    }
  }
  return scores;
}

/** One input of every row. A row is in the first bin whose edge it does not exceed. */
interface BinnedInput {
  readonly edges: Float32Array;
  readonly bins: Uint8Array;
}

function binned(
  cases: readonly TreeCase[],
  count: number,
  width: number,
  input: number,
): BinnedInput {
  const values = new Float32Array(count);
  let next = 0;
  for (const { rows } of cases) {
    for (let at = input; at < rows.length; at += width) values[next++] = rows[at]!;
  }
  const size = Math.min(count, SAMPLED_ROWS);
  const sample = Float32Array.from(
    { length: size },
    (_, at) => values[Math.floor(at * count / size)]!,
  )
    .sort();
  const edges = Float32Array.from(
    { length: BINS },
    (_, bin) => sample[Math.floor((bin + 1) * size / BINS)] ?? Infinity,
  );
  const bins = new Uint8Array(count);
  for (let row = 0; row < count; row++) {
    let bin = 0;
    for (let step = BINS / 2; step >= 1; step >>= 1) {
      if (values[row]! > edges[bin + step - 1]!) bin += step;
    }
    bins[row] = bin;
  }
  return { edges, bins };
}

class TreeBooster {
  readonly trees: ChoiceTrees = {
    inputs: new Uint8Array(TREE_COUNT * BRANCH_COUNT),
    thresholds: new Float32Array(TREE_COUNT * BRANCH_COUNT),
    leaves: new Float32Array(TREE_COUNT * LEAF_COUNT),
  };
  readonly #cases: readonly TreeCase[];
  readonly #columns: readonly BinnedInput[];
  readonly #random = new Random(1);
  /** For each row: its odds so far, the log-likelihood's slope and curvature, and its node. */
  readonly #odds: Float64Array;
  readonly #slopes: Float64Array;
  readonly #curvatures: Float64Array;
  readonly #nodes: Uint8Array;
  /** The slopes and curvatures in each bin of each node of a level, in pairs. */
  readonly #sums = new Float64Array(LEAF_COUNT * BINS);

  constructor(cases: readonly TreeCase[], width: number) {
    this.#cases = cases;
    this.#odds = Float64Array.from(cases.flatMap(({ offsets }) => offsets), Math.exp);
    const count = this.#odds.length;
    this.#columns = Array.from({ length: width }, (_, at) => binned(cases, count, width, at));
    this.#slopes = new Float64Array(count);
    this.#curvatures = new Float64Array(count);
    this.#nodes = new Uint8Array(count);
  }

  grow(tree: number): void {
    this.#measure();
    this.#nodes.fill(0);
    for (let size = 1; size < LEAF_COUNT; size *= 2) {
      this.#split(tree * BRANCH_COUNT + size - 1, size);
    }
    const nodes = this.#nodes, sums = this.#sums.fill(0), odds = this.#odds;
    for (let row = 0; row < nodes.length; row++) {
      sums[2 * nodes[row]!]! += this.#slopes[row]!;
      sums[2 * nodes[row]! + 1]! += this.#curvatures[row]!;
    }
    const leaves = this.trees.leaves.subarray(tree * LEAF_COUNT, (tree + 1) * LEAF_COUNT);
    leaves.set(
      leaves.map((_, at) => LEARNING_RATE * sums[2 * at]! / (sums[2 * at + 1]! + DAMPING)),
    );
    const factors = leaves.map(Math.exp);
    for (let row = 0; row < nodes.length; row++) odds[row]! *= factors[nodes[row]!]!;
  }

  #measure(): void {
    const odds = this.#odds;
    let first = 0;
    for (const { offsets, taken, weight } of this.#cases) {
      const end = first + offsets.length;
      let total = 0;
      for (let row = first; row < end; row++) total += odds[row]!;
      for (let row = first; row < end; row++) {
        const chance = odds[row]! /= total;
        this.#slopes[row] = weight * (Number(row === first + taken) - chance);
        this.#curvatures[row] = weight * chance * (1 - chance);
      }
      first = end;
    }
  }

  #tally(bins: Uint8Array): Float64Array {
    const nodes = this.#nodes, slopes = this.#slopes, curvatures = this.#curvatures;
    const sums = this.#sums.fill(0);
    for (let row = 0; row < nodes.length; row++) {
      const at = 2 * (nodes[row]! * BINS + bins[row]!);
      sums[at]! += slopes[row]!;
      sums[at + 1]! += curvatures[row]!;
    }
    return sums;
  }

  /** Splits the `size` nodes of one level, which are stored from `first` on. */
  #split(first: number, size: number): void {
    const columns = this.#columns;
    // The last bin's edge sends every row left, which is what a node with nothing to gain does.
    const best = Array.from({ length: size }, () => ({ gain: 0, input: 0, bin: BINS - 1 }));
    columns.forEach(({ bins }, input) => {
      if (!this.#random.chance(INPUT_SHARE)) return;
      const sums = this.#tally(bins);
      for (let node = 0; node < size; node++) {
        const { gain, bin } = bestCut(sums.subarray(2 * node * BINS, 2 * (node + 1) * BINS));
        if (gain > best[node]!.gain) best[node] = { gain, input, bin };
      }
    });
    best.forEach(({ input, bin }, node) => {
      this.trees.inputs[first + node] = input;
      this.trees.thresholds[first + node] = columns[input]!.edges[bin]!;
    });
    const nodes = this.#nodes;
    const chosen = best.map(({ input }) => columns[input]!.bins);
    for (let row = 0; row < nodes.length; row++) {
      const node = nodes[row]!;
      nodes[row] = 2 * node + Number(chosen[node]![row]! > best[node]!.bin);
    }
  }
}

function bestCut(sums: Float64Array): { gain: number; bin: number } {
  let slope = 0, curvature = 0;
  for (let bin = 0; bin < BINS; bin++) {
    slope += sums[2 * bin]!;
    curvature += sums[2 * bin + 1]!;
  }
  const best = { gain: 0, bin: BINS - 1 };
  let leftSlope = 0, leftCurvature = 0;
  for (let bin = 0; bin < BINS - 1; bin++) {
    leftSlope += sums[2 * bin]!;
    leftCurvature += sums[2 * bin + 1]!;
    const gain = leftSlope ** 2 / (leftCurvature + DAMPING) +
      (slope - leftSlope) ** 2 / (curvature - leftCurvature + DAMPING) -
      slope ** 2 / (curvature + DAMPING);
    if (gain > best.gain) {
      best.gain = gain;
      best.bin = bin;
    }
  }
  return best;
}

/** The same cases give the same trees. */
export function growChoiceTrees(cases: readonly TreeCase[], width: number): ChoiceTrees {
  const booster = new TreeBooster(cases, width);
  for (let tree = 0; tree < TREE_COUNT; tree++) booster.grow(tree);
  return booster.trees;
}
