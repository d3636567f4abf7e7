import type { Colour } from "../../../src/game/colour.ts";
import { ActionTrainer } from "../../../src/relations/action_trainer.ts";
import { worldFrames } from "../../../src/world/logs/frames.ts";

/** A trainer that holds one colour's play from these logs. */
export async function gather(paths: readonly string[], colour: Colour): Promise<ActionTrainer> {
  const trainer = new ActionTrainer();
  for (const path of paths) {
    for await (const frames of worldFrames(path)) {
      for (const { world, actions } of frames) {
        trainer.addWorld(world, colour, actions?.[colour] ?? null);
      }
    }
    trainer.endLog();
  }
  return trainer;
}
