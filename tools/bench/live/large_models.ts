/** Models of many kicks. They are learned in a process of their own, so that ours starts cold. */
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { learnEmulatedOpponent } from "../../../src/evaluation/spar/spar_model.ts";
import type { Episode } from "../../../src/kicks/episode.ts";
import { readModel, writeModel } from "../../../src/model/file/model_file.ts";
import { learnModel, type Model } from "../../../src/model/model.ts";
import { compacted } from "../../../src/model/packed_tracks.ts";
import { EMULATED_OPPONENT } from "../../../src/sim/arena.ts";
import { sketchedEpisodes } from "../../../test/support/sketched.ts";

/** Enough for the trees that every forecast in open play then walks. */
const OPEN_PLAY_KICKS = 60;

/** Free kicks of 11 robots, of which 8 run. */
export function busyKicks(seed: number, count: number): Episode[] {
  return sketchedEpisodes({ playbookSeed: 1, seed, kicks: count, runners: [8, 8], pairs: 6 })
    .map(({ episode }) => ({ ...episode, team: EMULATED_OPPONENT }));
}

function pathOf(size: number): string {
  return join(tmpdir(), `forestall-bench-${size}-kicks.msgpack`);
}

/** One for each number of free kicks. Learning 2,000 takes most of a minute, so they are kept. */
export async function largeModels(sizes: readonly number[]): Promise<Model[]> {
  const missing = sizes.filter((size) => !existsSync(pathOf(size)));
  if (missing.length > 0) {
    const args = ["run", "-A", import.meta.filename!, ...missing.map(String)];
    await new Deno.Command(Deno.execPath(), { args }).spawn().status;
  }
  return await Promise.all(sizes.map((size) => readModel(pathOf(size))));
}

if (import.meta.main) {
  const scouting = { seed: 1, playbookSeed: 1, kicks: 10, division: "A" } as const;
  const { team, field, actions } = learnEmulatedOpponent(scouting);
  const otherKicks = busyKicks(3, OPEN_PLAY_KICKS)
    .map((kick) => ({ ...kick, restart: null, start: null }));
  for (const size of Deno.args.map(Number)) {
    const episodes = busyKicks(1, size).map(compacted);
    const model = learnModel({ team, field, episodes, otherKicks, actions });
    if (!model.habits?.trees) throw new Error("The model has no trees.");
    await writeModel(pathOf(size), model);
  }
}
