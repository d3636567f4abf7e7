/** The SIMD kernel and its data layouts. Each call copies its input in, so calls share nothing. */
import type { Vec } from "../../core/vec.ts";
import * as wasm from "./kernel.wasm";

// Format
/** Values in one SIMD vector. Rows are stored in blocks of this many, one field after another. */
const LANES = 4;
const BYTES = Float32Array.BYTES_PER_ELEMENT;

/** A trajectory's point: x, y, time as a length, and the square of its weight. */
export const POINT_FIELDS = 4;
/**
 * What a role does at one stage of a play: x, y, x and y velocity, the cost of a unit of squared
 * error in position and in velocity, and the cost of an exact fit.
 */
export const STAGE_FIELDS = 7;
/**
 * A robot as seen: x, y, x and y velocity, how surprising those are with no play in mind, and the
 * lowest cost that it can give a role.
 */
export const SEEN_FIELDS = 6;

const heap = new Float32Array((wasm.memory as WebAssembly.Memory).buffer);

function blocksOf(rows: number): number {
  return Math.ceil(rows / LANES);
}

/** Where a row's field lies in a packed table. */
export function packedIndex(row: number, field: number, fields: number): number {
  return (row - row % LANES) * fields + field * LANES + row % LANES;
}

/** Packs `rows` rows. The last is repeated to fill its block, which changes no distance. */
export function pack(
  rows: number,
  fields: number,
  rowAt: (row: number) => readonly number[],
): Float32Array {
  const packed = new Float32Array(blocksOf(rows) * LANES * fields);
  for (let row = 0; row * fields < packed.length; row++) {
    const values = rowAt(Math.min(row, rows - 1));
    for (let field = 0; field < fields; field++) {
      packed[packedIndex(row, field, fields)] = values[field]!;
    }
  }
  return packed;
}

/** How one set of trajectories is laid over another: y times `side`, and then a shift. */
export interface Overlay {
  readonly side: 1 | -1;
  readonly shift: Vec;
}

/**
 * Lowers each entry of `table`, row by row, to the squared Hausdorff distance between a trajectory
 * of `rows` and a placed one of `columns`. All trajectories have the same number of points.
 */
export function lowerToHausdorff(
  rows: readonly Float32Array[],
  columns: readonly Float32Array[],
  { side, shift }: Overlay,
  table: Float64Array,
): void {
  const entries = rows.length * columns.length;
  if (entries === 0) return;
  const size = rows[0]!.length;
  const blocks = size / (LANES * POINT_FIELDS);
  const columnsAt = rows.length * size;
  const tableAt = columnsAt + columns.length * size;
  for (let row = 0; row < rows.length; row++) heap.set(rows[row]!, row * size);
  for (let at = 0; at < columns.length; at++) heap.set(columns[at]!, columnsAt + at * size);
  for (let entry = 0; entry < entries; entry++) heap[tableAt + entry] = table[entry]!;
  wasm.placePoints(columnsAt * BYTES, columns.length * blocks, side, shift.x, shift.y);
  wasm.hausdorffTable(0, rows.length, columnsAt * BYTES, columns.length, blocks, tableAt * BYTES);
  for (let entry = 0; entry < entries; entry++) table[entry] = heap[tableAt + entry]!;
}

/** One robot's part in a play. */
export interface RoleStages {
  readonly stages: Float32Array;
  /** How far it moves for each metre that the spot moves. */
  readonly follow: number;
  /** The most that it can count against the play. */
  readonly ceiling: number;
}

/**
 * Writes to `costs`, for each stage, the sum over the roles of the best-fitting robot's cost.
 * `spotShift` is how far the spot lies from the usual one.
 */
export function stageCosts(
  roles: readonly RoleStages[],
  spotShift: Vec,
  robots: Float32Array,
  costs: Float64Array,
): void {
  const blocks = blocksOf(costs.length);
  const robotsAt = blocks * LANES;
  const stagesAt = robotsAt + blocksOf(robots.length) * LANES;
  heap.fill(0, 0, robotsAt);
  heap.set(robots, robotsAt);
  const count = robots.length / SEEN_FIELDS;
  for (const { stages, follow, ceiling } of roles) {
    heap.set(stages, stagesAt);
    const dx = follow * spotShift.x, dy = follow * spotShift.y;
    wasm.addRoleCosts(stagesAt * BYTES, blocks, dx, dy, robotsAt * BYTES, count, ceiling, 0);
  }
  for (let stage = 0; stage < costs.length; stage++) costs[stage] = heap[stage]!;
}
