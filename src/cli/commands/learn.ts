import { text } from "../../config/setting.ts";
import { sameName } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import { counted, pointInWords } from "../../core/words.ts";
import { turnPoint } from "../../game/attack_frame.ts";
import { readModel, writeModel } from "../../model/file/model_file.ts";
import { learnFromLogs } from "../../model/learn_logs.ts";
import { isAmong, kicksOf, type Model } from "../../model/model.ts";
import { seemsModel } from "../../model/model_folder.ts";
import { defineCommand, JSON_FLAG, requiredFlag } from "../command.ts";
import { LEARNING_FLAGS, learningOptions } from "../learning_flags.ts";
import { checkOutFile } from "../out_file.ts";
import { clearProgress, printJson, printLines, reading } from "../terminal/output.ts";

function modelAsJson({ team, episodes, otherKicks, playbook }: Model): object {
  const starts = (indices: readonly number[]): number[] =>
    indices.map((index) => episodes[index]!.start);
  return {
    team,
    plays: playbook.plays.map((play) => ({ id: play.id, episodes: starts(play.episodes) })),
    outliers: starts(playbook.outliers),
    otherKicks: otherKicks.length,
  };
}

function modelInWords({ team, episodes, otherKicks, playbook }: Model, path: string): string[] {
  const { plays, outliers } = playbook;
  return [
    `${team}: ${counted(episodes.length, "free kick")}, ${counted(plays.length, "play")}, ` +
    `${counted(outliers.length, "outlier")}; ${counted(otherKicks.length, "other kick")}.`,
    ...plays.map((play) => {
      const { spot, turned } = episodes[play.typical]!;
      const place = pointInWords(turnPoint(spot, turned));
      return `  Play ${play.id}: ${play.episodes.length} kicks, the most typical from ${place}`;
    }),
    `Written to ${path}`,
  ];
}

/** The model that `--out` holds now; null where writing there would replace nothing. */
async function modelAt(out: string): Promise<Model | null> {
  if (!await checkOutFile(out, "a model", seemsModel)) return null;
  return await readModel(out).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(
      `${
        error.message.replace(/; [^;]*$/, "")
      }, and would be lost; move it away, or give --out another name.`,
    );
  });
}

function checkNothingIsLost(old: Model, model: Model, out: string): void {
  const kept = kicksOf(model);
  const lostKicks = kicksOf(old).filter((kick) => !isAmong(kick, kept)).length;
  // With no kicks to tell by, the logs behind the action model must all be there.
  const lostLogs = kicksOf(old).length > 0
    ? []
    : old.actions?.logs.filter((log) => !model.actions?.logs.includes(log)) ?? [];
  const loss = !sameName(old.team, model.team)
    ? `the model of ${old.team}`
    : lostKicks > 0
    ? `${counted(lostKicks, "kick")} that the new model lacks`
    : lostLogs.length > 0 && `the play of ${counted(lostLogs.length, "other log")}`;
  if (loss) {
    throw new Refusal(`${out} holds ${loss}, which would be lost; give --out another name.`);
  }
}

export default defineCommand({
  usage: "LOG... --opponent NAME --out FILE [--model FILE]",
  files: { name: "log", several: true },
  flags: {
    opponent: text("NAME", "the team to study, or a part of its name"),
    out: text("FILE", "where to write the model; one of this team that is there is added to"),
    model: text("FILE", "a model of this team to add the logs to"),
    ...LEARNING_FLAGS,
    ...JSON_FLAG,
  },
  async run(flags, paths) {
    const out = requiredFlag(flags.out, "--out FILE", "The file to write");
    const old = await modelAt(out);
    const given = flags.model === undefined ? null : await readModel(flags.model);
    const opponent = requiredFlag(flags.opponent ?? given?.team, "--opponent NAME", "The team");
    const model = await learnFromLogs(paths, {
      opponent,
      previous: given ?? old,
      ...learningOptions(flags),
      ...reading(...paths),
    });
    // Read again, as learning takes long enough for another run to have written there.
    const replaced = await modelAt(out);
    if (replaced !== null) checkNothingIsLost(replaced, model, out);
    await writeModel(out, model);
    clearProgress();
    if (flags.json) printJson(modelAsJson(model));
    else printLines(modelInWords(model, out));
  },
});
