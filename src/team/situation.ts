/** Builds what a policy sees from the world's picture. */
import { minBy } from "../core/statistics.ts";
import { distance, length } from "../core/vec.ts";
import { type Forecast, turnForecast } from "../forecast/forecast.ts";
import { isTurned, turnPoint } from "../game/attack_frame.ts";
import { type Colour, otherColour } from "../game/colour.ts";
import type { Field } from "../game/field.ts";
import { RULES } from "../game/rulebook.ts";
import type { BallState, GameState, RobotState, WorldState } from "../game/state.ts";
import type { OwnRobot, Situation } from "./policy.ts";

export function isStoppage({ phase }: Situation): boolean {
  return phase === "stop" || phase === "placement";
}

// Tuning
/** A ball that has come this far at this speed is about to pass the distance that puts it in play. */
const LEAVING = { distance: RULES.inPlayDistance / 2, speed: 0.12 };

/** Our kicker, from the moment at which its next touch would be a second one. */
function barredKicker(
  { phase, restart }: GameState,
  colour: Colour,
  robots: readonly OwnRobot[],
  ball: BallState | null,
  turned: boolean,
): number | null {
  if (restart?.team !== colour || restart.kind === "penalty") return null;
  if (phase === "play") return restart.barredKicker;
  const leaving = ball && restart.spot && length(ball.velocity) > LEAVING.speed &&
    distance(ball.position, turnPoint(restart.spot, turned)) > LEAVING.distance;
  return leaving
    ? minBy(robots, ({ position }) => distance(position, ball.position))?.id ?? null
    : null;
}

/** What only the team itself can work out. */
export interface OwnView {
  readonly field: Field;
  readonly time: number;
  /** Like the robots, as it will be at `time`, in our attack frame. */
  readonly ball: BallState | null;
  readonly robots: readonly OwnRobot[];
  readonly opponents: readonly RobotState[];
  readonly surplus: number;
  /** Our robot that has dribbled as far as it may. */
  readonly overDribbling: number | null;
  /** In vision's frame. */
  readonly forecast: Forecast | null;
}

export function situationOf(world: WorldState, colour: Colour, own: OwnView): Situation {
  const { game, ballModel } = world;
  const { next, designatedPosition } = game;
  const turned = isTurned(world, colour);
  const { ball } = own;
  const opposing = otherColour(colour);
  return {
    time: own.time,
    field: own.field,
    ballModel,
    phase: game.phase,
    ours: game.team === colour,
    since: game.since,
    deadline: game.deadline,
    ballInPlay: game.ballInPlay,
    next: next && { kind: next.kind, ours: next.team === colour },
    spot: designatedPosition && turnPoint(designatedPosition, turned),
    ball,
    robots: own.robots,
    covers: [],
    opponents: own.opponents,
    keeper: game.teams[colour].keeper,
    opponentKeeper: game.teams[opposing].keeper,
    barred: barredKicker(game, colour, own.robots, ball, turned) ?? own.overDribbling,
    surplus: own.surplus,
    forecast: own.forecast && turnForecast(own.forecast, turned),
    score: { ours: game.teams[colour].score, theirs: game.teams[opposing].score },
    clock: { stage: game.stage, timeLeft: game.stageTimeLeft },
  };
}
