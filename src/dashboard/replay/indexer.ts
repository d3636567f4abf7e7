/** Turns a match, as fast as it can be run, into the frames that a replay shows. */
import { isRefusal } from "../../core/refusal.ts";
import { clockInWords } from "../../core/words.ts";
import { isHalted } from "../../game/state.ts";
import type { Datagram } from "../../league/messages.ts";
import { adviceMessage } from "../../runtime/advice/advice_message.ts";
import { IDLE_RATE } from "../../runtime/advice/advisor.ts";
import type { LedgerEntry } from "../../runtime/kick_ledger.ts";
import type { Match, MatchEvents, MatchSummary } from "../../runtime/match.ts";
import type { Tick } from "../../runtime/pipeline.ts";
import type { JournalTick } from "../../runtime/recording/journal.ts";
import type { RunWatcher } from "../../runtime/replay/log_run.ts";
import type { MatchEvent } from "../../runtime/story/events.ts";
import { MatchStory } from "../../runtime/story/story.ts";
import { type MatchView, matchView, viewAsJson } from "../view.ts";
import { packRows, ROWS_PER_RUN } from "./packed_rows.ts";

// Limits
/** Bytes of packed frames, which is several matches. */
const LARGEST_INDEX = 2e9;

export interface ReplayFrame {
  readonly view: MatchView;
  /** Up to this frame. */
  readonly summary: MatchSummary;
}

/** Who will look at the frames. */
export interface Audience {
  readonly page: boolean;
  readonly advisor: boolean;
}

/** The next frames, with the events that have become final meanwhile. */
export interface FrameRun {
  readonly times: number[];
  readonly frames: Uint8Array;
  readonly values: Uint8Array;
  readonly advice: Uint8Array;
  readonly events: MatchEvent[];
}

/** What the indexing thread posts. */
export type IndexNews =
  | { readonly kind: "run"; readonly run: FrameRun }
  | { readonly kind: "progress"; readonly share: number }
  | { readonly kind: "notice" | "damage" | "refused"; readonly text: string }
  /** It ended after so many frames that are still to be posted. */
  | { readonly kind: "freeKick"; readonly entry: LedgerEntry; readonly pending: number }
  | { readonly kind: "done"; readonly summary: MatchSummary; readonly result: unknown };

export class Indexer implements MatchEvents, RunWatcher {
  readonly #audience: Audience;
  readonly #post: (news: IndexNews) => void;
  readonly #pending: { time: number; frame: string; values: string; advice: string }[] = [];
  #match: Match | null = null;
  #story: MatchStory | null = null;
  #eventsPosted = 0;
  #bytes = 0;
  #idleBeat: number | null = null;
  #began: number | null = null;
  #policyFailed = false;

  constructor(audience: Audience, post: (news: IndexNews) => void) {
    this.#audience = audience;
    this.#post = post;
  }

  readonly onNotice = (text: string): void => this.#post({ kind: "notice", text });
  readonly onWarning = (text: string): void => this.#post({ kind: "damage", text });
  readonly onProgress = (share: number): void => this.#post({ kind: "progress", share });
  readonly onFreeKick = (entry: LedgerEntry): void =>
    this.#post({ kind: "freeKick", entry, pending: this.#pending.length });

  /** Before the first packet. */
  begin(team: string, match: Match): void {
    this.#match = match;
    this.#story = this.#audience.page ? new MatchStory(team, match) : null;
  }

  onDatagram(datagram: Datagram): void {
    this.#story?.hear(datagram);
  }

  onTick(tick: Tick, recorded: JournalTick | null): void {
    const match = this.#match!, { time } = tick.world;
    this.#story?.see(tick, recorded);
    this.#tellFailure(tick);
    if (this.#bytes > LARGEST_INDEX || !this.#isWorthAFrame(tick)) return;
    // Its radio leads nowhere, and the page must not look as if it were in charge of robots.
    const view = matchView({ ...match.status(time), radio: null }, "replay", recorded);
    this.#pending.push({
      time,
      frame: viewAsJson({ view, summary: match.summary() } satisfies ReplayFrame),
      values: viewAsJson(view.values),
      advice: JSON.stringify(this.#audience.advisor ? adviceMessage(tick) : null),
    });
    if (this.#pending.length === ROWS_PER_RUN) this.#flush();
  }

  /** Posts what `play` gives, after the last frame, or else its refusal. */
  async report(play: () => Promise<unknown>): Promise<void> {
    try {
      const result = await play();
      const cutShort = this.#match!.finish();
      this.#story?.finish(cutShort);
      this.#flush();
      this.#post({ kind: "done", summary: this.#match!.summary(), result });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      this.#post({ kind: "refused", text: error.message });
    }
  }

  /** The first only. A fast playhead would pass it unseen. */
  #tellFailure({ world: { time }, decision }: Tick): void {
    this.#began ??= time;
    if (this.#policyFailed || !decision?.fault) return;
    this.#policyFailed = true;
    this.onNotice(`Warning, at ${clockInWords(time - this.#began, 1)}: ${decision.fault}`);
  }

  /** Where nothing is decided, or only the terminal looks on, a few a second will do. */
  #isWorthAFrame({ world: { time, game }, forecast }: Tick): boolean {
    const { page, advisor } = this.#audience;
    const standing = forecast === null && isHalted(game.phase);
    const before = this.#idleBeat;
    this.#idleBeat = standing || !(page || advisor) ? Math.floor(time * IDLE_RATE) : null;
    return this.#idleBeat === null || this.#idleBeat !== before;
  }

  #flush(): void {
    const rows = this.#pending.splice(0);
    const run: FrameRun = {
      times: rows.map(({ time }) => time),
      frames: packRows(rows.map(({ frame }) => frame)),
      values: packRows(rows.map(({ values }) => values)),
      advice: packRows(rows.map(({ advice }) => advice)),
      events: this.#story?.events.slice(this.#eventsPosted) ?? [],
    };
    this.#eventsPosted += run.events.length;
    this.#bytes += run.frames.length + run.values.length + run.advice.length;
    this.#post({ kind: "run", run });
    if (this.#bytes > LARGEST_INDEX && rows.length > 0) {
      const limit = `its limit of ${LARGEST_INDEX / 1e9} GB`;
      this.onWarning(`The replay ends early, at ${limit}; cut the log, or draw less.`);
    }
  }
}
