import { ACTIONS, KICK_HORIZON } from "../../relations/actions.ts";
import type { ActionEvaluation } from "./action_evaluation.ts";
import { f1, type KickSoonScore } from "./action_tally.ts";

const SPLITS: Readonly<Record<ActionEvaluation["split"], string>> = {
  model: "from logs that the model was not learned from",
  games: "cross-validated by game",
  time: "cross-validated by blocks of time",
};

function line(label: string, ...cells: readonly (string | number)[]): string {
  return `  ${label.padEnd(24)}${cells.map((cell) => `${cell}`.padStart(10)).join("")}`;
}

function share(value: number): string {
  return Number.isNaN(value) ? "-" : value.toFixed(3);
}

function kickSoonLines({ brier, constantBrier, calibration }: KickSoonScore): string[] {
  return [
    "",
    `A kick within ${KICK_HORIZON} s: Brier score ${brier.toFixed(5)}, ` +
    `against ${constantBrier.toFixed(5)} for a constant`,
    line("probability from", "cases", "predicted", "observed"),
    ...calibration.map(({ from, cases, predicted, observed }) =>
      line(`${from}`, cases, share(predicted), share(observed))
    ),
  ];
}

export function formatActionEvaluation(evaluation: ActionEvaluation): string {
  const { macroF1, baselines, cases, split, confusion, kickSoon, relations } = evaluation;
  return [
    `Next action: macro-F1 over turn, dash and kick, on ${cases} cases ${SPLITS[split]}`,
    line("model", share(macroF1)),
    ...Object.entries(baselines).map(([name, score]) => line(name, share(score))),
    "",
    line("taken \\ predicted", ...ACTIONS, "F1"),
    ...ACTIONS.map((name, action) =>
      line(name, ...confusion[action]!, share(f1(confusion, action)))
    ),
    ...(kickSoon === null ? [] : kickSoonLines(kickSoon)),
    "",
    "The most informative relations, in bits",
    ...relations.map(({ text, favours, information }) =>
      `  ${information.toFixed(3)}  ${text}: points to ${favours}`
    ),
  ].join("\n");
}
