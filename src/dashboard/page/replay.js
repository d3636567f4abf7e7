// @ts-check
/** Pause, step and jump, which only a replay has. */
/** @import { PageView } from "../view.ts" */
import { postCommand } from "./connection.js";
import { byId, setText } from "./dom.js";

const list = byId("jump", HTMLSelectElement);
const step = byId("step", HTMLButtonElement);
const next = byId("next", HTMLButtonElement);

/** @param {NonNullable<PageView["replay"]>} replay */
function stateInWords({ paused, seeking, ended }) {
  if (seeking) return "Seeking…";
  if (ended) return "End of the log";
  return paused ? "Paused" : "Playing";
}

export class ReplayBar {
  #kickCount = 0;
  #kick = -1;
  #paused = false;

  constructor() {
    byId("pause", HTMLElement).addEventListener(
      "click",
      () => postCommand(this.#paused ? "resume" : "pause"),
    );
    step.addEventListener("click", () => postCommand("step"));
    next.addEventListener("click", () => postCommand(`jump/${this.#kick + 1}`));
    list.addEventListener("change", () => {
      postCommand(`jump/${list.value}`);
      // Back on its prompt, the list can jump to the same kick again.
      list.selectedIndex = 0;
    });
  }

  /** @param {string[]} teams Who takes each of the log's free kicks. */
  list(teams) {
    this.#kickCount = teams.length;
    list.disabled = teams.length === 0;
    list.replaceChildren(
      new Option("Jump to a free kick…", ""),
      ...teams.map((team, index) => new Option(`${index + 1}. ${team}`, `${index}`)),
    );
  }

  /** @param {PageView["replay"]} replay */
  show(replay) {
    byId("replay", HTMLElement).hidden = replay === null;
    if (replay === null) return;
    this.#kick = replay.kick;
    this.#paused = replay.paused;
    const place = replay.kick < 0 ? "" : ` · free kick ${replay.kick + 1} of ${this.#kickCount}`;
    setText("pause", replay.paused ? "Play" : "Pause");
    setText("replay-state", `Replay: ${stateInWords(replay)}${place}`);
    step.disabled = replay.ended;
    next.disabled = replay.kick + 1 >= this.#kickCount;
  }
}
