/** Drawings of the field, on which the opponent attacks to the right. */
import { minBy } from "../../core/statistics.ts";
import { distance, type Vec, vec } from "../../core/vec.ts";
import type { Field } from "../../game/field.ts";
import { mirrorY, withinLines } from "../../game/pitch.ts";
import { BALL_STRIDE, type RecordedKick } from "../../kicks/episode.ts";
import { sceneAt } from "../../kicks/tracks.ts";
import { type Content, element, type Markup, tag } from "../markup.ts";
import { PitchDrawing } from "../pitch_drawing.ts";
import { isReceived, isShot } from "./kick_figures.ts";
import { lengthAlong } from "./runs.ts";
import { receptionOf, type Sketch, type SketchedKick, spotOf } from "./sketch.ts";

// Tuning
/** In the drawing's own units. */
const RADIUS = { ball: 4.5, reception: 5, start: 2.5, extra: 6, lettered: 12 };
const COUNT_INSET = 18;
/** More kicks than these, the latest, would only blot a picture. */
const DRAWN_KICKS = { ofPlay: 30, overall: 150 };
/** Up to this many kicks are drawn in full strength; more grow fainter. */
const CLEAR_KICKS = 25;
/** A run is drawn through one in this many of its samples. */
const RUN_STEP = 3;
/** The opacity of the zone with the most kicks. */
const DARKEST_ZONE = 0.3;

// Format
/** The middles of the thirds, along or across the field, as shares of its size. */
const ZONE_CENTRES = [-1 / 3, 0, 1 / 3];

const LEGEND = {
  ball: "ball",
  pass: "flat pass",
  chip: "chip",
  end: "received",
  shot: "shot",
  lost: "any other kick",
  run: "run, up to the kick",
  extra: "their other robots",
  cover: "our defender",
};
type Key = keyof typeof LEGEND;
export const KICK_KEYS: readonly Key[] = ["ball", "pass", "chip", "end", "shot", "lost"];
export const ROBOT_KEYS: readonly Key[] = ["run", "extra"];

export function legend(...keys: Key[]): Markup {
  return tag("ul.legend", keys.map((key) => tag(`li.${key}`, LEGEND[key])));
}

/** Where the ball was received, or else last seen before its next touch. */
export function endOfKick({ reception, tracks, end, spot, field }: RecordedKick): Vec {
  if (reception !== null) return reception;
  const sample = tracks.times.findLastIndex((time, at) =>
    time <= end && !Number.isNaN(tracks.ball[at * BALL_STRIDE])
  );
  return sample < 0 ? spot : withinLines(field, sceneAt(tracks, sample).ball!.position, 0);
}

class Picture extends PitchDrawing {
  flight(kind: "pass" | "shot" | "lost", from: Vec, to: Vec, isChip: boolean): Content {
    return [
      this.line(isChip ? `${kind} chip` : kind, [from, to]),
      kind === "pass" && this.dot("pass end", to, RADIUS.reception),
      this.dot("ball", from, RADIUS.ball),
    ];
  }

  kick(kick: RecordedKick, side = 1): Content {
    const kind = isReceived(kick) ? "pass" : isShot(kick) ? "shot" : "lost";
    return this.flight(kind, mirrorY(kick.spot, side), mirrorY(endOfKick(kick), side), kick.chip);
  }

  kicks(kicks: readonly RecordedKick[]): Content {
    const drawn = kicks.toSorted((a, b) => a.kick - b.kick).slice(-DRAWN_KICKS.overall);
    const opacity = (0.8 * Math.min(1, Math.sqrt(CLEAR_KICKS / drawn.length))).toFixed(2);
    return drawn.map((kick) => element("g", { opacity }, this.kick(kick)));
  }

  run({ paths, side }: SketchedKick, id: number): Content {
    const path = paths.get(id) ?? [];
    if (lengthAlong(path) * this.scale <= 2 * RADIUS.lettered) return null;
    const points = path.filter((_, at) => (path.length - 1 - at) % RUN_STEP === 0)
      .map((point) => mirrorY(point, side));
    return [this.line("run", points), this.dot("start", points[0]!, RADIUS.start)];
  }

  /** The robots of one kick, but for its kicker, its receiver and those `leftOut`. */
  others(kick: SketchedKick, leftOut: readonly (number | null | undefined)[]): Content {
    const { paths, side, episode: { kicker, receiver } } = kick;
    return [...paths].filter(([id]) => ![kicker, receiver, ...leftOut].includes(id))
      .map((
        [id, path],
      ) => [this.run(kick, id), this.dot("extra", mirrorY(path.at(-1)!, side), RADIUS.extra)]);
  }

  receiver(kick: SketchedKick, letter: string | null): Content {
    const { paths, side, episode: { receiver } } = kick;
    if (receiver === null || !paths.has(receiver)) return null;
    const place = mirrorY(paths.get(receiver)!.at(-1)!, side);
    return [
      this.run(kick, receiver),
      this.dot("receiver", place, letter === null ? RADIUS.extra : RADIUS.lettered),
      letter !== null && this.label("", place, letter),
    ];
  }
}

export function overviewPicture(
  field: Field,
  label: string,
  kicks: readonly RecordedKick[],
): Markup {
  const picture = new Picture(field);
  return picture.frame(label, picture.kicks(kicks));
}

/** Nine zones, each with the number of `kicks` taken from it. `others` are drawn and not counted. */
export function zonePicture(
  field: Field,
  label: string,
  kicks: readonly RecordedKick[],
  others: readonly RecordedKick[] = [],
): Markup {
  const picture = new Picture(field);
  const [halfX, halfY] = [field.length / 6, field.width / 6];
  const nearest = (share: number): number => minBy(ZONE_CENTRES, (at) => Math.abs(at - share))!;
  const zones = ZONE_CENTRES.flatMap((across) =>
    ZONE_CENTRES.map((along) => ({
      x: along * field.length,
      y: -across * field.width,
      count: kicks.filter(({ spot }) =>
        nearest(spot.x / field.length) === along && nearest(-spot.y / field.width) === across
      ).length,
    }))
  );
  const most = Math.max(1, ...zones.map(({ count }) => count));
  const inset = COUNT_INSET / picture.scale;
  return picture.frame(
    label,
    zones.map(({ x, y, count }) => {
      const corners = [[-1, -1], [-1, 1], [1, 1], [1, -1]] as const;
      const outline = corners.map(([right, up]) => vec(x + right * halfX, y + up * halfY));
      const opacity = (DARKEST_ZONE * count / most).toFixed(2);
      return element("g", { opacity }, picture.line("zone", outline));
    }),
    element("g", { class: "single" }, picture.kicks(others)),
    picture.kicks(kicks),
    zones.map(({ x, y, count }) =>
      count > 0 && picture.label("count", vec(x - halfX + inset, y + halfY - inset), count)
    ),
  );
}

/** `covers` are where our defenders should stand. */
export function playPicture(sketch: Sketch, label: string, covers: readonly Vec[]): Markup {
  const { field, spot, kicks, receivers } = sketch;
  const picture = new Picture(field);
  const typical = receivers.map(({ kicks, reception }) =>
    minBy(kicks, (kick) => distance(receptionOf(kick), reception))!
  );
  const shown = typical[0] ?? minBy(kicks, (kick) => distance(spotOf(kick), spot))!;
  const singly = kicks.slice(-DRAWN_KICKS.ofPlay).map(({ episode, side }) =>
    picture.kick(episode, side)
  );
  return picture.frame(
    label,
    picture.others(shown, receivers.map(({ role }) => shown.cast[role])),
    receivers.length === 0 ? singly : singly.map((kick) => element("g", { class: "single" }, kick)),
    receivers.map(({ spot, reception, kicks }) => {
      const chips = kicks.filter(({ episode }) => episode.chip).length;
      return picture.flight("pass", spot, reception, chips > kicks.length / 2);
    }),
    receivers.map(({ letter }, at) => picture.receiver(typical[at]!, letter)),
    covers.map((point) => picture.cross("cover", point)),
  );
}

/** It is shown too small for letters. */
export function outlierPicture(kick: SketchedKick, label: string): Markup {
  const { episode } = kick;
  const picture = new Picture(episode.field);
  return picture.frame(
    label,
    picture.others(kick, []),
    picture.receiver(kick, null),
    picture.kick(episode),
  );
}
