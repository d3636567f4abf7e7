/** How a team kicks, whatever its target: fitted to all teams for the prior, and then to one. */
import { distance, dot, subtract, type Vec } from "../../core/vec.ts";
import { BALL_STRIDE, type RecordedKick } from "../../kicks/episode.ts";
import type { Coefficients, InputTable } from "../inputs/input_table.ts";
import {
  CHIP_INPUTS,
  FIELD_AXES,
  FLIGHT_INPUTS,
  type KickShape,
  LANDING_INPUTS,
  RUN_INPUTS,
  WAIT_INPUTS,
} from "../inputs/style_inputs.ts";
import type { TargetGeometry } from "../inputs/target_geometry.ts";
import { CHIP_HEIGHT, KICK_SCALES } from "../kick_scale.ts";
import { type Belief, fitChoices, fitValues, type ValueCase } from "./regression.ts";
import { TRAINING_LEADS, type TrainingMoment } from "./training_moments.ts";

export const STYLE_PARTS = ["wait", "chip", "flight", "landing", "run"] as const;
export type KickStyle = Readonly<Record<typeof STYLE_PARTS[number], Coefficients>>;

// Tuning
/** How far teams differ in each part's coefficients: one standard deviation. */
const DEVIATIONS = { wait: 0.15, chip: 1, flight: 0.15, landing: 0.1, run: 0.15 };
/** The usual errors: in seconds, in middling passes, and in reaches. */
const TIME_ERROR = 0.25, LANDING_ERROR = 0.1, RUN_ERROR = 1.5;

// Format
/** The place of the height among a ball sample's values. */
const HEIGHT = 4;

/** Where a chip first came down; null if that was not seen. */
export function landingOf({ tracks: { times, ball }, kick, chip }: RecordedKick): Vec | null {
  const height = (sample: number): number => ball[sample * BALL_STRIDE + HEIGHT]!;
  if (!chip) return null;
  const lowest = times.findIndex((time, at) =>
    time > kick && height(at - 2) > CHIP_HEIGHT && height(at - 1) > height(at) &&
    height(at) < 2 * CHIP_HEIGHT && height(at + 1) >= height(at)
  );
  return lowest < 0 ? null : { x: ball[lowest * BALL_STRIDE]!, y: ball[lowest * BALL_STRIDE + 1]! };
}

/** A training moment with the geometry of its true target alone. */
export interface StyleMoment
  extends Pick<TrainingMoment, "kick" | "intent" | "lead" | "setup" | "weight"> {
  readonly geometry: TargetGeometry;
}

export function styleMomentOf(moment: TrainingMoment): StyleMoment {
  const { kick, intent, lead, setup, weight, geometries, truth } = moment;
  return { kick, intent, lead, setup, weight, geometry: geometries[truth]! };
}

function inPasses({ field, spot }: RecordedKick, to: Vec): number {
  return distance(spot, to) / KICK_SCALES[field.league].passLength;
}

function kickShapeOf({ kick, intent }: StyleMoment): KickShape {
  const shot = Number(intent.receiver === null);
  return { span: inPasses(kick, intent.reception), shot, chip: Number(kick.chip) };
}

/** A clip that starts just before its kick would teach that every kick comes at once. */
function waitCases(moments: readonly StyleMoment[]): ValueCase[] {
  return Map.groupBy(moments, ({ kick }) => kick).values()
    .filter((all) => all.length === TRAINING_LEADS.length && all[0]!.kick.restart === null)
    .flatMap((all) => all)
    .map(({ setup, lead, weight }) => ({ row: WAIT_INPUTS.rows([setup]), value: lead, weight }))
    .toArray();
}

function flightCase(moment: StyleMoment): ValueCase[] {
  const { kick, weight } = moment;
  const shape = kickShapeOf(moment);
  const time = kick.outcome === "pass"
    ? kick.end - kick.kick
    : shape.shot && kick.speed && distance(kick.spot, moment.intent.reception) / kick.speed;
  return time ? [{ row: FLIGHT_INPUTS.rows([shape]), value: time, weight }] : [];
}

function landingCase(moment: StyleMoment): ValueCase[] {
  const { kick, weight } = moment;
  const landing = landingOf(kick);
  const row = LANDING_INPUTS.rows([kickShapeOf(moment)]);
  return landing ? [{ row, value: inPasses(kick, landing), weight }] : [];
}

function runCases({ kick, intent, geometry, weight }: StyleMoment): ValueCase[] {
  if (kick.outcome !== "pass" || geometry.target.player === null) return [];
  const run = subtract(intent.reception, geometry.target.player.position);
  return FIELD_AXES.map((axis) => (
    { row: RUN_INPUTS.rows([{ geometry, axis }]), value: dot(run, axis), weight }
  ));
}

/** `usual` is what is expected of a team before its kicks are seen; null expects nothing. */
export function fitKickStyle(
  moments: readonly StyleMoment[],
  usual: KickStyle | null,
): KickStyle {
  const part = <Subject>(
    name: keyof KickStyle,
    table: InputTable<Subject>,
    fit: (belief: Belief) => Float64Array,
  ): Coefficients => {
    const centre = table.ordered(usual?.[name] ?? {});
    const precision = centre.map(() => usual ? 1 / DEVIATIONS[name] ** 2 : 1 / 4);
    return table.named(fit({ centre, precision }));
  };
  const chips = moments.map(({ kick, geometry, weight }) => {
    const row = CHIP_INPUTS.rows([geometry]);
    return { rows: [...row.map(() => 0), ...row], taken: Number(kick.chip), weight };
  });
  const runError = RUN_ERROR * (moments[0]?.setup.scale.reach ?? 1);
  const values = (cases: ValueCase[], error: number) => (belief: Belief): Float64Array =>
    fitValues(cases, belief, error);
  return {
    wait: part("wait", WAIT_INPUTS, values(waitCases(moments), TIME_ERROR)),
    chip: part("chip", CHIP_INPUTS, (belief) => fitChoices(chips, belief)),
    flight: part("flight", FLIGHT_INPUTS, values(moments.flatMap(flightCase), TIME_ERROR)),
    landing: part("landing", LANDING_INPUTS, values(moments.flatMap(landingCase), LANDING_ERROR)),
    run: part("run", RUN_INPUTS, values(moments.flatMap(runCases), runError)),
  };
}
