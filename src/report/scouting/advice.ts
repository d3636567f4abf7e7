/** How to stop a play, worked out from its geometry and timing. */
import { advance, distance, towards, type Vec } from "../../core/vec.ts";
import { percent } from "../../core/words.ts";
import { KICK_SCALES } from "../../forecast/kick_scale.ts";
import { inDefenceArea } from "../../game/pitch.ts";
import { DEFAULT_ROBOT_LIMITS } from "../../game/robot.ts";
import { metres, seconds } from "../phrases.ts";
import { runLength, type Sketch, type SketchedEnding } from "./sketch.ts";

// Tuning
/** The gap between a defender and the receiver, in reaches of the league's scale. */
const RECEIVER_GAP = 1.6;
/** Plays whose spots lie within this many reaches cannot be told apart by the spot. */
const SAME_SPOT = 3;
/** A second receiver deserves a defender of its own from this share on. */
const SECOND_SHARE = 0.2;

/** On the ball's line: just short of the receiver and clear of our area, or as a wall to a shot. */
export function coverPoint({ spot, field }: Sketch, { receiver, reception }: SketchedEnding): Vec {
  const { reach } = KICK_SCALES[field.league];
  // In both leagues the centre circle shows how far defenders must keep from the ball.
  const ballGap = field.centreRadius + reach;
  if (receiver === null) return advance(spot, towards(spot, reception), ballGap);
  const room = distance(spot, reception) - ballGap;
  for (let gap = RECEIVER_GAP * reach; gap <= room; gap += reach / 2) {
    const point = advance(reception, towards(reception, spot), gap);
    if (!inDefenceArea(field, 1, point, reach)) return point;
  }
  return reception;
}

/** The endings that deserve a defender. */
export function threatsOf({ endings }: Sketch): SketchedEnding[] {
  return endings.slice(0, 2).filter(({ share }, rank) => rank === 0 || share >= SECOND_SHARE);
}

/** Metres that a robot with the default limits covers in this time, from rest to rest. */
function distanceCoveredIn(time: number): number {
  const { speed, acceleration } = DEFAULT_ROBOT_LIMITS;
  const peak = Math.min(speed, acceleration * time / 2);
  return peak * (time - peak / acceleration);
}

function whereToStand(sketch: Sketch, ending: SketchedEnding): string {
  const { receiver, reception, chip } = ending;
  if (receiver === null) return "Put a wall on the cross, between the ball and our goal.";
  const gap = distance(coverPoint(sketch, ending), reception);
  const { letter } = receiver;
  const how = gap > 0
    ? `Put a defender on the cross, ${metres(gap)} short of where ${letter} takes the ball.`
    : `There is no legal place on the ball's line, so mark ${letter} closely.`;
  return how + (chip > 0 ? ` A wall will not stop the ${percent(chip)} that are chipped.` : "");
}

function whenToLeave(sketch: Sketch, { receiver, flightTime }: SketchedEnding): string[] {
  if (receiver === null) return [];
  return [
    sketch.field.league === "ssl"
      ? `Leaving at the kick, it can come from only ${metres(distanceCoveredIn(flightTime))} away.`
      : "",
    runLength(sketch, receiver) === null
      ? ""
      : `Leaving as the runs begin gains ${seconds(sketch.runTime!)}.`,
  ];
}

function lookalikes({ play, spot, field }: Sketch, plays: readonly Sketch[]): string {
  const folded = ({ x, y }: Vec): Vec => ({ x, y: Math.abs(y) });
  const ids = plays.filter((other) =>
    other.play !== play &&
    distance(folded(other.spot), folded(spot)) < SAME_SPOT * KICK_SCALES[field.league].reach
  ).map((other) => other.play);
  if (ids.length === 0) return "";
  const others = ids.length === 1 ? `Play ${ids[0]} starts` : `${ids.length} other plays start`;
  return `${others} from the same place, so watch the runs before you commit.`;
}

export function adviceOn(sketch: Sketch, plays: readonly Sketch[]): string {
  const [first, second] = threatsOf(sketch);
  if (first === undefined) {
    return "None of these kicks had a clear target, so hold the usual shape.";
  }
  return [
    whereToStand(sketch, first),
    ...whenToLeave(sketch, first),
    second ? `The other cross covers ${second.receiver?.letter ?? "the shot"}.` : "",
    lookalikes(sketch, plays),
  ].filter(Boolean).join(" ");
}
