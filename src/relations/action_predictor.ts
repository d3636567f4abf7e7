import type { Scene } from "../game/attack_frame.ts";
import type { Field, League } from "../game/field.ts";
import { type ActionModel, classifierOf } from "./action_model.ts";
import { type ActionPrediction, ACTIONS } from "./actions.ts";
import { type Classifier, likeliest } from "./learners/classifier.ts";
import { ActionObserver } from "./samples/action_observer.ts";
import type { Case } from "./samples/clips.ts";
import { ATTACKER_COUNT, playerAt } from "./samples/moment.ts";

/** Gives one moment's predictions, however much later it is called. */
export type PendingActions = () => readonly ActionPrediction[];

export const NO_ACTIONS: PendingActions = () => [];

/** Predicts what each of a team's players does next, from the scenes seen so far. */
export class ActionPredictor {
  readonly #league: League;
  readonly #classifier: Classifier;
  readonly #observer: ActionObserver;
  #pending = NO_ACTIONS;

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
    return this.watch(scene, field)();
  }

  /** As `predict`, but the costly part is left until the answer is wanted, if it ever is. */
  watch(scene: Scene, field: Field): PendingActions {
    if (field.league !== this.#league) return NO_ACTIONS;
    if (this.#observer.observe(scene, null)) {
      const clip = { field, moments: this.#observer.moments.slice() };
      let predictions: readonly ActionPrediction[] | undefined;
      this.#pending = () => predictions ??= this.#classify(scene, clip);
    }
    return this.#pending;
  }

  #classify(scene: Scene, clip: Case["clip"]): ActionPrediction[] {
    const index = clip.moments.length - 1;
    const attackers = scene.attackers.slice(0, clip.moments[index]!.values[ATTACKER_COUNT]);
    const cases = attackers.map((_, player) => ({ clip, index, at: playerAt(player) }));
    return this.#classifier.classify(cases).map((chances, player) => {
      const [turn, dash, kick, noop] = chances.probabilities as [number, number, number, number];
      return {
        id: attackers[player]!.id,
        action: ACTIONS[likeliest(chances)]!,
        probabilities: { turn, dash, kick, noop },
        kickSoon: chances.kickSoon,
      };
    });
  }
}
