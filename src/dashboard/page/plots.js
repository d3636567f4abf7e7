// @ts-check
/** A small plot for each named value. */
/** @import { NamedValues } from "../../runtime/explanation.ts" */
/** @import { PlotView } from "../replay/replay_view.ts" */
/** @import { MatchView } from "../view.ts" */
import { byId, html, setText } from "./dom.js";

// Tuning
/** Seconds that a live plot shows. */
const LIVE_SPAN = 8;

// Limits
/** A policy may give new names in every tick. */
const MOST_PLOTS = 40;

const SVG = "http://www.w3.org/2000/svg";
/** Three digits, or every digit of a larger whole number. */
const FIGURE = new Intl.NumberFormat("en-GB", {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});

/** The live updates so far, oldest first. @type {{ time: number, values: NamedValues }[]} */
let heard = [];

/** @param {MatchView} view @returns {PlotView} */
export function plotSoFar({ pitch, values }) {
  const now = pitch?.time ?? 0;
  heard = [...heard.filter(({ time }) => time < now && time > now - LIVE_SPAN), {
    time: now,
    values,
  }];
  const names = [...new Set([...values.map(([name]) => name), ...rows.keys()])];
  return {
    from: -LIVE_SPAN,
    to: 0,
    seconds: heard.map(({ time }) => time - now),
    series: names.map((name) => [
      name,
      heard.map((past) => past.values.find(([other]) => other === name)?.[1] ?? null),
    ]),
  };
}

class PlotRow {
  #value = html("b", null);
  #range = html("small", null);
  #picture = document.createElementNS(SVG, "svg");
  #line = document.createElementNS(SVG, "path");

  /** @param {string} name */
  constructor(name) {
    const present = document.createElementNS(SVG, "path");
    present.setAttribute("d", "M0 0V1");
    this.#picture.setAttribute("preserveAspectRatio", "none");
    this.#picture.append(present, this.#line);
    this.node = html("li", null, html("bdi", null, name), this.#value, this.#picture, this.#range);
  }

  /** @param {PlotView} plot @param {(number | null)[]} points @param {number | null} value */
  show({ from, to, seconds }, points, value) {
    const known = points.filter((point) => point !== null);
    const [low, high] = [Math.min(...known), Math.max(...known)];
    const strokes = points.map((point, at) => {
      if (point === null) return "";
      const y = high > low ? (high - point) / (high - low) : 0.5;
      // A value that stands alone is drawn as a dot.
      const place = `${seconds[at]?.toFixed(2)} ${y.toFixed(2)}`;
      return (points[at - 1] ?? null) === null ? `M${place}h0` : `L${place}`;
    });
    this.#picture.setAttribute("viewBox", `${from} 0 ${to - from} 1`);
    this.#line.setAttribute("d", strokes.join(""));
    this.#value.textContent = value === null ? "–" : FIGURE.format(value);
    this.#range.textContent = known.length > 0 ? [high, low].map(FIGURE.format).join("\n") : "";
  }
}

/** By name, oldest first. One stays while its value is missing, so that the others do not move. */
const rows = /** @type {Map<string, PlotRow>} */ (new Map());

/** @param {PlotView} plot @param {NamedValues} values */
export function showPlots(plot, values) {
  const present = new Map(values), series = new Map(plot.series);
  for (const name of [...present.keys()].reverse().filter((name) => !rows.has(name))) {
    const row = new PlotRow(name);
    rows.set(name, row);
    byId("plots", HTMLElement).prepend(row.node);
  }
  for (const [name, row] of rows) {
    row.show(plot, series.get(name) ?? [], present.get(name) ?? null);
    if (rows.size > MOST_PLOTS && !present.has(name) && rows.delete(name)) row.node.remove();
  }
  const span = plot.to > 0 ? `${-plot.from} s before to ${plot.to} s after` : `last ${LIVE_SPAN} s`;
  setText("plot-span", span);
}
