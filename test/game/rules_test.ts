/**
 * The figures of the league's 2026 rules, written out again. The emulated referee and the team read
 * the same rulebook, so a wrong figure in it would pass every emulated match.
 */
import assert from "node:assert/strict";
import { type Vec, vec } from "../../src/core/vec.ts";
import { BALL_RADIUS } from "../../src/game/ball_model.ts";
import { DIVISION_FIELDS, sameFieldSize } from "../../src/game/field.ts";
import { ROBOT_ID_COUNT, ROBOT_RADIUS } from "../../src/game/robot.ts";
import { RULES, rulesOn } from "../../src/game/rulebook.ts";
import { assertNear } from "../support/assert.ts";
import * as pitch from "../../src/game/pitch.ts";

const PUBLISHED = {
  A: {
    size: [12, 9],
    wall: vec(6.6, 4.8),
    goalWidth: 1.8,
    areaCorner: vec(4.2, 1.8),
    penaltyBehindHalfway: 2,
    cornerKick: vec(5.8, 4.3),
    goalKickX: 5,
    rules: { teamSize: 11, freeKickTime: 5, stallTime: 5 },
  },
  B: {
    size: [9, 6],
    wall: vec(4.8, 3.3),
    goalWidth: 1,
    areaCorner: vec(3.5, 1),
    penaltyBehindHalfway: 1.5,
    cornerKick: vec(4.3, 2.8),
    goalKickX: 3.5,
    rules: { teamSize: 6, freeKickTime: 10, stallTime: 10 },
  },
} as const;
const MILLIMETRE = 0.001;

function assertAt(actual: Vec, x: number, y: number) {
  assertNear(actual.x, x, 1e-9, "x");
  assertNear(actual.y, y, 1e-9, "y");
}

/** Holds a millimetre short of `edge`, and no longer a millimetre past it. */
function assertEndsAt(edge: number, holds: (at: number) => boolean) {
  assert.deepEqual([holds(edge - MILLIMETRE), holds(edge + MILLIMETRE)], [true, false]);
}

Deno.test("the rulebook holds the published figures", () => {
  assert.deepEqual(RULES, {
    graceTime: 2,
    stopSpeed: 1.5,
    ballSpeed: 6.5,
    crash: { closingSpeed: 1.5, sharedBlame: 0.3 },
    dribbleLength: 1,
    ballDistance: 0.5,
    areaDistance: 0.2,
    inPlayDistance: 0.05,
    kickoffTime: 10,
    penalty: { time: 10, standOff: 1, markShare: 8 / 12 },
    spot: { fromLines: 0.2, fromAreas: 1, goalKickDepth: 1 },
    placement: {
      time: 30,
      tolerance: 0.15,
      backOff: 0.05,
      skippedWithin: 1,
      skippedFromAreas: 0.7,
      restingSpeed: 0.2,
    },
    cleanGoalTime: 2,
    cards: { foulsEach: 3, yellowTime: 120, mostYellow: 2, removalTime: 10 },
    handling: { fromHalfway: 1, fromBall: 0.5 },
    shootout: { attempts: 5, robots: 2 },
    substitutionDepth: 0.3,
    halfTime: 300,
    mercy: { goals: 10, lead: 2 },
    goalHeight: 0.16,
  });
  assert.deepEqual([2 * ROBOT_RADIUS, 2 * BALL_RADIUS, ROBOT_ID_COUNT], [0.18, 0.043, 16]);
});

for (const division of ["A", "B"] as const) {
  const field = DIVISION_FIELDS[division];
  const { size: [length, width], wall, areaCorner, cornerKick, ...published } = PUBLISHED[division];
  const quarters = pitch.SIDES.flatMap((side) => [[side, 1], [side, -1]] as const);

  Deno.test(`Division ${division}'s rules hold on a field within 10% of its size`, () => {
    for (const scale of [0.9, 1, 1.1]) {
      const real = { ...field, length: length * scale, width: width * scale };
      assert.deepEqual(rulesOn(real), published.rules);
      assert.ok(sameFieldSize(field, real));
    }
    assert.ok(!sameFieldSize(field, { ...field, length: length * 0.89 }));
  });

  Deno.test(`Division ${division}'s lines, walls, goals and marks are where the rules put them`, () => {
    assert.deepEqual([field.goalDepth, field.centreRadius], [0.18, 0.5]);
    assertAt(pitch.ourGoal(field), -length / 2, 0);
    assertAt(pitch.theirGoal(field), length / 2, 0);
    for (const [side, flank] of quarters) {
      const post = pitch.goalPost(field, side, flank);
      assertAt(post, side * length / 2, flank * published.goalWidth / 2);
      assertAt(pitch.penaltyMark(field, side), -side * published.penaltyBehindHalfway, 0);
      assert.ok(pitch.isWithinLines(field, vec(side * length / 2, flank * width / 2), 0));
      assertEndsAt(length / 2 - 0.2, (x) => pitch.isWithinLines(field, vec(side * x, 0), 0.2));
      assertEndsAt(width / 2 - 0.2, (y) => pitch.isWithinLines(field, vec(0, flank * y), 0.2));
      assertNear(pitch.depthInsideLines(field, vec(0, flank * wall.y)), -0.3, 1e-9);
      assertEndsAt(wall.x + 0.1, (x) => pitch.isWithinWalls(field, vec(side * x, 0), 0.1));
      assertEndsAt(wall.y + 0.1, (y) => pitch.isWithinWalls(field, vec(0, flank * y), 0.1));
    }
  });

  Deno.test(`Division ${division}'s defence areas are the published rectangles`, () => {
    for (const [side, flank] of quarters) {
      const at = (x: number, y: number) => vec(side * x, flank * y);
      const inside = (point: Vec) => pitch.inDefenceArea(field, side, point, 0.2);
      assertEndsAt(0.2, (out) => inside(at(areaCorner.x - out, 0)));
      assertEndsAt(0.2, (out) => inside(at(length / 2, areaCorner.y + out)));
      assertEndsAt(0, (out) => pitch.inEitherArea(field, at(areaCorner.x - out, 0), 0));
      assert.ok(!inside(at(-length / 2, 0)));
      const offCorner = at(areaCorner.x - 0.3, areaCorner.y + 0.4);
      assertNear(pitch.distanceToAreas(field, offCorner), 0.5, 1e-9);
      assertNear(pitch.distanceToArea(field, side, at(areaCorner.x + 0.1, 0)), -0.1, 1e-9);
    }
  });

  Deno.test(`Division ${division}'s free kicks are taken from the published spots`, () => {
    for (const [side, flank] of quarters) {
      const spot = (x: number, y: number) => pitch.freeKickSpot(field, vec(side * x, flank * y));
      const y = flank * cornerKick.y;
      assertAt(spot(1, wall.y), side, y);
      assertAt(spot(wall.x, wall.y), side * cornerKick.x, y);
      assertAt(spot(length / 2 - RULES.spot.goalKickDepth, wall.y), side * published.goalKickX, y);
      assertAt(spot(areaCorner.x, 0), side * (areaCorner.x - 1), 0);
      assertAt(spot(cornerKick.x, areaCorner.y), side * cornerKick.x, flank * (areaCorner.y + 1));
      assertAt(spot(1, 1), side, flank);
    }
  });
}
