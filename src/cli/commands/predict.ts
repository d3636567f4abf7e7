import { text } from "../../config/setting.ts";
import { matchNames, resolveTeam } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import { percent, pointInWords, targetInWords } from "../../core/words.ts";
import {
  type Forecast,
  namedOption,
  reasonInWords,
  supportingReasons,
} from "../../forecast/forecast.ts";
import { type Field, fieldInWords, sameFieldSize } from "../../game/field.ts";
import type { WorldState } from "../../game/state.ts";
import type { KickNews } from "../../kicks/episode_detector.ts";
import { scanLog } from "../../kicks/log_episodes.ts";
import { RESTART_WORDS } from "../../kicks/outcome_words.ts";
import { readModel } from "../../model/file/model_file.ts";
import type { Model } from "../../model/model.ts";
import {
  type ForecastMessage,
  forecastMessage,
  idleMessage,
} from "../../runtime/forecast_message.ts";
import { ColourFinder } from "../../runtime/identity.ts";
import { Scout } from "../../runtime/scout.ts";
import type { Frame } from "../../world/logs/frames.ts";
import { defineCommand, JSON_FLAG, requiredFlag } from "../command.ts";
import { CSV_FLAG, recordPrinter } from "../terminal/csv.ts";
import { clearProgress, printLines, reading } from "../terminal/output.ts";

// Tuning
/** Seconds for which a log's field may differ from the model's: it is guessed until geometry comes. */
const GEOMETRY_PATIENCE = 30;

function wrongField(model: Model, field: Field): Refusal {
  return new Refusal(
    `The model is for a field of ${fieldInWords(model.field)} and the log is from one of ` +
      `${fieldInWords(field)}; give a model learned on that field.`,
  );
}

function occasion({ restart, start, play }: Forecast): string {
  if (restart === null) return "open play";
  if (restart !== "freeKick") return RESTART_WORDS[restart];
  return `${start === null ? "lead-in" : "free kick"}, ${play ? `play ${play.id}` : "new play"}`;
}

function forecastInWords(forecast: Forecast): string {
  const named = namedOption(forecast);
  const by = `robot ${forecast.kicker ?? "unknown"} ${forecast.kicked ? "has kicked" : "to kick"}`;
  const call = named === null
    ? "abstains"
    : `to ${targetInWords(named.receiver)} at ${pointInWords(named.reception)}, ` +
      percent(forecast.confidence);
  const [weightiest] = supportingReasons(forecast);
  const reason = named && weightiest ? `  ${reasonInWords(weightiest)}` : "";
  return `${forecast.time.toFixed(2)}  ${occasion(forecast)}, ${by}: ${call}${reason}`;
}

export default defineCommand({
  usage: "LOG (--model FILE | --opponent NAME)",
  files: { name: "log", several: false },
  flags: {
    model: text("FILE", "the opponent's model, which is held fixed (the general prior alone)"),
    opponent: text("NAME", "the team whose kicks to forecast (the model's)"),
    ...JSON_FLAG,
    ...CSV_FLAG,
  },
  async run(flags, [path]) {
    const model = flags.model === undefined ? null : await readModel(flags.model);
    const opponent = requiredFlag(
      flags.opponent ?? model?.team,
      "--model FILE or --opponent NAME",
      "The team to forecast",
    );
    const fields = Object.keys(idleMessage(0)) as (keyof ForecastMessage)[];
    const print = recordPrinter<ForecastMessage>(flags, fields);
    const finder = new ColourFinder(opponent, matchNames);
    const scout = new Scout(model);
    /** Where a kick was first forecast on another field than the model's. */
    let misfit = null as WorldState | null;
    const onTick = (news: KickNews, frame: Frame | null): void => {
      if (frame === null) return;
      const { world } = frame;
      const { forecast } = scout.observe(world, news, finder.find(world.game));
      if (model === null || sameFieldSize(world.field!, model.field)) misfit = null;
      else if (forecast !== null) misfit ??= world;
      if (misfit !== null && world.time - misfit.time > GEOMETRY_PATIENCE) {
        throw wrongField(model!, world.field!);
      }
      if (forecast === null || misfit !== null) return;
      clearProgress();
      if (print) print([forecastMessage(forecast)]);
      else printLines([forecastInWords(forecast)]);
    };
    const teams = await scanLog(
      path!,
      { onTick, suspect: (game) => scout.suspect(finder.find(game)) },
      { ...reading(path!), world: { team: opponent } },
    );
    clearProgress();
    if (misfit !== null) throw wrongField(model!, misfit.field!);
    resolveTeam(opponent, teams);
    print?.([]);
  },
});
