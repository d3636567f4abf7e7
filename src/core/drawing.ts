/** What a stage shows of its work, as plain data. Points are in vision's frame, in metres. */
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
