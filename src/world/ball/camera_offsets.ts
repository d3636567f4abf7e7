/** What each camera adds to a resting ball's position, so that a handover does not move it. */
import { distance, lerp, subtract, type Vec } from "../../core/vec.ts";

// Tuning
/** Metres of travel over which an offset is forgotten, and within which it is averaged. */
const RANGE = 0.5;
const SAME_PLACE = 0.1;
const GAIN = 0.2;

export class CameraOffsets {
  readonly #known = new Map<number, { readonly shift: Vec; readonly at: Vec }>();

  learn(camera: number, detection: Vec, ball: Vec): void {
    const known = this.#known.get(camera);
    const miss = subtract(detection, ball);
    const settled = known !== undefined && distance(known.at, detection) < SAME_PLACE;
    const shift = settled ? lerp(known.shift, miss, GAIN) : miss;
    this.#known.set(camera, { shift, at: detection });
  }

  correct(camera: number, detection: Vec): Vec {
    const known = this.#known.get(camera);
    const share = known ? Math.max(0, 1 - distance(detection, known.at) / RANGE) : 0;
    return {
      x: detection.x - share * (known?.shift.x ?? 0),
      y: detection.y - share * (known?.shift.y ?? 0),
    };
  }

  clear(): void {
    this.#known.clear();
  }
}
