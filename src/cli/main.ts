/** The `forestall` command. */
import { isRefusal, Refusal } from "../core/refusal.ts";
import { type Command, hint } from "./command.ts";
import { checkDenoVersion, returnToTypedFolder } from "./startup.ts";
import { warn } from "./terminal/output.ts";

/** Each is loaded only when it runs, so that reading a log needs no permission to use a port. */
const COMMANDS = new Map<string, readonly [summary: string, () => Promise<{ default: Command }>]>([
  ["field", ["Play a match, or rehearse one with --dry-run.", () => import("./commands/field.ts")]],
  ["replay", [
    "Run the match loop on a log. It moves no robot.",
    () => import("./commands/replay.ts"),
  ]],
  ["episodes", [
    "List the free kicks in logs, or every kick.",
    () => import("./commands/episodes.ts"),
  ]],
  ["learn", [
    "Write a model of an opponent, or of every team, from logs.",
    () => import("./commands/learn.ts"),
  ]],
  ["predict", [
    "Print the forecasts that a live run would make.",
    () => import("./commands/predict.ts"),
  ]],
  ["evaluate", [
    "Score a model on logs, or cross-validate.",
    () => import("./commands/evaluate.ts"),
  ]],
  ["spar", ["Play emulated matches at full speed.", () => import("./commands/spar.ts")]],
  ["report", ["Write a scouting report as one HTML file.", () => import("./commands/report.ts")]],
  ["review", [
    "Write a review of one match as one HTML file.",
    () => import("./commands/review.ts"),
  ]],
  ["drive", ["Try one robot slowly from the keyboard.", () => import("./commands/drive.ts")]],
  ["calibrate", [
    "Measure one robot's delay, motors and kicks, and write them into the settings.",
    () => import("./commands/calibrate.ts"),
  ]],
  ["doctor", ["Check network, dongle, model and timing.", () => import("./commands/doctor.ts")]],
  ["dongle", [
    "Run the radio emulator behind a pseudo-terminal or a UDP port.",
    () => import("./commands/dongle.ts"),
  ]],
]);

function overview(): string {
  const lines = [...COMMANDS].map(([name, [summary]]) => `  ${name.padEnd(10)} ${summary}`);
  return ["Usage: forestall COMMAND [OPTIONS]", "", ...lines, "", "Each has --help."].join("\n");
}

async function main([name, ...args]: string[]): Promise<void> {
  if (name === "help" && args.length > 0) return main([args[0]!, "--help"]);
  if (name === undefined || ["help", "--help", "-h"].includes(name)) return console.log(overview());
  const entry = COMMANDS.get(name);
  if (entry === undefined) {
    throw new Refusal(`There is no command "${name}"; ${await hint(name, [...COMMANDS.keys()])}`);
  }
  // `doctor` reports an old Deno among its other findings.
  if (name !== "doctor") checkDenoVersion();
  returnToTypedFolder();
  const [summary, load] = entry;
  await (await load()).default(name, summary, args);
}

/** Ends the process for a mistake of the user's. A fault of ours keeps its stack trace. */
function exitIfRefused(error: unknown): void {
  if (!isRefusal(error)) return;
  warn(error.message);
  Deno.exit(1);
}

// A socket reports a missing permission outside the call that opened it.
addEventListener("error", ({ error }) => exitIfRefused(error));
try {
  await main(Deno.args);
} catch (error) {
  exitIfRefused(error);
  throw error;
}
// A policy or codec of the team's own may have left a timer running.
Deno.exit();
