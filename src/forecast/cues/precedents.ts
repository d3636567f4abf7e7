/** What earlier kicks give away: those of the same play, and those from a similar spot. */
import { distance, type Vec } from "../../core/vec.ts";
import { mirrorY } from "../../game/pitch.ts";
import type { Episode } from "../../kicks/episode.ts";
import type { PlayMatch } from "../../plays/match.ts";
import { intentOf } from "../intent.ts";
import type { KickScale } from "../kick_scale.ts";
import { type KickSetup, receiverOf, type Target } from "../kick_setup.ts";
import { closeness, type Odds } from "./odds.ts";

/** An earlier kick, laid onto the side of the field in front of us. */
export interface Precedent {
  /** 1 for a kick from the very spot. */
  readonly likeness: number;
  /** Null for a shot. */
  readonly reception: Vec | null;
  readonly chip: boolean;
  /** The ball's mean speed; null unless the pass was completed. */
  readonly speed: number | null;
}

// Tuning
const MOST_PRECEDENTS = 12;
/** Spots and reception points count as alike within this share of a middling pass. */
const ALIKE_SHARE = 0.25;
/** The search is repeated once the spot has moved by this share of that distance. */
const MOVED_SHARE = 0.1;
/** The vote that every target starts with, in precedents. */
const UNSEEN_VOTE = 0.1;
/** The share of kicks that leave even a play that has surely been recognised. */
const PLAY_SURPRISE = 0.03;

/** An earlier kick where it was taken. */
interface PastKick {
  readonly spot: Vec;
  /** Null where its target is not clear. */
  readonly ending: Omit<Precedent, "likeness"> | null;
}

/** Reading a failed pass unpacks its tracks, which is too slow to do for a dozen in one tick. */
const PAST_KICKS = new WeakMap<Episode, PastKick>();

function pastKickOf(episode: Episode): PastKick {
  const { spot, outcome, chip, kick, end } = episode;
  const intent = intentOf(episode);
  if (intent === null) return { spot, ending: null };
  const reception = intent.receiver === null ? null : intent.reception;
  const timed = outcome === "pass" && end > kick;
  const speed = timed ? distance(spot, intent.reception) / (end - kick) : null;
  return { spot, ending: { reception, chip, speed } };
}

function search(kicks: readonly PastKick[], spot: Vec, spread: number): Precedent[] {
  const nearest: { gap: number; kick: PastKick; flip: number }[] = [];
  for (const flip of [1, -1]) {
    const from = mirrorY(spot, flip);
    for (const kick of kicks) {
      const gap = distance(kick.spot, from);
      if (gap > (nearest[MOST_PRECEDENTS - 1]?.gap ?? Infinity)) continue;
      nearest.splice(nearest.findLastIndex((one) => one.gap <= gap) + 1, 0, { gap, kick, flip });
      if (nearest.length > MOST_PRECEDENTS) nearest.pop();
    }
  }
  return nearest.flatMap(({ gap, kick: { ending }, flip }) => {
    if (ending === null) return [];
    const { chip, speed } = ending;
    const reception = ending.reception && mirrorY(ending.reception, flip);
    return [{ likeness: closeness(gap, spread), reception, chip, speed }];
  });
}

export class Precedents {
  readonly #kicks: readonly PastKick[];
  #found: { readonly spot: Vec; readonly precedents: readonly Precedent[] } | null = null;

  constructor(episodes: readonly Episode[]) {
    this.#kicks = episodes.map((episode) => PAST_KICKS.getOrInsertComputed(episode, pastKickOf));
  }

  near(spot: Vec, scale: KickScale): readonly Precedent[] {
    const spread = ALIKE_SHARE * scale.passLength;
    if (this.#found === null || distance(this.#found.spot, spot) > MOVED_SHARE * spread) {
      this.#found = { spot, precedents: search(this.#kicks, spot, spread) };
    }
    return this.#found.precedents;
  }
}

/** A precedent speaks for the teammates heading for where it was received, or for the goal. */
export function voteOf(
  { likeness, reception }: Precedent,
  target: Target,
  scale: KickScale,
): number {
  if (reception === null) return target.player === null ? likeness : 0;
  if (target.player === null) return 0;
  return likeness * closeness(distance(target.point, reception), ALIKE_SHARE * scale.passLength);
}

export function spotOdds(
  { targets, scale }: KickSetup,
  precedents: readonly Precedent[],
): Odds | null {
  if (precedents.length === 0) return null;
  return targets.map((target) =>
    precedents.reduce((votes, precedent) => votes + voteOf(precedent, target, scale), UNSEEN_VOTE)
  );
}

export function playOdds({ targets }: KickSetup, match: PlayMatch): Odds {
  const votes = targets.map(() => 0);
  let undecided = 1;
  for (const { probability, endings } of match.candidates) {
    for (const { receiver, share } of endings) {
      const target = targets.findIndex((target) => receiverOf(target) === receiver);
      if (target < 0) continue;
      votes[target]! += probability * share;
      undecided -= probability * share;
    }
  }
  return votes.map((vote) => vote + (Math.max(undecided, 0) + PLAY_SURPRISE) / targets.length);
}
