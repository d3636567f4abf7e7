/** Defensive positions: in the way of the shot, and on the opponents that threaten most. */
import { minBy } from "../../core/statistics.ts";
import { advance, distance, scale, towards, type Vec, vec } from "../../core/vec.ts";
import type { Field } from "../../game/field.ts";
import { areaFront, inEitherArea, middleOfGoal, ourGoal, withinLines } from "../../game/pitch.ts";
import { ROBOT_ID_COUNT } from "../../game/robot.ts";
import type { RobotState } from "../../game/state.ts";
import { favoured } from "../hysteresis.ts";
import type { Situation } from "../policy.ts";
import { LEGAL_DISTANCE } from "../rules/rule_zones.ts";
import type { FieldPosition, PositionAssigner } from "./positions.ts";

// Tuning
const MARKING_DISTANCE = 0.45;
/** A marker allows for this many seconds of its opponent's run. */
const MARKING_LEAD = 0.4;
const LANE_LEAD = 0.2;
const LANE_SHARE = 0.5;
/** Metres nearer our goal that another opponent must be, to take a marker off this one. */
const THREAT_MARGIN = 0.8;

/** As near the ball as a restart allows, in the way of the direct shot. */
export function shotBlockPosition(field: Field, ball: Vec): FieldPosition {
  const target = advance(ball, towards(ball, middleOfGoal(field, ball)), LEGAL_DISTANCE);
  return { name: "block", role: "blocks the shot", target, blocks: true };
}

/** The opponents that could take a pass from `ball`, most dangerous first. */
export function threats(situation: Situation, ball: Vec, assigner: PositionAssigner): RobotState[] {
  const { field, opponents, opponentKeeper, covers } = situation;
  const goal = ourGoal(field);
  const passer = minBy(opponents, ({ position }) => distance(position, ball));
  const safety = ({ id, position }: RobotState): number => {
    const covered = covers.some(({ receiver }) => receiver === id);
    const range = distance(position, goal) + (covered ? field.length : 0);
    return favoured(range, assigner.isHeld(markName(id)), THREAT_MARGIN);
  };
  return opponents
    .filter((opponent) =>
      opponent !== passer &&
      !(opponent.id === opponentKeeper && inEitherArea(field, opponent.position, 0))
    )
    .map((opponent) => ({ opponent, safety: safety(opponent) }))
    .sort((a, b) => a.safety - b.safety)
    .map(({ opponent }) => opponent);
}

// Format
const MARK_NAMES = Array.from({ length: ROBOT_ID_COUNT }, (_, id) => `mark ${id}`);

function markName(id: number): string {
  return MARK_NAMES[id]!;
}

/** Beside an opponent, on the side of our goal. */
export function markPosition(field: Field, opponent: RobotState): FieldPosition {
  const expected = advance(opponent.position, opponent.velocity, MARKING_LEAD);
  return {
    name: markName(opponent.id),
    role: `marks their ${opponent.id}`,
    target: advance(expected, towards(expected, ourGoal(field)), MARKING_DISTANCE),
    blocks: true,
  };
}

/** On the line of a pass to an opponent. Standing off it, the marker has less far to run. */
export function lanePosition(field: Field, opponent: RobotState, ball: Vec): FieldPosition {
  const expected = withinLines(field, advance(opponent.position, opponent.velocity, LANE_LEAD), 0);
  const length = distance(expected, ball);
  const along = Math.max(LEGAL_DISTANCE, Math.min(length - MARKING_DISTANCE, length * LANE_SHARE));
  return {
    name: markName(opponent.id),
    role: `blocks the lane to their ${opponent.id}`,
    target: advance(ball, towards(ball, expected), along),
    velocity: scale(opponent.velocity, 0.5 * along / Math.max(along, length)),
    blocks: true,
  };
}

/** Places in front of our area for robots that have nothing else to do. */
export function reservePositions(field: Field, count: number): FieldPosition[] {
  const x = 1 - areaFront(field);
  return Array.from({ length: count }, (_, index) => {
    const y = (index % 2 === 0 ? 1 : -1) * (Math.floor(index / 2) + 1) * field.width / 14;
    return { name: `reserve ${index}`, role: "stays back", target: vec(x, y), blocks: true };
  });
}
