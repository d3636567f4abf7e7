/** What a sparring session adds up to. It is plain data, and is what `spar --json` prints. */
import { confidenceInterval, sum } from "../../core/statistics.ts";
import type { Division } from "../../game/field.ts";
import type { Phase } from "../../game/state.ts";
import type { Conditions } from "../../sim/conditions.ts";
import type { ScriptedKick } from "../../sim/kick_record.ts";
import { FOUL_KINDS, type FoulKind } from "../../sim/referee/fouls.ts";
import type { SparMatchResult } from "./spar_match.ts";
import type { SparRecording } from "./spar_recorder.ts";

export interface LoggedFoul {
  /** Of the match, which it repeats. */
  readonly seed: number;
  /** Seconds since that match began. */
  readonly time: number;
  readonly kind: FoulKind;
  readonly robot: number;
  readonly place: readonly [number, number];
  readonly phase: Phase;
  readonly sinceCommand: number;
  readonly detail: string;
}

/** The opponent's first passes from free kicks. Those that nobody touched count against us. */
export interface PassTally {
  readonly attempts: number;
  readonly intercepted: number;
  readonly received: number;
  /** Null with no attempts. */
  readonly rate: number | null;
  /** The 95% interval of the rate. */
  readonly interval: readonly [number, number];
}

export interface SparResult {
  readonly division: Division;
  /** A built-in opponent's name, or a policy's file. */
  readonly opponent: string;
  /** 0 for free-kick trials. */
  readonly matches: number;
  readonly goalsFor: number;
  readonly goalsAgainst: number;
  /** Ours, like `foulLog` and `placements`. */
  readonly fouls: Readonly<Record<FoulKind, number>>;
  readonly wins: number;
  readonly scores: readonly { seed: number; goalsFor: number; goalsAgainst: number }[];
  /** Of drawn matches, where they were asked for. `wins`, `scores` and the goals leave them out. */
  readonly shootouts: SparResult["scores"];
  readonly placements: { readonly attempts: number; readonly successes: number };
  readonly passes: { readonly repeated: PassTally; readonly oneOff: PassTally };
  readonly foulLog: readonly LoggedFoul[];
  /** Of each match, or of each playbook in the trials. */
  readonly conditions: readonly (Conditions & { readonly seed: number })[];
  /** Stoppages included, scouting not. */
  readonly emulatedSeconds: number;
  /** The first failure of the policy, as a sentence. */
  readonly fault: string | null;
  /** The same for the opponent's policy. */
  readonly opponentFault: string | null;
  /** The first drawing, value or role of our policy's that could not be shown, as a sentence. */
  readonly drawingFlaw: string | null;
  /** Of each match, or of each playbook in the trials; empty unless they were asked for. */
  readonly recordings: readonly (SparRecording & { readonly seed: number })[];
}

function tally(kicks: readonly ScriptedKick[]): PassTally {
  const count = (outcome: ScriptedKick["outcome"]): number =>
    kicks.filter((kick) => kick.outcome === outcome).length;
  const attempts = kicks.length;
  const intercepted = count("intercepted");
  return {
    attempts,
    intercepted,
    received: count("received"),
    rate: attempts === 0 ? null : intercepted / attempts,
    interval: confidenceInterval(intercepted, attempts),
  };
}

function ourFouls({ seed, colour, startTime, fouls }: SparMatchResult): LoggedFoul[] {
  return fouls.filter((foul) => foul.colour === colour).map((foul) => {
    const { kind, robot, place, phase, sinceCommand, detail } = foul;
    const time = foul.time - startTime;
    return { seed, time, kind, robot, place: [place.x, place.y], phase, sinceCommand, detail };
  });
}

export function summarise(
  session: Pick<SparResult, "division" | "opponent"> & { readonly trials: boolean },
  matches: readonly SparMatchResult[],
): SparResult {
  const { division, opponent, trials } = session;
  const scores = (trials ? [] : matches).map(({ seed, goalsFor, goalsAgainst }) => ({
    seed,
    goalsFor,
    goalsAgainst,
  }));
  const foulLog = matches.flatMap(ourFouls);
  const counts = FOUL_KINDS.map((kind) => [kind, foulLog.filter((f) => f.kind === kind).length]);
  const placements = matches.flatMap((match) =>
    match.placements.filter(({ colour }) => colour === match.colour)
  );
  const kicks = matches.flatMap((match) => match.freeKicks);
  return {
    division,
    opponent,
    matches: scores.length,
    goalsFor: sum(scores.map((score) => score.goalsFor)),
    goalsAgainst: sum(scores.map((score) => score.goalsAgainst)),
    fouls: Object.fromEntries(counts),
    wins: scores.filter((score) => score.goalsFor > score.goalsAgainst).length,
    scores,
    shootouts: matches.flatMap(({ seed, shootout }) => shootout ? [{ seed, ...shootout }] : []),
    placements: {
      attempts: placements.length,
      successes: placements.filter((placement) => placement.succeeded).length,
    },
    passes: {
      repeated: tally(kicks.filter(({ play }) => play !== null)),
      oneOff: tally(kicks.filter(({ play }) => play === null)),
    },
    foulLog,
    conditions: matches.map(({ seed, conditions }) => ({ seed, ...conditions })),
    emulatedSeconds: sum(matches.map((match) => match.duration)),
    fault: matches.find((match) => match.fault !== null)?.fault ?? null,
    opponentFault: matches.find((match) => match.opponentFault !== null)?.opponentFault ?? null,
    drawingFlaw: matches.find((match) => match.drawingFlaw !== null)?.drawingFlaw ?? null,
    recordings: matches.flatMap(({ seed, recording }) => recording ? [{ seed, ...recording }] : []),
  };
}
