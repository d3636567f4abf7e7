/** One emulated match or series of free kicks: its policies, codec and model, and its recording. */
import { setImmediate } from "node:timers/promises";
import { CODEC_NAMES } from "../../../firmware-protocol/codec.ts";
import { loadRehearsal, type RehearsalOptions } from "../../../hardware/emulated/rehearsal.ts";
import type { Settings } from "../../config/config_file.ts";
import { asOptions } from "../../config/setting.ts";
import { STAGE_SETTINGS } from "../../config/settings.ts";
import { Random } from "../../core/random.ts";
import { decodeModel, encodeModel } from "../../model/file/model_format.ts";
import type { Model } from "../../model/model.ts";
import { worldOptionsOf } from "../../runtime/match_options.ts";
import type { Pipeline, Tick } from "../../runtime/pipeline.ts";
import { EMULATED_OPPONENT, EMULATED_TEAM, type EmulatorOptions } from "../../sim/arena.ts";
import { NOMINAL_CONDITIONS } from "../../sim/conditions.ts";
import { hasPlaybook, type Opponent } from "../../sim/opponents/opponents.ts";
import { loadPolicy } from "../../team/load_policy.ts";
import type { AnyPolicy } from "../../team/policy.ts";
import { learnEmulatedOpponent, TRAINING_KICKS } from "./spar_model.ts";
import { SparRecorder, type SparRecording } from "./spar_recorder.ts";
import { SparRun, type SparRunOptions, type SparRunResult, type SparWatcher } from "./spar_run.ts";

// Tuning
/** Keeps the kicks that a model learns from apart from those that it meets. */
const TRAINING_SEED_OFFSET = 1_005_003;
/** Emulator steps after which the disk and the thread's messages get their turn. */
const STINT = 100;

/** A policy, or the path of its file. */
export type PolicySource = AnyPolicy | string;

/** With its policies as paths it is plain data, which can be sent to a thread. */
export interface SparMatch<Source = PolicySource> {
  readonly emulator:
    & Partial<Omit<EmulatorOptions, "opponent">>
    & Pick<EmulatorOptions, "seed" | "playbookSeed" | "division">
    & { readonly opponent: Opponent<Source> };
  /** `learn` scouts this opponent's playbook first, if it has one. With null, the forecast has no model. */
  readonly model: Model | "learn" | null;
  /** False keeps every forecast from the team. */
  readonly forecasts: boolean;
  readonly policy: Source | null;
  /** Our codec and its settings; by default the Forestall codec, with none. */
  readonly radio?: RehearsalOptions | undefined;
  /** Those in use, from which `policy` and `radio` were made too. A recording keeps them. */
  readonly settings?: Settings | undefined;
  /** The folder to record into. */
  readonly record?: string | undefined;
}

export interface SparMatchResult extends SparRunResult {
  readonly seed: number;
  readonly recording: SparRecording | null;
}

/** Whether it loads a file of the team's own, which may keep state anywhere in its thread. */
export function loadsOwnCode({ policy, emulator: { opponent }, radio }: SparMatch): boolean {
  return typeof policy === "string" ||
    (typeof opponent !== "string" && typeof opponent.policy === "string") ||
    (radio !== undefined && !CODEC_NAMES.includes(radio.codec.toLowerCase()));
}

/** As a file, under the emulated opponent's name. What is played is then just what is recorded. */
function modelFileFor({ model, forecasts, emulator }: SparMatch): Uint8Array | null {
  if (model !== "learn") return model && encodeModel({ ...model, team: EMULATED_OPPONENT });
  const { seed, playbookSeed, division, opponent, conditions = NOMINAL_CONDITIONS } = emulator;
  if (!forecasts || !hasPlaybook(opponent)) return null;
  const scouting = { playbookSeed, division, opponent, conditions, kicks: TRAINING_KICKS };
  return encodeModel(learnEmulatedOpponent({ ...scouting, seed: seed + TRAINING_SEED_OFFSET }));
}

function matchOptionsFor(
  { emulator, forecasts, policy, settings = {} }: SparMatch<AnyPolicy>,
  modelFile: Uint8Array | null,
): SparRunOptions["match"] {
  const path = "of this spar";
  return {
    team: emulator.team ?? EMULATED_TEAM,
    modelFolder: modelFile && { models: [{ path, model: decodeModel(modelFile) }], warnings: [] },
    learn: false,
    forecasts,
    policy: policy ?? undefined,
    latency: settings.latency,
    world: worldOptionsOf(settings),
    teamOptions: asOptions(STAGE_SETTINGS, settings),
  };
}

async function withPolicies(match: SparMatch): Promise<SparMatch<AnyPolicy>> {
  const load = async (source: PolicySource, instance?: string): Promise<AnyPolicy> =>
    typeof source === "string" ? await loadPolicy(source, instance) : source;
  const policy = match.policy === null ? null : await load(match.policy);
  const named = match.emulator.opponent;
  const opponent = typeof named === "string"
    ? named
    : { name: named.name, policy: await load(named.policy, "opponent") };
  return { ...match, policy, emulator: { ...match.emulator, opponent } };
}

/**
 * Loads the files that the match names, and plays it. Where it `loadsOwnCode`, call this once in a
 * thread of its own, whose `Math.random` it seeds.
 */
export async function loadAndPlay(
  planned: SparMatch,
  watcher: SparWatcher = {},
): Promise<SparMatchResult> {
  const { emulator: { seed }, radio: own, record } = planned;
  if (loadsOwnCode(planned)) {
    const random = new Random(seed).fork();
    Math.random = () => random.next();
  }
  const loaded = await withPolicies(planned);
  const radio = own && { ...own, ...await loadRehearsal(own), baud: own.baud ?? undefined };
  const modelFile = modelFileFor(loaded);
  const match = matchOptionsFor(loaded, modelFile);
  const settings = { ...planned.settings, team: match.team };
  const recorder = record === undefined
    ? null
    : await SparRecorder.open(record, { seed, settings, modelFile, forecasts: loaded.forecasts });
  const watchers = recorder ? [recorder, watcher] : [watcher];
  const run = new SparRun({ emulator: loaded.emulator, match, radio }, watchers);
  while (!run.finished) {
    for (let steps = 0; steps < STINT && !run.finished; steps++) run.step();
    await (recorder?.written() ?? setImmediate());
  }
  return { ...run.result(), seed, recording: await recorder?.close() ?? null };
}

/** Plays with what is loaded already, and records nothing. */
export function playSparMatch(
  match: Omit<SparMatch<AnyPolicy>, "radio" | "record">,
  onTick?: (tick: Tick, pipeline: Pipeline) => void,
  radio?: SparRunOptions["radio"],
): SparMatchResult {
  const { emulator } = match;
  const run = new SparRun({ emulator, match: matchOptionsFor(match, modelFileFor(match)), radio }, [
    { onTick: (tick, { pipeline }) => onTick?.(tick, pipeline) },
  ]);
  while (!run.finished) run.step();
  return { ...run.result(), seed: emulator.seed, recording: null };
}
