/** Judges the voltages that the robots report. */
import { median } from "../core/statistics.ts";
import type { RobotFeedback } from "../game/robot.ts";
import { REPORT_LIFE } from "./robot_reports.ts";

// Measured: for lithium polymer cells
/** Volts. A high-voltage cell is charged to this, and an ordinary one to 4.2. */
const FULLEST_CELL = 4.35;
/** Volts under which little charge is left. */
const LOW_CELL = 3.5;

// Tuning
/** 12 V is a flat pack of four cells or a good one of three, and the worse is assumed. */
const FEWEST_CELLS = 4;
/** A battery is also low when it is this share under the team's median. */
const LOW_SHARE = 0.07;

export interface Battery {
  readonly id: number;
  readonly volts: number;
  readonly note: "old" | "low" | null;
}

interface Reading {
  readonly volts: number;
  readonly received: number;
  /** It gives the size of the pack, which a fall would otherwise pass off as a smaller, full one. */
  readonly firstVolts: number;
}

export class Batteries {
  readonly #cells: number | null;
  readonly #readings = new Map<number, Reading>();

  /** With null `cells`, each pack's size is told from its voltage. */
  constructor(cells: number | null) {
    this.#cells = cells;
  }

  hear({ id, battery: volts, received }: RobotFeedback): void {
    if (volts === null || !Number.isFinite(volts)) return;
    const firstVolts = this.#readings.get(id)?.firstVolts || volts;
    this.#readings.set(id, { volts, received, firstVolts });
  }

  /** One for each robot that has reported its voltage, in order of id. */
  judge(now: number): Battery[] {
    const isCurrent = ({ received }: Reading): boolean => now - received <= REPORT_LIFE;
    const usual = median([...this.#readings.values()].filter(isCurrent).map(({ volts }) => volts));
    return [...this.#readings].sort(([a], [b]) => a - b).map(([id, reading]) => {
      const { volts, firstVolts } = reading;
      const cells = this.#cells ??
        Math.max(FEWEST_CELLS, Math.ceil(Math.max(volts, firstVolts) / FULLEST_CELL));
      const low = volts < Math.max(cells * LOW_CELL, usual * (1 - LOW_SHARE));
      return { id, volts, note: !isCurrent(reading) ? "old" : low ? "low" : null };
    });
  }
}

/** A sentence, if any is low. */
export function lowBatteries(batteries: readonly Battery[]): string | null {
  const low = batteries.filter(({ note }) => note === "low");
  if (low.length === 0) return null;
  const lowest = Math.min(...low.map(({ volts }) => volts)).toFixed(1);
  const ids = low.map(({ id }) => id).join(", ");
  return `Robots with a low battery: ${ids} (down to ${lowest} V).`;
}
