/** What is wrong with each of our robots. Vision shows some of it, and only a journal the rest. */
import { isWithinLines } from "../../game/pitch.ts";
import { isHalted } from "../../game/state.ts";
import type { Trouble } from "../../team/guards/troubles.ts";
import type { Battery } from "../batteries.ts";
import type { Tick } from "../pipeline.ts";
import type { JournalTick } from "../recording/journal.ts";
import { REPORT_LIFE } from "../robot_reports.ts";
import type { FaultKind, Symptom } from "./spells.ts";
import { StuckRobots } from "./stuck_robots.ts";

// Tuning
/** Seconds between looks at the robots. */
export const SURVEY_PERIOD = 0.25;
/** Seconds for which a robot must have been seen, so that a false detection is not missed later. */
const ESTABLISHED = 2;
/** Seconds out of sight. It is longer than a dead camera takes to show. */
const VANISHED = 1.5;
const FAILURE: FaultKind = { cause: "robot", least: 0, pause: 15 };
/** A battery sags under load, and recovers in each stoppage. */
const LOW_BATTERY: FaultKind = { cause: "robot", least: 2, pause: 120 };

const DISOBEYED = "did not follow its commands";
const TROUBLE_WORDS: Readonly<Partial<Record<Trouble["kind"], string>>> = {
  unresponsive: DISOBEYED,
  noKicker: "had a kicker that did not fire",
};

interface Presence {
  readonly first: number;
  seen: number;
  /** Whether it was last seen on the field, in play. Elsewhere people may lift it. */
  wasPlaying: boolean;
}

/** Only a journal can show these. One of an earlier release does so only if its replay is exact. */
export function troublesThen(
  { decision }: Tick,
  recorded: JournalTick | null,
): readonly Pick<Trouble, "kind" | "robots">[] {
  if (recorded === null) return [];
  return recorded.troubles.length > 0 ? recorded.troubles : decision?.troubles ?? [];
}

function symptom(robot: number, what: string, more: Partial<Symptom> = {}): Symptom {
  return { kind: FAILURE, robot, what: `Robot ${robot} ${what}`, ...more };
}

export class FailingRobots {
  readonly #presence = new Map<number, Presence>();
  /** When each robot last reported, or could not have. */
  readonly #reported = new Map<number, number>();
  readonly #stuck = new StuckRobots();
  #colour: Tick["colour"] = null;

  /** Call it in every tick. */
  hear(recorded: JournalTick | null): void {
    if (recorded === null) return;
    if (recorded.radioDown) this.#reported.clear();
    for (const { id } of recorded.feedback) this.#reported.set(id, recorded.time);
  }

  /** For when vision or the referee has failed, for which no robot is blamed. */
  lookAway(): void {
    this.#presence.clear();
    this.#stuck.forget();
  }

  *survey(
    tick: Tick,
    recorded: JournalTick | null,
    batteries: readonly Battery[],
  ): Generator<Symptom> {
    yield* this.#vanished(tick);
    if (recorded === null) return;
    const { world, colour } = tick, ours = colour ? world.robots[colour] : [];
    const troubles = troublesThen(tick, recorded);
    const explained = troubles.flatMap(({ kind, robots }) => kind === "noKicker" ? [] : robots);
    for (const { id, told, since } of this.#stuck.find(world, ours, recorded, SURVEY_PERIOD)) {
      if (explained.includes(id) || recorded.sentOff.includes(id)) continue;
      yield symptom(id, told ? DISOBEYED : "was kept standing while the others played", { since });
    }
    for (const { kind, robots } of troubles) {
      const what = TROUBLE_WORDS[kind];
      if (what) yield* robots.map((id) => symptom(id, what));
    }
    for (const id of recorded.noKicker) yield symptom(id, "was marked as having no kicker");
    for (const id of recorded.sentOff) yield symptom(id, "was sent off by the operator");
    for (const { id, volts, note } of batteries) {
      if (note !== "low") continue;
      const detail = `${volts.toFixed(1)} V at first`;
      yield symptom(id, "had a low battery", { kind: LOW_BATTERY, detail });
    }
    for (const [id, since] of this.#reported) {
      const presence = this.#presence.get(id);
      // One that is off the field may be switched off.
      if (!presence || recorded.time - presence.seen > VANISHED) this.#reported.delete(id);
      else if (recorded.time - since > REPORT_LIFE && presence.wasPlaying) {
        yield symptom(id, "sent no reports", { since });
      }
    }
  }

  *#vanished({ world, colour }: Tick): Generator<Symptom> {
    const { time, field, game: { phase, ballInPlay }, dark } = world;
    if (colour !== this.#colour || dark.length > 0) this.lookAway();
    if (isHalted(phase)) this.#presence.clear();
    this.#colour = colour;
    if (colour === null || field === null) return;
    for (const { id, position, lastSeen } of world.robots[colour]) {
      const presence = this.#presence.getOrInsert(id, {
        first: time,
        seen: time,
        wasPlaying: false,
      });
      presence.seen = lastSeen;
      presence.wasPlaying = ballInPlay && isWithinLines(field, position, 0);
    }
    for (const [id, { first, seen, wasPlaying }] of this.#presence) {
      if (time - seen < VANISHED) continue;
      if (!wasPlaying || seen - first < ESTABLISHED) this.#presence.delete(id);
      else yield symptom(id, "was missing from vision", { since: seen });
    }
  }
}
