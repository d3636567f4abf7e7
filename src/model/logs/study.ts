/** Joins what one team did in several logs, and counts once what comes twice. */
import { minBy, sum } from "../../core/statistics.ts";
import { type Field, fieldInWords, sameFieldSize } from "../../game/field.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import { KickRegister } from "../../kicks/same_kick.ts";
import type { ActionOptions } from "../../relations/action_options.ts";
import { ActionTrainer } from "../../relations/action_trainer.ts";
import { type SortedKicks, sortedKicks } from "../model.ts";
import { receivedKick } from "../packed_tracks.ts";
import type { TeamPlay } from "./log_play.ts";
import { unpackClips } from "./packed_clips.ts";

/** The log that a kick was first found in. */
interface KickOrigin {
  readonly path: string;
  /** As the trainer's clips name it. */
  readonly log: number | undefined;
}

/** Its kicks are the team's on that field, each once, with the earliest log's first. */
export interface Study extends SortedKicks {
  /** As the earliest log spells it. */
  readonly team: string;
  readonly field: Field;
  readonly trainer: ActionTrainer;
  readonly origins: ReadonlyMap<RecordedKick, KickOrigin>;
  /** As clips name them, with those that only repeat another. */
  readonly logs: ReadonlySet<number>;
}

export interface FieldTally {
  readonly field: Field;
  readonly kicks: number;
}

function tallied(kicks: readonly { readonly field: Field }[]): FieldTally[] {
  return [...Map.groupBy(kicks, ({ field }) => fieldInWords(field)).values()]
    .map((group) => ({ field: group[0]!.field, kicks: group.length }));
}

/** The fields that the team kicked on; with no kick, the one that it was seen on. */
export function fieldsOf({ kicks, field }: TeamPlay): FieldTally[] {
  return kicks.length > 0 ? tallied(kicks) : [{ field, kicks: 0 }];
}

export function kicksOnField(tallies: readonly FieldTally[], size: Field): number {
  return sum(tallies.map(({ field, kicks }) => sameFieldSize(field, size) ? kicks : 0));
}

/** The first of the fields of the size that has the most kicks. */
export function usualField(tallies: readonly FieldTally[]): Field | undefined {
  return minBy(tallies, ({ field }) => -kicksOnField(tallies, field))?.field;
}

/** Takes a team's play log by log, in learning order, and holds a bounded sample of its clips. */
export class StudyGatherer {
  readonly #size: Field;
  readonly #trainer: ActionTrainer;
  readonly #register = new KickRegister();
  readonly #origins = new Map<RecordedKick, KickOrigin>();
  readonly #logs = new Set<number>();
  #first: Pick<TeamPlay, "team" | "field"> | null = null;

  /** Play on a field of another size than `size` is left out. */
  constructor(size: Field, actionOptions: Partial<ActionOptions> | undefined) {
    this.#size = size;
    this.#trainer = new ActionTrainer(actionOptions);
  }

  /** Returns whether the study is any different for it. */
  add(play: TeamPlay, path: string): boolean {
    const fits = ({ field }: { field: Field }): boolean => sameFieldSize(field, this.#size);
    if (!fieldsOf(play).some(fits)) return false;
    this.#first ??= { team: play.team, field: play.field };
    const log = play.clips.clips[0]?.log;
    const isNew = play.kicks.map(receivedKick).map((kick) => {
      if (!fits(kick) || !this.#register.add(kick)) return false;
      this.#origins.set(kick, { path, log });
      return true;
    });
    if (log === undefined) return isNew.includes(true);
    // The play that leads up to a kick is learned if the kick is, so each is learned once.
    const kept = play.clipKicks.map((kick) => isNew[kick] ?? !this.#logs.has(log));
    if (kept.includes(true)) {
      this.#trainer.include(unpackClips(play.clips).filter((_, i) => kept[i]));
    }
    const isNews = isNew.includes(true) || !this.#logs.has(log);
    this.#logs.add(log);
    return isNews;
  }

  /** Call it only once a log on such a field has been added. */
  study(): Study {
    const origins = this.#origins, kicks = [...origins.keys()];
    const { team, field: seenOn } = this.#first!;
    // The logs' own measures of the field, so that the result does not depend on who gave the size.
    const own = usualField(tallied(kicks)) ?? seenOn;
    const field = kicks.every((kick) => sameFieldSize(kick.field, own)) ? own : this.#size;
    return {
      team,
      field,
      ...sortedKicks(kicks),
      trainer: this.#trainer,
      origins,
      logs: this.#logs,
    };
  }
}
