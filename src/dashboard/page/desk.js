// @ts-check
/** The practice's commands, the robots' marks and the requests to the game controller. */
/** @import { DeskView } from "../desk_view.ts" */
import { refusalOf } from "./connection.js";
import { byId, html, setText } from "./dom.js";
import { placeOnPitch } from "./pitch/pitch.js";

// Tuning
const REFUSAL_MILLISECONDS = 8000;

const list = byId("squad", HTMLElement);
const place = byId("place", HTMLButtonElement);

/** @param {HTMLElement} button @param {boolean} pressed */
function setPressed(button, pressed) {
  button.setAttribute("aria-pressed", `${pressed}`);
}

/** @param {DeskView["robots"][number]} robot */
function robotRow({ id, buttons }) {
  const controls = buttons.map(({ label }) => {
    const button = html("button", null, label);
    button.setAttribute("aria-label", `${label}: robot ${id}`);
    return button;
  });
  return html("li", null, html("b", null, `${id}`), ...controls, html("span", null));
}

export class DeskPanel {
  #choosingSpot = false;
  /** Each robot's row, by id. One that has gone stays, or the others would move under a finger. */
  #rows = /** @type {Map<number, HTMLElement>} */ (new Map());
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  constructor() {
    addEventListener("click", ({ target }) => {
      const button = target instanceof Element ? target.closest("button") : null;
      if (button === null) return;
      this.#chooseSpot(button === place && !this.#choosingSpot);
      if (button.dataset.command === undefined) return;
      // With the focus, a stray Enter would give the command again.
      button.blur();
      this.#send(button.dataset.command);
    });
    byId("pitch", HTMLElement).addEventListener("click", (event) => {
      const spot = this.#choosingSpot && placeOnPitch(event);
      if (spot) this.#send(`place:${spot.x.toFixed(2)},${spot.y.toFixed(2)}`);
      this.#chooseSpot(false);
    });
  }

  /** @param {DeskView | null} desk */
  show(desk) {
    byId("team", HTMLElement).hidden = desk === null;
    byId("practice", HTMLElement).hidden = !desk?.practice;
    byId("team-port", HTMLElement).hidden = !desk?.teamPort;
    if (desk === null) return;
    const { practice, robots, teamPort } = desk;
    setText("practice-setting", practice?.setting ?? "");
    setText("practice-news", this.#choosingSpot ? "Click the spot." : practice?.news ?? "");
    setText("team-news", teamPort?.news ?? "", teamPort?.failed ? "bad" : "idle");
    for (const robot of robots) this.#showRobot(robot);
    for (const [id, row] of this.#rows) {
      row.classList.toggle("gone", !robots.some((robot) => robot.id === id));
    }
  }

  /** @param {DeskView["robots"][number]} robot */
  #showRobot(robot) {
    const { id, state, buttons } = robot;
    let row = this.#rows.get(id);
    if (row?.querySelectorAll("button").length !== buttons.length) {
      this.#rows.set(id, row = robotRow(robot));
      list.replaceChildren(...[...this.#rows].sort(([a], [b]) => a - b).map(([, row]) => row));
    }
    const controls = row.querySelectorAll("button");
    buttons.forEach(({ command, pressed }, index) => {
      const button = /** @type {HTMLElement} */ (controls[index]);
      button.dataset.command = command;
      setPressed(button, pressed);
    });
    const note = /** @type {HTMLElement} */ (row.lastChild);
    if (note.textContent !== state) note.textContent = state;
  }

  /** @param {boolean} choosing */
  #chooseSpot(choosing) {
    this.#choosingSpot = choosing;
    setPressed(place, choosing);
    document.body.classList.toggle("choosing-spot", choosing);
  }

  /** It is not sent again, since a late command would surprise. @param {string} command */
  async #send(command) {
    setText("refusal", await refusalOf(`do/${command}`) ?? "");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => setText("refusal", ""), REFUSAL_MILLISECONDS);
  }
}
