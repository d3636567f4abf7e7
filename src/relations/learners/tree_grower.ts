import type { Tree } from "./forest.ts";

/** Cases by inputs, one byte each. */
export interface Table {
  readonly rows: Uint8Array;
  readonly width: number;
  /** How many values, "none" included, each input can take. Inputs beyond these are not used. */
  readonly valueCounts: readonly number[];
}

export interface TreeSettings {
  readonly depth: number;
  /** The share of each Newton step that is taken. */
  readonly rate: number;
  /** Added to the curvature of every leaf, which draws leaves with little evidence towards 0. */
  readonly caution: number;
  /** What a split must gain for each value of its input, since more values fit more noise. */
  readonly gainPerValue: number;
}

interface Split {
  input: number;
  mask: number;
  gain: number;
}

/** Grows one regression tree by Newton steps, from histograms of the loss's derivatives. */
export class TreeGrower {
  /** For each row in turn, the slope and the curvature of its loss. Fill before `grow`. */
  readonly derivatives: Float64Array;
  readonly #table: Table;
  readonly #settings: TreeSettings;
  /** Where each input's pairs of sums start in a histogram. */
  readonly #starts: Int32Array;
  /** One for each level, reused from tree to tree. */
  readonly #histograms: Float64Array[];

  constructor(table: Table, settings: TreeSettings) {
    this.#table = table;
    this.#settings = settings;
    this.derivatives = new Float64Array(2 * table.rows.length / table.width);
    let size = 0;
    this.#starts = Int32Array.from(table.valueCounts, (count) => (size += 2 * count) - 2 * count);
    this.#histograms = Array.from({ length: settings.depth }, () => new Float64Array(size));
  }

  /** Reorders `members`, the rows to fit. */
  grow(members: Int32Array): Tree {
    const { depth, rate } = this.#settings;
    const innerCount = 2 ** depth - 1;
    const inputs = Array<number>(innerCount).fill(0);
    const masks = Array<number>(innerCount).fill(0);
    const leaves = Array<number>(innerCount + 1).fill(0);
    const visit = (node: number, level: number, rows: Int32Array, sums: Float64Array): void => {
      const split = level < depth ? this.#bestSplit(sums) : null;
      if (split === null) {
        // An empty mask sends every row to the first child, and so on down to one leaf.
        const leaf = (node + 1) * 2 ** (depth - level) - 1 - innerCount;
        leaves[leaf] = Math.fround(rate * this.#step(rows));
        return;
      }
      inputs[node] = split.input;
      masks[node] = split.mask;
      const sides = this.#partition(rows, split);
      const small = sides[0].length <= sides[1].length ? 0 : 1;
      // Only the smaller side is summed; the other is the rest.
      const smallSums = this.#histograms[level + 1];
      if (smallSums !== undefined) {
        this.#sum(sides[small], smallSums);
        for (let bin = 0; bin < sums.length; bin++) sums[bin]! -= smallSums[bin]!;
      }
      visit(2 * node + 1 + small, level + 1, sides[small], smallSums ?? sums);
      visit(2 * node + 2 - small, level + 1, sides[1 - small]!, sums);
    };
    this.#sum(members, this.#histograms[0]!);
    visit(0, 0, members, this.#histograms[0]!);
    return { inputs, masks, leaves };
  }

  #step(members: Int32Array): number {
    let slope = 0, curvature = this.#settings.caution;
    for (const row of members) {
      slope += this.derivatives[2 * row]!;
      curvature += this.derivatives[2 * row + 1]!;
    }
    return -slope / curvature;
  }

  #sum(members: Int32Array, sums: Float64Array): void {
    const { rows, width } = this.#table, { derivatives } = this;
    const starts = this.#starts;
    sums.fill(0);
    for (let index = 0; index < members.length; index++) {
      const row = members[index]!, offset = row * width;
      const slope = derivatives[2 * row]!, curvature = derivatives[2 * row + 1]!;
      for (let input = 0; input < starts.length; input++) {
        const bin = starts[input]! + 2 * rows[offset + input]!;
        sums[bin]! += slope;
        sums[bin + 1]! += curvature;
      }
    }
  }

  /** With an input's values in order of their step, the best subset is a run from one end. */
  #bestSplit(sums: Float64Array): Split | null {
    const { caution, gainPerValue } = this.#settings;
    // Twice the loss that a leaf with these sums saves.
    const worth = (slope: number, curvature: number): number =>
      slope * slope / (curvature + caution);
    const best = { input: 0, mask: 0, gain: 0 };
    const order: number[] = [], steps: number[] = [];
    this.#table.valueCounts.forEach((valueCount, input) => {
      const start = this.#starts[input]!;
      let slope = 0, curvature = 0;
      for (let value = 0; value < valueCount; value++) {
        slope += sums[start + 2 * value]!;
        curvature += sums[start + 2 * value + 1]!;
        const step = sums[start + 2 * value]! / (sums[start + 2 * value + 1]! + caution);
        let place = value;
        for (; place > 0 && steps[place - 1]! > step; place--) {
          steps[place] = steps[place - 1]!;
          order[place] = order[place - 1]!;
        }
        steps[place] = step;
        order[place] = value;
      }
      const unsplit = worth(slope, curvature) + gainPerValue * valueCount;
      let runSlope = 0, runCurvature = 0;
      for (let place = 0; place < valueCount - 1; place++) {
        runSlope += sums[start + 2 * order[place]!]!;
        runCurvature += sums[start + 2 * order[place]! + 1]!;
        const gain = worth(runSlope, runCurvature) +
          worth(slope - runSlope, curvature - runCurvature) - unsplit;
        if (gain <= best.gain) continue;
        best.gain = gain;
        best.input = input;
        best.mask = 0;
        for (let taken = 0; taken <= place; taken++) best.mask += 2 ** order[taken]!;
      }
    });
    return best.mask === 0 ? null : best;
  }

  #partition(members: Int32Array, { input, mask }: Split): [Int32Array, Int32Array] {
    const { rows, width, valueCounts } = this.#table;
    const goesSecond = new Uint8Array(valueCounts[input]!).map((_, v) => (mask / 2 ** v) % 2);
    let firstCount = 0;
    for (let index = 0; index < members.length; index++) {
      const row = members[index]!;
      if (goesSecond[rows[row * width + input]!] === 1) continue;
      members[index] = members[firstCount]!;
      members[firstCount++] = row;
    }
    return [members.subarray(0, firstCount), members.subarray(firstCount)];
  }
}
