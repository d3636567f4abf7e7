/** Adds the opponent's kicks to its model as the match goes on. */
import type { Field } from "../../game/field.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import { addEpisodes, learnModel, type Model } from "../../model/model.ts";
import { compacted } from "../../model/packed_tracks.ts";

/** Whom we are learning about, and what was known of them at the start. */
export interface LearningSubject {
  readonly team: string;
  readonly field: Field;
  readonly model: Model | null;
}

export interface LearnedModel {
  /** Counts the calls to `learn`, from 1, so that a replay can name the model that was in use. */
  readonly number: number;
  readonly model: Model;
}

export interface Learner {
  /** Starts afresh. Models of an earlier subject are dropped. */
  begin(subject: LearningSubject): void;
  learn(kicks: readonly RecordedKick[]): void;
  /** The newest model that has become ready since the last call. */
  take(): LearnedModel | null;
}

export function withKicks(subject: LearningSubject, kicks: readonly RecordedKick[]): Model {
  const { team, field, model } = subject;
  return addEpisodes(model ?? learnModel({ team, field, episodes: [] }), kicks.map(compacted));
}

/** Learns on the caller's thread, for replays. */
export class InlineLearner implements Learner {
  /** Later models are held back: a replay sets this to follow the recorded swaps. */
  released = Infinity;
  #subject: LearningSubject | null = null;
  #ready: LearnedModel[] = [];
  #count = 0;

  begin(subject: LearningSubject): void {
    this.#subject = subject;
    this.#ready = [];
  }

  learn(kicks: readonly RecordedKick[]): void {
    const model = withKicks(this.#subject!, kicks);
    this.#subject = { ...this.#subject!, model };
    this.#ready.push({ number: ++this.#count, model });
  }

  take(): LearnedModel | null {
    const last = this.#ready.findLastIndex(({ number }) => number <= this.released);
    return this.#ready.splice(0, last + 1).at(-1) ?? null;
  }
}
