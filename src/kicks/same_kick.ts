/**
 * Knows one kick in two recorders' logs, whatever their clocks say. A team can repeat a play, but
 * not with every robot of both teams on the same centimetre throughout.
 */
import { sameName } from "../core/names.ts";
import { distance, norm } from "../core/vec.ts";
import { type RecordedKick, ROBOT_STRIDE, SAMPLE_PERIOD } from "./episode.ts";

// Tuning
/** Seconds from the kick at which the robots' places are compared. */
const MOMENTS = [-2.4, -1.8, -1.2, -0.8, -0.4, -0.1, 0.2, 0.5];
/** Metres by which two copies may differ, as each recorder loses other packets. */
const PLACE_DOUBT = 0.01;
/** Seconds by which two copies may differ in the moment of the kick, and in the wait for it. */
const KICK_DOUBT = 0.05;
const WAIT_DOUBT = 0.15;
/** Metres by which their spots may differ. In open play that is a moving ball's place. */
const SPOT_DOUBT = 0.25;
/** The share of the compared places that must agree. */
const AGREEMENT = 0.9;

// Format: a place is x, y and speed
const PLACE_STRIDE = 3;

/** The little of a kick that is needed to know it again. */
interface Fingerprint extends Pick<RecordedKick, "id" | "team" | "spot" | "commandCounter"> {
  readonly wait: number;
  /** For each robot, its place at each of the moments; NaN where it was not tracked. */
  readonly places: ReadonlyMap<number, Float32Array>;
}

function fingerprintOf(record: RecordedKick): Fingerprint {
  const { id, team, spot, commandCounter, kick, start, tracks } = record;
  const { times, attackers, defenders } = tracks;
  const between = MOMENTS.map((moment) => {
    const after = times.findIndex((time) => time > kick + moment);
    const span = times[after]! - times[after - 1]!;
    const share = (kick + moment - times[after - 1]!) / span;
    return { after, share: span < 2 * SAMPLE_PERIOD ? share : NaN };
  });
  const placesOf = (values: Float32Array): Float32Array =>
    Float32Array.from(between.flatMap(({ after, share }) => {
      const part = (at: number): number =>
        values[(after - 1) * ROBOT_STRIDE + at]! * (1 - share) +
        values[after * ROBOT_STRIDE + at]! * share;
      return [part(0), part(1), norm(part(2), part(3))];
    }));
  const places = new Map([
    ...attackers.map(({ id, values }) => [id, placesOf(values)] as const),
    ...defenders.map(({ id, values }) => [-1 - id, placesOf(values)] as const),
  ]);
  return { id, team, spot, commandCounter, wait: kick - (start ?? kick), places };
}

function placesAgree(first: Fingerprint, second: Fingerprint): boolean {
  let compared = 0, agreed = 0;
  for (const [robot, a] of first.places) {
    const b = second.places.get(robot);
    for (let at = 0; b !== undefined && at < a.length; at += PLACE_STRIDE) {
      const gap = norm(a[at]! - b[at]!, a[at + 1]! - b[at + 1]!);
      if (Number.isNaN(gap)) continue;
      compared++;
      if (gap < PLACE_DOUBT + KICK_DOUBT * Math.max(a[at + 2]!, b[at + 2]!)) agreed++;
    }
  }
  return compared > 0 && agreed >= AGREEMENT * compared;
}

function matches(first: Fingerprint, second: Fingerprint): boolean {
  if (first.id === second.id) return true;
  // The counter tells apart even a simulator's exact repeats. Old models have only the wait.
  const sameCommand = first.commandCounter === null || second.commandCounter === null
    ? Math.abs(first.wait - second.wait) < WAIT_DOUBT
    : first.commandCounter === second.commandCounter;
  return sameCommand &&
    distance(first.spot, second.spot) < SPOT_DOUBT &&
    sameName(first.team, second.team) && placesAgree(first, second);
}

function kindOf({ colour, kicker, restart }: RecordedKick): string {
  return `${colour} ${kicker} ${restart}`;
}

export function isSameKick(first: RecordedKick, second: RecordedKick): boolean {
  // Nearly every pair differs in these, which spares reading the tracks.
  return first.kicker === second.kicker && distance(first.spot, second.spot) < SPOT_DOUBT &&
    kindOf(first) === kindOf(second) && matches(fingerprintOf(first), fingerprintOf(second));
}

/** The kicks seen so far. It keeps no tracks, so it stays small. */
export class KickRegister {
  readonly #byKind = new Map<string, Fingerprint[]>();

  /** Notes the kick, and says whether it is new. */
  add(kick: RecordedKick): boolean {
    const known = this.#byKind.getOrInsert(kindOf(kick), []);
    const fingerprint = fingerprintOf(kick);
    if (known.some((other) => matches(other, fingerprint))) return false;
    known.push(fingerprint);
    return true;
  }
}

/** The first copy of each kick, in the order given. */
export function distinctKicks<Found extends RecordedKick>(kicks: readonly Found[]): Found[] {
  const register = new KickRegister();
  return kicks.filter((kick) => register.add(kick));
}
