/** Watches for the ball going into either goal. Only the referee says whether that counts. */
import { BALL_RADIUS } from "../../game/ball_model.ts";
import type { Tick } from "../pipeline.ts";
import { isVisionSilent } from "../scout.ts";
import type { Party } from "./controllers.ts";
import type { RecentTicks } from "./recent_ticks.ts";

// Tuning
/** Seconds after the whistle in which the ball is still followed. */
const RUN_ON = 0.5;
/** Seconds for which a hidden ball's course is believed. A goal's frame hides it. */
const COAST = 0.5;
/** Seconds within which a ball that bounces out and in again has gone in once. */
const REBOUND = 2;
/** Seconds of further play after which a goal is no longer given for it. */
const LATEST_AWARD = 8;
/** Metres by which a ball beside a post may have been inside it. */
const POST_DOUBT = 0.05;
/** Seconds of play that one tick can stand for. */
const LONGEST_TICK = 0.1;

export interface Crossing {
  readonly time: number;
  readonly from: number;
  /** Seconds of play until then. */
  readonly played: number;
}

export class GoalLines {
  /** The end of the latest play, unless the log has had a gap since. */
  lastPlay: { readonly time: number; readonly from: number } | null = null;
  /** Seconds for which the ball has been in play. */
  played = 0;
  readonly #recent: RecentTicks;
  /** By the team that it would count for. */
  readonly #latest = new Map<Party, Crossing>();
  #time = -Infinity;
  #inPlayAt = -Infinity;
  #wasInside = false;

  constructor(recent: RecentTicks) {
    this.#recent = recent;
  }

  see({ world, colour }: Tick): void {
    const { time, ball, field, game } = world;
    const step = time - this.#time, follows = step > 0 && step <= LONGEST_TICK;
    if (Math.abs(step) > REBOUND || game.ballInPlay) this.lastPlay = null;
    if (game.ballInPlay) {
      this.played += follows ? step : 0;
      this.#inPlayAt = time;
    } else if (follows && this.#inPlayAt === this.#time) {
      this.lastPlay = { time, from: this.#recent.setUpOf(time) };
    }
    this.#time = time;
    if (!ball || !field || !colour || isVisionSilent(world) || time - ball.lastSeen > COAST) return;
    const { x, y } = ball.position, beyond = Math.abs(x) - field.length / 2;
    const crossed = this.#wasInside && beyond > BALL_RADIUS;
    // It may first be seen in the goal after the whistle.
    this.#wasInside = beyond <= BALL_RADIUS && time - this.#inPlayAt < RUN_ON;
    if (!crossed || !follows || time - this.#inPlayAt > REBOUND) return;
    if (Math.abs(y) > field.goalWidth / 2 + POST_DOUBT) return;
    const party = Math.sign(x) === game.teams[colour].goalSide ? "theirs" : "ours";
    if (Math.abs(time - (this.#latest.get(party)?.time ?? -Infinity)) < REBOUND) return;
    this.#latest.set(party, { time, from: this.#recent.setUpOf(time), played: this.played });
  }

  /** The crossing that a goal for this team may be given for now, if there is one. */
  open(party: Party): Crossing | null {
    const crossing = this.#latest.get(party);
    return crossing && this.played - crossing.played < LATEST_AWARD ? crossing : null;
  }

  forget(): void {
    this.#latest.clear();
    this.lastPlay = null;
  }
}
