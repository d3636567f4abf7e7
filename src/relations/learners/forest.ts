/** Boosted decision trees over relations: the stored form, and its evaluation. */

/**
 * A complete binary tree in breadth-first order: node n has the children 2n + 1 and 2n + 2. With
 * no links to follow, no file can make a walk loop.
 */
export interface Tree {
  /** The input that each inner node asks about. */
  readonly inputs: readonly number[];
  /** Bit v is set where the value v leads to the second child. */
  readonly masks: readonly number[];
  /** What each leaf adds to the log-odds. */
  readonly leaves: readonly number[];
}

export interface Forest {
  /** The log-odds before any tree. */
  readonly bias: number;
  readonly trees: readonly Tree[];
}

// Format
/** A node's input, then its mask's low and high word. */
const NODE_LENGTH = 3;
const WORD = 2 ** 32;

/** Trees laid out for speed. */
export class CompiledTrees {
  readonly #nodes: Int32Array;
  readonly #leaves: Float32Array;
  readonly #innerCounts: readonly number[];

  constructor(trees: readonly Tree[]) {
    this.#innerCounts = trees.map(({ inputs }) => inputs.length);
    this.#leaves = Float32Array.from(trees.flatMap(({ leaves }) => leaves));
    this.#nodes = Int32Array.from(
      trees.flatMap(({ inputs, masks }) =>
        masks.flatMap((mask, node) => [inputs[node]!, mask % WORD, Math.floor(mask / WORD)])
      ),
    );
  }

  /** Adds the trees' log-odds to the first `count` scores, for rows of `width` values each. */
  addTo(scores: Float64Array, rows: Uint8Array, width: number, count: number): void {
    const nodes = this.#nodes, leaves = this.#leaves;
    let firstNode = 0, firstLeaf = 0;
    // Tree by tree, so that each is fetched from memory once for all the rows.
    for (const innerCount of this.#innerCounts) {
      for (let row = 0, offset = 0; row < count; row++, offset += width) {
        let node = 0;
        while (node < innerCount) {
          const at = firstNode + node * NODE_LENGTH;
          const value = rows[offset + nodes[at]!]!;
          node = 2 * node + 1 + ((nodes[at + 1 + (value >>> 5)]! >>> value) & 1);
        }
        scores[row]! += leaves[firstLeaf + node - innerCount]!;
      }
      firstNode += innerCount * NODE_LENGTH;
      firstLeaf += innerCount + 1;
    }
  }
}
