import { length } from "../../core/vec.ts";
import type { Scene, ScenePlayer } from "../../game/attack_frame.ts";
import type { League } from "../../game/field.ts";
import { MAX_WINDOW } from "../action_options.ts";
import { type Action, ACTIONS, KICK_HORIZON, LEAGUE_SCALES, type LeagueScale } from "../actions.ts";
import { actionBetween, actionOfMotion, findKicker } from "./motion_actions.ts";
import * as M from "./moment.ts";

// Tuning
/** A scene this share of a period after the last moment is the next one, since ticks jitter. */
const DUE_SHARE = 0.9;
/** After this many periods with no scene, the past is forgotten. */
const GAP_PERIODS = 3.5;
/** Seconds for which one kick keeps showing in the ball's motion. */
const KICK_ECHO = 0.3;

/**
 * Turns a stream of scenes, at any rate, into evenly spaced moments. A moment's last actions use
 * only the past. Its labels are written into it later, as the future arrives.
 */
export class ActionObserver {
  /** The latest moments since the last gap, oldest first: enough for the longest window. */
  readonly moments: M.Moment[] = [];
  readonly #scale: LeagueScale;
  /** By id, the first moment that showed each attacker's latest kick. */
  readonly #kicks = new Map<number, number>();
  #stated: ReadonlyMap<number, Action> | null = null;

  constructor(league: League) {
    this.#scale = LEAGUE_SCALES[league];
  }

  /**
   * Returns whether the scene became a moment. `actions` are those chosen in this scene, where
   * a log states them.
   */
  observe(scene: Scene, actions: ReadonlyMap<number, Action> | null): boolean {
    const { moments } = this;
    const { period, stride } = this.#scale;
    const elapsed = scene.time - (moments.at(-1)?.time ?? -Infinity);
    if (elapsed >= 0 && elapsed < DUE_SHARE * period) return false;
    if (!(elapsed > 0 && elapsed < GAP_PERIODS * period)) this.reset();
    if (moments.length > MAX_WINDOW * stride) moments.shift();
    const { values } = moments[moments.push(M.packMoment(scene)) - 1]!;
    this.#noteKicks(scene.time);
    for (let index = 0; index < values[M.ATTACKER_COUNT]!; index++) {
      const player = scene.attackers[index]!;
      const last = ACTIONS.indexOf(this.#lastAction(player));
      values[M.playerAt(index) + M.LAST_ACTION] = last;
      if (actions === null) this.#label(stride, player.id, M.NEXT_ACTION, last);
      const chosen = actions?.get(player.id);
      if (chosen !== undefined) this.#label(0, player.id, M.NEXT_ACTION, ACTIONS.indexOf(chosen));
      const horizon = Math.round(KICK_HORIZON / period);
      this.#label(horizon, player.id, M.KICKS_SOON, Number(this.#kickedWithin(player.id, horizon)));
    }
    this.#stated = actions;
    return true;
  }

  reset(): void {
    this.moments.length = 0;
    this.#kicks.clear();
    this.#stated = null;
  }

  #noteKicks(now: number): void {
    if (this.#stated !== null) {
      for (const [id, action] of this.#stated) if (action === "kick") this.#kicks.set(id, now);
      return;
    }
    const id = findKicker(this.moments, this.#scale);
    if (id !== null && now - (this.#kicks.get(id) ?? -Infinity) > KICK_ECHO) {
      this.#kicks.set(id, now);
    }
  }

  #ago(moments: number): M.Moment | undefined {
    return this.moments[this.moments.length - 1 - moments];
  }

  #kickedWithin(id: number, moments: number): boolean {
    return (this.#kicks.get(id) ?? -Infinity) > (this.#ago(moments)?.time ?? -Infinity);
  }

  /** With no past, the present motion stands in. An "unknown" would tell the time since a gap. */
  #lastAction({ id, velocity, turnRate }: ScenePlayer): Action {
    const stated = this.#stated?.get(id);
    if (stated !== undefined) return stated;
    const scale = this.#scale;
    if (this.#kickedWithin(id, scale.stride)) return "kick";
    const before = this.#ago(scale.stride);
    return (before && actionBetween(before, this.#ago(0)!, id, scale)) ??
      actionOfMotion(length(velocity), turnRate, scale);
  }

  #label(momentsAgo: number, id: number, slot: number, label: number): void {
    const values = this.#ago(momentsAgo)?.values;
    if (values === undefined) return;
    const at = M.findAttacker(values, id);
    if (at !== M.ABSENT) values[at + slot] = label;
  }
}
