import { loadSettings } from "../../config/config_file.ts";
import { amount } from "../../config/setting.ts";
import { SETTINGS } from "../../config/settings.ts";
import { Refusal } from "../../core/refusal.ts";
import type { WorldState } from "../../game/state.ts";
import { CONFIG_FLAG, defineCommand, JSON_FLAG } from "../command.ts";
import { examine } from "../doctor/finding.ts";
import {
  denoFindings,
  dongleFindings,
  modelFindings,
  settingsFindings,
  timerFindings,
} from "../doctor/laptop.ts";
import { listenToField } from "../doctor/network.ts";
import { alignColumns, printJson, printLines, warn } from "../terminal/output.ts";

// Tuning
/** Seconds: ssl-vision sends the field's geometry every three. */
const DEFAULT_LISTENING = 3.5;

export default defineCommand({
  usage: "[--team NAME] [--port PATH] [--model FILE_OR_DIR] [--config FILE]",
  files: null,
  flags: {
    ...CONFIG_FLAG,
    ...SETTINGS,
    duration: amount("SECONDS", `how long to listen (${DEFAULT_LISTENING})`, [0.5, 60]),
    ...JSON_FLAG,
  },
  async run(flags) {
    const settings = await loadSettings(flags);
    const seconds = flags.duration ?? DEFAULT_LISTENING;
    warn(`Listening for ${seconds} s. No robot will move.`);
    let world: WorldState | null = null;
    const deno = await examine("deno", denoFindings);
    const prepared = await examine("settings", () => settingsFindings(settings));
    const [network, timers] = await Promise.all([
      examine("network", async () => {
        const heard = await listenToField(settings, seconds);
        world = heard.world;
        return heard.findings;
      }),
      examine("timers", () => timerFindings(settings, seconds)),
    ]);
    // On an old Deno, loading the serial library would end the process.
    const mayOpenPort = deno.every(({ result }) => result === "ok");
    const dongle = mayOpenPort
      ? await examine("dongle", () => dongleFindings(settings, world))
      : [];
    const models = await examine("model", () => modelFindings(settings, world));

    const parts = [...network, ...dongle, ...models, ...timers];
    const unsaid = prepared.filter(({ text }) => !parts.some((other) => other.text === text));
    const findings = [...deno, ...unsaid, ...parts];
    if (flags.json) findings.forEach(printJson);
    else printLines(alignColumns(findings.map(({ result, check, text }) => [result, check, text])));
    const failed = findings.filter(({ result }) => result === "failed").map(({ check }) => check);
    if (failed.length > 0) {
      throw new Refusal(`Not ready to play; mend the failed checks: ${failed.join(", ")}.`);
    }
  },
});
