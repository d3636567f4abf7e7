/** Pause, step and jump, which only a replay has. */
import { send } from "./connection.js";
import { byId, setText } from "./dom.js";

function stateInWords({ paused, seeking, ended }) {
  if (seeking) return "Seeking…";
  if (ended) return "End of the log";
  return paused ? "Paused" : "Playing";
}

export class ReplayControls {
  #kickCount = 0;
  #replay = null;

  constructor() {
    const list = byId("jump");
    byId("pause").addEventListener("click", () => send(this.#replay.paused ? "resume" : "pause"));
    byId("step").addEventListener("click", () => send("step"));
    byId("next").addEventListener("click", () => send(`jump/${this.#replay.kick + 1}`));
    list.addEventListener("change", () => {
      send(`jump/${list.value}`);
      // Back on its prompt, the list can jump to the same kick again.
      list.selectedIndex = 0;
    });
  }

  /** `teams` names the team that takes each of the log's free kicks. */
  list(teams) {
    this.#kickCount = teams.length;
    byId("jump").disabled = teams.length === 0;
    byId("jump").replaceChildren(
      new Option("Jump to a free kick…", ""),
      ...teams.map((team, index) => new Option(`${index + 1}. ${team}`, index)),
    );
  }

  show(replay) {
    this.#replay = replay;
    byId("replay").hidden = replay === null;
    if (replay === null) return;
    const place = replay.kick < 0 ? "" : ` · free kick ${replay.kick + 1} of ${this.#kickCount}`;
    setText("pause", replay.paused ? "Play" : "Pause");
    setText("replay-state", `Replay: ${stateInWords(replay)}${place}`);
    byId("step").disabled = replay.ended;
    byId("next").disabled = replay.kick + 1 >= this.#kickCount;
  }
}
