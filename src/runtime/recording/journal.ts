/** The file beside a recorded log: one JSON line for each tick, with what we saw fit to do. */
import { createReadStream } from "node:fs";
import { z } from "zod";
import { matchNames } from "../../core/names.ts";
import { rounded } from "../../core/point.ts";
import type { RobotCommand } from "../../game/robot.ts";
import { TROUBLE_KINDS } from "../../team/guards/troubles.ts";
import { type ForecastMessage, forecastMessage } from "../forecast_message.ts";
import type { Tick } from "../pipeline.ts";
import { recordedForecast } from "./journal_forecast.ts";
import { orderRows, ordersInRows, type RecordedOrder } from "./journal_orders.ts";

// Format
const FORMAT = "forestall-journal";
const VERSION = 1;

// Limits
/** Characters of a policy's failure, which is written in every tick for which it lasts. */
const LONGEST_FAULT = 300;

const headerSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  team: z.string(),
  /** How many kicks the run took over from those before it. */
  carried: z.int().min(0).default(0),
  forecasts: z.boolean().default(true),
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

const troubleSchema = z.object({ kind: z.enum(TROUBLE_KINDS), robots: z.array(z.int()) });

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
  // The rest is only shown, so a flaw in it does not end the journal.
  permit: z.enum(["halt", "slow", "play"]).catch("halt"),
  /** The robots that the counter action had taken. */
  counter: z.array(z.int()).default([]).catch([]),
  troubles: z.array(troubleSchema).default([]).catch([]),
  /** Why the policy was stopped, as a sentence. */
  fault: z.string().nullable().default(null).catch(null),
  orders: z.unknown().optional(),
  forecast: z.unknown().optional(),
});

/** What a tick took from outside the log, which a replay needs in order to repeat it, and its plan. */
export interface JournalTick extends Omit<z.infer<typeof tickSchema>, "orders" | "forecast"> {
  /** Empty while the robots stood, and in the journals of earlier releases. */
  orders: readonly RecordedOrder[];
  forecast: ForecastMessage | null;
  /** False where forecasts were kept from the team, as a baseline. */
  forecasts: boolean;
}

export function journalPathFor(logPath: string): string {
  return `${logPath.replace(/\.log(\.gz)?$/, "")}.journal.jsonl`;
}

export function journalHeader(team: string, carried: number, forecasts = true): string {
  const header = {
    format: FORMAT,
    version: VERSION,
    team,
    carried,
    ...!forecasts && { forecasts },
  };
  return `${JSON.stringify(header)}\n`;
}

function commandRow(command: RobotCommand): number[] {
  const { id, forward, left, turn, kickSpeed, chip, dribbler, charge } = command;
  return [id, forward, left, turn, kickSpeed, Number(chip), dribbler, Number(charge)].map(rounded);
}

/** What the robots were sent, to three decimal places. */
export function recordedCommands({ commands }: JournalTick): RobotCommand[] {
  return commands.map(([id, forward, left, turn, kickSpeed, chip, dribbler, charge]) => ({
    id: id ?? 0,
    forward: forward ?? 0,
    left: left ?? 0,
    turn: turn ?? 0,
    kickSpeed: kickSpeed ?? 0,
    chip: chip === 1,
    dribbler: dribbler ?? 0,
    charge: charge === 1,
  }));
}

/** Whether a replayed tick has the commands that the robots were sent. */
export function repeatsCommands({ plan }: Tick, recorded: JournalTick): boolean {
  return JSON.stringify(plan.commands.map(commandRow)) === JSON.stringify(recorded.commands);
}

/** `before` is the tick of the line before. Each second's first line does not lean on it. */
export function journalLine(tick: Tick, modelNumber: number, before?: Tick): string {
  const { plan, feedback, forecast, counter, directions: { noKicker, sentOff, area } } = tick;
  const { orders = [], troubles = [], fault } = tick.decision ?? {};
  const follows = before && Math.floor(before.plan.decided) === Math.floor(plan.decided);
  const known = follows ? before.decision?.orders ?? [] : [];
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
    orders: orders.length > 0 ? orderRows(orders, known) : undefined,
    counter: counter.length > 0 ? counter.map(({ robot }) => robot) : undefined,
    troubles: troubles.length > 0
      ? troubles.map(({ kind, robots }) => ({ kind, robots }))
      : undefined,
    fault: fault?.slice(0, LONGEST_FAULT),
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

function tickIn(
  line: string,
  before: JournalTick | undefined,
  forecasts: boolean,
): JournalTick | undefined {
  const tick = parseLine(tickSchema, line);
  return tick && Object.assign(tick, {
    orders: ordersInRows(tick.orders, before?.orders ?? []),
    forecast: recordedForecast(tick.forecast),
    forecasts,
  });
}

/** A file's lines, many at a time. Waiting for each would take longer than parsing it. */
async function* linesOf(path: string): AsyncGenerator<string[]> {
  let rest = "";
  for await (const chunk of createReadStream(path, "utf8")) {
    const lines = chunk.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    yield lines;
  }
  yield [rest];
}

/**
 * The recorded ticks, up to the first damaged line. There are none where the log has no journal,
 * or where it was recorded as another team. A last line that was cut off is not told as damage.
 */
export async function* readJournal(
  logPath: string,
  team: string,
  onCarried?: (count: number) => Promise<void>,
  onDamage?: (text: string) => void,
): AsyncGenerator<JournalTick> {
  const path = journalPathFor(logPath);
  if (!await Deno.stat(path).then(({ isFile }) => isFile, () => false)) return;
  let header: z.infer<typeof headerSchema> | undefined;
  /** Held back until the next line shows that its time does not lie far ahead. */
  let held: JournalTick | undefined;
  let read = 0;
  for await (const lines of linesOf(path)) {
    for (const line of lines) {
      if (read > 0 && !(read === 1 ? header : held)) {
        return onDamage?.(`${path} is damaged at line ${read}, and is followed only that far.`);
      }
      if (read++ > 0) {
        const tick = tickIn(line, held, header!.forecasts);
        const stepsBack = tick && held && tick.time < held.time;
        if (held && !stepsBack) yield held;
        held = stepsBack ? undefined : tick;
      } else if ((header = parseLine(headerSchema, line))) {
        const { team: recorded, carried } = header;
        if ([...matchNames(team, [recorded]), ...matchNames(recorded, [team])].length === 0) return;
        await onCarried?.(carried);
      }
    }
  }
  if (held) yield held;
}
