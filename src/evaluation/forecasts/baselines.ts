/** The simple rules that a forecast has to beat. Each is told the kicker, and ranks its targets. */
import { minBy } from "../../core/statistics.ts";
import { angleBetween, bearing, distance, type Vec } from "../../core/vec.ts";
import type { CueReading } from "../../forecast/cues/reading.ts";
import { laneWidth } from "../../forecast/inputs/openings.ts";
import type { Scene } from "../../game/attack_frame.ts";

export interface Guess {
  /** Best first, with null for the goal. Empty where the rule has nothing to go on. */
  readonly ranking: readonly (number | null)[];
  readonly reception: Vec | null;
}

/** What the rules may look at. Points are in the attack frame. */
export interface BaselineInput {
  readonly scene: Scene;
  readonly kicker: number | null;
  /** A free kick's spot; in open play, where the kicker is now. */
  readonly spot: Vec;
  /** The middle of the goal, where shots are scored with passes; else null. */
  readonly goal: Vec | null;
  /** What the model's earlier free kicks say; null where no free kick is in sight. */
  readonly reading: CueReading | null;
}

type BaselineRules = Readonly<Record<string, (input: BaselineInput) => Guess>>;

const NO_GUESS: Guess = { ranking: [], reception: null };

function byCost({ scene, kicker, goal }: BaselineInput, cost: (point: Vec) => number): Guess {
  const teammates = scene.attackers.filter(({ id }) => id !== kicker);
  const ranked = [...teammates, ...goal ? [{ id: null, position: goal }] : []]
    .sort((a, b) => cost(a.position) - cost(b.position));
  return { ranking: ranked.map(({ id }) => id), reception: ranked[0]?.position ?? null };
}

function byHeading(input: BaselineInput): Guess {
  const kicker = input.scene.attackers.find(({ id }) => id === input.kicker);
  if (kicker === undefined) return NO_GUESS;
  return byCost(input, (point) => angleBetween(bearing(input.spot, point), kicker.heading));
}

function byEarlierSpot(input: BaselineInput): Guess {
  const passes = input.reading?.precedents.filter(({ reception }) => reception !== null) ?? [];
  const reception = minBy(passes, ({ likeness }) => -likeness)?.reception;
  if (!reception) return NO_GUESS;
  return { ...byCost(input, (point) => distance(point, reception)), reception };
}

function byPlay({ reading }: BaselineInput): Guess {
  const endings = reading?.match?.candidates.flatMap((candidate) => candidate.endings) ?? [];
  return {
    ranking: [...new Set(endings.map(({ receiver }) => receiver))],
    reception: endings[0]?.reception ?? null,
  };
}

const FIELD_BASELINES: BaselineRules = {
  "kicker's heading": byHeading,
  "nearest teammate": (input) =>
    byCost({ ...input, goal: null }, (point) => distance(point, input.spot)),
  "widest lane": (input) => byCost(input, (point) => -laneWidth(input, point)),
};

export const FREE_KICK_BASELINES: BaselineRules = {
  ...FIELD_BASELINES,
  "nearest earlier spot": byEarlierSpot,
  "playbook alone": byPlay,
};

export const OPEN_PLAY_BASELINES: BaselineRules = {
  ...FIELD_BASELINES,
  "always the goal": ({ goal }) => ({ ranking: [null], reception: goal }),
  "furthest forward": (input) => byCost({ ...input, goal: null }, ({ x }) => -x),
};
