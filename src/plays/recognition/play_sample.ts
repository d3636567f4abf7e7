/** One sample of a free kick in progress, in the form that templates are compared with. */
import { dot, type Vec } from "../../core/vec.ts";
import type { Scene } from "../../game/attack_frame.ts";
import { ROBOT_ID_COUNT } from "../../game/robot.ts";
import type { PartialEpisode } from "../../kicks/episode.ts";
import { SEEN_FIELDS } from "../distance/kernel.ts";
import { fieldScale } from "../templates/run_up.ts";

// Tuning
/** With no play in mind, a robot is as likely to stand as to run: the spread of each, in m/s. */
const STANDING_PACE = 0.15;
const RUNNING_PACE = 1;
/**
 * The most that a standing robot, and a running one, can say for a play, as a log of odds. Plays
 * share formations, so a crowd that stands a little nearer to one must not outvote the runners.
 */
const STANDING_GAIN = 1.5;
const RUNNING_GAIN = 5;

export interface PlaySample {
  readonly time: number;
  readonly spot: Vec;
  /** The field's, in square metres. */
  readonly area: number;
  readonly commanded: boolean;
  readonly ids: readonly number[];
  /** The attackers, laid out for the kernel: as they are, and mirrored. */
  readonly seen: Float32Array;
  readonly mirrored: Float32Array;
}

/** Of a round normal distribution in the plane. */
function normalDensity(squaredGap: number, variance: number): number {
  return Math.exp(-squaredGap / (2 * variance)) / (2 * Math.PI * variance);
}

export function playSampleOf(scene: Scene, { field, spot, start }: PartialEpisode): PlaySample {
  const scale = fieldScale(field);
  const area = field.length * field.width;
  const attackers = scene.attackers.slice(0, ROBOT_ID_COUNT);
  const seen = new Float32Array(attackers.length * SEEN_FIELDS);
  const mirrored = new Float32Array(seen.length);
  attackers.forEach(({ position, velocity }, robot) => {
    const squaredSpeed = dot(velocity, velocity);
    const standing = normalDensity(squaredSpeed, (STANDING_PACE * scale) ** 2) / 2;
    const running = normalDensity(squaredSpeed, (RUNNING_PACE * scale) ** 2) / 2 + Number.EPSILON;
    const surprise = -Math.log((standing + running) * attackers.length / area);
    const floor = -(standing * STANDING_GAIN + running * RUNNING_GAIN) / (standing + running);
    const at = robot * SEEN_FIELDS;
    seen.set([position.x, position.y, velocity.x, velocity.y, surprise, floor], at);
    mirrored.set([position.x, -position.y, velocity.x, -velocity.y, surprise, floor], at);
  });
  const commanded = start !== null && scene.time >= start;
  const ids = attackers.map(({ id }) => id);
  return { time: scene.time, spot, area, commanded, ids, seen, mirrored };
}
