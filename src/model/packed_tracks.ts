/**
 * A kick's tracks in about a tenth of their size, for a model holds thousands and looks at few at
 * a time. docs/model-file.md gives the layout.
 */
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { PbfReader, PbfWriter } from "pbf";
import type { RecordedKick, RobotTrack, Tracks } from "../kicks/episode.ts";

/** How one of a sample's values is kept. */
interface Column {
  /** Counts to one metre, metre a second, radian or radian a second. */
  readonly scale: number;
  /** Whether it is expected to go on changing as it just did, rather than to stay. */
  readonly glides: boolean;
}

// Format
const PLACE: Column = { scale: 1000, glides: true };
const SPEED: Column = { scale: 200, glides: false };
const HEIGHT: Column = { scale: 1000, glides: false };
const HEADING: Column = { scale: 1000, glides: false };
const TURN_RATE: Column = { scale: 50, glides: false };
const BALL_COLUMNS = [PLACE, PLACE, SPEED, SPEED, HEIGHT];
const ROBOT_COLUMNS = [PLACE, PLACE, SPEED, SPEED, HEADING, TURN_RATE];
const ABSENT = 0;

// Limits
export const MAX_SAMPLES = 6000;
export const MAX_ROBOTS = 32;
/** More than the longest kick of the most robots takes. */
const MAX_INFLATED_BYTES = 10e6;

// Tuning
/** How many kicks' tracks stay unpacked: more than one play's template is averaged over. */
const KEPT_UNPACKED = 32;

const bytesOf = new WeakMap<Tracks, Uint8Array>();
/** For each of the tracks that are unpacked now, oldest first, what lets go of them. */
const releases: (() => void)[] = [];

function writeTrack(writer: PbfWriter, values: Float32Array, columns: readonly Column[]): void {
  columns.forEach(({ scale, glides }, column) => {
    let last = 0, step = 0;
    for (let at = column; at < values.length; at += columns.length) {
      if (Number.isNaN(values[at])) {
        writer.writeVarint(ABSENT);
        continue;
      }
      const count = Math.round(values[at]! * scale);
      const surprise = count - last - step;
      writer.writeVarint(surprise < 0 ? -2 * surprise : 2 * surprise + 1);
      if (glides) step = count - last;
      last = count;
    }
  });
}

function readTrack(reader: PbfReader, samples: number, columns: readonly Column[]): Float32Array {
  const values = new Float32Array(samples * columns.length).fill(NaN);
  columns.forEach(({ scale, glides }, column) => {
    let last = 0, step = 0;
    for (let at = column; at < values.length; at += columns.length) {
      const code = reader.readVarint();
      if (code === ABSENT) continue;
      const count = last + step + (code % 2 === 0 ? -code / 2 : (code - 1) / 2);
      values[at] = count / scale;
      if (glides) step = count - last;
      last = count;
    }
  });
  return values;
}

export function packTracks(tracks: Tracks): Uint8Array {
  const known = bytesOf.get(tracks);
  if (known !== undefined) return known;
  const writer = new PbfWriter();
  writer.writeVarint(tracks.times.length);
  for (const time of tracks.times) writer.writeDouble(time);
  writeTrack(writer, tracks.ball, BALL_COLUMNS);
  for (const team of [tracks.attackers, tracks.defenders]) {
    writer.writeVarint(team.length);
    for (const { id, values } of team) {
      writer.writeVarint(id);
      writeTrack(writer, values, ROBOT_COLUMNS);
    }
  }
  // A copy, since zlib's result may be a small part of a large buffer.
  return new Uint8Array(deflateRawSync(writer.finish()));
}

/** Throws where the bytes are not whole tracks within the limits. */
function unpackTracks(bytes: Uint8Array): Tracks {
  const reader = new PbfReader(inflateRawSync(bytes, { maxOutputLength: MAX_INFLATED_BYTES }));
  const count = (limit: number, what: string): number => {
    const stated = reader.readVarint();
    if (stated <= limit) return stated;
    throw new RangeError(`more ${what} than the limit of ${limit}`);
  };
  const samples = count(MAX_SAMPLES, "samples");
  const readTeam = (): RobotTrack[] =>
    Array.from({ length: count(MAX_ROBOTS, "robots") }, () => (
      { id: reader.readVarint(), values: readTrack(reader, samples, ROBOT_COLUMNS) }
    ));
  const tracks = {
    times: new Float64Array(samples).map(() => reader.readDouble()),
    ball: readTrack(reader, samples, BALL_COLUMNS),
    attackers: readTeam(),
    defenders: readTeam(),
  };
  if (reader.pos !== reader.length) throw new RangeError("tracks of the wrong length");
  return tracks;
}

/** Tracks that are unpacked when they are read. A copy of them is plain data. */
export function tracksFrom(bytes: Uint8Array): Tracks {
  let unpacked: Tracks | null = null;
  const whole = (): Tracks => {
    if (unpacked !== null) return unpacked;
    if (releases.push(() => unpacked = null) > KEPT_UNPACKED) releases.shift()!();
    return unpacked = unpackTracks(bytes);
  };
  const tracks = {
    get times() {
      return whole().times;
    },
    get ball() {
      return whole().ball;
    },
    get attackers() {
      return whole().attackers;
    },
    get defenders() {
      return whole().defenders;
    },
  };
  bytesOf.set(tracks, bytes);
  return tracks;
}

/** The kick as a model keeps it, and as it comes back from a file. */
export function compacted<Kick extends RecordedKick>(kick: Kick): Kick {
  return bytesOf.has(kick.tracks) ? kick : { ...kick, tracks: tracksFrom(packTracks(kick.tracks)) };
}

/** A kick for another thread. Sent as it is, its tracks would be unpacked on the way. */
export type SentKick<Kick extends RecordedKick = RecordedKick> = Omit<Kick, "tracks"> & {
  readonly tracks: Tracks | Uint8Array;
};

export function sentKick<Kick extends RecordedKick>(kick: Kick): SentKick<Kick> {
  return { ...kick, tracks: bytesOf.get(kick.tracks) ?? kick.tracks };
}

export function receivedKick<Kick extends RecordedKick>(sent: SentKick<Kick>): Kick {
  const { tracks } = sent;
  return { ...sent, tracks: tracks instanceof Uint8Array ? tracksFrom(tracks) : tracks } as Kick;
}
