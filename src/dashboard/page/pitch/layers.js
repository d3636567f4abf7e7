// @ts-check
/** The switches for what is drawn on the field. A policy's layers get theirs as they appear. */
import { byId, html } from "../dom.js";

// Limits
/** Further ones are drawn, with no switch. */
const MOST_POLICY_LAYERS = 16;

const panel = byId("layers", HTMLElement);
const builtIn = new Map([...panel.querySelectorAll("input")].map((box) => [box.name, box]));
/** By the layer's name. @type {Map<string, HTMLInputElement>} */
const policyLayers = new Map();

/** Whether they were last set up for a replay. @type {boolean | undefined} */
let forReplay;

/** Roles are on at first only in a replay. Live or on a phone, they would bury the forecast. */
export function setUpLayers(/** @type {boolean} */ replaying) {
  if (forReplay === replaying) return;
  forReplay = replaying;
  const roles = /** @type {HTMLInputElement} */ (builtIn.get("roles"));
  roles.checked = replaying && matchMedia("(width >= 600px)").matches;
}

/** @param {string} name */
export function isLayerOn(name) {
  return builtIn.get(name)?.checked ?? true;
}

/** @param {string} name @param {string} ink Of the drawing that asks. */
export function isPolicyLayerOn(name, ink) {
  if (!policyLayers.has(name) && policyLayers.size < MOST_POLICY_LAYERS) {
    const box = Object.assign(document.createElement("input"), { type: "checkbox", checked: true });
    const label = html("label", "policy", box, html("bdi", null, name));
    label.style.setProperty("--layer", `var(--ink-${ink})`);
    panel.append(label);
    policyLayers.set(name, box);
  }
  return policyLayers.get(name)?.checked ?? true;
}
