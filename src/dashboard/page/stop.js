// @ts-check
/** The operator's stop. Only the separate Release button undoes it. */
/** @import { LiveView } from "../live_view.ts" */
import { beforeRetry, postCommand } from "./connection.js";
import { byId, setText } from "./dom.js";

const release = byId("release", HTMLButtonElement);

export class StopControls {
  /** Until the page knows that it shows a replay, robots may be moving. */
  #live = true;
  #sending = false;
  #undelivered = false;
  /** @type {Promise<unknown>} */
  #releasing = Promise.resolve();

  constructor() {
    // A press acts at once; the click is for the Enter key and for assistive devices.
    for (const type of ["pointerdown", "click"]) {
      byId("stop", HTMLElement).addEventListener(type, () => this.#stop());
    }
    release.addEventListener("click", () => this.#release());
    // The space bar never reaches the control that has the focus, which may be Release.
    for (const type of /** @type {const} */ (["keydown", "keyup"])) {
      addEventListener(type, (event) => {
        if (event.key !== " " || !this.#live) return;
        event.preventDefault();
        if (type === "keydown") this.#stop();
      }, { capture: true });
    }
  }

  /** @param {LiveView | null} view Null in a replay, which has no stop. */
  show(view) {
    this.#live = view !== null;
    document.body.classList.toggle("held", view?.held ?? false);
    if (view === null) return;
    const { held, robots } = view;
    release.disabled = !held || this.#sending;
    if (this.#undelivered) this.showLoss();
    else setText("robots", robots.text, robots.level);
  }

  showLoss() {
    release.disabled = true;
    setText("robots", this.#undelivered ? "Stop NOT delivered" : "State unknown", "bad");
  }

  /** Keeps trying until it arrives, and leaves after any release that is still on its way. */
  async #stop() {
    if (this.#sending) return;
    this.#sending = true;
    await this.#releasing;
    while (this.#live && !await postCommand("stop")) {
      this.#undelivered = true;
      this.showLoss();
      await beforeRetry();
    }
    this.#sending = this.#undelivered = false;
  }

  #release() {
    release.blur();
    if (!this.#sending) this.#releasing = postCommand("release");
  }
}
