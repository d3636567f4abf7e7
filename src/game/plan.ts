import type { Colour } from "./colour.ts";
import type { RobotCommand } from "./robot.ts";

/** What the referee and the operator allow: nothing, slow driving without the ball, or play. */
export type Permit = "halt" | "slow" | "play";

export interface PlannedCommand extends RobotCommand {
  /** When vision last saw this robot. */
  readonly lastSeen: number;
}

/** One tick's wishes, with the facts that the safety gate needs to judge them. */
export interface Plan {
  readonly decided: number;
  readonly permit: Permit;
  /** Null until our colour is known. */
  readonly colour: Colour | null;
  /** When the last usable packet arrived; null before the first. */
  readonly visionReceived: number | null;
  readonly refereeReceived: number | null;
  readonly commands: readonly PlannedCommand[];
}
