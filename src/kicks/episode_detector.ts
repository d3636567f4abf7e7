/** Finds both teams' kicks, in the same way in live play and in logs. */
import { isTurned } from "../game/attack_frame.ts";
import type { Colour } from "../game/colour.ts";
import type { GameState, Restart, StruckBall, Touch, WorldState } from "../game/state.ts";
import type { History } from "../world/history.ts";
import {
  OPEN_LEAD_IN,
  type PartialEpisode,
  type RecordedKick,
  SAMPLE_PERIOD,
  type StruckKick,
} from "./episode.ts";
import { FreeKickWatch, settingOf } from "./free_kick_watch.ts";
import { KickEnding, type KickResult } from "./kick_ending.ts";
import { KickSamples } from "./kick_samples.ts";
import { packScenes } from "./tracks.ts";

// Tuning
/** Seconds without ticks or vision after which a kick is given up. */
const LONGEST_BLINDNESS = 1;
/** Seconds after a strike within which it is noticed, if ever. */
const LATEST_NOTICE = 1;
/** Seconds within which a strike is what moved a restart's ball. */
const SAME_MOMENT = 0.3;

/** A kick whose outcome is still open. That may outlast a whistle, as touches show late. */
interface TakenKick {
  readonly facts: StruckKick;
  readonly samples: KickSamples;
  readonly ending: KickEnding;
}

/** What the detector has found, as of one tick. */
export interface KickNews {
  /** The free kick in progress, from its announcement to the ball's next touch. */
  readonly current: PartialEpisode | null;
  /** Whether `current` is only suspected: the referee has not said that this kick is coming. */
  readonly isSuspected: boolean;
  /**
   * The kick, by either team, whose ball is on its way. It shows a few frames after the strike, and
   * is never finished if it proves to be a dribble.
   */
  readonly inFlight: StruckKick | null;
  /** The kicks of every kind, by either team, that ended in this tick. */
  readonly finished: readonly RecordedKick[];
}

/**
 * What is read of the news: all of it, only the finished kicks, or only the finished free kicks. The
 * work of the rest is saved, and for finished kicks the robots come from the history alone.
 */
export type KickInterest = "everything" | "kicks" | "freeKicks";

export class EpisodeDetector {
  readonly #reads: KickInterest;
  #watched: FreeKickWatch | null = null;
  #taken: TakenKick | null = null;
  #finished: RecordedKick[] = [];
  #time = -Infinity;
  /** The newest strike that has been dealt with, and the start of the last restart found taken. */
  #strike: StruckBall | undefined;
  #takenRestart: number | null = null;

  constructor(reads: KickInterest = "everything") {
    this.#reads = reads;
  }

  /** Whether a tick in this state can bear on a finished free kick. */
  needs({ restart }: GameState): boolean {
    const awaited = restart?.kind === "freeKick" &&
      this.#time < (restart.taken ?? Infinity) + SAME_MOMENT + LATEST_NOTICE;
    return awaited || this.#taken !== null || (this.#watched?.start ?? null) !== null;
  }

  /** In a stop with no next command, the `suspect` is watched as if it had the next free kick. */
  update(world: WorldState, history: History, suspect: Colour | null = null): KickNews {
    const { time, visionReceived } = world;
    const blind = this.#taken !== null && time - (visionReceived ?? time) > LONGEST_BLINDNESS;
    if (blind || time < this.#time || time - this.#time > LONGEST_BLINDNESS) this.#giveUp();
    this.#time = time;
    if (this.#watched?.goesOn(world) === false) this.#watched = null;
    this.#watched ??= FreeKickWatch.begin(world, suspect);
    this.#watched?.update(world, history);

    this.#noticeRestart(world, history);
    this.#follow(world, history);
    this.#noticeStrike(world, history);
    const shown = this.#reads === "everything" ? this.#watched : null;
    return this.#news(shown?.partial(world, history) ?? null);
  }

  /** Ends the kick in progress, at the end of the input. One not yet taken is dropped. */
  finish(): KickNews {
    this.#giveUp();
    return this.#news(null);
  }

  #news(current: PartialEpisode | null): KickNews {
    const isSuspected = this.#watched?.announced === false;
    const inFlight = this.#taken?.facts ?? null;
    return { current, isSuspected, inFlight, finished: this.#finished.splice(0) };
  }

  #giveUp(): void {
    this.#settle();
    this.#watched = null;
  }

  /** The rules say when these are taken, however softly. A penalty's taker may first dribble. */
  #noticeRestart(world: WorldState, history: History): void {
    const { restart } = world.game;
    if (restart === null || restart.kind === "penalty" || restart.start === this.#takenRestart) {
      return;
    }
    const { taker, taken, spot, team } = restart;
    if (taker?.colour !== team || world.time - taken! > LATEST_NOTICE + LONGEST_BLINDNESS) return;
    this.#begin({ ...taker, time: taken!, position: spot! }, restart, false, world, history);
  }

  #noticeStrike(world: WorldState, history: History): void {
    const { strike } = history;
    if (strike === this.#strike) return;
    this.#strike = strike;
    if (strike === undefined || world.time - strike.time > LATEST_NOTICE) return;
    if (this.#taken?.ending.includes(strike)) return;
    const restart = this.#restartOf(strike, world.game);
    if (restart === null && !world.game.ballInPlay) return;
    if (this.#taken !== null) this.#close(this.#taken, this.#taken.ending.endedBy(strike));
    this.#begin(strike, restart, restart === null && strike.oneTouch, world, history);
  }

  #restartOf({ colour, time }: StruckBall, { restart }: GameState): Restart | null {
    if (restart?.team !== colour || time < restart.start) return null;
    if (restart.kind === "penalty") return restart;
    const movedIt = time < (restart.taken ?? time) + SAME_MOMENT;
    return movedIt && restart.start !== this.#takenRestart ? restart : null;
  }

  #begin(
    touch: Touch,
    restart: Restart | null,
    oneTouch: boolean,
    world: WorldState,
    history: History,
  ): void {
    this.#settle();
    if (restart !== null) this.#takenRestart = restart.start;
    if (this.#reads === "freeKicks" && restart?.kind !== "freeKick") return;
    const { colour, id: kicker, time: kick, position } = touch;
    const watched = restart && this.#watched;
    const samples = watched?.samples ??
      new KickSamples(colour, isTurned(world, colour), kick - OPEN_LEAD_IN);
    const facts = {
      ...settingOf(samples, position, world, history),
      restart: restart?.kind ?? null,
      start: restart?.start ?? null,
      kick,
      kicker,
      oneTouch,
      commandCounter: world.game.commandCounter,
    };
    samples.update(history, world.time);
    this.#taken = { facts, samples, ending: new KickEnding(facts) };
    if (watched) watched.struck = facts;
  }

  #follow(world: WorldState, history: History): void {
    const taken = this.#taken;
    taken?.samples.update(history, world.time);
    const ending = taken?.ending.follow(world, history);
    if (ending) this.#close(taken!, ending);
  }

  #settle(): void {
    if (this.#taken !== null) this.#close(this.#taken, this.#taken.ending.cutShort());
  }

  #close({ facts, samples, ending }: TakenKick, result: KickResult): void {
    const { start, kick, colour, kicker, spot, restart } = facts;
    const scenes = samples.scenes.filter(({ time }) => time < result.end + SAMPLE_PERIOD);
    // The place tells apart logs whose clocks start alike, as simulators' do.
    const moment = restart === "freeKick" ? start! : kick;
    const id = `${moment.toFixed(3)} ${colour} ${kicker} ${spot.x.toFixed(1)} ${spot.y.toFixed(1)}`;
    if (scenes.length > 0 && !ending.wasNoKick(result)) {
      this.#finished.push({ id, ...facts, ...result, tracks: packScenes(scenes) });
    }
    if (this.#watched?.struck === facts) this.#watched = null;
    this.#taken = null;
  }
}
