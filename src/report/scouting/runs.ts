/** What the attackers did before one free kick, measured on its tracks. */
import { sum } from "../../core/statistics.ts";
import { distance, length, type Vec } from "../../core/vec.ts";
import { KICK_SCALES } from "../../forecast/kick_scale.ts";
import type { Scene } from "../../game/attack_frame.ts";
import { sceneAt } from "../../kicks/tracks.ts";
import { LATE_STAGES, type RunUp, STAGE_PERIOD } from "../../plays/templates/run_up.ts";
import { isClip } from "../../plays/templates/template.ts";

// Tuning
/** A runner covers this many reaches of the league's scale in the late stages. */
const RUN_LENGTH = 2;
/** Below this share of the league's running speed, a runner is at rest. */
const RESTING_SHARE = 0.2;

export interface BuildUp {
  /** Seconds from the command to the kick; null where the recording was cut around the kick. */
  readonly wait: number | null;
  /** Seconds from the start of the runs to the kick; null where there were none to be seen. */
  readonly runTime: number | null;
  /** Whether the runs were under way as the tracks begin, so that they may be longer. */
  readonly isCutShort: boolean;
  /** By id, each attacker's way to the kick: from the start of the runs, where that is known. */
  readonly paths: ReadonlyMap<number, readonly Vec[]>;
}

export function lengthAlong(path: readonly Vec[]): number {
  return sum(path.slice(1).map((point, at) => distance(path[at]!, point)));
}

function pathsIn(scenes: readonly Scene[]): Map<number, Vec[]> {
  const sightings = Map.groupBy(scenes.flatMap(({ attackers }) => attackers), ({ id }) => id);
  return new Map([...sightings].map(([id, seen]) => [id, seen.map(({ position }) => position)]));
}

/**
 * The runs begin when most of the runners last set off from rest. One alone would not do: it slows
 * as much to turn a corner as it does between its walk to the formation and its run.
 */
export function buildUpOf(runUp: RunUp): BuildUp {
  const { tracks, kick, start, kicker, keeper, field } = runUp.episode;
  const { reach, runSpeed } = KICK_SCALES[field.league];
  const scenes = Array.from(tracks.times, (_, sample) => sceneAt(tracks, sample))
    .filter(({ time }) => time >= runUp.since && time <= kick);
  const latePaths = pathsIn(scenes.filter(({ time }) => time >= kick - LATE_STAGES * STAGE_PERIOD));
  const noRuns = { runTime: null, isCutShort: false, paths: latePaths };
  if (isClip(runUp)) return { wait: null, ...noRuns };

  const runners = [...latePaths].flatMap(([id, path]) =>
    id !== kicker && id !== keeper && lengthAlong(path) >= RUN_LENGTH * reach ? id : []
  );
  const mostRest = scenes.map(({ attackers }) =>
    attackers.filter(({ id, velocity }) =>
      runners.includes(id) && length(velocity) < RESTING_SHARE * runSpeed
    ).length > runners.length / 2
  );
  const wait = kick - start;
  if (runners.length === 0 || !mostRest.includes(false)) return { wait, ...noRuns };
  const lastRest = mostRest.findLastIndex((rest, at) => rest && mostRest[at + 1] === false);
  const running = scenes.slice(Math.max(lastRest, 0));
  const runTime = kick - running[0]!.time;
  return { wait, runTime, isCutShort: lastRest < 0, paths: pathsIn(running) };
}
