// @ts-check
/** Everything on the page that is words and figures. */
/** @import { LedgerWords } from "../../runtime/kick_ledger.ts" */
/** @import { PageView } from "../server.ts" */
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

/** @param {PageView["forecast"]["moves"][number]} move */
function moveChip({ id, text, alert }) {
  return html("li", alert ? "alert" : text, html("b", "", `${id}`), text);
}

/** @param {LedgerWords["kicks"][number]} kick */
function kickRow({ number, play, predicted, actual, right, outcome, counter }) {
  return html(
    "tr",
    "",
    html("td", "", `${number}`),
    html("td", "", play),
    html("td", right === null ? "" : right ? "right" : "wrong", predicted),
    html("td", "", actual),
    html("td", "", outcome),
    html("td", "", counter),
  );
}

/** @param {[string, PageView["gauges"][string]]} entry */
function gauge([title, { level, value, detail }]) {
  return html("li", level, html("h2", "", title), html("b", "", value), html("small", "", detail));
}

/** @param {{ role: string, order: string }} words */
function orderWords({ role, order }) {
  return [html("bdi", "", role), role && " · ", html("span", "", order)];
}

/** @param {PageView["squad"][number]} robot */
function robotRow({ id, role, order, then, health }) {
  const row = html("li", "", html("b", "", `${id}`), html("p", "", ...orderWords({ role, order })));
  if (then) {
    row.append(html("p", then.differs ? "then differs" : "then", "then: ", ...orderWords(then)));
  }
  if (health) {
    const readings = Object.values(health).map(({ text, level }) => html("span", level, text));
    row.append(html("p", "health", ...readings));
  }
  return row;
}

/** @param {string[]} texts */
function items(texts) {
  return texts.map((text) => html("li", "", text));
}

/** @param {LedgerWords} ledger */
export function showLedger({ tally, interceptions, kicks }) {
  setText("tally", tally);
  setText("interceptions", interceptions);
  fillRegion("kicks", kicks, (all) => all.map(kickRow));
}

/** @param {PageView} view */
export function showPanels(view) {
  const { referee, forecast, forecastThen, squad, gauges, problems, stale, replay } = view;
  const isRecording = forecastThen !== null;
  document.body.classList.toggle("no-vision", stale.vision);
  document.body.classList.toggle("no-referee", stale.referee);
  document.body.classList.toggle("recording", isRecording);
  setText("command", referee?.command ?? "No referee", referee?.phase ?? "halt");
  setText("game-detail", referee?.detail ?? "");
  setText("model", forecast.model);
  setText("forecast-then", `Forecast then: ${forecastThen}`);
  setText("orders-note", isRecording ? "today's policy, and then" : replay ? "today's policy" : "");
  fillRegion("score", referee?.teams ?? null, scoreboard);
  fillRegion("call", [forecast.call, stale.vision], () => callPanel(forecast.call, stale.vision));
  fillRegion("outcomes", replay?.outcomes ?? [], items);
  fillRegion("moves", forecast.moves, (all) => all.map(moveChip));
  fillRegion("orders", squad, (all) => all.map(robotRow));
  fillRegion("gauges", gauges, (all) => Object.entries(all).map(gauge));
  fillRegion("problems", problems, items);
}
