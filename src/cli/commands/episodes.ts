import { text, toggle } from "../../config/setting.ts";
import { resolveTeam, sameName } from "../../core/names.ts";
import { type Point, pointOf } from "../../core/point.ts";
import { turnPoint } from "../../game/attack_frame.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import type { KickNews } from "../../kicks/episode_detector.ts";
import { scanLog } from "../../kicks/log_episodes.ts";
import { OUTCOME_WORDS, RESTART_WORDS } from "../../kicks/outcome_words.ts";
import { KickRegister } from "../../kicks/same_kick.ts";
import { compacted } from "../../model/packed_tracks.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { CSV_FLAG, recordPrinter } from "../terminal/csv.ts";
import { alignColumns, clearProgress, printLines, reading, warn } from "../terminal/output.ts";
import {
  chosenKicks,
  TRACK_FIELDS,
  type TrackRow,
  trackRows,
  TRACKS_FLAG,
} from "../terminal/track_rows.ts";

type ListedKick =
  & Pick<
    RecordedKick,
    "team" | "start" | "kick" | "end" | "kicker" | "chip" | "outcome" | "receiver"
  >
  & Partial<Pick<RecordedKick, "oneTouch" | "speed">>
  & { readonly spot: Point; readonly reception: Point | null; readonly restart?: string | null };

// Format
const FIELDS = [
  "team",
  "start",
  "kick",
  "end",
  "spot",
  "kicker",
  "chip",
  "outcome",
  "receiver",
  "reception",
] as const;
const ALL_FIELDS = [...FIELDS, "restart", "oneTouch", "speed"] as const;

function listed(record: RecordedKick, all: boolean): ListedKick {
  const { team, start, kick, end, kicker, chip, outcome, receiver, turned, oneTouch } = record;
  const spot = pointOf(turnPoint(record.spot, turned));
  const reception = record.reception && pointOf(turnPoint(record.reception, turned));
  const usual = { team, start, kick, end, spot, kicker, chip, outcome, receiver, reception };
  if (!all) return usual;
  const restart = record.restart && RESTART_WORDS[record.restart];
  return { ...usual, restart, oneTouch, speed: record.speed && Number(record.speed.toFixed(2)) };
}

function table(kicks: readonly ListedKick[], all: boolean): string[] {
  const place = (point: Point): string => point.map((value) => value.toFixed(1)).join(", ");
  const when = ({ start, kick, restart }: ListedKick): string[] =>
    all
      ? [kick.toFixed(2), restart ?? ""]
      : [start!.toFixed(2), `+${(kick - start!).toFixed(2)} s`];
  const kind = ({ chip, speed, oneTouch }: ListedKick): string =>
    (chip ? "chip" : "flat") + (speed ? `, ${speed.toFixed(1)} m/s` : "") +
    (oneTouch ? ", one touch" : "");
  const times = all ? ["Kick", "Restart"] : ["Command", "Kick"];
  return alignColumns([
    ["No.", "Team", ...times, "Spot", "Kicker", "Kind", "Outcome", "Receiver"],
    ...kicks.map((kick, index) => [
      `${index + 1}`,
      kick.team,
      ...when(kick),
      place(kick.spot),
      `${kick.kicker}`,
      kind(kick),
      OUTCOME_WORDS[kick.outcome],
      kick.reception ? `${kick.receiver} at ${place(kick.reception)}` : "",
    ]),
  ]);
}

/** The kicks of the logs, each once and in the form that `keep` gives. It warns if there are none. */
async function kicksIn<Kept extends { readonly team: string }>(
  paths: readonly string[],
  { all = false, opponent }: { readonly all?: boolean; readonly opponent?: string },
  keep: (kick: RecordedKick) => Kept,
): Promise<Kept[]> {
  const found: Kept[] = [];
  const register = new KickRegister();
  const teams = new Set<string>();
  const onTick = ({ finished }: KickNews): void => {
    for (const kick of finished) if (register.add(kick)) found.push(keep(kick));
  };
  for (const path of paths) {
    const options = { ...reading(path), world: { team: opponent ?? null } };
    const names = await scanLog(path, { onTick, reads: all ? "kicks" : "freeKicks" }, options);
    for (const name of names) teams.add(name);
  }
  clearProgress();
  const wanted = opponent === undefined ? null : resolveTeam(opponent, [...teams]);
  const kicks = found.filter(({ team }) => sameName(team, wanted ?? team));
  const none = `No ${all ? "kick" : "free kick"} was`;
  if (kicks.length === 0 && teams.size === 0) {
    warn(`${none} found; check that the logs hold the referee's messages as well as vision.`);
  } else if (kicks.length === 0) warn(`${none} taken in these logs.`);
  return kicks;
}

export default defineCommand({
  usage: "LOG... [--all] [--opponent NAME] [--tracks KICK]",
  files: { name: "log", several: true },
  flags: {
    all: toggle("list every kick, not only the free kicks"),
    opponent: text("NAME", "only this team's kicks (both teams')"),
    ...TRACKS_FLAG,
    ...JSON_FLAG,
    ...CSV_FLAG,
  },
  async run(flags, paths) {
    const { all = false, tracks } = flags;
    if (tracks !== undefined) {
      const form = { ...flags, csv: flags.csv || !flags.json };
      const print = recordPrinter<TrackRow>(form, TRACK_FIELDS)!;
      const chosen = chosenKicks(await kicksIn(paths, flags, compacted), tracks);
      print([]);
      for (const [number, kick] of chosen) print(trackRows(kick, number));
      return;
    }
    const print = recordPrinter<ListedKick>(flags, all ? ALL_FIELDS : FIELDS);
    const kicks = await kicksIn(paths, flags, (kick) => listed(kick, all));
    if (print !== null) print(kicks);
    else if (kicks.length > 0) printLines(table(kicks, all));
  },
});
