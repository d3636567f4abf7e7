/** A kick's tracks as a long table: one row for each object and sample, in vision's frame. */
import type { Setting } from "../../config/setting.ts";
import { Refusal } from "../../core/refusal.ts";
import { minBy } from "../../core/statistics.ts";
import { wrapAngle } from "../../core/vec.ts";
import { counted } from "../../core/words.ts";
import { type SceneBall, type ScenePlayer, turnPoint } from "../../game/attack_frame.ts";
import { otherColour } from "../../game/colour.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import { sceneAt } from "../../kicks/tracks.ts";

/** Every kick, or one by its number or its time. */
export type KickChoice = "all" | number;

const tracksSetting: Setting<KickChoice> = {
  placeholder: "KICK",
  help: "print as CSV the tracks of the kick with this number or time, or of all",
  expected: `a kick's number in the table, its time in Unix seconds, or "all"`,
  schema: (z) => z.union([z.literal("all"), z.string().regex(/^\d+(\.\d+)?$/).transform(Number)]),
};
export const TRACKS_FLAG = { tracks: tracksSetting };

// Format
export const TRACK_FIELDS = [
  "number",
  "kickingTeam",
  "kick",
  "time",
  "sinceKick",
  "object",
  "id",
  "role",
  "x",
  "y",
  "height",
  "vx",
  "vy",
  "heading",
  "turnRate",
] as const;
/** Packed tracks hold no finer steps. */
const DECIMALS = 3;

// Tuning
/** Seconds by which a time may miss its kick, so that the decimals can be left off. */
const TIME_SLACK = 1;

export type TrackRow = Readonly<Record<typeof TRACK_FIELDS[number], string | number | null>>;

/** The kicks that were asked for, each with its number. */
export function chosenKicks(
  kicks: readonly RecordedKick[],
  choice: KickChoice,
): [number, RecordedKick][] {
  const numbered = kicks.map((kick, index): [number, RecordedKick] => [index + 1, kick]);
  if (choice === "all") return numbered;
  const gap = ([, { kick, start }]: [number, RecordedKick]): number =>
    Math.min(Math.abs(kick - choice), Math.abs((start ?? kick) - choice));
  // A 2D log's clock starts at 0, so there a whole number is never read as a time.
  const isTime = !Number.isInteger(choice) || kicks[0]?.field.league === "ssl";
  const chosen = numbered[choice - 1] ??
    minBy(numbered.filter((entry) => isTime && gap(entry) < TIME_SLACK), gap);
  if (chosen !== undefined) return [chosen];
  throw new Refusal(
    `${choice} is no number or time of the ${counted(kicks.length, "kick")} listed; ` +
      "see the table without --tracks, and give --all for kicks in open play.",
  );
}

function toDecimals(value: number): number {
  return Number(value.toFixed(DECIMALS));
}

export function trackRows(record: RecordedKick, number: number): TrackRow[] {
  const { team: kickingTeam, kick, colour, turned, kicker, receiver, tracks } = record;
  return Array.from(tracks.times).flatMap((time, sample) => {
    const row = (object: string, role: string, body: SceneBall | ScenePlayer): TrackRow => {
      const position = turnPoint(body.position, turned);
      const velocity = turnPoint(body.velocity, turned);
      const robot = "id" in body ? body : null;
      return {
        number,
        kickingTeam,
        kick,
        time,
        sinceKick: toDecimals(time - kick),
        object,
        id: robot && robot.id,
        role,
        x: toDecimals(position.x),
        y: toDecimals(position.y),
        height: "height" in body ? toDecimals(body.height) : null,
        vx: toDecimals(velocity.x),
        vy: toDecimals(velocity.y),
        heading: robot && toDecimals(wrapAngle(robot.heading + (turned ? Math.PI : 0))),
        turnRate: robot && toDecimals(robot.turnRate),
      };
    };
    const roleOf = ({ id }: ScenePlayer): string =>
      id === kicker ? "kicker" : id === receiver ? "receiver" : "teammate";
    const { ball, attackers, defenders } = sceneAt(tracks, sample);
    return [
      ...ball === null ? [] : [row("ball", "ball", ball)],
      ...attackers.map((robot) => row(colour, roleOf(robot), robot)),
      ...defenders.map((robot) => row(otherColour(colour), "opponent", robot)),
    ];
  });
}
