// @ts-check
/** A replay's events, as a list and as marks on the timeline. They are only ever added to. */
/** @import { EventView } from "../../replay/event_view.ts" */
import { fetchJson } from "../connection.js";
import { byId, html } from "../dom.js";

// Tuning
/** Rows by which each key moves the focus. Only Enter and the space bar go to an event. */
const MOVES = new Map([
  ["ArrowUp", -1],
  ["ArrowDown", 1],
  ["PageUp", -5],
  ["PageDown", 5],
  ["Home", -Infinity],
  ["End", Infinity],
]);

// Format
/** Seconds by which a position may have been rounded. */
const ROUNDING = 0.002;

const list = byId("events", HTMLElement);
const marks = byId("marks", HTMLElement);
const filter = byId("filter", HTMLSelectElement);

/** @typedef {{ event: EventView, row: HTMLElement, button: HTMLElement }} Entry */

/** @param {EventView} event */
function classesOf({ kind, ours, isRestart }) {
  return [kind, ours !== null && (ours ? "ours" : "theirs"), isRestart && "restart"]
    .filter(Boolean).join(" ");
}

/** @param {EventView} event */
function buttonFor({ number, clock, text, detail, right }) {
  const verdict = right === null ? null : right ? "right" : "wrong";
  const button = html(
    "button",
    null,
    html("time", null, clock, html("small", null, number === null ? "" : `#${number}`)),
    html("span", null, text, html("small", verdict, detail)),
  );
  button.tabIndex = -1;
  return button;
}

export class EventList {
  /** In the order of the list, which is that of the match. @type {Entry[]} */
  #entries = [];
  /** @type {Entry | undefined} */
  #current;
  /** @type {Entry | undefined} */
  #chosen;
  #replayId = "";
  #seek;

  /** @param {(position: number) => void} seek */
  constructor(seek) {
    this.#seek = seek;
    filter.addEventListener("change", () => {
      for (const entry of this.#entries) this.#sift(entry);
      this.#reveal();
    });
    list.addEventListener("keydown", (event) => this.#move(event));
  }

  /** @param {number} count @param {string} replayId Another replay may have taken the port. */
  async fetchUpTo(count, replayId) {
    if (replayId !== this.#replayId) {
      this.#replayId = replayId;
      this.#entries = [];
      list.replaceChildren();
      marks.replaceChildren();
    }
    if (count <= this.#entries.length) return;
    const news = /** @type {EventView[]} */ (await fetchJson(`events/${this.#entries.length}`));
    for (const event of news) this.#add(event);
  }

  /** Marks the event that the playhead is in, and keeps it in view. @param {number} position */
  follow(position) {
    const listed = this.#listed(), chosen = this.#chosen;
    // Several events can share their first moment, as a shot and its goal do.
    const current =
      chosen && !chosen.row.hidden && Math.abs(chosen.event.from - position) < ROUNDING
        ? chosen
        : listed.findLast(({ event }) => event.from <= position + ROUNDING);
    if (!list.contains(document.activeElement)) this.#offerFocus(current ?? listed[0]);
    if (current === this.#current) return;
    this.#current = current;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current?.button.setAttribute("aria-current", "true");
    // A row must not move from under the pointer. A touch leaves a hover behind.
    const isPointedAt = list.matches(":hover") && matchMedia("(hover)").matches;
    if (!isPointedAt && current?.button !== document.activeElement) this.#reveal();
  }

  #reveal() {
    list.scrollTop = (this.#current?.row.offsetTop ?? 0) - list.clientHeight / 3;
  }

  #listed() {
    return this.#entries.filter(({ row }) => !row.hidden);
  }

  /** The whole list is one stop for the Tab key. @param {Entry | undefined} entry */
  #offerFocus(entry) {
    if (entry === undefined || entry.button.tabIndex === 0) return;
    for (const { button } of this.#entries) button.tabIndex = button === entry.button ? 0 : -1;
  }

  /** @param {Entry} entry */
  #sift({ row }) {
    row.hidden = !row.matches(filter.value || ":not(.gap)");
  }

  /** @param {EventView} event */
  #add(event) {
    const button = buttonFor(event), mark = html("i", classesOf(event));
    const entry = { event, button, row: html("li", classesOf(event), button) };
    const at = this.#entries.findLastIndex((other) => other.event.position <= event.position) + 1;
    list.insertBefore(entry.row, this.#entries[at]?.row ?? null);
    this.#entries.splice(at, 0, entry);
    this.#sift(entry);
    mark.title = `${event.clock} ${event.text}`;
    mark.style.setProperty("--at", `${event.position}`);
    marks.append(mark);
    for (const node of [button, mark]) {
      node.addEventListener("click", ({ detail }) => this.#choose(entry, detail > 0));
    }
  }

  /** On the chosen row, the space bar plays. @param {Entry} entry @param {boolean} byPointer */
  #choose(entry, byPointer) {
    this.#chosen?.button.classList.remove("chosen");
    entry.button.classList.add("chosen");
    this.#chosen = entry;
    this.#seek(entry.event.from);
    // On a phone the list is far below the field.
    if (byPointer) byId("stage", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    const rows = MOVES.get(event.key), listed = this.#listed();
    if (rows === undefined) return;
    event.preventDefault();
    const at = listed.findIndex(({ button }) => button === event.target) + rows;
    const next = listed[Math.max(0, Math.min(at, listed.length - 1))];
    this.#offerFocus(next);
    next?.button.focus();
  }
}
