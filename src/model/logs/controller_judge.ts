/**
 * Tells a log's own game controller from one of another field, which a shared network lets in. The
 * ball runs when its own controller says so, and pays no heed to the other.
 */
import { sameName } from "../../core/names.ts";
import { sum } from "../../core/statistics.ts";
import { norm } from "../../core/vec.ts";
import type { Phase, WorldState } from "../../game/state.ts";
import type { Datagram } from "../../league/messages.ts";
import { refereeIn } from "../../league/packets/referee.ts";
import { phaseAfter } from "../../world/referee/game_tracker.ts";
import { UNNAMED } from "../../world/referee/referees.ts";

export interface HeardTeams {
  /** Those whose match the log's vision may show. */
  readonly here: readonly string[];
  /** Those whose controller fits the ball clearly worse than another that was heard beside it. */
  readonly elsewhere: readonly string[];
}

/** One match, as its controller tells it. */
interface Fixture {
  readonly teams: readonly string[];
  /** Whether play was on, by time slot. */
  readonly playing: Map<number, boolean>;
}

const PLAYING: readonly Phase[] = ["play", "freeKick"];

// Tuning
const SLOTS_A_SECOND = 4;
/** In m/s. */
const RUNNING_BALL = 0.5;
/** Slots before a match's first play and after its last that count as its own. */
const MARGIN = 10 * SLOTS_A_SECOND;
/** Slots that one controller may share with itself when a team is renamed. */
const HANDOVER = 2;
/** A controller loses with less than this share of another's fit, if that fit is above chance. */
const LOSING_SHARE = 0.6;
const LEAST_FIT = 2;

// Limits
/** Only those that were heard the longest are weighed. */
const MOST_FIXTURES = 16;

function slotOf(time: number): number {
  return Math.floor(time * SLOTS_A_SECOND);
}

/** The slots of the match itself, without a long idle time before or after. None if it never ran. */
function matchSlots({ playing }: Fixture): number[] {
  const slots = [...playing.keys()];
  const first = slots.findIndex((slot) => playing.get(slot));
  const last = slots.findLastIndex((slot) => playing.get(slot));
  return first < 0 ? [] : slots.slice(Math.max(0, first - MARGIN), last + MARGIN + 1);
}

function runsBeside(fixture: Fixture, other: Fixture): boolean {
  return other !== fixture &&
    [...fixture.playing].filter(([slot, on]) => on && other.playing.has(slot)).length > HANDOVER;
}

function namesOf(fixtures: readonly Fixture[]): string[] {
  const names = fixtures.flatMap(({ teams }) => teams).filter((name) => !UNNAMED.includes(name));
  return names.filter((name, at) => names.findIndex((other) => sameName(other, name)) === at);
}

export class ControllerJudge {
  readonly #fixtures = new Map<string, Fixture>();
  /** Whether the ball ran, in the slots in which it was seen. */
  readonly #ballRunning = new Map<number, boolean>();

  hear(datagram: Datagram): void {
    const packet = refereeIn(datagram);
    if (packet === null) return;
    const teams = [packet.yellow.name, packet.blue.name].sort();
    const fixture = this.#fixtures
      .getOrInsertComputed(teams.join("\n"), () => ({ teams, playing: new Map() }));
    const phase = phaseAfter(packet.command.kind, "play");
    fixture.playing.set(slotOf(datagram.received), PLAYING.includes(phase));
  }

  see({ ball }: WorldState): void {
    if (ball === null) return;
    const { lastSeen, velocity } = ball;
    this.#ballRunning.set(slotOf(lastSeen), norm(velocity.x, velocity.y) > RUNNING_BALL);
  }

  /** Null where no match ran beside another controller. One that never ran counts for neither. */
  teams(): HeardTeams | null {
    const all = [...this.#fixtures.values()].sort((a, b) => b.playing.size - a.playing.size)
      .slice(0, MOST_FIXTURES);
    const running = all.filter((fixture) => matchSlots(fixture).length > 0);
    if (!running.some((fixture) => all.some((other) => runsBeside(fixture, other)))) return null;
    const beaten = running.filter((fixture) => {
      const slots = matchSlots(fixture), own = this.#fit(fixture, slots);
      return running.filter((other) => other !== fixture).map((other) => this.#fit(other, slots))
        .some((fit) => fit >= LEAST_FIT && own < LOSING_SHARE * fit);
    });
    const here = namesOf(running.filter((fixture) => !beaten.includes(fixture)));
    const elsewhere = namesOf(beaten).filter((name) => !here.some((own) => sameName(own, name)));
    return { here, elsewhere };
  }

  /** In how many more of these slots the ball ran during play than chance would have it. */
  #fit({ playing }: Fixture, slots: readonly number[]): number {
    const ran = (slot: number): number => Number(this.#ballRunning.get(slot));
    const shared = slots.filter((slot) => playing.has(slot) && this.#ballRunning.has(slot));
    const chance = sum(shared.map(ran)) / shared.length;
    return sum(shared.filter((slot) => playing.get(slot)).map((slot) => ran(slot) - chance));
  }
}
