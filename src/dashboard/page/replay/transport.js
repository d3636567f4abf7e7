// @ts-check
/** A replay's buttons, slider, keys and link. */
/** @import { ReplayState } from "../../replay/replay_view.ts" */
import { postCommand } from "../connection.js";
import { byId, setText } from "../dom.js";

const scrub = byId("scrub", HTMLInputElement);
const speed = byId("speed", HTMLInputElement);
const link = byId("link", HTMLAnchorElement);

/** What each key does alone, and with Shift. @type {Map<string, string[]>} */
const KEYS = new Map([
  [" ", ["toggle"]],
  ["ArrowLeft", ["step/-1", "skip/-5"]],
  ["ArrowRight", ["step/1", "skip/5"]],
]);

/** Whether the control that has the focus does something of its own. @param {KeyboardEvent} event */
function isTaken({ key, target }) {
  const own = key === " "
    ? "button:not(.chosen), select, [type=checkbox]"
    : "select, [type=number]";
  return target instanceof Element && target.matches(own);
}

export class Transport {
  #replaying = false;
  #dragging = false;
  /** Not yet sent, oldest first. @type {string[]} */
  #waiting = [];
  #sending = false;
  /** Whether the address names a moment that has not been asked for yet. */
  #linked = location.hash !== "";

  constructor() {
    byId("transport", HTMLElement).addEventListener("click", ({ target, detail }) => {
      if (!(target instanceof HTMLElement && target.dataset.control)) return;
      this.#send(target.dataset.control);
      // After a pointer's click the space bar should play, and not press that button again.
      if (detail > 0) target.blur();
    });
    scrub.addEventListener("input", () => this.seek(scrub.valueAsNumber));
    scrub.addEventListener("pointerdown", () => this.#dragging = true);
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => this.#dragging = false);
    }
    speed.addEventListener("input", () => {
      if (speed.valueAsNumber > 0) this.#send(`speed/${speed.valueAsNumber.toFixed(2)}`);
    });
    link.addEventListener("click", () => {
      this.#linked = true;
      void navigator.clipboard.writeText(link.href).catch(() => {/* The address bar has it. */});
    });
    addEventListener("hashchange", () => this.#linked = true);
    addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {number} position On the replay's axis. */
  seek(position) {
    // While the slider is dragged, only its latest place matters.
    if (this.#waiting.at(-1)?.startsWith("seek/")) this.#waiting.pop();
    this.#send(`seek/${position.toFixed(3)}`);
  }

  /** @param {ReplayState | null} replay */
  show(replay) {
    this.#replaying = replay !== null;
    if (replay === null) return;
    const { paused, ended, position, indexed, extent, time, clock } = replay;
    if (this.#linked) this.#followLink();
    setText("play", paused || ended ? "Play" : "Pause");
    setText("clock", clock);
    setText("replay-state", replay.words);
    link.href = `#t=${time}`;
    if (document.activeElement !== speed) speed.value = `${replay.speed ?? ""}`;
    // The scale holds still under a finger, though the guess at the log's length changes.
    if (this.#dragging || this.#sending) return;
    const { style } = byId("timeline", HTMLElement);
    style.setProperty("--extent", `${extent}`);
    style.setProperty("--indexed", `${indexed}`);
    Object.assign(scrub, { max: extent, value: position, ariaValueText: clock });
  }

  #followLink() {
    this.#linked = false;
    const time = /^#t=(\d+(\.\d+)?)$/.exec(location.hash)?.[1];
    if (time !== undefined) this.#enqueue(`time/${time}`);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, shiftKey, altKey, ctrlKey, metaKey, repeat } = event;
    const control = KEYS.get(key)?.[Number(shiftKey)];
    if (!this.#replaying || !control || altKey || ctrlKey || metaKey || isTaken(event)) return;
    event.preventDefault();
    if (!(repeat && (key === " " || this.#sending))) this.#send(control);
  }

  /** The moment in the address is left behind, so a reload must not return to it. */
  #send(/** @type {string} */ control) {
    if (location.hash !== "") history.replaceState(null, "", location.pathname);
    this.#enqueue(control);
  }

  /** One at a time, so that they arrive in order. @param {string} control */
  async #enqueue(control) {
    this.#waiting.push(control);
    if (this.#sending) return;
    this.#sending = true;
    for (let next; (next = this.#waiting.shift());) await postCommand(next);
    this.#sending = false;
  }
}
