import assert from "node:assert/strict";
import { advance, distance, lerp, towards } from "../../src/core/vec.ts";
import { DEFAULT_BALL_MODEL, GRAVITY } from "../../src/game/ball_model.ts";
import { LEAD_IN, SAMPLE_PERIOD } from "../../src/kicks/episode.ts";
import { assertNear } from "../support/assert.ts";
import {
  KICKER,
  MatchStage,
  RECEIVER,
  RECEPTION,
  refereePacket,
  SPOT,
} from "../support/match_stage.ts";
import { scriptedEpisodes } from "../support/scripted.ts";

function onlyEpisode(stage: MatchStage) {
  const episodes = stage.episodes();
  assert.equal(episodes.length, 1);
  return episodes[0]!;
}

Deno.test("a pass gives an episode with its lead-in, kicker, receiver and reception", () => {
  const stage = new MatchStage();
  stage.freeKick();
  const kicked = stage.time;
  stage.kick();
  stage.run(2);
  assert.equal(stage.current, null);
  const { team, kicker, receiver, outcome, chip, ...episode } = onlyEpisode(stage);
  assert.deepEqual([team, kicker, receiver, outcome, chip], [
    "Wasps",
    KICKER,
    RECEIVER,
    "pass",
    false,
  ]);
  assertNear(episode.kick, kicked, 0.03, "kick");
  assertNear(distance(episode.spot, SPOT), 0, 0.01, "spot");
  assertNear(distance(episode.reception!, RECEPTION), 0, 0.06, "reception");
  assertNear(episode.tracks.times[0]!, episode.start - LEAD_IN, SAMPLE_PERIOD, "first sample");
  assertNear(episode.tracks.times.at(-1)!, episode.end, SAMPLE_PERIOD, "last sample");
});

Deno.test("an episode of the team that attacks -x is turned into its attack frame", () => {
  const stage = new MatchStage();
  stage.referee = refereePacket({ blueOnPositiveHalf: false });
  stage.freeKick();
  stage.kick();
  stage.run(2);
  const { turned, reception } = onlyEpisode(stage);
  assert.ok(turned);
  assertNear(distance(reception!, { x: -RECEPTION.x, y: -RECEPTION.y }), 0, 0.06);
});

Deno.test("a free kick in progress carries the ball model that vision sends", () => {
  const stage = new MatchStage();
  stage.ballModel = { ...DEFAULT_BALL_MODEL, rollDeceleration: 0.25 };
  stage.command("placement", "yellow", { designatedPosition: SPOT });
  stage.run(1.1);
  assert.deepEqual(stage.current!.ballModel, stage.ballModel);
});

Deno.test("a partial episode runs from the announcement to the reception under one key", () => {
  const stage = new MatchStage();
  stage.ball = () => ({ x: -3, y: 4 });
  stage.lineUp("yellow", KICKER);
  stage.await("yellow", RECEIVER);
  stage.run(4);
  assert.equal(stage.current, null);
  const nextCommand = { kind: "freeKick", team: "yellow" } as const;
  stage.command("placement", "blue", { nextCommand, designatedPosition: SPOT });
  stage.run(0.02);
  const { key, start, spot, colour, samples } = stage.current!;
  assert.deepEqual([start, spot, colour], [null, SPOT, "yellow"]);
  assertNear(samples.length, LEAD_IN / SAMPLE_PERIOD, 1, "samples");
  stage.ball = () => SPOT;
  stage.run(4);
  assertNear(stage.current!.samples.length, LEAD_IN / SAMPLE_PERIOD, 1, "samples");
  stage.command("stop");
  stage.run(0.1);
  stage.command("freeKick", "yellow");
  stage.run(1);
  assert.deepEqual([stage.current!.key, stage.current!.kick], [key, null]);
  stage.kick();
  stage.run(1);
  assert.equal(stage.current!.key, key);
  assert.notEqual(stage.current!.kick, null);
});

Deno.test("an announcement that is withdrawn, or passed to the other team, is dropped", () => {
  const stage = new MatchStage();
  stage.command("placement", "yellow", { designatedPosition: SPOT });
  stage.run(0.1);
  assert.equal(stage.current!.colour, "yellow");
  stage.command("placement", "blue", { designatedPosition: SPOT });
  stage.run(0.1);
  assert.equal(stage.current!.colour, "blue");
  stage.command("forceStart");
  stage.run(0.1);
  assert.equal(stage.current, null);
});

const REJECTED: Record<string, (stage: MatchStage) => void> = {
  "a defender moves the ball first": (stage) => {
    stage.robots.yellow.delete(KICKER);
    stage.lineUp("blue", 4);
  },
  "the ball moves with no robot near it": (stage) => void stage.robots.yellow.delete(KICKER),
  "a robot backs into the ball": (stage) => {
    const pose = stage.robots.yellow.get(KICKER)!(0);
    stage.stand("yellow", KICKER, pose, pose.heading - Math.PI);
  },
  "play stops before the ball moves": (stage) => stage.command("stop"),
};

for (const [cause, arrange] of Object.entries(REJECTED)) {
  Deno.test(`there is no episode when ${cause}`, () => {
    const stage = new MatchStage();
    stage.freeKick();
    arrange(stage);
    stage.run(1.2);
    stage.kick();
    stage.run(2);
    assert.deepEqual(stage.episodes(), []);
  });
}

Deno.test("a free kick that is struck after its time limit is found, and is in progress until then", () => {
  for (const wait of [7, 15]) {
    const stage = new MatchStage();
    stage.freeKick();
    stage.run(wait - 1);
    assert.deepEqual([stage.state.game.phase, stage.current?.kick], ["play", null]);
    stage.kick();
    stage.run(2);
    const { start, kick, receiver } = onlyEpisode(stage);
    assertNear(kick - start, wait, 0.05, "wait");
    assert.equal(receiver, RECEIVER);
  }
});

Deno.test("a defender that takes the ball once the time has run out kicks in open play", () => {
  const stage = new MatchStage();
  stage.freeKick();
  stage.run(5);
  stage.robots.yellow.delete(KICKER);
  stage.lineUp("blue", 4);
  stage.run(1.2);
  stage.kick();
  stage.run(2);
  assert.deepEqual(stage.kicks().map(({ colour, restart }) => [colour, restart]), [["blue", null]]);
});

Deno.test("a kick-off is not a free kick", () => {
  const stage = new MatchStage();
  stage.lineUp("yellow", KICKER);
  stage.command("prepareKickoff", "yellow");
  stage.run(1);
  stage.command("normalStart");
  stage.run(1);
  stage.kick();
  stage.run(2);
  assert.deepEqual(stage.episodes(), []);
});

Deno.test("a chip over the wall reaches its receiver", () => {
  const stage = new MatchStage();
  for (const id of [3, 4]) stage.stand("blue", id, lerp(SPOT, RECEPTION, id === 3 ? 0.17 : 0.3));
  stage.freeKick();
  stage.chip();
  stage.run(3);
  const { chip, receiver } = onlyEpisode(stage);
  assert.deepEqual([chip, receiver], [true, RECEIVER]);
});

for (const target of [{ x: -1, y: 3 }, { x: -2.5, y: 2 }]) {
  Deno.test(`a long chip over a close wall, onto a receiver at ${target.x}, ${target.y}, is a pass`, () => {
    const stage = new MatchStage();
    stage.stand("blue", 3, advance(SPOT, towards(SPOT, target), 0.7));
    stage.freeKick(target);
    stage.await("yellow", RECEIVER, target);
    stage.run(0.5);
    const speed = Math.sqrt(distance(SPOT, target) * GRAVITY / 2);
    const lands = stage.time + 2 * speed / GRAVITY;
    stage.chip(speed, target);
    const flight = stage.ball;
    stage.ball = (time) => time < lands ? flight(time) : target;
    stage.run(3);
    const { chip, receiver } = onlyEpisode(stage);
    assert.deepEqual([chip, receiver], [true, RECEIVER]);
  });
}

Deno.test("a pass that dies just short of a teammate has reached it", () => {
  const stage = new MatchStage();
  stage.freeKick();
  const stops = stage.time + 4;
  const place = advance(RECEPTION, towards(RECEPTION, SPOT), 0.1);
  stage.ball = (time) => lerp(place, SPOT, (Math.max(0, stops - time) / 4) ** 2);
  stage.run(5);
  assert.equal(onlyEpisode(stage).receiver, RECEIVER);
});

Deno.test("a kicker whose heading vision does not give is still the kicker", () => {
  const stage = new MatchStage();
  const backwards = { x: -3, y: -2 };
  stage.cameras = (frame) => [
    { ...frame, yellow: frame.yellow.map((robot) => ({ ...robot, heading: null })) },
  ];
  stage.freeKick(backwards);
  stage.kick(4, backwards);
  stage.run(2);
  assert.equal(onlyEpisode(stage).kicker, KICKER);
});

Deno.test("a pass that brushes past a defender unchanged is not intercepted", () => {
  const stage = new MatchStage();
  const halfway = lerp(SPOT, RECEPTION, 0.5);
  stage.stand("blue", 3, { x: halfway.x + 0.14, y: halfway.y });
  stage.freeKick();
  stage.kick();
  stage.run(2);
  assert.equal(onlyEpisode(stage).receiver, RECEIVER);
});

const ENDINGS = [
  { outcome: "intercepted", how: "a defender stops", to: lerp(SPOT, RECEPTION, 0.5), stopper: 3 },
  { outcome: "shot", how: "the keeper saves", to: { x: 5.7, y: 0.2 }, stopper: 0 },
  { outcome: "shot", how: "enters the goal", to: { x: 6.15, y: 0.6 } },
  { outcome: "out", how: "crosses a touch line", to: { x: 2, y: -4.75 } },
  { outcome: "out", how: "goes far wide", to: { x: 6.4, y: -3 } },
  { outcome: "unknown", how: "dies untouched", to: { x: -2, y: -2 } },
];

for (const { outcome, how, to, stopper } of ENDINGS) {
  Deno.test(`a kick that ${how} ends as "${outcome}"`, () => {
    const stage = new MatchStage();
    if (stopper !== undefined) stage.await("blue", stopper, to);
    stage.freeKick(to);
    stage.kick(5, to);
    stage.run(3);
    assert.equal(stage.current, null);
    const episode = onlyEpisode(stage);
    assert.deepEqual([episode.outcome, episode.receiver, episode.reception], [outcome, null, null]);
  });
}

Deno.test("a whistle ends a pass, unless play resumes at once", () => {
  for (const resumes of [false, true]) {
    const stage = new MatchStage();
    stage.freeKick();
    stage.kick();
    stage.run(0.4);
    stage.command("stop");
    const whistle = stage.run(0.3)[0]!.time;
    assert.equal(stage.current, null);
    if (resumes) stage.command("forceStart");
    stage.run(2);
    const { outcome, end } = onlyEpisode(stage);
    assert.deepEqual([outcome, end === whistle], resumes ? ["pass", false] : ["unknown", true]);
  }
});

Deno.test("with no geometry, free kicks are found on the field that the robots' spread fits", () => {
  const stage = new MatchStage();
  stage.field = null;
  stage.freeKick();
  stage.kick();
  stage.run(2);
  const { field, receiver } = onlyEpisode(stage);
  assert.deepEqual([field.length, receiver], [12, RECEIVER]);
});

Deno.test("the emulator's free kicks are found as they were played", () => {
  const options = {
    seed: 11,
    playbookSeed: 11,
    kicks: 12,
    division: "B",
    opponent: "feinting",
  } as const;
  const { kicks, undetected } = scriptedEpisodes(options);
  assert.deepEqual(undetected, []);
  assert.ok(kicks.some(({ truth }) => truth.chip) && kicks.some(({ truth }) => !truth.chip));
  for (const { episode, truth } of kicks) {
    assertNear(episode.kick, truth.kick, 0.1, "kick time");
    assert.deepEqual([episode.kicker, episode.chip], [truth.kicker, truth.chip]);
    if (truth.outcome === "received") assert.equal(episode.receiver, truth.firstTouch);
  }
});

Deno.test("a second free kick command, with no stop between, starts a new free kick", () => {
  const stage = new MatchStage();
  stage.freeKick();
  const { key } = stage.current!;
  stage.command("freeKick", "yellow");
  stage.run(0.1);
  assert.notEqual(stage.current!.key, key);
});

Deno.test("time that runs backwards ends the free kick in flight", () => {
  const stage = new MatchStage();
  stage.freeKick();
  stage.kick();
  stage.run(0.4);
  assert.notEqual(stage.current, null);
  stage.time -= 0.1;
  stage.run(0.02);
  assert.equal(stage.current, null);
  assert.deepEqual(stage.episodes().map(({ kicker }) => kicker), [KICKER]);
});
