/** The set distance in the SIMD kernel, in plain TypeScript and in SciPy. */
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Random } from "../../../src/core/random.ts";
import { ZERO } from "../../../src/core/vec.ts";
import { SetComparer } from "../../../src/plays/distance/set_distance.ts";
import { packSet, type PlainSet, plainSetDistance } from "../../../test/support/plain_distance.ts";
import type { Row } from "../row.ts";

const TRAJECTORIES = 5;
const POINTS = 30;
const TARGET_RATIO = 5;
/** Metres. The first is above any distance on the field, so that nothing can be pruned. */
const PENALTIES = { "nothing pruned": 20, "a runner's penalty, so pruned": 1.1 };
const SCIPY_SCRIPT = fileURLToPath(new URL("../scipy_distance.py", import.meta.url));

function drawSet(penalty: number, random: Random): PlainSet {
  const agents = Array.from({ length: TRAJECTORIES }, () => {
    const x = random.between(0, 5), y = random.between(-3, 3);
    const dx = random.normal(0.08), dy = random.normal(0.08);
    const points = Array.from(
      { length: POINTS },
      (_, at) => ({ x: x + dx * at, y: y + dy * at, time: at / POINTS, weight: 1 }),
    );
    return { points, penalty };
  });
  return { spot: ZERO, receiver: -1, agents };
}

/** Microseconds a call, in the best of several rounds. */
function timeOf(work: () => unknown, calls: number): number {
  const rounds = Array.from({ length: 7 }, () => {
    const began = performance.now();
    for (let call = 0; call < calls; call++) work();
    return 1000 * (performance.now() - began) / calls;
  });
  return Math.min(...rounds);
}

function scipyLine(sets: readonly PlainSet[], expectedTotal: number): string {
  const input = JSON.stringify(
    sets.map(({ agents }) => agents.map(({ points }) => points.map((p) => [p.x, p.y, p.time]))),
  );
  for (const python of ["python3", "/usr/bin/python3"]) {
    const { status, stdout } = spawnSync(python, [SCIPY_SCRIPT], { input, encoding: "utf8" });
    if (status !== 0) continue;
    const { seconds, total } = JSON.parse(stdout);
    if (Math.abs(total / expectedTotal - 1) > 1e-6) throw new Error("SciPy's distance differs.");
    return `SciPy ${(1e6 * seconds).toFixed(0)} µs`;
  }
  return "no Python with SciPy was found";
}

export function measure(): Row[] {
  const comparer = new SetComparer();
  return Object.entries(PENALTIES).map(([name, penalty], index) => {
    const random = new Random(1);
    const a = drawSet(penalty, random), b = drawSet(penalty, random);
    const packedA = packSet(a), packedB = packSet(b);
    const kernel = timeOf(() => comparer.compare(packedA, packedB), 2000);
    const plain = timeOf(() => plainSetDistance(a, b), 200);
    const total = plainSetDistance(a, b) ** 2 * 2 * TRAJECTORIES * penalty ** 2;
    const scipy = index === 0 ? `; ${scipyLine([a, b], total)}` : "";
    return {
      work: `Set distance: ${TRAJECTORIES} trajectories of ${POINTS} points with the flip, ${name}`,
      measured: `${kernel.toFixed(1)} µs, ${(plain / kernel).toFixed(1)} times faster`,
      baseline: `plain TypeScript ${plain.toFixed(0)} µs${scipy}`,
      target: { text: `${TARGET_RATIO} times faster`, met: plain >= TARGET_RATIO * kernel },
    };
  });
}
