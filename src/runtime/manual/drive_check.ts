/** Compares what a robot was told to do with what vision saw, to find a wrong sign or scale. */
import { mean, minBy } from "../../core/statistics.ts";
import { rotate } from "../../core/vec.ts";
import { type Colour, COLOURS } from "../../game/colour.ts";
import type { WorldState } from "../../game/state.ts";

export const AXES = ["forward", "left", "turn"] as const;
export type Axis = typeof AXES[number];

/** One axis of a robot's own frame, at a signed speed in m/s or rad/s. */
export interface TestMove {
  readonly axis: Axis;
  readonly speed: number;
}

export interface Verdict {
  readonly axis: Axis;
  /** Null where vision did not see the robot. */
  readonly good: boolean | null;
  readonly text: string;
}

// Tuning
/** Seconds for the robot to reach its speed, and then the least time over which it is measured. */
const SETTLING = 0.4;
const SHORTEST_MEASURE = 0.4;
/** A robot whose speed is within this factor of the command has the right scale. */
const SCALE_TOLERANCE = 1.25;
/** Below this share of the command, it has not moved. */
const STANDSTILL = 0.05;
/** Metres: makes a turn rate comparable with a speed. */
const TURN_ARM = 0.3;

const REVERSED: Readonly<Record<Axis, string>> = {
  forward: "positive must be towards the kicker",
  left: "positive must be to the robot's left",
  turn: "positive must be counter-clockwise",
};

type Motion = Record<Axis, number>;

/** `seen` is the mean speed on each axis. */
export function judgeMove({ axis, speed }: TestMove, seen: Motion): Verdict {
  const size = (of: Axis, value: number): number =>
    Math.abs(value) * (of === "turn" ? TURN_ARM : 1);
  const strongest = minBy(AXES, (of) => -size(of, seen[of]))!;
  const ratio = seen[axis] / speed;
  const bad = (text: string): Verdict => ({ axis, good: false, text: `${axis}: ${text}.` });
  if (size(strongest, seen[strongest]) < STANDSTILL * size(axis, speed)) {
    return bad("the robot did not move; check its id, its channel and its units");
  }
  if (strongest !== axis) {
    return bad(`wrong axis, it moved on "${strongest}"; check the field order and the wheels`);
  }
  const scaleIsRight = Math.abs(Math.log(Math.abs(ratio))) <= Math.log(SCALE_TOLERANCE);
  const measured = `${Math.abs(ratio).toFixed(2)} times the commanded speed`;
  const faults = [
    ...ratio < 0 ? [`wrong sign; ${REVERSED[axis]}`] : [],
    ...scaleIsRight ? [] : [`wrong scale, ${measured}; check its units and wheel size`],
  ];
  return faults.length > 0
    ? bad(faults.join(", and "))
    : { axis, good: true, text: `${axis}: right, ${measured}.` };
}

/** Measures one move, for as long as its key is held. */
export class DriveCheck {
  readonly move: TestMove;
  readonly #id: number;
  readonly #began: number;
  readonly #samples = new Map<Colour, Motion[]>();
  #measured = 0;

  /** With a null colour, the robot of this id that moves most is taken to be ours. */
  constructor(move: TestMove, id: number, colour: Colour | null, now: number) {
    this.move = move;
    this.#id = id;
    this.#began = now;
    for (const each of colour ? [colour] : COLOURS) this.#samples.set(each, []);
  }

  watch(world: WorldState): void {
    this.#measured = world.time - this.#began - SETTLING;
    if (this.#measured < 0) return;
    for (const [colour, samples] of this.#samples) {
      const robot = world.robots[colour].find(({ id }) => id === this.#id);
      if (robot === undefined) continue;
      const { x: forward, y: left } = rotate(robot.velocity, -robot.heading);
      samples.push({ forward, left, turn: robot.turnRate });
    }
  }

  /** Null where the key was not held for long enough. */
  verdict(): Verdict | null {
    if (this.#measured < SHORTEST_MEASURE) return null;
    const means = [...this.#samples.values()].filter(({ length }) => length > 0).map((samples) => {
      const along = (axis: Axis): number => mean(samples.map((sample) => sample[axis]));
      return { forward: along("forward"), left: along("left"), turn: along("turn") };
    });
    const seen = minBy(means, (motion) => -Math.hypot(motion.forward, motion.left, motion.turn));
    const { axis } = this.move;
    const unseen = `${axis}: not checked, as vision does not see robot ${this.#id}.`;
    return seen ? judgeMove(this.move, seen) : { axis, good: null, text: unseen };
  }
}
