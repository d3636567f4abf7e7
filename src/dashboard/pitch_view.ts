/** What the page draws on the field, in vision's frame. */
import type { Drawing, Shape } from "../core/drawing.ts";
import type { Rectangle } from "../core/rectangle.ts";
import { type Vec, vec } from "../core/vec.ts";
import { type Colour, COLOURS } from "../game/colour.ts";
import { fieldLines } from "../game/field_lines.ts";
import { ROBOT_RADIUS } from "../game/robot.ts";
import { RULES } from "../game/rulebook.ts";
import { MAX_COORDINATE } from "../league/packets/parts.ts";
import { drawTick, type TickShape } from "../runtime/explanation.ts";
import type { Tick } from "../runtime/pipeline.ts";
import type { JournalTick } from "../runtime/recording/journal.ts";
import { drawPlanned, type PlannedShape } from "../runtime/replay/planned_then.ts";
import { shownName, shownSentence } from "./shown_text.ts";

// Tuning
/** Seconds unseen after which a robot or the ball is drawn faint. */
const FAINT_AFTER = 0.2;

/** How a kick really went, which only a replay knows. */
export type OutcomeShape = Shape<"happened">;
export type PitchShape = TickShape | PlannedShape | OutcomeShape;

export interface PitchView {
  readonly time: number;
  /** From wall to wall. */
  readonly size: Vec;
  readonly lines: string;
  /** The floor outside a practice's area, as an SVG path; null in a match. */
  readonly outOfBounds: string | null;
  readonly robotRadius: number;
  readonly robots: { colour: Colour; id: number; at: Vec; heading: number; faint: boolean }[];
  readonly ball: { at: Vec; height: number; faint: boolean } | null;
  readonly placement: { at: Vec; radius: number } | null;
  readonly shapes: PitchShape[];
  /** The policy's own. */
  readonly drawings: Required<Drawing>[];
}

/** The area's outline runs the other way round, which cuts it out of the floor's. */
function floorOutside({ left, right, bottom, top }: Rectangle): string {
  const far = MAX_COORDINATE;
  return `M${-far} ${-far}H${far}V${far}H${-far}Z M${left} ${bottom}V${top}H${right}V${bottom}Z`;
}

function withShownText<Drawn extends TickShape | Drawing>(drawn: Drawn): Drawn {
  return drawn.form === "label" ? { ...drawn, text: shownSentence(drawn.text) } : drawn;
}

/** Null until the field's size is known. */
export function pitchView(tick: Tick, recorded: JournalTick | null): PitchView | null {
  const { time, field, robots, ball, game } = tick.world;
  if (field === null) return null;
  const placing = game.phase === "placement" ? game.designatedPosition : null;
  const isFaint = (lastSeen: number): boolean => time - lastSeen > FAINT_AFTER;
  const size = vec(
    field.length + 2 * field.goalLineMargin,
    field.width + 2 * field.touchLineMargin,
  );
  const { area } = tick.directions;
  return {
    time,
    size,
    outOfBounds: area && floorOutside(area),
    lines: fieldLines(field),
    robotRadius: ROBOT_RADIUS,
    robots: COLOURS.flatMap((colour) =>
      robots[colour].map(({ id, position, heading, lastSeen }) => (
        { colour, id, at: position, heading, faint: isFaint(lastSeen) }
      ))
    ),
    ball: ball && { at: ball.position, height: ball.height, faint: isFaint(ball.lastSeen) },
    placement: placing && { at: placing, radius: RULES.placement.tolerance },
    shapes: [...drawTick(tick).map(withShownText), ...recorded ? drawPlanned(recorded, tick) : []],
    drawings: (tick.decision?.drawings ?? []).map((drawing) => (
      { ...withShownText(drawing), layer: shownName(drawing.layer) }
    )),
  };
}
