import assert from "node:assert/strict";
import type { Colour } from "../../src/game/colour.ts";
import type { CommandKind, RefereePacket } from "../../src/league/messages.ts";
import { MatchStage, refereePacket } from "../support/match_stage.ts";

/** Each state of play, and the commands that lead to it. */
const STATES: Record<string, [CommandKind, Colour | null][]> = {
  halt: [["halt", null]],
  "timeout blue": [["timeout", "blue"]],
  stop: [["stop", null]],
  play: [["forceStart", null]],
};
for (const team of ["yellow", "blue"] as const) {
  for (const kind of ["placement", "freeKick", "prepareKickoff", "preparePenalty"] as const) {
    STATES[`${kind} ${team}`] = [[kind, team]];
  }
  STATES[`kickoff ${team}`] = [["prepareKickoff", team], ["normalStart", null]];
  STATES[`penalty ${team}`] = [["preparePenalty", team], ["normalStart", null]];
}

function expected(a: string, b: string) {
  const stoppage = ["halt", "timeout blue", "stop"].find((state) => state === a || state === b);
  if (stoppage) return stoppage;
  if (a === b || b === "play") return a;
  if (a === "play") return b;
  return [a, b].find((one) =>
    [a, b].some((other) => one.toLowerCase() === `prepare${other.toLowerCase()}`)
  ) ?? "stop";
}

function stateOf(stage: MatchStage) {
  const { phase, team } = stage.world.game(stage.time);
  return `${phase} ${team ?? ""}`.trim();
}

/** Both controllers give the commands for their states, and then repeat the last. */
function conflict(stage: MatchStage, states: string[], changes: Partial<RefereePacket>[]) {
  const seen = new Set<string>();
  const start = stage.time;
  for (let cycle = 0; cycle < 6; cycle++) {
    states.forEach((state, index) => {
      const step = Math.min(cycle, STATES[state]!.length - 1);
      const [kind, team] = STATES[state]![step]!;
      stage.time += 0.01;
      const issued = { commandCounter: 1 + step, commandIssued: start + step * 0.02 };
      stage.sendReferee(refereePacket({ command: { kind, team }, ...issued, ...changes[index] }));
      if (cycle > 2) seen.add(stateOf(stage));
    });
  }
  return [...seen];
}

const TWO = [{ source: "first" }, { source: "second" }];

Deno.test("of every pair of commands the stricter rules, and STOP where neither is", () => {
  for (const a of Object.keys(STATES)) {
    for (const b of Object.keys(STATES)) {
      const stage = new MatchStage({ team: "Wasps" });
      assert.deepEqual(conflict(stage, [a, b], TWO), [expected(a, b)], `${a} and ${b}`);
    }
  }
});

Deno.test("the stricter also rules between controllers with no identifier and equal counters", () => {
  for (const pair of [["play", "stop"], ["stop", "play"], ["freeKick blue", "freeKick yellow"]]) {
    const stage = new MatchStage({ team: "Wasps" });
    assert.deepEqual(conflict(stage, pair, [{ source: null }, { source: null }]), ["stop"]);
  }
});

Deno.test("controllers that disagree on our colour or our side halt the robots, and say so", () => {
  const { yellow, blue } = refereePacket();
  for (const seats of [{ yellow: blue, blue: yellow }, { blueOnPositiveHalf: false }]) {
    for (const source of ["first", null]) {
      const stage = new MatchStage({ team: "Wasps" });
      const changes = [{ source }, { ...seats, source: source && "second" }];
      assert.deepEqual(conflict(stage, ["play", "play"], changes), ["halt"]);
      assert.match(stage.world.health(stage.time).warnings.join(), /disagree on colours or sides/);
    }
  }
  const silentOnSides = [TWO[0]!, { ...TWO[1], blueOnPositiveHalf: null }];
  assert.deepEqual(conflict(new MatchStage(), ["play", "play"], silentOnSides), ["play"]);
});

Deno.test("placements at two different spots are a STOP", () => {
  const spots = TWO.map((source, x) => ({ ...source, designatedPosition: { x, y: 0 } }));
  const states = ["placement blue", "placement blue"];
  assert.deepEqual(conflict(new MatchStage({ team: "Wasps" }), states, spots), ["stop"]);
});

Deno.test("the second controller's free kick holds until the ball is kicked", () => {
  const stage = new MatchStage({ team: "Wasps" });
  stage.command("forceStart");
  stage.run(0.5);
  const command = { kind: "freeKick", team: "blue" } as const;
  const second = refereePacket({ source: "second", command, commandIssued: stage.time });
  stage.run(0.5, () => stage.sendReferee(second));
  assert.equal(stateOf(stage), "freeKick blue");
  stage.kick();
  stage.run(0.2, () => stage.sendReferee(second));
  assert.equal(stateOf(stage), "play");
});

Deno.test("a penalty goes on when its controller takes over from one that fell silent", () => {
  const stage = new MatchStage({ team: "Wasps" });
  conflict(stage, ["play", "penalty blue"], TWO);
  const command = { kind: "normalStart", team: null } as const;
  stage.referee = refereePacket({ source: "second", command, commandCounter: 2 });
  assert.ok(stage.run(1).every(({ game }) => game.phase === "penalty"));
});

Deno.test("a controller that comes back after two changes of controller is still obeyed", () => {
  const stage = new MatchStage({ team: "Wasps" });
  conflict(stage, ["play", "stop"], TWO);
  for (const source of ["second", "third"]) {
    stage.referee = refereePacket({ source, command: { kind: "stop", team: null } });
    stage.run(1);
  }
  assert.deepEqual(conflict(stage, ["stop", "play"], [TWO[1]!, { source: "third" }]), ["stop"]);
});

Deno.test("the lower limit on robots rules, and the followed controller's keeper is named", () => {
  const stage = new MatchStage({ team: "Wasps" });
  const team = (keeper: number, maxRobots: number) => ({
    blue: { ...refereePacket().blue, keeper, maxRobots },
  });
  conflict(stage, ["play", "play"], [{ ...TWO[0], ...team(3, 6) }, { ...TWO[1], ...team(0, 5) }]);
  const { keeper, maxRobots } = stage.world.game(stage.time).teams.blue;
  assert.deepEqual([keeper, maxRobots], [3, 5]);
  assert.match(stage.world.health(stage.time).warnings.join(), /two blue keepers 3 is taken/);
});
