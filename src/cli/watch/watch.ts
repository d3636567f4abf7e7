/** Shows a match that a thread of its own runs through: a log's for `replay`, or a spar. */
import type { Settings } from "../../config/config_file.ts";
import { messageOf } from "../../core/refusal.ts";
import { startThread } from "../../core/thread.ts";
import type { Audience } from "../../dashboard/replay/indexer.ts";
import { Replay, type ReplayOptions } from "../../dashboard/replay/replay.ts";
import { playheadInWords } from "../../dashboard/replay/replay_view.ts";
import { checkDashboardPort } from "../../dashboard/server.ts";
import { endRequested } from "../process/ending.ts";
import { hasKeyboard, watchKeys } from "../terminal/controls.ts";
import type { Display, TerminalStatus } from "../terminal/display.ts";

// Tuning
/** Seconds for which a replay at its end waits for someone at a terminal to open its page. */
const TERMINAL_PATIENCE = 10;

/** What the thread is handed. */
export interface Assignment<Job> {
  readonly job: Job;
  readonly audience: Audience;
}

export interface WatchOptions extends Omit<ReplayOptions, "patience"> {
  /** The thread's module, and what it is to run. */
  readonly worker: string;
  readonly job: unknown;
  readonly settings: Settings;
}

function statusOf({ playhead, index }: Replay, fault: string | null): TerminalStatus {
  const { frame } = playhead, { referee, problems } = index.frames.at(frame).view;
  const all = fault === null ? problems : [fault, ...problems];
  const parts = [
    playheadInWords(playhead, index),
    index.clockAt(frame),
    referee?.command,
    all[0],
  ];
  return { line: parts.filter(Boolean).join(" | "), problems: all };
}

function startIndexing(replay: Replay, worker: string, assignment: Assignment<unknown>): void {
  const brokeOff = (cause: string): void => {
    if (replay.outcome !== null) return;
    replay.take({ kind: "refused", text: `The match broke off (${cause}).` });
  };
  startThread(worker, { workerData: assignment })
    .on("message", (news) => replay.take(news))
    .on("error", (error) => brokeOff(messageOf(error)))
    .on("exit", () => brokeOff("the policy or the codec ended its thread"));
}

/** Returns when the match has been played to its end with nobody watching, or at a signal. */
export async function watch(options: WatchOptions, display: Display): Promise<Replay> {
  const { worker, job, settings, advisor } = options;
  const page = settings.dashboard !== false, port = settings["dashboard-port"];
  if (page && port !== undefined) checkDashboardPort(port);
  const attended = page && hasKeyboard() && Deno.stdout.isTerminal() && !display.json;
  const replay = new Replay({ ...options, patience: attended ? TERMINAL_PATIENCE : 0 }, display);
  startIndexing(replay, worker, { job, audience: { page, advisor: advisor !== null } });
  try {
    await replay.opened();
    if (replay.index.last < 0) return replay;
    const { playhead } = replay, ending = new AbortController();
    void endRequested(settings.duration).then(() => ending.abort());
    using keys = watchKeys((typed) => typed === " " && playhead.toggle());
    const dashboard = await display.openDashboard(replay, settings);
    if (keys) display.onNotice("Space pauses, Ctrl-C ends.");
    const status = (): TerminalStatus => statusOf(replay, advisor?.fault ?? null);
    await display.showStatusUntil(replay.run(ending.signal), status);
    void dashboard?.close();
    return replay;
  } catch (error) {
    await display.close();
    throw error;
  }
}
