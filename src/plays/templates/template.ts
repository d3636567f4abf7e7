/** A play's average run and its spread, prepared so that classifying needs no episodes. */
import { mean, median } from "../../core/statistics.ts";
import { advance, clamp, distance, subtract, type Vec } from "../../core/vec.ts";
import { mirrorY, theirGoal } from "../../game/pitch.ts";
import type { PlayEnding } from "../match.ts";
import type { AlignedKick } from "./alignment.ts";
import { learnRole, type Role, shrunkVariance } from "./role.ts";
import { fieldScale, type RunUp, STAGE_PERIOD } from "./run_up.ts";

// Tuning
/** Metres, along each axis, by which a play's spot is expected to vary. */
const SPOT_DEVIATION = 0.4;
/** How much the time from the command to the kick is expected to vary: seconds, and a share. */
const COMMAND_BLUR = 0.1;
const COMMAND_BLUR_SHARE = 0.08;
/** The chance that the command comes at quite another point of the play. */
const COMMAND_DOUBT = 0.03;
/** A recording with fewer seconds before the command is a clip, cut with the kick known. */
const CLIP_LEAD_IN = 1;

export interface Template {
  /** Null for a single kick that belongs to no play. */
  readonly play: number | null;
  /** The most typical episode, which gives the template its side of the field and its stages. */
  readonly episode: number;
  /** How many kicks it stands for. */
  readonly size: number;
  /** Names the kicks that it was averaged over. */
  readonly sources: string;
  readonly spot: Vec;
  readonly spotVariance: number;
  readonly stageCount: number;
  /** The stage at which the runs begin. */
  readonly runStart: number;
  readonly roles: readonly Role[];
  /** An index into `roles`; -1 where the kicker was not tracked. */
  readonly kicker: number;
  /** For a kick from the usual spot. Each `receiver` is an index into `roles`. */
  readonly endings: readonly PlayEnding[];
  /** For each stage, the seconds left until the kick; null where only clips were seen. */
  readonly leads: Float32Array | null;
  /** For each stage, the negative log probability that the command has come, and has not. */
  readonly commandCosts: Float32Array;
  readonly waitingCosts: Float32Array;
}

/** How one kick ended. */
type KickEnd = Omit<PlayEnding, "share">;

/** Nothing where it is not known what the kick was meant for. */
function endOf(kick: AlignedKick, shift: Vec, roles: readonly Role[]): KickEnd[] {
  const { outcome, receiver, reception, chip, field, end, kick: kicked } = kick.runUp.episode;
  const flightTime = end - kicked;
  if (outcome === "shot") {
    return [{ receiver: null, reception: theirGoal(field), flightTime, chip: Number(chip) }];
  }
  const role = kick.runs.findIndex((run) => run !== null && run.id === receiver);
  if (role < 0 || reception === null) return [];
  const usual = advance(mirrorY(reception, kick.side), shift, -roles[role]!.follow);
  return [{ receiver: role, reception: usual, flightTime, chip: Number(chip) }];
}

/** Commonest first. Medians keep one deflected pass from moving the reception point. */
function learnEndings(
  kicks: readonly AlignedKick[],
  shifts: readonly Vec[],
  roles: readonly Role[],
): PlayEnding[] {
  const ends = kicks.flatMap((kick, index) => endOf(kick, shifts[index]!, roles));
  return [...Map.groupBy(ends, ({ receiver }) => receiver)].map(([receiver, group]) => ({
    receiver,
    share: group.length / ends.length,
    reception: {
      x: median(group.map(({ reception }) => reception.x)),
      y: median(group.map(({ reception }) => reception.y)),
    },
    flightTime: median(group.map(({ flightTime }) => flightTime)),
    chip: mean(group.map(({ chip }) => chip)),
  })).sort((a, b) => b.share - a.share);
}

function commandProbability({ runUp: { episode }, stages }: AlignedKick, stage: number): number {
  const commandLead = episode.kick - episode.start;
  const blur = COMMAND_BLUR + COMMAND_BLUR_SHARE * Math.abs(commandLead);
  return 1 / (1 + Math.exp((stages[stage]! * STAGE_PERIOD - commandLead) / blur));
}

export function isClip({ episode, since }: RunUp): boolean {
  return episode.start - since < CLIP_LEAD_IN;
}

/** `kicks` are the play's, laid over the typical one, which comes first. */
export function learnTemplate(
  identity: Pick<Template, "play" | "episode" | "size" | "sources">,
  kicks: readonly AlignedKick[],
): Template {
  const typical = kicks[0]!;
  const { stageCount, runStart, episode: { field, kicker } } = typical.runUp;
  const scale = fieldScale(field);
  const spot = { x: mean(kicks.map((k) => k.spot.x)), y: mean(kicks.map((k) => k.spot.y)) };
  const scatter = kicks.length * mean(kicks.map((kick) => distance(kick.spot, spot) ** 2));
  const shifts = kicks.map((kick) => subtract(kick.spot, spot));
  const roles = typical.runs.map((_, role) => learnRole(kicks, shifts, role));
  const perStage = (value: (kick: AlignedKick, stage: number) => number): Float32Array =>
    Float32Array.from(
      typical.stages,
      (stage) => mean(kicks.filter((k) => stage < k.stages.length).map((k) => value(k, stage))),
    );
  const commanded = perStage(commandProbability)
    .map((probability) => clamp(probability, COMMAND_DOUBT, 1 - COMMAND_DOUBT));
  return {
    ...identity,
    spot,
    spotVariance: shrunkVariance(scatter, kicks.length, (SPOT_DEVIATION * scale) ** 2),
    stageCount,
    runStart,
    roles,
    kicker: typical.runs.findIndex((run) => run!.id === kicker),
    endings: learnEndings(kicks, shifts, roles),
    leads: kicks.every(({ runUp }) => isClip(runUp))
      ? null
      : perStage((k, stage) => k.stages[stage]! * STAGE_PERIOD),
    commandCosts: commanded.map((probability) => -Math.log(probability)),
    waitingCosts: commanded.map((probability) => -Math.log(1 - probability)),
  };
}
