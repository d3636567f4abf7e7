/** What the page draws on the field, in vision's frame. */
import type { Vec } from "../core/vec.ts";
import { percent } from "../core/words.ts";
import type { Forecast } from "../forecast/forecast.ts";
import { COLOURS, otherColour } from "../game/colour.ts";
import { ROBOT_RADIUS } from "../game/robot.ts";
import type { Tick } from "../runtime/pipeline.ts";
import { fieldLines } from "./field_lines.ts";
import { likelyOptions } from "./forecast_view.ts";

/** Seconds unseen after which a robot or the ball is drawn faint. */
const FAINT_AFTER = 0.2;

/** Three decimals are finer than a pixel, and much quicker to write out than seventeen. */
function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}

function point({ x, y }: Vec): [number, number] {
  return [rounded(x), rounded(y)];
}

function expectedKick(forecast: Forecast): object {
  return {
    spot: point(forecast.spot),
    ghosts: forecast.play?.paths.map(({ points }) => points.map(point)) ?? [],
    options: likelyOptions(forecast).map(({ receiver, probability, reception }, rank) => ({
      receiver,
      probability: rounded(probability),
      label: `${receiver === null ? "shot " : ""}${percent(probability)}`,
      reception: point(reception),
      named: rank === 0 && !forecast.abstains,
    })),
  };
}

function robotsOf({ world, colour: ours, actions }: Tick): object[] {
  const opponent = ours && otherColour(ours);
  return COLOURS.flatMap((colour) =>
    world.robots[colour].map(({ id, position, heading, lastSeen }) => {
      const next = colour === opponent ? actions.find((action) => action.id === id) : undefined;
      return {
        colour,
        id,
        ours: colour === ours,
        at: point(position),
        heading: rounded(heading),
        faint: world.time - lastSeen > FAINT_AFTER,
        kickSoon: rounded(next?.kickSoon ?? 0),
      };
    })
  );
}

/** Null until the field's size is known. */
export function pitchView(tick: Tick): object | null {
  const { world: { time, field, ball, game }, forecast, decision } = tick;
  if (field === null) return null;
  const placing = game.phase === "placement" ? game.designatedPosition : null;
  return {
    time,
    size: [field.length + 2 * field.goalLineMargin, field.width + 2 * field.touchLineMargin],
    lines: fieldLines(field),
    robotRadius: ROBOT_RADIUS,
    robots: robotsOf(tick),
    ball: ball && {
      at: point(ball.position),
      height: rounded(ball.height),
      faint: time - ball.lastSeen > FAINT_AFTER,
    },
    placement: placing && point(placing),
    kick: forecast && expectedKick(forecast),
    counter: decision?.counter.map((cover) => ({ robot: cover.robot, at: point(cover.point) })) ??
      [],
  };
}
