/** `calibrate` on emulated robots with drawn constants, on the 4 by 3 m carpet. */
import { median } from "../../../src/core/statistics.ts";
import { milliseconds } from "../../../src/core/words.ts";
import { EmulatedCalibration } from "../calibration/emulated_calibration.ts";
import type { Row } from "../row.ts";

// Tuning
/** The procedure was developed on seeds up to 2024. */
const SEEDS = Array.from({ length: 24 }, (_, at) => 2025 + at);

type Figure = keyof ReturnType<EmulatedCalibration["errorsOf"]>;

const share = (value: number): string => `${(100 * value).toFixed(1)}%`;
const speed = (value: number): string => `${value.toFixed(2)} m/s`;

const FIGURES: readonly [Figure, work: string, (value: number) => string, most?: number][] = [
  ["duration", "Time for one robot", (value) => `${value.toFixed(0)} s`, 120],
  ["delay", "Error of the delay", milliseconds, 0.015],
  ["acceleration", "Error of the acceleration", share, 0.1],
  ["flat", "Error of flat kicks, 2 to 6 m/s", speed, 0.2],
  ["chip", "Error of chips, 2 to 4.5 m/s", speed, 0.2],
  ["speed", "Error of the top speed", share],
  ["turnAcceleration", "Error of the turning acceleration", share],
  ["turnRate", "Error of the top turn rate", share],
  ["slide", "Error of the sliding friction", share],
  ["roll", "Error of the rolling friction", share],
];

export function measure(): Row[] {
  const early: string[] = [];
  const runs = SEEDS.flatMap((seed) => {
    const run = new EmulatedCalibration(seed);
    const outcome = run.run();
    if (outcome !== null && !(outcome instanceof Error)) return [run.errorsOf(outcome)];
    early.push(`Seed ${seed}, ${run.calibration.stage}: ${outcome?.message ?? "It never ended."}`);
    return [];
  });
  const ended: Row = {
    work: "Runs that ended early",
    measured: [`${early.length} of ${SEEDS.length}.`, ...early].join(" "),
    baseline: null,
    target: { text: "none", met: early.length === 0 },
  };
  const figures = FIGURES.map(([figure, work, inWords, most]): Row => {
    const values = runs.map((errors) => errors[figure]).filter((value) => value !== null);
    const within = values.filter((value) => value <= (most ?? Infinity)).length;
    return {
      work,
      measured: `median ${inWords(median(values))}, worst ${inWords(Math.max(...values))}; ` +
        `given for ${values.length} of ${SEEDS.length} robots${
          most ? `, ${within} in target` : ""
        }`,
      baseline: null,
      target: most ? { text: `at most ${inWords(most)}`, met: within === SEEDS.length } : null,
    };
  });
  return [ended, ...figures];
}
