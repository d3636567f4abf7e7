/** The field's sizes, from the current or the legacy message. */
import { distance, type Vec } from "../../core/vec.ts";
import { DIVISION_FIELDS, divisionOf, type Field } from "../../game/field.ts";
import { MAX_COORDINATE, readPoint } from "./parts.ts";
import { ARC, FIELD_SIZE, LEGACY_FIELD_SIZE, LINE } from "./schema.ts";
import { MILLIMETRES_PER_METRE } from "./units.ts";
import {
  END,
  fieldNumber,
  requiredField,
  varint,
  type WireReader,
  type WireWriter,
} from "./wire.ts";

/** Metres. Shorter than any lab's table. */
const MIN_FIELD_SIDE = 0.5;
const MAX_MARGIN = 5;
const NOMINAL_CENTRE_RADIUS = DIVISION_FIELDS.A.centreRadius;

/** As the packet states them, in metres: any may be missing, zero or absurd. */
type StatedSizes = Record<Exclude<keyof Field, "league">, number | undefined>;

interface Line {
  readonly from: Vec;
  readonly to: Vec;
}

interface SizeMessage {
  /** Every whole-number field, by key. */
  readonly sizes: Map<number, number>;
  /** By name, because senders leave the markings' type out. */
  readonly lines: Map<string, Line>;
  readonly arcRadii: Map<string, number>;
}

/** Null where the length or the width is zero or absurd. */
export function readFieldSize(reader: WireReader): Field | null {
  const message: SizeMessage = { sizes: new Map(), lines: new Map(), arcRadii: new Map() };
  for (let key, end = reader.enter(); (key = reader.nextKey(end)) !== END;) {
    if (key === FIELD_SIZE.line) readLine(reader, message.lines);
    else if (key === FIELD_SIZE.arc) readArc(reader, message.arcRadii);
    else if (key === varint(fieldNumber(key))) {
      message.sizes.set(key, reader.readVarint(true) / MILLIMETRES_PER_METRE);
    } else reader.skip(key);
  }
  // The current layout keeps its markings under this number, so it never has a plain size there.
  const legacy = message.sizes.has(LEGACY_FIELD_SIZE.goalWidth);
  return completeField(legacy ? legacySizes(message) : currentSizes(message));
}

function readLine(reader: WireReader, lines: Map<string, Line>): void {
  let name, from, to;
  for (let key, end = reader.enter(); (key = reader.nextKey(end)) !== END;) {
    if (key === LINE.name) name = reader.readText();
    else if (key === LINE.from) from = readPoint(reader);
    else if (key === LINE.to) to = readPoint(reader);
    else reader.skip(key);
  }
  lines.set(requiredField(name, "line name"), {
    from: requiredField(from, "line start"),
    to: requiredField(to, "line end"),
  });
}

function readArc(reader: WireReader, radii: Map<string, number>): void {
  let name, radius;
  for (let key, end = reader.enter(); (key = reader.nextKey(end)) !== END;) {
    if (key === ARC.name) name = reader.readText();
    else if (key === ARC.radius) radius = reader.readFloat() / MILLIMETRES_PER_METRE;
    else reader.skip(key);
  }
  radii.set(requiredField(name, "arc name"), requiredField(radius, "arc radius"));
}

function currentSizes({ sizes, lines, arcRadii }: SizeMessage): StatedSizes {
  const length = requiredField(sizes.get(FIELD_SIZE.length), "field length");
  const front = lines.get("LeftPenaltyStretch") ?? lines.get("RightPenaltyStretch");
  // Before 2018 the area had round corners beside its front line. We take the box around it.
  const corner = [...arcRadii].find(([name]) => name.endsWith("PenaltyArc"))?.[1] ?? 0;
  const markedDepth = front && length / 2 - Math.abs(front.from.x);
  const markedWidth = front && distance(front.from, front.to) + 2 * corner;
  return {
    length,
    width: requiredField(sizes.get(FIELD_SIZE.width), "field width"),
    goalWidth: sizes.get(FIELD_SIZE.goalWidth),
    goalDepth: sizes.get(FIELD_SIZE.goalDepth),
    touchLineMargin: sizes.get(FIELD_SIZE.touchLineMargin),
    goalLineMargin: sizes.get(FIELD_SIZE.goalLineMargin) ?? sizes.get(FIELD_SIZE.touchLineMargin),
    defenceDepth: sizes.get(FIELD_SIZE.defenceDepth) || markedDepth,
    defenceWidth: sizes.get(FIELD_SIZE.defenceWidth) || markedWidth,
    centreRadius: sizes.get(FIELD_SIZE.centreRadius) || arcRadii.get("CenterCircle"),
  };
}

function legacySizes({ sizes }: SizeMessage): StatedSizes {
  const radius = sizes.get(LEGACY_FIELD_SIZE.defenceRadius);
  return {
    length: requiredField(sizes.get(LEGACY_FIELD_SIZE.length), "field length"),
    width: requiredField(sizes.get(LEGACY_FIELD_SIZE.width), "field width"),
    goalWidth: sizes.get(LEGACY_FIELD_SIZE.goalWidth),
    goalDepth: sizes.get(LEGACY_FIELD_SIZE.goalDepth),
    touchLineMargin: sizes.get(LEGACY_FIELD_SIZE.margin),
    goalLineMargin: sizes.get(LEGACY_FIELD_SIZE.margin),
    // The box around the old round area, and exactly today's rectangle.
    defenceDepth: radius,
    defenceWidth: radius && 2 * radius + (sizes.get(LEGACY_FIELD_SIZE.defenceStretch) ?? 0),
    centreRadius: sizes.get(LEGACY_FIELD_SIZE.centreRadius),
  };
}

/** Replaces each unusable size with the division's own, shrunk to fit a small lab field. */
function completeField(stated: StatedSizes): Field | null {
  const { length = 0, width = 0 } = stated;
  if (Math.min(length, width) < MIN_FIELD_SIDE) return null;
  if (Math.max(length, width) > 2 * MAX_COORDINATE) return null;
  const nominal = DIVISION_FIELDS[divisionOf({ ...DIVISION_FIELDS.A, length })];
  const shrink = Math.min(1, length / DIVISION_FIELDS.B.length, width / DIVISION_FIELDS.B.width);
  const size = (name: keyof StatedSizes, limit: number): number => {
    const value = stated[name] ?? NaN;
    return value > 0 && value < limit ? value : nominal[name] * shrink;
  };
  const margin = (name: keyof StatedSizes): number =>
    stated[name] === 0 ? 0 : size(name, MAX_MARGIN);
  return {
    league: "ssl",
    length,
    width,
    goalWidth: size("goalWidth", width),
    goalDepth: size("goalDepth", MAX_MARGIN),
    touchLineMargin: margin("touchLineMargin"),
    goalLineMargin: margin("goalLineMargin"),
    defenceDepth: size("defenceDepth", length / 2),
    defenceWidth: size("defenceWidth", width),
    centreRadius: size("centreRadius", width / 2),
  };
}

/** An unknown field is written with sizes of zero, because the message is required. */
export function writeFieldSize(writer: WireWriter, field: Field | null): void {
  const write = (name: keyof StatedSizes): void =>
    writer.varint(FIELD_SIZE[name], (field?.[name] ?? 0) * MILLIMETRES_PER_METRE);
  write("length");
  write("width");
  write("goalWidth");
  write("goalDepth");
  write("touchLineMargin");
  if (field === null) return;
  write("defenceDepth");
  write("defenceWidth");
  if (field.centreRadius !== NOMINAL_CENTRE_RADIUS) write("centreRadius");
  if (field.goalLineMargin !== field.touchLineMargin) write("goalLineMargin");
}
