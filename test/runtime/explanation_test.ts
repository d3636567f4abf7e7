import assert from "node:assert/strict";
import { vec } from "../../src/core/vec.ts";
import { forecastInWords } from "../../src/forecast/explanation.ts";
import { drawTick } from "../../src/runtime/explanation.ts";

/** Both teams have a robot 3, in different places. */
function shapesOf(abstains: boolean) {
  const robot = (x: number) => [{ id: 3, position: vec(x, 0) }];
  const options = [
    { receiver: 3, probability: 0.7, reception: vec(1, 1) },
    { receiver: null, probability: 0.26, reception: vec(-4.5, 0) },
    { receiver: 5, probability: 0.04, reception: vec(2, 2) },
  ];
  return drawTick({
    colour: "blue",
    world: { robots: { yellow: robot(1), blue: robot(-1) } },
    forecast: { spot: vec(0, 2), kickerProbability: 1, play: null, options, abstains },
    counter: [{ robot: 3, point: vec(0.5, 1.5), receiver: 3 }],
    actions: [{ id: 3, kickSoon: 0.4 }],
  });
}

Deno.test("the forecast is drawn on their robots, and the counter action on ours", () => {
  const points = shapesOf(false).filter(({ form }) => form === "point");
  assert.deepEqual(points.map(({ kind, at }) => `${kind} ${at.x}`), [
    "reception 1",
    "receiver 1",
    "reception -4.5",
    "coverPoint 0.5",
    "cover -1",
    "kickSoon 1",
  ]);
});

Deno.test("only the named option stands out, and an unlikely one is left out", () => {
  const labels = (abstains: boolean) =>
    shapesOf(abstains).filter(({ form }) => form === "label").map((s) => [s.text, s.faint]);
  assert.deepEqual(labels(false), [["70%", false], ["shot 26%", true]]);
  assert.deepEqual(labels(true), [["70%", true], ["shot 26%", true]]);
});

Deno.test("the reasons under a call are those that speak for it", () => {
  const { reasons } = forecastInWords({
    ...{ restart: null, kicker: 3, kickerProbability: 1, time: 0, kickTime: 1, abstains: false },
    options: [{ receiver: 1, probability: 0.7 }],
    reasons: [
      { cue: "goal", weight: 0.6, receiver: 0, probability: 0.24 },
      { cue: "heading", weight: 0.4, receiver: 1, probability: 0.62 },
    ],
  });
  assert.deepEqual(reasons, ["The kicker faces robot 1 (62%)"]);
});
