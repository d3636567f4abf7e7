import assert from "node:assert/strict";
import { DEFAULT_ROBOT_LIMITS } from "../../src/game/robot.ts";
import { HOLD_DISTANCE } from "../../src/sim/physics/ball_contact.ts";
import { Robot } from "../../src/sim/physics/bodies.ts";
import { robotAt, stage } from "./stage.ts";

/** Plays a scene on each side of a limit, and expects the foul on one side only. */
function judged(name: string, foul: string, legal: number, illegal: number, play: Scene) {
  Deno.test(name, () => {
    assert.deepEqual(play(legal), []);
    assert.deepEqual(play(illegal), [foul]);
  });
}
type Scene = (value: number) => string[];

judged("a robot has two seconds to stand still under HALT", "blue halt", 1.7, 2.1, (driving) => {
  const robot = robotAt("blue", 1, -2, 2);
  const { run, fouls } = stage(robot);
  robot.drive.vx = 0.5;
  run(driving);
  robot.drive.vx = 0;
  run(3);
  return fouls();
});

judged("speed in STOP is one foul a stoppage", "blue stopSpeed", 1.49, 1.52, (speed) => {
  const robot = robotAt("blue", 1, -4, 2);
  const { run, fouls, controller } = stage(robot);
  controller.issue("stop");
  robot.drive.vx = speed;
  run(5);
  return fouls();
});

judged("a defender keeps its edge 0.5 m from a free kick", "blue ballDistance", 0.6, 0.58, (x) => {
  const { run, fouls, controller } = stage(robotAt("blue", 1, x, 0), robotAt("yellow", 1, -0.2, 0));
  controller.issue("freeKick", "yellow");
  run(1);
  return fouls();
});

judged(
  "a robot has two seconds to leave the ball in STOP",
  "blue ballDistance",
  1.9,
  2.1,
  (stay) => {
    const { run, fouls, controller } = stage(robotAt("blue", 1, 0.4, 0));
    controller.issue("stop");
    run(stay);
    return fouls();
  },
);

judged("in STOP a robot keeps 0.2 m from the other area", "yellow defenceArea", 3.2, 3.22, (x) => {
  const robots = [robotAt("yellow", 1, x, 0), robotAt("blue", 1, 3.4, 0.5)];
  const { run, fouls, controller } = stage(...robots);
  controller.issue("stop");
  run(3);
  return fouls();
});

judged("only the keeper plays the ball in its own area", "blue defenceArea", 0, 1, (id) => {
  const { run, fouls, controller, ball } = stage(robotAt("blue", id, 4, 0));
  controller.issue("forceStart");
  ball.strike(6, 0);
  run(2);
  return fouls();
});

judged("nobody plays the ball from the other area", "yellow defenceArea", 3.35, 3.45, (x) => {
  const { run, fouls, controller, ball } = stage(robotAt("yellow", 1, x, 0));
  controller.issue("forceStart");
  ball.strike(4, 0);
  run(2);
  return fouls();
});

judged("the other team keeps out of the placement corridor", "blue placement", 0.6, 0.58, (y) => {
  const { run, fouls, controller } = stage(robotAt("blue", 1, 1, y), robotAt("yellow", 1, 2, 0));
  controller.spot = { x: 3, y: 0 };
  controller.issue("placement", "yellow");
  run(3);
  return fouls();
});

judged("a kick may not pass 6.5 m/s", "blue ballSpeed", 6.2, 6.8, (kickSpeed) => {
  const robot = new Robot("blue", 1, { ...DEFAULT_ROBOT_LIMITS, kickSpeed: 8 });
  robot.place({ x: -HOLD_DISTANCE, y: 0 }, 0);
  const { run, fouls, controller } = stage(robot);
  controller.issue("forceStart");
  Object.assign(robot.drive, { kickSpeed, charge: true });
  run(0.3);
  return fouls();
});

judged("a dribble may not pass a metre", "blue dribbling", 1.8, 2.3, (seconds) => {
  const robot = robotAt("blue", 1, -HOLD_DISTANCE, 0);
  const { run, fouls, controller } = stage(robot);
  controller.issue("forceStart");
  Object.assign(robot.drive, { vx: 0.5, dribbler: 1 });
  run(seconds);
  return fouls();
});

judged("a crash is the faster robot's foul", "blue crash", 1.4, 1.6, (speed) => {
  const robot = robotAt("blue", 1, 0, 2);
  const { run, fouls, controller } = stage(robot, robotAt("yellow", 1, 1.5, 2));
  controller.issue("forceStart");
  robot.drive.vx = speed;
  run(2);
  return fouls();
});

Deno.test("a crash at equal speeds is a foul by both", () => {
  const robots = [robotAt("blue", 1, -1, 2), robotAt("yellow", 1, 1, 2)];
  const { run, fouls, controller } = stage(...robots);
  controller.issue("forceStart");
  for (const robot of robots) robot.drive.vx = -robot.x;
  run(2);
  assert.deepEqual(fouls().sort(), ["blue crash", "yellow crash"]);
});

Deno.test("every third foul is a yellow card, and a third running card is red", () => {
  const sheet = stage().controller.sheets.blue;
  for (let foul = 0; foul < 9; foul++) sheet.addFoul();
  assert.deepEqual([sheet.yellowCards.length, sheet.redCards, sheet.maxRobots], [2, 1, 3]);
  sheet.serveCards(120);
  assert.equal(sheet.maxRobots, 5);
});

judged("robots stay in their own half at a kick-off", "blue ballDistance", 0.1, 0.08, (x) => {
  const { run, fouls, controller } = stage(robotAt("blue", 1, x, 2), robotAt("blue", 2, -0.3, 0));
  controller.issue("prepareKickoff", "blue");
  controller.issue("normalStart");
  run(1);
  return fouls();
});

function penaltyAgainstBlue(defender: Robot) {
  const { run, fouls, controller } = stage(defender, robotAt("yellow", 1, -0.3, 0));
  controller.issue("preparePenalty", "yellow");
  controller.issue("normalStart");
  run(1);
  return fouls();
}

judged("robots stay a metre behind a penalty", "blue ballDistance", -1.1, -1.08, (x) => {
  return penaltyAgainstBlue(robotAt("blue", 1, x, 2));
});

judged("the keeper awaits a penalty on its line", "blue ballDistance", 4.42, 4.4, (x) => {
  return penaltyAgainstBlue(robotAt("blue", 0, x, 0));
});

judged("the taker may not touch the ball before the start", "blue ballDistance", 0.1, 0.5, (vx) => {
  const robot = robotAt("blue", 1, -0.3, 0);
  const { run, fouls, controller } = stage(robot);
  controller.issue("prepareKickoff", "blue");
  robot.drive.vx = vx;
  run(1);
  return fouls();
});

judged("nobody kicks the ball in STOP", "blue ballDistance", 0, 2, (kickSpeed) => {
  const robot = robotAt("blue", 1, -HOLD_DISTANCE, 0);
  const { run, fouls, controller } = stage(robot);
  controller.issue("stop");
  run(0.5);
  robot.drive.kickSpeed = kickSpeed;
  run(0.5);
  return fouls();
});
