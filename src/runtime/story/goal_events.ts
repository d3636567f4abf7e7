/** Goals, from the referee's score. Each waits until play has gone on, as it may be taken back. */
import { STAGES } from "../../game/state.ts";
import type { Tick } from "../pipeline.ts";
import { type Bulletin, LARGEST_JUMP, PARTIES, type Party, type Standing } from "./controllers.ts";
import type { FoulEvent, GoalEvent, KickEvent, Scoreline } from "./events.ts";
import { type Crossing, GoalLines } from "./goal_lines.ts";
import type { RecentTicks } from "./recent_ticks.ts";

// Tuning
/** Seconds of play after which a change of the score stands. */
const SETTLING = 1;
/** Seconds before the ball crosses the line by which a kick that scored may have ended. */
const DEFLECTION = { scorers: 1.5, defenders: 0.3 };
/** Seconds shown after a goal. */
const AFTERMATH = 0.5;

/** One step of a team's score, up or down. */
interface Change {
  readonly party: Party;
  readonly team: string;
  readonly up: boolean;
  readonly score: Scoreline;
  readonly shootout: boolean;
  readonly crossing: Crossing | null;
  readonly time: number;
  readonly from: number;
  /** Set once the opposite step has followed. */
  undone: boolean;
}

function scoreOf({ ours, theirs }: Standing): Scoreline {
  return { ours: ours.score, theirs: theirs.score };
}

function isNewMatch(before: Standing, now: Standing): boolean {
  return now.stage === STAGES[0] && before.stage !== now.stage &&
    now.ours.score + now.theirs.score === 0;
}

function scoringKick(kicks: readonly KickEvent[], ours: boolean, time: number): KickEvent | null {
  const last = (by: boolean, within: number): KickEvent | undefined =>
    kicks.findLast((kick) => kick.ours === by && kick.time < time && kick.until > time - within);
  return last(ours, DEFLECTION.scorers) ?? last(!ours, DEFLECTION.defenders) ?? null;
}

function goalInWords(change: Change, kick: KickEvent | null): string {
  const { party, team, score, shootout, crossing } = change;
  const how = kick === null
    ? crossing ? "" : ", which vision does not show"
    : kick.ours !== (party === "ours")
    ? `, off ${kick.team} robot ${kick.kicker}`
    : `, by robot ${kick.receiver ?? kick.kicker}`;
  return `${
    shootout ? "Shoot-out goal" : "Goal"
  } for ${team}${how}: ${score.ours}–${score.theirs}.`;
}

export class GoalEvents {
  /** Null until the referee has named our match. */
  score: Scoreline | null = null;
  readonly #recent: RecentTicks;
  readonly #kicks: readonly KickEvent[];
  readonly #tell: (event: GoalEvent | FoulEvent) => void;
  readonly #lines: GoalLines;
  #standing: GoalEvent[] = [];
  #pending: Change[] = [];
  /** Crossings for which a goal has been given. */
  readonly #claimed = new WeakSet<Crossing>();
  /** Seconds of play at the last change. */
  #changedAt = 0;

  /** `kicks` grows as the match goes on. */
  constructor(
    recent: RecentTicks,
    kicks: readonly KickEvent[],
    tell: (event: GoalEvent | FoulEvent) => void,
  ) {
    this.#recent = recent;
    this.#kicks = kicks;
    this.#tell = tell;
    this.#lines = new GoalLines(recent);
  }

  see(tick: Tick): void {
    this.#lines.see(tick);
    if (this.#pending.length > 0 && this.#lines.played - this.#changedAt > SETTLING) this.#settle();
  }

  hear(bulletin: Bulletin): void {
    const { before, now } = bulletin;
    if (before !== null && isNewMatch(before, now)) this.endMatch();
    const known = this.score;
    if (known === null || before === null) {
      // An idle second controller must not hide the goals that were on the board already.
      const sum = ({ ours, theirs }: Scoreline): number => ours + theirs;
      if (known === null || sum(scoreOf(now)) > sum(known)) this.score = scoreOf(now);
      return;
    }
    for (const party of PARTIES) {
      const { score } = now[party], step = score - before[party].score;
      if (Math.abs(step) > LARGEST_JUMP) this.score = scoreOf(now);
      else if (step > 0) this.#rise(bulletin, party, step);
      // A controller that starts afresh takes nothing back, and nor does one that was behind.
      else if (step < 0 && !bulletin.tookOver && before[party].score === this.score![party]) {
        while (this.score![party] > score) this.#change(bulletin, party, false);
      }
    }
  }

  endMatch(): void {
    this.#settle();
    this.#lines.forget();
    this.#standing = [];
    this.score = null;
  }

  /** At the end of the log. */
  finish(): void {
    this.#settle();
  }

  /** A second controller, or a restarted one, may only be catching up with the score. */
  #rise(bulletin: Bulletin, party: Party, step: number): void {
    const score = scoreOf(bulletin.now);
    const beyond = Math.min(step, score[party] - this.score![party]);
    const goals = Math.max(beyond, this.#unclaimed(party) ? 1 : 0);
    if (goals === 0) return;
    // Vision has shown a goal that this controller counts from a lower score, so that is the score.
    if (beyond < goals) this.score = score;
    this.score = { ...this.score!, [party]: score[party] - goals };
    for (let goal = 0; goal < goals; goal++) this.#change(bulletin, party, true);
  }

  #unclaimed(party: Party): Crossing | null {
    const crossing = this.#lines.open(party);
    return crossing && !this.#claimed.has(crossing) ? crossing : null;
  }

  #change({ received, fixture, now }: Bulletin, party: Party, up: boolean): void {
    const score = this.score = { ...this.score!, [party]: this.score![party] + (up ? 1 : -1) };
    this.#changedAt = this.#lines.played;
    const crossing = up ? this.#unclaimed(party) : null;
    const opposite = this.#pending.findLast((change) =>
      change.party === party && (change.undone ? change.up === up : change.up !== up)
    );
    if (opposite && !crossing) {
      opposite.undone = !opposite.undone;
      return;
    }
    if (crossing) this.#claimed.add(crossing);
    const { time, from } = crossing ?? (up ? this.#lines.lastPlay : null) ??
      { time: received, from: this.#recent.setUpOf(received) };
    const [team, shootout] = [fixture.names[party], now.stage === "shootout"];
    this.#pending.push({ party, team, up, score, shootout, crossing, time, from, undone: false });
  }

  #settle(): void {
    for (const change of this.#pending.splice(0)) {
      if (change.up && !change.undone) this.#award(change);
      // A score that was put right with no ball in the goal was a slip of the operator's hand.
      else if (change.up ? change.crossing : !change.undone) this.#takeBack(change);
    }
  }

  #award(change: Change): void {
    const { time, from, score, shootout, crossing } = change, ours = change.party === "ours";
    const kick = crossing && scoringKick(this.#kicks, ours, time);
    const goal: GoalEvent = {
      kind: "goal",
      time,
      from: kick?.from ?? from,
      until: time + AFTERMATH,
      ours,
      text: goalInWords(change, kick),
      score,
      seen: crossing !== null,
      kick: kick?.number ?? null,
      shootout,
    };
    this.#standing.push(goal);
    this.#tell(goal);
  }

  #takeBack({ party, team, up, time, from }: Change): void {
    const ours = party === "ours";
    const earlier = up ? undefined : this.#standing.findLast((goal) => goal.ours === ours);
    this.#standing = this.#standing.filter((goal) => goal !== earlier);
    this.#tell({
      kind: "foul",
      time,
      from,
      until: time + AFTERMATH,
      ours,
      text: `The referee took back a goal for ${team}.`,
      ruling: "noGoal",
      robot: null,
      cancels: earlier?.time ?? null,
    });
  }
}
