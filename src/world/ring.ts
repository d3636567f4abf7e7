import { MICROSECONDS_PER_SECOND } from "../league/packets/units.ts";

/** Rows of numbers in one preallocated array. Each row starts with its time. */
export class Ring {
  readonly values: Float64Array;
  readonly #width: number;
  readonly #capacity: number;
  readonly #slotMicroseconds: number;
  #newest = 0;
  #count = 0;
  #slot = NaN;

  /** Keeps `span` seconds whatever the rate, because one row stands for `resolution` seconds. */
  constructor(width: number, span: number, resolution: number) {
    this.#width = width;
    this.#slotMicroseconds = Math.round(resolution * MICROSECONDS_PER_SECOND);
    this.#capacity = Math.ceil(span / resolution) + 1;
    this.values = new Float64Array(width * this.#capacity);
  }

  /** The offset in `values` of a row to fill for this time, which must not run backwards. */
  write(time: number): number {
    const slot = Math.ceil(Math.round(time * MICROSECONDS_PER_SECOND) / this.#slotMicroseconds);
    if (slot !== this.#slot) {
      this.#slot = slot;
      this.#newest = (this.#newest + 1) % this.#capacity;
      this.#count = Math.min(this.#count + 1, this.#capacity);
    }
    const row = this.#newest * this.#width;
    this.values[row] = time;
    return row;
  }

  /** The offset of the newest row written by this time; -1 for none. */
  find(time: number): number {
    // Bisects the rows' ages, but first tries the newest, which is nearly always the one.
    let low = 0, high = this.#count;
    for (let age = 0; low < high; age = (low + high) >> 1) {
      if (this.values[this.#rowAt(age)]! <= time) high = age;
      else low = age + 1;
    }
    return low < this.#count ? this.#rowAt(low) : -1;
  }

  clear(): void {
    this.#count = 0;
    this.#slot = NaN;
  }

  #rowAt(age: number): number {
    return (this.#newest - age + (age > this.#newest ? this.#capacity : 0)) * this.#width;
  }
}
