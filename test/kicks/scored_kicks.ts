/** Labelled kicks of every kind, set against those that are found. */
import { Random } from "../../src/core/random.ts";
import type { RecordedKick } from "../../src/kicks/episode.ts";
import { KickScan } from "../../src/kicks/log_episodes.ts";
import { readLog } from "../../src/league/logs/log_reader.ts";
import { sslFrames } from "../../src/world/logs/frames.ts";
import { LogTicks } from "../../src/world/logs/log_ticks.ts";
import { World } from "../../src/world/world.ts";
import { dataPath } from "../support/data.ts";
import { degraded } from "./degraded_log.ts";
import { KICK_TOLERANCE } from "./labelled_kicks.ts";

/** Sumatra's labels leave out a kick that is blocked within this many metres. */
const SHORTEST_LABELLED = 1;

type Label =
  & Pick<RecordedKick, "colour" | "kicker" | "kick" | "receiver">
  & { readonly outcome: string; readonly chip?: boolean; readonly oneTouch?: boolean };

async function kicksIn(match: string, degrade: boolean): Promise<RecordedKick[]> {
  const kicks: RecordedKick[] = [];
  const scan = new KickScan({ onTick: ({ finished }) => kicks.push(...finished) });
  const world = new World(), ticks = new LogTicks(), random = new Random(1);
  for await (const batch of readLog(dataPath(`${match}.log.gz`))) {
    scan.see(sslFrames(world, ticks.feed(degrade ? [...degraded(batch, random)] : batch)));
  }
  scan.finish();
  return kicks;
}

function isShort({ speed, kick, end }: RecordedKick): boolean {
  return speed !== null && speed * (end - kick) < SHORTEST_LABELLED;
}

/** Of the real matches only open play is scored here, and only its passes and shots are sure. */
export async function scoreKicks(matches: readonly string[], { degrade = false } = {}) {
  const pairs: { label: Label; kick: RecordedKick | undefined }[] = [];
  const unlabelled: RecordedKick[] = [];
  for (const match of matches) {
    const real = match.startsWith("real-matches/");
    const kicks = await kicksIn(match, degrade);
    const unclaimed = new Set(kicks.filter(({ restart }) => !real || restart === null));
    const lines = await Deno.readTextFile(
      dataPath(`${match}.${real ? "open-play" : "kicks"}.jsonl`),
    );
    for (const line of lines.trim().split("\n")) {
      const label: Label = JSON.parse(line);
      const kick = kicks.find(({ colour, kicker, kick }) =>
        colour === label.colour && kicker === label.kicker &&
        Math.abs(kick - label.kick) <= KICK_TOLERANCE
      );
      if (kick) unclaimed.delete(kick);
      if (label.outcome !== "other") pairs.push({ label, kick });
    }
    unlabelled.push(...unclaimed);
  }
  const found = pairs.flatMap(({ label, kick }) => kick ? [{ label, kick }] : []);
  const passes = found.filter(({ label }) => label.receiver !== null);
  const agreeing = (field: "outcome" | "chip" | "oneTouch"): number =>
    found.filter(({ label, kick }) => label[field] === kick[field]).length;
  return {
    labelled: pairs.length,
    found: found.length,
    passes: passes.length,
    receivers: passes.filter(({ label, kick }) => kick.receiver === label.receiver).length,
    outcomes: agreeing("outcome"),
    chips: agreeing("chip"),
    oneTouches: agreeing("oneTouch"),
    unlabelled: unlabelled.length,
    unlabelledShort: unlabelled.filter(isShort).length,
  };
}
