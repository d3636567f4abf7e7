/** The field's sizes, from the current or the legacy message. */
import { distance, type Vec, vec } from "../../core/vec.ts";
import { DIVISION_FIELDS, divisionOf, type Field } from "../../game/field.ts";
import { areaFront } from "../../game/pitch.ts";
import { readSslLegacyFieldSize, type SslLegacyFieldSize } from "../generated/legacy_field.ts";
import { readSslFieldSize, type SslFieldSize, writeSslFieldSize } from "../generated/vision.ts";
import { MAX_COORDINATE, toMetres, toMillimetres } from "./parts.ts";
import { readPacket, requiredField, writePacket } from "./wire.ts";

// Limits
/** Metres. Shorter than any lab's table. */
const MIN_FIELD_SIDE = 0.5;
const MAX_MARGIN = 5;

/** As the packet states them, in metres: any may be zero or absurd, or NaN where it is missing. */
type StatedSizes = Record<Exclude<keyof Field, "league">, number>;
/** Those that every field has. */
type NominalSize = Exclude<keyof StatedSizes, "penaltyDistance" | "substitutionWidth">;

/** Null where the length or the width is zero or absurd. */
export function decodeFieldSize(bytes: Uint8Array): Field | null {
  const legacy = readPacket(readSslLegacyFieldSize, bytes);
  if (legacy.goalWidth !== null) return completeField(legacySizes(legacy));
  return completeField(currentSizes(readPacket(readSslFieldSize, bytes)));
}

/** Markings are found by name, because senders leave their type out. */
function currentSizes(sizes: SslFieldSize): StatedSizes {
  const lines = new Map(sizes.lines.map((line) => [line.name, line]));
  const radii = new Map(sizes.arcs.map(({ name, radius }) => [name, toMetres(radius)]));
  const point = ({ x, y }: Vec): Vec => vec(toMetres(x), toMetres(y));
  const length = toMetres(sizes.length);
  const front = lines.get("LeftPenaltyStretch") ?? lines.get("RightPenaltyStretch");
  // Before 2018 the area had round corners beside its front line. We take the box around it.
  const corner = [...radii].find(([name]) => name.endsWith("PenaltyArc"))?.[1] ?? 0;
  const markedDepth = front ? length / 2 - Math.abs(toMetres(front.from.x)) : NaN;
  const markedWidth = front ? distance(point(front.from), point(front.to)) + 2 * corner : NaN;
  return {
    length,
    width: toMetres(sizes.width),
    goalWidth: toMetres(sizes.goalWidth),
    goalDepth: toMetres(sizes.goalDepth),
    touchLineMargin: toMetres(sizes.touchLineMargin),
    goalLineMargin: toMetres(sizes.goalLineMargin ?? sizes.touchLineMargin),
    defenceDepth: toMetres(sizes.defenceDepth) || markedDepth,
    defenceWidth: toMetres(sizes.defenceWidth) || markedWidth,
    centreRadius: toMetres(sizes.centreRadius) || (radii.get("CenterCircle") ?? NaN),
    penaltyDistance: toMetres(sizes.goalCentreToPenaltyMark),
    substitutionWidth: toMetres(sizes.goalSubstitutionAreaWidth),
  };
}

function legacySizes(sizes: SslLegacyFieldSize): StatedSizes {
  const radius = toMetres(sizes.defenceRadius);
  return {
    length: toMetres(requiredField(sizes.length, "length")),
    width: toMetres(requiredField(sizes.width, "width")),
    goalWidth: toMetres(sizes.goalWidth),
    goalDepth: toMetres(sizes.goalDepth),
    touchLineMargin: toMetres(sizes.margin),
    goalLineMargin: toMetres(sizes.margin),
    // The box around the old round area, and exactly today's rectangle.
    defenceDepth: radius,
    defenceWidth: radius && 2 * radius + toMetres(sizes.defenceStretch ?? 0),
    centreRadius: toMetres(sizes.centreRadius),
    // Its penalty mark is a constant of the old rules.
    penaltyDistance: NaN,
    substitutionWidth: NaN,
  };
}

/** Replaces each unusable size with the division's own, shrunk to fit a small lab field. */
function completeField(stated: StatedSizes): Field | null {
  const { length, width } = stated;
  if (Math.min(length, width) < MIN_FIELD_SIDE) return null;
  if (Math.max(length, width) > 2 * MAX_COORDINATE) return null;
  const nominal = DIVISION_FIELDS[divisionOf({ ...DIVISION_FIELDS.A, length })];
  const shrink = Math.min(1, length / DIVISION_FIELDS.B.length, width / DIVISION_FIELDS.B.width);
  const size = (name: NominalSize, limit: number): number =>
    stated[name] > 0 && stated[name] < limit ? stated[name] : nominal[name] * shrink;
  const margin = (name: NominalSize): number => stated[name] === 0 ? 0 : size(name, MAX_MARGIN);
  const field: Field = {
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
  const { penaltyDistance, substitutionWidth } = stated;
  const betweenAreas = Math.abs(penaltyDistance - length / 2) < areaFront(field);
  const behindGoalLine = substitutionWidth === 0 ||
    (substitutionWidth > 0 && substitutionWidth < field.goalLineMargin);
  return {
    ...field,
    ...(betweenAreas && { penaltyDistance }),
    ...(behindGoalLine && { substitutionWidth }),
  };
}

/** An unknown field is written with sizes of zero, because the message is required. */
export function encodeFieldSize(field: Field | null): Uint8Array {
  const size = (name: keyof StatedSizes): number => Math.round(toMillimetres(field?.[name] ?? 0));
  const unless = (implied: number | undefined, name: keyof StatedSizes): number | null =>
    field === null || field[name] === implied ? null : size(name);
  return writePacket(writeSslFieldSize, {
    length: size("length"),
    width: size("width"),
    goalWidth: size("goalWidth"),
    goalDepth: size("goalDepth"),
    touchLineMargin: size("touchLineMargin"),
    lines: [],
    arcs: [],
    defenceDepth: field && size("defenceDepth"),
    defenceWidth: field && size("defenceWidth"),
    centreRadius: unless(DIVISION_FIELDS.A.centreRadius, "centreRadius"),
    goalLineMargin: unless(field?.touchLineMargin, "goalLineMargin"),
    goalCentreToPenaltyMark: unless(undefined, "penaltyDistance"),
    goalSubstitutionAreaWidth: unless(undefined, "substitutionWidth"),
  });
}
