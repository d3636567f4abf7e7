import { loadSettings } from "../../config/config_file.ts";
import { toggle } from "../../config/setting.ts";
import {
  ADVICE_SETTINGS,
  DASHBOARD_SETTINGS,
  LIVE_SETTINGS,
  PORT_SETTINGS,
  SCHEDULE_SETTINGS,
  TEAM_SETTINGS,
} from "../../config/settings.ts";
import { openAdvisor } from "../../runtime/advice/advisor.ts";
import { CONFIG_FLAG, defineCommand, JSON_FLAG } from "../command.ts";
import { Display } from "../terminal/display.ts";
import { LOG_THREAD, type LogJob } from "../watch/log_thread.ts";
import { watch } from "../watch/watch.ts";

export default defineCommand({
  usage: "LOG --team NAME [--model FILE_OR_DIR] [--fast] [--advise HOST:PORT]",
  files: { name: "log", several: false },
  flags: {
    fast: toggle("run as fast as the processor allows, not at the log's own pace"),
    ...CONFIG_FLAG,
    ...TEAM_SETTINGS,
    ...SCHEDULE_SETTINGS,
    baud: PORT_SETTINGS.baud,
    ...ADVICE_SETTINGS,
    ...DASHBOARD_SETTINGS,
    duration: LIVE_SETTINGS.duration,
    ...JSON_FLAG,
  },
  async run(flags, [path]) {
    const settings = await loadSettings(flags);
    // The file's address is that of software which may be driving, so only the flag counts.
    const advisor = flags.advise ? await openAdvisor(settings) : null;
    const job: LogJob = { path: path!, settings }, fast = flags.fast ?? false;
    const display = new Display("replay", flags.json);
    const { summary } = await watch({ worker: LOG_THREAD, job, settings, advisor, fast }, display);
    advisor?.close();
    await display.close(summary);
  },
});
