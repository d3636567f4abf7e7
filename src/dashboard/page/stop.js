/** The operator's stop. Only the separate Release button undoes it. */
import { beforeRetry, send } from "./connection.js";
import { byId, setText } from "./dom.js";

export class StopControls {
  #sending = false;
  #undelivered = false;
  #releasing = Promise.resolve();

  constructor() {
    // A press acts at once; the click is for the Enter key and for assistive devices.
    for (const type of ["pointerdown", "click"]) {
      byId("stop").addEventListener(type, () => this.#stop());
    }
    byId("release").addEventListener("click", () => this.#release());
    // The space bar never reaches the control that has the focus, which may be Release.
    for (const type of ["keydown", "keyup"]) {
      addEventListener(type, (event) => {
        if (event.key !== " ") return;
        event.preventDefault();
        if (type === "keydown") this.#stop();
      }, { capture: true });
    }
  }

  show({ held, robots }) {
    document.body.classList.toggle("held", held);
    byId("release").disabled = !held || this.#sending;
    if (this.#undelivered) this.showLoss();
    else this.#say(robots);
  }

  showLoss() {
    byId("release").disabled = true;
    this.#say({ text: this.#undelivered ? "Stop NOT delivered" : "State unknown", level: "bad" });
  }

  #say({ text, level }) {
    setText("robots", text);
    byId("robots").className = level;
  }

  /** Keeps trying until it arrives, and leaves after any release that is still on its way. */
  async #stop() {
    if (this.#sending) return;
    this.#sending = true;
    await this.#releasing;
    while (!await send("stop")) {
      this.#undelivered = true;
      this.showLoss();
      await beforeRetry();
    }
    this.#sending = this.#undelivered = false;
  }

  #release() {
    byId("release").blur();
    if (!this.#sending) this.#releasing = send("release");
  }
}
