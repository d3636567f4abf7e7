/** The form of a cue's answer, and the arithmetic that cues share. */

/** How much one cue favours each target, as positive numbers of which only the ratios count. */
export type Odds = readonly number[];

/** 1 at no error, falling off over `spread`, with tails heavy enough to survive a surprise. */
export function closeness(error: number, spread: number): number {
  const base = 1 + (error / spread) ** 2 / 4;
  return 1 / (base * base * Math.sqrt(base));
}

export function indexOfLargest(values: ArrayLike<number>): number {
  let best = 0;
  for (let index = 1; index < values.length; index++) {
    if (values[index]! > values[best]!) best = index;
  }
  return best;
}
