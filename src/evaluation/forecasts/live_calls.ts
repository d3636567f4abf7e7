/** Plays a log to the scout of a live run, and notes what it says ahead of each kick to be scored. */
import { CueReader } from "../../forecast/cues/reading.ts";
import type { Forecast } from "../../forecast/forecast.ts";
import { standsFor } from "../../forecast/probes.ts";
import { isTurned, sceneOf } from "../../game/attack_frame.ts";
import type { Colour } from "../../game/colour.ts";
import type { WorldState } from "../../game/state.ts";
import type { PartialEpisode } from "../../kicks/episode.ts";
import type { KickNews } from "../../kicks/episode_detector.ts";
import { type EpisodeOptions, scanLog } from "../../kicks/log_episodes.ts";
import type { Scout } from "../../runtime/scout.ts";
import type { Frame } from "../../world/logs/frames.ts";
import { type Call, callOf, type KickTruth, LEADS } from "./calls.ts";

// Tuning
/** Seconds for which a scout watches before it is asked, which is longer than it looks back. */
const WARM_UP = 4;

export interface ExamPlan {
  /** Its model must not have learned from the kicks. */
  readonly scout: Scout;
  /** An id tells a kick from another at the same time, in a file that joins several matches. */
  readonly kicks: readonly (KickTruth & { readonly id?: string })[];
  /** When the team kicks in this log, whether or not the kick is scored. */
  readonly teamKicks: readonly number[];
  readonly leads?: readonly number[];
  /** Seconds. With Infinity the scout misses no tick, and says just what `predict` prints. */
  readonly warmUp?: number;
}

/** One kick at one lead. */
interface Question {
  readonly truth: ExamPlan["kicks"][number];
  readonly lead: number;
  readonly time: number;
  /** From the last tick so far that stands for its time. */
  answer: {
    readonly world: WorldState;
    readonly forecast: Forecast | null;
    readonly freeKick: PartialEpisode | null;
  } | null;
}

/** One scout, and the questions that it is asked during one log. */
export class Exam {
  readonly #plan: ExamPlan;
  /** In order of time. */
  readonly #questions: Question[];
  readonly #finished = new Set<string | undefined>();
  #next = 0;
  #time = -Infinity;

  constructor(plan: ExamPlan) {
    const { kicks, leads = LEADS } = plan;
    this.#plan = plan;
    this.#questions = kicks.flatMap((truth) =>
      leads.map((lead) => ({ truth, lead, time: truth.kick - lead, answer: null }))
    ).sort((a, b) => a.time - b.time);
  }

  get suspect(): Colour | null {
    return this.#plan.scout.suspect(this.#watched());
  }

  see(world: WorldState, news: KickNews): void {
    const questions = this.#questions;
    if (world.time < this.#time) this.#next = 0;
    this.#time = world.time;
    while (this.#isPast(questions[this.#next], world)) this.#next++;
    for (const { id } of news.finished) this.#finished.add(id);
    const colour = this.#watched();
    if (colour === null) return;
    const { forecast } = this.#plan.scout.observe(world, news, colour);
    if (world.visionReceived === null || world.robots[colour].length === 0) return;
    const current = news.current?.colour === colour ? news.current : null;
    for (
      let at = this.#next;
      at < questions.length && standsFor(world, questions[at]!.time);
      at++
    ) {
      if (this.#finished.has(questions[at]!.truth.id)) continue;
      const freeKick = current && { ...current, samples: [...current.samples] };
      questions[at]!.answer = { world, forecast, freeKick };
    }
  }

  /** There is none for a lead that falls in a gap of the log, or where the team is out of sight. */
  calls(): Call[] {
    const { scout, teamKicks } = this.#plan;
    const reader = new CueReader(scout.model);
    return this.#questions.flatMap(({ truth, lead, answer }) => {
      if (answer === null) return [];
      const { world, forecast, freeKick } = answer;
      const [scene, turned] = [sceneOf(world, truth.colour), isTurned(world, truth.colour)];
      const reading = truth.restart === null || freeKick === null
        ? null
        : reader.read(freeKick, []);
      return callOf(
        truth,
        lead,
        { scene, turned, field: world.field!, forecast, reading },
        teamKicks,
      );
    });
  }

  #isPast(question: Question | undefined, world: WorldState): boolean {
    return question !== undefined && world.time > question.time && !standsFor(world, question.time);
  }

  /** The team's colour while a question is near; null while the scout may rest. */
  #watched(): Colour | null {
    const next = this.#questions[this.#next];
    const isNear = next !== undefined && next.time - this.#time <= (this.#plan.warmUp ?? WARM_UP);
    return isNear ? next.truth.colour : null;
  }
}

/** Holds all the exams in one pass over their log. */
export async function holdExams(
  path: string,
  exams: readonly Exam[],
  options?: EpisodeOptions,
): Promise<void> {
  const onTick = (news: KickNews, frame: Frame | null): void => {
    if (frame !== null) { for (const exam of exams) exam.see(frame.world, news); }
  };
  const suspect = (): Colour | null => exams.find((exam) => exam.suspect)?.suspect ?? null;
  await scanLog(path, { onTick, suspect }, options);
}
