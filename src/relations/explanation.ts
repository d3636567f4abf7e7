/** The opponents' predicted moves as the operator sees them, in shapes and in words. */
import type { Shape } from "../core/drawing.ts";
import { percent } from "../core/words.ts";
import type { RobotState } from "../game/state.ts";
import type { ActionPrediction } from "./actions.ts";

// Tuning
/** The probability from which a kick within half a second is pointed out. */
const KICK_ALERT = 0.3;

export type MoveShape = Shape<"kickSoon">;

export interface MoveWords {
  readonly id: number;
  readonly text: string;
  readonly alert: boolean;
}

export function drawMoves(
  moves: readonly ActionPrediction[],
  opponents: readonly RobotState[],
): MoveShape[] {
  return moves.flatMap(({ id, kickSoon }): MoveShape[] => {
    const at = opponents.find((robot) => robot.id === id)?.position;
    return at ? [{ form: "point", kind: "kickSoon", at, weight: kickSoon }] : [];
  });
}

export function moveInWords({ id, action, kickSoon }: ActionPrediction): MoveWords {
  const alert = kickSoon >= KICK_ALERT;
  const text = alert ? `kick soon ${percent(kickSoon)}` : action === "noop" ? "wait" : action;
  return { id, text, alert };
}
