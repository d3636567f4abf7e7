/** What `field` and `replay` show the operator while a session runs. */
import type { Settings } from "../../config/config_file.ts";
import { messageOf } from "../../core/refusal.ts";
import { startDashboard } from "../../dashboard/server.ts";
import type { MatchEvents, MatchOptions } from "../../runtime/match.ts";
import { PRACTICE_WORDS } from "../../runtime/operator/desk.ts";
import type { Session } from "../../runtime/sessions/session.ts";
import { OperatorKeys, RELEASE_KEYS, watchKeys } from "./controls.ts";
import { jsonLine } from "./output.ts";
import { Screen } from "./screen.ts";
import { freeKickInWords, statusLine, summaryInWords } from "./status_line.ts";

// Tuning
/** A lasting problem is spelt out in full again after this long. */
const REMINDER_MILLISECONDS = 30_000;

export interface Display extends MatchEvents {
  readonly screen: Screen;
  readonly json: boolean;
}

/** Begins with the warnings about models that cannot be used. */
export function openDisplay({ modelFolder }: MatchOptions, json = false): Display {
  const screen = new Screen();
  for (const warning of modelFolder?.warnings ?? []) screen.notice(`Warning: ${warning}`);
  return {
    screen,
    json,
    onNotice: (text) => screen.notice(text),
    onFreeKick: (entry) => screen[json ? "notice" : "result"](freeKickInWords(entry)),
  };
}

/** The status line has room for the start of one problem, so each also gets a line of its own. */
function showStatus(
  session: Session,
  screen: Screen,
  keys: OperatorKeys,
  ending: Promise<void>,
): Promise<void> {
  const told = new Map<string, number>();
  return screen.showStatusUntil(ending, () => {
    const status = session.status();
    const now = performance.now();
    for (const [kind, time] of told) if (now - time > REMINDER_MILLISECONDS) told.delete(kind);
    for (const problem of status.problems) {
      const kind = problem.replace(/[\d., ]+/g, "");
      if (told.has(kind)) continue;
      told.set(kind, now);
      screen.notice(`Warning: ${problem}`);
    }
    return (keys.line && `> ${keys.line} | `) + statusLine(status, session);
  });
}

/** Runs the session until `ending` settles, then closes it and prints its summary. */
export async function operate(
  session: Session,
  settings: Settings,
  { screen, json }: Display,
  ending: () => Promise<void>,
): Promise<void> {
  const typing = new OperatorKeys((held) => session.held = held, (words) => {
    try {
      session.desk?.command(words);
    } catch (error) {
      screen.notice(messageOf(error));
    }
  });
  // The terminal is handed back last, because that can block, and the stops must be out by then.
  using keys = watchKeys((typed) => typing.type(typed));
  const drives = session.replay === null && session.status().radio !== null;
  if (keys && drives) {
    screen.notice(`Space stops the robots, ${RELEASE_KEYS} releases them, Ctrl-C ends.`);
  }
  if (session.desk?.practising) {
    const how = keys
      ? `Type a command and Enter: ${PRACTICE_WORDS}.`
      : settings.dashboard === false
      ? "With no keyboard and no dashboard, only a game controller can start them."
      : "Give commands on the dashboard.";
    screen.notice(`Practice: the robots are halted. ${how}`);
  }
  let summary;
  try {
    const port = settings["dashboard-port"] ?? null;
    const dashboard = settings.dashboard === false ? null : await startDashboard(session, port);
    if (dashboard) screen.notice(`Dashboard: ${dashboard.url}`);
    await showStatus(session, screen, typing, ending());
    void dashboard?.close();
  } finally {
    summary = await session.close();
  }
  screen.result(json ? jsonLine(summary) : summaryInWords(summary));
  await screen.close();
}
