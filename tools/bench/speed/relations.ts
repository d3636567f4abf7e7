/** How fast the calculi and the live action predictor are. */
import { getHeapStatistics } from "node:v8";
import { Random } from "../../../src/core/random.ts";
import { median, quantile } from "../../../src/core/statistics.ts";
import { type Scene, sceneOf } from "../../../src/game/attack_frame.ts";
import { BALL_RADIUS } from "../../../src/game/ball_model.ts";
import { DIVISION_FIELDS } from "../../../src/game/field.ts";
import { DEFAULT_ACTION_OPTIONS } from "../../../src/relations/action_options.ts";
import { ActionPredictor } from "../../../src/relations/action_predictor.ts";
import { ActionTrainer } from "../../../src/relations/action_trainer.ts";
import { LEAGUE_SCALES } from "../../../src/relations/actions.ts";
import { REGION_NAMES, regionsOf } from "../../../src/relations/calculi/regions.ts";
import { RelationEncoder } from "../../../src/relations/calculi/relation_encoder.ts";
import { type BodySpec, relationSpace } from "../../../src/relations/calculi/relation_space.ts";
import { robotSpec } from "../../../src/relations/calculi/roles.ts";
import { EMULATED_OPPONENT } from "../../../src/sim/arena.ts";
import { scriptedLog } from "../../../src/sim/scripted_log.ts";
import { World } from "../../../src/world/world.ts";
import type { Row } from "../row.ts";

const FIELD = DIVISION_FIELDS.A;
const ROBOTS = 12;
/** Each is a new layout, so that the processor cannot learn the branches. */
const FRAMES = 2000;
const ROUNDS = 10;
const VALUES_PER_BODY = 5;
const TARGET_MICROSECONDS = 30;

function calculi(): Row[] {
  const robots = Array.from({ length: ROBOTS }, (_, id) => robotSpec(`robot ${id}`, "ssl"));
  const ball: BodySpec = { name: "ball", kind: "mover", radius: BALL_RADIUS, zones: [] };
  const { sectors } = DEFAULT_ACTION_OPTIONS;
  const space = relationSpace([...robots, ball], REGION_NAMES, sectors, LEAGUE_SCALES.ssl.still);
  const encoder = new RelationEncoder(space);
  const { bodies } = encoder;
  const regions = regionsOf(FIELD);
  const random = new Random(1);
  const layouts = new Float64Array(FRAMES * bodies.length * VALUES_PER_BODY)
    .map(() => random.between(-4, 4));
  const encodeFrame = (frame: number): void => {
    for (let index = 0; index < bodies.length; index++) {
      const body = bodies[index]!, at = (frame * bodies.length + index) * VALUES_PER_BODY;
      body.present = true;
      body.x = layouts[at]!;
      body.y = layouts[at + 1]!;
      body.vx = layouts[at + 2]!;
      body.vy = layouts[at + 3]!;
      body.heading = layouts[at + 4]!;
    }
    encoder.encode(regions);
    encoder.bits();
  };
  const rounds = Array.from({ length: ROUNDS }, () => {
    const heap = getHeapStatistics().used_heap_size;
    const start = performance.now();
    for (let frame = 0; frame < FRAMES; frame++) encodeFrame(frame);
    const microseconds = (performance.now() - start) * 1000 / FRAMES;
    return { microseconds, bytes: Math.abs(getHeapStatistics().used_heap_size - heap) / FRAMES };
  });
  const time = median(rounds.map(({ microseconds }) => microseconds));
  const bytes = median(rounds.map(({ bytes }) => bytes));
  const size = `${space.relations.length} relations in ${encoder.bitNames().length} bits`;
  return [{
    work: `RCC5, QTC and Star for ${ROBOTS} robots and the ball: ${size}`,
    measured: `${time.toFixed(1)} µs a frame, over ${FRAMES} random layouts`,
    baseline: null,
    target: { text: `under ${TARGET_MICROSECONDS} µs`, met: time < TARGET_MICROSECONDS },
  }, {
    work: "Heap growth in the same frames",
    measured: `${bytes.toFixed(1)} bytes a frame, the measuring included`,
    baseline: null,
    // The smallest object takes 12 bytes.
    target: { text: "no allocation", met: bytes < 4 },
  }];
}

function emulatedScenes(seed: number): Scene[] {
  const { datagrams } = scriptedLog({ seed, playbookSeed: 1, kicks: 15, division: "A" });
  const world = new World();
  const scenes: Scene[] = [];
  let time = datagrams[0]!.received;
  for (const datagram of datagrams) {
    for (; time < datagram.received; time += LEAGUE_SCALES.ssl.period) {
      const state = world.snapshot(time);
      scenes.push(
        sceneOf(state, state.game.teams.blue.name === EMULATED_OPPONENT ? "blue" : "yellow"),
      );
    }
    world.ingest(datagram);
  }
  return scenes;
}

function predictor(): Row {
  const trainer = new ActionTrainer();
  for (const scene of emulatedScenes(1)) trainer.add(scene, FIELD, null);
  const actions = new ActionPredictor(trainer.train()!);
  const scenes = emulatedScenes(2);
  const times = scenes.map((scene) => {
    const start = performance.now();
    actions.predict(scene, FIELD);
    return performance.now() - start;
  });
  return {
    work: `Next actions of ${scenes.at(-1)!.attackers.length} emulated opponents, worked out anew`,
    measured: `median ${median(times).toFixed(3)} ms, 99th percentile ` +
      `${quantile(times, 0.99).toFixed(3)} ms, over ${times.length} calls`,
    baseline: null,
    target: null,
  };
}

export function measure(): Row[] {
  return [...calculi(), predictor()];
}
