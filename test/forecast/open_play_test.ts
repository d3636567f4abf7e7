import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import {
  advance,
  bearing,
  distance,
  fromAngle,
  lerp,
  type Vec,
  vec,
  ZERO,
} from "../../src/core/vec.ts";
import { namedOption } from "../../src/forecast/forecast.ts";
import { Forecaster } from "../../src/forecast/forecaster.ts";
import { probesOf } from "../../src/forecast/probes.ts";
import type { Scene, ScenePlayer } from "../../src/game/attack_frame.ts";
import { type RecordedKick, SAMPLE_PERIOD } from "../../src/kicks/episode.ts";
import { packScenes } from "../../src/kicks/tracks.ts";
import { decodeModel, encodeModel } from "../../src/model/file/model_format.ts";
import { addEpisodes, learnModel, type Model } from "../../src/model/model.ts";
import { assertNear } from "../support/assert.ts";
import {
  ballTowards,
  drawnKick,
  kickerFacing,
  partialOf,
  player,
  sceneWith,
  SPOT,
  TEAMMATES,
} from "./free_kicks.ts";

const GOAL = vec(6, 0);
const OPEN = { restart: null, start: null } as const;

function inOpenPlay(scene: Scene, model: Model | null = null) {
  return new Forecaster(model).forecast(partialOf(scene, OPEN), []);
}

/** A pass is on its way to robot 3, which stands with this heading. */
function passToThree(heading: number, travelled = 1.5) {
  const scene = sceneWith(kickerFacing(TEAMMATES[3]), {
    ball: ballTowards(TEAMMATES[3], travelled),
  });
  const attackers = scene.attackers.map((one) => one.id === 3 ? { ...one, heading } : one);
  return { ...scene, attackers };
}

Deno.test("while a pass travels, its receiver's first-time shot is forecast", () => {
  const forecast = inOpenPlay(passToThree(bearing(TEAMMATES[3], GOAL) - 0.1));
  assert.deepEqual([forecast.kicker, forecast.kicked, namedOption(forecast)?.receiver], [
    3,
    false,
    null,
  ]);
  assert.ok(distance(forecast.spot, TEAMMATES[3]) < 0.15);
  assertNear(forecast.kickTime - forecast.time, 0.75, 0.25);
});

Deno.test("a shot is expected in the part of the goal that the keeper leaves open", () => {
  for (const side of [-1, 1]) {
    const scene = { ...passToThree(0), defenders: [player(9, vec(5.8, 0.35 * side))] };
    const shot = inOpenPlay(scene).options.find(({ receiver }) => receiver === null)!;
    assert.ok(shot.reception.y * side < -0.2);
  }
});

Deno.test("doubt about the kicker lowers the confidence, and not the options' sum", () => {
  const rivals = [player(0, vec(1.3, -4)), player(5, vec(2.7, -4), { heading: Math.PI })];
  const scene = sceneWith(rivals[0]!);
  const forecast = inOpenPlay({ ...scene, attackers: [...scene.attackers, rivals[1]!] });
  assertNear(forecast.kickerProbability, 0.5, 0.05);
  assertNear(
    forecast.confidence,
    forecast.kickerProbability * forecast.options[0]!.probability,
    1e-9,
  );
});

Deno.test("a pass's receiver is the next kicker as soon as the ball leaves straight for it", () => {
  const { kicker, abstains, kicked } = inOpenPlay(passToThree(0, 0.05));
  assert.deepEqual([kicker, abstains, kicked], [3, false, false]);
});

Deno.test("nothing is named while the other team has the ball, or a leaving ball is contested", () => {
  const lost = sceneWith(kickerFacing(GOAL, 1), { defenders: [kickerFacing(vec(-6, 0))] });
  const defenders = [
    player(9, lerp(SPOT, TEAMMATES[3], 0.9), { heading: bearing(TEAMMATES[3], SPOT) }),
  ];
  for (const scene of [lost, { ...passToThree(0, 0.05), defenders }]) {
    const { abstains, confidence } = inOpenPlay(scene);
    assert.deepEqual([abstains, confidence], [true, 0]);
  }
});

Deno.test("a penalty can only be a shot", () => {
  const partial = partialOf(sceneWith(kickerFacing(TEAMMATES[2])), { restart: "penalty" });
  const forecast = new Forecaster(null).forecast(partial, []);
  assert.deepEqual([forecast.options.length, namedOption(forecast)?.receiver], [1, null]);
});

function mirrored(scene: Scene): Scene {
  const flip = ({ x, y }: Vec) => vec(x, -y);
  const flipped = <Thing extends Pick<ScenePlayer, "position" | "velocity">>(thing: Thing) => (
    { ...thing, position: flip(thing.position), velocity: flip(thing.velocity) }
  );
  const attackers = scene.attackers.map((one) => ({ ...flipped(one), heading: -one.heading }));
  return { ...scene, ball: flipped(scene.ball!), attackers };
}

/** The holder faces anywhere, and then passes to the teammate that `choose` picks. */
function heldPasses(count: number, seed: number, choose: (mates: ScenePlayer[]) => ScenePlayer) {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, index): RecordedKick => {
    const place = () => vec(random.between(-4, 4), random.between(-2.5, 4));
    const mates = [1, 2, 3, 4].map((id) => player(id, place()));
    const holder = kickerFacing(advance(SPOT, fromAngle(random.between(0, Math.PI)), 1));
    const { id: receiver, position: reception } = choose(mates);
    const start = 1000 * seed + 10 * index;
    const scenes = Array.from(
      { length: 33 },
      (_, at) =>
        sceneWith(holder, { time: start + 1 + at * SAMPLE_PERIOD, attackers: [holder, ...mates] }),
    );
    const ending = { outcome: "pass", receiver, reception, tracks: packScenes(scenes) } as const;
    return { ...drawnKick(start, ZERO, reception, ending), ...OPEN };
  });
}

const hindmost = (mates: ScenePlayer[]) =>
  mates.toSorted((a, b) => a.position.x - b.position.x)[0]!;

function modelOf(otherKicks: RecordedKick[]) {
  return learnModel({ team: "Drawn", field: otherKicks[0]!.field, episodes: [], otherKicks });
}

/** The share of kicks that are named half a second ahead, and the mean confidence. */
function scored(kicks: RecordedKick[], model: Model | null, change = (scene: Scene) => scene) {
  let named = 0, stated = 0;
  for (const kick of kicks) {
    const [probe] = probesOf(kick, [0.5], null);
    const forecast = inOpenPlay(change(probe!.partial.now), model);
    named += Number(namedOption(forecast)?.receiver === kick.receiver) / kicks.length;
    stated += forecast.confidence / kicks.length;
  }
  return { named, stated };
}

Deno.test("a habit that goes against the prior is learned, for both sides of the field", () => {
  const [seen, unseen] = [heldPasses(40, 1, hindmost), heldPasses(60, 2, hindmost)];
  const few = modelOf(seen.slice(0, 8)), many = addEpisodes(few, seen);
  const [none, some, most] = [null, few, many].map((model) => scored(unseen, model).named);
  assert.ok(none! < 0.2 && some! > none! + 0.1 && most! > 0.6, `${[none, some, most]}`);
  assert.equal(scored(unseen, many, mirrored).named, most);
  assert.deepEqual(decodeModel(encodeModel(many)).habits, many.habits);
});

Deno.test("a team that passes at random gets no trust in habits, and modest confidence", () => {
  const random = new Random(3);
  const anyone = (mates: ScenePlayer[]) => mates[random.below(mates.length)]!;
  const model = modelOf(heldPasses(40, 1, anyone));
  const unseen = heldPasses(100, 2, anyone);
  assert.ok(model.habits!.weights.strike.habits < 0.4, `${model.habits!.weights.strike.habits}`);
  assert.ok(scored(unseen, model).stated < scored(unseen, null).stated - 0.1);
});
