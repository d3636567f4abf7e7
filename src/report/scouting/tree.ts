/** The clustering tree. */
import { mean } from "../../core/statistics.ts";
import type { Playbook } from "../../plays/playbook.ts";
import { type Content, drawing, element, tag } from "../markup.ts";

// Tuning
/** It lies on its side, so that its labels keep their size on a phone. In the drawing's units. */
const WIDTH = 250;
const ROOM = { left: 84, right: 12, top: 24, bottom: 24 };
/** A kick's row is this high, unless the plot would then be higher than the most. */
const ROW = 13;
const MOST_HEIGHT = 560;
/** The middles of the two columns of labels, left of the plot. */
const KICK_COLUMN = -13;
const PLAY_COLUMN = -56;
/** The stylesheet has this many colours for plays, which take turns. */
const COLOUR_COUNT = 4;
const AXIS_STEP = 0.25;

/** The episodes from top to bottom, so that no branches cross. The tree may have several roots. */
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
  return Math.round(WIDTH * height * 10) / 10;
}

function label(kind: string, x: number, y: number, text: string | number): Content {
  return element("text", { class: kind, x, y: y.toFixed(1) }, text);
}

function axis(cutoff: number, height: number): Content {
  const rule = (kind: string, at: number): Content =>
    element("path", { class: kind, d: `M${levelOf(at)} 0v${height}` });
  const steps = Array.from({ length: 1 / AXIS_STEP + 1 }, (_, step) => step * AXIS_STEP);
  const cutLabel = Math.min(levelOf(cutoff), WIDTH - ROOM.right);
  return [
    steps.map((at) => [rule("grid", at), label("tick", levelOf(at), -ROOM.top / 2, at)]),
    rule("cut", cutoff),
    label("cut", cutLabel, height + ROOM.bottom / 2, `cut ${cutoff.toFixed(2)}`),
  ];
}

/** `kickNumbers` label the leaves. */
export function treeSection(playbook: Playbook, kickNumbers: readonly number[]): Content {
  const { tree, plays, cutoff, ids: { length: count } } = playbook;
  if (tree.length === 0) return tag("p", "There are too few free kicks to compare.");
  const height = Math.min(count * ROW, MOST_HEIGHT);
  const spacing = height / count;
  const nodes: { x: number; y: number; kind: string }[] = [];
  leafOrder(playbook).forEach((episode, place) => {
    nodes[episode] = { x: 0, y: (place + 0.5) * spacing, kind: "" };
  });
  const numbers = spacing >= ROW &&
    nodes.map(({ y }, episode) => label("tick", KICK_COLUMN, y, kickNumbers[episode]!));

  const names = plays.map((play) => ({ play, y: mean(play.episodes.map((at) => nodes[at]!.y)) }))
    .sort((a, b) => a.y - b.y)
    .map(({ play: { id, episodes }, y }, place) => {
      const kind = `play-${place % COLOUR_COUNT}`;
      for (const episode of episodes) nodes[episode]!.kind = kind;
      return episodes.length * spacing >= ROW &&
        label(`name ${kind}`, PLAY_COLUMN, y, `Play ${id}`);
    });

  const branches = tree.map(({ left, right, height }) => {
    const [a, b] = [nodes[left]!, nodes[right]!];
    const node = { x: levelOf(height), y: (a.y + b.y) / 2, kind: height <= cutoff ? a.kind : "" };
    nodes.push(node);
    const d = `M${a.x} ${a.y.toFixed(1)}H${node.x}V${b.y.toFixed(1)}H${b.x}`;
    return element("path", { class: `branch ${node.kind}`, d });
  });

  const { left, right, top, bottom } = ROOM;
  const viewBox = [-left, -top, WIDTH + left + right, height + top + bottom];
  return tag(
    "div.card",
    tag(
      "p.note",
      "Each leaf is a free kick. The further left two branches join, the more alike are their " +
        "spots and runs. What joins left of the cut is one play; the --cutoff option of learn " +
        "moves the cut.",
    ),
    tag(
      "div.tree",
      drawing(viewBox, "The clustering tree", axis(cutoff, height), branches, numbers, names),
    ),
  );
}
