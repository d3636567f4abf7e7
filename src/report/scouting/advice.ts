/** How to stop a play. A place is advised only if the play's own kicks came that way. */
import { median, minBy } from "../../core/statistics.ts";
import { advance, distance, distanceToSegment, towards, type Vec } from "../../core/vec.ts";
import { KICK_SCALES } from "../../forecast/kick_scale.ts";
import { inDefenceArea, mirrorY, theirGoal } from "../../game/pitch.ts";
import { DEFAULT_ROBOT_LIMITS, ROBOT_RADIUS } from "../../game/robot.ts";
import { RULES } from "../../game/rulebook.ts";
import { metres } from "../phrases.ts";
import { endOfKick } from "./picture.ts";
import { medianPoint, type Receiver, type Sketch, type SketchedKick, spotOf } from "./sketch.ts";

// Tuning
/** The best gap between a defender and the receiver, in reaches of the league's scale. */
const RECEIVER_GAP = 1.6;
/** Places on the ball's line are tried this many reaches apart. */
const STEP = 0.2;
/** Plays whose spots lie within this many reaches cannot be told apart by the spot. */
const SAME_SPOT = 3;
/** What was seen less often than this is no habit. */
const REPEATED = 2;
/** Defenders are advised for this many targets at most. */
const COVERED_TARGETS = 2;

export interface Advice {
  readonly sentences: readonly string[];
  /** Where our defenders should stand. */
  readonly covers: readonly Vec[];
}

/** Whether a defender may stand there at every one of the play's kicks. */
function isLegal({ field, kicks }: Sketch, point: Vec): boolean {
  const isSsl = field.league === "ssl";
  // In the 2D league the centre circle gives the distance, and we may enter our own area.
  const fromBall = isSsl ? RULES.ballDistance + ROBOT_RADIUS : field.centreRadius;
  return kicks.every((kick) => distance(spotOf(kick), point) >= fromBall) &&
    !inDefenceArea(field, -1, point, RULES.areaDistance + ROBOT_RADIUS) &&
    !(isSsl && inDefenceArea(field, 1, point, ROBOT_RADIUS));
}

/** The legal place between two points that is nearest to `best` metres from the first. */
function placeBetween(sketch: Sketch, from: Vec, to: Vec, best: number): Vec | undefined {
  const step = STEP * KICK_SCALES[sketch.field.league].reach;
  const places = Array.from(
    { length: Math.floor(distance(from, to) / step) },
    (_, at) => advance(from, towards(from, to), (at + 1) * step),
  );
  const legal = places.filter((place) => isLegal(sketch, place));
  return minBy(legal, (place) => Math.abs(distance(from, place) - best));
}

/** The advice to stand at a place, or null where too few of the kicks passed it. */
function coverAt(sketch: Sketch, place: Vec, order: string): Advice | null {
  const { reach } = KICK_SCALES[sketch.field.league];
  const passing = sketch.kicks.filter((kick) =>
    distanceToSegment(place, spotOf(kick), mirrorY(endOfKick(kick.episode), kick.side)) <= reach
  );
  if (passing.length < REPEATED) return null;
  const chips = passing.filter(({ episode }) => episode.chip).length;
  const proof = `${passing.length} of the ${sketch.kicks.length} kicks came within ` +
    `${metres(reach)} of it${chips > 0 ? `, ${chips} chipped and so perhaps overhead` : ""}.`;
  return { sentences: [`${order}: ${proof}`], covers: [place] };
}

/** Metres that a robot with the default limits covers in this time, from rest to rest. */
function distanceCoveredIn(time: number): number {
  const { speed, acceleration } = DEFAULT_ROBOT_LIMITS;
  const peak = Math.min(speed, acceleration * time / 2);
  return peak * (time - peak / acceleration);
}

export function flightTimeOf({ episode }: SketchedKick): number {
  return episode.end - episode.kick;
}

function againstPasses(sketch: Sketch, { letter, spot, reception, kicks }: Receiver): Advice {
  const { league } = sketch.field;
  const place = placeBetween(sketch, reception, spot, RECEIVER_GAP * KICK_SCALES[league].reach);
  const cover = place && coverAt(
    sketch,
    place,
    `Put a defender on the cross ${metres(distance(place, reception))} short of where ${letter} ` +
      "takes the ball",
  );
  if (!cover) {
    return { sentences: [`Mark ${letter}, which took ${kicks.length} passes.`], covers: [] };
  }
  if (league !== "ssl") return cover;
  const range = metres(distanceCoveredIn(median(kicks.map(flightTimeOf))));
  const when = `If it leaves at the kick, it must start within ${range}.`;
  return { ...cover, sentences: [...cover.sentences, when] };
}

function againstShots(sketch: Sketch): Advice {
  const spot = medianPoint(sketch.shots.map(spotOf));
  const place = placeBetween(sketch, spot, theirGoal(sketch.field), 0);
  const cover = place && coverAt(sketch, place, "Put a wall on the cross before the ball");
  return cover ?? { sentences: ["Be ready for a shot."], covers: [] };
}

function lookalikes({ play, spot, field }: Sketch, plays: readonly Sketch[]): string[] {
  const folded = ({ x, y }: Vec): Vec => ({ x, y: Math.abs(y) });
  const ids = plays.filter((other) =>
    other.play !== play &&
    distance(folded(other.spot), folded(spot)) < SAME_SPOT * KICK_SCALES[field.league].reach
  ).map((other) => other.play!).sort((a, b) => a - b);
  if (ids.length === 0) return [];
  const others = ids.length === 1 ? `Play ${ids[0]} starts` : `Plays ${ids.join(", ")} start`;
  return [`${others} from much the same spot, so watch the runs before you commit.`];
}

export function adviceOn(sketch: Sketch, plays: readonly Sketch[]): Advice {
  const parts = [
    ...sketch.receivers.map((receiver) => ({ receiver, count: receiver.kicks.length })),
    { receiver: null, count: sketch.shots.length },
  ].filter(({ count }) => count >= REPEATED)
    .sort((a, b) => b.count - a.count)
    .slice(0, COVERED_TARGETS)
    .map(({ receiver }) => receiver ? againstPasses(sketch, receiver) : againstShots(sketch));
  if (parts.length === 0) {
    return { sentences: ["No advice: no target was seen twice."], covers: [] };
  }
  return {
    sentences: [...parts.flatMap(({ sentences }) => sentences), ...lookalikes(sketch, plays)],
    covers: parts.flatMap(({ covers }) => covers),
  };
}
