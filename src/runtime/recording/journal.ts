/** The file beside a recorded log: one JSON line for each tick, with what we saw fit to do. */
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { z } from "zod";
import { matchNames } from "../../core/names.ts";
import type { RobotCommand } from "../../game/robot.ts";
import { forecastMessage, rounded } from "../forecast_message.ts";
import type { Tick } from "../pipeline.ts";

// Format
const FORMAT = "forestall-journal";
const VERSION = 1;

const headerSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  team: z.string(),
  /** How many kicks the run took over from those before it. */
  carried: z.int().min(0).default(0),
});

const reportSchema = z.tuple([
  z.int(),
  z.number(),
  z.number().nullable(),
  z.boolean().nullable(),
  z.number().nullable(),
]).transform(([id, received, battery, hasBall, kickerCharge]) => (
  { id, received, battery, hasBall, kickerCharge }
));

const areaSchema = z.tuple([z.number(), z.number(), z.number(), z.number()])
  .transform(([left, bottom, right, top]) => ({ left, bottom, right, top }));

const tickSchema = z.object({
  time: z.number(),
  held: z.boolean().default(false),
  noKicker: z.array(z.int()).default([]),
  sentOff: z.array(z.int()).default([]),
  area: areaSchema.nullable().default(null),
  radioDown: z.boolean().default(false),
  /** The number of the model that came into use in this tick, if any. */
  swap: z.int().nullable().default(null),
  feedback: z.array(reportSchema).default([]),
  commands: z.array(z.array(z.number().nullable())).default([]),
});

/** What a tick took from outside the log, which a replay needs in order to repeat it. */
export type JournalTick = z.infer<typeof tickSchema>;

export function journalPathFor(logPath: string): string {
  return `${logPath.replace(/\.log(\.gz)?$/, "")}.journal.jsonl`;
}

export function journalHeader(team: string, carried: number): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, team, carried })}\n`;
}

function commandRow(command: RobotCommand): number[] {
  const { id, forward, left, turn, kickSpeed, chip, dribbler, charge } = command;
  return [id, forward, left, turn, kickSpeed, Number(chip), dribbler, Number(charge)].map(rounded);
}

/** Whether a replayed tick has the commands that the robots were sent. */
export function repeatsCommands({ plan }: Tick, recorded: JournalTick): boolean {
  return JSON.stringify(plan.commands.map(commandRow)) === JSON.stringify(recorded.commands);
}

export function journalLine(tick: Tick, modelNumber: number): string {
  const { plan, feedback, forecast, counter, directions: { noKicker, sentOff, area } } = tick;
  const line = {
    time: plan.decided,
    held: tick.held || undefined,
    noKicker: noKicker.length === 0 ? undefined : noKicker,
    sentOff: sentOff.length === 0 ? undefined : sentOff,
    area: area ? [area.left, area.bottom, area.right, area.top] : undefined,
    radioDown: tick.radioDown || undefined,
    swap: tick.swapped ? modelNumber : undefined,
    feedback: feedback.length === 0 ? undefined : feedback.map((
      report,
    ) => [report.id, report.received, report.battery, report.hasBall, report.kickerCharge]),
    permit: plan.permit,
    commands: plan.commands.map(commandRow),
    counter: counter.length > 0 ? counter.map(({ robot }) => robot) : undefined,
    forecast: forecast ? forecastMessage(forecast) : undefined,
  };
  return `${JSON.stringify(line)}\n`;
}

function parseLine<Value>(schema: z.ZodType<Value>, line: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/**
 * The recorded ticks, up to the first damaged line. There are none where the log has no journal,
 * or where it was recorded as another team.
 */
export async function* readJournal(
  logPath: string,
  team: string,
  onCarried?: (count: number) => Promise<void>,
): AsyncGenerator<JournalTick> {
  const path = journalPathFor(logPath);
  if (!await Deno.stat(path).then(({ isFile }) => isFile, () => false)) return;
  const input = createReadStream(path);
  try {
    let headed = false;
    for await (const line of createInterface({ input })) {
      if (headed) {
        const tick = parseLine(tickSchema, line);
        if (tick === undefined) return;
        yield tick;
      } else {
        const { team: recorded = "", carried = 0 } = parseLine(headerSchema, line) ?? {};
        headed = [...matchNames(team, [recorded]), ...matchNames(recorded, [team])].length > 0;
        if (!headed) return;
        await onCarried?.(carried);
      }
    }
  } finally {
    input.destroy();
  }
}
