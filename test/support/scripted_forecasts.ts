/** Pairs the emulator's free kicks with models that have not seen them. */
import type { HeldOutKick } from "../../src/evaluation/held_out.ts";
import { turnPoint } from "../../src/game/attack_frame.ts";
import type { Episode } from "../../src/kicks/episode.ts";
import { addEpisodes, learnModel, type Model } from "../../src/model/model.ts";
import type { ScriptedEpisode } from "./scripted.ts";

export function modelOf(kicks: readonly { episode: Episode }[]): Model {
  const { team, field } = kicks[0]!.episode;
  return learnModel({ team, field, episodes: kicks.map(({ episode }) => episode) });
}

/** Scored against the pass that was meant, whether or not it arrived. No model sees this. */
export function heldOut({ episode, truth }: ScriptedEpisode, model: Model | null): HeldOutKick {
  const { kick, receiver } = truth;
  const reception = turnPoint(truth.reception, episode.turned);
  return { model, episode: { ...episode, outcome: "pass", kick, receiver, reception } };
}

/** From no model on, learning each kick as it ends: the kicks whose play had been seen twice. */
export function learnedAsPlayed(kicks: readonly ScriptedEpisode[]): HeldOutKick[] {
  let model: Model | null = null;
  return kicks.flatMap((kick, index) => {
    const seen = kicks.slice(0, index).filter(({ play }) => play === kick.play).length;
    const scored = kick.play !== null && seen >= 2 ? [heldOut(kick, model)] : [];
    model = model === null ? modelOf([kick]) : addEpisodes(model, [kick.episode]);
    return scored;
  });
}
