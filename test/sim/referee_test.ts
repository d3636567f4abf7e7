import assert from "node:assert/strict";
import type { Vec } from "../../src/core/vec.ts";
import { otherColour } from "../../src/game/colour.ts";
import type { Datagram } from "../../src/league/messages.ts";
import { decodeReferee } from "../../src/league/packets/referee.ts";
import { Arena, DEFAULT_EMULATOR_OPTIONS } from "../../src/sim/arena.ts";
import { Chaser } from "../../src/sim/opponents/chaser.ts";
import { EmulatedTeam } from "../../src/sim/opponents/emulated_team.ts";
import { WithSlowKeeper } from "../../src/sim/opponents/slow_keeper.ts";
import { HOLD_DISTANCE } from "../../src/sim/physics/ball_contact.ts";
import type { Robot } from "../../src/sim/physics/bodies.ts";
import { Handlers } from "../../src/sim/referee/handlers.ts";
import { assertNear } from "../support/assert.ts";
import { robotAt, stage } from "./stage.ts";

/** The first packet of each command. */
function commandsIn(datagrams: readonly Datagram[]) {
  return datagrams.filter(({ stream }) => stream === "referee")
    .map(({ bytes }) => decodeReferee(bytes))
    .filter((packet, index, all) => packet.commandCounter !== all[index - 1]?.commandCounter);
}

function namesIn(datagrams: readonly Datagram[]) {
  return commandsIn(datagrams).map(({ command }) => `${command.kind} ${command.team ?? ""}`.trim());
}

/** A match just after the kick-off command. */
function kickedOff(...robots: Robot[]) {
  const scene = stage(...robots);
  scene.follow(scene.referee.match(300));
  scene.run(30, () => scene.controller.phase === "kickoff");
  return scene;
}

/** Has `robot` kick the ball from `from` along `heading`, and waits for the whistle. */
function kickOut(robot: Robot, from: Vec, heading: number, chip = false) {
  const scene = kickedOff(robot);
  scene.ball.place(from);
  scene.run(0.1);
  const back = { x: Math.cos(heading) * HOLD_DISTANCE, y: Math.sin(heading) * HOLD_DISTANCE };
  robot.place({ x: from.x - back.x, y: from.y - back.y }, heading);
  Object.assign(robot.drive, { kickSpeed: chip ? 4 : 6, chip });
  scene.run(5, () => !scene.controller.running);
  robot.drive.kickSpeed = 0;
  return scene;
}

const OUT_CASES = [
  ["over a touch line gives a kick just inside it", "yellow", 1, 2, Math.PI / 2, "blue", 1, 2.8],
  ["put wide by an attacker gives a goal kick", "yellow", 2, 2, 0, "blue", 3.5, 2.8],
  ["put wide by a defender gives a corner", "blue", 2, -2, 0, "yellow", 4.3, -2.8],
  ["kicked aimlessly from the far half comes back", "yellow", -1, 2, 0, "blue", -1, 2],
] as const;

for (const [name, by, x, y, heading, team, spotX, spotY] of OUT_CASES) {
  Deno.test(`a ball ${name}`, () => {
    const { controller } = kickOut(robotAt(by, 1, by === "blue" ? 2 : -2, 2), { x, y }, heading);
    assert.deepEqual(controller.next, { kind: "freeKick", team });
    assertNear(controller.spot!.x, spotX, 0.05);
    assertNear(controller.spot!.y, spotY, 0.05);
  });
}

Deno.test("a goal is HALT, GOAL, STOP and the other team's kick-off", () => {
  const { run, packets, controller } = kickOut(robotAt("yellow", 1, -2, 2), { x: 2, y: 0 }, 0);
  packets.length = 0;
  run(30, () => controller.phase === "kickoff");
  run(0.1);
  const expected = ["halt", "goal yellow", "stop", "prepareKickoff blue", "normalStart"];
  assert.deepEqual(namesIn(packets), expected);
  assert.equal(commandsIn(packets).at(-1)!.yellow.score, 1);
});

Deno.test("a chip into the goal is no goal", () => {
  const { controller } = kickOut(robotAt("yellow", 1, -2, 2), { x: 1.5, y: 0 }, 0, true);
  assert.deepEqual(controller.next, { kind: "freeKick", team: "blue" });
});

Deno.test("a kicker that dribbles from its kick-off makes a double touch", () => {
  const robots = [robotAt("yellow", 1, -2, 2), robotAt("blue", 1, 2, 2)];
  const { controller, run, fouls } = kickedOff(...robots);
  const kicker = robots.find(({ colour }) => colour === controller.team)!;
  kicker.place({ x: -0.2, y: 0 }, 0);
  Object.assign(kicker.drive, { vx: 0.5, dribbler: 1 });
  run(2, () => !controller.running);
  assert.deepEqual(fouls(), [`${kicker.colour} doubleTouch`]);
  assert.notEqual(controller.next!.team, kicker.colour);
});

Deno.test("a ball that nobody plays brings STOP and FORCE_START", () => {
  const { run, packets } = kickedOff();
  packets.length = 0;
  run(24);
  assert.deepEqual(namesIn(packets), ["normalStart", "stop", "forceStart"]);
});

Deno.test("when neither team can place the ball, a person does", () => {
  const { stoppages, follow, run, packets, ball } = stage();
  const restart = { kind: "freeKick", team: "blue", spot: { x: 2, y: 2 }, out: true } as const;
  stoppages.announce(restart);
  follow(stoppages.resume(restart));
  run(75);
  const expected = ["stop", "placement blue", "stop", "placement yellow", "stop", "freeKick blue"];
  assert.deepEqual(namesIn(packets), expected);
  assert.deepEqual(stoppages.placements.map(({ succeeded }) => succeeded), [false, false]);
  assert.deepEqual([ball.x, ball.y], [2, 2]);
});

Deno.test("a card takes a robot off at the next stoppage, until it has been served", () => {
  const robots = [0, 1, 2, 3, 4, 5].map((id) => robotAt("blue", id, 2, id - 2.5));
  const { stoppages, controller, physics } = stage(...robots);
  const stoppage = () => stoppages.resume({ kind: "kickoff", team: "blue" }).next();
  for (let foul = 0; foul < 3; foul++) controller.sheets.blue.addFoul();
  stoppage();
  assert.equal(physics.robots.length, 5);
  assert.equal(physics.robots[0]!.id, 0);
  controller.sheets.blue.serveCards(120);
  stoppage();
  assert.equal(physics.robots.length, 6);
});

Deno.test("a match between built-in teams runs to its end as the real controller announces it", () => {
  const arena = new Arena({ ...DEFAULT_EMULATOR_OPTIONS, halfLength: 60 });
  const policy = new WithSlowKeeper(new Chaser());
  const options = { policy, trusted: true, period: 0.02 };
  const chasers = new EmulatedTeam(arena.physics, arena.controller, arena.colour, options);
  const datagrams: Datagram[] = [];
  while (!arena.finished) {
    chasers.step();
    datagrams.push(...arena.step().filter(({ stream }) => stream === "referee"));
  }
  const commands = commandsIn(datagrams);
  const kickoffs = ["firstHalfPre", "secondHalfPre"].map((half) =>
    commands.find(({ stage, command }) => stage === half && command.kind === "prepareKickoff")!
  );
  assert.notEqual(kickoffs[0]!.command.team, kickoffs[1]!.command.team);
  assert.notEqual(kickoffs[0]!.blueOnPositiveHalf, kickoffs[1]!.blueOnPositiveHalf);
  assert.equal(commands.at(-1)!.stage, "postGame");

  const freeKicks = [...commands.entries()].filter(([, { command }]) =>
    command.kind === "freeKick"
  );
  assert.ok(freeKicks.length >= 3);
  for (const [index, { command, nextCommand, designatedPosition }] of freeKicks) {
    const before = commands[index - 1]!;
    assert.equal(before.command.kind, "stop");
    assert.deepEqual(before.nextCommand, command);
    assert.notEqual(before.designatedPosition, null);
    assert.deepEqual([nextCommand, designatedPosition], [null, null]);
  }
  const { placements, opponentFault } = arena.result();
  assert.deepEqual([chasers.fault, opponentFault], [null, null]);
  assert.ok(placements.length > 0 && placements.every(({ succeeded }) => succeeded));
});

Deno.test("a ball that is knocked off its mark is put back before the kick-off", () => {
  const { follow, run, referee, controller, ball } = stage();
  follow(referee.match(300));
  run(30, () => controller.phase === "prepareKickoff");
  ball.roll(1, 1);
  run(30, () => controller.phase === "kickoff");
  assert.deepEqual([controller.phase, ball.x, ball.y], ["kickoff", 0, 0]);
});

/** A shoot-out between teams that never move, at its first NORMAL_START. */
function firstPenalty() {
  const scene = stage();
  scene.follow(scene.referee.match(1, true));
  scene.run(120, () => scene.controller.phase === "penalty");
  return scene;
}

Deno.test("a penalty fails 10 s after its start, however late the ball is moved", () => {
  const { run, controller, ball, physics } = firstPenalty();
  const { since, team } = controller;
  run(8);
  ball.roll(-0.5 * controller.side(team!), 0);
  run(20, () => !controller.running);
  assertNear(physics.time - since, 10, 0.05);
});

Deno.test("a shoot-out alternates, and ends once a team cannot be caught", () => {
  for (const [script, goals] of [["x-x-x-", [3, 0]], ["xxxx--xx-----x", [3, 4]]] as const) {
    const { run, controller, ball, referee } = firstPenalty();
    const teams = [controller.team!, otherColour(controller.team!)];
    [...script].forEach((outcome, attempt) => {
      assert.deepEqual([controller.stage, controller.team], ["shootout", teams[attempt % 2]]);
      ball.roll(-6 * controller.side(controller.team!), outcome === "x" ? 0 : 2);
      run(20, () => !controller.running);
      run(30, () => controller.running || controller.stage === "postGame");
    });
    assert.equal(controller.stage, "postGame");
    assert.deepEqual(teams.map((team) => referee.shootout!.goals[team]), goals);
  }
});

Deno.test("a drawn match has no shoot-out unless it is asked for", () => {
  const { follow, run, referee, controller } = stage();
  follow(referee.match(1));
  run(120, () => controller.stage === "postGame");
  assert.deepEqual([controller.stage, referee.shootout], ["postGame", null]);
});

/** Blue has its six robots in play, and has just been shown a card. */
function carded() {
  const robots = [0, 1, 2, 3, 4, 5].map((id) => robotAt("blue", id, 2, id - 2.5));
  const scene = kickedOff(...robots);
  for (let foul = 0; foul < 3; foul++) scene.controller.sheets.blue.addFoul();
  return { ...scene, robots };
}

Deno.test("a team that keeps too many robots for 10 s has play stopped, and loses one", () => {
  const { run, controller, physics, fouls } = carded();
  const shown = physics.time;
  run(15, () => !controller.running);
  assertNear(physics.time - shown, 10, 0.05);
  assert.deepEqual(fouls(), ["blue tooManyRobots"]);
  run(15, () => controller.running);
  assert.deepEqual([controller.phase, physics.robots.length], ["play", 5]);
});

Deno.test("a carded robot is lifted off the touch line during play", () => {
  const { run, controller, physics, fouls, robots, ball } = carded();
  ball.roll(0, 0.5);
  robots[3]!.place({ x: 0.5, y: -3.1 }, 0);
  run(10.2, () => !controller.running);
  assert.deepEqual([fouls(), physics.robots.map(({ id }) => id)], [[], [0, 1, 2, 4, 5]]);
});

Deno.test("a robot in the goal substitution area is not counted, and comes back after its card", () => {
  const arena = new Arena({ ...DEFAULT_EMULATOR_OPTIONS, division: "A" });
  const { physics, controller, colour } = arena;
  const handlers = new Handlers(physics, controller);
  const parked = physics.teams[colour][4]!;
  for (let foul = 0; foul < 3; foul++) controller.sheets[colour].addFoul();
  parked.place({ x: 6.45 * controller.side(colour), y: 2 }, 0);
  handlers.substitute();
  assert.deepEqual([physics.teams[colour].length, handlers.playing(colour).length], [11, 10]);
  controller.sheets[colour].serveCards(120);
  handlers.substitute();
  assert.equal(handlers.playing(colour).length, 11);
});
