/** Drawings of the field, on which the opponent attacks to the right. */
import { distance, type Vec } from "../../core/vec.ts";
import type { Field } from "../../game/field.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import { type Content, element, type Markup, tag } from "../markup.ts";
import { PitchDrawing } from "../pitch_drawing.ts";
import { isChipped, type Sketch, type SketchedKick, type SketchedRole } from "./sketch.ts";

// Tuning
/** In the drawing's own units. */
const RADIUS = { ball: 4.5, reception: 5, start: 2.5, extra: 6, lettered: 12 };
/** More of a play's kicks than this would only blot its picture. */
const FAINT_KICKS = 30;
/** Up to this many passes are drawn in full strength; more grow fainter. */
const CLEAR_KICKS = 40;

const LEGEND = {
  ball: "ball",
  pass: "flat pass",
  chip: "chip",
  end: "reception point",
  shot: "shot",
  run: "run, up to the kick",
  extra: "their other robots",
  cover: "our defender",
};
type Key = keyof typeof LEGEND;
export const KICK_KEYS: readonly Key[] = ["ball", "pass", "chip", "end", "shot"];
export const ROBOT_KEYS: readonly Key[] = ["run", "extra"];

export function legend(...keys: Key[]): Markup {
  return tag("ul.legend", keys.map((key) => tag(`li.${key}`, LEGEND[key])));
}

export interface DrawnKick extends Pick<SketchedKick, "spot" | "intent"> {
  readonly episode: RecordedKick;
}

class Picture extends PitchDrawing {
  kick(spot: Vec, end: Vec, isShot: boolean, isChip: boolean): Content {
    const kind = isShot ? "shot" : "pass";
    return [
      this.line(isChip ? `${kind} chip` : kind, [spot, end]),
      this.dot(`${kind} end`, end, RADIUS.reception),
    ];
  }

  recorded({ spot, intent, episode }: DrawnKick): Content {
    return [
      intent && this.kick(spot, intent.reception, intent.receiver === null, episode.chip),
      this.dot("ball", spot, RADIUS.ball),
    ];
  }

  run({ path }: SketchedRole): Content {
    const shows = distance(path[0]!, path.at(-1)!) * this.scale > RADIUS.lettered;
    return shows && [this.line("run", path), this.dot("start", path[0]!, RADIUS.start)];
  }

  robot({ letter, path }: SketchedRole, receives: boolean): Content {
    const place = path.at(-1)!;
    if (letter === "") return this.dot("extra", place, RADIUS.extra);
    const kind = receives ? "receiver" : "robot";
    return [this.dot(kind, place, RADIUS.lettered), this.label("", place, letter)];
  }
}

export function overviewPicture(field: Field, label: string, kicks: readonly DrawnKick[]): Markup {
  const picture = new Picture(field);
  const opacity = (0.8 * Math.min(1, Math.sqrt(CLEAR_KICKS / kicks.length))).toFixed(2);
  return picture.frame(
    label,
    kicks.map((kick) => element("g", { opacity }, picture.recorded(kick))),
  );
}

/** `covers` are where our defenders should stand. */
export function sketchPicture(sketch: Sketch, label: string, covers: readonly Vec[]): Markup {
  const { field, spot, kicks, roles, endings } = sketch;
  const picture = new Picture(field);
  const singly = kicks.length > 1 ? kicks.slice(-FAINT_KICKS) : [];
  return picture.frame(
    label,
    element("g", { class: "faint" }, singly.map((kick) => picture.recorded(kick))),
    roles.map((role) => picture.run(role)),
    endings.map((ending) =>
      picture.kick(spot, ending.reception, ending.receiver === null, isChipped(ending))
    ),
    roles.map((role) => picture.robot(role, endings.some(({ receiver }) => receiver === role))),
    picture.dot("ball", spot, RADIUS.ball),
    covers.map((point) => picture.cross("cover", point)),
  );
}
