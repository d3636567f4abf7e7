import assert from "node:assert/strict";
import { REGION_NAMES, regionsOf } from "../../src/relations/calculi/regions.ts";
import { hideUnseen, RelationEncoder } from "../../src/relations/calculi/relation_encoder.ts";
import { relationSpace } from "../../src/relations/calculi/relation_space.ts";
import { robotSpec, roleSpace } from "../../src/relations/calculi/roles.ts";
import { FIELD } from "./play.ts";

/** A drives at the ball on its kicker; B stands behind it. */
function encoder() {
  const ball = { name: "ball", kind: "mover", radius: 0.02, zones: [] } as const;
  const bodies = [robotSpec("A", "ssl"), robotSpec("B", "ssl"), ball];
  const result = new RelationEncoder(relationSpace(bodies, REGION_NAMES, 12, 0.1));
  const still = { present: true, y: 0, vx: 0, vy: 0, heading: 0 };
  Object.assign(result.bodies[0]!, still, { x: 2, vx: 1 });
  Object.assign(result.bodies[1]!, still, { x: -4 });
  Object.assign(result.bodies[2]!, still, { x: 2.12, heading: NaN });
  return result;
}

function holding(relations: RelationEncoder) {
  relations.encode(regionsOf(FIELD));
  const bits = relations.bits();
  return relations.bitNames().filter((_, bit) => (bits[bit >>> 5]! >>> bit) & 1);
}

Deno.test("the bit vector names what holds, for both orders of a pair", () => {
  const names = holding(encoder());
  for (
    const name of [
      "s0(A, ball)",
      "s6(A, B)",
      "s0(B, A)",
      "towards(A, ball)",
      "away(A, B)",
      "steady(B, A)",
      "faster(A, B)",
      "slower(B, A)",
      "pp(ball, A's kicking range)",
      "dr(ball, B's kicking range)",
      "pp(B, own defence area)",
      "pp(A, far half)",
    ]
  ) {
    assert.ok(names.includes(name), name);
  }
  assert.ok(!names.includes("away(A, ball)"));
});

Deno.test("every relation has a name of its own, and none is of a body with itself", () => {
  for (const league of ["ssl", "sim2d"] as const) {
    const { relations } = roleSpace(league, 12);
    assert.equal(new Set(relations.map(({ name }) => name)).size, relations.length);
    assert.ok(relations.every(({ calculus, k, l }) => calculus === "region" || k !== l));
  }
});

Deno.test("the perception filter clears the relations of what lies outside the view", () => {
  const relations = encoder();
  hideUnseen(relations.bodies, 1, 90);
  const names = holding(relations);
  assert.deepEqual(names.filter((name) => name.includes("B")), []);
  assert.ok(names.includes("s0(A, ball)") && names.includes("pp(A, far half)"));
});
