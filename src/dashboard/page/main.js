// @ts-check
/** @import { PageView } from "../view.ts" */
import { beforeRetry, fetchJson } from "./connection.js";
import { DeskPanel } from "./desk.js";
import { setText } from "./dom.js";
import { showPanels } from "./panels.js";
import { showPitch } from "./pitch.js";
import { ReplayBar } from "./replay.js";
import { StopControls } from "./stop.js";

const stop = new StopControls();
const desk = new DeskPanel();
const replay = new ReplayBar();

/** @param {PageView} view */
function show(view) {
  stop.show(view);
  desk.show(view.desk);
  replay.show(view.replay);
  showPanels(view);
  if (!document.hidden) showPitch(view.pitch);
  document.body.classList.remove("offline");
  document.title = `${view.robots.text} · Forestall`;
}

/** Runs for good. The server paces it, by holding each request until the next update. */
async function follow() {
  while (true) {
    try {
      replay.list(/** @type {string[]} */ (await fetchJson("free-kicks")));
      while (true) show(/** @type {PageView} */ (await fetchJson("state")));
    } catch (error) {
      stop.showLoss();
      setText("offline-cause", /** @type {Error} */ (error).message);
      document.body.classList.add("offline");
      document.title = "Not connected · Forestall";
      await beforeRetry();
    }
  }
}

follow();
