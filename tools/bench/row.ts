/** One measured line of the benchmark. */
export interface Row {
  readonly work: string;
  /** With its unit and case count. */
  readonly measured: string;
  /** Measured in the same run; null where the target is absolute. */
  readonly baseline: string | null;
  /** Null for a figure that is only reported. */
  readonly target: { readonly text: string; readonly met: boolean } | null;
}

/** Each file in `accuracy/`, `robots/` and `speed/` exports one of these as `measure`. */
export type Measure = () => Row[] | Promise<Row[]>;
