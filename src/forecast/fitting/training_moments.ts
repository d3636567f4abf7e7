/** Moments before finished kicks, as a live run saw them, beside what then happened. */
import type { PartialEpisode, RecordedKick } from "../../kicks/episode.ts";
import { aimsOf } from "../inputs/aims.ts";
import { geometriesOf, type TargetGeometry } from "../inputs/target_geometry.ts";
import { type Intent, intentOf } from "../intent.ts";
import { contendersOf, type KickSetup, receiverOf, setupFor } from "../kick_setup.ts";
import { probesOf } from "../probes.ts";

/** It keeps no earlier samples, as thousands are held at once. `geometries` have what those show. */
export interface TrainingMoment {
  readonly kick: RecordedKick;
  readonly intent: Intent;
  /** Seconds before the kick. */
  readonly lead: number;
  readonly partial: PartialEpisode;
  /** For the robot that did kick. */
  readonly setup: KickSetup;
  readonly geometries: readonly TargetGeometry[];
  /** The index of the target that the kick was meant for. */
  readonly truth: number;
  /** In kicks. */
  readonly weight: number;
}

// Tuning
/** Seconds before the kick. */
export const TRAINING_LEADS: readonly number[] = [1.4, 1, 0.8, 0.65, 0.5, 0.35, 0.25, 0.1];
/** The moments of one kick tell much the same story, so each counts for part of a kick. */
export const MOMENT_WORTH = 0.35;
/** The target of a kick that failed is only inferred, and often wrongly. */
const FAILED_WORTH = 0.25;

/** None for a kick whose target is not clear. */
export function trainingMomentsOf(kick: RecordedKick, worth = 1): TrainingMoment[] {
  const intent = intentOf(kick);
  if (intent === null) return [];
  const arrived = kick.outcome === "pass" || (kick.outcome === "shot" && intent.receiver === null);
  const weight = worth * MOMENT_WORTH * (arrived ? 1 : FAILED_WORTH);
  return [
    ...probesOf(kick, TRAINING_LEADS, null).flatMap((probe): TrainingMoment[] => {
      const { lead, partial } = probe;
      const [kicker] = contendersOf(
        partial,
        partial.now.attackers.filter(({ id }) => id === kick.kicker),
      );
      if (kicker === undefined) return [];
      const seen = setupFor(partial, { contender: kicker, kickerProbability: 1, isClear: true });
      const truth = seen.targets.findIndex((target) => receiverOf(target) === intent.receiver);
      if (truth < 0) return [];
      const setup = { ...seen, samples: [] };
      const geometries = geometriesOf(seen, aimsOf(seen)!).map((one) => ({ ...one, setup }));
      const present = { ...partial, samples: [] };
      return [{ kick, intent, lead, partial: present, setup, geometries, truth, weight }];
    }),
  ];
}
