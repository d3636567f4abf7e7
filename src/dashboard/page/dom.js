// @ts-check
/** Builds the page from text nodes only, so that nothing from outside is ever parsed as HTML. */
/// <reference lib="dom" />

/** @template {HTMLElement} Kind @param {string} id @param {new () => Kind} kind */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new TypeError(`The page has no ${kind.name} "${id}".`);
}

/** @param {string} tag @param {string | null} className @param {(Node | string)[]} children */
export function html(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** @param {string} id @param {string} text @param {string} [className] */
export function setText(id, text, className) {
  const node = byId(id, HTMLElement);
  if (node.textContent !== text) node.textContent = text;
  if (className !== undefined) node.className = className;
}

/** What each element was last filled from, by id. @type {Map<string, string>} */
const shown = new Map();

/**
 * Fills an element with `build(data)`, and does nothing while `data` stands.
 * @template Data @param {string} id @param {Data} data @param {(data: Data) => Node[]} build
 */
export function fillRegion(id, data, build) {
  const key = JSON.stringify(data);
  if (key !== shown.get(id)) byId(id, HTMLElement).replaceChildren(...build(data));
  shown.set(id, key);
}
