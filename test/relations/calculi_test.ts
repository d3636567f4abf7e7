import assert from "node:assert/strict";
import { gunzipSync } from "node:zlib";
import {
  aim,
  AIM_NAMES,
  NONE,
  qtcApproach,
  qtcPace,
  qtcSide,
  RCC5_NAMES,
  rcc5OfBoxes,
  rcc5OfDiscs,
  star,
} from "../../src/relations/calculi/calculi.ts";
import { dataPath, dataTest } from "../support/data.ts";

const read = (name: string) =>
  gunzipSync(Deno.readFileSync(dataPath(`qsrlib/${name}.gz`))).toString();

/** Boxes by time step and name, each with the step that led to it, from where that began. */
function readBoxes(name: string) {
  const rows = read(`${name}.csv`).trim().split("\n").slice(1).map((row) => row.split(","));
  return (time: number, object: string) => {
    const cells = (step: number) => {
      const row = rows[Math.max(0, step - 1)]!;
      return row.slice(row.indexOf(object) + 1).map(Number) as [number, number, number, number];
    };
    const [x, y, sizeX, sizeY] = cells(time), [oldX, oldY] = cells(time - 1);
    return {
      x,
      y,
      halfX: sizeX / 2,
      halfY: sizeY / 2,
      step: { x: oldX, y: oldY, vx: x - oldX, vy: y - oldY },
    };
  };
}

function* oracle(name: string, calculus: string) {
  const boxAt = readBoxes(name);
  const entries: string[] = JSON.parse(read(`${name}.${calculus}.json`));
  assert.ok(entries.length > 50_000);
  for (const entry of entries) {
    const [, time, k, l, expected] = entry.match(/^(.+?),(\w+),(\w+),\{'\w+': '(.+)'\}$/)!;
    yield { entry, k: boxAt(Number(time), k!), l: boxAt(Number(time), l!), expected };
  }
}

for (const name of ["data2", "data4"]) {
  dataTest(`RCC5 agrees with every entry of QSRlib's ${name}`, () => {
    for (const { entry, k, l, expected } of oracle(name, "rcc5")) {
      assert.equal(RCC5_NAMES[rcc5OfBoxes(k, l) - 1], expected, entry);
    }
  });

  dataTest(`QTC agrees with every entry of QSRlib's ${name}`, () => {
    const exact = { still: 0 };
    for (const { entry, k: { step: k }, l: { step: l }, expected } of oracle(name, "qtcc")) {
      const values = [
        qtcApproach(k, l, exact),
        qtcApproach(l, k, exact),
        qtcSide(k, l, exact),
        qtcSide(l, k, exact),
      ];
      assert.equal(values.map((value) => "-0+"[value - 1]).join(), expected, entry);
    }
  });
}

const square = (x: number, half: number) => ({ x, y: 0, halfX: half, halfY: half });
const mover = (x: number, y: number, vx = 0, vy = 0, heading = 0) => ({ x, y, vx, vy, heading });
const at = (degrees: number) =>
  mover(Math.cos(degrees * Math.PI / 180), Math.sin(degrees * Math.PI / 180));

Deno.test("boxes and discs have all five RCC5 relations, and touching is discrete", () => {
  const others = [square(2, 1), square(1.5, 1), square(0.5, 2), square(0.5, 0.5), square(0, 1)];
  for (const rcc5 of [rcc5OfBoxes, rcc5OfDiscs]) {
    assert.deepEqual(others.map((other) => RCC5_NAMES[rcc5(square(0, 1), other) - 1]), RCC5_NAMES);
  }
});

Deno.test("QTC takes motion within the tolerance for none", () => {
  const tolerance = { still: 0.2 }, l = mover(5, 0);
  const signs = (vx: number, vy: number) =>
    [qtcApproach, qtcSide, qtcPace].map((qtc) => qtc(mover(0, 0, vx, vy), l, tolerance));
  assert.deepEqual(signs(0.1, 0.1), [2, 2, 2]);
  assert.deepEqual(signs(0.3, 0.3), [1, 1, 1]);
  assert.deepEqual(signs(-0.3, -0.3), [3, 3, 1]);
  assert.equal(qtcPace(l, mover(0, 0, 1, 0), tolerance), 3);
});

Deno.test("Star's first sector is centred on the heading, and the next is to the right", () => {
  const sectors = [14, -14, -16, 16, 180].map((degrees) => star(mover(0, 0), at(degrees), 12) - 1);
  assert.deepEqual(sectors, [0, 0, 1, 11, 6]);
  assert.equal(star(mover(0, 0, 0, 0, Math.PI / 2), at(0), 4) - 1, 1);
});

Deno.test("the uneven Star takes both sides alike, all the way round", () => {
  const sectors = [0, 3, -3, 100, 180].map((degrees) =>
    AIM_NAMES[aim(mover(0, 0), at(degrees)) - 1]
  );
  assert.deepEqual(sectors, ["within0.5", "within5", "within5", "within135", "within180"]);
});

Deno.test("no direction holds between coincident points or without a heading", () => {
  assert.equal(star(mover(1, 1), mover(1, 1), 12), NONE);
  assert.equal(star(mover(0, 0, 0, 0, NaN), mover(1, 1), 12), NONE);
  assert.equal(aim(mover(1, 1), mover(1, 1)), NONE);
});
