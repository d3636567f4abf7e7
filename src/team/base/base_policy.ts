import { type Vec, ZERO } from "../../core/vec.ts";
import { Attack } from "../attack/attack.ts";
import type { Order, Policy, Situation } from "../policy.ts";
import { isStoppage } from "../situation.ts";
import { withRole } from "../skills.ts";
import { Exits } from "./exits.ts";
import { Formations } from "./formations.ts";
import { Keeper } from "./keeper.ts";
import { OpenPlay } from "./open_play.ts";
import { Restarts } from "./restarts.ts";

/** Forestall's own strategy, for every phase and any number of robots. Make one for each match. */
export class BasePolicy implements Policy {
  readonly #keeper = new Keeper();
  readonly #exits = new Exits();
  readonly #attack = new Attack();
  readonly #formations = new Formations();
  readonly #openPlay = new OpenPlay(this.#attack, this.#formations);
  readonly #restarts = new Restarts(this.#attack, this.#formations);
  #ballPlace: Vec = ZERO;

  decide(given: Situation): readonly Order[] {
    const { robots, ball, ours, phase, spot } = given;
    const exits = this.#exits.orders(given);
    const playing = robots.filter(({ id }) => !exits.some((exit) => exit.id === id));
    // A robot on its way off gets no pass, but may still be in the way of one.
    const situation = exits.length === 0 ? given : {
      ...given,
      robots: robots.map((robot) => playing.includes(robot) ? robot : { ...robot, canKick: false }),
    };
    // A keeper with no teammates has to take our restarts itself.
    const takesOwnKick = playing.length === 1 && ours;
    const keeper = takesOwnKick ? undefined : playing.find(({ id }) => id === situation.keeper);
    const outfield = playing.filter((robot) => robot !== keeper);
    // A ball that is lost is most likely hidden where it was.
    this.#ballPlace = ball?.position ?? this.#ballPlace;
    const place = (isStoppage(situation) ? spot : null) ?? this.#ballPlace;
    const { orders, threat } = phase === "play" && ball
      ? this.#openPlay.plan(situation, outfield, ball)
      : { orders: this.#restarts.orders(situation, outfield, place), threat: place };
    if (keeper) orders.push(withRole("keeper", this.#keeper.order(situation, keeper, threat)));
    return [...orders, ...exits];
  }
}
