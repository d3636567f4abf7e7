/** Minimum-cost assignment of rows to columns, by shortest augmenting paths. */

// Limits
/** Stands in for a forbidden pair: above any real cost, and small enough to keep sums precise. */
const FORBIDDEN = 1e9;

/** Keeps its working space between problems, for callers that solve many small ones. */
export class AssignmentSolver {
  /** After `solve`, each row's column. */
  readonly columnOf: Int32Array;
  readonly #rowOf: Int32Array;
  readonly #previous: Int32Array;
  readonly #reached: Uint8Array;
  readonly #slack: Float64Array;
  readonly #rowPrice: Float64Array;
  readonly #columnPrice: Float64Array;

  constructor(maxColumns: number) {
    this.columnOf = new Int32Array(maxColumns);
    this.#rowOf = new Int32Array(maxColumns);
    this.#previous = new Int32Array(maxColumns);
    this.#reached = new Uint8Array(maxColumns);
    this.#slack = new Float64Array(maxColumns);
    this.#rowPrice = new Float64Array(maxColumns);
    this.#columnPrice = new Float64Array(maxColumns);
  }

  /** The least total of finite `costs`, given row by row, with no more rows than columns. */
  solve(costs: Float64Array, rows: number, columns: number): number {
    for (let column = 0; column < columns; column++) {
      this.#rowOf[column] = -1;
      this.#columnPrice[column] = 0;
    }
    for (let row = 0; row < rows; row++) this.#place(row, costs, columns);
    let total = 0;
    for (let row = 0; row < rows; row++) total += costs[row * columns + this.columnOf[row]!]!;
    return total;
  }

  /** Gives one more row a column, moving the rows before it along the cheapest chain. */
  #place(newRow: number, costs: Float64Array, columns: number): void {
    const rowOf = this.#rowOf, previous = this.#previous, reached = this.#reached;
    const slack = this.#slack, rowPrice = this.#rowPrice, columnPrice = this.#columnPrice;
    for (let column = 0; column < columns; column++) {
      reached[column] = 0;
      slack[column] = Infinity;
    }
    rowPrice[newRow] = 0;
    let last = -1;
    let chainCost = 0;
    for (let row = newRow; row >= 0; row = rowOf[last]!) {
      const offset = chainCost - rowPrice[row]!;
      chainCost = Infinity;
      for (let column = 0; column < columns; column++) {
        if (reached[column]) continue;
        const cost = offset + costs[row * columns + column]! - columnPrice[column]!;
        if (cost < slack[column]!) {
          slack[column] = cost;
          previous[column] = row;
        }
        if (slack[column]! < chainCost) {
          chainCost = slack[column]!;
          last = column;
        }
      }
      reached[last] = 1;
    }
    rowPrice[newRow] = chainCost;
    for (let column = 0; column < columns; column++) {
      if (!reached[column] || column === last) continue;
      const saving = chainCost - slack[column]!;
      rowPrice[rowOf[column]!]! += saving;
      columnPrice[column]! -= saving;
    }
    for (let row = -1; row !== newRow;) {
      row = previous[last]!;
      const vacated = this.columnOf[row]!;
      rowOf[last] = row;
      this.columnOf[row] = last;
      last = vacated;
    }
  }
}

/**
 * Pairs as many rows with columns as possible, at the least total cost. Gives each row's column, or
 * null for a row left over. A pair whose cost is not finite is never made.
 */
export function assign<Row, Column>(
  rows: readonly Row[],
  columns: readonly Column[],
  cost: (row: Row, column: Column) => number,
): (Column | null)[] {
  const width = Math.max(rows.length, columns.length);
  const costs = new Float64Array(rows.length * width).fill(FORBIDDEN);
  rows.forEach((row, r) =>
    columns.forEach((column, c) => {
      const value = cost(row, column);
      if (Number.isFinite(value)) costs[r * width + c] = Math.min(value, FORBIDDEN);
    })
  );
  const solver = new AssignmentSolver(width);
  solver.solve(costs, rows.length, width);
  return rows.map((_, r) => {
    const c = solver.columnOf[r]!;
    return costs[r * width + c]! < FORBIDDEN ? columns[c]! : null;
  });
}
