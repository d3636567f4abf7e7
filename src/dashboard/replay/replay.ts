/** A match that another thread runs ahead through, and the playhead that follows it. */
import { setTimeout as sleep } from "node:timers/promises";
import { steadyClock } from "../../core/clock.ts";
import { Refusal } from "../../core/refusal.ts";
import type { Advisor } from "../../runtime/advice/advisor.ts";
import type { LedgerEntry } from "../../runtime/kick_ledger.ts";
import type { MatchEvents, MatchSummary } from "../../runtime/match.ts";
import { type EventView, eventView } from "./event_view.ts";
import { FrameIndex } from "./frame_index.ts";
import type { IndexNews } from "./indexer.ts";
import { Playhead } from "./playhead.ts";
import { type ReplayView, replayView } from "./replay_view.ts";

// Tuning
/** Half a tick, so that advice leaves at an even pace. */
const BEAT_MILLISECONDS = 5;
/** Seconds after a page's last request for which it counts as open, which covers a reload. */
const PAGE_MEMORY = 3;
/** Messages of advice after which it rests, so that a listener's socket does not overflow. */
const BURST = { messages: 8, restMilliseconds: 2 };

export interface ReplayOptions {
  /** As fast as the index grows, instead of at the match's own pace. */
  readonly fast: boolean;
  /** Gets the advice of each frame that the playhead passes. */
  readonly advisor: Advisor | null;
  /** Seconds for which it waits at the end for a page to open. */
  readonly patience: number;
}

export class Replay {
  readonly index: FrameIndex = new FrameIndex();
  readonly playhead: Playhead;
  /** What the other thread gave at its end; null until then. */
  outcome: { readonly summary: MatchSummary; readonly result: unknown } | null = null;
  readonly #options: ReplayOptions;
  readonly #events: MatchEvents;
  /** Those that the playhead has not reached yet. */
  readonly #freeKicks: { readonly frame: number; readonly entry: LedgerEntry }[] = [];
  /** The first, since the thread also ends after one. */
  #refusal: Refusal | null = null;
  #shown = -1;
  #furthest = -1;
  #watched = -Infinity;

  constructor(options: ReplayOptions, events: MatchEvents) {
    this.playhead = new Playhead(this.index, options.fast);
    this.#options = options;
    this.#events = events;
  }

  /** Of the match as far as the playhead has been. */
  get summary(): MatchSummary {
    const { index, outcome } = this;
    if (outcome && this.#furthest === index.last) return outcome.summary;
    return index.frames.at(Math.max(this.#furthest, 0)).summary;
  }

  take(news: IndexNews): void {
    const { index } = this;
    if (news.kind === "run") index.add(news.run);
    else if (news.kind === "progress") index.share = news.share;
    else if (news.kind === "refused") this.#refusal ??= new Refusal(news.text);
    else if (news.kind === "notice") this.#events.onNotice(news.text);
    else if (news.kind === "damage") {
      this.#events.onNotice(`Warning: ${news.text}`);
      index.damage = news.text;
    } else if (news.kind === "freeKick") {
      this.#freeKicks.push({ frame: index.last + news.pending, entry: news.entry });
    } else if (news.kind === "done") {
      this.outcome = news;
      index.complete = true;
    }
  }

  /** Resolves when there is a frame to show, or it is clear that none will come. */
  async opened(): Promise<void> {
    while (this.index.last < 0 && !this.index.complete) await this.#beat();
  }

  /** Plays until `signal`, or until it has stood at the end with no page open. */
  async run(signal: AbortSignal): Promise<void> {
    const { playhead } = this, { patience } = this.#options;
    let before = steadyClock(), going = before;
    while (!signal.aborted) {
      const now = steadyClock(), start = playhead.frame;
      playhead.advance(now - before);
      before = now;
      await this.#pass(start, signal);
      if (!playhead.ended) going = now;
      else if (now - this.#watched > PAGE_MEMORY + patience && now - going >= patience) return;
      await this.#beat();
    }
  }

  view(): ReplayView {
    this.#watched = steadyClock();
    return replayView(this.playhead, this.index);
  }

  events(first: number): EventView[] {
    return this.index.events.slice(first).map((event) => eventView(event, this.index));
  }

  obey(path: string): boolean {
    const { playhead } = this;
    const [, control, figure = "0"] = /^\/(\w+)(?:\/(-?[\d.]+))?$/.exec(path) ?? [];
    const amount = Number(figure);
    if (!Number.isFinite(amount)) return false;
    if (control === "toggle") playhead.toggle();
    else if (control === "back") playhead.play(true);
    else if (control === "speed") playhead.setSpeed(amount);
    else if (control === "step") playhead.step(amount);
    else if (control === "skip") playhead.seek(playhead.position + amount);
    else if (control === "seek") playhead.seek(amount);
    else if (control === "time") playhead.goTo(amount);
    else return false;
    return true;
  }

  async #beat(): Promise<void> {
    if (this.#refusal) throw this.#refusal;
    await sleep(BEAT_MILLISECONDS);
  }

  /** Tells of the frames from `start` to the playhead. Those that a jump left out get no advice. */
  async #pass(start: number, signal: AbortSignal): Promise<void> {
    const { advisor } = this.#options, { frame } = this.playhead;
    if (frame !== this.#shown) {
      const first = start === this.#shown ? start + 1 : start;
      for (let at = Math.min(first, frame); advisor && at <= frame && !signal.aborted; at++) {
        await advisor.send(this.index.advice.at(at));
        if (at < frame && at % BURST.messages === 0) await sleep(BURST.restMilliseconds);
      }
    }
    this.#shown = frame;
    this.#furthest = Math.max(this.#furthest, frame);
    while (this.#freeKicks[0] && this.#freeKicks[0].frame <= this.#furthest) {
      this.#events.onFreeKick(this.#freeKicks.shift()!.entry);
    }
  }
}
