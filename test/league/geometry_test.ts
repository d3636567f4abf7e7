import assert from "node:assert/strict";
import { PbfWriter } from "pbf";
import { DEFAULT_BALL_MODEL } from "../../src/game/ball_model.ts";
import { DIVISION_FIELDS, type Field } from "../../src/game/field.ts";
import { fieldSchema } from "../../src/game/field_schema.ts";
import { penaltyMark, substitutionArea } from "../../src/game/pitch.ts";
import type { Geometry } from "../../src/league/messages.ts";
import { decodeVision, encodeVision } from "../../src/league/packets/vision.ts";
import { GEOMETRY_BYTES } from "./vectors.ts";

/** Decodes a field size message that has these sizes under the numbers 1, 2, 3 and so on. */
function fieldFrom(sizes: number[], addMarkings = (_: PbfWriter) => {}) {
  const writer = new PbfWriter();
  nest(writer, 2, () =>
    nest(writer, 1, () => {
      sizes.forEach((size, index) => writer.writeVarintField(index + 1, size));
      addMarkings(writer);
    }));
  return decodeVision(writer.finish()).geometry!.field;
}

const nest = (writer: PbfWriter, field: number, fill: () => void) =>
  writer.writeMessage(field, fill, null);

function addLine(writer: PbfWriter, name: string, x: number, halfLength: number) {
  const point = (y: number) => () => {
    writer.writeFloatField(1, x);
    writer.writeFloatField(2, y);
  };
  nest(writer, 6, () => {
    writer.writeStringField(1, name);
    nest(writer, 2, point(-halfLength));
    nest(writer, 3, point(halfLength));
  });
}

const roundTrip = (geometry: Geometry) =>
  decodeVision(encodeVision({ detection: null, geometry })).geometry!;

Deno.test("the reference geometry packet decodes and encodes", () => {
  const geometry = { field: DIVISION_FIELDS.B, cameras: [], ballModel: null };
  assert.deepEqual(decodeVision(GEOMETRY_BYTES), { detection: null, geometry });
  assert.deepEqual(encodeVision({ detection: null, geometry }), GEOMETRY_BYTES);
});

Deno.test("a field of uneven size survives with its cameras and ball model", () => {
  const geometry = {
    field: { ...DIVISION_FIELDS.A, length: 12.04, width: 9.02, centreRadius: 0.495 },
    cameras: [{ camera: 0, x: -3, y: 0, height: 6 }, { camera: 1, x: 3, y: 0.25, height: 6 }],
    ballModel: { ...DEFAULT_BALL_MODEL, rollDeceleration: 0.26, verticalKeep: 0.4 },
  };
  assert.deepEqual(roundTrip(geometry), geometry);
});

Deno.test("without the defence area's sizes, they come from its front line", () => {
  for (const [name, x] of [["LeftPenaltyStretch", -4750], ["RightPenaltyStretch", 4750]] as const) {
    const field = fieldFrom([12000, 9000, 1200, 180, 300], (writer) => {
      addLine(writer, "HalfwayLine", 0, 4500);
      addLine(writer, name, x, 1200);
    })!;
    assert.deepEqual([field.defenceDepth, field.defenceWidth], [1.25, 2.4]);
  }
});

Deno.test("the rounded defence area from before 2018 becomes the box around it", () => {
  const field = fieldFrom([9000, 6000, 1000, 180, 300], (writer) => {
    addLine(writer, "LeftPenaltyStretch", -3500, 250);
    nest(writer, 7, () => {
      writer.writeStringField(1, "LeftFieldLeftPenaltyArc");
      writer.writeFloatField(3, 1000);
    });
  })!;
  assert.deepEqual([field.defenceDepth, field.defenceWidth], [1, 2.5]);
});

Deno.test("with no markings either, the defence area is the division's, shrunk on a small field", () => {
  assert.deepEqual(fieldFrom([9000, 6000, 1000, 180, 300]), DIVISION_FIELDS.B);
  assert.equal(fieldFrom([12040, 9020, 1800, 180, 300])!.defenceWidth, 3.6);
  assert.equal(fieldFrom([4500, 3000, 800, 180, 0])!.defenceWidth, 1);
});

Deno.test("legacy geometry is told from current geometry", () => {
  const sizes = [10, 12000, 9000, 300, 425, 1800, 180, 20, 500, 1800, 0, 200, 1000, 400];
  assert.deepEqual(fieldFrom(sizes), { ...DIVISION_FIELDS.A, goalLineMargin: 0.3 });
  assert.equal(fieldFrom(sizes.with(9, 1000).with(10, 500))!.defenceWidth, 2.5);
});

Deno.test("a zero, negative or absurd length gives no field", () => {
  for (const length of [0, -9000, 10, 2 ** 31 - 1]) {
    assert.equal(fieldFrom([length, 6000, 1000, 180, 300]), null);
  }
  assert.equal(roundTrip({ field: null, cameras: [], ballModel: null }).field, null);
});

Deno.test("a zero or absurd goal or defence area gives way to the division's", () => {
  const field = { ...DIVISION_FIELDS.B, goalWidth: 0, defenceDepth: 0, defenceWidth: 70 };
  assert.deepEqual(roundTrip({ field, cameras: [], ballModel: null }).field, DIVISION_FIELDS.B);
});

Deno.test("an uncalibrated camera and an absurd half of the ball model are left out", () => {
  const { cameras, ballModel } = roundTrip({
    field: DIVISION_FIELDS.B,
    cameras: [{ camera: 0, x: 0, y: 0, height: 0 }, { camera: 1, x: NaN, y: 0, height: 4 }],
    ballModel: { ...DEFAULT_BALL_MODEL, rollDeceleration: 0, verticalKeep: 0.3 },
  });
  assert.deepEqual(cameras, []);
  assert.deepEqual(ballModel, { ...DEFAULT_BALL_MODEL, verticalKeep: 0.3 });
});

Deno.test("geometry's penalty mark and substitution area win over the rules', unless absurd", () => {
  const stating = (mark: number, strip: number) =>
    fieldFrom([12000, 9000, 1800, 180, 300], (writer) => {
      writer.writeVarintField(12, mark);
      writer.writeVarintField(16, 600);
      writer.writeVarintField(17, strip);
    })!;
  const marks = (field: Field) =>
    [penaltyMark(field, 1).x, substitutionArea(field, 1)?.left].map((x) => x && +x.toFixed(3));
  assert.deepEqual(marks(stating(7000, 250)), [-1, 6.35]);
  assert.deepEqual(marks(stating(0, 0)), [-2, undefined]);
  assert.deepEqual(marks(stating(11000, 2000)), [-2, 6.3]);
  assert.deepEqual(marks(DIVISION_FIELDS.B), [-1.5, undefined]);
  const field = stating(7000, 250);
  assert.deepEqual(roundTrip({ field, cameras: [], ballModel: null }).field, field);
  assert.deepEqual(fieldSchema.parse(field), field);
});
