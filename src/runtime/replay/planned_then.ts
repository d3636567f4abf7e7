/** What a recorded tick planned, in shapes and in words, beside what the same tick plans today. */
import type { Shape } from "../../core/drawing.ts";
import { advance, distance, length, rotate, type Vec, vec } from "../../core/vec.ts";
import { percent, pointInWords, targetInWords } from "../../core/words.ts";
import type { RobotCommand } from "../../game/robot.ts";
import type { Tick } from "../pipeline.ts";
import { type JournalTick, recordedCommands } from "../recording/journal.ts";

// Tuning
/** Metres between two targets, and m/s between two commands, from which the plans differ. */
const DIFFERENCE = { target: 0.1, velocity: 0.3 };
/** Seconds of a commanded velocity that its arrow shows. */
const ARROW_TIME = 0.5;

export type PlannedShape = Shape<"targetThen" | "velocityThen" | "passThen">;

export interface PlannedWords {
  readonly role: string;
  readonly order: string;
  /** From today's plan. */
  readonly differs: boolean;
}

/** In the robot's own frame. */
function velocityOf(commands: readonly RobotCommand[], id: number): Vec {
  const { forward = 0, left = 0 } = commands.find((command) => command.id === id) ?? {};
  return vec(forward, left);
}

/** A journal that has no targets still has the commands. */
export function drawPlanned(recorded: JournalTick, { world, colour }: Tick): PlannedShape[] {
  const commands = recordedCommands(recorded);
  const shapes = (colour ? world.robots[colour] : []).flatMap((robot): PlannedShape[] => {
    const { id, position, heading } = robot;
    const target = recorded.orders.find((order) => order.id === id)?.target;
    const velocity = rotate(velocityOf(commands, id), heading);
    const ahead = advance(position, velocity, ARROW_TIME);
    if (target === undefined) {
      if (length(velocity) < DIFFERENCE.velocity) return [];
      return [{ form: "line", kind: "velocityThen", points: [position, ahead] }];
    }
    return [
      { form: "line", kind: "targetThen", points: [position, target] },
      { form: "point", kind: "targetThen", at: target },
    ];
  });
  const { spot, reception } = recorded.forecast ?? {};
  if (!spot || !reception) return shapes;
  return [...shapes, { form: "line", kind: "passThen", points: [vec(...spot), vec(...reception)] }];
}

function robotThen(
  id: number,
  recorded: JournalTick,
  commands: readonly RobotCommand[],
  today: Tick,
): PlannedWords {
  const then = recorded.orders.find((order) => order.id === id);
  const velocity = velocityOf(commands, id);
  const kick = commands.some((command) => command.id === id && command.kickSpeed > 0);
  const kicking = kick ? ", kick" : "";
  const now = today.decision?.orders.find((order) => order.id === id);
  const kickDiffers = kick !== Boolean(now?.kick);
  if (then !== undefined) {
    const moved = !now || distance(now.target, then.target) > DIFFERENCE.target;
    const order = `to ${pointInWords(then.target)}${kicking}`;
    return { role: then.role, order, differs: moved || kickDiffers || now.role !== then.role };
  }
  const speed = length(velocity);
  return {
    role: recorded.counter.includes(id) ? "counter" : "",
    order: speed === 0 ? "stands" : `at ${speed.toFixed(1)} m/s${kicking}`,
    differs: kickDiffers ||
      distance(velocity, velocityOf(today.plan.commands, id)) > DIFFERENCE.velocity,
  };
}

/** Gives the words for a robot by its id. */
export function plannedInWords(recorded: JournalTick, today: Tick): (id: number) => PlannedWords {
  const commands = recordedCommands(recorded);
  return (id) => robotThen(id, recorded, commands, today);
}

export function forecastThenInWords({ forecast }: JournalTick): string {
  if (forecast === null) return "no forecast";
  const { abstains, receiver, confidence } = forecast;
  return abstains ? "too close to call" : `to ${targetInWords(receiver)} (${percent(confidence)})`;
}
