import assert from "node:assert/strict";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import type { WorldState } from "../../src/game/state.ts";
import type { CommandKind, RefereePacket } from "../../src/league/messages.ts";
import { encodeReferee } from "../../src/league/packets/referee.ts";
import { assertNear } from "../support/assert.ts";
import { KICKER, MatchStage, RECEIVER, refereePacket, SPOT } from "../support/match_stage.ts";

function phases(states: readonly WorldState[]) {
  return [...new Set(states.map(({ game }) => game.phase))];
}

function saying(kind: CommandKind, commandCounter: number, changes: Partial<RefereePacket> = {}) {
  return refereePacket({ command: { kind, team: null }, commandCounter, ...changes });
}

function between(yellow: string, blue: string): Partial<RefereePacket> {
  const packet = refereePacket();
  return { yellow: { ...packet.yellow, name: yellow }, blue: { ...packet.blue, name: blue } };
}

Deno.test("the game is halted until the referee is heard", () => {
  const stage = new MatchStage();
  stage.referee = null;
  assert.deepEqual(phases(stage.run(0.2)), ["halt"]);
  assert.equal(stage.state.refereeReceived, null);
});

Deno.test("a free kick is in play once the ball has moved 60 mm, and not at 40 mm", () => {
  const stage = new MatchStage();
  stage.freeKick();
  stage.ball = () => ({ x: SPOT.x + 0.04, y: SPOT.y });
  assert.deepEqual(phases(stage.run(1)), ["freeKick"]);
  stage.ball = () => ({ x: SPOT.x + 0.06, y: SPOT.y });
  stage.run(0.05);
  assert.equal(stage.state.game.phase, "play");
  assert.ok(stage.state.game.ballInPlay);
});

for (const [division, seconds] of [["A", 5], ["B", 10]] as const) {
  Deno.test(`an untaken free kick is in play after ${seconds} s in Division ${division}`, () => {
    const stage = new MatchStage();
    stage.field = DIVISION_FIELDS[division];
    stage.freeKick();
    const { start } = stage.state.game.restart!;
    assertNear(stage.run(seconds).find(({ game }) => game.ballInPlay)!.time, start + seconds, 0.02);
    stage.run(1);
    stage.kick();
    stage.run(2);
    assert.deepEqual(stage.episodes().map(({ kicker }) => kicker), [KICKER]);
  });
}

Deno.test("a kick that just misses the kicker's time is an episode, and bars nobody", () => {
  const stage = new MatchStage();
  stage.freeKick();
  const { since } = stage.run(4.5).at(-1)!.game;
  stage.kick();
  const { game } = stage.run(0.2).at(-1)!;
  assert.deepEqual([game.phase, game.since, game.restart!.barredKicker], ["play", since, null]);
  stage.run(2);
  assert.deepEqual(stage.episodes().map(({ kicker }) => kicker), [KICKER]);
});

Deno.test("the kicker's time starts again when the controller says so", () => {
  const stage = new MatchStage();
  stage.freeKick();
  stage.run(3);
  stage.sendReferee({ ...stage.referee!, actionTimeLeft: 5 });
  assert.deepEqual(phases(stage.run(4.9)), ["freeKick"]);
  assert.equal(stage.run(0.2).at(-1)!.game.phase, "play");
});

Deno.test("a ball that is still rolling at the command is not in play", () => {
  const stage = new MatchStage();
  const start = stage.time;
  stage.ball = (time) => ({ x: SPOT.x + 0.15 * Math.min(2, time - start), y: SPOT.y });
  stage.run(1);
  stage.command("freeKick", "yellow");
  assert.deepEqual(phases(stage.run(2)), ["freeKick"]);
  assertNear(stage.state.game.restart!.spot!.x, SPOT.x + 0.3, 0.02);
});

Deno.test("the kicker is barred from the ball until another robot has touched it", () => {
  const stage = new MatchStage();
  stage.freeKick();
  stage.kick();
  stage.run(0.5);
  assert.equal(stage.state.game.restart!.barredKicker, KICKER);
  stage.run(1.5);
  assert.equal(stage.state.game.restart!.barredKicker, null);
});

Deno.test("placement can lead straight to a free kick, or straight to a force start", () => {
  const stage = new MatchStage();
  const nextCommand = { kind: "freeKick", team: "blue" } as const;
  stage.command("placement", "yellow", { nextCommand, designatedPosition: SPOT });
  const { game } = stage.run(0.5).at(-1)!;
  assert.deepEqual([game.phase, game.team, game.next], ["placement", "yellow", nextCommand]);
  stage.command("freeKick", "blue");
  assert.deepEqual(phases(stage.run(0.5)), ["freeKick"]);
  assert.deepEqual(stage.state.game.designatedPosition, SPOT);
  stage.command("placement", "yellow", { designatedPosition: SPOT });
  stage.run(0.5);
  stage.command("forceStart");
  const after = stage.run(0.1)[0]!.game;
  assert.deepEqual([after.ballInPlay, after.restart, after.designatedPosition], [true, null, null]);
});

Deno.test("a normal start releases the kick-off or the penalty that was prepared", () => {
  const prepared = [["prepareKickoff", "kickoff", "play"], [
    "preparePenalty",
    "penalty",
    "penalty",
  ]];
  for (const [prepare, released, moving] of prepared) {
    const stage = new MatchStage();
    stage.command(prepare as CommandKind, "blue");
    stage.run(0.5);
    stage.command("normalStart");
    const { game } = stage.run(0.5).at(-1)!;
    assert.deepEqual([game.phase, game.team, game.ballInPlay], [released, "blue", false]);
    stage.kick();
    stage.run(0.2);
    assert.deepEqual([stage.state.game.phase, stage.state.game.ballInPlay], [moving, true]);
  }
});

Deno.test("a goal packet does not lift a halt", () => {
  const stage = new MatchStage();
  stage.command("halt");
  stage.run(0.1);
  stage.command("goal", "blue");
  assert.deepEqual(phases(stage.run(0.1)), ["halt"]);
});

Deno.test("a command that the league added later is a halt, with a warning", () => {
  const stage = new MatchStage();
  stage.command("forceStart");
  stage.run(0.1);
  // A repeated field overrides the earlier one: field 4, the command, becomes 99.
  const known = encodeReferee({ ...stage.referee!, commandCounter: 9, sent: stage.time });
  stage.send("referee", Uint8Array.of(...known, 4 << 3, 99));
  assert.equal(stage.state.game.phase, "halt");
  assert.match(stage.world.health(stage.time).warnings.join(), /not known/);
});

for (const source of ["first", null]) {
  const kind = source === null ? "with no identifiers" : "with identifiers";

  for (const team of ["Wasps", null]) {
    const where = team === null ? "in a log" : "live";
    Deno.test(`two controllers of our match, ${kind}, ${where}: HALT holds until it is silent`, () => {
      const stage = new MatchStage({ team });
      stage.referee = saying("forceStart", 3, { source });
      const halting = saying("halt", 40, { source: source && "second" });
      assert.deepEqual(phases(stage.run(2, () => stage.sendReferee(halting))), ["halt"]);
      assert.ok(stage.world.health(stage.time).refereeConflict);
      assert.deepEqual(phases(stage.run(1)), ["halt", "play"]);
      assert.ok(!stage.world.health(stage.time).refereeConflict);
    });
  }

  Deno.test(`of two controllers ${kind} one is followed, and the other once it is silent`, () => {
    const stage = new MatchStage({ team: "Wasps" });
    stage.referee = saying("stop", 5, { source });
    const other = () => stage.sendReferee(saying("forceStart", 3, { source: source && "second" }));
    assert.deepEqual(phases(stage.run(2, other)), ["stop"]);
    stage.referee = null;
    const states = stage.run(1, other);
    assert.deepEqual(phases(states), ["stop", "play"]);
    assert.ok(states.every(({ time, refereeReceived }) => time - refereeReceived! < 0.55));
  });

  Deno.test(`a late packet from a controller ${kind} does not undo a halt`, () => {
    const stage = new MatchStage({ team: "Wasps" });
    stage.referee = saying("forceStart", 3, { source });
    stage.run(0.5);
    const late = stage.datagrams.at(-1)!.bytes;
    stage.command("halt");
    assert.deepEqual(phases(stage.run(2, () => stage.send("referee", late))), ["halt"]);
    assert.ok(!stage.world.health(stage.time).refereeConflict);
  });

  Deno.test(`a late packet does not undo the halt of a controller ${kind} that fell silent`, () => {
    const stage = new MatchStage({ team: "Wasps" });
    stage.referee = saying("forceStart", 3, { source });
    stage.run(0.5);
    const late = stage.datagrams.at(-1)!.bytes;
    stage.command("halt");
    stage.run(0.1);
    stage.referee = null;
    stage.run(1);
    stage.send("referee", late);
    assert.deepEqual(phases(stage.run(1)), ["halt"]);
  });

  Deno.test(`one controller ${kind} heard through two interfaces is one controller`, () => {
    const stage = new MatchStage({ team: "Wasps" });
    stage.referee = saying("stop", 1, { source });
    const copy = () => stage.sendReferee(stage.referee!, "127.0.0.2");
    stage.run(1, copy);
    stage.command("forceStart");
    assert.deepEqual(phases(stage.run(1, copy)), ["play"]);
    const { referees, warnings } = stage.world.health(stage.time);
    assert.deepEqual([referees.length, warnings], [1, []]);
  });
}

Deno.test("a controller that does not name us is ignored, also if it was heard first", () => {
  const stage = new MatchStage({ team: "wasps" });
  stage.referee = saying("halt", 40, { source: "next field", ...between("Moles", "Voles") });
  stage.run(0.5);
  assert.equal(stage.state.game.teams.yellow.name, "Moles");
  assert.deepEqual(phases(stage.run(1, () => stage.sendReferee(saying("forceStart", 3)))), [
    "play",
  ]);
  assert.match(stage.world.health(stage.time).warnings.join(), /ignored: "Moles" against "Voles"/);
});

Deno.test("in a log, another match's controller does not chop up the one that is running", () => {
  const stage = new MatchStage();
  const idle = saying("halt", 40, { source: "next field", ...between("Moles", "Voles") });
  stage.sendReferee(idle);
  stage.command("forceStart");
  assert.deepEqual(phases(stage.run(1, () => stage.sendReferee(idle))), ["play"]);
  stage.command("halt");
  stage.run(1, () => stage.sendReferee({ ...idle, command: { kind: "forceStart", team: null } }));
  assert.equal(stage.state.game.teams.yellow.name, "Wasps");
});

Deno.test("a second controller whose counter is just ahead does not lift a halt for a moment", () => {
  const stage = new MatchStage({ team: "Wasps" });
  stage.referee = saying("halt", 5, { source: null });
  stage.run(1);
  const other = saying("forceStart", 6, { source: null, commandIssued: stage.time - 30 });
  assert.deepEqual(phases(stage.run(1, () => stage.sendReferee(other))), ["halt"]);
});

Deno.test("of two controllers with equal counters and no identifiers, the halt holds", () => {
  const stage = new MatchStage({ team: "Wasps" });
  stage.referee = saying("halt", 0, { source: null });
  const other = saying("forceStart", 0, { source: null });
  assert.deepEqual(phases(stage.run(1, () => stage.sendReferee(other))), ["halt"]);
});

Deno.test("a halt is obeyed from a controller whose counter and clock are both behind", () => {
  const stage = new MatchStage({ team: "Wasps" });
  stage.referee = saying("forceStart", 5, { source: null });
  stage.run(0.5);
  const halt = () =>
    stage.send(
      "referee",
      encodeReferee(saying("halt", 3, { source: null, sent: stage.time - 60 })),
    );
  assert.deepEqual(phases(stage.run(1, halt)), ["halt"]);
});

Deno.test("when our controller falls silent, the next field's does not take over", () => {
  const stage = new MatchStage({ team: "Wasps" });
  const neighbour = saying("forceStart", 3, { source: "next field", ...between("Moles", "Voles") });
  stage.command("halt");
  const lastHeard = stage.run(1, () => stage.sendReferee(neighbour)).at(-1)!.time;
  stage.referee = null;
  assert.deepEqual(phases(stage.run(7, () => stage.sendReferee(neighbour))), ["halt"]);
  assert.equal(stage.state.refereeReceived, lastHeard);
  assert.match(stage.world.health(stage.time).warnings.join(), /ignored: "Moles"/);
  stage.sendReferee(saying("stop", 1, { source: "next match", ...between("Owls", "Larks") }));
  assert.equal(stage.state.game.teams.yellow.name, "Owls");
});

Deno.test("the same free kick command after a gap is a new kick, however far the counter is", () => {
  const stage = new MatchStage();
  stage.referee = refereePacket({ source: null });
  stage.freeKick();
  stage.kick();
  stage.run(2);
  stage.time += 200;
  stage.ball = () => SPOT;
  stage.command("freeKick", "yellow", { commandCounter: 40 });
  assert.deepEqual(phases(stage.run(1)), ["freeKick"]);
});

Deno.test("a pinned sender is the only one that counts, even for a halt", () => {
  const stage = new MatchStage({ team: "Wasps", refereeSender: "127.0.0.1" });
  stage.referee = null;
  const halt = () => stage.sendReferee(saying("halt", 40, { source: "second" }), "127.0.0.2");
  stage.run(0.1, halt);
  assert.match(stage.world.health(stage.time).warnings.join(), /127\.0\.0\.2 are ignored/);
  const states = stage.run(1, () => {
    stage.sendReferee(saying("forceStart", 3), "127.0.0.1");
    halt();
  });
  assert.deepEqual(phases(states), ["play"]);
});

Deno.test("a flood of controllers is not kept, and our own halt is still obeyed", () => {
  const stage = new MatchStage({ team: "Wasps" });
  let count = 0;
  const flood = () => {
    for (let i = 0; i < 30; i++) {
      stage.sendReferee(saying("forceStart", 1, { source: `${count++}` }));
    }
  };
  stage.run(0.5, flood);
  stage.command("halt");
  assert.deepEqual(phases(stage.run(0.5, flood)), ["halt"]);
  assert.ok(stage.world.health(stage.time).referees.length < 20);
});

Deno.test("a controller that restarts in a free kick does not give the kick again", () => {
  const stage = new MatchStage();
  stage.freeKick();
  stage.kick();
  stage.run(0.3);
  stage.referee = { ...stage.referee!, source: "restarted", commandCounter: 0 };
  assert.deepEqual(phases(stage.run(1)), ["play"]);
});

Deno.test("sides come from the keepers when the referee does not say, and follow a change", () => {
  const stage = new MatchStage();
  const sides = () => [stage.state.game.teams.yellow.goalSide, stage.state.game.sidesStated];
  stage.referee = refereePacket({ blueOnPositiveHalf: null });
  stage.run(5);
  assert.deepEqual(sides(), [-1, false]);
  stage.stand("yellow", 0, { x: 5.8, y: 0 });
  stage.stand("blue", 0, { x: -5.8, y: 0 });
  stage.run(3);
  assert.deepEqual(sides(), [1, false]);
  stage.referee = refereePacket();
  stage.run(0.1);
  assert.deepEqual(sides(), [-1, true]);
});

Deno.test("a free kick command that was given long before we listened is already in play", () => {
  const stage = new MatchStage();
  stage.command("freeKick", "yellow", { commandIssued: stage.time - 20 });
  assert.deepEqual(phases(stage.run(0.5)), ["play"]);
});

for (const [prepare, inPlay] of [["prepareKickoff", true], ["preparePenalty", false]] as const) {
  const ends = inPlay ? "puts the ball in play" : "does not put the ball in play";
  Deno.test(`after ${prepare} a second start changes nothing, and waiting ${ends}`, () => {
    const stage = new MatchStage();
    for (const kind of [prepare, "normalStart", "normalStart"] as const) {
      stage.command(kind, kind === prepare ? "blue" : null);
      stage.run(0.2);
    }
    assert.ok(stage.run(9).every(({ game }) => !game.ballInPlay));
    assert.equal(stage.run(2).at(-1)!.game.ballInPlay, inPlay);
  });
}

Deno.test("a touch by the opponent with the kicker's number frees the kicker too", () => {
  const stage = new MatchStage();
  stage.freeKick();
  stage.robots.yellow.delete(RECEIVER);
  stage.await("blue", KICKER);
  stage.kick();
  assert.equal(stage.run(0.5).at(-1)!.game.restart!.barredKicker, KICKER);
  assert.equal(stage.run(1.5).at(-1)!.game.restart!.barredKicker, null);
});

for (const allowed of [2, 15]) {
  Deno.test(`a controller that allows ${allowed} s for a free kick wins over the division's 5`, () => {
    const stage = new MatchStage();
    stage.command("stop");
    const start = stage.run(0.5).at(-1)!.time;
    stage.command("freeKick", "yellow", { actionTimeLeft: allowed });
    const count = () => {
      stage.referee = { ...stage.referee!, actionTimeLeft: start + allowed - stage.time };
    };
    const states = stage.run(allowed + 0.2, count);
    assertNear(states[0]!.game.deadline!, start + allowed, 0.03);
    assertNear(states.find(({ game }) => game.ballInPlay)!.time, start + allowed, 0.05);
  });
}

Deno.test("a timer that is not running for the free kick leaves it the division's time", () => {
  for (const actionTimeLeft of [0, -0.01, -900, 4000]) {
    const stage = new MatchStage();
    stage.command("freeKick", "yellow", { actionTimeLeft });
    assertNear(stage.run(0.5).at(-1)!.game.deadline!, stage.time + 4.5, 0.05);
  }
});

Deno.test("a placement and a penalty have the controller's deadline, and a STOP has none", () => {
  const stage = new MatchStage();
  const timeLeft = () => {
    const { time, game } = stage.run(0.1).at(-1)!;
    return game.deadline && Math.round(game.deadline - time);
  };
  stage.command("placement", "blue", { actionTimeLeft: 15 });
  assert.equal(timeLeft(), 15);
  stage.command("preparePenalty", "blue", { actionTimeLeft: null });
  assert.equal(timeLeft(), null);
  stage.command("normalStart");
  assert.equal(timeLeft(), 10);
  stage.command("stop", null, { actionTimeLeft: 3 });
  assert.equal(timeLeft(), null);
});
