/** The time that one tick takes inside a free kick, with both predictors and the whole team. */
import { InlineRadio } from "../../../hardware/inline_radio.ts";
import { median, quantile } from "../../../src/core/statistics.ts";
import { learnEmulatedOpponent } from "../../../src/evaluation/spar/spar_model.ts";
import type { Episode } from "../../../src/kicks/episode.ts";
import { learnModel, type Model } from "../../../src/model/model.ts";
import { Pipeline } from "../../../src/runtime/pipeline.ts";
import { DEFAULT_TICK_PERIOD } from "../../../src/world/logs/log_ticks.ts";
import { sketchedEpisodes } from "../../../test/support/sketched.ts";
import type { Row } from "../row.ts";
import { DEFENDERS, StagedKick } from "../staged_kick.ts";

/** The model's size, and the target for the 99th percentile in milliseconds. */
const TARGETS = [[50, 5], [200, 1], [2000, 5]] as const;
const WARM_UP_KICKS = 3;
const TIMED_KICKS = 20;

function kicks(seed: number, count: number): Episode[] {
  const style = { runners: [8, 8], pairs: 6 } as const;
  return sketchedEpisodes({ playbookSeed: 1, seed, kicks: count, ...style })
    .map(({ episode }) => episode);
}

/** For each kick, the milliseconds that its ticks took, packets and radio included. */
function timeKicks(model: Model): number[][] {
  const pipeline = new Pipeline({ team: DEFENDERS, radio: new InlineRadio(), model });
  return kicks(2, WARM_UP_KICKS + TIMED_KICKS).map((episode) => {
    const stage = new StagedKick(episode);
    const times: number[] = [];
    for (const time of stage.ticks()) {
      const packets = stage.packets(time);
      const began = performance.now();
      for (const packet of packets) pipeline.ingest(packet);
      const { plan, forecast, actions } = pipeline.tick(time);
      const took = performance.now() - began;
      if (forecast && actions.length === 11 && plan.commands.length === 11) times.push(took);
      stage.obey(plan.commands);
    }
    return times;
  });
}

function inWords(times: number[]): string {
  const [middle, high, most] = [median(times), quantile(times, 0.99), quantile(times, 1)];
  return `median ${middle.toFixed(2)} ms, 99th percentile ${high.toFixed(2)} ms, ` +
    `longest ${most.toFixed(1)} ms, ${times.length} ticks`;
}

export function measure(): Row[] {
  const { actions } = learnEmulatedOpponent({ seed: 1, playbookSeed: 1, kicks: 20, division: "A" });
  const baseline = `the period, ${DEFAULT_TICK_PERIOD * 1000} ms`;
  return TARGETS.flatMap(([size, target], index) => {
    const episodes = kicks(1, size);
    const { team, field } = episodes[0]!;
    const timed = timeKicks(learnModel({ team, field, episodes, actions }));
    const times = timed.slice(WARM_UP_KICKS).flat();
    const row = {
      work: `One tick in a free kick: 11 against 11, 8 runners, both predictors, ${size} episodes`,
      measured: inWords(times),
      baseline,
      target: {
        text: `99th percentile at most ${target} ms`,
        met: quantile(times, 0.99) <= target,
      },
    };
    const work = "The first free kick after the start, before the code has warmed up";
    return index > 0
      ? [row]
      : [{ work, measured: inWords(timed[0]!), baseline, target: null }, row];
  });
}
