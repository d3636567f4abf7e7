/** Hears every game controller of our match, and says what is new in each packet. */
import { type Colour, otherColour } from "../../game/colour.ts";
import type { Stage } from "../../game/state.ts";
import type { Datagram, RefereePacket } from "../../league/messages.ts";
import { decodeReferee } from "../../league/packets/referee.ts";
import {
  decodeRefereeRecord,
  type GameEvent,
  type RefereeRecord,
  type TeamRecord,
} from "../../league/packets/referee_record.ts";
import { Referees, type RefereeSource } from "../../world/referee/referees.ts";
import type { Scoreline } from "./events.ts";

// Limits
/** A score or a count that changes by more than this at once has been set, and not earned. */
export const LARGEST_JUMP = 10;

/** Colours and ends change during a match, so the teams are told apart as these. */
export const PARTIES = ["ours", "theirs"] as const;
export type Party = keyof Scoreline;

/** The match as the pipeline knows it. */
export interface Fixture {
  readonly colour: Colour;
  readonly names: Readonly<Record<Party, string>>;
}

export interface Standing extends Readonly<Record<Party, TeamRecord & { readonly score: number }>> {
  readonly stage: Stage;
  readonly events: readonly GameEvent[];
}

/** One packet. */
export interface Bulletin {
  readonly received: number;
  /** On the controller's clock. */
  readonly sent: number;
  readonly source: RefereeSource;
  readonly fixture: Fixture;
  readonly now: Standing;
  /** By the same controller, or by the one that it took over from; null at first. */
  readonly before: Standing | null;
  readonly tookOver: boolean;
}

function decoded(bytes: Uint8Array): [RefereePacket, RefereeRecord] | null {
  try {
    return [decodeReferee(bytes), decodeRefereeRecord(bytes)];
  } catch {
    // The pipeline counts malformed packets.
    return null;
  }
}

export class Controllers {
  readonly #referees: Referees;
  #standings = new WeakMap<RefereeSource, Standing>();
  #followed: Standing | null = null;

  constructor(team: string) {
    this.#referees = new Referees(team);
  }

  /** Null for a packet of another match, and for a straggler. */
  hear({ bytes, sender, received }: Datagram, known: Fixture | null): Bulletin | null {
    const [packet, record] = decoded(bytes) ?? [];
    if (!packet || !record) return null;
    const source = this.#referees.hear(packet, sender, received);
    if (source === null || known === null) return null;
    const { names } = known;
    const colour = [known.colour, otherColour(known.colour)].find((colour) =>
      packet[colour].name === names.ours && packet[otherColour(colour)].name === names.theirs
    );
    if (colour === undefined) return null;
    const sheet = (team: Colour): Standing[Party] => ({
      score: packet[team].score,
      ...record[team],
    });
    const [ours, theirs] = [sheet(colour), sheet(otherColour(colour))];
    const now = { stage: packet.stage, events: record.events, ours, theirs };
    const isFollowed = source === this.#referees.followed, own = this.#standings.get(source);
    const before = own ?? (isFollowed ? this.#followed : null);
    this.#standings.set(source, now);
    if (isFollowed) this.#followed = now;
    const tookOver = own === undefined && before !== null;
    const fixture = { colour, names };
    return { received, sent: packet.sent, source, fixture, now, before, tookOver };
  }

  /** For another match. */
  forget(): void {
    this.#standings = new WeakMap();
    this.#followed = null;
  }

  /** After the log's clock has stepped back. */
  rewind(): void {
    this.#referees.rewind();
    this.forget();
  }
}
