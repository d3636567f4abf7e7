/** Detections as the cameras gave them. A filter would smear the very changes that are measured. */
import { median } from "../../core/statistics.ts";

export interface Sighted {
  readonly camera: number;
  /** On the camera's own clock. */
  readonly captured: number;
  readonly received: number;
}

// Tuning
/** Seconds. A camera whose stamps mostly stray further from the arrivals has no usable clock. */
const WORST_JITTER = 0.02;

/**
 * One list for each camera, since no two agree on a place. Each `time` is when the frame would have
 * arrived with that camera's usual delay, counted from `origin`.
 */
export function byCamera<Sighting extends Sighted>(
  sightings: readonly Sighting[],
  origin: number,
): (Sighting & { readonly time: number })[][] {
  return [...Map.groupBy(sightings, ({ camera }) => camera).values()].map((frames) => {
    const offsets = frames.map(({ received, captured }) => received - captured);
    const usual = median(offsets);
    const steady = median(offsets.map((offset) => Math.abs(offset - usual))) < WORST_JITTER;
    return frames.map((frame) => ({
      ...frame,
      time: (steady ? frame.captured + usual : frame.received) - origin,
    }));
  });
}
