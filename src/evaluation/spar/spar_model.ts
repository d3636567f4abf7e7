/** Learns a model of an emulated opponent, from nothing but the packets of its free kicks. */
import { DIVISION_FIELDS } from "../../game/field.ts";
import { type Episode, isFreeKick } from "../../kicks/episode.ts";
import { KickScan } from "../../kicks/log_episodes.ts";
import { learnModel, type Model } from "../../model/model.ts";
import { ActionTrainer } from "../../relations/action_trainer.ts";
import { EMULATED_OPPONENT } from "../../sim/arena.ts";
import { scriptedLog, type ScriptedLogOptions } from "../../sim/scripted_log.ts";
import { sslFrames } from "../../world/logs/frames.ts";
import { LogTicks } from "../../world/logs/log_ticks.ts";
import { World } from "../../world/world.ts";

// Tuning
/** The most kicks that a sparring model may learn from. */
export const TRAINING_KICKS = 40;

export function learnEmulatedOpponent(options: ScriptedLogOptions): Model {
  const { datagrams } = scriptedLog(options);
  const field = DIVISION_FIELDS[options.division];
  const trainer = new ActionTrainer();
  const episodes: Episode[] = [];
  const scan = new KickScan({
    onTick({ finished }, frame) {
      episodes.push(...finished.filter(isFreeKick));
      if (frame === null || frame.world.visionReceived === null) return;
      const colour = frame.world.game.teams.blue.name === EMULATED_OPPONENT ? "blue" : "yellow";
      trainer.addWorld(frame.world, colour, null);
    },
  });
  scan.see(sslFrames(new World(), new LogTicks().feed(datagrams)));
  scan.finish();
  return learnModel({ team: EMULATED_OPPONENT, field, episodes, actions: trainer.train() });
}
