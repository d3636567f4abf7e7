/** Chooses one game controller among those that are heard, and drops stragglers. */
import { matchWords, sameName } from "../../core/names.ts";
import type { RefereePacket } from "../../league/messages.ts";
import { phaseAfter } from "./game_tracker.ts";
import { type Ruling, satisfies } from "./strictness.ts";

// Tuning
/** Seconds of silence after which a controller is gone, as for the league's own recorder. */
const SILENCE = 0.5;
/** Seconds for which a silent controller is still listed. */
const MEMORY = 5;
/** A controller with no identifier is known by its counter, which moves by at most this. */
const COUNTER_STEP = 8;
/** Seconds by which a reordered packet may trail; a longer step back is a clock being set. */
const REORDER_WINDOW = 0.25;
/** What the controller calls a team until the operator names it. */
export const UNNAMED: readonly string[] = ["", "Unknown"];

// Limits
const MOST_SOURCES = 16;

export interface RefereeSource {
  packet: RefereePacket;
  sender: string | null;
  readonly first: number;
  heard: number;
  /** The controller's time in the first packet with the present counter. */
  counted: number;
  /** Since when only older packets than the newest have come; null after a new one. */
  lateSince: number | null;
  namesUs: boolean;
  /** Whether it has ever given a command other than HALT. */
  hasRun: boolean;
}

function counterStep(source: RefereeSource, packet: RefereePacket): number {
  return (packet.commandCounter - source.packet.commandCounter) | 0;
}

function sameTeams(a: RefereePacket, b: RefereePacket): boolean {
  return (a.yellow.name === b.yellow.name && a.blue.name === b.blue.name) ||
    (a.yellow.name === b.blue.name && a.blue.name === b.yellow.name);
}

/** Whether two controllers of one match agree on the teams' colours and sides. */
export function sameSeats(a: RefereePacket, b: RefereePacket): boolean {
  const side = a.blueOnPositiveHalf ?? b.blueOnPositiveHalf;
  const sameColours = sameName(a.yellow.name, b.yellow.name) || sameName(a.blue.name, b.blue.name);
  return sameColours && side === (b.blueOnPositiveHalf ?? side);
}

export function sameCommand({ command: a }: RefereePacket, { command: b }: RefereePacket): boolean {
  return a.kind === b.kind && a.team === b.team;
}

/** Whether a team that obeys `before` also obeys `packet`. */
function asksNoMore(packet: RefereePacket, before: RefereePacket): boolean {
  const ruling = ({ command: { kind, team } }: RefereePacket): Ruling => (
    { phase: phaseAfter(kind, "play"), team }
  );
  return satisfies(ruling(before), ruling(packet));
}

/** Whether a packet with no identifier fits into this controller's run of commands. */
function couldHaveSent(source: RefereeSource, packet: RefereePacket): boolean {
  const before = source.packet;
  if (before.source !== null || !sameTeams(before, packet) || !sameSeats(before, packet)) {
    return false;
  }
  const step = counterStep(source, packet);
  if (step < 0) {
    // A stricter command, too old for a straggler, may be from a controller whose clock is behind.
    const overdue = before.sent - packet.sent > REORDER_WINDOW;
    return packet.sent <= source.counted && (!overdue || asksNoMore(packet, before));
  }
  if (step === 0) {
    // A goal is announced for one packet, and the real command follows under the same counter.
    const kinds = [before.command.kind, packet.command.kind];
    return sameCommand(before, packet) || kinds.includes("goal");
  }
  // A new command was issued after the last packet. Another controller's is older.
  return packet.commandIssued === before.commandIssued ||
    packet.commandIssued > before.sent - REORDER_WINDOW;
}

function isHalt({ command }: RefereePacket): boolean {
  return command.kind === "halt" || command.kind === "unknown";
}

export class Referees {
  followed: RefereeSource | null = null;
  /** Copies, as from several interfaces, and stragglers. */
  repeats = 0;
  readonly #team: string | null;
  #sources: RefereeSource[] = [];

  /** With no team, as in a log, any controller that names a team is preferred. */
  constructor(team: string | null) {
    this.#team = team;
  }

  /** Returns the packet's controller; null for a straggler. */
  hear(packet: RefereePacket, sender: string | null, received: number): RefereeSource | null {
    let source = this.#sourceOf(packet);
    if (source === undefined) {
      const times = { first: received, heard: received, counted: packet.sent, lateSince: null };
      source = { packet, sender, ...times, namesUs: this.#namesUs(packet), hasRun: false };
      this.#admit(source, received);
    } else if (!this.#update(source, packet, sender, received)) {
      this.repeats++;
      return null;
    }
    source.hasRun ||= !isHalt(packet);
    if (this.#outranks(source, received)) this.followed = source;
    return source;
  }

  /** Whether another controller of our match is sending alongside the followed one. */
  inConflict(now: number): boolean {
    return this.#sources.some((source) => this.#isRival(source, now) && this.overlaps(source));
  }

  /** Controllers of other matches that are heard and not followed. */
  ignored(now: number): RefereeSource[] {
    return this.#sources.filter((source) =>
      now - source.heard < SILENCE &&
      (this.#isOtherMatch(source) || (this.overlaps(source) && !this.#isRival(source, now)))
    );
  }

  /** The other controllers of our match that are being heard. */
  rivals(now: number): RefereeSource[] {
    if (this.#sources.length < 2) return [];
    return this.#sources.filter((source) => this.#isRival(source, now));
  }

  /** False for a controller that only came after the followed one, as in a restart. */
  overlaps(source: RefereeSource): boolean {
    const { followed } = this;
    return followed !== null && source !== followed && followed.heard > source.first &&
      source.heard > followed.first;
  }

  recent(now: number): RefereeSource[] {
    return this.#sources.filter((source) => now - source.heard < MEMORY);
  }

  /** Forgets every controller, after the receive clock has stepped back. */
  rewind(): void {
    this.#sources = [];
    this.followed = null;
  }

  #namesUs({ yellow, blue }: RefereePacket): boolean {
    const names = [yellow.name, blue.name];
    return this.#team === null
      ? names.some((name) => !UNNAMED.includes(name))
      : matchWords(this.#team, names).length > 0;
  }

  #isRival(source: RefereeSource, now: number): boolean {
    const { followed } = this;
    return followed !== null && source !== followed && now - source.heard < SILENCE &&
      source.namesUs === followed.namesUs &&
      ((this.#team !== null && source.namesUs) || sameTeams(source.packet, followed.packet));
  }

  /**
   * When our controller falls silent the robots must stop, and not obey the next field's. One that
   * starts well after ours has gone belongs to the next match.
   */
  #isOtherMatch(source: RefereeSource): boolean {
    const { followed } = this;
    return this.#team !== null && followed !== null && followed.namesUs && !source.namesUs &&
      source.first < followed.heard + MEMORY;
  }

  #outranks(source: RefereeSource, now: number): boolean {
    const { followed } = this;
    if (followed === null) return true;
    if (this.#isOtherMatch(source)) return false;
    if (now - followed.heard >= SILENCE) return true;
    if (source.namesUs !== followed.namesUs) return source.namesUs;
    // In a log that holds two matches' controllers, one that runs beats one that lies idle.
    return !this.#isRival(source, now) && !followed.hasRun && source.hasRun;
  }

  #sourceOf(packet: RefereePacket): RefereeSource | undefined {
    if (packet.source !== null) {
      return this.#sources.find((source) => source.packet.source === packet.source);
    }
    // A log keeps no sender, and one controller sends from several, so only the content can tell.
    let nearest: RefereeSource | undefined;
    let fewest = COUNTER_STEP + 1;
    for (const source of this.#sources) {
      const steps = Math.abs(counterStep(source, packet));
      if (steps < fewest && couldHaveSent(source, packet)) {
        fewest = steps;
        nearest = source;
      }
    }
    return nearest;
  }

  #admit(source: RefereeSource, now: number): void {
    const kept = this.recent(now).filter((other) => other !== this.followed)
      .sort((a, b) => Number(b.namesUs) - Number(a.namesUs) || b.heard - a.heard);
    this.#sources = [source, ...kept.slice(0, MOST_SOURCES)];
    if (this.followed !== null) this.#sources.push(this.followed);
  }

  #update(source: RefereeSource, packet: RefereePacket, from: string | null, now: number): boolean {
    const before = source.packet;
    const step = counterStep(source, packet);
    const trail = before.sent - packet.sent;
    const late = step < 0 ? trail >= 0 : step === 0 && trail > 0 && trail < REORDER_WINDOW;
    // Only a lasting run of old packets is believed: that is a recording being played again.
    if (late && now - (source.lateSince ??= now) < SILENCE) return false;
    source.lateSince = null;
    if (step === 0 && trail === 0) this.repeats++;
    if (step !== 0) source.counted = packet.sent;
    if (!sameTeams(before, packet)) source.namesUs = this.#namesUs(packet);
    source.packet = packet;
    source.sender = from;
    source.heard = now;
    return true;
  }
}
