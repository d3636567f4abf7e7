/** Learns a model of an emulated opponent, from nothing but the packets of its free kicks. */
import { DIVISION_FIELDS } from "../../game/field.ts";
import { EpisodeDetector } from "../../kicks/episode_detector.ts";
import { learnModel, type Model } from "../../model/model.ts";
import { ActionTrainer } from "../../relations/action_trainer.ts";
import { EMULATED_OPPONENT } from "../../sim/arena.ts";
import { scriptedLog, type ScriptedLogOptions } from "../../sim/scripted_log.ts";
import { LogTicks } from "../../world/logs/log_ticks.ts";
import { World } from "../../world/world.ts";

/** The most kicks that a sparring model may learn from. */
export const TRAINING_KICKS = 40;

export function learnEmulatedOpponent(options: ScriptedLogOptions): Model {
  const { datagrams } = scriptedLog(options);
  const field = DIVISION_FIELDS[options.division];
  const world = new World();
  const detector = new EpisodeDetector();
  const trainer = new ActionTrainer();
  for (const step of new LogTicks().feed(datagrams)) {
    if (typeof step !== "number") {
      world.ingest(step);
      continue;
    }
    const state = world.snapshot(step);
    const colour = state.game.teams.blue.name === EMULATED_OPPONENT ? "blue" : "yellow";
    detector.update(state, world.history);
    trainer.addWorld(state, colour, null);
  }
  detector.finish();
  const episodes = detector.takeFinished();
  return learnModel({ team: EMULATED_OPPONENT, field, episodes, actions: trainer.train() });
}
