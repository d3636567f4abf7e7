/** How well kicks are found, in recorded matches and against the emulator's truth. */
import { median } from "../../../src/core/statistics.ts";
import {
  DETECTION_TARGETS,
  KICK_TOLERANCE,
  scoreDetection,
} from "../../../test/kicks/labelled_kicks.ts";
import { scoreKicks } from "../../../test/kicks/scored_kicks.ts";
import { type ScriptedEpisode, scriptedEpisodes } from "../../../test/support/scripted.ts";
import type { Row } from "../row.ts";

const RUNS = [
  { seed: 201, division: "A", opponent: "scripted" },
  { seed: 202, division: "B", opponent: "scripted" },
  { seed: 203, division: "A", opponent: "feinting" },
  { seed: 204, division: "B", opponent: "feinting" },
  { seed: 205, division: "B", opponent: "responsive" },
] as const;
const KICKS_PER_RUN = 40;

/** The detector was designed on the first set. The second is scored only with FORESTALL_FINAL_TEST=1. */
const MATCH_SETS = {
  design: {
    sumatra: ["sumatra-b1", "sumatra-b3", "sumatra-b4", "sumatra-a1", "against-forestall-1"],
    real: "tigers-robocin",
  },
  "final test": {
    sumatra: ["sumatra-b5", "sumatra-a3", "against-forestall-2"],
    real: "zjunlict-robocin",
  },
};
const WANTED_SHARES = { sumatra: 0.95, receivers: 0.93, real: 0.9 };

function row(work: string, measured: string, target: Row["target"] = null): Row {
  return { work, measured, baseline: null, target };
}

async function realRows(): Promise<Row[]> {
  if (!Deno.env.get("FORESTALL_TEST_DATA")) {
    return [row("Kicks in recorded matches", "not measured: set FORESTALL_TEST_DATA")];
  }
  const { labelled, kicks, passes, receivers, unlabelled } = await scoreDetection();
  const wanted = DETECTION_TARGETS;
  return [
    row(
      `Real matches: right kicker, and kick time within ${KICK_TOLERANCE} s`,
      `${kicks} of ${labelled} model-labelled kicks`,
      {
        text: `at least ${wanted.kicks}`,
        met: kicks >= wanted.kicks,
      },
    ),
    row("Real matches: right receiver", `${receivers} of ${passes} model-labelled passes`, {
      text: `at least ${wanted.receivers}`,
      met: receivers >= wanted.receivers,
    }),
    row("Real matches: free kicks with no label", `${unlabelled}`, {
      text: `at most ${wanted.unlabelled}`,
      met: unlabelled <= wanted.unlabelled,
    }),
    ...await everyKickRows("design"),
    ...Deno.env.get("FORESTALL_FINAL_TEST") === "1" ? await everyKickRows("final test") : [],
  ];
}

function shareRow(work: string, count: number, total: number, wanted: number | null): Row {
  const target = wanted === null
    ? null
    : { text: `at least ${wanted * 100}%`, met: count >= wanted * total };
  return row(work, `${count} of ${total}`, target);
}

async function everyKickRows(set: keyof typeof MATCH_SETS): Promise<Row[]> {
  const rows: Row[] = [];
  const matches = MATCH_SETS[set].sumatra.map((match) => `sumatra/${match}`);
  for (const degrade of [false, true]) {
    const score = await scoreKicks(matches, { degrade });
    const { found, labelled, receivers, passes } = score;
    const name = `Sumatra, ${set}${degrade ? ", ball hidden and frames lost" : ""}`;
    rows.push(
      shareRow(
        `${name}: right kicker and time`,
        found,
        labelled,
        degrade ? null : WANTED_SHARES.sumatra,
      ),
      shareRow(
        `${name}: right receiver`,
        receivers,
        passes,
        degrade ? null : WANTED_SHARES.receivers,
      ),
      row(
        `${name}: right outcome; chip; one touch`,
        `${score.outcomes}; ${score.chips}; ${score.oneTouches} of ${found}`,
      ),
      row(
        `${name}: kicks with no label`,
        `${score.unlabelled}, of which ${score.unlabelledShort} end within 1 m`,
      ),
    );
  }
  const real = await scoreKicks([`real-matches/${MATCH_SETS[set].real}`]);
  const name = `Real open play, ${set}`;
  return [
    ...rows,
    shareRow(
      `${name}: model-labelled passes and shots found`,
      real.found,
      real.labelled,
      WANTED_SHARES.real,
    ),
    shareRow(`${name}: right receiver`, real.receivers, real.passes, null),
    row(`${name}: kicks with no label`, `${real.unlabelled}`),
  ];
}

function share(
  kicks: readonly ScriptedEpisode[],
  right: (kick: ScriptedEpisode) => boolean,
): string {
  return `${kicks.filter(right).length} of ${kicks.length}`;
}

function emulatedRows(): Row[] {
  const runs = RUNS.map((run) =>
    scriptedEpisodes({ ...run, playbookSeed: run.seed, kicks: KICKS_PER_RUN })
  );
  const kicks = runs.flatMap((run) => run.kicks);
  const played = kicks.length + runs.flatMap((run) => run.undetected).length;
  const lateness = ({ episode, truth }: ScriptedEpisode): number => episode.kick - truth.kick;
  const timely = kicks.filter((kick) =>
    kick.episode.kicker === kick.truth.kicker && Math.abs(lateness(kick)) <= KICK_TOLERANCE
  );
  const ending = (outcome: string): ScriptedEpisode[] =>
    kicks.filter(({ truth }) => truth.outcome === outcome);
  return [
    row(
      `Emulator: right kicker, and kick time within ${KICK_TOLERANCE} s`,
      `${timely.length} of ${played}; median ${
        (median(kicks.map(lateness)) * 1000).toFixed(0)
      } ms late, camera delay included`,
    ),
    row(
      "Emulator: chips called chips",
      share(kicks.filter(({ truth }) => truth.chip), ({ episode }) => episode.chip),
    ),
    row(
      "Emulator: flat kicks called flat",
      share(kicks.filter(({ truth }) => !truth.chip), ({ episode }) => !episode.chip),
    ),
    row(
      "Emulator: right receiver",
      share(ending("received"), ({ episode, truth }) => episode.receiver === truth.firstTouch),
    ),
    row(
      "Emulator: interceptions, grazes included, called so",
      share(ending("intercepted"), ({ episode }) => episode.outcome === "intercepted"),
    ),
  ];
}

export async function measure(): Promise<Row[]> {
  return [...await realRows(), ...emulatedRows()];
}
