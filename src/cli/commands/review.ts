import { loadSettings } from "../../config/config_file.ts";
import { text } from "../../config/setting.ts";
import { PORT_SETTINGS, SCHEDULE_SETTINGS, TEAM_SETTINGS } from "../../config/settings.ts";
import { causeOf } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import { replaceFile } from "../../core/replace_file.ts";
import { seemsModel } from "../../model/model_folder.ts";
import { countsOf } from "../../report/review/counts.ts";
import { isReviewOf, matchKeyOf, reviewPage } from "../../report/review/review.ts";
import { studyMatch } from "../../report/review/studies.ts";
import { warningsOf } from "../../runtime/match.ts";
import { logRunOptionsOf } from "../../runtime/replay/run_options.ts";
import { CONFIG_FLAG, defineCommand, JSON_FLAG, requiredFlag } from "../command.ts";
import { checkOutFile } from "../out_file.ts";
import { clearProgress, printJson, printLines, reading, warn } from "../terminal/output.ts";

export default defineCommand({
  usage: "LOG --team NAME --out FILE [--model FILE_OR_DIR]",
  files: { name: "log", several: false },
  flags: {
    out: text("FILE", "where to write the review, such as review.html"),
    ...CONFIG_FLAG,
    ...TEAM_SETTINGS,
    ...SCHEDULE_SETTINGS,
    baud: PORT_SETTINGS.baud,
    ...JSON_FLAG,
  },
  async run(flags, files) {
    const path = files[0]!, out = requiredFlag(flags.out, "--out FILE", "The file to write");
    const run = await logRunOptionsOf(path, await loadSettings(flags));
    if (await seemsModel(out)) {
      throw new Refusal(`${out} names a model; give --out another name, such as review.html.`);
    }
    const key = await matchKeyOf(path);
    await checkOutFile(out, "a review of this match", (at) => isReviewOf(key, at));
    warningsOf(run.match).forEach((text) => warn(text));
    const match = await studyMatch({ ...run, reading: reading(path) });
    clearProgress();
    const { result, warnings } = match;
    if (result === null) {
      throw new Refusal(
        `${path} shows no match of ${run.match.team}; give a log that holds the referee's messages as well as vision.`,
      );
    }
    const page = reviewPage(match, result, { path, key });
    await replaceFile(out, new TextEncoder().encode(page)).catch((error: unknown) => {
      throw new Refusal(`Cannot write ${out} (${causeOf(error)}); give --out another place.`);
    });
    const { names: { ours, theirs }, score } = result, damaged = warnings.length > 0;
    if (flags.json) {
      printJson({ team: ours, opponent: theirs, out, score, ...countsOf(match), damaged });
    } else {
      printLines([`Review of ${ours} ${score.ours}–${score.theirs} ${theirs} written to ${out}`]);
    }
  },
});
