import { wrapAngle } from "../../core/vec.ts";
import type { Body } from "./relation_encoder.ts";

/**
 * The paper's perception filter. Of the bodies from index `from` on, those outside the first
 * body's field of view take part in no relation. It always knows itself and the field's regions.
 */
export function hideUnseen(
  bodies: readonly Body[],
  from: number,
  fieldOfViewDegrees: number,
): void {
  const self = bodies[0]!;
  const halfView = fieldOfViewDegrees * Math.PI / 360;
  for (let index = from; index < bodies.length; index++) {
    const body = bodies[index]!;
    const dx = body.x - self.x, dy = body.y - self.y;
    if (dx === 0 && dy === 0) continue;
    if (Math.abs(wrapAngle(Math.atan2(dy, dx) - self.heading)) > halfView) body.present = false;
  }
}
