/** What is left to a team that must obey two game controllers at once. */
import { distance } from "../../core/vec.ts";
import type { Colour } from "../../game/colour.ts";
import { RULES } from "../../game/rulebook.ts";
import type { GameState, Phase, TeamState } from "../../game/state.ts";
import type { RefereePacket } from "../../league/messages.ts";

/** From the strictest phase to the freest, by each way that leads there. */
const WAYS_TO_PLAY: readonly (readonly Phase[])[] = [
  ["halt", "timeout", "stop", "placement", "play"],
  ["halt", "timeout", "stop", "freeKick", "play"],
  ["halt", "timeout", "stop", "prepareKickoff", "kickoff", "play"],
  ["halt", "timeout", "stop", "preparePenalty", "penalty", "play"],
];

export type Ruling = Pick<GameState, "phase" | "team">;

/** Whether a team that obeys `a` also obeys `b`. Of two different restarts, neither does. */
export function satisfies(a: Ruling, b: Ruling): boolean {
  const forOneTeam = a.team === b.team || a.team === null || b.team === null ||
    a.phase === "timeout";
  return forOneTeam && WAYS_TO_PLAY.some((way) => {
    const step = way.indexOf(a.phase);
    return step >= 0 && step <= way.indexOf(b.phase);
  });
}

/** The followed controller's state, brought to a stoppage that it did not call. */
export function stoppedAt(followed: GameState, phase: "halt" | "stop", since: number): GameState {
  const nothing = { team: null, deadline: null, restart: null, next: null };
  return { ...followed, ...nothing, phase, since, ballInPlay: false, designatedPosition: null };
}

function placeApart(a: GameState, b: GameState): boolean {
  const here = a.designatedPosition, there = b.designatedPosition;
  return a.phase === "placement" && b.phase === "placement" && here !== null && there !== null &&
    distance(here, there) > RULES.placement.tolerance;
}

/** The stricter state, or STOP where neither is. Teams and the stage are always `followed`'s. */
export function stricterOf(followed: GameState, other: GameState): GameState {
  if (!placeApart(followed, other)) {
    const freer = followed.ballInPlay && !other.ballInPlay;
    if (satisfies(followed, other) && !freer) return followed;
    const { teams, sidesStated, stage, stageTimeLeft } = followed;
    if (satisfies(other, followed)) return { ...other, teams, sidesStated, stage, stageTimeLeft };
  }
  return stoppedAt(followed, "stop", Math.max(followed.since, other.since));
}

/** A card from either controller costs a robot. The keeper cannot be both, and stays `state`'s. */
export function withFewerRobots(state: GameState, other: RefereePacket): GameState {
  const team = (colour: Colour): TeamState => {
    const own = state.teams[colour];
    const { maxRobots } = other[colour];
    return maxRobots !== null && maxRobots < (own.maxRobots ?? Infinity)
      ? { ...own, maxRobots }
      : own;
  };
  return { ...state, teams: { yellow: team("yellow"), blue: team("blue") } };
}
