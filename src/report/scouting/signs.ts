/** What gives this opponent's kicks away: the forecast's cues, and the qualitative relations. */
import { mean, minBy } from "../../core/statistics.ts";
import { capitalised, counted, percent } from "../../core/words.ts";
import { type Cue, CUE_DEFINITIONS, CUES } from "../../forecast/cues/cues.ts";
import { indexOfLargest } from "../../forecast/cues/odds.ts";
import { KICKER_STAGES, type KickerStage } from "../../forecast/kick_setup.ts";
import type { TrialMoment } from "../../forecast/weights/fit_weights.ts";
import { cueScores, targetCount } from "../../forecast/weights/weights.ts";
import type { Model } from "../../model/model.ts";
import type { ActionModel } from "../../relations/action_model.ts";
import type { OptionKind } from "../../relations/options/option_roles.ts";
import { describeOptionRelations, describeRelations } from "../../relations/relation_words.ts";
import type { Topic } from "../../relations/selection/select_relations.ts";
import { type Content, table, tag } from "../markup.ts";
import { shaded } from "../phrases.ts";

// Tuning
const RELATIONS_PER_TOPIC = 5;
/** Among fewer kicks than this, the best of the cues is the best by luck. */
const FINDING_KICKS = 5;

const STAGE_NAMES: Readonly<Record<KickerStage, string>> = {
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

const OPTION_NAMES: Readonly<Record<OptionKind, string>> = {
  pass: "Who gets the pass in open play",
  shot: "Whether the kicker shoots",
};

/** 1 where the cue favours the true target alone. Targets that it favours equally share that. */
function credit(moment: TrialMoment, cue: number): number {
  const scores = cueScores(moment, cue);
  const best = Math.max(...scores);
  return scores[moment.truth] === best ? 1 / scores.filter((score) => score === best).length : 0;
}

function stageOf({ stages }: TrialMoment): KickerStage {
  return KICKER_STAGES[indexOfLargest(KICKER_STAGES.map((stage) => stages[stage]))]!;
}

/** The kicks that were tried at one stage, each as its moments there. */
interface Column {
  readonly stage: KickerStage;
  readonly kicks: readonly (readonly TrialMoment[])[];
}

function columnsOf({ trials }: Model): Column[] {
  return KICKER_STAGES.map((stage) => ({
    stage,
    kicks: trials.map(({ moments }) => moments.filter((moment) => stageOf(moment) === stage))
      .filter((moments) => moments.length > 0),
  })).filter(({ kicks }) => kicks.length > 0);
}

/** Each kick counts once, however many of its moments fell in the stage. */
function average({ kicks }: Column, measure: (moment: TrialMoment) => number): number {
  return mean(kicks.map((moments) => mean(moments.map(measure))));
}

function hasSpoken({ trials }: Model, cue: Cue): boolean {
  return trials.some(({ moments }) =>
    moments.some((moment) => new Set(cueScores(moment, CUES.indexOf(cue))).size > 1)
  );
}

function hitRate(column: Column, cue: Cue): number {
  return average(column, (moment) => credit(moment, CUES.indexOf(cue)));
}

/** Names the best cue at the earliest stage that enough kicks show. */
export function cueFinding(model: Model): string | null {
  const column = columnsOf(model).find(({ kicks }) => kicks.length >= FINDING_KICKS);
  if (column === undefined) return null;
  const best = minBy(CUES, (cue) => -hitRate(column, cue))!;
  const rate = percent(hitRate(column, best));
  return `The best early cue is ${CUE_DEFINITIONS[best].title}, right ${rate} of the time, ` +
    `on average over ${counted(column.kicks.length, "kick")}.`;
}

export function cuesSection(model: Model): Content {
  const columns = columnsOf(model);
  if (columns.length === 0) return tag("p", "No kick had a clear target to try the cues on.");
  const overall = (cue: Cue): number => mean(columns.map((column) => hitRate(column, cue)));
  const rows = CUES.filter((cue) => hasSpoken(model, cue)).toSorted((a, b) =>
    overall(b) - overall(a)
  ).map((cue) => [
    capitalised(CUE_DEFINITIONS[cue].title),
    ...columns.map((column) => [
      shaded(hitRate(column, cue)),
      tag("small.weight", `weight ${model.weights[column.stage][cue].toFixed(1)}`),
    ]),
  ]);
  const chance = columns.map((column) => average(column, (moment) => 1 / targetCount(moment)));
  const heading = columns.map(({ stage, kicks }) => [
    STAGE_NAMES[stage],
    tag("small", counted(kicks.length, "kick")),
  ]);
  return [
    tag(
      "p.note",
      "How often each cue alone pointed to the true target, on kicks left out of the playbook, " +
        "and the weight that the forecast gives it. A cue that had nothing to say is not listed.",
    ),
    table(["Cue", ...heading], [
      ...rows,
      ["A blind guess", ...chance.map((rate) => [shaded(rate), tag("small.weight")])],
    ]),
  ];
}

export function targetRelationsSection({ habits, field }: Model): Content {
  const relations = describeOptionRelations(habits?.relations ?? [], field.league);
  return relations.length > 0 && [
    tag(
      "p.note",
      "Where this team's kicks go more or less often than those of teams in general. Left is the " +
        "side of the field that the kick is on. From few kicks, some of these are chance.",
    ),
    [...Map.groupBy(relations, ({ about }) => about)].map(([kind, group]) =>
      table(
        [OPTION_NAMES[kind], "Makes it", "Bits"],
        group.slice(0, RELATIONS_PER_TOPIC).map(({ text, likelier, information }) => [
          capitalised(text),
          likelier ? "more likely" : "less likely",
          information.toFixed(3),
        ]),
      )
    ),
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
      "The relations that tell most about one of their players. " +
        "“Opponent” here means one of us. Bits measure what each adds to those above it.",
    ),
    [...Map.groupBy(relations, ({ about }) => about)].map(([topic, group]) =>
      table(
        [TOPIC_NAMES[topic], "Points to", "Bits"],
        group.slice(0, RELATIONS_PER_TOPIC).map(({ text, favours, information }) => [
          capitalised(text),
          favours,
          information.toFixed(3),
        ]),
      )
    ),
  ];
}
