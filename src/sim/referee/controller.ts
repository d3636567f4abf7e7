/** The game controller: the state of the match, and the referee packets that announce it. */
import { Buffer } from "node:buffer";
import { clamp, type Vec } from "../../core/vec.ts";
import { turnPoint } from "../../game/attack_frame.ts";
import type { Colour } from "../../game/colour.ts";
import { otherSide, type Side } from "../../game/pitch.ts";
import { RULES, rulesOn } from "../../game/rulebook.ts";
import type { Phase, Restart, Stage } from "../../game/state.ts";
import { LOOPBACK } from "../../league/address.ts";
import type { CommandKind, Datagram, RefereeCommand, TeamInfo } from "../../league/messages.ts";
import { encodeReferee } from "../../league/packets/referee.ts";
import { encodeGameEvent, type GameEvent } from "../../league/packets/referee_record.ts";
import { type Robot, STEP } from "../physics/bodies.ts";
import type { Physics } from "../physics/physics.ts";

// Measured: in the league's game controller
/** Seconds between referee packets. */
export const CONTROLLER_CYCLE = 0.025;

// Tuning
export const KEEPER_ID = 0;

// Limits
/** Game events that a packet repeats, so that it stays small. */
const MOST_REPEATED = 16;

export class TeamSheet {
  score = 0;
  redCards = 0;
  /** Playing time left on each. */
  yellowCards: number[] = [];
  /** Fewer than the full team in a shoot-out. */
  mostRobots = Infinity;
  #fouls = 0;
  /** Playing time left to take a robot off, for each new card. */
  #removals: number[] = [];

  constructor(readonly name: string, readonly fullSize: number) {}

  get maxRobots(): number {
    return clamp(this.fullSize - this.redCards - this.yellowCards.length, 1, this.mostRobots);
  }

  /** Includes those that it still has time to take off. */
  get toleratedRobots(): number {
    return this.maxRobots + this.#removals.length;
  }

  addFoul(): void {
    if (++this.#fouls % RULES.cards.foulsEach !== 0) return;
    this.#removals.push(RULES.cards.removalTime);
    if (this.yellowCards.length < RULES.cards.mostYellow) {
      this.yellowCards.push(RULES.cards.yellowTime);
    } else this.redCards++;
  }

  pardon(): void {
    this.redCards = 0;
    this.yellowCards = [];
    this.#removals = [];
  }

  serveCards(time: number): void {
    if (this.yellowCards.length === 0 && this.#removals.length === 0) return;
    const serve = (times: number[]): number[] =>
      times.map((left) => left - time).filter((left) => left > 0);
    this.yellowCards = serve(this.yellowCards);
    this.#removals = serve(this.#removals);
  }

  info(): TeamInfo {
    const { name, score, redCards, yellowCards, maxRobots } = this;
    return { name, score, keeper: KEEPER_ID, redCards, yellowCardTimes: yellowCards, maxRobots };
  }
}

export class Controller {
  phase: Phase = "halt";
  /** The team that kicks, places or takes the timeout. */
  team: Colour | null = null;
  /** When the last command was given. */
  since: number;
  /** How play is to resume, and where; both null while it runs. */
  next: RefereeCommand | null = null;
  spot: Vec | null = null;
  /** When the time for the present kick or placement runs out. */
  deadline: number | null = null;
  /** The kick that began this spell of play; null in a stoppage and after a force start. */
  kick: Pick<Restart, "kind" | "spot" | "taken"> | null = null;
  /** The robot that took the kick, until another has touched the ball. */
  barred: Robot | null = null;
  stage: Stage = "firstHalfPre";
  /** Playing time left in the half; null outside one. */
  timeLeft: number | null = null;
  /** Seconds; an event may set another time than its division's. */
  freeKickTime: number;
  #command: RefereeCommand = { kind: "halt", team: null };
  #commandCounter = 0;
  #blueSide: Side;
  #nextPacket: number;
  /** Encoded game events: those sent since play last resumed, and those yet to be sent. */
  #repeated: Uint8Array[] = [];
  readonly #unsent: Uint8Array[] = [];
  #eventCount = 0;
  readonly #physics: Physics;

  constructor(
    physics: Physics,
    readonly sheets: Readonly<Record<Colour, TeamSheet>>,
    blueSide: Side,
  ) {
    this.#physics = physics;
    this.#blueSide = blueSide;
    this.freeKickTime = rulesOn(physics.field).freeKickTime;
    this.since = this.#nextPacket = physics.time;
  }

  /** Whether the match clock runs. */
  get running(): boolean {
    const { phase } = this;
    return phase === "play" || phase === "freeKick" || phase === "kickoff" || phase === "penalty";
  }

  /** Where this team's own goal is. */
  side(colour: Colour): Side {
    return colour === "blue" ? this.#blueSide : otherSide(this.#blueSide);
  }

  /** Between vision's frame and this team's attack frame, in either direction. */
  turnFor(colour: Colour, point: Vec): Vec {
    return turnPoint(point, this.side(colour) === 1);
  }

  changeSides(): void {
    this.#blueSide = otherSide(this.#blueSide);
  }

  issue(kind: Exclude<CommandKind, "unknown">, team: Colour | null = null): void {
    this.#command = { kind, team };
    this.#commandCounter++;
    this.since = this.#physics.time;
    this.deadline = this.barred = null;
    if (kind === "normalStart") {
      this.phase = this.phase === "preparePenalty" ? "penalty" : "kickoff";
    } else {
      this.phase = kind === "forceStart" ? "play" : kind === "goal" ? "halt" : kind;
      this.team = team;
    }
    if (this.running) {
      this.next = this.spot = null;
      this.#repeated = [];
    }
    const { phase } = this;
    const { x, y } = this.#physics.ball;
    const kicks = phase === "freeKick" || phase === "kickoff" || phase === "penalty";
    this.kick = kicks ? { kind: phase, spot: { x, y }, taken: null } : null;
  }

  /** Tells both teams of a foul or a goal. */
  report(event: Pick<GameEvent, "kind" | "team"> & Partial<GameEvent>): void {
    const [created, id] = [this.#physics.time, `${++this.#eventCount}`];
    this.#unsent.push(encodeGameEvent({ robot: null, reason: null, ...event, created, id }));
  }

  /** Runs the clocks for one step, and appends a packet if one is due. */
  step(arrived: Datagram[]): void {
    if (this.running) {
      if (this.timeLeft !== null) this.timeLeft -= STEP;
      this.sheets.yellow.serveCards(STEP);
      this.sheets.blue.serveCards(STEP);
    }
    const { time } = this.#physics;
    if (time < this.#nextPacket) return;
    this.#nextPacket += CONTROLLER_CYCLE;
    const state = encodeReferee({
      sent: time,
      source: "forestall-emulator",
      stage: this.stage,
      stageTimeLeft: this.timeLeft,
      command: this.#command,
      commandCounter: this.#commandCounter,
      commandIssued: this.since,
      nextCommand: this.next,
      designatedPosition: this.spot,
      actionTimeLeft: this.deadline === null ? null : this.deadline - time,
      blueOnPositiveHalf: this.#blueSide === 1,
      yellow: this.sheets.yellow.info(),
      blue: this.sheets.blue.info(),
    });
    const events = [...this.#repeated, ...this.#unsent.splice(0)];
    this.#repeated = events.slice(-MOST_REPEATED);
    const bytes = events.length === 0 ? state : new Uint8Array(Buffer.concat([state, ...events]));
    arrived.push({ stream: "referee", bytes, received: time, sender: LOOPBACK });
  }
}
