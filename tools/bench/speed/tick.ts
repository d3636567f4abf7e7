/**
 * The time that one tick takes, 11 against 11, with its packets: over a whole emulated match from a
 * cold start, and in staged free kicks. TICK_HALF sets the seconds in a half.
 */
import { setImmediate } from "node:timers/promises";
import { InlineRadio } from "../../../hardware/inline_radio.ts";
import { quantile } from "../../../src/core/statistics.ts";
import { RULES } from "../../../src/game/rulebook.ts";
import type { Datagram } from "../../../src/league/messages.ts";
import type { Model } from "../../../src/model/model.ts";
import { ThreadLearner } from "../../../src/runtime/learning/thread_learner.ts";
import { Match } from "../../../src/runtime/match.ts";
import { Pipeline, type Tick } from "../../../src/runtime/pipeline.ts";
import { warmUp } from "../../../src/runtime/scout.ts";
import { EMULATED_TEAM } from "../../../src/sim/arena.ts";
import { busyKicks, largeModels } from "../live/large_models.ts";
import { DEFENDERS, StagedKick } from "../live/staged_kick.ts";
import {
  bytesAllocated,
  processorTime,
  type TickCost,
  TickCosts,
  timed,
} from "../live/tick_timer.ts";
import { Venue } from "../live/venue.ts";
import type { Row } from "../row.ts";

/** Milliseconds at the 99th percentile, by the free kicks learned: one size for each half. */
const TARGETS = new Map([[200, 0.7], [2000, 1]]);
const LONGEST_TICK = 10;
const HALF = Number(Deno.env.get("TICK_HALF") ?? RULES.halfTime);
const STAGED_KICKS = 6;

function timeTick(
  pipeline: Pipeline,
  packets: readonly Datagram[],
  tick: () => Tick,
): [Tick, TickCost] {
  return timed(() => {
    for (const packet of packets) pipeline.ingest(packet);
    return tick();
  });
}

function percentileRow(work: string, { episodes }: Model, costs: TickCosts): Row {
  const target = TARGETS.get(episodes.length)!;
  return {
    work: `${work}, ${episodes.length} free kicks learned`,
    measured: costs.inWords(),
    baseline: null,
    target: {
      text: `99th percentile under ${target} ms`,
      met: quantile(costs.wall, 0.99) < target,
    },
  };
}

/** As `field` plays it: the model goes on learning on its own thread, and is swapped in. */
async function matchRows(models: readonly Model[]): Promise<Row[]> {
  warmUp(models);
  const learner = new ThreadLearner({
    models,
    modelPath: () => null,
    kickPath: null,
    carried: [],
    onWarning: console.error,
  });
  const venue = new Venue();
  const modelFolder = { models: [{ model: models[0]!, path: "" }], warnings: [] };
  const options = { team: EMULATED_TEAM, modelFolder, learn: true };
  const match = new Match(options, venue.radio, learner, { onNotice() {}, onFreeKick() {} });
  const halves = models.map(() => ({ open: new TickCosts(), freeKicks: new TickCosts() }));
  const all = new TickCosts();
  const allocatedBefore = bytesAllocated();
  let half = 0, swaps = 0, longestBetween = 0, ended = Infinity;
  for await (const { time, packets } of venue.play({ division: "A", halfLength: HALF })) {
    longestBetween = Math.max(longestBetween, processorTime() - ended);
    const [{ world, freeKick, swapped }, cost] = timeTick(
      match.pipeline,
      packets,
      () => match.tick(time),
    );
    all.add(cost);
    if (freeKick !== null) halves[half]!.freeKicks.add(cost);
    else if (world.game.phase === "play") halves[half]!.open.add(cost);
    swaps += Number(swapped);
    if (half === 0 && world.game.stage === "secondHalf") {
      const model = models[++half]!;
      learner.begin({ team: model.team, field: model.field, model });
      match.pipeline.offerModel(model);
    }
    ended = processorTime();
  }
  const kilobytes = (bytesAllocated() - allocatedBefore) / all.wall.length / 1000;
  await learner.close();
  return [
    ...halves.flatMap(({ open, freeKicks }, at) => [
      percentileRow(`Half ${at + 1}: open play`, models[at]!, open),
      percentileRow(`Half ${at + 1}: their free kicks`, models[at]!, freeKicks),
    ]),
    {
      work: `Every tick of the match, with ${swaps} models swapped in`,
      measured: all.inWords(),
      baseline: `between two ticks, at most ${longestBetween.toFixed(1)} ms of processor time`,
      target: { text: `none over ${LONGEST_TICK} ms`, met: quantile(all.wall, 1) <= LONGEST_TICK },
    },
    {
      work: "Allocated in a tick, with the radio's frame and the emulator's messages",
      measured: `${kilobytes.toFixed(0)} kB`,
      baseline: null,
      target: null,
    },
  ];
}

/** The most that the plays ask for: every kick is like many that the model knows. */
async function stagedRow(model: Model): Promise<Row> {
  const pipeline = new Pipeline({ team: DEFENDERS, radio: new InlineRadio(), model });
  const costs = new TickCosts();
  for (const episode of busyKicks(2, STAGED_KICKS)) {
    const stage = new StagedKick(episode);
    for (const time of stage.ticks()) {
      const [tick, cost] = timeTick(pipeline, stage.packets(time), () => pipeline.tick(time));
      const { plan: { commands }, forecast, actions } = tick;
      if (forecast && actions.length === 11 && commands.length === 11) costs.add(cost);
      stage.obey(commands);
      await setImmediate();
    }
  }
  return percentileRow("Staged free kicks with 8 runners", model, costs);
}

export async function measure(): Promise<Row[]> {
  const models = await largeModels([...TARGETS.keys()]);
  const rows = await matchRows(models);
  for (const model of models) rows.push(await stagedRow(model));
  return rows;
}
