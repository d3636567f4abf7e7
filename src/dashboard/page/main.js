// @ts-check
/** @import { PageView } from "../server.ts" */
import { beforeRetry, fetchJson } from "./connection.js";
import { DeskPanel } from "./desk.js";
import { setText } from "./dom.js";
import { showLedger, showPanels } from "./panels.js";
import { setUpLayers } from "./pitch/layers.js";
import { showPitch } from "./pitch/pitch.js";
import { plotSoFar, showPlots } from "./plots.js";
import { EventList } from "./replay/events.js";
import { Transport } from "./replay/transport.js";
import { StopControls } from "./stop.js";

const stop = new StopControls();
const desk = new DeskPanel();
const transport = new Transport();
const events = new EventList((position) => transport.seek(position));

/** @param {PageView} view */
function show(view) {
  const live = view.replay === null ? view : null;
  document.body.classList.toggle("replaying", live === null);
  setUpLayers(live === null);
  stop.show(live);
  desk.show(live?.desk ?? null);
  transport.show(view.replay);
  if (live) showLedger(live.ledger);
  if (view.replay) events.follow(view.replay.position);
  showPanels(view);
  if (!document.hidden) {
    showPitch(view.pitch);
    showPlots(view.replay?.plot ?? plotSoFar(view), view.values);
  }
  document.body.classList.remove("offline", "connecting");
  document.title = `${live?.robots.text ?? "Replay"} · Forestall`;
}

/** Runs for good. The server paces it, by holding each request until the next update. */
async function follow() {
  while (true) {
    try {
      const view = /** @type {PageView} */ (await fetchJson("state"));
      if (view.replay) await events.fetchUpTo(view.replay.eventCount, view.replay.id);
      show(view);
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
