import assert from "node:assert/strict";
import { sum } from "../../src/core/statistics.ts";
import { clamp, distance, lerp, scale, subtract, type Vec, ZERO } from "../../src/core/vec.ts";
import { defendPass } from "../../src/evaluation/interception/defence.ts";
import {
  formatInterception,
  scoreInterception,
} from "../../src/evaluation/interception/interception.ts";
import { passPath, strikeTime } from "../../src/evaluation/interception/pass_path.ts";
import { NO_FORECAST, stagePass } from "../../src/evaluation/interception/staged_pass.ts";
import { GRAVITY } from "../../src/game/ball_model.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import type { RecordedKick } from "../../src/kicks/episode.ts";
import { packScenes } from "../../src/kicks/tracks.ts";

const SPOT = { x: 0, y: 2.8 };
const ACROSS = { x: 2, y: -1.5 };
const KICK = 101;

function player(id: number, position: Vec, heading = 0) {
  return { id, position, velocity: ZERO, heading, turnRate: 0 };
}

/** A steady pass between attackers that stand still, against a keeper and `outfield` defenders. */
function pass(
  { reception = ACROSS, flight = 2.5, outfield = 4, airTime = 0, open = false, aim = reception }: {
    reception?: Vec;
    flight?: number;
    outfield?: number;
    airTime?: number;
    open?: boolean;
    aim?: Vec;
  } = {},
): RecordedKick {
  const way = subtract(aim, SPOT);
  const scenes = Array.from({ length: Math.ceil((1 + flight) / 0.05) + 1 }, (_, sample) => {
    const time = KICK - 1 + sample * 0.05;
    const age = clamp(time - strikeTime({ kick: KICK }), 0, flight);
    const moving = time > KICK;
    return {
      time,
      ball: {
        position: lerp(SPOT, reception, moving ? age / flight : 0),
        velocity: scale(subtract(reception, SPOT), moving ? 1 / flight : 0),
        height: moving ? Math.max(0, GRAVITY * age * (airTime - age) / 2) : 0,
      },
      attackers: [
        player(1, lerp(SPOT, aim, -0.025), Math.atan2(way.y, way.x)),
        player(2, lerp(SPOT, ACROSS, 1.03)),
        player(3, { x: -1.5, y: 2 }),
      ],
      defenders: Array.from({ length: outfield + 1 }, (_, id) => player(id, { x: 4.3 - id, y: 0 })),
    };
  });
  return {
    id: "pass",
    team: "Them",
    colour: "blue",
    field: DIVISION_FIELDS.B,
    turned: true,
    spot: SPOT,
    keeper: null,
    start: open ? null : KICK - 1,
    kick: KICK,
    end: KICK + flight,
    kicker: 1,
    chip: airTime > 0,
    restart: open ? null : "freeKick",
    oneTouch: false,
    speed: null,
    commandCounter: null,
    outcome: "pass",
    receiver: 2,
    reception,
    tracks: packScenes(scenes),
  };
}

const unlearned = (episode: RecordedKick) => ({ episode, model: null });
const staged = (episode: RecordedKick) => stagePass(unlearned(episode));

function unforecast(episode: RecordedKick) {
  const all = staged(episode);
  const forecasts = new Map([[NO_FORECAST, all.forecasts.get(NO_FORECAST)!]]);
  return defendPass({ ...all, forecasts }).get(NO_FORECAST)!;
}

Deno.test("a replayed pass takes the recorded time, and a chip lands where it was seen to", () => {
  for (const airTime of [0, 0.5, 0.8]) {
    const path = passPath(pass({ flight: 2, airTime }), ACROSS);
    assert.equal(path.length, 200);
    assert.ok(distance(path.at(-1)!, ACROSS) < 0.01);
    const top = Math.max(...path.map(({ height }) => height));
    assert.ok(Math.abs(top - GRAVITY * airTime ** 2 / 8) < 0.01);
    const landing = path.findLast(({ height }) => height > 0) ?? SPOT;
    assert.ok(distance(landing, lerp(SPOT, ACROSS, airTime / 2)) < 0.05);
  }
});

Deno.test("defenders reach a slow pass across the field, and a lone keeper does not", () => {
  const kicks = [pass(), pass({ outfield: 0 })].map(unlearned);
  const { attempts, rate, baselines } = scoreInterception("freeKick", kicks);
  assert.deepEqual([attempts, rate], [2, 0.5]);
  assert.equal(baselines["kicker's heading"], 0.5);
  assert.ok("no forecast" in baselines);
});

Deno.test("in open play a ball that runs to a robot is won, but not one that is in the air all the way", () => {
  const atKeeper = { open: true, outfield: 0, reception: { x: 4.4, y: 0 }, flight: 2 };
  assert.ok(unforecast(pass(atKeeper)).won);
  assert.equal(unforecast(pass({ ...atKeeper, airTime: 2.1 })).won, null);
});

Deno.test("a robot that is at the ball before the kick wins nothing by that", () => {
  const short = { reception: { x: 0.3, y: 2.7 }, flight: 0.1 };
  assert.equal(unforecast(pass(short)).won, null);
  const { won, atKick } = unforecast(pass({ ...short, open: true }));
  assert.ok(atKick.some(({ position }) => distance(position, SPOT) < 0.3));
  assert.equal(won, null);
});

Deno.test("until the kick, no variant is told anything of where the pass goes", () => {
  for (const open of [false, true]) {
    const [one, other] = [ACROSS, { x: -1.4, y: 2 }].map((reception) => {
      const { scenes, forecasts } = staged(pass({ open, reception, aim: ACROSS, flight: 0.5 }));
      const known = scenes.findIndex(({ time }) => time > KICK);
      return [[...forecasts.values()].map((told) => told.slice(0, known)), forecasts];
    });
    assert.deepEqual(one![0], other![0]);
    assert.notDeepEqual(one![1], other![1]);
  }
});

Deno.test("a cue stands in with every option, in its own order, whenever there is a forecast", () => {
  const { scenes, forecasts } = staged(pass({ open: true, flight: 0.5 }));
  const at = scenes.findIndex(({ time }) => time > KICK - 0.5);
  const whole = forecasts.get("forecast")![at]!;
  const firsts = { "kicker's heading": 2, "nearest teammate": 3, "always the goal": null };
  for (const [cue, receiver] of Object.entries(firsts)) {
    const { options, kicker, kickTime, abstains } = forecasts.get(cue)![at]!;
    assert.deepEqual([kicker, kickTime, abstains], [1, whole.kickTime, false]);
    assert.deepEqual([options[0]!.receiver, options.length], [receiver, whole.options.length]);
    assert.ok(options[0]!.probability >= Math.max(0.5, whole.options[0]!.probability));
    assert.ok(Math.abs(sum(options.map(({ probability }) => probability)) - 1) < 1e-9);
  }
});

Deno.test("only completed passes count, up to a limit that the text states", () => {
  const quick = pass({ open: true, flight: 0.1, outfield: 0 });
  const shot = { ...quick, outcome: "shot", receiver: null, reception: null } as const;
  const none = scoreInterception("openPlay", [unlearned(shot)]);
  assert.deepEqual([none.attempts, none.rate], [0, null]);
  assert.match(formatInterception("Open play", none), /no completed/);
  const some = scoreInterception("openPlay", [quick, shot, quick, quick].map(unlearned), 2);
  assert.deepEqual([some.passes, some.attempts], [3, 2]);
  assert.match(formatInterception("Open play", some), /Of 3 passes, 2 are replayed/);
});
