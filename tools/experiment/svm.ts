/** One library's support vector machine, treated alike whatever the features are. */
import SVM from "ml-svm";
import type { Random } from "../../src/core/random.ts";
import { mean, minBy } from "../../src/core/statistics.ts";

export interface Example {
  readonly features: readonly number[];
  readonly action: number;
}

/** Returns a function that drops constant and duplicate features and standardises the others. */
function standardiser(examples: readonly Example[]): (features: readonly number[]) => number[] {
  const distinct = new Map<string, { index: number; centre: number; spread: number }>();
  examples[0]!.features.forEach((_, index) => {
    const column = examples.map(({ features }) => features[index]!);
    const centre = mean(column);
    const spread = Math.sqrt(mean(column.map((value) => (value - centre) ** 2)));
    if (spread > 1e-9) distinct.set(column.join(), { index, centre, spread });
  });
  const kept = [...distinct.values()];
  return (features) =>
    kept.map(({ index, centre, spread }) => (features[index]! - centre) / spread);
}

/** One machine for each action against the rest, with a Gaussian kernel of the usual width. */
export function trainSvm(
  examples: readonly Example[],
  cost: number,
  random: Random,
): (features: readonly number[]) => number {
  const standardise = standardiser(examples);
  const rows = examples.map(({ features }) => standardise(features));
  const machines = [...new Set(examples.map(({ action }) => action))].map((action) => {
    const machine = new SVM({
      C: cost,
      tol: 0.01,
      maxPasses: 3,
      kernel: "rbf",
      kernelOptions: { sigma: Math.sqrt(rows[0]!.length / 2) },
      whitening: false,
      random: () => random.next(),
    });
    machine.train(rows, examples.map((example) => example.action === action ? 1 : -1));
    return { action, machine };
  });
  return (features) => {
    const row = standardise(features);
    return minBy(machines, ({ machine }) => -machine.marginOne(row))!.action;
  };
}
