/**
 * A scene packed into 16-bit numbers, with what each attacker did around it. Live play, training
 * and the model file all use this form, so the model sees the same values in each.
 */
import { clamp, wrapAngle } from "../../core/vec.ts";
import type { Scene, SceneBall, ScenePlayer } from "../../game/attack_frame.ts";
import { ROBOT_ID_COUNT } from "../../game/robot.ts";

export interface Moment {
  readonly time: number;
  /** The header, then the attackers, then the defenders. */
  readonly values: Int16Array;
}

// Format
/** One count, in metres, metres per second or radians. */
export const UNIT = 0.002;
const MAX_COUNT = 2 ** 15 - 1;

/** The ball, at the start of the header, and each player begin with these. */
export const X = 0, Y = 1, VX = 2, VY = 3;
export const BALL = 0;
export const BALL_SEEN = 4, ATTACKER_COUNT = 5, DEFENDER_COUNT = 6;
export const HEADER_LENGTH = 7;

export const HEADING = 4, ID = 5;
/** What the player did in the step that ends at this moment, as an index into `ACTIONS`. */
export const LAST_ACTION = 6;
/** The labels, filled in once they are known: its action in the step that starts here... */
export const NEXT_ACTION = 7;
/** ...and 1 or 0 for whether it kicks within `KICK_HORIZON`. */
export const KICKS_SOON = 8;
export const PLAYER_LENGTH = 9;
export const UNLABELLED = -1;

function counts(value: number): number {
  return clamp(Math.round(value / UNIT), -MAX_COUNT, MAX_COUNT);
}

export function packMoment(scene: Scene): Moment {
  const attackers = scene.attackers.slice(0, ROBOT_ID_COUNT);
  const players = attackers.concat(scene.defenders.slice(0, ROBOT_ID_COUNT));
  const values = new Int16Array(HEADER_LENGTH + players.length * PLAYER_LENGTH);
  const put = (at: number, { position, velocity }: ScenePlayer | SceneBall): void => {
    values[at + X] = counts(position.x);
    values[at + Y] = counts(position.y);
    values[at + VX] = counts(velocity.x);
    values[at + VY] = counts(velocity.y);
  };
  if (scene.ball !== null) put(BALL, scene.ball);
  values[BALL_SEEN] = Number(scene.ball !== null);
  values[ATTACKER_COUNT] = attackers.length;
  values[DEFENDER_COUNT] = players.length - attackers.length;
  players.forEach((player, index) => {
    const at = playerAt(index);
    put(at, player);
    values[at + HEADING] = counts(wrapAngle(player.heading));
    values[at + ID] = player.id;
    values[at + NEXT_ACTION] = values[at + KICKS_SOON] = UNLABELLED;
  });
  return { time: scene.time, values };
}

/** Where the player with this index starts in a moment's values. */
export function playerAt(index: number): number {
  return HEADER_LENGTH + index * PLAYER_LENGTH;
}

/** Where the attackers end and the defenders start. */
export function attackersEnd(values: Int16Array): number {
  return playerAt(values[ATTACKER_COUNT]!);
}

// Format
export const ABSENT = -1;

/** Where the attacker with this id starts, or `ABSENT`. */
export function findAttacker(values: Int16Array, id: number): number {
  const end = attackersEnd(values);
  for (let at = HEADER_LENGTH; at < end; at += PLAYER_LENGTH) {
    if (values[at + ID] === id) return at;
  }
  return ABSENT;
}

/** Of the players from `from` to `to`, the one nearest to what starts at `target`, or `ABSENT`. */
export function nearestPlayer(
  values: Int16Array,
  target: number,
  from: number,
  to: number,
): number {
  let nearest = ABSENT;
  let least = Infinity;
  for (let at = from; at < to; at += PLAYER_LENGTH) {
    const dx = values[at + X]! - values[target + X]!;
    const dy = values[at + Y]! - values[target + Y]!;
    if (at !== target && dx * dx + dy * dy < least) {
      least = dx * dx + dy * dy;
      nearest = at;
    }
  }
  return nearest;
}
