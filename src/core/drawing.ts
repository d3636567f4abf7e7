/** What a stage shows of its work, as plain data. Points are in metres, and a shape's in vision's frame. */
import type { Vec } from "./vec.ts";

type Form =
  | { readonly form: "line"; readonly points: readonly Vec[] }
  | { readonly form: "point"; readonly at: Vec }
  /** The text stands beside `at`, where it does not hide `clearOf`. */
  | { readonly form: "label"; readonly at: Vec; readonly text: string; readonly clearOf: Vec };

export type Shape<Kind extends string> = Form & {
  /** What it stands for. A page has one style for each kind. */
  readonly kind: Kind;
  /** How likely that is, 0 to 1. */
  readonly weight?: number;
  /** Drawn to stand back from the others of its kind. */
  readonly faint?: boolean;
};

/** A page has a shade of each for each theme. */
export const INKS = ["red", "orange", "yellow", "green", "blue", "purple", "grey"] as const;
export type Ink = typeof INKS[number];

/** What a team's own policy shows of its work. Drawings of one `layer` are switched together. */
export type Drawing =
  & (
    | { readonly form: "line"; readonly points: readonly Vec[] }
    | { readonly form: "point"; readonly at: Vec }
    | { readonly form: "circle"; readonly at: Vec; readonly radius: number }
    | { readonly form: "label"; readonly at: Vec; readonly text: string }
  )
  & { readonly layer?: string; readonly colour?: Ink };
