import { text } from "../../config/setting.ts";
import { causeOf } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import { counted } from "../../core/words.ts";
import { crossValidateModel } from "../../evaluation/evaluate.ts";
import { readModel } from "../../model/file/model_file.ts";
import { kicksOf } from "../../model/model.ts";
import { seemsModel } from "../../model/model_folder.ts";
import { isReportOn, scoutingReport } from "../../report/scouting/report.ts";
import { defineCommand, JSON_FLAG, requiredFlag } from "../command.ts";
import { checkOutFile } from "../out_file.ts";
import { printJson, printLines, warn } from "../terminal/output.ts";

// Tuning
/** From this many kicks on, scoring takes long enough to deserve a word. */
const MANY_KICKS = 100;

export default defineCommand({
  usage: "MODEL --out FILE",
  files: { name: "model", several: false },
  flags: { out: text("FILE", "where to write the report, such as report.html"), ...JSON_FLAG },
  async run(flags, [path]) {
    const out = requiredFlag(flags.out, "--out FILE", "The file to write");
    if (await seemsModel(out)) {
      throw new Refusal(`${out} names a model; give --out another name, such as report.html.`);
    }
    const model = await readModel(path!);
    await checkOutFile(out, `a report on ${model.team}`, (at) => isReportOn(model.team, at));
    const kicks = `${counted(model.episodes.length, "free kick")} and ${
      counted(model.otherKicks.length, "other kick")
    }`;
    if (kicksOf(model).length >= MANY_KICKS) warn(`Cross-validating on ${kicks}...`);
    const report = scoutingReport(model, crossValidateModel(model));
    await Deno.writeTextFile(out, report).catch((error: unknown) => {
      throw new Refusal(`Cannot write ${out} (${causeOf(error)}); give --out another place.`);
    });
    if (flags.json) printJson({ team: model.team, episodes: model.episodes.length, out });
    else printLines([`Report on ${kicks} by ${model.team} written to ${out}`]);
  },
});
