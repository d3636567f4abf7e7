/**
 * The playbook's inner loops, in AssemblyScript with SIMD. `tools/build_kernel.ts` compiles this to
 * `src/plays/distance/kernel.wasm`; `kernel.ts` there describes the layouts. It keeps no state.
 */

const FLOAT: usize = 4;
const VECTOR: usize = 16;
/** Four points: their x, y, time and squared weight. */
const POINT_BLOCK: usize = 4 * VECTOR;
/** Four stages of one role: x, y, x and y velocity, two precisions and a constant. */
const STAGE_BLOCK: usize = 7 * VECTOR;
/** x, y, x and y velocity, surprise, lowest cost. */
const ROBOT: usize = 6 * FLOAT;

function square(a: v128): v128 {
  return f32x4.mul(a, a);
}

function squaredGap(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return f32x4.add(square(f32x4.sub(ax, bx)), square(f32x4.sub(ay, by)));
}

function highest(a: v128): f32 {
  const pairs = f32x4.pmax(a, f32x4.shuffle(a, a, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2)), 0);
}

/** The lowest lane of each of four vectors. */
function lowestOfEach(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = f32x4.pmin(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(a, b, 2, 6, 3, 7));
  const cd = f32x4.pmin(f32x4.shuffle(c, d, 0, 4, 1, 5), f32x4.shuffle(c, d, 2, 6, 3, 7));
  return f32x4.pmin(f32x4.shuffle(ab, cd, 0, 1, 4, 5), f32x4.shuffle(ab, cd, 2, 3, 6, 7));
}

/** Squared distances from one point to the four in a block. */
function gapsTo(point: usize, x: v128, y: v128, time: v128): v128 {
  const inPlane = squaredGap(v128.load32_splat(point), v128.load32_splat(point, VECTOR), x, y);
  return f32x4.add(inPlane, square(f32x4.sub(v128.load32_splat(point, 2 * VECTOR), time)));
}

/**
 * The squared, weighted Hausdorff distance, or `limit` if that is less. One pass gives both
 * directions. The worst point so far is a lower bound, so it stops once that reaches the limit.
 */
function hausdorff(a: usize, b: usize, size: usize, limit: f32, nearest: usize): f32 {
  const far = f32x4.splat(Infinity);
  for (let at: usize = 0; at < size; at += POINT_BLOCK) v128.store(nearest + at, far);
  let worst = f32x4.splat(0);
  for (let block = a; block < a + size; block += POINT_BLOCK) {
    let first = far, second = far, third = far, fourth = far;
    for (let at: usize = 0; at < size; at += POINT_BLOCK) {
      const x = v128.load(b + at), y = v128.load(b + at, VECTOR);
      const time = v128.load(b + at, 2 * VECTOR);
      const p = gapsTo(block, x, y, time), q = gapsTo(block + FLOAT, x, y, time);
      const r = gapsTo(block + 2 * FLOAT, x, y, time), s = gapsTo(block + 3 * FLOAT, x, y, time);
      first = f32x4.pmin(first, p);
      second = f32x4.pmin(second, q);
      third = f32x4.pmin(third, r);
      fourth = f32x4.pmin(fourth, s);
      const least = f32x4.pmin(f32x4.pmin(p, q), f32x4.pmin(r, s));
      v128.store(nearest + at, f32x4.pmin(v128.load(nearest + at), least));
    }
    const gaps = lowestOfEach(first, second, third, fourth);
    worst = f32x4.pmax(worst, f32x4.mul(gaps, v128.load(block, 3 * VECTOR)));
    if (highest(worst) >= limit) return limit;
  }
  for (let at: usize = 0; at < size; at += POINT_BLOCK) {
    worst = f32x4.pmax(worst, f32x4.mul(v128.load(nearest + at), v128.load(b + at, 3 * VECTOR)));
  }
  return min(highest(worst), limit);
}

/** Multiplies every point's y by `side`, then shifts it. */
export function placePoints(points: usize, blocks: usize, side: f32, dx: f32, dy: f32): void {
  for (let at = points; at < points + blocks * POINT_BLOCK; at += POINT_BLOCK) {
    v128.store(at, f32x4.add(v128.load(at), f32x4.splat(dx)));
    const y = f32x4.mul(v128.load(at, VECTOR), f32x4.splat(side));
    v128.store(at, f32x4.add(y, f32x4.splat(dy)), VECTOR);
  }
}

/** Lowers each entry of a table of limits to the distance between its row and its column. */
export function hausdorffTable(
  rows: usize,
  rowCount: usize,
  columns: usize,
  columnCount: usize,
  blocks: usize,
  table: usize,
): void {
  const size = blocks * POINT_BLOCK;
  const scratch = table + rowCount * columnCount * FLOAT;
  for (let row: usize = 0; row < rowCount; row++) {
    for (let column: usize = 0; column < columnCount; column++) {
      const entry = table + (row * columnCount + column) * FLOAT;
      const a = rows + row * size, b = columns + column * size;
      store<f32>(entry, hausdorff(a, b, size, load<f32>(entry), scratch));
    }
  }
}

/** Adds to each stage's total the cost of the robot that fits one role best, up to `ceiling`. */
export function addRoleCosts(
  stages: usize,
  blocks: usize,
  dx: f32,
  dy: f32,
  robots: usize,
  robotCount: usize,
  ceiling: f32,
  totals: usize,
): void {
  for (let block: usize = 0; block < blocks; block++) {
    const at = stages + block * STAGE_BLOCK;
    const x = f32x4.add(v128.load(at), f32x4.splat(dx));
    const y = f32x4.add(v128.load(at, VECTOR), f32x4.splat(dy));
    const vx = v128.load(at, 2 * VECTOR), vy = v128.load(at, 3 * VECTOR);
    const placePrecision = v128.load(at, 4 * VECTOR), pacePrecision = v128.load(at, 5 * VECTOR);
    const exactFit = v128.load(at, 6 * VECTOR);
    let best = f32x4.splat(ceiling);
    for (let robot = robots; robot < robots + robotCount * ROBOT; robot += ROBOT) {
      const place = squaredGap(v128.load32_splat(robot), v128.load32_splat(robot, FLOAT), x, y);
      const robotVx = v128.load32_splat(robot, 2 * FLOAT);
      const pace = squaredGap(robotVx, v128.load32_splat(robot, 3 * FLOAT), vx, vy);
      const misfit = f32x4.add(f32x4.mul(place, placePrecision), f32x4.mul(pace, pacePrecision));
      const cost = f32x4.add(misfit, f32x4.sub(exactFit, v128.load32_splat(robot, 4 * FLOAT)));
      best = f32x4.pmin(best, f32x4.pmax(cost, v128.load32_splat(robot, 5 * FLOAT)));
    }
    const total = totals + block * VECTOR;
    v128.store(total, f32x4.add(v128.load(total), best));
  }
}
