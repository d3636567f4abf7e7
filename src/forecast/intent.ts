/** Where a free kick was meant to go, also when it never got there. */
import { minBy } from "../core/statistics.ts";
import { advance, cross, distance, dot, length, subtract, towards, type Vec } from "../core/vec.ts";
import type { Episode } from "../plays/episode.ts";
import { sceneAt } from "../plays/tracks.ts";
import type { Scene } from "../world/scene.ts";
import { SCALES } from "./scales.ts";
import { goalCentre, runEnd } from "./situation.ts";

export interface Intent {
  /** Null for a shot. */
  readonly receiver: number | null;
  readonly reception: Vec;
}

/** A teammate this many reaches from the ball's line was not its target. */
const WIDEST_MISS = 2;

/** The ball's direction as it left, before any bounce or block could bend it. */
function kickDirection({ tracks, kick, end, spot, field }: Episode): Vec | null {
  const clear = SCALES[field.league].reach;
  const first = tracks.times.findIndex((time) => time > kick);
  for (let sample = first; sample >= 0 && sample < tracks.times.length; sample++) {
    const { ball, time } = sceneAt(tracks, sample);
    if (ball !== null && distance(spot, ball.position) > clear) return towards(spot, ball.position);
    if (time >= end) break;
  }
  return null;
}

/** Where a ball kicked this way would cross the goal line; null if it would miss the goal. */
export function goalCrossing(spot: Vec, direction: Vec, field: Episode["field"]): Vec | null {
  if (direction.x <= 0) return null;
  const point = advance(spot, direction, (field.length / 2 - spot.x) / direction.x);
  return Math.abs(point.y) <= field.goalWidth / 2 ? point : null;
}

function teammateOnLine(episode: Episode, last: Scene, direction: Vec): Intent | null {
  const { spot, field, kicker } = episode;
  const lines = last.attackers.filter(({ id }) => id !== kicker).flatMap((player) =>
    [player.position, runEnd(player, field)].map((point) => {
      const offset = subtract(point, spot);
      const along = dot(offset, direction);
      const miss = Math.abs(cross(direction, offset));
      return { id: player.id, along, miss, angle: miss / length(offset) };
    })
  ).filter(({ along, miss }) => along > miss && miss <= WIDEST_MISS * SCALES[field.league].reach);
  const best = minBy(lines, ({ angle }) => angle);
  return best ? { receiver: best.id, reception: advance(spot, direction, best.along) } : null;
}

/**
 * A defence that works cuts out the very passes that it has to go on learning from, so a kick that
 * failed counts for the teammate on its line. Null where nobody was there.
 */
export function intentOf(episode: Episode): Intent | null {
  const { outcome, receiver, reception, spot, field, tracks } = episode;
  if (outcome === "pass" && reception !== null) return { receiver, reception };
  const direction = kickDirection(episode);
  const onGoal = direction && goalCrossing(spot, direction, field);
  if (outcome === "shot") return { receiver: null, reception: onGoal ?? goalCentre(field) };
  if (direction === null) return null;
  return teammateOnLine(episode, sceneAt(tracks, tracks.times.length - 1), direction) ??
    (onGoal && { receiver: null, reception: onGoal });
}

/** The episode as it was meant to end. */
export function asIntended(episode: Episode): Episode {
  const intent = episode.outcome === "pass" ? null : intentOf(episode);
  if (intent === null) return episode;
  if (intent.receiver === null) return { ...episode, outcome: "shot" };
  const flight = distance(episode.spot, intent.reception) / SCALES[episode.field.league].passSpeed;
  return {
    ...episode,
    ...intent,
    outcome: "pass",
    end: Math.max(episode.end, episode.kick + flight),
  };
}
