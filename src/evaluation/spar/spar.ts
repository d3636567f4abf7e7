/** Plays emulated matches, or free-kick trials, as fast as the processor allows. */
import { loadRehearsal } from "../../../hardware/emulated/rehearsal.ts";
import { printable, sameName } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import { DIVISION_FIELDS, sameFieldSize } from "../../game/field.ts";
import { DEFAULT_ROBOT_LIMITS, type RobotLimits } from "../../game/robot.ts";
import { DIVISION_RULES } from "../../game/rulebook.ts";
import {
  DEFAULT_EMULATOR_OPTIONS,
  EMULATED_OPPONENT,
  EMULATED_TEAM,
  type EmulatorOptions,
} from "../../sim/arena.ts";
import { type Conditions, drawConditions, NOMINAL_CONDITIONS } from "../../sim/conditions.ts";
import { hasPlaybook, type Opponent, opponentName } from "../../sim/opponents/opponents.ts";
import {
  loadAndPlay,
  loadsOwnCode,
  type PolicySource,
  type SparMatch,
  type SparMatchResult,
} from "./spar_match.ts";
import { checkRecordFolder } from "./spar_recorder.ts";
import { type SparResult, summarise } from "./spar_result.ts";
import { SparThread } from "./spar_worker.ts";

// Tuning
/** Free-kick trials move on to a new playbook after this many. */
const KICKS_PER_PLAYBOOK = 40;

// Limits
const LIMITS = { matches: 10_000, kicks: 100_000, halfLength: 3600, seed: 2 ** 31 };

export interface SparOptions
  extends
    Pick<EmulatorOptions, "division" | "robots" | "halfLength" | "shootout">,
    Omit<SparMatch, "emulator"> {
  readonly opponent: Opponent<PolicySource>;
  /** The first match's. Each later one, and each playbook in the trials, takes the next. */
  readonly seed: number;
  readonly matches: number;
  /** Plays this many of the opponent's free kicks in place of matches. */
  readonly kicks: number | null;
  /** Null for a new playbook with each seed. A given model fits only its own playbook. */
  readonly playbookSeed: number | null;
  /** Plays every match in the nominal conditions, in place of those that its seed draws. */
  readonly nominal: boolean;
  /** Seconds by which both teams' robots obey late, whatever the conditions say; or null. */
  readonly lag: number | null;
  /** The result does not depend on it. A policy that is no file stays on this thread, and keeps its state. */
  readonly threads: number;
  readonly onProgress: (done: number, total: number) => void;
}

// Tuning
export const DEFAULT_SPAR_OPTIONS: SparOptions = {
  seed: DEFAULT_EMULATOR_OPTIONS.seed,
  division: DEFAULT_EMULATOR_OPTIONS.division,
  opponent: DEFAULT_EMULATOR_OPTIONS.opponent,
  robots: DEFAULT_EMULATOR_OPTIONS.robots,
  halfLength: DEFAULT_EMULATOR_OPTIONS.halfLength,
  shootout: DEFAULT_EMULATOR_OPTIONS.shootout,
  matches: 1,
  kicks: null,
  playbookSeed: null,
  nominal: false,
  lag: null,
  model: "learn",
  forecasts: true,
  policy: null,
  threads: navigator.hardwareConcurrency,
  onProgress: () => {},
};

function checkWhole(what: string, value: number | null, least: number, most: number): void {
  if (value === null || (Number.isInteger(value) && value >= least && value <= most)) return;
  throw new Refusal(`${what} is ${value}; give a whole number from ${least} to ${most}.`);
}

function check(options: SparOptions): void {
  const { division, model, opponent } = options;
  checkWhole("The seed", options.seed, 0, LIMITS.seed);
  checkWhole("The playbook's seed", options.playbookSeed, 0, LIMITS.seed);
  checkWhole("The number of matches", options.matches, 1, LIMITS.matches);
  checkWhole("The number of free kicks", options.kicks, 1, LIMITS.kicks);
  checkWhole("The length of a half in seconds", options.halfLength, 1, LIMITS.halfLength);
  checkWhole(
    `The number of robots in Division ${division}`,
    options.robots,
    1,
    DIVISION_RULES[division].teamSize,
  );
  if (sameName(options.settings?.team ?? EMULATED_TEAM, EMULATED_OPPONENT)) {
    throw new Refusal(`${EMULATED_OPPONENT} is the emulated opponent's name; give us another.`);
  }
  if (options.kicks !== null && !hasPlaybook(opponent)) {
    throw new Refusal(
      `Free-kick trials need a playbook, and ${
        printable(opponentName(opponent))
      } has none; choose another opponent, or play matches.`,
    );
  }
  if (
    typeof model === "object" && model && !sameFieldSize(model.field, DIVISION_FIELDS[division])
  ) {
    throw new Refusal(
      `The model is not for a Division ${division} field; choose its own division.`,
    );
  }
}

function conditionsOf({ nominal, lag }: SparOptions, seed: number): Conditions {
  const conditions = nominal ? NOMINAL_CONDITIONS : drawConditions(seed);
  return lag === null ? conditions : { ...conditions, lag: { delay: lag, response: 0 } };
}

/** Our emulated robots can do all that the settings say of any of them, or they would overshoot. */
function abilitiesOf({ radio }: SparOptions): RobotLimits {
  const most = { ...DEFAULT_ROBOT_LIMITS };
  for (const name of Object.keys(most) as (keyof RobotLimits)[]) {
    for (const { limits } of radio?.profiles ?? []) {
      most[name] = Math.max(most[name], limits[name] ?? 0);
    }
  }
  return most;
}

function matchesOf(options: SparOptions): SparMatch[] {
  const { division, opponent, robots, halfLength, kicks } = options;
  const { model, forecasts, policy, radio, settings, record } = options;
  const ours = {
    team: settings?.team ?? EMULATED_TEAM,
    ourRobots: { limits: abilitiesOf(options) },
  };
  const length = kicks === null ? options.matches : Math.ceil(kicks / KICKS_PER_PLAYBOOK);
  return Array.from({ length }, (_, index) => {
    const seed = options.seed + index;
    const venue = { seed, playbookSeed: options.playbookSeed ?? seed, division, opponent, robots };
    const programme = kicks === null ? { halfLength, shootout: options.shootout } : {
      programme: "freeKicks" as const,
      kicks: Math.min(KICKS_PER_PLAYBOOK, kicks - index * KICKS_PER_PLAYBOOK),
    };
    const conditions = conditionsOf(options, seed);
    const emulator = { ...venue, ...ours, ...programme, conditions };
    return { emulator, model, forecasts, policy, radio, settings, record };
  });
}

async function playAll(
  matches: readonly SparMatch[],
  { policy, opponent, threads: most, onProgress }: SparOptions,
): Promise<SparMatchResult[]> {
  const sendable = [policy ?? "", typeof opponent === "string" ? "" : opponent.policy]
    .every((source) => typeof source === "string");
  const length = Math.min(most, matches.length);
  const threaded = sendable && (length > 1 || matches.some(loadsOwnCode));
  const threads = threaded ? Array.from({ length }, () => new SparThread()) : [];
  const results: SparMatchResult[] = [];
  const queue = [...matches.entries()];
  let done = 0;
  try {
    await Promise.all((threaded ? threads : [{ play: loadAndPlay }]).map(async (player) => {
      for (let next = queue.shift(); next; next = queue.shift()) {
        results[next[0]] = await player.play(next[1]);
        onProgress(++done, matches.length);
      }
    }));
  } finally {
    queue.length = 0;
    await Promise.all(threads.map((thread) => thread.close()));
  }
  return results;
}

/** Refuses what cannot be played or recorded, before any match begins. */
export async function planSpar(options: SparOptions): Promise<SparMatch[]> {
  check(options);
  if (options.radio) await loadRehearsal(options.radio);
  if (options.record !== undefined) await checkRecordFolder(options.record);
  return matchesOf(options);
}

/** The same options give the same result. */
export async function spar(wishes: Partial<SparOptions> = {}): Promise<SparResult> {
  const options = { ...DEFAULT_SPAR_OPTIONS, ...wishes };
  return sparResultOf(options, await playAll(await planSpar(options), options));
}

export function sparResultOf(
  { division, opponent, kicks }: SparOptions,
  results: readonly SparMatchResult[],
): SparResult {
  return summarise({ division, opponent: opponentName(opponent), trials: kicks !== null }, results);
}
