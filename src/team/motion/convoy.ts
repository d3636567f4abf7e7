/** Teammates that go the same way follow one another, as a wall does when it shifts. */
import { dot, subtract, towards, type Vec } from "../../core/vec.ts";
import type { RobotState } from "../../game/state.ts";

// Tuning
/** The cosine of the widest angle between two ways that count as the same. */
const SAME_WAY = 0.7;

/** The robots that `robot` has to steer round: all but the teammates that lead the way. */
export function inTheWay(
  robot: RobotState,
  everyone: readonly RobotState[],
  targetOf: (robot: RobotState) => Vec | undefined,
): RobotState[] {
  const target = targetOf(robot)!;
  const way = towards(robot.position, target);
  return everyone.filter((other) => {
    const theirs = targetOf(other);
    return theirs === undefined || dot(towards(other.position, theirs), way) < SAME_WAY ||
      dot(subtract(other.position, robot.position), way) < 0 ||
      dot(subtract(theirs, target), way) < 0;
  });
}
