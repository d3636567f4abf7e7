/** How well the playbook alone finds and recognises plays. Every figure is from emulation. */
import { mean, median, minBy, sum } from "../../../src/core/statistics.ts";
import { distance, type Vec } from "../../../src/core/vec.ts";
import type { Division } from "../../../src/game/field.ts";
import type { Episode } from "../../../src/kicks/episode.ts";
import { sceneAt } from "../../../src/kicks/tracks.ts";
import {
  agreement,
  type KickScore,
  LEAD,
  learnFrom,
  scoreKicks,
  seenTwice,
  SHARE_SEEN,
} from "../../../test/support/play_scores.ts";
import { scriptedEpisodes } from "../../../test/support/scripted.ts";
import {
  type LabelledEpisode,
  SKETCH_STYLES,
  sketchedEpisodes,
} from "../../../test/support/sketched.ts";
import type { Row } from "../row.ts";

const PLAYBOOK_SEEDS = [201, 202, 203, 204, 205, 206, 207, 208];
const LEARNED_KICKS = 40;
const SCORED_KICKS = 30;
const TARGETS = { agreement: 0.95, play: 0.9, receiver: 0.9, seenTwice: 0.8 };
const PAPER_OPTIONS = { minSize: 5, maxSize: 15, cutoff: 1 };

interface Trial {
  readonly learned: readonly LabelledEpisode[];
  readonly fresh: readonly LabelledEpisode[];
  /** Repeated plays among the scored kicks for which no episode was found. They count as misses. */
  readonly undetected: number;
}

function scriptedTrial(division: Division, playbookSeed: number): Trial {
  const run = (seed: number, kicks: number) =>
    scriptedEpisodes({ seed, playbookSeed, kicks, division });
  const { kicks: fresh, undetected } = run(2 * playbookSeed + 1, SCORED_KICKS);
  const learned = run(2 * playbookSeed, LEARNED_KICKS).kicks;
  return { learned, fresh, undetected: undetected.filter(({ play }) => play !== null).length };
}

function folded({ x, y }: Vec): Vec {
  return { x, y: Math.abs(y) };
}

/** The baseline: the kick from the nearest spot, and the teammate nearest to where it went. */
function nearestSpotScore({ episode, play, receiver }: LabelledEpisode, { learned }: Trial) {
  const gap = (other: Episode): number => distance(folded(other.spot), folded(episode.spot));
  const earlier = minBy(learned.filter((kick) => kick.episode.reception), (k) => gap(k.episode))!;
  const { spot, reception } = earlier.episode;
  const target = { x: reception!.x, y: reception!.y * Math.sign(spot.y * episode.spot.y) };
  const sample = episode.tracks.times.findLastIndex((time) => time <= episode.kick - LEAD);
  const teammates = sceneAt(episode.tracks, sample).attackers;
  const named = minBy(teammates, ({ position }) => distance(position, target))?.id;
  return { playRight: earlier.play === play, receiverRight: named === receiver };
}

function share(hits: readonly boolean[], unscored = 0): { value: number; text: string } {
  const count = hits.filter(Boolean).length, cases = hits.length + unscored;
  return {
    value: count / cases,
    text: `${(100 * count / cases).toFixed(1)}% (${count} of ${cases})`,
  };
}

function rate(
  work: string,
  result: ReturnType<typeof share>,
  least: number,
  baseline: string,
): Row {
  const target = { text: `at least ${100 * least}%`, met: result.value >= least };
  return { work, measured: result.text, baseline, target };
}

function scoresOf(trials: readonly Trial[]): KickScore[] {
  return trials.flatMap(({ learned, fresh }) => scoreKicks(learnFrom(learned), learned, fresh));
}

/** The mean gap between confidence and accuracy, over ten bands of confidence. */
function calibrationError(answers: KickScore["answers"]): number {
  const bands = Map.groupBy(answers, ({ confidence }) => Math.min(9, Math.floor(10 * confidence)));
  const gaps = [...bands.values()].map((band) => sum(band.map((a) => a.confidence - +a.right)));
  return sum(gaps.map(Math.abs)) / answers.length;
}

function scriptedRows(division: Division): Row[] {
  const trials = PLAYBOOK_SEEDS.map((seed) => scriptedTrial(division, seed));
  const undetected = sum(trials.map((trial) => trial.undetected));
  const agreements = trials.map(({ learned }) => agreement(learnFrom(learned), learned));
  const byPaper = trials.map(({ learned }) =>
    agreement(learnFrom(learned, PAPER_OPTIONS), learned)
  );
  const scores = scoresOf(trials);
  const repeated = scores.filter(({ isOneOff }) => !isOneOff);
  const twice = scoresOf(trials.map(({ learned, fresh }) => ({
    learned: seenTwice(learned),
    fresh: fresh.filter(({ play }) => play !== null && learned.filter((k) => k.play === play)[1]),
    undetected,
  })));
  const simple = trials.flatMap((trial) =>
    trial.fresh.filter(({ play }) => play !== null).map((kick) => nearestSpotScore(kick, trial))
  );
  const baseline = (key: "playRight" | "receiverRight"): string =>
    `the kick from the nearest spot ${share(simple.map((score) => score[key]), undetected).text}`;
  const hits = (kicks: KickScore[], key: "playRight" | "receiverRight") =>
    share(kicks.map((score) => score[key]), undetected);
  const errors = (key: "receptionError" | "timeError"): string =>
    median(repeated.flatMap((score) => score[key] ?? [])).toFixed(2);
  const answers = scores.flatMap((score) => score.answers);
  const name = `Division ${division}:`;
  const receiver = `${name} receiver named ${LEAD} s before the kick`;
  return [
    {
      work: `${name} adjusted Rand index, ${trials.length} playbooks of ${LEARNED_KICKS} kicks`,
      measured: `mean ${mean(agreements).toFixed(3)}, lowest ${Math.min(...agreements).toFixed(3)}`,
      baseline: `the paper's size limits with no cut-off ${mean(byPaper).toFixed(3)}`,
      target: { text: `at least ${TARGETS.agreement}`, met: mean(agreements) >= TARGETS.agreement },
    },
    rate(
      `${name} play named once ${100 * SHARE_SEEN}% is seen`,
      hits(repeated, "playRight"),
      TARGETS.play,
      baseline("playRight"),
    ),
    rate(receiver, hits(repeated, "receiverRight"), TARGETS.receiver, baseline("receiverRight")),
    rate(
      `${receiver}, each play seen twice`,
      hits(twice, "receiverRight"),
      TARGETS.seenTwice,
      baseline("receiverRight"),
    ),
    ...Object.entries({
      "one-offs called new": share(scores.filter((k) => k.isOneOff).map((k) => k.playRight)).text,
      "median error where the receiver is right": `reception ${errors("receptionError")} m, ` +
        `time to the kick ${errors("timeError")} s`,
      "gap between confidence and accuracy": `${calibrationError(answers).toFixed(3)} ` +
        `(${answers.length} answers, lead-in included)`,
    }).map(([work, measured]) => ({
      work: `${name} ${work}`,
      measured,
      baseline: null,
      target: null,
    })),
  ];
}

function sketchedRows(): Row[] {
  return Object.entries(SKETCH_STYLES).map(([name, style]) => {
    const trials = PLAYBOOK_SEEDS.map((playbookSeed) => ({
      learned: sketchedEpisodes({ ...style, playbookSeed, seed: 1, kicks: LEARNED_KICKS }),
      fresh: sketchedEpisodes({ ...style, playbookSeed, seed: 2, kicks: SCORED_KICKS }),
      undetected: 0,
    }));
    const index = mean(trials.map(({ learned }) => agreement(learnFrom(learned), learned)));
    const repeated = scoresOf(trials).filter(({ isOneOff }) => !isOneOff);
    const play = share(repeated.map(({ playRight }) => playRight)).text;
    const receiver = share(repeated.map(({ receiverRight }) => receiverRight)).text;
    return {
      work: `Sketched team with ${name}`,
      measured: `adjusted Rand index ${index.toFixed(3)}, play ${play}, receiver ${receiver}`,
      baseline: null,
      target: null,
    };
  });
}

export function measure(): Row[] {
  return [...scriptedRows("B"), ...scriptedRows("A"), ...sketchedRows()];
}
