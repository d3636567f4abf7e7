/** Named numbers about something, which fitted coefficients weigh. */

/** Each name's formula. Coefficients are stored under the same names. */
export type Formulas<Subject> = Readonly<Record<string, (subject: Subject) => number>>;

export type Coefficients = Readonly<Record<string, number>>;

export class InputTable<Subject> {
  readonly names: readonly string[];
  readonly #formulas: readonly ((subject: Subject) => number)[];
  readonly #ordered = new WeakMap<Coefficients, Float64Array>();

  constructor(formulas: Formulas<Subject>) {
    this.names = Object.keys(formulas);
    this.#formulas = Object.values(formulas);
  }

  /** One row for each subject, one after the other. */
  rows(subjects: readonly Subject[]): number[] {
    const rows = new Array<number>(subjects.length * this.names.length);
    let at = 0;
    for (const subject of subjects) {
      for (const formula of this.#formulas) rows[at++] = formula(subject);
    }
    return rows;
  }

  /** In the order of `names`. An input that has not been fitted counts for nothing. */
  ordered(coefficients: Coefficients): Float64Array {
    let ordered = this.#ordered.get(coefficients);
    if (ordered === undefined) {
      ordered = Float64Array.from(this.names, (name) => coefficients[name] ?? 0);
      this.#ordered.set(coefficients, ordered);
    }
    return ordered;
  }

  named(values: ArrayLike<number>): Coefficients {
    return Object.fromEntries(this.names.map((name, at) => [name, values[at]!]));
  }

  weigh(subject: Subject, coefficients: Coefficients): number {
    const ordered = this.ordered(coefficients);
    let total = 0;
    for (let at = 0; at < ordered.length; at++) {
      total += ordered[at]! * this.#formulas[at]!(subject);
    }
    return total;
  }
}
