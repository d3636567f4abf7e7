import { type Clip, withoutSpans } from "../../relations/samples/clips.ts";

export interface Fold {
  readonly training: readonly Clip[];
  readonly test: readonly Clip[];
}

const MAX_FOLDS = 4;

/** Each clip is tested once: by game where there are several, and else by block of time. */
export function clipFolds(clips: readonly Clip[]): { split: "games" | "time"; folds: Fold[] } {
  const games = [...Map.groupBy(clips, ({ log }) => log).values()];
  if (games.length > 1) {
    const groups = Map.groupBy(games, (_, game) => game % MAX_FOLDS);
    const tests = [...groups.values()].map((group) => group.flat());
    const folds = tests.map((test) => ({ test, training: tests.filter((t) => t !== test).flat() }));
    return { split: "games", folds };
  }
  const timeOf = ({ moments }: Clip): number => moments.at(-1)!.time;
  const inOrder = clips.toSorted((a, b) => timeOf(a) - timeOf(b));
  const blocks = Map.groupBy(inOrder, (_, index) => Math.floor(index * MAX_FOLDS / clips.length));
  const folds = [...blocks.values()].map((test) => (
    { test, training: withoutSpans(clips, [[test[0]!.moments[0]!.time, timeOf(test.at(-1)!)]]) }
  ));
  return { split: "time", folds };
}
