/** The 2D simulation league's exact frames, in the same shape as a filtered SSL match. */
import { minBy } from "../../core/statistics.ts";
import { distance, length, scale, wrapAngle } from "../../core/vec.ts";
import type { BallModel } from "../../game/ball_model.ts";
import { type Colour, COLOURS } from "../../game/colour.ts";
import {
  FLAWLESS_VISION,
  type GameState,
  type Phase,
  type Restart,
  type TeamState,
  type Touch,
  type WorldState,
} from "../../game/state.ts";
import { toLogTime } from "../../league/logs/log_layout.ts";
import { RCG_CYCLE, RCG_FIELD, type RcgFrame, type RcgTeam } from "../../league/sim2d/rcg_frame.ts";
import { History } from "../history.ts";

// Measured: rcssserver's defaults
/** The share of its speed that the ball keeps in each cycle. */
const BALL_DECAY = 0.94;
/** That decay, as the even deceleration that stops a typical pass in the same distance. */
const BALL_MODEL: BallModel = {
  slideDeceleration: 6,
  rollDeceleration: 6,
  rollShare: 1,
  firstBounceKeep: 1,
  laterBounceKeep: 1,
  verticalKeep: 0,
};

// Tuning
/** The server's noise changes the ball's velocity by less than this share, plus m/s. */
const NOISE_SHARE = 0.1;
const NOISE_SPEED = 0.1;
/** m/s from which a touch sends the ball away, as opposed to stopping or nudging it. */
const SLOWEST_KICK = 10;
/** m/s above which the ball was still on its way to the kicker. */
const ARRIVING = 5;
/** Metres within which a player can kick, tackle or catch. */
const REACH = 2.5;

const PHASES: ReadonlyMap<string, Phase> = new Map([
  ["play_on", "play"],
  ["before_kick_off", "prepareKickoff"],
  ["kick_off", "kickoff"],
  ["free_kick", "freeKick"],
  ["indirect_free_kick", "freeKick"],
  ["kick_in", "freeKick"],
  ["corner_kick", "freeKick"],
  ["goal_kick", "freeKick"],
  ["time_over", "halt"],
]);

function teamState({ name, score, players }: RcgTeam, goalSide: 1 | -1): TeamState {
  const keeper = players.find((player) => player.keeper)?.id ?? null;
  return { name, score, keeper, goalSide, maxRobots: null };
}

/** The touch that was made in `before` and shows in `frame`. */
function touchBetween(before: RcgFrame, frame: RcgFrame): Touch | null {
  const { position, velocity } = before.ball;
  const change = distance(frame.ball.velocity, scale(velocity, BALL_DECAY));
  if (change < NOISE_SPEED + NOISE_SHARE * length(velocity)) return null;
  const near = COLOURS.flatMap((colour) =>
    before[colour].players.filter((player) => distance(player.position, position) < REACH)
      .map((player) => ({ colour, player }))
  );
  const toucher = minBy(
    near,
    ({ player }) => distance(player.position, position) - (player.action === "kick" ? REACH : 0),
  );
  if (toucher === undefined) return null;
  return { colour: toucher.colour, id: toucher.player.id, time: before.time, position };
}

export class Sim2dWorld {
  readonly history: History = new History(0);
  #before: RcgFrame | null = null;
  #phase: Phase = "halt";
  #since = 0;
  #restart: Restart | null = null;

  constructor() {
    this.history.likelyField = RCG_FIELD;
    this.history.ballModel = BALL_MODEL;
  }

  step(raw: RcgFrame): WorldState {
    // Whole microseconds, like the times at which episodes are sampled.
    const frame = { ...raw, time: toLogTime(raw.time) };
    const { history } = this;
    const { time, ball } = frame;
    for (const colour of COLOURS) this.#recordTeam(frame, colour);
    history.recordBall(time, time, {
      time,
      x: ball.position.x,
      y: ball.position.y,
      vx: ball.velocity.x,
      vy: ball.velocity.y,
      rollSpeed: length(ball.velocity),
      height: 0,
      verticalSpeed: 0,
    });
    const game = this.#gameState(frame);
    this.#before = frame;
    return {
      time,
      field: RCG_FIELD,
      ballModel: BALL_MODEL,
      ball: history.ballAt(time),
      robots: history.robotsAt(time),
      game,
      visionReceived: time,
      refereeReceived: time,
      ...FLAWLESS_VISION,
    };
  }

  #recordTeam(frame: RcgFrame, colour: Colour): void {
    const { time } = frame;
    const earlier = this.#before?.[colour].players;
    for (const { id, position: { x, y }, velocity, heading } of frame[colour].players) {
      const turn = wrapAngle(heading - (earlier?.find((old) => old.id === id)?.heading ?? heading));
      const turnRate = turn / RCG_CYCLE;
      const motion = { time, x, y, vx: velocity.x, vy: velocity.y, heading, turnRate };
      this.history.recordRobot(colour, id, time, motion);
    }
  }

  #gameState(frame: RcgFrame): GameState {
    const { time, playMode, playModeTeam: team } = frame;
    const before = this.#before;
    const called = PHASES.get(playMode) ?? "stop";
    const running = called === "play" || called === "kickoff" || called === "freeKick";
    const changed = playMode !== before?.playMode || team !== before.playModeTeam;
    if (changed && called !== "play") {
      const kind = called === "kickoff" ? called : "freeKick";
      this.#restart = running && team !== null
        ? { kind, team, start: time, spot: null, taken: null, taker: null, barredKicker: null }
        : null;
    } else if (running && before !== null) this.#noteTouch(before, frame);
    if (called !== "play" && this.#restart?.taken === null) {
      // A keeper carries the ball about before its restart.
      this.#restart = { ...this.#restart, spot: frame.ball.position };
    }
    const phase = (this.#restart?.taken ?? null) === null ? called : "play";
    if (phase !== this.#phase || (changed && phase !== "play")) this.#since = time;
    this.#phase = phase;
    return {
      phase,
      team: phase === "kickoff" || phase === "freeKick" ? team : null,
      since: this.#since,
      deadline: null,
      ballInPlay: phase === "play",
      restart: this.#restart,
      next: null,
      designatedPosition: null,
      stage: "unknown",
      commandCounter: null,
      stageTimeLeft: null,
      teams: { yellow: teamState(frame.yellow, -1), blue: teamState(frame.blue, 1) },
      sidesStated: true,
    };
  }

  #noteTouch(before: RcgFrame, frame: RcgFrame): void {
    const touch = touchBetween(before, frame);
    if (touch === null) return;
    const last = this.history.touches.at(-1);
    this.history.recordTouch(touch);
    const velocity = scale(frame.ball.velocity, 1 / BALL_DECAY);
    const oneTouch = (last?.colour !== touch.colour || last.id !== touch.id) &&
      length(before.ball.velocity) > ARRIVING;
    if (length(velocity) > SLOWEST_KICK) {
      this.history.strike = { ...touch, velocity, oneTouch, freeUntil: touch.time };
    }
    const restart = this.#restart;
    const { colour, id, time } = touch;
    if (restart === null) return;
    if (this.#phase !== "play") {
      this.#restart = { ...restart, taken: time, taker: { colour, id }, barredKicker: id };
    } else if (colour !== restart.team || id !== restart.barredKicker) {
      this.#restart = { ...restart, barredKicker: null };
    }
  }
}
