/** What gives this opponent's kicks away: the forecast's cues, and the qualitative relations. */
import { mean } from "../../core/statistics.ts";
import { capitalised, counted } from "../../core/words.ts";
import { type Cue, CUES, indexOfLargest } from "../../forecast/cues.ts";
import type { Moment } from "../../forecast/fit_weights.ts";
import type { Model } from "../../forecast/model.ts";
import { type Stage, STAGES } from "../../forecast/situation.ts";
import { targetCount } from "../../forecast/weights.ts";
import type { ActionModel } from "../../relations/action_model.ts";
import { describeRelations } from "../../relations/action_predictor.ts";
import type { Topic } from "../../relations/select_relations.ts";
import { type Content, table, tag } from "./markup.ts";
import { shaded } from "./phrases.ts";

const RELATIONS_PER_TOPIC = 5;

const CUE_NAMES: Readonly<Record<Cue, string>> = {
  play: "Plays that looked the same",
  spot: "Earlier kicks from near the spot",
  heading: "Where the kicker faces",
  approach: "The line of the kicker's run-up",
  turning: "Where the kicker's turn will end",
  run: "Who is making a run",
  lane: "The widest lane",
  range: "The handiest distance",
  relations: "Next moves, from the relations",
};

const STAGE_NAMES: Readonly<Record<Stage, string>> = {
  setup: "Setting up",
  poised: "Kicker poised",
  strike: "Kicker moving in",
};

const TOPIC_NAMES: Readonly<Record<Topic, string>> = {
  kickSoon: "Whether a player kicks within half a second",
  kick: "Whether it kicks now",
  motion: "Whether it turns, dashes or waits",
  action: "What it does next",
};

/** 1 where the cue favours the true target alone. Targets that it favours equally share that. */
function credit(moment: Moment, cue: number): number {
  const count = targetCount(moment);
  const scores = moment.scores.subarray(cue * count, (cue + 1) * count);
  const best = Math.max(...scores);
  return scores[moment.truth] === best ? 1 / scores.filter((score) => score === best).length : 0;
}

function stageOf({ stages }: Moment): Stage {
  return STAGES[indexOfLargest(STAGES.map((stage) => stages[stage]))]!;
}

export function cuesSection({ trials, weights }: Model): Content {
  const columns = STAGES.map((stage) => ({
    stage,
    kicks: trials.map(({ moments }) => moments.filter((moment) => stageOf(moment) === stage))
      .filter((moments) => moments.length > 0),
  })).filter(({ kicks }) => kicks.length > 0);
  if (columns.length === 0) return tag("p", "No kick had a clear target to try the cues on.");
  const rates = (measure: (moment: Moment) => number): number[] =>
    columns.map(({ kicks }) => mean(kicks.map((moments) => mean(moments.map(measure)))));
  const rows = CUES.map((cue, at) => ({ cue, rates: rates((moment) => credit(moment, at)) }))
    .sort((a, b) => mean(b.rates) - mean(a.rates))
    .map(({ cue, rates }) => [
      CUE_NAMES[cue],
      ...columns.map(({ stage }, at) => [
        shaded(rates[at]),
        tag("small.weight", `weight ${weights[stage][cue].toFixed(1)}`),
      ]),
    ]);
  const chance = rates((moment) => 1 / targetCount(moment));
  const heading = columns.map(({ stage, kicks }) => [
    STAGE_NAMES[stage],
    tag("small", counted(kicks.length, "kick")),
  ]);
  return [
    tag(
      "p.note",
      "How often each cue alone pointed to the true target, on kicks left out of the playbook, " +
        "and the weight that the forecast gives it. The relations were learned with those kicks " +
        "in view, so their row is flattered.",
    ),
    table(["Cue", ...heading], [
      ...rows,
      ["A blind guess", ...chance.map((rate) => [shaded(rate), tag("small.weight")])],
    ]),
  ];
}

export function relationsSection(actions: ActionModel | null): Content {
  const relations = actions ? describeRelations(actions) : [];
  if (relations.length === 0) {
    return tag("p", "None were selected: there was too little play, or selection was turned off.");
  }
  return [
    tag(
      "p.note",
      "The relations that tell most about one of their players, by holding or by not holding. " +
        "“Opponent” here means one of us. Bits measure what each adds to those above it.",
    ),
    [...Map.groupBy(relations, ({ about }) => about)].map(([topic, group]) =>
      table(
        [TOPIC_NAMES[topic], "Bits"],
        group.slice(0, RELATIONS_PER_TOPIC).map(({ text, information }) => [
          capitalised(text),
          information.toFixed(3),
        ]),
      )
    ),
  ];
}
