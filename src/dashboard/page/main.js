import { follow } from "./connection.js";
import { setText } from "./dom.js";
import { showPanels } from "./panels.js";
import { Pitch } from "./pitch.js";
import { ReplayControls } from "./replay.js";
import { StopControls } from "./stop.js";

const stop = new StopControls();
const replay = new ReplayControls();
const pitch = new Pitch();

follow({
  onConnect: (freeKicks) => replay.list(freeKicks),
  onView(view) {
    stop.show(view);
    replay.show(view.replay);
    showPanels(view);
    if (!document.hidden) pitch.show(view.pitch);
    document.body.classList.remove("offline");
    document.title = `${view.robots.text} · Forestall`;
  },
  onLoss(cause) {
    stop.showLoss();
    setText("offline-cause", cause);
    document.body.classList.add("offline");
    document.title = "Not connected · Forestall";
  },
});
