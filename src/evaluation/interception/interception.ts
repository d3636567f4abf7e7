/** How many recorded passes our defenders would have reached first, after Erdogan and Veloso. */
import { confidenceInterval } from "../../core/statistics.ts";
import { percent } from "../../core/words.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import type { HeldOutKick } from "../held_out.ts";
import { defendPass } from "./defence.ts";
import {
  baselinesOf,
  canBeStaged,
  type PassKind,
  stagePass,
  WITH_FORECAST,
} from "./staged_pass.ts";

// Limits
/** Of each kind, in one evaluation. A pass takes about a third of a second to replay. */
const MOST_REPLAYS = 40;

export interface Interception {
  /** The completed passes that could be replayed. */
  readonly passes: number;
  /** Those that were: all of them, or the limit's number spread evenly over them. */
  readonly attempts: number;
  /** The share of those that we reached first; null with no attempts, like each baseline. */
  readonly rate: number | null;
  /** The 95% interval of the rate. */
  readonly interval: readonly [number, number];
  /** The same defenders with no forecast, and with each simple cue in its place. */
  readonly baselines: Readonly<Record<string, number | null>>;
}

function spreadEvenly<Item>(items: readonly Item[], most: number): Item[] {
  const count = Math.min(items.length, most);
  return Array.from({ length: count }, (_, at) => items[Math.floor(at * items.length / count)]!);
}

/** The kicks must all be of that kind. */
export function scoreInterception(
  kind: PassKind,
  kicks: readonly HeldOutKick<RecordedKick>[],
  most: number = MOST_REPLAYS,
): Interception {
  const passes = kicks.filter(({ episode }) => canBeStaged(episode));
  const replays = spreadEvenly(passes, most).map((pass) => defendPass(stagePass(pass)));
  const attempts = replays.length;
  const count = (variant: string): number =>
    replays.filter((defences) => defences.get(variant)!.won).length;
  const rate = (variant: string): number | null =>
    attempts === 0 ? null : count(variant) / attempts;
  return {
    passes: passes.length,
    attempts,
    rate: rate(WITH_FORECAST),
    interval: confidenceInterval(count(WITH_FORECAST), attempts),
    baselines: Object.fromEntries(baselinesOf(kind).map((name) => [name, rate(name)])),
  };
}

export function formatInterception(title: string, interception: Interception): string {
  const { passes, attempts, rate, interval, baselines } = interception;
  if (rate === null) return `${title}: no completed Small Size League pass to replay.`;
  const width = Math.max(...Object.keys(baselines).map((name) => name.length));
  const line = (name: string, share: number): string =>
    `  ${name.padEnd(width)}  ${Math.round(share * attempts)} of ${attempts} (${percent(share)})`;
  return [
    `${title}: completed passes that our emulated defenders reach first`,
    ...attempts < passes ? [`  Of ${passes} passes, ${attempts} are replayed, evenly spread.`] : [],
    `${line(WITH_FORECAST, rate)}, 95% interval ${interval.map(percent).join(" to ")}`,
    ...Object.entries(baselines).map(([name, share]) => line(name, share!)),
  ].join("\n");
}
