// @ts-check
/** Plays a card's clip over its still picture: once as it comes into view, and whenever asked. */
/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
/** @import { ActorKind, PackedClip } from "./clip.ts" */

// Tuning
/** The share of a picture that must be in view for it to play by itself. */
const IN_VIEW = 0.9;
/** Drawing units between two samples beyond which a target has jumped, and did not travel. */
const JUMP = 60;
/** Centimetres of height at which the ball is drawn twice its size. */
const HIGH_BALL = 50;

/** From the bottom up. @type {ActorKind[]} */
const LAYERS = ["order", "call", "theirs", "ours", "ball"];
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {[x: number, y: number, third: number]} Sample */

/** @param {Element} parent @param {string} name @param {Record<string, string | number>} given */
function draw(parent, name, given = {}) {
  const shape = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(given)) shape.setAttribute(key, `${value}`);
  return parent.appendChild(shape);
}

/** @param {(number | null)[]} changes */
function unpack(changes) {
  /** @type {(Sample | null)[]} */
  const samples = [];
  for (let at = 0, x = 0, y = 0, third = 0; at < changes.length;) {
    const next = () => changes[at++] ?? 0;
    const isThere = changes[at] !== null;
    if (!isThere) at++;
    samples.push(isThere ? [x += next(), y += next(), third += next()] : null);
  }
  return samples;
}

/** @param {(Sample | null)[]} samples @param {number} position @returns {Sample | null} */
function sampleAt(samples, position) {
  const a = samples[Math.floor(position)], b = samples[Math.ceil(position)];
  if (!a || !b || Math.hypot(b[0] - a[0], b[1] - a[1]) > JUMP) return a ?? null;
  const share = position % 1, turn = (b[2] - a[2] + 540) % 360 - 180;
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + turn * share];
}

/**
 * Draws one actor at the origin, and returns what changes it. `robot` is where an order leads from.
 * @param {Element} group @param {ActorKind} kind @param {number} id
 * @returns {(sample: Sample, robot: Sample | null) => void}
 */
function costume(group, kind, id) {
  if (kind === "order") {
    const line = draw(group, "line");
    draw(group, "circle");
    return ([x, y], robot) => {
      line.setAttribute("x2", `${(robot?.[0] ?? x) - x}`);
      line.setAttribute("y2", `${(robot?.[1] ?? y) - y}`);
    };
  }
  const nose = kind === "ours" || kind === "theirs" ? draw(group, "line", { x2: 14 }) : null;
  const circle = draw(group, "circle");
  if (kind === "ball") {
    return ([, , height]) => circle.setAttribute("transform", `scale(${1 + height / HIGH_BALL})`);
  }
  const text = draw(group, "text");
  return ([x, y, third]) => {
    nose?.setAttribute("transform", `rotate(${third})`);
    text.textContent = nose ? `${id}` : `${Math.round(third)}%`;
    // The percentage stands towards the middle, so that the picture's edge does not cut it.
    if (!nose) text.setAttribute("transform", `translate(${x > 0 ? -20 : 20} ${y > 0 ? -28 : 28})`);
  };
}

class Player {
  /** @type {((position: number) => void)[] | null} */
  #movers = null;
  #request = 0;

  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.figure = figure;
    /** @type {PackedClip} */
    this.clip = JSON.parse(figure.dataset.clip ?? "");
    this.button = /** @type {HTMLButtonElement} */ (figure.querySelector("button"));
    this.slider = /** @type {HTMLInputElement} */ (figure.querySelector("input"));
    this.output = /** @type {HTMLElement} */ (figure.querySelector(".offset"));
  }

  get playing() {
    return this.#request !== 0;
  }

  /** From where it was paused, or else from the start. */
  play() {
    const [start, step, samples] = this.clip, end = start + (samples - 1) * step;
    const paused = this.figure.classList.contains("moving") &&
      this.slider.valueAsNumber < end - step;
    const from = paused ? this.slider.valueAsNumber : start, began = performance.now();
    const advance = () => {
      const time = from + (performance.now() - began) / 1000;
      if (time > end) return this.rest();
      this.show(time);
      this.#request = requestAnimationFrame(advance);
    };
    this.pause();
    this.button.textContent = "Pause";
    advance();
  }

  pause() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.button.textContent = "Play";
  }

  /** Back to the still picture. */
  rest() {
    this.pause();
    this.figure.classList.remove("moving");
    this.figure.querySelector(".actors")?.remove();
    this.#movers = null;
    this.#setClock(0);
  }

  /** @param {number} time Seconds from the card's moment. */
  show(time) {
    const [start, step, samples] = this.clip;
    this.#movers ??= this.#cast();
    const position = Math.min(Math.max((time - start) / step, 0), samples - 1);
    for (const move of this.#movers) move(position);
    this.figure.classList.add("moving");
    this.#setClock(time);
  }

  /** @param {number} time */
  #setClock(time) {
    const text = `${time < 0 ? "−" : "+"}${Math.abs(time).toFixed(1)} s`;
    this.slider.valueAsNumber = time;
    this.slider.ariaValueText = this.output.textContent = text;
  }

  #cast() {
    const svg = /** @type {Element} */ (this.figure.querySelector("svg"));
    const stage = draw(svg, "g", { class: "actors" });
    const actors = this.clip[3].map(([kind, id, changes]) => ({
      kind,
      id,
      samples: unpack(changes),
    }))
      .sort((a, b) => LAYERS.indexOf(a.kind) - LAYERS.indexOf(b.kind));
    return actors.map(({ kind, id, samples }) => {
      const group = draw(stage, "g", { class: kind }), change = costume(group, kind, id);
      const robot = actors.find((other) => other.kind === "ours" && other.id === id)?.samples ?? [];
      return (/** @type {number} */ position) => {
        const sample = sampleAt(samples, position);
        group.setAttribute("display", sample ? "inline" : "none");
        if (sample === null) return;
        group.setAttribute("transform", `translate(${sample[0]} ${sample[1]})`);
        change(sample, sampleAt(robot, position));
      };
    });
  }
}

/** A clip is read only when it is first wanted. @type {Map<Element, Player>} */
const players = new Map();

/** @param {Element} figure */
function playerOf(figure) {
  const player = players.get(figure) ?? new Player(/** @type {HTMLElement} */ (figure));
  players.set(figure, player);
  return player;
}

const watcher = new IntersectionObserver((entries) => {
  for (const { target, intersectionRatio, isIntersecting } of entries) {
    if (!isIntersecting) players.get(target)?.rest();
    else if (intersectionRatio >= IN_VIEW && !calm.matches && !players.has(target)) {
      playerOf(target).play();
    }
  }
}, { threshold: [0, IN_VIEW] });

for (const figure of document.querySelectorAll("[data-clip]")) {
  watcher.observe(figure);
  figure.querySelector("button")?.addEventListener("click", () => {
    const player = playerOf(figure);
    if (player.playing) player.pause();
    else player.play();
  });
  figure.querySelector("input")?.addEventListener("input", () => {
    const player = playerOf(figure);
    player.pause();
    player.show(player.slider.valueAsNumber);
  });
}
document.body.classList.add("scripted");
addEventListener("beforeprint", () => players.forEach((player) => player.rest()));
