import { text, toggle } from "../../config/setting.ts";
import { resolveTeam, sameName } from "../../core/names.ts";
import { turnPoint } from "../../game/attack_frame.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import type { KickNews } from "../../kicks/episode_detector.ts";
import { scanLog } from "../../kicks/log_episodes.ts";
import { RESTART_WORDS } from "../../kicks/outcome_words.ts";
import { KickRegister } from "../../kicks/same_kick.ts";
import { type Point, pointOf } from "../../runtime/forecast_message.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { CSV_FLAG, recordPrinter } from "../terminal/csv.ts";
import { alignColumns, clearProgress, printLines, reading, warn } from "../terminal/output.ts";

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
    ["Team", ...times, "Spot", "Kicker", "Kind", "Outcome", "Receiver"],
    ...kicks.map((kick) => [
      kick.team,
      ...when(kick),
      place(kick.spot),
      `${kick.kicker}`,
      kind(kick),
      kick.outcome,
      kick.reception ? `${kick.receiver} at ${place(kick.reception)}` : "",
    ]),
  ]);
}

export default defineCommand({
  usage: "LOG... [--all] [--opponent NAME]",
  files: { name: "log", several: true },
  flags: {
    all: toggle("list every kick, not only the free kicks"),
    opponent: text("NAME", "only this team's kicks (both teams')"),
    ...JSON_FLAG,
    ...CSV_FLAG,
  },
  async run({ all = false, opponent, ...form }, paths) {
    const print = recordPrinter<ListedKick>(form, all ? ALL_FIELDS : FIELDS);
    const found: ListedKick[] = [];
    const register = new KickRegister();
    const teams = new Set<string>();
    const onTick = ({ finished }: KickNews): void => {
      for (const kick of finished) if (register.add(kick)) found.push(listed(kick, all));
    };
    for (const path of paths) {
      const options = { ...reading(path), world: { team: opponent ?? null } };
      const names = await scanLog(path, { onTick, freeKicksOnly: !all }, options);
      for (const name of names) teams.add(name);
    }
    clearProgress();
    const wanted = opponent === undefined ? null : resolveTeam(opponent, [...teams]);
    const kicks = found.filter(({ team }) => sameName(team, wanted ?? team));
    const none = `No ${all ? "kick" : "free kick"} was`;
    if (kicks.length === 0 && teams.size === 0) {
      warn(`${none} found; check that the logs hold the referee's messages as well as vision.`);
    } else if (kicks.length === 0) warn(`${none} taken in these logs.`);
    else if (print === null) printLines(table(kicks, all));
    else kicks.forEach((kick) => print(kick));
  },
});
