import { text } from "../../config/setting.ts";
import { Refusal } from "../../core/refusal.ts";
import { evaluateLogs } from "../../evaluation/evaluate.ts";
import { formatEvaluation } from "../../evaluation/evaluation_text.ts";
import { readModel } from "../../model/file/model_file.ts";
import { defineCommand, JSON_FLAG, requiredFlag } from "../command.ts";
import { LEARNING_FLAGS, learningOptions } from "../learning_flags.ts";
import { clearProgress, printJson, printLines, reading } from "../terminal/output.ts";

export default defineCommand({
  usage: "LOG... --model FILE | --opponent NAME",
  files: { name: "log", several: true },
  flags: {
    model: text("FILE", "score this model on the kicks that it was not learned from"),
    opponent: text("NAME", "or cross-validate on this team's kicks, with the options below"),
    ...LEARNING_FLAGS,
    ...JSON_FLAG,
  },
  async run(flags, paths) {
    const clash = ["opponent", ...Object.keys(LEARNING_FLAGS)].find((name) => name in flags);
    if (flags.model !== undefined && clash !== undefined) {
      throw new Refusal(`A given model is scored as it is; drop --${clash} or --model.`);
    }
    const subject = flags.model !== undefined ? { model: await readModel(flags.model) } : {
      opponent: requiredFlag(flags.opponent, "--model FILE or --opponent NAME", "What to score"),
      ...learningOptions(flags),
    };
    const evaluation = await evaluateLogs(paths, { ...subject, ...reading(...paths) });
    clearProgress();
    if (flags.json) printJson(evaluation);
    else printLines(formatEvaluation(evaluation).split("\n"));
  },
});
