import { DEFAULT_LATENCY, type Radio, type RadioStatus } from "../../hardware/radio_types.ts";
import { sameName } from "../core/names.ts";
import { median, quantile } from "../core/statistics.ts";
import { counted } from "../core/words.ts";
import { otherColour } from "../game/colour.ts";
import { sameFieldSize } from "../game/field.ts";
import type { RobotFeedback } from "../game/robot.ts";
import { type Episode, isFreeKick, type RecordedKick } from "../kicks/episode.ts";
import type { Model } from "../model/model.ts";
import { type ModelFolder, type ModelPick, pickModel } from "../model/model_folder.ts";
import type { WorldHealth } from "../world/world.ts";
import { Batteries, type Battery, lowBatteries } from "./batteries.ts";
import { type Interceptions, KickLedger, type LedgerEntry } from "./kick_ledger.ts";
import type { Learner, LearningSubject } from "./learning/learner.ts";
import { Pipeline, type PipelineOptions, type Tick } from "./pipeline.ts";
import { type RobotReport, RobotReports } from "./robot_reports.ts";
import { type Silence, silenceOf, withoutGuesses } from "./staleness.ts";

// Tuning
/** How many of the latest ticks the timing figures cover. */
const TIMED_TICKS = 500;
/** Sorting them takes half as long as a tick, so it is done only after this many new ones. */
const TICKS_PER_TIMING = 25;

export interface MatchOptions extends
  Pick<
    PipelineOptions,
    "team" | "advised" | "policy" | "forecasts" | "fallback" | "world" | "teamOptions"
  > {
  /** The models on hand; null for none. */
  readonly modelFolder: ModelFolder | null;
  /** Whether each finished kick joins the model. */
  readonly learn: boolean;
  /** In each robot's battery; by default, told from its voltage. */
  readonly batteryCells?: number | undefined;
  /** The radio's, against which ticks are timed. */
  readonly latency?: number | undefined;
}

export interface MatchEvents {
  /** Something that the operator should read once. Outside text in it is not yet escaped. */
  readonly onNotice: (text: string) => void;
  readonly onFreeKick: (entry: LedgerEntry) => void;
}

export interface MatchStatus {
  /** Null before the first. It has no forecast while vision is silent. */
  readonly tick: Tick | null;
  readonly silence: Silence;
  readonly health: WorldHealth;
  /** Null when no robots are driven. */
  readonly radio: RadioStatus | null;
  /** What the operator should put right, in words, worst first. */
  readonly problems: readonly string[];
  readonly model: Model | null;
  readonly freeKicks: readonly LedgerEntry[];
  readonly interceptions: Interceptions;
  readonly batteries: readonly Battery[];
  readonly reports: readonly RobotReport[];
  /** Seconds that recent ticks took, and that one may take before its frame is late. */
  readonly tickTime: { readonly median: number; readonly p99: number; readonly allowed: number };
}

export interface MatchSummary {
  readonly ticks: number;
  readonly framesSent: number;
  readonly missedDeadlines: number;
  readonly episodes: number;
  readonly counters: number;
}

/** About models that cannot be used. */
export function warningsOf({ modelFolder }: MatchOptions): string[] {
  return modelFolder?.warnings.map((warning) => `Warning: ${warning}`) ?? [];
}

/** Sentences about robots of ours that vision sees and that the radio cannot move. */
function undrivenRobots({ world, colour, decision }: Tick, { robots, teamSize }: Radio): string[] {
  if (colour === null) return [];
  const seen = world.robots[colour].map(({ id }) => id)
    .filter((id) => !decision?.offField.includes(id));
  const barred = seen.filter((id) => !robots.some((robot) => robot.id === id));
  const named = barred.map((id) =>
    id === world.game.teams[colour].keeper ? `${id} (THE KEEPER)` : `${id}`
  );
  const surplus = seen.length - barred.length - teamSize;
  const moved = `The radio moves ${counted(teamSize, "robot")} at once`;
  return [
    barred.length > 0 &&
    `On the field but not driven: ${named.join(", ")}; check --ids and the codec's ids.`,
    surplus > 0 && `${moved}, which leaves ${surplus} standing; see --team-size and --rate.`,
  ].filter((sentence) => sentence !== false);
}

/** A team that plays on without its keeper may not have meant to. */
function keeperSentOff({ world, colour, directions }: Tick): string | null {
  const keeper = colour && world.game.teams[colour].keeper;
  return keeper !== null && directions.sentOff.includes(keeper)
    ? `The keeper, robot ${keeper}, is sent off, so the goal is empty; choose another keeper.`
    : null;
}

/** The pipeline with a match's memory: it picks the model, learns, and keeps the tallies. */
export class Match {
  readonly pipeline: Pipeline;
  /** How many updates the model last handed to the pipeline has had; 0 for the one loaded. */
  modelNumber = 0;
  readonly #options: MatchOptions;
  readonly #radio: Radio | null;
  readonly #learner: Learner | null;
  readonly #events: MatchEvents;
  readonly #ledger = new KickLedger();
  readonly #batteries: Batteries;
  readonly #reports = new RobotReports();
  readonly #latency: number;
  readonly #tickTimes = new Float64Array(TIMED_TICKS);
  /** The opponents' kicks so far, kept in case the referee drops a name and gives it again. */
  readonly #seen: RecordedKick[] = [];
  #subject: LearningSubject | null = null;
  #latest: Tick | null = null;
  #timing: { readonly ticks: number; readonly figures: MatchStatus["tickTime"] } | null = null;
  #ticks = 0;

  constructor(
    options: MatchOptions,
    radio: Radio | null,
    learner: Learner | null,
    events: MatchEvents,
  ) {
    this.pipeline = new Pipeline({ ...options, radio });
    this.#options = options;
    this.#radio = radio;
    this.#learner = learner;
    this.#events = events;
    this.#batteries = new Batteries(options.batteryCells ?? null);
    this.#latency = options.latency ?? DEFAULT_LATENCY;
  }

  /** The opponent's name; null until it and the field are known. */
  get opponent(): string | null {
    return this.#subject?.team ?? null;
  }

  /** Null before the first. */
  get latest(): Tick | null {
    return this.#latest;
  }

  tick(now: number, feedback?: readonly RobotFeedback[]): Tick {
    const began = performance.now();
    const learned = this.#learner?.take();
    if (learned) {
      this.modelNumber = learned.number;
      this.pipeline.offerModel(learned.model);
    }
    const tick = this.pipeline.tick(now, feedback);
    this.#meetOpponent(tick);
    this.#enter(tick.finished);
    this.#takeTheirs(tick.finishedKicks, tick);
    this.#ledger.follow(tick);
    for (const report of tick.feedback) this.#batteries.hear(report);
    this.#reports.follow(tick);
    this.#latest = tick;
    this.#tickTimes[this.#ticks++ % TIMED_TICKS] = (performance.now() - began) / 1000;
    return tick;
  }

  /** Hands the learner kicks that an opponent made. Each waits until that team is the opponent. */
  teach(kicks: readonly RecordedKick[]): void {
    if (this.#learner !== null) this.#seen.push(...kicks);
    this.#learnFrom(kicks);
  }

  /** Closes a kick that the end of the input cut short, and returns it. */
  finish(): readonly RecordedKick[] {
    const kicks = this.pipeline.finish(), finished = kicks.filter(isFreeKick);
    this.#enter(finished);
    this.#takeTheirs(finished, this.#latest);
    return kicks;
  }

  status(now: number): MatchStatus {
    const tick = this.#latest;
    const silence = silenceOf(tick, now);
    const batteries = this.#batteries.judge(now);
    const health = this.pipeline.health(now);
    const radio = this.#radio?.status() ?? null;
    const undriven = tick && this.#radio ? undrivenRobots(tick, this.#radio) : [];
    const problems = [
      radio?.fault,
      tick?.decision?.fault,
      tick?.waiting,
      tick?.held && radio === null && "The operator's stop is held, so no robot is advised.",
      ...undriven,
      tick && keeperSentOff(tick),
      ...tick?.decision?.troubles.map(({ text }) => text) ?? [],
      ...health.warnings,
      lowBatteries(batteries),
    ];
    return {
      tick: tick && silence.vision > 0 ? withoutGuesses(tick) : tick,
      silence,
      health,
      radio,
      problems: problems.filter((problem) => typeof problem === "string"),
      model: this.pipeline.model,
      freeKicks: this.#ledger.entries,
      interceptions: this.#ledger.interceptions,
      batteries,
      reports: this.#reports.list(tick, now),
      tickTime: this.#tickTime(),
    };
  }

  summary(): MatchSummary {
    const { framesSent = 0, missedDeadlines = 0 } = this.#radio?.status() ?? {};
    const { episodes, counters } = this.#ledger;
    return { ticks: this.#ticks, framesSent, missedDeadlines, episodes, counters };
  }

  #tickTime(): MatchStatus["tickTime"] {
    const ticks = this.#ticks;
    if (this.#timing === null || ticks >= this.#timing.ticks + TICKS_PER_TIMING) {
      const times = this.#tickTimes.subarray(0, Math.max(ticks, 1));
      const figures = { median: median(times), p99: quantile(times, 0.99), allowed: this.#latency };
      this.#timing = { ticks, figures };
    }
    return this.#timing.figures;
  }

  #takeTheirs(kicks: readonly RecordedKick[], tick: Tick | null): void {
    const ours = tick?.colour;
    if (!ours || kicks.length === 0) return;
    const theirs = kicks.filter(({ colour }) => colour !== ours);
    this.#ledger.countTheirs(theirs);
    this.teach(theirs);
  }

  /** Returns how many of them are the present opponent's. */
  #learnFrom(kicks: readonly RecordedKick[]): number {
    const subject = this.#subject;
    const fitting = kicks.filter(({ team, field }) =>
      subject !== null && sameName(team, subject.team) && sameFieldSize(field, subject.field)
    );
    if (fitting.length > 0) this.#learner?.learn(fitting);
    return fitting.length;
  }

  #enter(finished: readonly Episode[]): void {
    if (finished.length === 0) return;
    const theirs = this.#ledger.close(finished);
    if (theirs.length === 0) return;
    this.#ledger.entries.slice(-theirs.length).forEach(this.#events.onFreeKick);
  }

  #meetOpponent({ world: { field, game }, colour }: Tick): void {
    if (colour === null || field === null) return;
    const team = game.teams[otherColour(colour)].name;
    if (this.#subject?.team === team && sameFieldSize(this.#subject.field, field)) return;
    const { modelFolder } = this.#options;
    const pick: ModelPick = modelFolder
      ? pickModel(modelFolder, team, field)
      : { model: null, reason: `No model for ${team}: none was given with --model.` };
    this.#events.onNotice(
      pick.model === null
        ? `${pick.reason} Playing without one.`
        : `Playing ${team} with the model ${pick.path} (${pick.model.episodes.length} free ` +
          `kicks, ${pick.model.playbook.plays.length} plays).`,
    );
    this.#subject = { team, field, model: pick.model };
    this.modelNumber = 0;
    this.pipeline.offerModel(pick.model);
    this.#learner?.begin(this.#subject);
    const earlier = this.#learnFrom(this.#seen);
    if (earlier > 0) {
      this.#events.onNotice(`Going on from ${counted(earlier, "earlier kick")} by ${team}.`);
    }
  }
}
