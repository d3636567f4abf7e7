/** The team's guards, against robots and vision that are broken. */
import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { distance, norm, vec } from "../../src/core/vec.ts";
import { distanceToArea, inSubstitutionArea } from "../../src/game/pitch.ts";
import { DEFAULT_ROBOT_LIMITS, defaultProfile } from "../../src/game/robot.ts";
import { Robot } from "../../src/sim/physics/bodies.ts";
import { Obedience } from "../../src/team/guards/obedience.ts";
import type { Order, Policy } from "../../src/team/policy.ts";
import { assertNear } from "../support/assert.ts";
import { Rig, type RigOptions } from "./rig.ts";

const KEEPER = vec(-4.2, 0);

function started(command: "stop" | "forceStart", options: RigOptions) {
  const rig = new Rig({ robots: 3, ball: vec(0.5, 0.5), ...options });
  rig.referee.issue(command);
  return rig;
}

/** Sends robots from 1 on to these places. */
function sending(...targets: { x: number; y: number }[]): Policy {
  return { decide: () => targets.map((target, index) => ({ id: index + 1, target })) };
}

function askedSpeed(rig: Rig, id: number) {
  const { forward, left } = rig.commandTo(id);
  return norm(forward, left);
}

for (
  const [name, robotFaults] of [
    ["are switched off", [{ kind: "deaf" }]],
    ["drive backwards", [{ kind: "reversed", axis: "forward" }]],
    ["turn the wrong way", [{ kind: "reversed", axis: "turn" }]],
    ["take forwards for left", [{ kind: "swappedAxes" }]],
    ["have each other's ids", [
      { kind: "wrongId", robot: 1, id: 2 },
      { kind: "wrongId", robot: 2, id: 1 },
    ]],
    ["obey over a second late", [{ kind: "late", delay: 1.3 }]],
  ] as const
) {
  Deno.test(`robots that ${name} are stopped, named, and tried gently on the spot`, () => {
    const policy = sending(vec(-1, 2.5), vec(-3, -2.5));
    const rig = started("stop", { robotFaults, policy, ball: vec(-3, 2) });
    rig.run(4.5);
    const places = rig.ours.map(({ x, y }) => vec(x, y));
    let tried = 0;
    rig.run(3.4, () => {
      assert.match(rig.decision.troubles[0]!.text, /No response from robots 1, 2/);
      assert.ok(askedSpeed(rig, 1) < 0.3 && askedSpeed(rig, 2) < 0.3 && !rig.commandTo(1).charge);
      if (askedSpeed(rig, 1) > 0) tried++;
    });
    assert.ok(tried > 30 && tried < 120, `${tried} ticks`);
    assert.ok(rig.ours.every((robot, id) => distance(robot, places[id]!) < 0.4));
  });
}

Deno.test("a robot that has long followed may skid for 1.5 s, but is stopped if it dies", () => {
  const after = (followed: number) => {
    const obedience = new Obedience(1);
    const judge = (count: number, x: number, y: number) => {
      const [told, change] = [{ x: 0.3, y: 0.1, heading: 0 }, { x: 0, y: 0, heading: 0 }];
      const stretch = { seen: { x, y, heading: 0 }, change, told: () => told };
      while (count-- > 0) obedience.judge(stretch, { drive: 0, turn: 0 }, () => [], false);
      return obedience.stopped;
    };
    judge(followed, 0.3, 0.1);
    return judge;
  };
  assert.deepEqual([after(0)(5, 0.2, -0.3), after(20)(5, 0.2, -0.3)], [true, false]);
  assert.ok(after(20)(3, 0, 0));
});

Deno.test("a robot that is switched on again is back in play within 3 s", () => {
  const robotFaults = [{ kind: "deaf", robot: 1, until: 3 }] as const;
  const rig = started("forceStart", { robotFaults, policy: sending(vec(2, 2)) });
  assert.ok(rig.run(2, () => rig.troubles.includes("unresponsive")));
  rig.run(1003 - rig.pitch.time);
  assert.ok(rig.run(3, () => rig.ours[1]!.speed > 1));
  assert.deepEqual(rig.troubles, []);
});

Deno.test("a robot that is pushed about is not blamed, and one that was stuck is soon back", () => {
  const robots = [KEEPER, vec(-2, 0)];
  const rig = started("forceStart", {
    robots,
    opponents: [vec(-1.8, 0)],
    policy: sending(robots[1]!),
  });
  const [robot, pusher] = [rig.ours[1]!, rig.theirs[0]!];
  rig.run(3, () => {
    pusher.place(vec(robot.x + 0.17, robot.y), 0);
    assert.deepEqual(rig.troubles, []);
  });
  assert.ok(robot.x < -2.2);
  pusher.place(vec(3, 0), 0);
  assert.ok(rig.run(2, () => {
    robot.place(vec(-3, 1), 0);
    return rig.troubles.includes("unresponsive");
  }));
  assert.ok(rig.run(1.2, () => rig.troubles.length === 0));
});

/** Sends robots 1 to 3 to new places and headings every `seconds`. */
function roaming(seconds: number, seed: number): Policy {
  const random = new Random(seed);
  let [orders, due] = [[] as Order[], 0];
  const orderFor = (id: number) => {
    const target = vec(random.between(-3, 3), random.between(-2.5, 2.5));
    return { id, target, heading: random.between(0, 6) };
  };
  return {
    decide({ time }) {
      if (time > due) [orders, due] = [[1, 2, 3].map(orderFor), time + seconds];
      return orders;
    },
  };
}

const { acceleration, turnAcceleration } = DEFAULT_ROBOT_LIMITS;
const HALF = { acceleration: acceleration / 2, turnAcceleration: turnAcceleration / 2 };

for (
  const [name, options] of [
    ["half the acceleration", { limits: HALF }],
    ["60% of the speed", { robotFaults: [{ kind: "slow", share: 0.6 }] }],
  ] as const
) {
  Deno.test(`robots with ${name} are neither stopped nor slowed`, () => {
    for (const seed of [1, 2]) {
      const policy = roaming(0.6 * seed, seed);
      const rig = started("forceStart", { robots: 4, ball: vec(3, 2.8), seed, policy, ...options });
      rig.run(20, () => assert.deepEqual(rig.troubles, []));
    }
  });
}

Deno.test("a slowdown ends soon after its cause, even for robots on a long straight run", () => {
  for (const [stamped, within] of [[true, 0.8], [false, 3]] as const) {
    let policy = roaming(1.7, 1);
    const fault = { kind: "lateVision", delay: 0.6, stamped } as const;
    const options = { robots: 4, ball: vec(3, 2.8), faults: [fault] };
    const decide: Policy["decide"] = (situation) => policy.decide(situation);
    const rig = started("forceStart", { division: "A", policy: { decide }, ...options });
    assert.ok(rig.run(8, () => (rig.decision.loopDelay ?? 0) > 0.5));
    policy = sending(vec(5.5, 4), vec(-5.5, 4), vec(5.5, -4));
    rig.run(2);
    assert.deepEqual(rig.troubles, ["late"]);
    rig.faults.delete(fault);
    assert.ok(rig.run(within, () => rig.troubles.length === 0), `stamped: ${stamped}`);
    rig.run(1.5, () => assert.deepEqual(rig.troubles, []));
  }
});

/** The furthest that robot 1 passes its target on the last of a few runs, and its top speed. */
function shuttle(command: "stop" | "forceStart", options: RigOptions) {
  let way = 1;
  const decide = () => [1, 2].map((id) => ({ id, target: vec(way * 1.2 - 2, id - 1.5) }));
  const rig = started(command, { policy: { decide }, ball: vec(3, 2), ...options });
  let [overshoot, top] = [0, 0];
  for (let leg = 0; leg < 3; leg++) {
    [way, overshoot, top] = [-way, -Infinity, 0];
    rig.run(command === "stop" ? 6 : 2.7, () => {
      overshoot = Math.max(overshoot, way * (rig.ours[1]!.x + 2) - 1.2);
      top = Math.max(top, rig.ours[1]!.speed);
    });
  }
  return { rig, overshoot, top };
}

Deno.test("robots that obey 0.25 s late, all or only one, are driven at full speed and precisely", () => {
  for (const which of [{}, { robot: 1 }]) {
    const robotFaults = [{ kind: "late", delay: 0.25, ...which }] as const;
    const { rig, overshoot, top } = shuttle("forceStart", { robotFaults });
    assertNear(overshoot, 0, 0.06, "the overshoot");
    assert.ok(top > 2.3);
    assert.deepEqual(rig.troubles, []);
  }
});

Deno.test("vision that is 0.4 s late is measured: the robots slow down, and the status says why", () => {
  const { rig, overshoot, top } = shuttle("stop", { faults: [{ kind: "lateVision", delay: 0.4 }] });
  assertNear(rig.decision.loopDelay!, 0.445, 0.02, "the loop delay");
  assert.match(rig.decision.troubles[0]!.text, /450 ms late, so the robots are slowed/);
  assertNear(overshoot, 0, 0.06, "the overshoot");
  assert.ok(top < 0.65);
});

Deno.test("robots stand while the timestamps show vision over a second late, and then play on", () => {
  const faults = [{ kind: "lateVision", delay: 1.2, stamped: true, until: 3 }] as const;
  const rig = started("stop", { faults });
  rig.run(1.5);
  rig.run(1, () => assert.ok(rig.ours.every(({ speed }) => speed === 0)));
  assert.match(rig.decision.troubles[0]!.text, /late, so the robots are stopped/);
  assert.ok(rig.run(4, () => rig.ours.some(({ speed }) => speed > 1)));
});

for (
  const [where, division, place] of [
    ["beyond the wall", "B", vec(-1, 3.45)],
    ["in the goal substitution area", "A", vec(-6.45, 3)],
  ] as const
) {
  Deno.test(`a spare ${where} is left alone, and nobody is sent off for it`, () => {
    const rig = new Rig({ division, robots: 3 });
    const spare = new Robot("blue", 7, DEFAULT_ROBOT_LIMITS);
    spare.place(place, 0);
    rig.pitch.spares = [spare];
    rig.referee.issue("stop");
    rig.run(0.2);
    rig.run(3, () => assert.equal(askedSpeed(rig, 7) + Math.abs(rig.commandTo(7).turn), 0));
    assert.ok(rig.ours.every(({ y }) => Math.abs(y) < 2));
    assert.deepEqual([rig.decision.offField, rig.troubles], [[7], []]);
  });
}

Deno.test("a carded robot waits in the goal substitution area, and returns after the card", () => {
  const robots = [vec(-5.7, 0), vec(-1, 0), vec(-4, 2.5)];
  const rig = started("stop", { division: "A", robots });
  const parked = () => rig.ours.filter((robot) => inSubstitutionArea(rig.pitch.field, -1, robot));
  rig.referee.sheets.blue.yellowCards.push(120);
  rig.run(4);
  assert.deepEqual([parked().map(({ id }) => id), rig.decision.offField], [[2], [2]]);
  rig.referee.sheets.blue.pardon();
  assert.ok(rig.run(1.5, () => parked().length === 0));
});

Deno.test("a robot that we drove into the substitution area plays on, even after a halt", () => {
  const order = { id: 1, target: vec(-6.45, 3) };
  const robots = [vec(-5.7, 0), vec(-5, 3)];
  const rig = started("forceStart", { division: "A", robots, policy: { decide: () => [order] } });
  rig.run(2);
  assert.ok(inSubstitutionArea(rig.pitch.field, -1, rig.ours[1]!));
  rig.referee.issue("halt");
  rig.run(2.5);
  order.target = vec(-5, 3);
  rig.referee.issue("stop");
  assert.ok(rig.run(2, () => rig.ours[1]!.x > -5.5));
});

Deno.test("a ball that leaves vision for good is given up after 3 s, whatever the policy asks", () => {
  const stubborn = {
    decide: () => [{ id: 1, target: vec(1, 1), kick: { speed: 4 }, dribble: true }],
  };
  for (const options of [{}, { policy: stubborn }]) {
    const rig = started("forceStart", options);
    rig.faults.add({ kind: "hiddenBall" });
    rig.pitch.ball.lifted = true;
    rig.run(3.3);
    rig.run(2.5, () => {
      assert.deepEqual(rig.troubles, ["ballLost"]);
      assert.ok(
        rig.decision.commands.every(({ kickSpeed, dribbler }) => kickSpeed + dribbler === 0),
      );
    });
    if (!options.policy) assert.ok(rig.ours.every(({ x }) => x < 0));
  }
});

Deno.test("a ball hidden behind their kicker is still kept clear of, and is not called lost", () => {
  const ball = vec(-1, 0);
  const rig = started("stop", { ball, opponents: [vec(-0.87, 0)] });
  rig.run(1.5);
  rig.referee.issue("freeKick", "yellow");
  rig.faults.add({ kind: "hiddenBall" });
  rig.run(6, () => {
    assert.ok(rig.ours.every((robot) => distance(robot, ball) > 0.62));
    assert.deepEqual(rig.troubles, []);
  });
});

Deno.test("robots keep out of what a dead camera saw", () => {
  const robots = [vec(-5.7, 0), vec(-3, 3), vec(3, -3)];
  const rig = started("stop", { division: "A", robots, policy: sending(vec(3, 3), vec(-3, 3)) });
  rig.referee.issue("halt");
  rig.faults.add({ kind: "deadCamera", camera: 3 });
  rig.run(1.5);
  rig.referee.issue("forceStart");
  rig.run(5, () => assert.ok(rig.ours.every(({ x, y }) => x < 0.4 || y < 0.4)));
  assert.ok(distance(rig.ours[2]!, vec(-3, 3)) < 0.3);
});

function kicker(rig: Rig, seconds: number) {
  rig.run(seconds, () => rig.pitch.lastTouch?.kick);
  return rig.pitch.lastTouch?.kick ? rig.pitch.lastTouch.robot.id : null;
}

const NEAREST = { robots: [KEEPER, vec(-0.4, 0.5), vec(-2, -1)] };

Deno.test("when the nearest robot is dead, another takes the free kick or places the ball", () => {
  const options = { ...NEAREST, robotFaults: [{ kind: "deaf", robot: 1 }] } as const;
  const kick = started("stop", options);
  kick.referee.issue("freeKick", "blue");
  assert.equal(kicker(kick, 7), 2);
  const placement = started("stop", options);
  const spot = placement.referee.spot = vec(1.5, 1);
  placement.referee.issue("placement", "blue");
  assert.ok(placement.run(9, () => distance(placement.pitch.ball, spot) < 0.1));
});

Deno.test("a robot whose settings give it no kick leaves the ball to another", () => {
  for (const command of ["forceStart", "freeKick"] as const) {
    const profiles = [{ ...defaultProfile(1), limits: { ...DEFAULT_ROBOT_LIMITS, kickSpeed: 0 } }];
    const rig = new Rig({ ...NEAREST, ball: vec(0.5, 0.5), profiles });
    rig.referee.issue(command, command === "freeKick" ? "blue" : null);
    assert.equal(kicker(rig, 5), 2);
  }
});

Deno.test("a kicker that does not fire is named, and another robot takes over", () => {
  for (const command of ["forceStart", "freeKick"] as const) {
    const rig = started("stop", { ...NEAREST, robotFaults: [{ kind: "noKicker", robot: 1 }] });
    rig.run(1);
    rig.referee.issue(command, command === "freeKick" ? "blue" : null);
    assert.equal(kicker(rig, 8), 2);
    assert.match(rig.decision.troubles[0]!.text, /No kick from robot 1/);
  }
});

for (
  const [where, division, command, place, target] of [
    ["inside their goal in a stop", "B", "stop", vec(4.58, 0.02), vec(4.5, 2.8)],
    ["inside their goal in play", "A", "forceStart", vec(6.08, 0.79), vec(6, 2.8)],
    ["inside our goal", "A", "forceStart", vec(-6.08, 0.02), vec(-6, 2.8)],
    ["beside our goal", "A", "stop", vec(-6.19, 1.02), vec(-6, -2.8)],
  ] as const
) {
  Deno.test(`a robot ${where} gets round the walls and out of the area`, () => {
    const robots = [division === "A" ? vec(-5.3, 0.9) : vec(-3.8, 0.5), place];
    const rig = started(command, { division, robots, ball: vec(0, 0), policy: sending(target) });
    const side = place.x < 0 ? -1 : 1;
    assert.ok(rig.run(3, () => distanceToArea(rig.pitch.field, side, rig.ours[1]!) > 0.29));
  });
}

Deno.test("our kicker keeps to the time that the controller allows", () => {
  // With the goal covered and nobody to pass to, it would wait for a better kick.
  const opponents = [-0.2, 0, 0.2].map((y) => vec(-1.8, y));
  const rig = started("stop", { robots: [KEEPER, vec(-3.2, 1.3)], ball: vec(-2.5, 0), opponents });
  rig.run(1);
  rig.referee.issue("freeKick", "blue");
  rig.referee.deadline = rig.pitch.time + 3;
  assert.equal(kicker(rig, 3), 1);
});

Deno.test("at a penalty, robots stand behind the mark that geometry gives", () => {
  const options = {
    geometry: { penaltyDistance: 4 },
    ball: vec(0.5, 0),
    policy: sending(vec(0, 2)),
  };
  const rig = started("stop", options);
  rig.referee.issue("preparePenalty", "blue");
  rig.run(3.5);
  assertNear(rig.ours[1]!.x, -0.7, 0.1, "the robot's x");
});
