import { Random } from "../core/random.ts";
import { Refusal } from "../core/refusal.ts";
import { type Scene, sceneOf } from "../game/attack_frame.ts";
import type { Colour } from "../game/colour.ts";
import type { Field } from "../game/field.ts";
import { isHalted, type WorldState } from "../game/state.ts";
import type { ActionModel } from "./action_model.ts";
import { type ActionOptions, resolveActionOptions } from "./action_options.ts";
import type { Action } from "./actions.ts";
import { learnActions } from "./learn_actions.ts";
import { EMPTY_HASH, mixHash } from "./learners/hash.ts";
import { ActionObserver } from "./samples/action_observer.ts";
import {
  type Clip,
  CLIP_MOMENTS,
  thinClips,
  type TimeSpan,
  withoutSpans,
} from "./samples/clips.ts";
import type { Moment } from "./samples/moment.ts";
import { restoreClip, storeClip } from "./samples/stored_clips.ts";

// Tuning
const SEED = 1;

// Limits
/** At this many clips (75 minutes of SSL play, about 60 MB) a third are dropped. */
const MAX_CLIPS = 1500;
const CLIPS_AFTER_THINNING = 1000;
/** How many clips a model carries: up to 2 MB. */
const STORED_CLIPS = 80;

export interface TrainingChoices {
  /** A model whose sample of play joins in, and whose options hold unless others were given. */
  readonly previous?: ActionModel | null | undefined;
  /** Spans of time to leave out, so that they can be scored. */
  readonly exclude?: readonly TimeSpan[] | undefined;
}

/** Gathers one team's play, in bounded memory, and learns an action model from it. */
export class ActionTrainer {
  readonly #random = new Random(SEED);
  #observer: ActionObserver | null = null;
  #clips: Clip[] = [];
  /** The moments of the last clip, while it is still growing. */
  #open: Moment[] | null = null;
  #log: number | null = null;

  constructor(readonly options: Partial<ActionOptions> = {}) {
    resolveActionOptions(options, "ssl"); // Refuses bad options before any log is read.
  }

  get clips(): readonly Clip[] {
    return this.#clips;
  }

  /**
   * Adds a frame of a log for the team of this colour, if it is one to learn from: open play in
   * the 2D league, and in the SSL any time at which robots may move.
   */
  addWorld(world: WorldState, colour: Colour, actions: ReadonlyMap<number, Action> | null): void {
    const { field, game: { phase } } = world;
    const counts = field?.league === "sim2d" ? phase === "play" : !isHalted(phase);
    if (field !== null && counts) this.add(sceneOf(world, colour), field, actions);
    else this.endSequence();
  }

  /**
   * Scenes come in order of time, at 20 Hz or faster (each cycle in the 2D league). `actions` are
   * those that the attackers choose in this scene; with null they are derived from motion.
   */
  add(scene: Scene, field: Field, actions: ReadonlyMap<number, Action> | null): void {
    const last = this.#clips.at(-1);
    if (last !== undefined) requireOneLeague(last.field, field);
    const observer = this.#observer ??= new ActionObserver(field.league);
    if (!observer.observe(scene, actions)) return;
    const { moments } = observer;
    if (this.#open && moments.length > 1 && this.#open.length - last!.leadIn < CLIP_MOMENTS) {
      this.#open.push(moments.at(-1)!);
      return;
    }
    this.#log ??= moments.at(-1)!.values.reduce(mixHash, mixHash(EMPTY_HASH, scene.time));
    this.#open = [...moments];
    const leadIn = moments.length - 1;
    this.#keep({ field, log: this.#log, weight: 1, moments: this.#open, leadIn });
  }

  /** The next scene does not follow from the last. A gap in time says so by itself. */
  endSequence(): void {
    this.#observer?.reset();
  }

  /** Adds the clips that another trainer has gathered. */
  include(clips: readonly Clip[]): void {
    this.#open = null;
    for (const clip of clips) this.#keep(clip);
  }

  /** Lets go of the play, which takes tens of megabytes. */
  clear(): void {
    this.#clips = [];
    this.#open = null;
  }

  /** The next scene is from another game. Games are told apart so that none is learned twice. */
  endLog(): void {
    this.endSequence();
    this.#log = null;
  }

  /** Null where there is nothing to learn from. */
  train({ previous, exclude = [] }: TrainingChoices = {}): ActionModel | null {
    const field = this.#clips[0]?.field;
    if (field === undefined) return previous ?? null;
    if (previous) requireOneLeague(previous, field);
    const options = resolveActionOptions(this.options, field.league, previous?.options);
    const ownLogs = new Set(this.#clips.map(({ log }) => log));
    const inherited = (previous?.sample ?? []).filter(({ log }) => !ownLogs.has(log))
      .map((stored) => restoreClip(stored)!);
    const clips = withoutSpans([...inherited, ...this.#clips], exclude);
    const model = learnActions(clips, options);
    if (model === null) return previous ?? null;
    const sample = thinClips(clips, STORED_CLIPS, new Random(SEED)).map(storeClip);
    return { ...model, logs: [...ownLogs.union(new Set(previous?.logs))], sample };
  }

  #keep(clip: Clip): void {
    if (this.#clips.length >= MAX_CLIPS) {
      this.#clips = thinClips(this.#clips, CLIPS_AFTER_THINNING, this.#random);
    }
    this.#clips.push(clip);
  }
}

function requireOneLeague(a: Pick<Field, "league">, b: Pick<Field, "league">): void {
  if (a.league === b.league) return;
  throw new Refusal("SSL and 2D league play cannot go into one model; learn one for each league.");
}
