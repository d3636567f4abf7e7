/** One pass of the match loop over a log, as fast as the processor allows. */
import { InlineRadio, type InlineRadioOptions } from "../../../hardware/inline_radio.ts";
import type { ReadOptions } from "../../league/logs/log_file.ts";
import { readLog } from "../../league/logs/log_reader.ts";
import type { Datagram } from "../../league/messages.ts";
import { LogTicks } from "../../world/logs/log_ticks.ts";
import { carriedInto, kickPathFor } from "../learning/carried_kicks.ts";
import { InlineLearner } from "../learning/learner.ts";
import { Match, type MatchEvents, type MatchOptions } from "../match.ts";
import { NO_DIRECTIONS, type Tick } from "../pipeline.ts";
import { type JournalTick, readJournal, repeatsCommands } from "../recording/journal.ts";

export interface LogRunOptions {
  readonly path: string;
  readonly match: MatchOptions;
  /** Null to advise. The radio has no port, so it cannot move a real robot. */
  readonly radio: InlineRadioOptions | null;
  /** Its warnings cover the files beside the log too. */
  readonly reading?: ReadOptions;
}

export interface RunWatcher {
  /** Before the pipeline gets it. */
  onDatagram?(datagram: Datagram): void;
  /** `recorded` is the same tick as it was played, where the log is our own recording. */
  onTick(tick: Tick, recorded: JournalTick | null): void;
}

/** A packet, a recorded tick, or the time of a tick on the usual grid. */
type Step = Datagram | JournalTick | number;

export class LogRun {
  readonly match: Match;
  readonly #options: LogRunOptions;
  readonly #radio: InlineRadio | null;
  readonly #learner: InlineLearner | null;

  constructor(options: LogRunOptions, events: MatchEvents) {
    this.#options = options;
    this.#radio = options.radio && new InlineRadio(options.radio);
    this.#learner = options.match.learn ? new InlineLearner() : null;
    this.match = new Match(options.match, this.#radio, this.#learner, events);
  }

  /** The caller finishes the match afterwards. */
  async play(watcher: RunWatcher): Promise<void> {
    for await (const steps of this.#steps()) {
      for (const step of steps) {
        if (typeof step === "number") watcher.onTick(this.#tick(step, null), null);
        else if ("bytes" in step) {
          watcher.onDatagram?.(step);
          this.match.pipeline.ingest(step);
        } else watcher.onTick(this.#tick(step.time, step), step);
      }
    }
    await this.#radio?.close();
  }

  /**
   * Our own recordings have a journal, whose ticks are followed as far as they go, so that the run
   * gives the commands of the live one. Other logs are ticked on the grid.
   */
  async *#steps(): AsyncGenerator<Iterable<Step>> {
    const { path, match: { team }, reading } = this.#options;
    const grid = new LogTicks(this.#radio?.period);
    const journal = readJournal(path, team, (count) => this.#carry(count), reading?.onWarning);
    try {
      let recorded = await journal.next();
      for await (const batch of readLog(path, reading)) {
        const steps: Step[] = [];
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

  /** Begins with the kicks that the recorded run took over from those before it. */
  async #carry(count: number): Promise<void> {
    const { path, reading } = this.#options;
    const kicks = await carriedInto(path, count);
    this.match.teach(kicks);
    if (kicks.length === count) return;
    const lost = `${kickPathFor(path)} is missing or damaged`;
    reading?.onWarning?.(`${lost}, so the commands may differ from the journal's.`);
  }

  #tick(time: number, recorded: JournalTick | null): Tick {
    const { pipeline } = this.match;
    pipeline.held = recorded?.held ?? false;
    pipeline.directions = recorded ?? NO_DIRECTIONS;
    pipeline.forecasts = recorded?.forecasts ?? true;
    pipeline.radioDown = recorded?.radioDown ?? false;
    if (this.#learner) this.#learner.released = recorded ? recorded.swap ?? 0 : Infinity;
    // The recorded robots obey us only for as long as we say what the live run said.
    pipeline.obeyed = recorded !== null && pipeline.obeyed !== false;
    const tick = this.match.tick(time, recorded?.feedback);
    if (recorded && !repeatsCommands(tick, recorded)) pipeline.obeyed = false;
    return tick;
  }
}
