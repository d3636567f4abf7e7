/** The play of the teams on a log's own field, whichever game controller was heard first. */
import { matchNames, printable, sameName } from "../../core/names.ts";
import { COLOURS } from "../../game/colour.ts";
import { ControllerJudge } from "./controller_judge.ts";
import { type LogPlay, type PlayOptions, readPlay, type TeamPlay } from "./log_play.ts";

/** Only where the first pass followed another field's controller is the log read again. */
export async function readOwnPlay(path: string, options: PlayOptions): Promise<LogPlay> {
  const { opponent, onWarning, onRefusal } = options;
  const judge = new ControllerJudge();
  const first = await readPlay(path, { ...options, judge });
  const heard = judge.teams();
  if (heard === null) return first;

  const { here, elsewhere } = heard;
  const isWanted = (name: string): boolean =>
    opponent === undefined || matchNames(opponent, [name]).length > 0;
  if (elsewhere.some(isWanted)) {
    onWarning?.(
      `${printable(path)} also holds the referee of ${printable(elsewhere.join(" and "))}, ` +
        "whose commands do not fit its vision, so nothing of theirs is learned from it.",
    );
  } else if (here.length > COLOURS.length && here.some(isWanted)) {
    onWarning?.(
      `${printable(path)} holds the referees of ${printable(here.join(", "))} side by side, and ` +
        "all are learned from it; leave it out if some played on another field.",
    );
  }
  // A controller that was followed for a while, even an idle one, has left its names.
  const isRight = first.names.every((name) => here.includes(name)) &&
    here.filter(isWanted).every((name) => first.names.includes(name));
  if (isRight) return first;

  const teams: TeamPlay[] = [];
  for (const name of here.filter(isWanted)) {
    // The first pass has told of any damage.
    const again = await readPlay(path, { opponent: name, onRefusal: onRefusal && (() => {}) });
    teams.push(...again.teams.filter(({ team }) => sameName(team, name)));
  }
  const names = here.filter((name) => !isWanted(name)).concat(teams.map(({ team }) => team));
  return { rank: first.rank, names, teams };
}
