/** Detections that are not the ball, followed in case one of them proves to be. */
import { advance, distance, scale, subtract, type Vec, ZERO } from "../../core/vec.ts";
import { HANDOVER_SILENCE, type View } from "../vision/camera.ts";
import { TOP_BALL_SPEED } from "./ball_filter.ts";

// Limits
/** Vision sends up to 20 a frame; any more are not followed. */
const MOST_CANDIDATES = 24;

// Tuning
/** Seconds for which an unseen candidate is kept. */
const MEMORY = 0.25;
/** Metres from its expected place within which a detection extends a candidate. */
const GATE = 0.1;
/** Seconds over which a ball's unknown motion widens the gate. */
const LONGEST_STEP = 0.06;
const DECOY_SIGHTINGS = 10;

export interface Candidate {
  readonly origin: Vec;
  readonly born: number;
  position: Vec;
  view: View;
  /** The sighting before the last. */
  previous: { readonly position: Vec; readonly view: View };
  velocity: Vec;
  sightings: number;
  /** Sightings made while the ball itself was in view elsewhere. */
  besideBall: number;
}

export class BallCandidates {
  #all: Candidate[] = [];

  /**
   * The candidate that this detection extends or starts; null where it adds nothing. `ballSeen` is
   * when the ball itself was last seen.
   */
  see(position: Vec, view: View, ballSeen: number): Candidate | null {
    this.#all = this.#all.filter((candidate) => view.time - candidate.view.time < MEMORY);
    const candidate = this.#match(position, view);
    if (candidate === null) {
      if (this.#all.length >= MOST_CANDIDATES) return null;
      const fresh: Candidate = {
        origin: position,
        born: view.time,
        position,
        view,
        previous: { position, view },
        velocity: ZERO,
        sightings: 1,
        besideBall: 0,
      };
      this.#all.push(fresh);
      return fresh;
    }
    const dt = view.time - candidate.view.time;
    if (dt <= (view.camera === candidate.view.camera ? 0 : HANDOVER_SILENCE)) return null;
    if (ballSeen > candidate.view.time) candidate.besideBall++;
    candidate.previous = { position: candidate.position, view: candidate.view };
    candidate.velocity = scale(subtract(position, candidate.position), 1 / dt);
    candidate.position = position;
    candidate.view = view;
    candidate.sightings++;
    return candidate;
  }

  /** Where something has lain still for long while the ball was in view elsewhere. */
  decoys(): Vec[] {
    return this.#all.filter(({ besideBall, position, origin }) =>
      besideBall >= DECOY_SIGHTINGS && distance(position, origin) < GATE
    ).map(({ position }) => position);
  }

  remove(candidate: Candidate): void {
    this.#all = this.#all.filter((other) => other !== candidate);
  }

  #match(position: Vec, view: View): Candidate | null {
    let best: Candidate | null = null;
    let least = Infinity;
    for (const candidate of this.#all) {
      const dt = Math.max(0, view.time - candidate.view.time);
      const miss = distance(position, advance(candidate.position, candidate.velocity, dt));
      if (miss < least && miss < GATE + TOP_BALL_SPEED * Math.min(dt, LONGEST_STEP)) {
        least = miss;
        best = candidate;
      }
    }
    return best;
  }
}
