/** The scouting report: one HTML file with no scripts and nothing to fetch. */
import { counted, percent } from "../../core/words.ts";
import { fieldInWords } from "../../game/field.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import { kicksOf, type Model } from "../../model/model.ts";
import type { Content } from "../markup.ts";
import { isPageNamed, pageSource } from "../page.ts";
import { accuracyFinding, accuracySection, type Scores } from "./accuracy.ts";
import { cuesSection } from "./cues.ts";
import { openPlaySection } from "./open_play.ts";
import { overviewSection } from "./overview.ts";
import { outliersSection, playsSection } from "./plays.ts";
import { relationsSection } from "./relations.ts";
import { kickNumbers, type Sketch, sketchesOf } from "./sketch.ts";
import { treeSection } from "./tree.ts";
import style from "./scouting.css" with { type: "text" };

const KIND = "Scouting report";

/** Whether a file is an earlier report on this team, which a new one may replace. */
export function isReportOn(team: string, path: string): Promise<boolean> {
  return isPageNamed({ kind: KIND, subject: team }, path);
}

function openPlayOf({ otherKicks }: Model): RecordedKick[] {
  return otherKicks.filter(({ restart }) => restart === null);
}

function summaryOf(model: Model): string {
  const { episodes, playbook: { plays, outliers }, field } = model;
  const league = field.league === "ssl" ? "Small Size League" : "2D simulation league";
  const repeated = episodes.length - outliers.length;
  return [
    counted(episodes.length, "free kick"),
    plays.length === 0
      ? "no repeated play"
      : `${counted(plays.length, "play")}, covering ${percent(repeated / episodes.length)}`,
    `${counted(openPlayOf(model).length, "kick")} in open play`,
    `${league}, ${fieldInWords(field).replaceAll(" ", "\u00a0")}`,
  ].join(" · ");
}

function playSections(model: Model, sketches: readonly Sketch[]): Record<string, Content> {
  return {
    "Plays": playsSection(sketches.filter(({ play }) => play !== null), model.episodes.length),
    "Outliers": outliersSection(sketches.filter(({ play }) => play === null)),
    "Clustering tree": treeSection(model.playbook, kickNumbers(model)),
    "Cues": cuesSection(model),
  };
}

/** By title, in order. A model may hold no free kicks, and a 2D one only relations. */
function sectionsOf(model: Model, scores: Scores): Record<string, Content> {
  const sketches = sketchesOf(model);
  const freeKicks = sketches.flatMap(({ kicks }) => kicks);
  const inOpenPlay = openPlayOf(model);
  return {
    ...freeKicks.length > 0 &&
      { "Overview": overviewSection(model.field, freeKicks, accuracyFinding(scores)) },
    ...inOpenPlay.length > 0 &&
      { "Open play": openPlaySection(model.field, inOpenPlay, kicksOf(model)) },
    ...freeKicks.length > 0 && playSections(model, sketches),
    "Tell-tale relations": relationsSection(model),
    ...freeKicks.length + inOpenPlay.length > 0 && { "Accuracy": accuracySection(scores) },
  };
}

/** `scores` come from cross-validating the model on its own kicks. */
export function scoutingReport(model: Model, scores: Scores): string {
  const [summary, sections] = [summaryOf(model), sectionsOf(model, scores)];
  return pageSource({ kind: KIND, subject: model.team, summary, style, sections });
}
