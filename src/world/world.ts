/** Packets in, one filtered picture out. It reads no clock, and a snapshot changes nothing. */
import type { Field } from "../game/field.ts";
import type { GameState, WorldState } from "../game/state.ts";
import type { Datagram, RefereePacket, Stream } from "../league/messages.ts";
import { decodeReferee } from "../league/packets/referee.ts";
import { decodeTracker } from "../league/packets/tracker.ts";
import { decodeVision } from "../league/packets/vision.ts";
import type { BallSighting } from "./ball/ball_tracker.ts";
import { healthOf, type WorldHealth } from "./health.ts";
import { History } from "./history.ts";
import { RulingGame } from "./referee/ruling_game.ts";
import { SideGuess } from "./referee/sides.ts";
import { VisionFusion } from "./vision/vision_fusion.ts";

export type { WorldHealth };

export interface WorldOptions {
  /** Our name, to choose between game controllers. */
  readonly team: string | null;
  /** The only IP address whose referee packets count. */
  readonly refereeSender: string | null;
  /**
   * With `tracker`, vision packets give only the geometry. With `vision`, tracker packets count only
   * where there are no camera frames, as in some logs; a live run does not listen for them.
   */
  readonly source: "vision" | "tracker";
  /** Used only until a geometry packet arrives. */
  readonly field: Field | null;
  /** Seconds of camera and network delay that no timestamp shows. */
  readonly visionDelay: number;
  /** In m/s². Each replaces what vision states, until play has shown it. */
  readonly slideFriction?: number;
  readonly rollFriction?: number;
}

// Tuning
export const DEFAULT_WORLD_OPTIONS: WorldOptions = {
  team: null,
  refereeSender: null,
  source: "vision",
  field: null,
  visionDelay: 0.025,
};

/** Receive times may step back by this many seconds; any more, and the clock has been set. */
export const CLOCK_STEP = 1;
/** Seconds between looks at the keepers. */
const SIDE_PERIOD = 0.1;
/** Seconds within which a referee sender counts as being heard. */
const RECENT = 1;
/** Tracker packets with no camera frame among them, after which a log has only the tracker. */
const TRACKER_PATIENCE = { atFirst: 5, afterFrames: 30 };

export class World {
  readonly history: History;
  readonly #options: WorldOptions;
  readonly #vision: VisionFusion;
  readonly #game: RulingGame;
  readonly #sides = new SideGuess();
  readonly #malformed: Record<Stream, number> = { vision: 0, tracker: 0, referee: 0 };
  #latest = -Infinity;
  #trackerPatience = TRACKER_PATIENCE.atFirst;
  #sidesObserved = -Infinity;
  #unpinned: Datagram | null = null;

  constructor(options: Partial<WorldOptions> = {}) {
    this.#options = { ...DEFAULT_WORLD_OPTIONS, ...options };
    const { visionDelay, field, team, slideFriction, rollFriction } = this.#options;
    this.history = new History(visionDelay);
    this.#vision = new VisionFusion(this.history, field, {
      ...slideFriction && { slideDeceleration: slideFriction },
      ...rollFriction && { rollDeceleration: rollFriction },
    });
    this.#game = new RulingGame(this.history, team);
  }

  /** Never throws: a malformed packet is counted and dropped. */
  ingest(datagram: Datagram): void {
    if (datagram.received < this.#latest - CLOCK_STEP) this.#rewind();
    const now = this.#latest = Math.max(this.#latest, datagram.received);
    const { source, refereeSender } = this.#options;
    if (datagram.stream === "vision") {
      const packet = this.#decode(decodeVision, datagram);
      if (packet?.geometry) this.#vision.survey(packet.geometry, now);
      if (!packet?.detection || source !== "vision") return;
      this.#trackerPatience = TRACKER_PATIENCE.afterFrames;
      this.history.visionDelay = this.#options.visionDelay;
      this.#watch(this.#vision.seeFrame(packet.detection, now, this.#game.followedPhase(now)));
    } else if (datagram.stream === "tracker") {
      const used = source === "tracker" || --this.#trackerPatience < 0;
      const packet = used && this.#decode(decodeTracker, datagram);
      if (!packet) return;
      // A tracker has already allowed for the cameras' delay.
      this.history.visionDelay = 0;
      this.#watch(this.#vision.seeTracked(packet, now, this.#game.followedPhase(now)));
    } else if (refereeSender !== null && (datagram.sender ?? refereeSender) !== refereeSender) {
      this.#unpinned = datagram;
    } else {
      const packet = this.#decode(decodeReferee, datagram);
      if (packet) this.#hearReferee(packet, datagram.sender, now);
    }
  }

  /** The part of a snapshot that is cheap to make. */
  game(now: number): GameState {
    return this.#game.state(now, this.#sides.bluePositive);
  }

  /** The robots are most of the work, so a reader that never looks at them may pass none. */
  snapshot(now: number, robots: WorldState["robots"] = this.history.robotsAt(now)): WorldState {
    const { history } = this;
    const referee = this.#game.referees.followed;
    return {
      time: now,
      field: this.#field,
      ballModel: history.ballModel,
      ball: history.ballAt(now),
      robots,
      game: this.game(now),
      visionReceived: this.#vision.received,
      refereeReceived: referee?.heard ?? null,
      visionLateness: this.#vision.lateness(referee ? referee.heard - referee.packet.sent : 0),
      dark: this.#vision.coverage.dark,
    };
  }

  health(now: number): WorldHealth {
    const unpinned = this.#unpinned;
    const isRecent = (time = -Infinity): boolean => now - time < RECENT;
    // One controller sends from each of its addresses, so the others matter only in a silence.
    const suspect = unpinned && isRecent(unpinned.received) &&
      !isRecent(this.#game.referees.followed?.heard);
    return healthOf({
      vision: this.#vision,
      referees: this.#game.referees,
      malformed: this.#malformed,
      assumedField: this.#options.field,
      unpinnedSender: suspect ? unpinned.sender : null,
    }, now);
  }

  get #field(): Field | null {
    return this.#vision.field ?? this.#options.field;
  }

  #decode<Packet>(decode: (bytes: Uint8Array) => Packet, datagram: Datagram): Packet | null {
    try {
      return decode(datagram.bytes);
    } catch {
      this.#malformed[datagram.stream]++;
      return null;
    }
  }

  #hearReferee(packet: RefereePacket, sender: string | null, now: number): void {
    if (!this.#game.hear(packet, sender, now, this.#field)) return;
    if (packet.blueOnPositiveHalf === null && now - this.#sidesObserved >= SIDE_PERIOD) {
      this.#sidesObserved = now;
      this.#sides.observe(this.history.robotsAt(now), packet, this.history.likelyField);
    }
  }

  #watch(sighting: BallSighting | null): void {
    this.#game.watch(sighting, this.#vision.robots, this.#latest);
  }

  #rewind(): void {
    this.#latest = this.#sidesObserved = -Infinity;
    this.#unpinned = null;
    this.#vision.rewind();
    this.#game.rewind();
  }
}
