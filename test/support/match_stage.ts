/** A field whose every packet the test controls, feeding one world and one episode detector. */
import { Random } from "../../src/core/random.ts";
import { advance, bearing, lerp, towards, type Vec } from "../../src/core/vec.ts";
import {
  ballDistanceAfter,
  type BallModel,
  DEFAULT_BALL_MODEL,
  GRAVITY,
  kickedRun,
} from "../../src/game/ball_model.ts";
import type { Colour } from "../../src/game/colour.ts";
import { DIVISION_FIELDS, type Field } from "../../src/game/field.ts";
import type { WorldState } from "../../src/game/state.ts";
import {
  type Episode,
  isFreeKick,
  type PartialEpisode,
  type RecordedKick,
} from "../../src/kicks/episode.ts";
import { EpisodeDetector } from "../../src/kicks/episode_detector.ts";
import { toLogTime } from "../../src/league/logs/log_layout.ts";
import type {
  CommandKind,
  Datagram,
  DetectionFrame,
  RefereePacket,
  Stream,
} from "../../src/league/messages.ts";
import { encodeReferee } from "../../src/league/packets/referee.ts";
import { encodeVision } from "../../src/league/packets/vision.ts";
import { World, type WorldOptions } from "../../src/world/world.ts";

export const EPOCH = 1_800_000_000;
export const FRAME = 1 / 60;
export const CAMERA = { camera: 0, x: 0, y: 0, height: 5 };
export const SPOT = { x: 1, y: -2 };
export const RECEPTION = { x: 3, y: 1 };
export const KICKER = 1;
export const RECEIVER = 2;
const NOISE = 0.001;
/** From a robot's centre to a ball on its dribbler. */
const DRIBBLER = 0.1;

type Place = Vec & { height?: number };
type Pose = Vec & { heading: number };

export function refereePacket(changes: Partial<RefereePacket> = {}): RefereePacket {
  const team = { score: 0, keeper: 0, redCards: 0, yellowCardTimes: [], maxRobots: 11 };
  return {
    sent: EPOCH,
    source: "first",
    stage: "firstHalf",
    stageTimeLeft: 100,
    command: { kind: "stop", team: null },
    commandCounter: 1,
    commandIssued: EPOCH,
    nextCommand: null,
    designatedPosition: null,
    actionTimeLeft: null,
    blueOnPositiveHalf: true,
    yellow: { ...team, name: "Wasps" },
    blue: { ...team, name: "Herons" },
    ...changes,
  };
}

export class MatchStage {
  time = EPOCH;
  readonly world: World;
  /** The free kick in progress. */
  current: PartialEpisode | null = null;
  readonly #detector = new EpisodeDetector();
  readonly #finished: RecordedKick[] = [];
  readonly datagrams: Datagram[] = [];
  readonly states: WorldState[] = [];
  /** Null sends no geometry, or no referee packets. */
  field: Field | null = DIVISION_FIELDS.A;
  referee: RefereePacket | null = refereePacket();
  ballModel: BallModel | null = null;
  /** Null for a ball that no camera sees. */
  ball: (time: number) => Place | null = () => SPOT;
  falseBalls: Vec[] = [];
  readonly robots: Record<Colour, Map<number, (time: number) => Pose>> = {
    yellow: new Map(),
    blue: new Map(),
  };
  /** Turns the one true frame into those that are sent. */
  cameras: (frame: DetectionFrame) => DetectionFrame[] = (frame) => [frame];
  readonly #random = new Random(1);
  #frames = 0;

  constructor(options: Partial<WorldOptions> = {}) {
    this.world = new World({ visionDelay: 0, ...options });
    this.stand("yellow", 0, { x: -5.8, y: 0 });
    this.stand("blue", 0, { x: 5.8, y: 0 });
  }

  get state(): WorldState {
    return this.world.snapshot(this.time);
  }

  stand(colour: Colour, id: number, at: Vec, heading = 0) {
    this.robots[colour].set(id, () => ({ ...at, heading }));
  }

  command(kind: CommandKind, team: Colour | null = null, changes: Partial<RefereePacket> = {}) {
    this.referee = {
      ...this.referee!,
      command: { kind, team },
      commandCounter: this.referee!.commandCounter + 1,
      commandIssued: this.time,
      nextCommand: null,
      designatedPosition: null,
      ...changes,
    };
  }

  send(stream: Stream, bytes: Uint8Array, sender: string | null = null) {
    const datagram = { stream, bytes, received: this.time, sender };
    this.datagrams.push(datagram);
    this.world.ingest(datagram);
  }

  sendReferee(packet: RefereePacket, sender: string | null = null) {
    this.send("referee", encodeReferee({ ...packet, sent: this.time }), sender);
  }

  /** Returns the states of these frames. `each` runs before each tick. */
  run(seconds: number, each?: () => void): WorldState[] {
    const first = this.states.length;
    for (let count = Math.round(seconds / FRAME); count > 0; count--) {
      this.time = toLogTime(this.time + FRAME);
      if (this.field !== null && this.#frames % 60 === 0) {
        const geometry = { field: this.field, cameras: [CAMERA], ballModel: this.ballModel };
        this.send("vision", encodeVision({ detection: null, geometry }));
      }
      for (const detection of this.cameras(this.#frame())) {
        this.send("vision", encodeVision({ detection, geometry: null }));
      }
      if (this.referee !== null) this.sendReferee(this.referee);
      each?.();
      this.states.push(this.state);
      const { current, finished } = this.#detector.update(this.states.at(-1)!, this.world.history);
      this.current = current;
      this.#finished.push(...finished);
    }
    return this.states.slice(first);
  }

  episodes(): Episode[] {
    return this.kicks().filter(isFreeKick);
  }

  kicks(): RecordedKick[] {
    return [...this.#finished.splice(0), ...this.#detector.finish().finished];
  }

  /** Puts a robot at the ball, facing `target`. */
  lineUp(colour: Colour, id: number, target: Vec = RECEPTION) {
    this.stand(colour, id, advance(SPOT, towards(SPOT, target), -DRIBBLER), bearing(SPOT, target));
  }

  /** Puts a robot where it stops a ball that comes from the spot to `at`. */
  await(colour: Colour, id: number, at: Vec = RECEPTION) {
    this.stand(colour, id, advance(at, towards(SPOT, at), DRIBBLER), bearing(at, SPOT));
  }

  /** A stoppage and then yellow's free kick, with its kicker at the ball and a receiver waiting. */
  freeKick(target: Vec = RECEPTION) {
    this.ball = () => SPOT;
    this.lineUp("yellow", KICKER, target);
    this.await("yellow", RECEIVER);
    this.command("stop");
    this.run(4);
    this.command("freeKick", "yellow");
    this.run(1);
  }

  /** A flat kick from the spot, now, that stops dead at `target`. */
  kick(speed = 4, target: Vec = RECEPTION) {
    const start = this.time;
    const run = kickedRun(DEFAULT_BALL_MODEL, speed);
    this.ball = (time) =>
      along(target, ballDistanceAfter(DEFAULT_BALL_MODEL, run, Math.max(0, time - start)));
  }

  /** A chip at 45 degrees that bounces on, and stops dead at `target`. */
  chip(groundSpeed = 3, target: Vec = RECEPTION) {
    const start = this.time;
    const { firstBounceKeep, laterBounceKeep, verticalKeep } = DEFAULT_BALL_MODEL;
    this.ball = (time) => {
      let left = time - start, speed = groundSpeed, climb = groundSpeed, covered = 0;
      for (let hop = 0; climb > 0.5 && left > 2 * climb / GRAVITY; hop++) {
        covered += speed * 2 * climb / GRAVITY;
        left -= 2 * climb / GRAVITY;
        speed *= hop === 0 ? firstBounceKeep : laterBounceKeep;
        climb *= verticalKeep;
      }
      const height = Math.max(0, (climb - GRAVITY * left / 2) * left);
      return { ...along(target, covered + speed * left), height };
    };
  }

  #frame(): DetectionFrame {
    const blur = <Seen extends Vec>(seen: Seen) => ({
      ...seen,
      x: seen.x + this.#random.normal(NOISE),
      y: seen.y + this.#random.normal(NOISE),
      confidence: 0.8,
    });
    const team = (colour: Colour) =>
      [...this.robots[colour]].map(([id, pose]) => blur({ id, ...pose(this.time) }));
    const ball = this.ball(this.time);
    const shown = ball && lerp(CAMERA, ball, CAMERA.height / (CAMERA.height - (ball.height ?? 0)));
    return {
      camera: 0,
      frameNumber: this.#frames++,
      captured: this.time - EPOCH,
      sent: this.time - EPOCH,
      balls: [
        ...this.falseBalls.map((place) => ({ ...blur(place), confidence: 1 })),
        ...(shown ? [blur(shown)] : []),
      ],
      yellow: team("yellow"),
      blue: team("blue"),
    };
  }
}

function along(target: Vec, covered: number): Vec {
  return lerp(
    SPOT,
    target,
    Math.min(1, covered / Math.hypot(target.x - SPOT.x, target.y - SPOT.y)),
  );
}
