/** One pass over a log. It keeps each card's picture and sentences, and lets the ticks go. */
import { isSameKick } from "../../kicks/same_kick.ts";
import { kicksOf } from "../../model/model.ts";
import { type ModelPick, pickModel } from "../../model/model_folder.ts";
import type { MatchEvents } from "../../runtime/match.ts";
import type { Tick } from "../../runtime/pipeline.ts";
import type { JournalTick } from "../../runtime/recording/journal.ts";
import { LogRun, type LogRunOptions } from "../../runtime/replay/log_run.ts";
import type { GoalEvent, KickEvent, MatchEvent } from "../../runtime/story/events.ts";
import { MatchStory } from "../../runtime/story/story.ts";
import type { Content, Markup } from "../markup.ts";
import { Film } from "./film.ts";
import { baselineIsRight, forecastHistory } from "./forecast_history.ts";
import { LogClock } from "./log_clock.ts";
import { pictureOf } from "./picture.ts";
import {
  fateInWords,
  flightIn,
  ordersInWords,
  positionInWords,
  strikeInWords,
} from "./response.ts";

// Tuning
/** Seconds that a clip shows before its kick or goal, and after the ball's next touch. */
const CLIP = { beforeKick: 2.5, beforeGoal: 5, after: 0.5 };

export interface KickStudy {
  /** Only for a kick that gets a card. */
  readonly picture: Markup | null;
  readonly strike: string | null;
  readonly fate: string | null;
  readonly position: string | null;
  readonly orders: Readonly<Record<string, Content>>;
  readonly history: Content;
  readonly baselineRight: boolean;
}

export interface StudiedMatch {
  readonly events: readonly MatchEvent[];
  readonly result: MatchStory["result"];
  readonly kicks: ReadonlyMap<KickEvent, KickStudy>;
  readonly goalPictures: ReadonlyMap<GoalEvent, Markup | null>;
  readonly clock: LogClock;
  readonly sawRobots: boolean;
  /** The journal's last tick, on `clock`; null in a log that has none. */
  readonly journalEnd: number | null;
  /** Whether today's forecasts came from a model that has learned from this very match. */
  readonly modelKnowsMatch: boolean;
  /** The model that today's forecasts began with, and whether they learned from the match. */
  readonly model: ModelPick | null;
  readonly learns: boolean;
  /** Whether the journal has targets and roles, which those of earlier releases lack. */
  readonly keptOrders: boolean;
  /** Of damage to the log. */
  readonly warnings: readonly string[];
}

export function hasCard({ ours, outcome }: KickEvent): boolean {
  return ours === false || (ours === true && outcome === "shot");
}

class Studies {
  readonly kicks = new Map<KickEvent, KickStudy>();
  readonly goalPictures = new Map<GoalEvent, Markup | null>();
  readonly #story: MatchStory;
  readonly #film = new Film();
  /** How many of the story's events have been studied. */
  #done = 0;
  #theirLastKick = -Infinity;

  constructor(story: MatchStory) {
    this.#story = story;
  }

  see(tick: Tick, recorded: JournalTick | null): void {
    this.catchUp(tick.world.time);
    this.#film.see(tick, recorded);
  }

  /** A kick waits until the end of its clip has been filmed. */
  catchUp(now: number): void {
    for (let event; (event = this.#story.events[this.#done]); this.#done++) {
      const since = now - event.until;
      if (event.kind === "kick" && now >= event.time && since < CLIP.after) return;
      if (event.kind === "kick") this.kicks.set(event, this.#studyKick(event));
      if (event.kind === "goal") this.goalPictures.set(event, this.#pictureGoal(event));
    }
  }

  #studyKick(kick: KickEvent): KickStudy {
    const reel = this.#film.latest, { time, until, text: label } = kick;
    const frame = reel.showing(time);
    const flight = frame && flightIn(kick, reel, frame), isTheirs = kick.ours === false;
    const previous = this.#theirLastKick < time ? this.#theirLastKick : -Infinity;
    if (isTheirs) this.#theirLastKick = time;
    const [before, after] = [CLIP.beforeKick, until - time + CLIP.after];
    return {
      picture: hasCard(kick) ? pictureOf({ reel, moment: time, before, after, kick, label }) : null,
      strike: flight && strikeInWords(flight),
      fate: flight && fateInWords(flight),
      position: flight && positionInWords(flight),
      orders: frame ? ordersInWords(frame) : {},
      history: isTheirs && forecastHistory(kick, reel, previous),
      baselineRight: isTheirs && baselineIsRight(kick, reel),
    };
  }

  #pictureGoal(goal: GoalEvent): Markup | null {
    const reel = this.#film.around(goal.time);
    if (reel === null) return null;
    const kick = [...this.kicks.keys()].find(({ number }) => number === goal.kick) ?? null;
    const moment = kick?.time ?? goal.time;
    return pictureOf({
      reel,
      moment,
      before: CLIP.beforeGoal,
      after: goal.until - moment,
      kick,
      onTo: reel.nearest(goal.time)?.world.ball?.position,
      label: goal.text,
    });
  }
}

export async function studyMatch(options: LogRunOptions): Promise<StudiedMatch> {
  const warnings: string[] = [];
  const onWarning = (text: string): void => {
    warnings.push(text);
    options.reading?.onWarning?.(text);
  };
  const events: MatchEvents = { onNotice: () => {}, onFreeKick: () => {} };
  const run = new LogRun({ ...options, reading: { ...options.reading, onWarning } }, events);
  const story = new MatchStory(options.match.team, run.match), studies = new Studies(story);
  const { modelFolder, learn: learns } = options.match;
  const learned = modelFolder?.models.flatMap(({ model }) => kicksOf(model)) ?? [];
  const clock = new LogClock();
  let journalEnd: number | null = null;
  let sawRobots = false, modelKnowsMatch = false, keptOrders = false;
  await run.play({
    onDatagram: (datagram) => story.hear(datagram),
    onTick(tick, recorded) {
      const { time, robots } = tick.world;
      story.see(tick, recorded);
      studies.see(tick, recorded);
      clock.see(time, story.events);
      sawRobots ||= robots.yellow.length + robots.blue.length > 0;
      if (recorded) journalEnd = clock.elapsed;
      keptOrders ||= recorded !== null && recorded.orders.length > 0;
      modelKnowsMatch ||= recorded === null &&
        tick.finishedKicks.some((kick) =>
          kick.colour !== tick.colour && learned.some((other) => isSameKick(kick, other))
        );
    },
  });
  story.finish(run.match.finish());
  studies.catchUp(Infinity);
  clock.stamp(story.events);
  const { kicks, goalPictures } = studies;
  const found = { clock, sawRobots, journalEnd, modelKnowsMatch, warnings };
  const { events: all, result } = story;
  const field = run.match.latest?.world.field;
  const model = modelFolder && result && field
    ? pickModel(modelFolder, result.names.theirs, field)
    : null;
  return { ...found, events: all, result, kicks, goalPictures, model, learns, keptOrders };
}
