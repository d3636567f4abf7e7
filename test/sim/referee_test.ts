import assert from "node:assert/strict";
import type { Vec } from "../../src/core/vec.ts";
import type { Datagram } from "../../src/league/messages.ts";
import { decodeReferee } from "../../src/league/packets/referee.ts";
import { Arena, DEFAULT_EMULATOR_OPTIONS } from "../../src/sim/arena.ts";
import { Chaser } from "../../src/sim/opponents/chaser.ts";
import { EmulatedTeam } from "../../src/sim/opponents/emulated_team.ts";
import { WithSlowKeeper } from "../../src/sim/opponents/slow_keeper.ts";
import { HOLD_DISTANCE } from "../../src/sim/physics/ball_contact.ts";
import type { Robot } from "../../src/sim/physics/bodies.ts";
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
