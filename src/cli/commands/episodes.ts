import { text } from "../../config/setting.ts";
import { resolveTeam, sameName } from "../../core/names.ts";
import { turnPoint } from "../../game/attack_frame.ts";
import { type Episode, isFreeKick } from "../../kicks/episode.ts";
import type { KickNews } from "../../kicks/episode_detector.ts";
import { scanLog } from "../../kicks/log_episodes.ts";
import { type Point, pointOf } from "../../runtime/forecast_message.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import {
  alignColumns,
  clearProgress,
  printJson,
  printLines,
  reading,
  warn,
} from "../terminal/output.ts";

type ListedKick =
  & Pick<Episode, "team" | "start" | "kick" | "end" | "kicker" | "chip" | "outcome" | "receiver">
  & { readonly spot: Point; readonly reception: Point | null };

function listed(episode: Episode): ListedKick {
  const { team, start, kick, end, kicker, chip, outcome, receiver, turned } = episode;
  const spot = pointOf(turnPoint(episode.spot, turned));
  const reception = episode.reception && pointOf(turnPoint(episode.reception, turned));
  return { team, start, kick, end, spot, kicker, chip, outcome, receiver, reception };
}

function row(kick: ListedKick): string[] {
  const place = (point: Point): string => point.map((value) => value.toFixed(1)).join(", ");
  return [
    kick.team,
    kick.start.toFixed(2),
    `+${(kick.kick - kick.start).toFixed(2)} s`,
    place(kick.spot),
    `${kick.kicker}`,
    kick.chip ? "chip" : "flat",
    kick.outcome,
    kick.reception ? `${kick.receiver} at ${place(kick.reception)}` : "",
  ];
}

export default defineCommand({
  usage: "LOG... [--opponent NAME]",
  files: { name: "log", several: true },
  flags: { opponent: text("NAME", "only this team's free kicks (both teams')"), ...JSON_FLAG },
  async run({ opponent, json }, paths) {
    const found = new Map<string, ListedKick>();
    const teams = new Set<string>();
    const onTick = ({ finished }: KickNews): void =>
      finished.filter(isFreeKick).forEach((episode) =>
        found.getOrInsert(episode.id, listed(episode))
      );
    for (const path of paths) {
      const options = { ...reading(path), world: { team: opponent ?? null } };
      const names = await scanLog(path, { onTick, freeKicksOnly: true }, options);
      for (const name of names) teams.add(name);
    }
    clearProgress();
    const wanted = opponent === undefined ? null : resolveTeam(opponent, [...teams]);
    const kicks = [...found.values()].filter(({ team }) => sameName(team, wanted ?? team));
    if (kicks.length === 0) return warn("No free kick was taken in these logs.");
    if (json) return kicks.forEach(printJson);
    const heading = ["Team", "Command", "Kick", "Spot", "Kicker", "Kind", "Outcome", "Receiver"];
    printLines(alignColumns([heading, ...kicks.map(row)]));
  },
});
