import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { advance, clamp, fromAngle, type Vec, vec } from "../../src/core/vec.ts";
import { Rig } from "./rig.ts";

/** Three robots chase a ball over our goal line; it rebounds off the wall during their placement. */
function foulsAfterChase(seed: number) {
  const random = new Random(seed);
  const inField = ({ x, y }: Vec) => vec(clamp(x, -4.4, 4.4), clamp(y, -2.9, 2.9));
  const exit = vec(-4.3, random.between(0.7, 2.9));
  const course = fromAngle(Math.PI + random.between(-1.3, 1.3));
  const chaser = () => inField(vec(exit.x + random.normal(0.7), exit.y + random.normal(0.7)));
  const robots = [vec(-4.2, 0), chaser(), chaser(), chaser()];
  const rig = new Rig({ ball: exit, robots, seed });
  const { ball } = rig.pitch;
  rig.referee.issue("forceStart");
  rig.run(0.2);
  ball.place(inField(advance(exit, course, -random.between(1, 3))));
  ball.roll(5 * course.x, 5 * course.y);
  rig.run(2, () => ball.x < -4.5 || Math.abs(ball.y) > 3);
  rig.referee.issue("stop");
  rig.referee.spot = vec(1.2, random.between(-2, 2));
  rig.referee.next = { kind: "freeKick", team: "yellow" };
  rig.run(0.5);
  rig.referee.issue("placement", "yellow");
  rig.run(3);
  return rig.fouls.filter((foul) => foul.startsWith("placement"));
}

Deno.test("robots leave a placement corridor that a rebounding ball swings over them", () => {
  for (let seed = 275; seed < 290; seed++) assert.deepEqual(foulsAfterChase(seed), [], `${seed}`);
});
