import { Refusal } from "../../core/refusal.ts";
import { planSpar, type SparOptions, sparResultOf } from "../../evaluation/spar/spar.ts";
import type { SparMatchResult } from "../../evaluation/spar/spar_match.ts";
import type { SparResult } from "../../evaluation/spar/spar_result.ts";
import { Display } from "../terminal/display.ts";
import { SPAR_THREAD } from "./spar_thread.ts";
import { watch } from "./watch.ts";

/** The match is the one that is played unwatched: it runs ahead, and the page follows. */
export async function watchSpar(
  options: SparOptions,
  port: number | undefined,
  json: boolean | undefined,
): Promise<SparResult> {
  const [job, another] = await planSpar(options);
  if (another !== undefined) {
    throw new Refusal("--watch shows one match; ask for fewer, and choose it with --seed.");
  }
  const display = new Display("replay", json);
  const settings = port === undefined ? {} : { "dashboard-port": port };
  const wishes = { worker: SPAR_THREAD, job, settings, advisor: null, fast: false };
  const { outcome } = await watch(wishes, display);
  await display.close();
  if (outcome === null) throw new Refusal("The match was ended early, so it has no result.");
  return sparResultOf(options, [outcome.result as SparMatchResult]);
}
