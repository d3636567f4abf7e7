// @ts-check
/** Everything on the page that is words and figures. */
/** @import { PageView } from "../view.ts" */
import { fillRegion, html, setText } from "./dom.js";

/** @param {NonNullable<PageView["referee"]>["teams"] | null} teams */
function scoreboard(teams) {
  if (!teams) return [html("div", "team", "Forestall")];
  /** @param {keyof typeof teams} colour */
  const team = (colour) => {
    const { name, ours } = teams[colour];
    const note = html("small", "", ours ? `${colour}, us` : colour);
    return html("div", `team ${colour}`, html("bdi", "", name), note);
  };
  const score = html("b", "", `${teams.yellow.score} : ${teams.blue.score}`);
  return [team("yellow"), score, team("blue")];
}

/** @param {PageView["forecast"]["call"]} call @param {boolean} blind */
function callPanel(call, blind) {
  if (blind) return [html("p", "waiting", "No forecast without vision.")];
  if (!call) return [html("p", "waiting", "Waiting for their next kick.")];
  const options = call.options.map(({ label, share }) => {
    const bar = html("i", "");
    bar.style.width = share;
    return html("li", "", html("span", "", label), html("div", "", bar), html("b", "", share));
  });
  return [
    html("h3", call.named ? "named" : "", call.headline),
    html("p", "circumstances", call.circumstances),
    html("ul", "options", ...options),
    html("ul", "reasons", ...call.reasons.map((reason) => html("li", "", reason))),
    html("p", "counter", call.counter),
  ];
}

/** @param {number} id @param {string} text @param {string | null} className */
function chip(id, text, className) {
  return html("li", className, html("b", "", `${id}`), text);
}

/** @param {PageView["forecast"]["moves"][number]} move */
function moveChip({ id, text, alert }) {
  return chip(id, text, alert ? "alert" : text);
}

/** @param {PageView["batteries"][number]} battery */
function batteryChip({ id, text, note }) {
  return chip(id, note ? `${text} ${note}` : text, note);
}

/** @param {PageView["ledger"]["kicks"][number]} kick */
function kickRow({ number, play, predicted, actual, right, outcome, countered }) {
  return html(
    "tr",
    "",
    html("td", "", `${number}`),
    html("td", "", play),
    html("td", right === null ? "" : right ? "right" : "wrong", predicted),
    html("td", "", actual),
    html("td", "", outcome, html("span", "counter", countered ? " countered" : "")),
  );
}

/** @param {[string, PageView["gauges"][string]]} entry */
function gauge([title, { level, value, detail }]) {
  return html("li", level, html("h2", "", title), html("b", "", value), html("small", "", detail));
}

/** @param {PageView} view */
export function showPanels({ referee, forecast, ledger, gauges, batteries, problems, stale }) {
  document.body.classList.toggle("no-vision", stale.vision);
  document.body.classList.toggle("no-referee", stale.referee);
  setText("command", referee?.command ?? "No referee", referee?.phase ?? "halt");
  setText("game-detail", referee?.detail ?? "");
  setText("model", forecast.model);
  setText("tally", ledger.tally);
  fillRegion("score", referee?.teams ?? null, scoreboard);
  fillRegion("call", [forecast.call, stale.vision], () => callPanel(forecast.call, stale.vision));
  fillRegion("moves", forecast.moves, (all) => all.map(moveChip));
  fillRegion("kicks", ledger.kicks, (all) => all.map(kickRow));
  fillRegion("gauges", gauges, (all) => Object.entries(all).map(gauge));
  fillRegion("batteries", batteries, (all) => all.map(batteryChip));
  fillRegion("problems", problems, (all) => all.map((text) => html("li", "", text)));
}
