import type { Radio } from "../../../hardware/radio_types.ts";
import { steadyClock } from "../../core/clock.ts";
import { messageOf } from "../../core/refusal.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import { toLogTime } from "../../league/logs/log_layout.ts";
import type { Datagram } from "../../league/messages.ts";
import { DEFAULT_TICK_PERIOD } from "../../world/logs/log_ticks.ts";
import { adviceMessage } from "../advice/advice_message.ts";
import type { Advisor } from "../advice/advisor.ts";
import { kickPathFor, recentKicks } from "../learning/carried_kicks.ts";
import { ThreadLearner } from "../learning/thread_learner.ts";
import {
  Match,
  type MatchEvents,
  type MatchOptions,
  type MatchStatus,
  type MatchSummary,
} from "../match.ts";
import { Desk } from "../operator/desk.ts";
import { Practice, type PracticeOptions } from "../operator/practice.ts";
import { TeamClient, type TeamClientOptions } from "../operator/team_client.ts";
import { Recorder } from "../recording/recorder.ts";
import type { Inputs } from "./inputs.ts";
import { Metronome } from "./metronome.ts";
import type { OperatorStop } from "./operator_stop.ts";
import type { Session } from "./session.ts";

/** The session takes these over, and closes them. */
export interface Equipment {
  readonly inputs: Inputs;
  /** Null in advisor mode. */
  readonly radio: Radio | null;
  readonly advisor: Advisor | null;
  /** Null where the stop ends with the process, as in a dry run. */
  readonly operatorStop: OperatorStop | null;
}

export interface LiveParts extends Equipment {
  /** The folder to record into; null not to record. */
  readonly recordings: string | null;
  readonly desk: DeskOptions;
}

export interface DeskOptions {
  /** Null in a match. */
  readonly practice: PracticeOptions | null;
  /** Null where there is no controller to ask, as in a dry run. */
  readonly teamClient: TeamClientOptions | null;
}

// Tuning
/** A practice's referee sends this often, as the league's controller does. */
const DESK_MILLISECONDS = 25;

/** A practice's packets are recorded, so their times must be ones that a log can hold. */
function logClock(): number {
  return toLogTime(steadyClock());
}

/** A match on the real clock. */
export class LiveSession implements Session {
  readonly desk: Desk | null;
  readonly #parts: LiveParts;
  readonly #recorder: Recorder | null;
  readonly #learner: ThreadLearner | null;
  readonly #match: Match;
  readonly #metronome: Metronome;
  readonly #events: MatchEvents;
  readonly #deskTimer: ReturnType<typeof setInterval>;
  /** Why the last tick threw; null after a good one. */
  #crash: string | null = null;

  private constructor(
    options: MatchOptions,
    parts: LiveParts,
    recorder: Recorder | null,
    carried: readonly RecordedKick[],
    events: MatchEvents,
  ) {
    const modelPath = (opponent: string): string | null => recorder?.modelPath(opponent) ?? null;
    const kickPath = recorder && kickPathFor(recorder.path);
    const models = options.modelFolder?.models.map(({ model }) => model) ?? [];
    this.#parts = parts;
    this.#recorder = recorder;
    this.#events = events;
    this.#learner = options.learn
      ? new ThreadLearner({ models, modelPath, kickPath, carried, onWarning: events.onNotice })
      : null;
    this.#match = new Match(options, parts.radio, this.#learner, events);
    this.#match.teach(carried);
    const period = parts.radio?.period ?? DEFAULT_TICK_PERIOD;
    this.#metronome = new Metronome(period, (time) => this.#tick(time));
    this.desk = parts.radio && this.#openDesk(options.team, parts.desk);
    // A practice's halt comes before any other referee's packet can.
    this.desk?.attend(null);
    this.#deskTimer = setInterval(() => this.desk?.attend(this.#match.latest), DESK_MILLISECONDS);
    if (parts.operatorStop?.held) {
      this.held = true;
      events.onNotice("The operator's stop is still held from an earlier run.");
    }
    parts.inputs.onDatagram = (datagram) => {
      if (this.desk?.admits(datagram) ?? true) this.#hear(datagram);
    };
  }

  static async start(
    options: MatchOptions,
    parts: LiveParts,
    events: MatchEvents,
  ): Promise<LiveSession> {
    const { recordings } = parts;
    const carried = recordings !== null && options.learn
      ? await recentKicks(recordings, steadyClock())
      : [];
    let recorder: Recorder | null = null;
    try {
      if (recordings !== null) {
        recorder = await Recorder.open(recordings, options.team, steadyClock(), carried.length);
        events.onNotice(`Recording to ${recorder.path}`);
      }
    } catch (error) {
      events.onNotice(`Warning: cannot record (${messageOf(error)}); play goes on without.`);
    }
    return new LiveSession(options, parts, recorder, carried, events);
  }

  get held(): boolean {
    return this.#match.pipeline.held;
  }

  set held(held: boolean) {
    this.#match.pipeline.held = held;
    this.#match.pipeline.haltIfAsked(steadyClock());
    // In a lab people walk on after a stop, so its release must start nothing.
    if (held && this.desk?.practising) this.desk.command("halt");
    if (this.#parts.operatorStop) this.#parts.operatorStop.held = held;
  }

  status(): MatchStatus {
    const now = steadyClock();
    const status = this.#match.status(now);
    const practising = this.desk?.practising ?? false;
    const silences = this.#parts.inputs.silences(now, practising ? "referee" : null);
    const problems = [
      this.#crash,
      this.#parts.operatorStop?.fault,
      this.#parts.advisor?.fault,
      ...silences,
      ...practising ? this.desk!.practice!.problems(now) : [],
      ...status.problems,
      this.#recorder?.fault,
    ];
    return { ...status, problems: problems.filter((problem) => typeof problem === "string") };
  }

  async close(): Promise<MatchSummary> {
    const { inputs, radio, advisor } = this.#parts;
    this.#metronome.stop();
    clearInterval(this.#deskTimer);
    await radio?.close();
    this.desk?.teamClient?.close();
    await inputs.close();
    advisor?.close();
    await this.#recorder?.close();
    this.#match.finish();
    await this.#learner?.close();
    return this.#match.summary();
  }

  #openDesk(team: string, { practice, teamClient }: DeskOptions): Desk {
    const { onNotice } = this.#events;
    return new Desk(
      team,
      this.#match.pipeline,
      practice && new Practice(practice, { onPacket: (packet) => this.#hear(packet), onNotice }),
      teamClient && new TeamClient(teamClient, onNotice),
      logClock,
    );
  }

  #hear(datagram: Datagram): void {
    this.#metronome.catchUp(datagram.received);
    this.#recorder?.packet(datagram);
    this.#match.pipeline.ingest(datagram);
    if (datagram.stream === "referee") this.#match.pipeline.haltIfAsked(datagram.received);
  }

  /** A tick that throws submits no plan, so the gate stops the robots until one succeeds. */
  #tick(time: number): void {
    try {
      const tick = this.#match.tick(time);
      void this.#parts.advisor?.send(adviceMessage(tick));
      this.#recorder?.tick(tick, this.#match.modelNumber);
      this.#crash = null;
    } catch (error) {
      const crash = `A tick failed, so the robots are stopped: ${messageOf(error)}`;
      if (this.#crash === null) this.#events.onNotice(crash);
      this.#crash = crash;
    }
  }
}
