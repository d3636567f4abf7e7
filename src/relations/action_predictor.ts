import type { Scene } from "../game/attack_frame.ts";
import type { Field, League } from "../game/field.ts";
import { type ActionModel, classifierOf } from "./action_model.ts";
import { type ActionPrediction, ACTIONS } from "./actions.ts";
import { type Classifier, likeliest } from "./learners/classifier.ts";
import { ActionObserver } from "./samples/action_observer.ts";
import { ATTACKER_COUNT, playerAt } from "./samples/moment.ts";

/** Predicts what each of a team's players does next, from the scenes seen so far. */
export class ActionPredictor {
  readonly #league: League;
  readonly #classifier: Classifier;
  readonly #observer: ActionObserver;
  #predictions: readonly ActionPrediction[] = [];

  constructor(model: ActionModel) {
    this.#league = model.league;
    this.#classifier = classifierOf(model);
    this.#observer = new ActionObserver(model.league);
  }

  /**
   * One prediction for each attacker; none on another league's field. It is worked out anew 20
   * times a second, however often this is called. After a gap or a step back in time it starts
   * afresh, so one predictor can serve episode after episode.
   */
  predict(scene: Scene, field: Field): readonly ActionPrediction[] {
    if (field.league !== this.#league) return [];
    if (!this.#observer.observe(scene, null)) return this.#predictions;
    const { moments } = this.#observer;
    const clip = { field, moments };
    const index = moments.length - 1;
    const attackers = scene.attackers.slice(0, moments[index]!.values[ATTACKER_COUNT]);
    const cases = attackers.map((_, player) => ({ clip, index, at: playerAt(player) }));
    this.#predictions = this.#classifier.classify(cases).map((chances, player) => {
      const [turn, dash, kick, noop] = chances.probabilities as [number, number, number, number];
      return {
        id: attackers[player]!.id,
        action: ACTIONS[likeliest(chances)]!,
        probabilities: { turn, dash, kick, noop },
        kickSoon: chances.kickSoon,
      };
    });
    return this.#predictions;
  }
}
