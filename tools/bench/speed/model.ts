/** How long a model takes to learn, extend, open and use. */
import { median, quantile } from "../../../src/core/statistics.ts";
import { Forecaster } from "../../../src/forecast/forecaster.ts";
import type { Episode, PartialEpisode } from "../../../src/kicks/episode.ts";
import { replayEpisode } from "../../../src/kicks/tracks.ts";
import { writeModel } from "../../../src/model/file/model_file.ts";
import { decodeModel, encodeModel } from "../../../src/model/file/model_format.ts";
import { addEpisodes, learnModel, type Model } from "../../../src/model/model.ts";
import { compacted } from "../../../src/model/packed_tracks.ts";
import { PlayClassifier } from "../../../src/plays/recognition/classifier.ts";
import { sketchedEpisodes } from "../../../test/support/sketched.ts";
import type { Row } from "../row.ts";

const EPISODES = 200;
const FRESH = 20;
const MANY_EPISODES = 2000;

function timed<Result>(work: () => Result): [result: Result, milliseconds: number] {
  const start = performance.now();
  return [work(), performance.now() - start];
}

/** Milliseconds for each sample, on the second pass, once the code is warm. */
function timesPerSample(
  episodes: readonly Episode[],
  work: (partial: PartialEpisode) => unknown,
): number[] {
  const pass = (): number[] =>
    episodes.flatMap((episode) =>
      Array.from(replayEpisode(episode), (partial) => timed(() => work(partial))[1])
    );
  pass();
  return pass();
}

function forecastRow(model: Model, fresh: readonly Episode[]): Row {
  const forecaster = new Forecaster(model);
  const classifier = new PlayClassifier(model.playbook);
  const whole = timesPerSample(fresh, (partial) => forecaster.forecast(partial, []));
  const alone = timesPerSample(fresh, (partial) => classifier.classify(partial));
  const spread = (times: number[]): string =>
    `median ${median(times).toFixed(3)} ms, p99 ${quantile(times, 0.99).toFixed(3)} ms`;
  return {
    work: `One forecast, 11 attackers, ${EPISODES} episodes`,
    measured: `${spread(whole)} (${whole.length} samples)`,
    baseline: `the classifier alone: ${spread(alone)}`,
    target: { text: "a median under 0.2 ms more", met: median(whole) - median(alone) < 0.2 },
  };
}

/** In a process of its own. Its peak is read from /proc, as `maxRSS` starts from the parent's. */
async function memoryRow(): Promise<Row> {
  const episodes = sketchedEpisodes({ playbookSeed: 1, seed: 1, kicks: MANY_EPISODES })
    .map(({ episode }) => compacted(episode));
  const { team, field } = episodes[0]!;
  const path = await Deno.makeTempFile();
  await writeModel(path, learnModel({ team, field, episodes }));
  const library = import.meta.resolve("../../../src/model/file/model_file.ts");
  const script = `await (await import("${library}")).readModel(Deno.args[0]);
    console.log(Deno.readTextFileSync("/proc/self/status").split("VmHWM:")[1]);`;
  const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["eval", script, path] })
    .output();
  const { size } = await Deno.stat(path);
  await Deno.remove(path);
  const megabytes = parseInt(new TextDecoder().decode(stdout)) / 1000;
  return {
    work: `Peak memory to open a model of ${MANY_EPISODES} free kicks, 11 against 11`,
    measured: `${megabytes.toFixed(0)} MB, for a file of ${(size / 1e6).toFixed(0)} MB`,
    baseline: null,
    target: { text: "under 300 MB", met: megabytes < 300 },
  };
}

export async function measure(): Promise<Row[]> {
  const all = sketchedEpisodes({ playbookSeed: 1, seed: 1, kicks: EPISODES + FRESH })
    .map(({ episode }) => episode);
  const [episodes, fresh] = [all.slice(0, EPISODES), all.slice(EPISODES)];
  const { team, field } = all[0]!;
  const [model, learning] = timed(() => learnModel({ team, field, episodes }));
  const adding = median(fresh.map((episode) => timed(() => addEpisodes(model, [episode]))[1]));
  const bytes = encodeModel(model);
  const [, opening] = timed(() => decodeModel(bytes));
  const baseline = `learning them all: ${learning.toFixed(0)} ms`;
  return [
    {
      work: `Adding one free kick to a model of ${EPISODES}`,
      measured: `${adding.toFixed(0)} ms (median of ${FRESH})`,
      baseline,
      target: { text: "under 1 s", met: adding < 1000 },
    },
    {
      work: `Opening a model of ${EPISODES} free kicks`,
      measured: `${opening.toFixed(0)} ms (${(bytes.length / 1e6).toFixed(1)} MB)`,
      baseline,
      target: null,
    },
    forecastRow(model, fresh),
    await memoryRow(),
  ];
}
