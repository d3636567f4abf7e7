/** Where the field and the rules let no robot go. */
import type { Rectangle } from "../../core/rectangle.ts";
import { advance, clamp, length, limitLength, scale, vec, ZERO } from "../../core/vec.ts";
import { turnRectangle } from "../../game/attack_frame.ts";
import { BALL_RADIUS } from "../../game/ball_model.ts";
import type { Field } from "../../game/field.ts";
import {
  areaFront,
  goalCentre,
  goalPost,
  penaltyMark,
  type Side,
  SIDES,
} from "../../game/pitch.ts";
import { CONTACT_DISTANCE, ROBOT_RADIUS } from "../../game/robot.ts";
import { RULES } from "../../game/rulebook.ts";
import type { Phase } from "../../game/state.ts";
import { TARGET_MARGIN, Zone } from "../motion/zone.ts";
import type { Situation } from "../policy.ts";

// Tuning
/** Allows for vision's error and our own, on top of each distance that the rules set. */
const SAFETY = 0.03;
/** How far a robot can be shoved before it holds its ground. */
const SHOVE = 0.1;
/** From the ball, or the placement line, to a robot's centre. */
const KEEP_OUT = RULES.ballDistance + ROBOT_RADIUS + BALL_RADIUS + SAFETY + SHOVE;
/** The nearest to the ball that a robot can be sent while it has to keep out. */
export const LEGAL_DISTANCE: number = KEEP_OUT + TARGET_MARGIN;
export const NO_TOUCH: number = CONTACT_DISTANCE + SAFETY;
/** How far ahead, in seconds, a rolling ball's keep-out circle reaches. */
const BALL_LOOKAHEAD = 0.6;
const CORRIDOR_SWEEP = { time: 1.5, furthest: 1.2 };
/** Seconds that a robot needs to get out of a zone. */
const EXIT_TIME = 0.7;
/** A ball that has been hidden for longer than this may have been stopped. */
const FRESH_BALL = 0.15;
/** Half the size of a zone that stands for a half-plane. */
const FAR = 50;
/** With the margins that paths and targets add, this keeps a robot just off a wall. */
const WALL_GAP = ROBOT_RADIUS - 0.025;
/** A placer may lean on a wall, to be sure of gripping a ball that lies against it. */
const GRIPPING_GAP = 0.01;
const POCKET_DEPTH = 0.15;
/** From what no camera sees, whose edge is only an estimate: a robot that strays there is lost. */
const DARK_GAP = 0.2;

function beyondX(x: number, side: Side, radius: number): Zone {
  return Zone.box(vec(x + side * FAR, 0), FAR, FAR, radius);
}

function walls(field: Field, gap: number): Zone[] {
  return SIDES.flatMap((side) => [
    beyondX(side * (field.length / 2 + field.goalLineMargin), side, gap),
    Zone.box(vec(0, side * (field.width / 2 + field.touchLineMargin + FAR)), FAR, FAR, gap),
  ]);
}

function wallsAndGoals(field: Field, gap: number): Zone[] {
  return [...SIDES.flatMap((side) => goalFrame(field, side, gap)), ...walls(field, gap)];
}

/** A goal's side walls, which run on to the outer wall, and its back. */
function goalFrame(field: Field, side: Side, gap: number): Zone[] {
  const line = goalCentre(field, side).x;
  const back = vec(line + side * (field.goalDepth + FAR), 0);
  return [
    Zone.box(back, FAR, field.goalWidth / 2, gap),
    ...SIDES.map((flank) => {
      const post = goalPost(field, side, flank);
      return Zone.segment(post, vec(line + side * FAR, post.y), gap);
    }),
  ];
}

/** It runs on behind the goal line, so it takes in the goal, and the way out is never backwards. */
function defenceArea(field: Field, side: Side, gap: number): Zone {
  const centre = vec(side * (areaFront(field) + FAR), 0);
  return Zone.box(centre, FAR, field.defenceWidth / 2, gap + ROBOT_RADIUS + SAFETY);
}

function darkZone({ left, right, bottom, top }: Rectangle): Zone {
  const centre = vec((left + right) / 2, (bottom + top) / 2);
  return Zone.box(centre, (right - left) / 2, (top - bottom) / 2, DARK_GAP);
}

/** The zones that depend on the field and the cameras alone. */
export class FieldZones {
  /** And what no camera sees. */
  readonly walls: readonly Zone[];
  /** So near a wall that the ball could shut a robot in. */
  readonly pockets: readonly Zone[];
  readonly ourGoal: readonly Zone[];
  readonly theirGoal: readonly Zone[];
  readonly forPlacer: readonly Zone[];
  readonly forGripping: readonly Zone[];
  readonly behindOurLine: Zone;
  readonly ourArea: Zone;
  readonly #theirArea: Zone;
  readonly #theirAreaAtRestarts: Zone;

  /** `dark` is in vision's frame, and `turned` says how ours lies to it. */
  constructor(
    readonly field: Field,
    readonly dark: readonly Rectangle[],
    readonly turned: boolean,
  ) {
    const unseen = dark.map((area) => darkZone(turnRectangle(area, turned)));
    this.walls = [...walls(field, WALL_GAP), ...unseen];
    this.theirGoal = goalFrame(field, 1, WALL_GAP);
    this.ourGoal = goalFrame(field, -1, WALL_GAP);
    this.pockets = walls(field, WALL_GAP + POCKET_DEPTH);
    this.forPlacer = [...wallsAndGoals(field, WALL_GAP), ...unseen];
    this.forGripping = [...wallsAndGoals(field, GRIPPING_GAP), ...unseen];
    this.behindOurLine = beyondX(goalCentre(field, -1).x, -1, 0);
    this.ourArea = defenceArea(field, -1, 0);
    this.#theirArea = defenceArea(field, 1, 0);
    this.#theirAreaAtRestarts = defenceArea(field, 1, RULES.areaDistance + SHOVE);
  }

  theirAreaIn(phase: Phase): Zone {
    return phase === "play" || phase === "penalty" ? this.#theirArea : this.#theirAreaAtRestarts;
  }

  fits(field: Field, dark: readonly Rectangle[], turned: boolean): boolean {
    const sameDark = dark === this.dark || dark.length + this.dark.length === 0;
    return field === this.field && sameDark && turned === this.turned;
  }
}

/** The half of the field, or the part behind the ball, that a kick-off or a penalty forbids. */
export function lineUpZones({ phase, ours, ball, field }: Situation): Zone[] {
  if (phase === "prepareKickoff" || phase === "kickoff") {
    const gap = ROBOT_RADIUS + SAFETY;
    return [beyondX(0, 1, gap), Zone.circle(ZERO, field.centreRadius + gap)];
  }
  if (phase !== "preparePenalty" && phase !== "penalty") return [];
  const side = ours ? 1 : -1;
  const mark = penaltyMark(field, 1).x;
  const { standOff } = RULES.penalty;
  // The ball may lie a little off the mark, or still be on its way there.
  const line = clamp(ball ? side * ball.position.x : mark, mark - standOff / 2, mark);
  return [beyondX(side * line, side, standOff + NO_TOUCH)];
}

/** What the phase forbids around the ball, to every robot but the taker. */
export function ballZones({ phase, ours, ball, spot, next }: Situation): Zone[] {
  if (ball === null || phase === "play") return [];
  if (phase === "freeKick" && ours) return [Zone.circle(ball.position, NO_TOUCH)];
  const rolledTo = advance(ball.position, ball.velocity, BALL_LOOKAHEAD);
  const zones = [Zone.segment(ball.position, rolledTo, KEEP_OUT)];
  // Their placement can be seen coming, which gives a head start out of its corridor.
  const theirsNext = next?.kind === "play" || (next?.kind === "freeKick" && !next.ours);
  if (spot === null || !(phase === "placement" || (phase === "stop" && theirsNext))) return zones;
  zones.push(Zone.segment(ball.position, spot, KEEP_OUT));
  // The corridor swings with a rolling ball, and would catch up with a robot that fled before it.
  const sweep = limitLength(scale(ball.velocity, CORRIDOR_SWEEP.time), CORRIDOR_SWEEP.furthest);
  if (length(sweep) < SAFETY) return zones;
  for (const share of [0.5, 1]) {
    zones.push(Zone.segment(advance(ball.position, sweep, share), spot, KEEP_OUT));
  }
  return zones;
}

/** The zones as a robot that is leaving them will find them: it need not flee where the ball was. */
export function ballZonesSoon(situation: Situation): Zone[] {
  const { ball, time } = situation;
  if (ball === null || time - ball.lastSeen > FRESH_BALL) return ballZones(situation);
  const roll = limitLength(scale(ball.velocity, EXIT_TIME), CORRIDOR_SWEEP.furthest);
  return ballZones({ ...situation, ball: { ...ball, position: advance(ball.position, roll, 1) } });
}
