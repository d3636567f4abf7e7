import type { Radio } from "../../../hardware/radio_types.ts";
import { steadyClock } from "../../core/clock.ts";
import { type Colour, COLOURS } from "../../game/colour.ts";
import { guidanceOf } from "../../game/plan.ts";
import { stopCommand } from "../../game/robot.ts";
import { World } from "../../world/world.ts";
import type { Inputs } from "../sessions/inputs.ts";
import { Metronome } from "../sessions/metronome.ts";
import { DriveCheck, type TestMove, type Verdict } from "./drive_check.ts";

// Tuning
/**
 * A terminal reports no key release, only repeats, some 30 ms apart. A key counts as released
 * after this many seconds without one.
 */
const KEY_HOLD = 0.15;

export interface ManualDriveOptions {
  readonly id: number;
  readonly colour: Colour | null;
  /** Started in manual mode, in which the gate holds the speed down and allows no kick. */
  readonly radio: Radio;
  readonly inputs: Inputs;
  readonly onVerdict: (verdict: Verdict) => void;
}

/** Moves one robot for as long as `press` keeps being called. */
export class ManualDrive {
  readonly #options: ManualDriveOptions;
  readonly #world = new World();
  readonly #metronome: Metronome;
  #check: DriveCheck | null = null;
  #pressed = -Infinity;

  constructor(options: ManualDriveOptions) {
    this.#options = options;
    options.inputs.onDatagram = (datagram) => this.#world.ingest(datagram);
    this.#metronome = new Metronome(options.radio.period, (time) => this.#tick(time));
  }

  press(move: TestMove): void {
    const { id, colour } = this.#options;
    this.#pressed = steadyClock();
    if (this.#check?.move === move) return;
    this.release();
    this.#check = new DriveCheck(move, id, colour, this.#pressed);
  }

  release(): void {
    const verdict = this.#check?.verdict();
    this.#check = null;
    if (verdict) this.#options.onVerdict(verdict);
  }

  async close(): Promise<void> {
    this.#metronome.stop();
    await this.#options.radio.close();
    await this.#options.inputs.close();
    this.release();
  }

  #tick(time: number): void {
    const { id, colour, radio } = this.#options;
    if (time - this.#pressed > KEY_HOLD) this.release();
    const world = this.#world.snapshot(time);
    this.#check?.watch(world);
    // With no colour, a robot is known to be ours only where no other has its id.
    const [robot, twin] = (colour ? [colour] : COLOURS)
      .flatMap((team) => world.robots[team].filter((seen) => seen.id === id));
    const sighting = robot && !twin
      ? { lastSeen: robot.lastSeen, guidance: guidanceOf(robot, time) }
      : { lastSeen: -Infinity };
    const move = this.#check?.move;
    radio.submit({
      decided: time,
      permit: move ? "slow" : "halt",
      colour,
      visionReceived: null,
      refereeReceived: null,
      commands: move ? [{ ...stopCommand(id), [move.axis]: move.speed, ...sighting }] : [],
    });
  }
}
