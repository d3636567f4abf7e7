/** The field's regions. Stored models refer to these names, so never change what one means. */
import type { Field } from "../../game/field.ts";
import { areaFront } from "../../game/pitch.ts";
import type { Box } from "./calculi.ts";
import { Body } from "./relation_encoder.ts";

/** Each region's least and greatest x, then y, in the attack frame. */
const REGIONS: Readonly<Record<string, (field: Field) => readonly number[]>> = {
  "field": (f) => strip(f, -1, 1),
  "own half": (f) => strip(f, -1, 0),
  "far half": (f) => strip(f, 0, 1),
  "own third": (f) => strip(f, -1, -1 / 3),
  "far third": (f) => strip(f, 1 / 3, 1),
  "own end": (f) => strip(f, -1, -5 / 6),
  "far end": (f) => strip(f, 5 / 6, 1),
  "left wing": (f) => [-f.length / 2, f.length / 2, f.width / 6, f.width / 2],
  "right wing": (f) => [-f.length / 2, f.length / 2, -f.width / 2, -f.width / 6],
  "own defence area": (f) => centred(-f.length / 2, -areaFront(f), f.defenceWidth),
  "far defence area": (f) => centred(areaFront(f), f.length / 2, f.defenceWidth),
  "own goal": (f) => centred(-f.length / 2 - f.goalDepth, -f.length / 2, f.goalWidth),
  "far goal": (f) => centred(f.length / 2, f.length / 2 + f.goalDepth, f.goalWidth),
  "centre circle": (f) => centred(-f.centreRadius, f.centreRadius, 2 * f.centreRadius),
};

function centred(from: number, to: number, width: number): number[] {
  return [from, to, -width / 2, width / 2];
}

/** The field's whole width, between two shares of the way from the centre to the far goal. */
function strip(field: Field, from: number, to: number): number[] {
  return centred(from * field.length / 2, to * field.length / 2, field.width);
}

export const REGION_NAMES: readonly string[] = Object.keys(REGIONS);

export function regionsOf(field: Field): Box[] {
  return Object.values(REGIONS).map((boundsOn) => {
    const [left, right, bottom, top] = boundsOn(field) as [number, number, number, number];
    // Bodies and regions share one class, so that the calculi meet only one shape of object.
    return Object.assign(new Body(0), {
      x: (left + right) / 2,
      y: (bottom + top) / 2,
      halfX: (right - left) / 2,
      halfY: (top - bottom) / 2,
    });
  });
}
