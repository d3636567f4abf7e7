import type { Codec } from "../../firmware-protocol/codec_types.ts";
import { forestallCodec } from "../../firmware-protocol/forestall.ts";
import { InlineRadio, type InlineRadioOptions } from "../../hardware/inline_radio.ts";
import type { Plan } from "../../src/game/plan.ts";
import type { RobotCommand } from "../../src/game/robot.ts";
import { planAt } from "./plans.ts";

export const START = 1_700_000_000;

/** An inline radio that notes what its codec is given, and when each frame arrives. */
export function rig(options: InlineRadioOptions = {}) {
  const inner: Codec = options.codec ?? forestallCodec({ channel: null });
  const batches: { time: number; commands: readonly RobotCommand[]; colour: string | null }[] = [];
  const frames: { time: number; bytes: Uint8Array }[] = [];
  const radio = new InlineRadio({
    ...options,
    codec: {
      ...inner,
      encode(commands, context) {
        const { now: time, colour } = context;
        if (time >= START) batches.push({ time, commands, colour });
        return inner.encode(commands, context);
      },
    },
    write: (bytes, time) => frames.push({ time, bytes }),
  });
  let ticks = 0;
  const now = () => START + ticks * radio.period;
  /** Runs whole periods, with no plan where `changes` gives null. */
  const run = (seconds: number, changes: (now: number) => Partial<Plan> | null = () => ({})) => {
    for (const end = ticks + Math.round(seconds / radio.period); ticks < end; ticks++) {
      const change = changes(now());
      radio.advance(now());
      if (change) radio.submit(planAt(now(), change));
    }
  };
  const since = (time: number) => batches.filter((batch) => batch.time >= time);
  return { radio, batches, frames, now, run, since };
}
