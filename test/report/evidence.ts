/** What a report is checked against: kicks as `episodes --all` lists them, with their tracks. */
import { readModel } from "../../mod.ts";
import { sceneAt } from "../../src/kicks/tracks.ts";
import { jsonLines, task } from "../support/cli.ts";

/** Adds what the listing leaves out, and turns points so that the team attacks +x. */
function completed(listed, { turned, keeper }, samples) {
  const turn = ([x, y]) => turned ? { x: -x, y: -y } : { x, y };
  return {
    ...listed,
    keeper,
    from: turn(listed.spot),
    to: listed.reception && turn(listed.reception),
    samples: samples(turn, turned ? Math.PI : 0),
  };
}

/** Runs the commands, as a user who doubts a report would. */
export async function evidenceFromLogs(logs, team, modelPath) {
  const run = async (command, ...flags) =>
    jsonLines(await task(command, ...logs, "--opponent", team, "--json", ...flags));
  const [listed, rows, [learned], [scores]] = await Promise.all([
    run("episodes", "--all"),
    run("episodes", "--all", "--tracks", "all"),
    run("learn", "--out", modelPath),
    run("evaluate"),
  ]);
  // No command prints the field, a team's end or its keeper.
  const { field, episodes, otherKicks } = await readModel(modelPath);
  const rowsOf = Map.groupBy(rows, ({ number }) => number);
  const kicks = listed.map((kick, index) => {
    const stored = [...episodes, ...otherKicks]
      .find((other) => other.kick === kick.kick && other.kicker === kick.kicker);
    return completed(
      kick,
      stored,
      (turn, half) =>
        [...Map.groupBy(rowsOf.get(index + 1), ({ time }) => time)].map(([time, seen]) => {
          const those = (...roles) =>
            seen.filter(({ role }) => roles.includes(role)).map(({ id, x, y, vx, vy, heading }) => (
              { id, ...turn([x, y]), speed: Math.hypot(vx, vy), heading: heading + half }
            ));
          const theirs = those("kicker", "receiver", "teammate");
          return { time, ball: those("ball")[0], theirs, ours: those("opponent") };
        }),
    );
  });
  const freeKicks = (starts) => starts.map((time) => kicks.find(({ start }) => start === time));
  const plays = learned.plays.map(({ id, episodes }) => ({ id, kicks: freeKicks(episodes) }));
  return { field, kicks, plays, outliers: freeKicks(learned.outliers), scores };
}

/** The same for a model that has no logs. */
export function evidenceFromModel({ field, episodes, otherKicks, playbook }, scores) {
  const placed = ({ id, position, velocity, heading }) => (
    { id, ...position, speed: Math.hypot(velocity.x, velocity.y), heading }
  );
  const kicks = [...episodes, ...otherKicks].map((kick) => {
    const { tracks, turned, restart } = kick;
    const inVision = (point) => point && [point.x, point.y].map((value) => turned ? -value : value);
    const listed = {
      ...kick,
      restart: restart === "freeKick" ? "free kick" : restart,
      spot: inVision(kick.spot),
      reception: inVision(kick.reception),
    };
    return completed(listed, kick, () =>
      Array.from(tracks.times, (time, sample) => {
        const { ball, attackers, defenders } = sceneAt(tracks, sample);
        return {
          time,
          ball: ball?.position,
          theirs: attackers.map(placed),
          ours: defenders.map(placed),
        };
      }));
  });
  const at = (indices) => indices.map((index) => kicks[index]);
  const plays = playbook.plays.map(({ id, episodes }) => ({ id, kicks: at(episodes) }));
  return { field, kicks, plays, outliers: at(playbook.outliers), scores };
}
