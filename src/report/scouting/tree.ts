/** The clustering tree. */
import { mean } from "../../core/statistics.ts";
import type { Playbook } from "../../plays/playbook.ts";
import { type Content, drawing, element, tag } from "../markup.ts";

// Tuning
/** The plot's size, and the room round it for labels, in the drawing's own units. */
const WIDTH = 1000;
const HEIGHT = 220;
const ROOM = { left: 40, right: 60, top: 12, bottom: 44 };
/** Baselines of the two rows of labels, below the plot. */
const KICK_ROW = 14;
const PLAY_ROW = 36;
/** The least widths at which a kick gets its number, and a play its id and its full name. */
const LABEL_WIDTH = { kick: 16, id: 14, name: 46 };
/** The stylesheet has this many colours for plays, which take turns. */
const COLOUR_COUNT = 4;
const AXIS_STEP = 0.25;

/** The episodes from left to right, so that no branches cross. The tree may have several roots. */
function leafOrder({ tree, ids }: Playbook): number[] {
  const leaves = new Map(ids.map((_, episode) => [episode, [episode]]));
  tree.forEach(({ left, right }, merge) => {
    leaves.set(ids.length + merge, [...leaves.get(left)!, ...leaves.get(right)!]);
    leaves.delete(left);
    leaves.delete(right);
  });
  return [...leaves.values()].flat();
}

function levelOf(height: number): number {
  return Math.round(HEIGHT * (1 - height) * 10) / 10;
}

function label(kind: string, x: number, y: number, text: string | number): Content {
  return element("text", { class: kind, x: x.toFixed(1), y }, text);
}

function axis(cutoff: number): Content {
  const rule = (kind: string, height: number): Content =>
    element("path", { class: kind, d: `M0 ${levelOf(height)}h${WIDTH}` });
  const steps = Array.from({ length: 1 / AXIS_STEP + 1 }, (_, step) => step * AXIS_STEP);
  return [
    steps.map((at) => [rule("grid", at), label("tick", -ROOM.left / 2, levelOf(at), at)]),
    rule("cut", cutoff),
    label("cut", WIDTH + ROOM.right / 2, levelOf(cutoff), `cut ${cutoff.toFixed(2)}`),
  ];
}

export function treeSection(playbook: Playbook): Content {
  const { tree, plays, cutoff, ids: { length: count } } = playbook;
  if (tree.length === 0) return tag("p", "There are too few free kicks to compare.");
  const spacing = WIDTH / count;
  const nodes: { x: number; y: number; kind: string }[] = [];
  leafOrder(playbook).forEach((episode, place) => {
    nodes[episode] = { x: (place + 0.5) * spacing, y: HEIGHT, kind: "" };
  });
  const numbers = spacing >= LABEL_WIDTH.kick &&
    nodes.map(({ x }, episode) => label("tick", x, HEIGHT + KICK_ROW, episode + 1));

  const names = plays.map((play) => ({ play, x: mean(play.episodes.map((at) => nodes[at]!.x)) }))
    .sort((a, b) => a.x - b.x)
    .map(({ play: { id, episodes }, x }, place) => {
      const kind = `play-${place % COLOUR_COUNT}`;
      for (const episode of episodes) nodes[episode]!.kind = kind;
      const room = episodes.length * spacing;
      const name = room >= LABEL_WIDTH.name ? `Play ${id}` : id;
      return room >= LABEL_WIDTH.id && label(`name ${kind}`, x, HEIGHT + PLAY_ROW, name);
    });

  const branches = tree.map(({ left, right, height }) => {
    const [a, b] = [nodes[left]!, nodes[right]!];
    const node = { x: (a.x + b.x) / 2, y: levelOf(height), kind: height <= cutoff ? a.kind : "" };
    nodes.push(node);
    const d = `M${a.x.toFixed(1)} ${a.y}V${node.y}H${b.x.toFixed(1)}V${b.y}`;
    return element("path", { class: `branch ${node.kind}`, d });
  });

  const { left, right, top, bottom } = ROOM;
  const viewBox = [-left, -top, WIDTH + left + right, HEIGHT + top + bottom];
  return [
    tag(
      "p.note",
      "Each leaf is a free kick. The lower two branches join, the more alike are their spots and " +
        "runs. What joins below the cut is one play; the --cutoff option of learn moves the cut.",
    ),
    tag(
      "div.tree",
      drawing(viewBox, "The clustering tree", axis(cutoff), branches, numbers, names),
    ),
  ];
}
