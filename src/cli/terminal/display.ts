/** What the terminal shows while a match is played or replayed. */
import type { Settings } from "../../config/config_file.ts";
import { type Dashboard, type PageSource, startDashboard } from "../../dashboard/server.ts";
import type { LedgerEntry } from "../../runtime/kick_ledger.ts";
import type { MatchEvents, MatchSummary } from "../../runtime/match.ts";
import type { Stance } from "../../runtime/stance.ts";
import { jsonLine } from "./output.ts";
import { Screen } from "./screen.ts";
import { freeKickInWords, summaryInWords } from "./status_line.ts";

// Tuning
/** A lasting problem is spelt out in full again after this long. */
const REMINDER_MILLISECONDS = 30_000;

export interface TerminalStatus {
  readonly line: string;
  readonly problems: readonly string[];
}

export class Display implements MatchEvents {
  readonly screen: Screen = new Screen();
  /** Whether standard output is kept for JSON. */
  readonly json: boolean;
  readonly #stance: Stance;

  constructor(stance: Stance, json = false) {
    this.#stance = stance;
    this.json = json;
  }

  readonly onNotice = (text: string): void => this.screen.notice(text);
  readonly onFreeKick = (entry: LedgerEntry): void =>
    this.screen[this.json ? "notice" : "result"](freeKickInWords(entry, this.#stance));

  /** Null where the settings ask for none. */
  async openDashboard(source: PageSource, settings: Settings): Promise<Dashboard | null> {
    if (settings.dashboard === false) return null;
    const dashboard = await startDashboard(source, settings["dashboard-port"] ?? null);
    this.screen.notice(`Dashboard: ${dashboard.url}`);
    return dashboard;
  }

  /** The status line has room for the start of one problem, so each also gets a line of its own. */
  showStatusUntil(ending: Promise<void>, status: () => TerminalStatus): Promise<void> {
    const told = new Map<string, number>();
    return this.screen.showStatusUntil(ending, () => {
      const { line, problems } = status();
      const now = performance.now();
      for (const [kind, time] of told) if (now - time > REMINDER_MILLISECONDS) told.delete(kind);
      for (const problem of problems) {
        const kind = problem.replace(/[\d., ]+/g, "");
        if (told.has(kind)) continue;
        told.set(kind, now);
        this.screen.notice(`Warning: ${problem}`);
      }
      return line;
    });
  }

  async close(summary?: MatchSummary): Promise<void> {
    const { screen, json } = this;
    if (summary) screen.result(json ? jsonLine(summary) : summaryInWords(summary, this.#stance));
    await screen.close();
  }
}
