/** What came of a kick and what our robots did about it, in words, from vision and the orders. */
import { minBy } from "../../core/statistics.ts";
import { distance, distanceToSegment, type Vec } from "../../core/vec.ts";
import { type ScenePlayer, turnPoint } from "../../game/attack_frame.ts";
import { otherColour } from "../../game/colour.ts";
import { isWithinLines } from "../../game/pitch.ts";
import type { KickEvent } from "../../runtime/story/events.ts";
import { type Content, tag } from "../markup.ts";
import { metres, placeInWords, seconds } from "../phrases.ts";
import { type FilmFrame, isShownTurned, type Reel, sceneShown } from "./film.ts";

// Tuning
/** Metres from the ball's last place within which a robot is the one that stopped it. */
const REACH = 0.35;
/** m/s below which a ball was pushed along, and its first speed says nothing. */
const NUDGE = 0.5;
/** Seconds before the kick at which our robots' places are compared with those at it. */
const EARLIER = [1, 0.5];

/** A kick in the frame of its picture. */
interface Flight {
  readonly kick: KickEvent;
  readonly reel: Reel;
  readonly frame: FilmFrame;
  readonly spot: Vec;
  readonly end: Vec | null;
}

export function flightIn(kick: KickEvent, reel: Reel, frame: FilmFrame): Flight {
  const turned = isShownTurned(frame), end = kick.end && turnPoint(kick.end, turned);
  return { kick, reel, frame, spot: turnPoint(kick.spot, turned), end };
}

/** The robots of the team that did not kick. */
function opposing({ kick, reel }: Flight, time: number): readonly ScenePlayer[] {
  const frame = reel.nearest(time);
  return frame ? sceneShown(frame)[kick.ours ? "attackers" : "defenders"] : [];
}

function keeperOf({ kick, frame: { world, colour } }: Flight): number | null {
  return world.game.teams[kick.ours ? otherColour(colour) : colour].keeper;
}

function nameOf(flight: Flight, id: number): string {
  return `${flight.kick.ours ? "their" : "our"} ${
    id === keeperOf(flight) ? "keeper" : `robot ${id}`
  }`;
}

function nearestAtEnd(flight: Flight): { id: number; gap: number } | undefined {
  const { end, kick } = flight;
  const gaps = end === null ? [] : opposing(flight, kick.until)
    .map(({ id, position }) => ({ id, gap: distance(position, end) }));
  return minBy(gaps, ({ gap }) => gap);
}

export function strikeInWords({ kick, frame, spot, end }: Flight): string {
  const parts = [
    `${kick.chip ? "Chipped" : "Struck"}${kick.oneTouch ? " first time" : ""}`,
    kick.speed !== null && kick.speed >= NUDGE && `at ${kick.speed.toFixed(1)}\u00a0m/s`,
    placeInWords(spot, frame.field),
  ];
  const run = end &&
    ` It went ${metres(distance(spot, end))} in ${seconds(kick.until - kick.time)}.`;
  return `${parts.filter(Boolean).join(" ")}.${run ?? ""}`;
}

/** For a kick that did not score. Null where the outcome's own word says all that is known. */
export function fateInWords(flight: Flight): string | null {
  const { kick: { outcome }, end, frame: { field } } = flight;
  const nearest = nearestAtEnd(flight);
  const stopper = nearest && nearest.gap < REACH ? nameOf(flight, nearest.id) : null;
  if (outcome === "intercepted") return stopper && `It was intercepted by ${stopper}.`;
  if (outcome !== "shot" || end === null) return null;
  if (isWithinLines(field, end, 0)) return stopper && `It was stopped by ${stopper}.`;
  return Math.abs(end.y) > field.goalWidth / 2
    ? "It went wide."
    : "It crossed the line between the posts, and the log shows no goal for it.";
}

/** Where the robot that was best placed against the kick stood, and whether it had moved there. */
export function positionInWords(flight: Flight): string | null {
  const { kick, spot, end } = flight;
  if (end === null) return null;
  const gapOf = ({ position }: ScenePlayer): number => distanceToSegment(position, spot, end);
  const atKick = opposing(flight, kick.time), atEnd = nearestAtEnd(flight);
  const stopped = kick.outcome !== "pass" && atEnd !== undefined && atEnd.gap < REACH;
  const wanted = stopped ? atEnd.id : kick.outcome === "shot" ? keeperOf(flight) : null;
  const robot = atKick.find(({ id }) => id === wanted) ?? minBy(atKick, gapOf);
  if (robot === undefined) return null;
  const [before = ""] = EARLIER.flatMap((lead) => {
    const then = opposing(flight, kick.time - lead).find(({ id }) => id === robot.id);
    return then ? `, and ${metres(gapOf(then))} from it ${lead}\u00a0s earlier` : [];
  });
  const who = nameOf(flight, robot.id) + (robot.id === wanted ? "" : ", the nearest,");
  const marking = kick.outcome === "pass" && atEnd
    ? ` When it arrived, ${nameOf(flight, atEnd.id)} was ${metres(atEnd.gap)} away.`
    : "";
  return `At the kick ${who} was ${metres(gapOf(robot))} from the ball's way${before}.${marking}`;
}

/** By heading. Orders that no robot got are never passed off as ones that it did. */
export function ordersInWords({ orders, given, counter }: FilmFrame): Record<string, Content> {
  const roles = [...Map.groupBy(orders, ({ role }) => role)].filter(([role]) => role !== "");
  const list = roles.map(([role, holders]) =>
    tag("li", tag("b", holders.map(({ id }) => id).sort((a, b) => a - b).join(", ")), " ", role)
  );
  const shown = list.length > 0 ? tag("ul.roles", list) : "The targets in the picture.";
  if (given) return { "Orders then": shown };
  // An advisor's journal has these too, though they may not have moved.
  const countering = counter?.length
    ? `The counter action chose ${counter.length > 1 ? "robots" : "robot"} ${counter.join(", ")}. `
    : "";
  return {
    ...counter && { "Orders then": `${countering}The journal has no targets for this moment.` },
    ...orders.length > 0 && { "Forestall would order": shown },
  };
}
