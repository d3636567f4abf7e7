/** What the defenders leave open: a lane, room, and a part of the goal. */
import { sortFew } from "../../core/statistics.ts";
import { bearing, distance, norm, type Vec } from "../../core/vec.ts";
import type { KickSetup } from "../kick_setup.ts";

type Defence = Pick<KickSetup, "scene" | "field" | "scale">;

/** The widest part of the goal that no defender hides. */
export interface GoalView {
  /** Radians; 0 where all of it is hidden. */
  readonly width: number;
  readonly middle: Vec;
}

/** The angle, at the ball, from a pass to the nearest defender between `beyond` and its end. */
export function laneWidth(
  { scene, spot }: Pick<KickSetup, "scene" | "spot">,
  end: Vec,
  beyond = 0,
): number {
  const span = distance(spot, end);
  let cosine = -1;
  for (const { position } of scene.defenders) {
    const x = position.x - spot.x, y = position.y - spot.y;
    const gap = norm(x, y);
    if (gap >= span || gap <= beyond) continue;
    cosine = Math.max(cosine, (x * (end.x - spot.x) + y * (end.y - spot.y)) / (gap * span));
  }
  return Math.acos(Math.min(cosine, 1));
}

/** The distance to the nearest defender, up to the length of a middling pass. */
export function roomAt({ scene, scale }: Defence, point: Vec): number {
  let room = scale.passLength;
  for (const { position } of scene.defenders) room = Math.min(room, distance(position, point));
  return room;
}

export function goalView({ scene, field, scale }: Defence, from: Vec): GoalView {
  const line = field.length / 2, post = field.goalWidth / 2;
  const shadows: { low: number; high: number }[] = [{ low: post, high: post }];
  for (const { position } of scene.defenders) {
    const x = position.x - from.x, y = position.y - from.y;
    if (x <= 0) continue;
    const stretch = (line - from.x) / x;
    const centre = from.y + y * stretch;
    const half = scale.strikeGaps[0] * stretch * norm(x, y) / x;
    if (Math.abs(centre) - half < post) shadows.push({ low: centre - half, high: centre + half });
  }
  let edge = -post, widest = 0, y = 0;
  for (const { low, high } of sortFew(shadows, (a, b) => a.low < b.low)) {
    if (low - edge > widest) {
      widest = low - edge;
      y = (low + edge) / 2;
    }
    edge = Math.max(edge, high);
  }
  const side = (sign: number): number => bearing(from, { x: line, y: y + sign * widest / 2 });
  return { width: from.x < line ? Math.abs(side(1) - side(-1)) : 0, middle: { x: line, y } };
}
