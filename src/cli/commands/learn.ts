import { text } from "../../config/setting.ts";
import { counted } from "../../core/words.ts";
import { turnPoint } from "../../game/attack_frame.ts";
import { readModel, writeModel } from "../../model/file/model_file.ts";
import { learnFromLogs } from "../../model/learn_logs.ts";
import type { Model } from "../../model/model.ts";
import { defineCommand, JSON_FLAG, requiredFlag } from "../command.ts";
import { LEARNING_FLAGS, learningOptions } from "../learning_flags.ts";
import { checkOutFile } from "../out_file.ts";
import { clearProgress, pointInWords, printJson, printLines, reading } from "../terminal/output.ts";

function modelAsJson({ team, episodes, playbook }: Model): object {
  const starts = (indices: readonly number[]): number[] =>
    indices.map((index) => episodes[index]!.start);
  return {
    team,
    plays: playbook.plays.map((play) => ({ id: play.id, episodes: starts(play.episodes) })),
    outliers: starts(playbook.outliers),
  };
}

function modelInWords({ team, episodes, playbook }: Model, path: string): string[] {
  const { plays, outliers } = playbook;
  return [
    `${team}: ${counted(episodes.length, "free kick")}, ${counted(plays.length, "play")}, ` +
    `${counted(outliers.length, "outlier")}.`,
    ...plays.map((play) => {
      const { spot, turned } = episodes[play.typical]!;
      const place = pointInWords(turnPoint(spot, turned));
      return `  Play ${play.id}: ${play.episodes.length} kicks, the most typical from ${place}`;
    }),
    `Written to ${path}`,
  ];
}

export default defineCommand({
  usage: "LOG... --opponent NAME --out FILE [--model FILE]",
  files: { name: "log", several: true },
  flags: {
    opponent: text("NAME", "the team to study, or a part of its name"),
    out: text("FILE", "where to write the model"),
    model: text("FILE", "a model of this team to add the logs to"),
    ...LEARNING_FLAGS,
    ...JSON_FLAG,
  },
  async run(flags, paths) {
    const out = requiredFlag(flags.out, "--out FILE", "The file to write");
    await checkOutFile(out);
    const previous = flags.model === undefined ? null : await readModel(flags.model);
    const opponent = requiredFlag(flags.opponent ?? previous?.team, "--opponent NAME", "The team");
    const model = await learnFromLogs(paths, {
      opponent,
      previous,
      ...learningOptions(flags),
      ...reading(...paths),
    });
    await writeModel(out, model);
    clearProgress();
    if (flags.json) printJson(modelAsJson(model));
    else printLines(modelInWords(model, out));
  },
});
