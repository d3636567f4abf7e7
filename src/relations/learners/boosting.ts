/** Gradient boosting for one yes-or-no question. */
import type { Random } from "../../core/random.ts";
import { logistic } from "../../core/statistics.ts";
import { clamp } from "../../core/vec.ts";
import { CompiledTrees, type Forest, type Tree } from "./forest.ts";
import { type Table, TreeGrower, type TreeSettings } from "./tree_grower.ts";

export interface ForestSettings extends TreeSettings {
  readonly trees: number;
  /** About how many rows each tree is fitted to. */
  readonly rowsPerTree: number;
}

// Tuning
/** The longest step in log-odds. Newton's steps overshoot where one answer is rare. */
const MAX_LEAF = 1.5;

/** `answers` holds 1 or 0 for each row. A row of weight 0 is left out. */
export function fitForest(
  table: Table,
  answers: Uint8Array,
  weights: Float64Array,
  settings: ForestSettings,
  random: Random,
): Forest {
  const count = answers.length;
  let yes = 0, no = 0;
  weights.forEach((weight, row) => answers[row] === 1 ? yes += weight : no += weight);
  const bias = Math.log((yes + 0.5) / (no + 0.5));
  const trees: Tree[] = [];
  if (yes === 0 || no === 0) return { bias, trees };

  const scores = new Float64Array(count).fill(bias);
  const grower = new TreeGrower(table, settings);
  const members = new Int32Array(count);
  while (trees.length < settings.trees) {
    differentiate(scores, answers, weights, grower.derivatives);
    const drawn = drawRows(grower.derivatives, settings.rowsPerTree, members, random);
    const grown = grower.grow(drawn);
    if (grown.masks[0] === 0) break;
    const leaves = grown.leaves.map((leaf) => clamp(leaf, -MAX_LEAF, MAX_LEAF));
    trees.push({ ...grown, leaves });
    new CompiledTrees(trees.slice(-1)).addTo(scores, table.rows, table.width, count);
  }
  return { bias, trees };
}

/** The slope and the curvature of each row's log loss. */
function differentiate(
  scores: Float64Array,
  answers: Uint8Array,
  weights: Float64Array,
  derivatives: Float64Array,
): void {
  for (let row = 0; row < scores.length; row++) {
    const probability = logistic(scores[row]!);
    derivatives[2 * row] = weights[row]! * (probability - answers[row]!);
    derivatives[2 * row + 1] = weights[row]! * probability * (1 - probability);
  }
}

/** Draws rows in proportion to their error, and scales their derivatives to make up for it. */
function drawRows(
  derivatives: Float64Array,
  wanted: number,
  members: Int32Array,
  random: Random,
): Int32Array {
  let totalError = 0;
  for (let row = 0; row < members.length; row++) totalError += Math.abs(derivatives[2 * row]!);
  let drawn = 0;
  for (let row = 0; row < members.length; row++) {
    const chance = Math.min(1, Math.abs(derivatives[2 * row]!) * wanted / totalError);
    if (!random.chance(chance)) continue;
    derivatives[2 * row]! /= chance;
    derivatives[2 * row + 1]! /= chance;
    members[drawn++] = row;
  }
  return members.subarray(0, drawn);
}
