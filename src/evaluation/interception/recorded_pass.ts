/** A recorded pass, as the picture that a team would have had of it. We defend the goal at +x. */
import { advance, length, lerp, type Vec } from "../../core/vec.ts";
import type { Scene, ScenePlayer } from "../../game/attack_frame.ts";
import { DEFAULT_BALL_MODEL, GRAVITY, timeToLand } from "../../game/ball_model.ts";
import { type Colour, otherColour } from "../../game/colour.ts";
import {
  type BallState,
  FLAWLESS_VISION,
  type GameState,
  type RobotState,
  type WorldState,
} from "../../game/state.ts";
import type { StruckKick } from "../../kicks/episode.ts";

// Tuning
/** A ball that gains this many m/s between two samples has been struck anew. */
const NEW_STRIKE = 0.5;

/** Where the attackers were at `time`, between two samples. */
export function attackersAt(before: Scene, after: Scene, time: number): ScenePlayer[] {
  const share = after === before ? 0 : (time - before.time) / (after.time - before.time);
  return before.attackers.map((player) => {
    const later = after.attackers.find(({ id }) => id === player.id) ?? player;
    return { ...player, position: lerp(player.position, later.position, share) };
  });
}

export function carriedForward(player: ScenePlayer, age: number, time: number): RobotState {
  const { id, position, velocity, heading, turnRate } = player;
  return {
    id,
    position: advance(position, velocity, age),
    velocity,
    heading: heading + turnRate * age,
    turnRate,
    lastSeen: time,
  };
}

function ballSpeedIn({ ball }: Scene): number {
  return ball ? length(ball.velocity) : 0;
}

/** The ball in one of `scenes`, with what tracks do not store worked out from the earlier ones. */
export function ballSeen(scenes: readonly Scene[], sample: number, time: number): BallState | null {
  const scene = scenes[sample]!;
  if (scene.ball === null) return null;
  const { position, velocity, height } = scene.ball;
  let fastest = ballSpeedIn(scene);
  for (let at = sample; at > 0; at--) {
    const earlier = ballSpeedIn(scenes[at - 1]!);
    if (earlier < ballSpeedIn(scenes[at]!) - NEW_STRIKE) break;
    fastest = Math.max(fastest, earlier);
  }
  const before = scenes[sample - 1];
  const gap = scene.time - (before?.time ?? -Infinity);
  // The first height of a chip comes in one jump, which says nothing of its climb.
  const climb = before?.ball?.height ? (height - before.ball.height) / gap - GRAVITY * gap / 2 : 0;
  const airTime = timeToLand(height, climb);
  return {
    position: advance(position, velocity, Math.max(0, time - scene.time)),
    velocity,
    rollSpeed: Math.min(length(velocity), fastest * DEFAULT_BALL_MODEL.rollShare),
    height,
    landing: height > 0
      ? { position: advance(position, velocity, airTime), time: scene.time + airTime }
      : null,
    lastSeen: time,
  };
}

/** A stoppage, after which the attackers have a free kick at `spot`. `keeper` is ours. */
export function stoppageAt(pass: StruckKick, spot: Vec | null, keeper: number | null): GameState {
  const side = { name: "", score: 0, maxRobots: null };
  return {
    phase: "stop",
    team: null,
    since: -Infinity,
    deadline: null,
    ballInPlay: false,
    restart: null,
    next: { kind: "freeKick", team: pass.colour },
    designatedPosition: spot,
    stage: "firstHalf",
    commandCounter: null,
    stageTimeLeft: null,
    teams: byColour(
      pass.colour,
      { ...side, keeper: pass.keeper, goalSide: -1 },
      { ...side, keeper, goalSide: 1 },
    ),
    sidesStated: true,
  };
}

/** The game as it stood at `time`. */
export function gameAt(pass: StruckKick, time: number, keeper: number | null): GameState {
  const { colour: team, start, kick, spot, kicker } = pass;
  if (start !== null && time < start) return stoppageAt(pass, spot, keeper);
  const resumed = { ...stoppageAt(pass, null, keeper), next: null };
  if (start === null) return { ...resumed, phase: "play", ballInPlay: true };
  const awarded = { kind: "freeKick", team, start, spot } as const;
  if (time <= kick) {
    const restart = { ...awarded, taken: null, taker: null, barredKicker: null };
    return { ...resumed, phase: "freeKick", team, since: start, restart };
  }
  const taker = { colour: team, id: kicker };
  const restart = { ...awarded, taken: kick, taker, barredKicker: kicker };
  return { ...resumed, phase: "play", since: kick, ballInPlay: true, restart };
}

export function byColour<const T>(
  attacking: Colour,
  attackers: T,
  defenders: T,
): Record<Colour, T> {
  return { [attacking]: attackers, [otherColour(attacking)]: defenders } as Record<Colour, T>;
}

export function worldOf(
  { field }: StruckKick,
  time: number,
  parts: Pick<WorldState, "ball" | "robots" | "game">,
): WorldState {
  const ballModel = DEFAULT_BALL_MODEL;
  const heard = { visionReceived: time, refereeReceived: time };
  return { time, field, ballModel, ...heard, ...FLAWLESS_VISION, ...parts };
}
