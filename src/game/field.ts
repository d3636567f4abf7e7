/** The Small Size League, or the 2D simulation league, whose logs are read but never played. */
export type League = "ssl" | "sim2d";

/** Field sizes in metres. The origin is the centre spot and x runs from goal to goal. */
export interface Field {
  readonly league: League;
  readonly length: number;
  readonly width: number;
  readonly goalWidth: number;
  readonly goalDepth: number;
  /** From a touch line to the wall. */
  readonly touchLineMargin: number;
  /** From a goal line to the wall. */
  readonly goalLineMargin: number;
  /** The defence area along x. */
  readonly defenceDepth: number;
  /** The defence area's full extent along y. */
  readonly defenceWidth: number;
  readonly centreRadius: number;
  /** From a goal to the mark of a penalty against it. Where it is left out, the rules' holds. */
  readonly penaltyDistance?: number | undefined;
  /** The goal substitution area, from the wall behind a goal. Likewise. */
  readonly substitutionWidth?: number | undefined;
}

export type Division = "A" | "B";

// Rules
export const DIVISION_FIELDS: Readonly<Record<Division, Field>> = {
  A: {
    league: "ssl",
    length: 12,
    width: 9,
    goalWidth: 1.8,
    goalDepth: 0.18,
    touchLineMargin: 0.3,
    goalLineMargin: 0.6,
    defenceDepth: 1.8,
    defenceWidth: 3.6,
    centreRadius: 0.5,
  },
  B: {
    league: "ssl",
    length: 9,
    width: 6,
    goalWidth: 1,
    goalDepth: 0.18,
    touchLineMargin: 0.3,
    goalLineMargin: 0.3,
    defenceDepth: 1,
    defenceWidth: 2,
    centreRadius: 0.5,
  },
};

/** No packet states the division, so it is the one whose length is nearer. */
export function divisionOf(field: Field): Division {
  return field.length > (DIVISION_FIELDS.A.length + DIVISION_FIELDS.B.length) / 2 ? "A" : "B";
}

// Rules
/** The rules let a real field differ from the nominal one by this share. */
const SIZE_TOLERANCE = 0.1;

/** Whether plays learned on one field hold on the other. */
export function sameFieldSize(a: Field, b: Field): boolean {
  const near = (p: number, q: number): boolean =>
    Math.abs(p - q) <= SIZE_TOLERANCE * Math.max(p, q) + 1e-9;
  return a.league === b.league && near(a.length, b.length) && near(a.width, b.width);
}

export function fieldInWords({ length, width }: Field): string {
  return `${+length.toFixed(1)} by ${+width.toFixed(1)} m`;
}
