/** The default action model: boosted trees over relations and the player's earlier actions. */
import type { Random } from "../../core/random.ts";
import { logistic } from "../../core/statistics.ts";
import type { League } from "../../game/field.ts";
import type { ActionOptions } from "../action_options.ts";
import { type Action, ACTIONS, LEAGUE_SCALES } from "../actions.ts";
import { type Case, type LabelledCase, slotOf } from "../samples/clips.ts";
import { KICKS_SOON, NEXT_ACTION, UNLABELLED } from "../samples/moment.ts";
import { type Input, InputEncoder, OWN_ACTION, vocabulary } from "../selection/inputs.ts";
import { fitForest, type ForestSettings } from "./boosting.ts";
import type { ActionChances, Classifier } from "./classifier.ts";
import { CompiledTrees, type Forest } from "./forest.ts";

/** The action is found by asking in turn: a kick? If not, nothing? If not, a turn or a dash? */
const QUESTIONS = ["kick", "noop", "turn", "kickSoon"] as const;
type Question = typeof QUESTIONS[number];

export interface ActionTrees {
  readonly kind: "trees";
  readonly inputs: readonly Input[];
  readonly forests: Readonly<Record<Question, Forest>>;
}

interface QuestionSettings extends ForestSettings {
  /** Whether it draws on the window's earlier steps. */
  readonly looksBack: boolean;
}

// Tuning
const RARE: QuestionSettings = {
  trees: 40,
  depth: 4,
  rowsPerTree: 6000,
  rate: 0.2,
  caution: 3,
  gainPerValue: 0.2,
  looksBack: true,
};
const COMMON: QuestionSettings = {
  trees: 30,
  depth: 5,
  rowsPerTree: 10_000,
  rate: 0.3,
  caution: 40,
  gainPerValue: 1.5,
  looksBack: true,
};
/** SSL recordings often start just before a kick, which a window's padding would give away. */
const SSL_KICK: QuestionSettings = { ...RARE, looksBack: false };

/** SSL models run inside the tick, so they are kept small. */
const QUESTION_SETTINGS: Readonly<Record<League, Readonly<Record<Question, QuestionSettings>>>> = {
  ssl: { kick: SSL_KICK, noop: COMMON, turn: COMMON, kickSoon: SSL_KICK },
  sim2d: {
    kick: { ...RARE, trees: 60, gainPerValue: 0.6 },
    noop: RARE,
    turn: { ...COMMON, trees: 250, depth: 7, rowsPerTree: 30_000, rate: 0.12 },
    kickSoon: RARE,
  },
};

/** 1 or 0, or `UNLABELLED` where the question does not arise. */
function answerTo(question: Question, item: Case): number {
  if (question === "kickSoon") return slotOf(item, KICKS_SOON);
  const action = ACTIONS[slotOf(item, NEXT_ACTION)]!;
  const settled = action !== "dash" && QUESTIONS.indexOf(action) < QUESTIONS.indexOf(question);
  return settled ? UNLABELLED : Number(action === question);
}

export function learnTrees(
  cases: readonly LabelledCase[],
  relations: readonly Input[],
  league: League,
  options: ActionOptions,
  random: Random,
): ActionTrees {
  const inputs = [
    ...Array.from({ length: options.window + 1 }, (_, lag) => ({ relation: OWN_ACTION, lag })),
    ...relations,
  ].sort((a, b) => a.lag - b.lag);
  const names = vocabulary(league, options.sectors);
  const table = {
    rows: new Uint8Array(cases.length * inputs.length),
    width: inputs.length,
    valueCounts: inputs.map(({ relation }) => 1 + names.get(relation)!.length),
  };
  const encoder = new InputEncoder(inputs, league, options);
  cases.forEach((item, row) => encoder.encode(item, table.rows, row * inputs.length));
  // Moments within one step are near copies, so together they count as one piece of evidence.
  const share = 1 / LEAGUE_SCALES[league].stride;
  const present = {
    ...table,
    valueCounts: table.valueCounts.filter((_, i) => inputs[i]!.lag === 0),
  };
  const fit = (question: Question): Forest => {
    const answers = new Uint8Array(cases.length);
    const weights = new Float64Array(cases.length);
    cases.forEach((item, row) => {
      const answer = answerTo(question, item);
      answers[row] = Number(answer === 1);
      weights[row] = answer === UNLABELLED ? 0 : item.weight * share;
    });
    const settings = QUESTION_SETTINGS[league][question];
    return fitForest(settings.looksBack ? table : present, answers, weights, settings, random);
  };
  const forests = {
    kick: fit("kick"),
    noop: fit("noop"),
    turn: fit("turn"),
    kickSoon: fit("kickSoon"),
  };
  return { kind: "trees", inputs, forests };
}

export class TreeClassifier implements Classifier {
  readonly #encoder: InputEncoder;
  readonly #width: number;
  readonly #forests: { bias: number; trees: CompiledTrees; scores: Float64Array }[];
  #rows = new Uint8Array(0);

  constructor({ inputs, forests }: ActionTrees, league: League, options: ActionOptions) {
    this.#encoder = new InputEncoder(inputs, league, options);
    this.#width = inputs.length;
    this.#forests = QUESTIONS.map((question) => ({
      bias: forests[question].bias,
      trees: new CompiledTrees(forests[question].trees),
      scores: new Float64Array(0),
    }));
  }

  classify(cases: readonly Case[]): ActionChances[] {
    const width = this.#width;
    if (this.#rows.length < cases.length * width) {
      this.#rows = new Uint8Array(cases.length * width);
      for (const forest of this.#forests) forest.scores = new Float64Array(cases.length);
    }
    cases.forEach((item, row) => this.#encoder.encode(item, this.#rows, row * width));
    for (const { bias, trees, scores } of this.#forests) {
      trees.addTo(scores.fill(bias), this.#rows, width, cases.length);
    }
    return cases.map((_, row) => {
      const [kick, idle, turning, soon] = this.#forests.map(({ scores }) => logistic(scores[row]!));
      const moves = (1 - kick!) * (1 - idle!);
      const chances: Record<Action, number> = {
        turn: moves * turning!,
        dash: moves * (1 - turning!),
        kick: kick!,
        noop: (1 - kick!) * idle!,
      };
      // The next step lies within the horizon.
      const kickSoon = Math.max(kick!, soon!);
      return { probabilities: ACTIONS.map((action) => chances[action]), kickSoon };
    });
  }
}
