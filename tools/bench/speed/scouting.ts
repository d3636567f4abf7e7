/** What `learn` and `evaluate` cost beside `episodes`, in CPU time, on Sumatra's matches. */
import { join } from "node:path";
import { readModel } from "../../../src/model/file/model_file.ts";
import { kicksOf } from "../../../src/model/model.ts";
import { logOf } from "../forecast/labelled_matches.ts";
import type { Row } from "../row.ts";

const MATCHES = ["sumatra-b1", "sumatra-b3", "sumatra-b4"];
const FINAL_TEST = Deno.env.get("FORESTALL_FINAL_TEST") === "1" ? ["sumatra-b5"] : [];
const TEAM = "Sumatra Blue";

async function secondsFor(command: string, ...flags: string[]): Promise<number> {
  const logs = [...MATCHES, ...FINAL_TEST].map(logOf);
  const args = [
    "run",
    "-A",
    join(import.meta.dirname!, "../run_command.ts"),
    command,
    ...logs,
    ...flags,
  ];
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
  return Number(new TextDecoder().decode(stdout).trim().split("\n").at(-1)) / 1e6;
}

export async function measure(): Promise<Row[]> {
  if (!Deno.env.get("FORESTALL_TEST_DATA")) {
    const measured = "skipped: set FORESTALL_TEST_DATA";
    return [{ work: "Scouting from logs", measured, baseline: null, target: null }];
  }
  const [listing, listingAll] = [
    await secondsFor("episodes"),
    await secondsFor("episodes", "--all"),
  ];
  const row = (command: string, seconds: number, most: number): Row => ({
    work: `${command} on ${MATCHES.length + FINAL_TEST.length} Division B matches`,
    measured: `${seconds.toFixed(1)} s of CPU: ${(seconds / listing).toFixed(1)} times episodes, ` +
      `${(seconds / listingAll).toFixed(1)} times episodes --all`,
    baseline: `episodes ${listing.toFixed(1)} s, with --all ${listingAll.toFixed(1)} s`,
    target: { text: `at most ${most} times episodes`, met: seconds <= most * listing },
  });
  const out = await Deno.makeTempFile();
  try {
    return [
      row("learn", await secondsFor("learn", "--opponent", TEAM, "--out", out), 6),
      row("evaluate", await secondsFor("evaluate", "--opponent", TEAM), 20),
      {
        work: "The model that was learned",
        measured: `${((await Deno.stat(out)).size / 1e6).toFixed(1)} MB for ${
          kicksOf(await readModel(out)).length
        } kicks`,
        baseline: null,
        target: null,
      },
    ];
  } finally {
    await Deno.remove(out);
  }
}
