/** Everything on the page that is words and figures. */
import { byId, element, region, setText } from "./dom.js";

function teamName({ colour, name, ours }) {
  const label = [element("bdi", "", name), element("small", "", ours ? `${colour}, us` : colour)];
  return element("div", `team ${colour}`, ...label);
}

const showScore = region("score", (teams) => {
  if (!teams) return [element("div", "team", "Forestall")];
  const [yellow, blue] = teams;
  return [teamName(yellow), element("b", "", `${yellow.score} : ${blue.score}`), teamName(blue)];
});

function optionRow({ label, share }) {
  const fill = element("i", "");
  fill.style.width = share;
  const cells = [element("span", "", label), element("div", "", fill), element("b", "", share)];
  return element("li", "", ...cells);
}

const showCall = region("call", (call) => {
  if (!call) return [element("p", "waiting", "Waiting for their next free kick.")];
  return [
    element("h3", call.named ? "named" : "", call.headline),
    element("p", "circumstances", call.circumstances),
    element("ul", "options", ...call.options.map(optionRow)),
    element("ul", "reasons", ...call.reasons.map((reason) => element("li", "", reason))),
    element("p", "counter", call.counter),
  ];
});

function chip(id, text, className) {
  return element("li", className, element("b", "", id), text);
}

const showMoves = region(
  "moves",
  (moves) => moves.map(({ id, text, alert }) => chip(id, text, alert ? "alert" : text)),
);

const showBatteries = region(
  "batteries",
  (all) => all.map(({ id, text, note }) => chip(id, note ? `${text} ${note}` : text, note)),
);

function kickRow({ number, play, predicted, actual, right, outcome, countered }) {
  return element(
    "tr",
    "",
    element("td", "", number),
    element("td", "", play),
    element("td", right === null ? "" : right ? "right" : "wrong", predicted),
    element("td", "", actual),
    element("td", "", outcome, element("span", "counter", countered ? " countered" : "")),
  );
}

const showKicks = region("kicks", (kicks) => kicks.map(kickRow));

function gauge([title, { level, value, detail }]) {
  const parts = [element("h2", "", title), element("b", "", value), element("small", "", detail)];
  return element("li", level, ...parts);
}

const showGauges = region("gauges", (gauges) => Object.entries(gauges).map(gauge));

const showProblems = region("problems", (all) => all.map((text) => element("li", "", text)));

export function showPanels({ referee, forecast, ledger, gauges, batteries, problems }) {
  showScore(referee?.teams ?? null);
  setText("command", referee?.command ?? "No referee");
  byId("command").className = referee?.phase ?? "halt";
  setText("game-detail", referee?.detail ?? "");
  setText("model", forecast.model);
  showCall(forecast.call);
  showMoves(forecast.moves);
  setText("tally", ledger.tally);
  showKicks(ledger.kicks);
  showGauges(gauges);
  showBatteries(batteries);
  showProblems(problems);
}
