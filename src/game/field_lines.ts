import type { Field } from "./field.ts";

/** The markings and goals as SVG path data, in metres. A canvas can draw it too. */
export function fieldLines(field: Field): string {
  const { length, width, centreRadius: radius } = field;
  const box = (x: number, depth: number, span: number): string =>
    `M${x} ${-span / 2}h${depth}v${span}h${-depth}`;
  const ends = [-1, 1].flatMap((side) => [
    box(side * length / 2, -side * field.defenceDepth, field.defenceWidth),
    box(side * length / 2, side * field.goalDepth, field.goalWidth),
  ]);
  const halfCircle = (side: number): string => `a${radius} ${radius} 0 0 0 ${side * 2 * radius} 0`;
  return `${box(-length / 2, length, width)}z${ends.join("")}M0 ${-width / 2}v${width}` +
    `M${-radius} 0${halfCircle(1)}${halfCircle(-1)}`;
}
