import assert from "node:assert/strict";
import { z } from "zod";
import { floorArea } from "../../src/config/setting.ts";
import { inRectangle } from "../../src/core/rectangle.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { distance, length, vec } from "../../src/core/vec.ts";
import { writeLog } from "../../src/league/logs/log_writer.ts";
import type { CommandKind } from "../../src/league/messages.ts";
import { decodeReferee, encodeReferee } from "../../src/league/packets/referee.ts";
import { Desk } from "../../src/runtime/operator/desk.ts";
import { TeamClient } from "../../src/runtime/operator/team_client.ts";
import { journalHeader, journalLine } from "../../src/runtime/recording/journal.ts";
import { LogRun } from "../../src/runtime/replay/log_run.ts";
import type { Policy } from "../../src/team/policy.ts";
import { scratchFolder } from "../support/cli.ts";
import { anyMoves, Lab, TEAM } from "./lab.ts";

/** Division B's geometry, of which one camera sees the left half. This seed starts us there. */
const HALF = {
  emulator: { geometry: {}, robots: 2, seed: 1 },
  view: { left: -4.8, right: 0.3, bottom: -3.3, top: 3.3 },
};

function refuses(lab: Lab, words: string, message: RegExp) {
  assert.throws(
    () => lab.desk.command(words),
    (error) => error instanceof Refusal && message.test(error.message),
    words,
  );
}

/** One packet from a game controller that seats the teams as the practice does. */
function hearController(lab: Lab, kind: CommandKind, name = TEAM, sender = "10.0.0.1") {
  const { time } = lab.emulator;
  const own = decodeReferee(lab.heard.findLast(({ sender }) => sender === null)!.bytes);
  const colour = lab.tick.colour!;
  const bytes = encodeReferee({
    ...own,
    [colour]: { ...own[colour], name },
    sent: time,
    source: sender,
    command: { kind, team: null },
    commandCounter: 1,
  });
  lab.receive({ stream: "referee", bytes, received: time, sender });
}

Deno.test("one robot waits, takes a free kick on a 4 by 3 m carpet, and is halted after it", () => {
  const lab = new Lab({ emulator: { robots: 1 } });
  assert.ok(!anyMoves(lab.ticks));
  assert.equal(lab.tick.colour, lab.emulator.result().colour);
  lab.desk.command("ours");
  lab.run(10, () => length(lab.tick.world.ball!.velocity) > 2);
  assert.equal(lab.phase === "halt", false);
  lab.run(5, () => lab.phase === "halt");
  assert.ok(lab.ticks.some(({ world }) => world.game.restart?.taker?.id === 0));
  assert.match(lab.notices.at(-1)!, /^Halted, because the ball/);
  assert.ok(!anyMoves(lab.run(0.3)));
});

Deno.test("a placement brings the ball to the spot, and ends in a stop", () => {
  const lab = new Lab({ emulator: { robots: 1 } });
  lab.desk.command("place:-0.5,-.6");
  lab.run(20, () => lab.phase === "stop");
  assert.deepEqual(lab.notices, ["The ball is placed."]);
  assert.ok(distance(lab.tick.world.ball!.position, vec(-0.5, -0.6)) < 0.15);
});

Deno.test("their free kick waits for a person, however long that takes", () => {
  const lab = new Lab({ emulator: { robots: 1 } });
  lab.desk.command("theirs");
  lab.run(10.5);
  assert.equal(lab.phase, "freeKick");
});

Deno.test("play is halted when nobody plays the ball, since someone will fetch it", () => {
  const lab = new Lab({ emulator: { robots: 1 }, policy: { decide: () => [] } });
  lab.desk.command("start");
  lab.run(5.2);
  assert.deepEqual([lab.phase, lab.notices], ["halt", ["Halted, because nobody plays the ball."]]);
});

Deno.test("robots stay in one camera's part of a full field, wherever a policy sends them", () => {
  const policy: Policy = {
    decide: ({ robots }) => robots.map(({ id }) => ({ id, target: vec(-4, 9 * id - 4) })),
  };
  const lab = new Lab({ ...HALF, policy });
  assert.equal(
    lab.tick.world.game.teams[lab.tick.colour!].goalSide,
    1,
    "we attack the end in view",
  );
  lab.desk.command("stop");
  const places = lab.run(6).flatMap(({ world, colour }) => world.robots[colour!]);
  assert.ok(places.every(({ position }) => inRectangle(HALF.view, position, -0.2)));
  assert.deepEqual(lab.robots.map(({ position }) => position.x > -0.5), [true, true]);
});

Deno.test("no robot starts while the camera's part of a full field is unknown", () => {
  const options = { ...HALF, calibrated: false };
  refuses(new Lab(options), "stop", /not known what the camera sees.*--practice-area/);
  const area = floorArea("").schema(z).parse("0,3,-4.5,-3");
  const told = new Lab({ ...options, practice: { area } });
  told.desk.command("stop");
  assert.deepEqual(told.run(0.1).at(-1)!.directions.area, {
    left: -4.5,
    right: 0,
    bottom: -3,
    top: 3,
  });
});

Deno.test("a command that makes no sense gets one sentence, and moves nothing", () => {
  const lab = new Lab();
  refuses(lab, "place:9,0", /spot is outside the lines/);
  refuses(lab, "place:1", /needs a spot/);
  refuses(lab, "place:NaN,0", /needs a spot/);
  refuses(lab, "start now", /no such command/);
  refuses(lab, "off:16", /id is from 0 to 15/);
  refuses(lab, "substitute", /no game controller/);
  lab.pipeline.held = true;
  refuses(lab, "start", /release it first/);
  lab.pipeline.held = false;
  lab.blind = true;
  lab.run(0.3);
  refuses(lab, "stop", /Vision is silent/);
  assert.ok(!anyMoves(lab.ticks));
});

Deno.test("robots do not start again by themselves after vision has been away", () => {
  const lab = new Lab();
  lab.desk.command("stop");
  assert.ok(anyMoves(lab.run(0.2)));
  lab.blind = true;
  lab.run(1.2);
  lab.blind = false;
  assert.ok(!anyMoves(lab.run(0.5)));
  assert.deepEqual(lab.notices, ["Halted, because vision is silent."]);
});

Deno.test("nor after the laptop has stalled for long", () => {
  const lab = new Lab({ emulator: { robots: 1 } });
  lab.desk.command("stop");
  lab.run(0.2);
  for (const until = lab.emulator.time + 3.1; lab.emulator.time < until;) lab.emulator.step();
  assert.equal(lab.run(0.1).at(-1)!.plan.permit, "halt");
  assert.deepEqual(lab.notices, ["Halted, because this laptop has stalled."]);
});

Deno.test("a controller that names us takes over, and its silence brings nothing back", () => {
  for (const seconds of [0.01, 0.3, 1]) {
    const lab = new Lab({ emulator: { robots: 1 } });
    lab.desk.command("start");
    assert.ok(anyMoves(lab.run(0.1)));
    hearController(lab, "stop");
    const ticks = lab.run(seconds, () => hearController(lab, "stop"));
    assert.ok(ticks.every(({ plan }) => plan.permit !== "play"));
    assert.equal(lab.phase, seconds < 0.5 ? "halt" : "stop");
    refuses(lab, "start", /has taken over/);
    assert.ok(lab.run(1).every(({ plan }) => plan.permit !== "play"));
    assert.notEqual(lab.radio.status().hold, null);
  }
});

Deno.test("a controller of another match, or from another address, changes nothing", () => {
  const lab = new Lab({ emulator: { robots: 1 }, practice: { refereeSender: "10.0.0.1" } });
  const ticks = lab.run(0.7, () => {
    hearController(lab, "forceStart", "Others");
    hearController(lab, "forceStart", TEAM, "10.0.0.2");
  });
  assert.ok(!anyMoves(ticks) && lab.desk.practising);
  assert.match(lab.desk.practice!.problems(lab.emulator.time).join(), /heard and ignored/);
});

Deno.test("a robot whose kicker is marked neither fires nor charges, and another takes the kick", () => {
  const takerWith = (...commands: string[]) => {
    const lab = new Lab({ emulator: { robots: 2 } });
    for (const words of [...commands, "ours"]) lab.desk.command(words);
    lab.run(10, () => lab.tick.world.game.restart?.taker);
    const charged = lab.ticks.flatMap(({ plan }) => plan.commands).filter(({ charge }) => charge);
    const taker = lab.tick.world.game.restart?.taker?.id;
    return { taker, charged: new Set(charged.map(({ id }) => id)) };
  };
  assert.deepEqual(takerWith("broken:1", "mended:1"), { taker: 1, charged: new Set([0, 1]) });
  assert.deepEqual(takerWith("broken:1"), { taker: 0, charged: new Set([0]) });
});

Deno.test("a robot that is sent off goes to the side under any policy, and stands until recalled", () => {
  const offered = new Set<number>();
  const policy: Policy = {
    decide({ robots }) {
      for (const { id } of robots) offered.add(id);
      return [0, 1, 2].map((id) => ({ id, target: vec(id / 2, 0) }));
    },
  };
  const lab = new Lab({ policy });
  lab.desk.command("off:2");
  lab.desk.command("stop");
  lab.run(6, () => lab.tick.decision!.awaitingPickUp.includes(2));
  const { x, y } = lab.robots[2].position;
  assert.ok(Math.abs(x) < 1 && y < -1.4, `${x}, ${y} should be across the field from the ball`);
  assert.deepEqual([...offered], [0, 1]);
  for (const { plan } of lab.run(0.2)) {
    const { forward, left, turn, charge } = plan.commands[2];
    assert.deepEqual([forward, left, turn, charge], [0, 0, 0, false]);
  }
  lab.desk.command("on:2");
  lab.run(1.5);
  assert.ok(Math.abs(lab.robots[2].position.y) < 1);
});

Deno.test("a practice with marks replays with the same commands, and no practice settings", async () => {
  const lab = new Lab({ practice: { area: floorArea("").schema(z).parse("3x2.8") } });
  for (const words of ["broken:1", "ours", "off:2", "mended:1"]) {
    lab.later.push(() => lab.desk.command(words));
    lab.run(0.3);
  }
  using scratch = scratchFolder();
  await writeLog(scratch.file("lab.log"), lab.heard);
  const lines = lab.ticks.map((tick) => journalLine(tick, 0));
  Deno.writeTextFileSync(
    scratch.file("lab.journal.jsonl"),
    journalHeader(TEAM, 0) + lines.join(""),
  );
  const replayed: string[] = [];
  await new LogRun({
    path: scratch.file("lab.log"),
    match: { team: TEAM, modelFolder: null, learn: false },
    radio: {},
  }, { onNotice() {}, onFreeKick() {} }).play({
    onTick: (tick) => replayed.push(journalLine(tick, 0)),
  });
  assert.ok(anyMoves(lab.ticks));
  const commandsOf = (all: string[]) => all.slice(0, 180).map((line) => JSON.parse(line).commands);
  assert.deepEqual(commandsOf(replayed), commandsOf(lines));
});

Deno.test("a dead robot that is sent off is no longer tried, so that it can be lifted", () => {
  const lab = new Lab({ emulator: { robots: 1, robotFaults: [{ kind: "deaf" }] } });
  lab.desk.command("stop");
  lab.run(6, () => lab.tick.decision!.troubles.length > 0);
  assert.ok(anyMoves(lab.run(1)));
  lab.desk.command("off:0");
  assert.ok(!anyMoves(lab.run(1)));
  assert.deepEqual(lab.tick.decision!.awaitingPickUp, [0]);
});

Deno.test("the team client is led only to the controller that we follow", () => {
  const lab = new Lab({ emulator: { robots: 1 } });
  const hosts = new Set<string | undefined>();
  const client = new TeamClient({ address: null, key: null }, () => {});
  client.attend = (seat) => Promise.resolve(void hosts.add(seat?.host));
  const desk = new Desk(TEAM, lab.pipeline, lab.desk.practice, client, () => lab.emulator.time);
  const listen = (seconds: number) =>
    lab.run(seconds, () => {
      hearController(lab, "halt", TEAM, "10.0.0.1");
      hearController(lab, "halt", "Others", "10.0.0.2");
      desk.attend(lab.tick);
    });
  listen(0.6);
  assert.equal(hosts.size, 0, "it takes the team's one connection only when it is needed");
  desk.command("substitute");
  listen(0.1);
  assert.deepEqual([...hosts], ["10.0.0.1"]);
});
