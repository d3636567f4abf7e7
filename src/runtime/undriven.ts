import type { Radio } from "../../hardware/radio_types.ts";
import { counted } from "../core/words.ts";
import type { Tick } from "./pipeline.ts";

/** Sentences about robots of ours that vision sees and that the radio cannot move. */
export function undrivenRobots({ world, colour }: Tick, { robots, teamSize }: Radio): string[] {
  if (colour === null) return [];
  const seen = world.robots[colour].map(({ id }) => id);
  const barred = seen.filter((id) => !robots.some((robot) => robot.id === id));
  const named = barred.map((id) =>
    id === world.game.teams[colour].keeper ? `${id} (THE KEEPER)` : `${id}`
  );
  const surplus = seen.length - barred.length - teamSize;
  return [
    ...barred.length > 0
      ? [`On the field but not driven: ${named.join(", ")}; check --ids and the codec's ids.`]
      : [],
    ...surplus > 0
      ? [
        `The radio moves ${
          counted(teamSize, "robot")
        } at once, which leaves ${surplus} standing; see --team-size and --rate.`,
      ]
      : [],
  ];
}
