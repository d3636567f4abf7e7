/** The forecast on the model-labelled passes of two real matches, each left out of training. */
import type { HeldOutKick } from "../../../src/evaluation/held_out.ts";
import {
  type ReceiverScore,
  scoreReceivers,
} from "../../../src/evaluation/forecasts/receiver_scores.ts";
import { type Cue, CUES } from "../../../src/forecast/cues/cues.ts";
import { fitWeights, type TrialMoment } from "../../../src/forecast/weights/fit_weights.ts";
import { targetCount } from "../../../src/forecast/weights/weights.ts";
import type { Model } from "../../../src/model/model.ts";
import { labelledPasses, namedCount } from "../../../test/support/labelled_passes.ts";
import type { Row } from "../row.ts";

const LEADS = [0.5, 0.25];
const LEAST_NAMED = [11, 21];

/** The model as it would be without these cues: the others' weights are fitted again. */
function without(model: Model, cues: readonly Cue[]): Model {
  const silenced = (moment: TrialMoment): TrialMoment => {
    const isRemoved = (at: number): boolean =>
      cues.includes(CUES[Math.floor(at / targetCount(moment))]!);
    return { ...moment, scores: moment.scores.map((score, at) => isRemoved(at) ? 0 : score) };
  };
  const trials = model.trials.map((trial) => ({ ...trial, moments: trial.moments.map(silenced) }));
  const { setup, poised, strike } = fitWeights(trials);
  const none = Object.fromEntries(cues.map((cue) => [cue, 0]));
  const weights = {
    setup: { ...setup, ...none },
    poised: { ...poised, ...none },
    strike: { ...strike, ...none },
  };
  return { ...model, weights };
}

function listed(baselines: ReceiverScore["baselines"], text: (value: number) => string): string {
  return Object.entries(baselines)
    .map(([name, value]) => `${name} ${value === null ? "-" : text(value)}`).join(", ");
}

export async function measure(): Promise<Row[]> {
  if (!Deno.env.get("FORESTALL_TEST_DATA")) {
    const measured = "skipped: set FORESTALL_TEST_DATA";
    return [{ work: "Real passes", measured, baseline: null, target: null }];
  }
  const teams = await labelledPasses();
  const kicks = teams.flatMap((team) => team.kicks);
  const ticks = new Map(teams.flatMap((team) => [...team.ticks]));
  const labelled = teams.reduce((count, team) => count + team.labelled, 0);
  const score = (some: readonly HeldOutKick[]): ReceiverScore[] =>
    scoreReceivers(some, ticks).filter(({ lead }) => LEADS.includes(lead));
  const summary = (work: string, some: readonly HeldOutKick[], count: number): Row => {
    const scores = score(some);
    const heading = scores.map((at) => namedCount(at, at.baselines["kicker's heading"]));
    return {
      work: `${work}: named at ${LEADS.join(" and ")} s`,
      measured: `${scores.map((at) => namedCount(at)).join(" and ")} of ${count}, reception error ${
        scores.map((at) => at.receptionError?.toFixed(2)).join(" and ")
      } m`,
      baseline: `kicker's heading ${heading.join(" and ")}`,
      target: null,
    };
  };
  const ablated = (cues: readonly Cue[]): Row =>
    summary(
      `Without ${cues.join(", ")}`,
      kicks.map(({ episode, model }) => ({ episode, model: model && without(model, cues) })),
      labelled,
    );
  const scores = score(kicks);
  const late = scores.at(-1)!;
  return [
    ...scores.map((at, index): Row => ({
      work: `Receiver named ${at.lead} s before the kick`,
      measured: `${namedCount(at)} of ${labelled} (${at.abstentions} abstentions; top-3 ${
        namedCount(at, at.top3)
      })`,
      baseline: listed(at.baselines, (share) => `${namedCount(at, share)}`),
      target: {
        text: `at least ${LEAST_NAMED[index]}`,
        met: namedCount(at) >= LEAST_NAMED[index]!,
      },
    })),
    {
      work: `Median reception error ${late.lead} s before the kick`,
      measured: `${late.receptionError?.toFixed(2)} m (${late.cases} passes)`,
      baseline: listed(late.receptionBaselines, (error) => `${error.toFixed(2)} m`),
      target: { text: "under 1 m", met: (late.receptionError ?? Infinity) < 1 },
    },
    ...teams.map((team) => summary(team.team, team.kicks, team.labelled)),
    summary("With no model", kicks.map(({ episode }) => ({ episode, model: null })), labelled),
    ...CUES.map((cue) => ablated([cue])),
    ablated(["heading", "approach", "turning"]),
  ];
}
