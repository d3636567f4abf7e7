import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { InlineRadio, type InlineRadioOptions } from "../../../hardware/inline_radio.ts";
import { steadyClock } from "../../core/clock.ts";
import { type Episode, LEAD_IN } from "../../kicks/episode.ts";
import { readLog } from "../../league/logs/log_reader.ts";
import type { Datagram } from "../../league/messages.ts";
import { DEFAULT_TICK_PERIOD, LogTicks } from "../../world/logs/log_ticks.ts";
import type { Advisor } from "../advice/advisor.ts";
import { carriedInto, kickPathFor } from "../learning/carried_kicks.ts";
import { InlineLearner } from "../learning/learner.ts";
import {
  Match,
  type MatchEvents,
  type MatchOptions,
  type MatchStatus,
  type MatchSummary,
} from "../match.ts";
import { NO_DIRECTIONS, type Tick } from "../pipeline.ts";
import { type JournalTick, readJournal, repeatsCommands } from "../recording/journal.ts";
import type { ReplayControls, Session } from "./session.ts";

// Tuning
/** Seconds of the log's time that a paced replay waits at most; longer gaps are skipped. */
const LONGEST_WAIT = 0.5;
/** Seconds of work after which signals, keys and the dashboard get their turn. */
const LONGEST_STINT = 0.02;
const PAUSE_POLL_MILLISECONDS = 20;

export interface ReplayOptions {
  readonly path: string;
  readonly match: MatchOptions;
  readonly radio: InlineRadioOptions;
  /** Takes the radio's place. The session closes it. */
  readonly advisor?: Advisor | null;
  /** As fast as the processor allows, instead of at the log's own pace. */
  readonly fast: boolean;
  /** The log's free kicks, to jump to. */
  readonly freeKicks: readonly Episode[];
  readonly onTick?: (tick: Tick) => void;
}

/** One pass through the log. A jump backwards starts another. */
interface Pass {
  readonly radio: InlineRadio | null;
  readonly learner: InlineLearner | null;
  readonly match: Match;
}

/** A packet, a recorded tick, or the time of a tick on the usual grid. */
type ReplayStep = Datagram | JournalTick | number;

/**
 * Our own recordings have a journal, whose ticks are followed as far as they go, so that the replay
 * gives the commands of the live run. Other logs are ticked on the grid.
 */
async function* replaySteps(
  path: string,
  team: string,
  period: number,
  onCarried: (count: number) => Promise<void>,
): AsyncGenerator<Iterable<ReplayStep>> {
  const grid = new LogTicks(period);
  const journal = readJournal(path, team, onCarried);
  try {
    let recorded = await journal.next();
    for await (const batch of readLog(path)) {
      const steps: ReplayStep[] = [];
      for (const datagram of batch) {
        while (!recorded.done && recorded.value.time < datagram.received) {
          steps.push(recorded.value);
          recorded = await journal.next();
        }
        if (recorded.done) steps.push(...grid.feed([datagram]));
        else steps.push(datagram);
      }
      yield steps;
    }
    yield grid.finish();
  } finally {
    await journal.return(undefined);
  }
}

/** The match loop fed from a log. Its radio has no port, so it cannot move a real robot. */
export class ReplaySession implements Session, ReplayControls {
  readonly replay: ReplayControls = this;
  readonly desk = null;
  held = false;
  paused = false;
  ended = false;
  readonly #options: ReplayOptions;
  readonly #events: MatchEvents;
  #pass: Pass;
  #time = -Infinity;
  #seekTo: number | null = null;
  #stepping = false;
  #closed = false;
  /** When, on the real clock, the last tick was due and the event loop last had a turn. */
  #due = 0;
  #rested = 0;

  constructor(options: ReplayOptions, events: MatchEvents) {
    this.#options = options;
    this.#events = events;
    this.#pass = this.#newPass();
  }

  get freeKicks(): readonly Episode[] {
    return this.#options.freeKicks;
  }

  get kick(): number {
    return this.freeKicks.findLastIndex(({ start }) => start - LEAD_IN <= this.#time);
  }

  get seeking(): boolean {
    return this.#seekTo !== null;
  }

  step(): void {
    this.paused = this.#stepping = true;
  }

  jump(index: number): void {
    const episode = this.freeKicks[index];
    if (episode !== undefined) this.#seekTo = episode.start - LEAD_IN;
  }

  status(): MatchStatus {
    const status = this.#pass.match.status(this.#time), fault = this.#options.advisor?.fault;
    return fault ? { ...status, problems: [fault, ...status.problems] } : status;
  }

  /** Plays to the end of the log, or until closed. A pause at the end keeps it open for a jump. */
  async run(): Promise<void> {
    while (true) {
      this.ended = await this.#playPass();
      while (this.ended && this.paused && !this.seeking && !this.#closed) {
        await sleep(PAUSE_POLL_MILLISECONDS);
      }
      if (this.#closed || (this.ended && !this.seeking)) return;
      this.ended = false;
      this.#time = -Infinity;
      this.#pass = this.#newPass();
    }
  }

  async close(): Promise<MatchSummary> {
    this.#closed = true;
    await this.#pass.radio?.close();
    this.#options.advisor?.close();
    this.#pass.match.finish();
    return this.#pass.match.summary();
  }

  #newPass(): Pass {
    const { match, advisor } = this.#options;
    const radio = advisor ? null : new InlineRadio(this.#options.radio);
    const learner = match.learn ? new InlineLearner() : null;
    return { radio, learner, match: new Match(match, radio, learner, this.#events) };
  }

  /** False where it was broken off, to jump backwards or to close. */
  async #playPass(): Promise<boolean> {
    const { path, match: { team }, fast, advisor } = this.#options;
    const { radio, match } = this.#pass;
    const period = radio?.period ?? DEFAULT_TICK_PERIOD;
    for await (
      const steps of replaySteps(path, team, period, (count) => this.#carry(count))
    ) {
      for (const step of steps) {
        if (typeof step !== "number" && "bytes" in step) {
          match.pipeline.ingest(step);
          continue;
        }
        const time = typeof step === "number" ? step : step.time;
        const waits = !this.seeking && (!fast || this.paused);
        if (waits || steadyClock() - this.#rested > LONGEST_STINT) await this.#waitFor(time);
        if (this.#closed || (this.#seekTo ?? Infinity) < this.#time) return false;
        if (time >= (this.#seekTo ?? time)) {
          const tick = this.#tick(time, typeof step === "number" ? null : step);
          // Waiting for it, even a fast replay leaves no message out.
          if (advisor) await advisor.send(tick);
        }
      }
    }
    this.#seekTo = null;
    return true;
  }

  /** Begins with the kicks that the recorded run took over from those before it. */
  async #carry(count: number): Promise<void> {
    const { path } = this.#options;
    const kicks = await carriedInto(path, count);
    this.#pass.match.teach(kicks);
    if (kicks.length === count) return;
    this.#events.onNotice(
      `Warning: ${
        kickPathFor(path)
      } is missing or damaged, so the commands may differ from the journal's.`,
    );
  }

  async #waitFor(time: number): Promise<void> {
    while (this.paused && !this.#stepping && !this.seeking && !this.#closed) {
      await sleep(PAUSE_POLL_MILLISECONDS);
    }
    const gap = time - this.#time;
    const paced = !this.#options.fast && !this.seeking && gap < LONGEST_WAIT;
    const now = steadyClock();
    this.#due = paced && now - this.#due < LONGEST_STINT + gap ? this.#due + gap : now;
    await (this.#due > now ? sleep((this.#due - now) * 1000) : setImmediate());
    this.#rested = steadyClock();
  }

  #tick(time: number, recorded: JournalTick | null): Tick {
    const { match, learner } = this.#pass;
    const skippedFrom = this.seeking ? this.#time : null;
    match.pipeline.held = this.held || (recorded?.held ?? false);
    match.pipeline.directions = recorded ?? NO_DIRECTIONS;
    match.pipeline.radioDown = recorded?.radioDown ?? false;
    if (learner) learner.released = recorded ? recorded.swap ?? 0 : Infinity;
    // The recorded robots obey us only for as long as we say what the live run said.
    match.pipeline.obeyed = recorded !== null && match.pipeline.obeyed !== false;
    const tick = match.tick(time, recorded?.feedback);
    if (recorded && !repeatsCommands(tick, recorded)) match.pipeline.obeyed = false;
    if (skippedFrom !== null) {
      match.teach(
        this.freeKicks.filter(({ team, end }) =>
          team === match.opponent && end > skippedFrom && end < time
        ),
      );
    }
    this.#time = time;
    this.#seekTo = null;
    this.#stepping = false;
    this.#options.onTick?.(tick);
    return tick;
  }
}
