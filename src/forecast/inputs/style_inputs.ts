/** What says when a kick comes, and how it is delivered to a given target. */
import { dot, length, limitLength, type Vec, vec, ZERO } from "../../core/vec.ts";
import { closeness } from "../cues/odds.ts";
import type { KickSetup } from "../kick_setup.ts";
import { InputTable } from "./input_table.ts";
import { roomAt } from "./openings.ts";
import type { TargetGeometry } from "./target_geometry.ts";

// Tuning
/** Radians within which a defender blocks a lane. */
const BLOCKED_LANE = 0.16;
/** Seconds beyond which a kicker's arrival is a guess, and rad/s at which it is turning. */
const LATEST_ARRIVAL = 1.5, TURNING = 1.5;

/** Seconds until a kick in open play. */
export const WAIT_INPUTS: InputTable<KickSetup> = new InputTable({
  always: () => 1,
  arrival: ({ contender }) => Math.min(contender!.arrival, LATEST_ARRIVAL),
  incoming: ({ contender }) => contender!.incoming,
  striking: ({ stages }) => stages.strike,
  facing: ({ contender }) => contender!.facing,
  settled: ({ kicker, stages }) => stages.strike * closeness(kicker!.turnRate, TURNING),
});

/** The log-odds of a chip. */
export const CHIP_INPUTS: InputTable<TargetGeometry> = new InputTable({
  pass: ({ pass }) => pass,
  shot: ({ shot }) => shot,
  blocked: ({ lane, pass }) => pass * closeness(lane, BLOCKED_LANE),
  blockedBeyond: ({ chipLane, pass }) => pass * closeness(chipLane, BLOCKED_LANE),
  pressed: ({ setup, pass }) => pass * closeness(roomAt(setup, setup.spot), 2 * setup.scale.reach),
  backwards: ({ target, pass }) => -pass * Math.cos(target.direction),
  span: ({ span, pass }) => pass * span,
  restart: ({ setup, pass }) => setup.restart === null ? 0 : pass,
  incoming: ({ setup }) => setup.contender!.incoming,
});

/** A kick's length, in middling passes, and the chance that it is each kind. */
export interface KickShape {
  readonly span: number;
  readonly shot: number;
  readonly chip: number;
}

/** Seconds from the kick to the reception, or to the goal line. */
export const FLIGHT_INPUTS: InputTable<KickShape> = new InputTable({
  pass: ({ shot }) => 1 - shot,
  passSpan: ({ span, shot }) => (1 - shot) * span,
  chipSpan: ({ span, chip }) => chip * span,
  shotSpan: ({ span, shot }) => shot * span,
});

/** How far a chip flies before it first lands, in middling passes. */
export const LANDING_INPUTS: InputTable<KickShape> = new InputTable({
  always: () => 1,
  span: ({ span }) => span,
});

// Format
export const FIELD_AXES: readonly [Vec, Vec] = [vec(1, 0), vec(0, 1)];

/** A teammate's motion, along one axis of the field. */
export interface RunAlongAxis {
  readonly geometry: TargetGeometry;
  readonly axis: Vec;
}

function velocityAlong({ geometry: { target }, axis }: RunAlongAxis): number {
  return dot(target.player?.velocity ?? ZERO, axis);
}

/** Metres that a receiver has yet to run. */
export const RUN_INPUTS: InputTable<RunAlongAxis> = new InputTable({
  velocity: velocityAlong,
  longPass: (run) => velocityAlong(run) * Math.min(run.geometry.span, 2),
  early: (run) => velocityAlong(run) * (1 - run.geometry.setup.stages.strike),
  acceleration: ({ geometry: { acceleration, setup, target }, axis }) =>
    // The noise on a standing robot is no run.
    dot(limitLength(acceleration, 2 * setup.scale.runSpeed), axis) *
    Math.min(2 * length(target.player?.velocity ?? ZERO) / setup.scale.runSpeed, 1),
});
