/** A card's picture: a still one, which prints and needs no script, and the clip that moves it. */
import { distance, type Vec } from "../../core/vec.ts";
import { type ScenePlayer, turnPoint } from "../../game/attack_frame.ts";
import type { KickEvent } from "../../runtime/story/events.ts";
import { type Content, element, type Markup, tag } from "../markup.ts";
import { PitchDrawing } from "../pitch_drawing.ts";
import { ballPlace, packClip, type PackedClip } from "./clip.ts";
import { type FilmFrame, isShownTurned, type Reel, sceneShown } from "./film.ts";

// Tuning
/** Seconds before the picture's moment through which each robot's trail runs. */
const TRAIL = [1.2, 0.9, 0.6, 0.3];
/** Metres. A shorter trail or order is hidden by the robot. */
const SHORTEST_LINE = 0.25;
/** Drawing units from a robot's centre to the tip of its nose, as in player.js. */
const NOSE = 14;

export interface Shooting {
  readonly reel: Reel;
  readonly moment: number;
  /** Seconds that the clip shows on either side of the moment. */
  readonly before: number;
  readonly after: number;
  /** Drawn on the still picture, with its forecast. */
  readonly kick: KickEvent | null;
  /** Where the ball went on to after that kick's end, as a deflected goal does. */
  readonly onTo?: Vec | undefined;
  readonly label: string;
}

function placed(pitch: PitchDrawing, kind: string, at: Vec, ...content: Content[]): Markup {
  const transform = `translate(${pitch.pixel(at).map(Math.round).join(" ")})`;
  return element("g", { class: kind, transform }, content);
}

function robot(pitch: PitchDrawing, kind: string, { id, position, heading }: ScenePlayer): Markup {
  const [x2, y2] = [Math.cos(heading), -Math.sin(heading)].map((part) => Math.round(part * NOSE));
  const nose = element("line", { x2: x2!, y2: y2! });
  return placed(pitch, kind, position, nose, tag("circle"), tag("text", id));
}

function trails(pitch: PitchDrawing, reel: Reel, frame: FilmFrame): Content {
  const earlier = TRAIL.flatMap((lead) => reel.at(frame.time - lead) ?? []);
  const scenes = [...earlier, frame].map(sceneShown);
  return ([["attackers", "theirs"], ["defenders", "ours"]] as const).map(([team, kind]) =>
    scenes.at(-1)![team].map(({ id, position }) => {
      const points = scenes.flatMap((scene) =>
        scene[team].find((other) => other.id === id)?.position ?? []
      );
      return distance(points[0]!, position) > SHORTEST_LINE && pitch.line(`trail ${kind}`, points);
    })
  );
}

function orders(pitch: PitchDrawing, frame: FilmFrame, ours: readonly ScenePlayer[]): Content {
  return frame.orders.map(({ id, target }) => {
    const from = ours.find((robot) => robot.id === id)?.position;
    const to = turnPoint(target, isShownTurned(frame));
    if (from === undefined || distance(from, to) < SHORTEST_LINE) return null;
    const [x2, y2] = pitch.pixel({ x: from.x - to.x, y: from.y - to.y }).map(Math.round);
    return placed(pitch, "order", to, element("line", { x2: x2!, y2: y2! }), tag("circle"));
  });
}

/** The ball's way stays under the moving picture too, so that the forecast is seen beside it. */
function way(pitch: PitchDrawing, { kick, onTo }: Shooting, turned: boolean): Content {
  if (kick === null) return null;
  const points = [kick.spot, kick.end, onTo].flatMap((point) =>
    point ? turnPoint(point, turned) : []
  );
  const kind = kick.outcome === "shot" || onTo ? "shot" : "pass";
  return pitch.line(`way ${kind}${kick.chip ? " chip" : ""}`, points);
}

function still(pitch: PitchDrawing, { reel, kick }: Shooting, frame: FilmFrame): Markup {
  const scene = sceneShown(frame), { attackers, defenders, ball } = scene;
  const turned = isShownTurned(frame);
  const ballAt = kick ? turnPoint(kick.spot, turned) : ball?.position;
  const call = kick?.call && turnPoint(kick.call.reception, turned);
  return tag(
    "g.still",
    trails(pitch, reel, frame),
    orders(pitch, frame, defenders),
    call ? placed(pitch, "call", call, tag("circle")) : null,
    attackers.map((player) => robot(pitch, "theirs", player)),
    defenders.map((player) => robot(pitch, "ours", player)),
    ballAt ? placed(pitch, "ball", ballPlace(ballAt, scene, pitch), tag("circle")) : null,
  );
}

function controls([start, step, samples]: PackedClip): Markup {
  const max = (start + (samples - 1) * step).toFixed(1);
  const label = "Seconds from the moment shown";
  const range = { type: "range", min: start, max, step: step / 2, value: 0, "aria-label": label };
  return tag(
    "div.controls",
    tag("button", "Play"),
    element("input", range),
    tag("span.offset", "+0.0 s"),
  );
}

/** Null where the log does not show that moment. */
export function pictureOf(shooting: Shooting): Markup | null {
  const { reel, moment, label } = shooting;
  const frame = reel.showing(moment);
  if (frame === null) return null;
  const pitch = new PitchDrawing(frame.field), clip = packClip(reel, pitch, shooting);
  return element(
    "figure",
    clip ? { "data-clip": JSON.stringify(clip) } : {},
    pitch.frame(label, way(pitch, shooting, isShownTurned(frame)), still(pitch, shooting, frame)),
    clip && controls(clip),
  );
}

export function pictureLegend(ordersWereGiven: boolean): Markup {
  const entries = {
    ours: "our robot",
    theirs: "their robot",
    ball: "ball",
    pass: "pass",
    chip: "chip",
    shot: "shot",
    call: "forecast",
    order: ordersWereGiven ? "order" : "what Forestall would order",
    trail: `last ${TRAIL[0]} s`,
  };
  return tag("ul.legend", Object.entries(entries).map(([kind, text]) => tag(`li.${kind}`, text)));
}
