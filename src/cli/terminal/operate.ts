/** What `field` shows the operator while a session runs. */
import type { Settings } from "../../config/config_file.ts";
import { messageOf } from "../../core/refusal.ts";
import { liveSource } from "../../dashboard/live_view.ts";
import { PRACTICE_WORDS } from "../../runtime/operator/desk.ts";
import type { Session } from "../../runtime/sessions/session.ts";
import { OperatorKeys, RELEASE_KEYS, watchKeys } from "./controls.ts";
import type { Display } from "./display.ts";
import { statusLine } from "./status_line.ts";

/** Runs the session until `ending` settles, then closes it and prints its summary. */
export async function operate(
  session: Session,
  settings: Settings,
  display: Display,
  ending: () => Promise<void>,
): Promise<void> {
  const { screen } = display;
  const typing = new OperatorKeys((held) => session.held = held, (words) => {
    try {
      session.desk?.command(words);
    } catch (error) {
      screen.notice(messageOf(error));
    }
  });
  // The terminal is handed back last, because that can block, and the stops must be out by then.
  using keys = watchKeys((typed) => typing.type(typed));
  const drives = session.status().radio !== null;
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
    const dashboard = await display.openDashboard(liveSource(session), settings);
    await display.showStatusUntil(ending(), () => {
      const status = session.status(), typed = typing.line && `> ${typing.line} | `;
      return { line: typed + statusLine(status, session), problems: status.problems };
    });
    void dashboard?.close();
  } finally {
    summary = await session.close();
  }
  await display.close(summary);
}
