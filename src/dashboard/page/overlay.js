/** Draws what we expect of a free kick, and what we do about it. */

/** Pixels between a robot and a ring round it. */
const RING_GAP = 4;
const RECEPTION_RADIUS = 8;
/** Points back from a path's end that give its arrow a steady direction. */
const ARROW_BASE = 6;

function drawGhost(pen, points, palette) {
  if (points.length < 2) return;
  pen.line(points, { stroke: palette.ghost, width: 2, dash: [5, 5], alpha: 0.7 });
  pen.circle(points[0], 3, { fill: palette.ghost, alpha: 0.7 });
  pen.arrowHead(points.at(-ARROW_BASE) ?? points[0], points.at(-1), { fill: palette.ghost });
}

function optionStyle({ probability, named }, palette) {
  return { stroke: palette.pass, width: 1 + 3 * probability, alpha: named ? 1 : 0.55 };
}

function find(robots, ours, id) {
  return robots.find((robot) => robot.ours === ours && robot.id === id);
}

/** Paths and lanes, which lie under the robots. `radius` is a robot's, in pixels. */
export function drawExpectation(pen, { kick, counter, robots }, radius, palette) {
  for (const points of kick?.ghosts ?? []) drawGhost(pen, points, palette);
  for (const option of kick?.options ?? []) {
    const style = optionStyle(option, palette);
    const ring = { ...style, width: 2 };
    pen.line([kick.spot, option.reception], style);
    pen.circle(option.reception, RECEPTION_RADIUS, { ...ring, fill: palette.grass });
    pen.circle(option.reception, 3, { fill: palette.pass, alpha: style.alpha });
    const receiver = find(robots, false, option.receiver);
    if (receiver) pen.circle(receiver.at, radius + RING_GAP, ring);
  }
  for (const { robot, at } of counter) {
    const style = { stroke: palette.counter, width: 2 };
    const ours = find(robots, true, robot);
    pen.circle(at, radius + RING_GAP, { ...style, dash: [4, 3] });
    if (!ours) continue;
    pen.line([ours.at, at], style);
    pen.circle(ours.at, radius + RING_GAP, style);
  }
}

/** Each likely receiver's probability, over the robots, with the likeliest on top. */
export function drawProbabilities(pen, { kick, robots }, radius, palette) {
  for (const { receiver, label, reception, named } of kick?.options.toReversed() ?? []) {
    const at = find(robots, false, receiver)?.at ?? reception;
    const colours = named
      ? { fill: palette.pass, ink: palette.page }
      : { fill: palette.page, ink: palette.pass };
    // On the side away from the reception point, which it would otherwise hide.
    const side = reception[1] > at[1] ? -1 : 1;
    pen.tag(at, side * (radius + 2 * RING_GAP), label, colours);
  }
}
