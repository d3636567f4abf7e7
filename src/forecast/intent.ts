/** Where a kick was meant to go, also when it never got there. */
import { advance, cross, distance, dot, subtract, towards, type Vec } from "../core/vec.ts";
import type { Scene } from "../game/attack_frame.ts";
import { goalLineCrossing, theirGoal } from "../game/pitch.ts";
import type { RecordedKick, Tracks } from "../kicks/episode.ts";
import { sceneAt } from "../kicks/tracks.ts";
import { closeness } from "./cues/odds.ts";
import { KICK_SCALES, type KickScale } from "./kick_scale.ts";
import { RUN_HORIZON } from "./kick_setup.ts";

export interface Intent {
  /** Null for a shot. */
  readonly receiver: number | null;
  readonly reception: Vec;
}

// Tuning
/** A teammate this many reaches from the ball's line was not its target. */
const WIDEST_MISS = 2;
/** The likeliest teammate must be this many times as likely as the next. */
const CLEAR_LEAD = 1.5;
/** Seconds after the kick by which a receiver is on the line, and before others chase the ball. */
const LONGEST_WAIT = 0.8;

/** 1 for a middling pass, and about half for one of twice or half that length. */
function passLengthOdds(length: number, scale: KickScale): number {
  return closeness(Math.log((length + scale.reach) / scale.passLength), Math.LN2);
}

function sceneBy(tracks: Tracks, latest: number): Scene {
  return sceneAt(tracks, Math.max(tracks.times.findLastIndex((time) => time <= latest), 0));
}

/** The ball's direction as it left, before any bounce or block could bend it. */
function kickDirection({ tracks, kick, end, spot, field }: RecordedKick): Vec | null {
  const clear = KICK_SCALES[field.league].reach;
  const first = tracks.times.findIndex((time) => time > kick);
  for (let sample = first; sample >= 0 && sample < tracks.times.length; sample++) {
    const { ball, time } = sceneAt(tracks, sample);
    if (ball !== null && distance(spot, ball.position) > clear) return towards(spot, ball.position);
    if (time >= end) break;
  }
  return null;
}

/** Where a ball kicked this way would cross the goal line; null if it would miss the goal. */
function goalCrossing(spot: Vec, direction: Vec, field: RecordedKick["field"]): Vec | null {
  const point = goalLineCrossing(field, spot, direction);
  return point && Math.abs(point.y) <= field.goalWidth / 2 ? point : null;
}

/** Where a teammate was, or was about to be, when a pass to it would have arrived. */
function awaitsAt({ tracks, kick, spot, field }: RecordedKick, id: number, from: Vec): Vec | null {
  const arrival = kick +
    Math.min(distance(spot, from) / KICK_SCALES[field.league].passSpeed, LONGEST_WAIT);
  const scene = sceneBy(tracks, arrival);
  const player = scene.attackers.find((attacker) => attacker.id === id);
  if (player === undefined) return null;
  return advance(player.position, player.velocity, Math.min(arrival - scene.time, RUN_HORIZON));
}

/** Null unless one teammate, at least `beyond` along the ball's line, stands out as its target. */
function teammateOnLine(episode: RecordedKick, direction: Vec, beyond: number): Intent | null {
  const { tracks, kick, spot, field, kicker } = episode;
  const scale = KICK_SCALES[field.league];
  const atKick = sceneBy(tracks, kick);
  const candidates = atKick.attackers.flatMap((player) => {
    const point = player.id === kicker ? null : awaitsAt(episode, player.id, player.position);
    if (point === null) return [];
    const offset = subtract(point, spot);
    const along = dot(offset, direction);
    const miss = Math.abs(cross(direction, offset));
    if (along <= Math.max(beyond, miss) || miss > WIDEST_MISS * scale.reach) return [];
    const odds = closeness(miss, scale.reach / 2) * passLengthOdds(along, scale);
    return [{ odds, intent: { receiver: player.id, reception: advance(spot, direction, along) } }];
  }).sort((a, b) => b.odds - a.odds);
  const [best, second] = candidates;
  return best && best.odds > CLEAR_LEAD * (second?.odds ?? 0) ? best.intent : null;
}

/**
 * A defence that works cuts out the very passes that it has to go on learning from, so a kick that
 * failed counts for the teammate on its line. Null where it is not clear who that was.
 */
export function intentOf(episode: RecordedKick): Intent | null {
  const { outcome, receiver, reception, spot, field, tracks } = episode;
  if (outcome === "pass" && reception !== null) return { receiver, reception };
  const direction = kickDirection(episode);
  const onGoal = direction && goalCrossing(spot, direction, field);
  // A shot that went past a teammate was not meant for it.
  const reached = sceneBy(tracks, episode.end).ball?.position ?? spot;
  const beyond = outcome === "shot" ? distance(spot, reached) : 0;
  const pass = direction && teammateOnLine(episode, direction, beyond);
  if (pass !== null) return pass;
  const target = onGoal ?? (outcome === "shot" ? theirGoal(field) : null);
  return target && { receiver: null, reception: target };
}

/** The episode as it was meant to end. */
export function asIntended<Kick extends RecordedKick>(episode: Kick): Kick {
  const intent = episode.outcome === "pass" ? null : intentOf(episode);
  if (intent === null) return episode;
  if (intent.receiver === null) return { ...episode, outcome: "shot" };
  const flight = distance(episode.spot, intent.reception) /
    KICK_SCALES[episode.field.league].passSpeed;
  return {
    ...episode,
    ...intent,
    outcome: "pass",
    end: Math.max(episode.end, episode.kick + flight),
  };
}
