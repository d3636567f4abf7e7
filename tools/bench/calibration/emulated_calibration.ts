/** `calibrate` on the emulator's clock, through the real gate and codec, with the truth beside it. */
import { InlineRadio, type InlineRadioOptions } from "../../../hardware/inline_radio.ts";
import { DEFAULT_LATENCY } from "../../../hardware/radio_types.ts";
import { Random } from "../../../src/core/random.ts";
import type { Refusal } from "../../../src/core/refusal.ts";
import type { Datagram } from "../../../src/league/messages.ts";
import {
  Calibration,
  type CalibrationOptions,
} from "../../../src/runtime/calibration/calibration.ts";
import type { Findings } from "../../../src/runtime/calibration/findings.ts";
import type { EmulatorOptions } from "../../../src/sim/arena.ts";
import { drawConditions, drawRobot } from "../../../src/sim/conditions.ts";
import { Emulator, RADIO } from "../../../src/sim/emulator.ts";
import { labWith } from "../../../src/sim/lab.ts";
import { type KickerScale, STEP } from "../../../src/sim/physics/bodies.ts";

// Tuning
export const CALIBRATED_ID = 3;
/** The most frames that are lost on top of the emulator's own share. */
const MOST_EXTRA_LOSS = 0.1;
/** The ball speeds at which a kick line is judged, in m/s. It errs most at its ends. */
const JUDGED = { flat: [2, 6], chip: [2, 4.5] };
const LONGEST_RUN = 300;

interface Variation {
  readonly emulator?: Partial<EmulatorOptions>;
  readonly radio?: InlineRadioOptions;
  readonly calibration?: Partial<CalibrationOptions>;
}

export class EmulatedCalibration {
  readonly emulator: Emulator;
  readonly radio: InlineRadio;
  readonly calibration: Calibration;
  readonly robot: ReturnType<typeof drawRobot>;
  readonly notices: string[] = [];
  /** Sees each packet, and may change or drop it. */
  relay: (datagram: Datagram) => Datagram | null = (datagram) => datagram;

  constructor(seed: number, variation: Variation = {}) {
    const robot = this.robot = { ...drawRobot(seed), ...variation.emulator?.ourRobots };
    const emulator = this.emulator = new Emulator({
      ...labWith(CALIBRATED_ID),
      seed,
      conditions: drawConditions(seed),
      ...variation.emulator,
      ourRobots: robot,
    });
    const random = new Random(seed);
    const loss = random.between(0, MOST_EXTRA_LOSS);
    const radio = this.radio = new InlineRadio({
      ids: [CALIBRATED_ID],
      mode: "calibration",
      write: (frame, time) => random.chance(loss) || emulator.write(frame, time),
      ...variation.radio,
    });
    this.calibration = new Calibration({
      radio,
      latency: DEFAULT_LATENCY,
      kickScale: 1,
      colour: null,
      area: null,
      world: { field: null, refereeSender: null },
      asks: false,
      onNotice: (text) => this.notices.push(text),
      ...variation.calibration,
    });
  }

  step(): void {
    const { emulator, radio, calibration } = this;
    radio.advance(emulator.time + STEP / 2);
    for (const datagram of emulator.step().map(this.relay)) {
      if (datagram) calibration.ingest(datagram);
    }
    radio.advance(emulator.time);
    radio.receive(emulator.read());
    calibration.tick(emulator.time);
  }

  /** Until it has ended, or until `done`. */
  run(done: () => boolean = () => false): Findings | Refusal | null {
    const end = this.emulator.time + LONGEST_RUN;
    while (this.calibration.outcome === null && this.emulator.time < end && !done()) this.step();
    return this.calibration.outcome;
  }

  /** How far each figure is from the truth: as a share, or in seconds and m/s for delay and kicks. */
  errorsOf(found: Findings) {
    const { conditions: { lag, cameras, ball }, duration } = this.emulator.result();
    const { limits, flatKick, chipKick } = this.robot;
    const wire = this.radio.effectDelay(1) - DEFAULT_LATENCY;
    const share = (value: number | null, truth: number) => value && Math.abs(value / truth - 1);
    const kick = (gain: number | null, offset: number | null, truth: KickerScale, at: number[]) =>
      gain &&
      Math.max(...at.map((v) => Math.abs(truth.gain * (gain * v + offset!) + truth.offset - v)));
    return {
      duration,
      delay: Math.abs(found.delay - (wire + RADIO.delay + lag.delay + cameras.delay)),
      acceleration: share(found.acceleration, limits.acceleration),
      speed: share(found.speed, limits.speed),
      turnAcceleration: share(found.turnAcceleration, limits.turnAcceleration),
      turnRate: share(found.turnRate, limits.turnRate),
      flat: kick(found.kickGain, found.kickOffset, flatKick, JUDGED.flat),
      chip: kick(found.chipGain, found.chipOffset, chipKick, JUDGED.chip),
      slide: share(found.slideFriction, ball.slideDeceleration),
      roll: share(found.rollFriction, ball.rollDeceleration),
    };
  }
}
