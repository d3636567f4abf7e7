import assert from "node:assert/strict";
import { clamp, distance, lerp, scale, subtract, type Vec, ZERO } from "../../src/core/vec.ts";
import {
  formatInterception,
  scoreInterception,
} from "../../src/evaluation/interception/interception.ts";
import { passPath } from "../../src/evaluation/interception/recorded_pass.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import { ROBOT_HEIGHT } from "../../src/game/robot.ts";
import type { Episode } from "../../src/kicks/episode.ts";
import { packScenes } from "../../src/kicks/tracks.ts";

const SPOT = { x: 0, y: 2.8 };
const KICK = 101;

function player(id: number, position: Vec, heading = 0) {
  return { id, position, velocity: ZERO, heading, turnRate: 0 };
}

/** A pass between two attackers that stand still, against a keeper and `outfield` defenders. */
function pass(reception: Vec, flight: number, outfield: number, chip = false): Episode {
  const way = subtract(reception, SPOT);
  const path = [SPOT, ...passPath({ spot: SPOT, kick: KICK, end: KICK + flight, chip }, reception)];
  const ballAt = (time: number) =>
    path[clamp(Math.round((time - KICK) * 100), 0, path.length - 1)]!;
  const scenes = Array.from({ length: Math.ceil((1 + flight) / 0.05) + 1 }, (_, sample) => {
    const time = KICK - 1 + sample * 0.05;
    const position = ballAt(time);
    const velocity = scale(subtract(position, ballAt(time - 0.01)), 100);
    return {
      time,
      ball: { position, velocity, height: 0 },
      attackers: [
        player(1, lerp(SPOT, reception, -0.04), Math.atan2(way.y, way.x)),
        player(2, lerp(SPOT, reception, 1.03)),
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
    start: KICK - 1,
    kick: KICK,
    end: KICK + flight,
    kicker: 1,
    chip,
    restart: "freeKick",
    oneTouch: false,
    speed: null,
    commandCounter: null,
    outcome: "pass",
    receiver: 2,
    reception,
    tracks: packScenes(scenes),
  };
}

const ACROSS = { x: 2, y: -1.5 };
const score = (...episodes: Episode[]) =>
  scoreInterception(episodes.map((episode) => ({ episode, model: null })));

Deno.test("a replayed pass takes the recorded time, and a chip is out of reach at first", () => {
  for (const chip of [false, true]) {
    const path = passPath(pass(ACROSS, 2, 0, chip), ACROSS);
    assert.equal(path.length, 200);
    assert.ok(distance(path.at(-1)!, ACROSS) < 0.01);
    assert.equal(path[30]!.height > ROBOT_HEIGHT, chip);
  }
});

Deno.test("defenders reach a slow pass across the field, and a lone keeper does not", () => {
  const { attempts, rate, baselines } = score(pass(ACROSS, 2.5, 4), pass(ACROSS, 2.5, 0));
  assert.deepEqual([attempts, rate], [2, 0.5]);
  assert.equal(baselines["kicker's heading"], 0.5);
  assert.ok("no forecast" in baselines);
});

Deno.test("a pass that ends inside the circle that defenders must leave cannot be reached", () => {
  assert.equal(score(pass({ x: 0.3, y: 2.7 }, 0.1, 4)).rate, 0);
});

Deno.test("only completed passes count, and none gives no rate", () => {
  const result = score({ ...pass(ACROSS, 1, 4), outcome: "shot", receiver: null, reception: null });
  assert.deepEqual([result.attempts, result.rate], [0, null]);
  assert.match(formatInterception(result), /no completed/);
});
