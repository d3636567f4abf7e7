/** Small made-up SSL play, whose actions are known by construction. */
import { Random } from "../../src/core/random.ts";
import { advance, fromAngle, scale, vec, ZERO } from "../../src/core/vec.ts";
import type { Scene, ScenePlayer } from "../../src/game/attack_frame.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import type { ActionOptions } from "../../src/relations/action_options.ts";
import { ActionTrainer } from "../../src/relations/action_trainer.ts";

export const FIELD = DIVISION_FIELDS.B;
export const KICKER = 3, RUNNER = 5, KEEPER = 0;
/** Seconds into a play. */
export const KICK_TIME = 2, PLAY_LENGTH = 3;

export function standing(id: number, x: number, y: number, heading = 0): ScenePlayer {
  return { id, position: vec(x, y), velocity: ZERO, heading, turnRate: 0 };
}

export interface PlayOptions {
  seed?: number;
  start?: number;
  rate?: number;
  /** Which half the ball lies in. */
  side?: 1 | -1;
  /** Without a kick, the kicker stops at the ball. */
  kicks?: boolean;
}

/** A kicker drives up to the ball and kicks it, while a runner spins and the keeper stands. */
export function play({ seed = 1, start = 0, rate = 20, side = 1, kicks = true }: PlayOptions = {}) {
  const random = new Random(seed);
  const spot = vec(side * random.between(2, 3), random.between(-1, 1));
  const heading = random.between(-3, 3);
  const line = fromAngle(heading);
  const runner = standing(RUNNER, random.between(-1, 1), random.between(2, 2.8));
  const defender = standing(1, random.between(-3, 3), -2.8);
  return Array.from({ length: PLAY_LENGTH * rate }, (_, tick): Scene => {
    const time = tick / rate;
    const toGo = Math.max(0, KICK_TIME - time);
    const flown = kicks ? Math.max(0, time - KICK_TIME) : 0;
    const kicker = {
      ...standing(KICKER, 0, 0, heading),
      position: advance(spot, line, -0.1 - 0.5 * toGo),
      velocity: scale(line, toGo > 0 ? 0.5 : 0),
    };
    return {
      time: start + time,
      ball: {
        position: advance(spot, line, 3 * flown),
        velocity: scale(line, flown > 0 ? 3 : 0),
        height: 0,
      },
      attackers: [standing(KEEPER, -4.4, 0), kicker, { ...runner, heading: 3 * time, turnRate: 3 }],
      defenders: [defender],
    };
  });
}

/** Adds a log of plays that start 10 s apart. */
export function addLog(trainer: ActionTrainer, count: number, options: PlayOptions = {}) {
  const { seed = 0, start = 0 } = options;
  for (let index = 0; index < count; index++) {
    for (const scene of play({ ...options, seed: seed + index, start: start + 10 * index })) {
      trainer.add(scene, FIELD, null);
    }
  }
  trainer.endLog();
  return trainer;
}

export function trained(options: Partial<ActionOptions> = {}, count = 20) {
  return addLog(new ActionTrainer(options), count).train()!;
}
