/** How well free kicks are found, in the recorded matches and against the emulator's truth. */
import { median } from "../../../src/core/statistics.ts";
import {
  DETECTION_TARGETS,
  KICK_TOLERANCE,
  scoreDetection,
} from "../../../test/support/labelled_kicks.ts";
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

function row(work: string, measured: string, target: Row["target"] = null): Row {
  return { work, measured, baseline: null, target };
}

async function realRows(): Promise<Row[]> {
  if (!Deno.env.get("FORESTALL_TEST_DATA")) {
    return [row("Free kicks in real matches", "not measured: set FORESTALL_TEST_DATA")];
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
