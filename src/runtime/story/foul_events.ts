/** Fouls and cards, each once, although the controller repeats them until play resumes. */
import type { GameEvent, GameEventKind } from "../../league/packets/referee_record.ts";
import { type Bulletin, LARGEST_JUMP, PARTIES, type Party } from "./controllers.ts";
import type { FoulEvent } from "./events.ts";
import type { RecentTicks } from "./recent_ticks.ts";

// Tuning
/** Seconds within which two controllers, or an event and a counter, tell of one foul. */
const SAME_FOUL = 1;
/** Seconds by which an event may be older than its first packet, as after a gap. */
const OLDEST_EVENT = 600;

const OFFENCE_WORDS: Readonly<Record<Exclude<GameEventKind, "goal">, string>> = {
  placementFailed: "the ball did not reach its spot in time",
  invalidGoal: "it broke a rule",
  indirectGoal: "it came straight from an indirect free kick",
  chippedGoal: "the ball was chipped",
  kickTimeout: "did not kick in time",
  keeperHeldBall: "kept the ball in the defence area",
  doubleTouch: "double touch",
  touchInTheirArea: "touched the ball in the other team's defence area",
  contactInTheirArea: "touched a robot in the other team's defence area",
  dribbling: "dribbled too far",
  ballSpeed: "kicked the ball too fast",
  nearTheirArea: "too near the other team's defence area",
  placementInterference: "in the way of a ball placement",
  drawnCrash: "crash, with both at fault",
  crash: "crash",
  pushing: "pushing",
  holding: "held the ball",
  tippedOver: "tipped over",
  stopSpeed: "too fast in a stop",
  nearBall: "too near the ball",
  partlyInOwnArea: "touched the ball while partly in its own defence area",
  touchInOwnArea: "touched the ball in its own defence area",
  minorMisconduct: "unsporting behaviour",
  majorMisconduct: "grave unsporting behaviour",
  tooManyRobots: "too many robots",
  overTheWall: "kicked the ball over the wall",
  droppedParts: "dropped parts",
  tooManySubstitutions: "too many substitutions",
};

/** Every other offence is a foul. */
const RULINGS: Readonly<Partial<Record<GameEventKind, FoulEvent["ruling"]>>> = {
  placementFailed: "failedPlacement",
  invalidGoal: "noGoal",
  indirectGoal: "noGoal",
  chippedGoal: "noGoal",
};

const OPENINGS: Readonly<Record<FoulEvent["ruling"], string>> = {
  foul: "Foul by",
  yellowCard: "Yellow card for",
  redCard: "Red card for",
  failedPlacement: "Failed placement by",
  noGoal: "No goal for",
};

const COUNTERS = [
  ["fouls", "foul"],
  ["yellowCards", "yellowCard"],
  ["redCards", "redCard"],
] as const;

interface Sanction extends Pick<FoulEvent, "time" | "ruling" | "robot"> {
  readonly party: Party;
  readonly why: string | null;
}

function keyOf({ id, created, kind, team, robot }: GameEvent): string {
  // The colours may be swapped while an event is still being sent.
  const isNamed = (id ?? created) !== null && kind !== "drawnCrash";
  return `${id} ${created} ${kind} ${robot} ${isNamed ? "" : team}`;
}

export class FoulEvents {
  readonly #recent: RecentTicks;
  readonly #tell: (event: FoulEvent) => void;
  /** Events that have a name or a time. A packet that grows too large leaves them out for a while. */
  readonly #known = new Set<string>();
  /** The latest sanctions, and who told of them. */
  #told: (Pick<Bulletin, "source" | "received"> & Sanction)[] = [];

  constructor(recent: RecentTicks, tell: (event: FoulEvent) => void) {
    this.#recent = recent;
    this.#tell = tell;
  }

  hear(bulletin: Bulletin): void {
    const { received, fixture, now, before } = bulletin;
    if (before === null) this.#known.clear();
    const fresh = this.#freshEvents(bulletin);
    // What the first packet holds happened before the log began.
    if (before === null) return;
    for (const { kind, team, robot, reason, created } of fresh) {
      if (kind === "goal") continue;
      const age = bulletin.sent - (created ?? Infinity), ruling = RULINGS[kind] ?? "foul";
      this.#note(bulletin, {
        time: received - (age > 0 && age < OLDEST_EVENT ? age : 0),
        party: team === fixture.colour ? "ours" : "theirs",
        ruling,
        // The robot that kicked a goal need not be of the team that it was for.
        robot: ruling === "noGoal" ? null : robot,
        why: OFFENCE_WORDS[kind] + (reason ? ` (${reason})` : ""),
      });
    }
    for (const party of PARTIES) {
      for (const [counter, ruling] of COUNTERS) {
        const rise = now[party][counter] - before[party][counter];
        if (rise <= 0 || rise > LARGEST_JUMP) continue;
        const explained = this.#lately(received)
          .filter((told) => told.party === party && told.ruling === ruling && told.why !== null);
        for (let left = rise - explained.length; left > 0; left--) {
          this.#note(bulletin, { time: received, party, ruling, robot: null, why: null });
        }
      }
    }
  }

  #freshEvents({ now, before }: Bulletin): GameEvent[] {
    if (now.events.length === 0) return [];
    const repeated = before?.events.map(keyOf) ?? [];
    return now.events.filter((event) => {
      const key = keyOf(event), at = repeated.indexOf(key);
      if (at >= 0) repeated.splice(at, 1);
      if (at >= 0 || this.#known.has(key)) return false;
      if ((event.id ?? event.created) !== null) this.#known.add(key);
      return true;
    });
  }

  #lately(now: number): (Pick<Bulletin, "source"> & Sanction)[] {
    return this.#told = this.#told.filter(({ received }) => Math.abs(now - received) < SAME_FOUL);
  }

  #note({ source, received, fixture }: Bulletin, sanction: Sanction): void {
    const { time, party, ruling, robot, why } = sanction;
    const isEcho = this.#lately(received).some((told) =>
      told.source !== source && told.party === party && told.ruling === ruling && told.why === why
    );
    if (isEcho) return;
    this.#told.push({ ...sanction, source, received });
    const who = fixture.names[party] + (robot === null ? "" : ` robot ${robot}`);
    this.#tell({
      kind: "foul",
      time,
      from: this.#recent.setUpOf(time),
      until: time,
      ours: party === "ours",
      text: `${OPENINGS[ruling]} ${who}${why ? `: ${why}` : ""}.`,
      ruling,
      robot,
      cancels: null,
    });
  }
}
