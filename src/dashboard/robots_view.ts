/** A row for each of our robots: its order, what was planned then, and its health. */
import { robotInWords } from "../runtime/explanation.ts";
import type { MatchStatus } from "../runtime/match.ts";
import type { JournalTick } from "../runtime/recording/journal.ts";
import { plannedInWords, type PlannedWords } from "../runtime/replay/planned_then.ts";
import { REPORT_LIFE, type RobotReport } from "../runtime/robot_reports.ts";
import type { Level } from "./health_view.ts";
import { shownName } from "./shown_text.ts";

interface Reading {
  readonly text: string;
  readonly level: Level;
}

export interface RobotView {
  readonly id: number;
  readonly role: string;
  readonly order: string;
  /** Null unless our own recording is replayed. */
  readonly then: PlannedWords | null;
  /** Null where no robot could have reported. */
  readonly health: Record<"battery" | "ball" | "link", Reading> | null;
}

/** Where no robot answers, the radio is one-way, and silence says nothing against any of them. */
function linkOf({ silentFor }: RobotReport, othersAnswer: boolean): Reading {
  if (silentFor <= REPORT_LIFE) return { text: "link up", level: "good" };
  if (silentFor < Infinity) return { text: `silent for ${Math.round(silentFor)} s`, level: "bad" };
  return { text: "never reported", level: othersAnswer ? "bad" : "idle" };
}

function ballOf({ hasBall, silentFor }: RobotReport): Reading {
  if (hasBall === null || silentFor > REPORT_LIFE) return { text: "ball ?", level: "idle" };
  return hasBall ? { text: "has the ball", level: "warning" } : { text: "no ball", level: "good" };
}

function batteryOf({ id }: RobotReport, { batteries }: MatchStatus): Reading {
  const battery = batteries.find((one) => one.id === id);
  if (battery === undefined) return { text: "? V", level: "idle" };
  const { volts, note } = battery;
  const text = `${volts.toFixed(1)} V${note ? ` ${note}` : ""}`;
  return { text, level: note === "low" ? "bad" : note === "old" ? "idle" : "good" };
}

export function robotViews(status: MatchStatus, recorded: JournalTick | null): RobotView[] {
  const { tick, reports, radio } = status;
  const anyAnswers = reports.some(({ silentFor }) => silentFor < Infinity);
  const planned = tick && recorded && plannedInWords(recorded, tick);
  return reports.map((report) => {
    const { id, seen } = report;
    const { role = "", order = "" } = tick ? robotInWords(id, tick) : {};
    const then = planned && planned(id);
    return {
      id,
      role: shownName(role),
      order: seen ? order : "not seen",
      then: then && { ...then, role: shownName(then.role) },
      health: radio === null && recorded === null ? null : {
        battery: batteryOf(report, status),
        ball: ballOf(report),
        link: linkOf(report, anyAnswers),
      },
    };
  });
}
