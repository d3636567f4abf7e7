/** The simple rules that a forecast has to beat. Each ranks the kicker's teammates, best first. */
import { minBy } from "../core/statistics.ts";
import { bearing, distance, type Vec, wrapAngle } from "../core/vec.ts";
import { laneWidth } from "../forecast/inputs/openings.ts";
import type { CueReading } from "../forecast/cues/reading.ts";
import type { ScenePlayer } from "../game/attack_frame.ts";

export interface Guess {
  /** Empty where the rule has nothing to go on. */
  readonly ranking: readonly (number | null)[];
  /** In the attack frame. */
  readonly reception: Vec | null;
}

const NO_GUESS: Guess = { ranking: [], reception: null };

function byCost({ setup }: CueReading, cost: (player: ScenePlayer) => number): Guess {
  const ranked = setup.targets.flatMap(({ player }) => player ?? [])
    .sort((a, b) => cost(a) - cost(b));
  return { ranking: ranked.map(({ id }) => id), reception: ranked[0]?.position ?? null };
}

function byHeading(reading: CueReading): Guess {
  const { kicker, spot } = reading.setup;
  if (kicker === null) return NO_GUESS;
  return byCost(
    reading,
    ({ position }) => Math.abs(wrapAngle(bearing(spot, position) - kicker.heading)),
  );
}

function byEarlierSpot(reading: CueReading): Guess {
  const passes = reading.precedents.filter(({ reception }) => reception !== null);
  const reception = minBy(passes, ({ likeness }) => -likeness)?.reception;
  if (!reception) return NO_GUESS;
  return { ...byCost(reading, ({ position }) => distance(position, reception)), reception };
}

function byPlay({ match }: CueReading): Guess {
  const endings = match?.candidates.flatMap((candidate) => candidate.endings) ?? [];
  return {
    ranking: [...new Set(endings.map(({ receiver }) => receiver))],
    reception: endings[0]?.reception ?? null,
  };
}

export const RECEIVER_BASELINES: Readonly<Record<string, (reading: CueReading) => Guess>> = {
  "kicker's heading": byHeading,
  "nearest teammate": (reading) =>
    byCost(reading, ({ position }) => distance(position, reading.setup.spot)),
  "widest lane": (reading) =>
    byCost(reading, ({ position }) => -laneWidth(reading.setup, position)),
  "nearest earlier spot": byEarlierSpot,
  "playbook alone": byPlay,
};
