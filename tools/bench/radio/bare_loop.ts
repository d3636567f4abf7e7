/** The baseline: `bare_loop.ts PORT PERIOD LATENCY` writes a full frame on the radio's schedule. */
import { forestallCodec } from "../../../firmware-protocol/forestall.ts";
import { bytesOf } from "../../../firmware-protocol/frames.ts";
import { unguided } from "../../../firmware-protocol/values.ts";
import { steadyClock } from "../../../src/core/clock.ts";
import { stopCommand } from "../../../src/game/robot.ts";

const [period, latency] = Deno.args.slice(1).map(Number) as [number, number];
const port = Deno.openSync(Deno.args[0]!, { write: true });
const codec = forestallCodec({ channel: null });
const commands = Array.from({ length: 11 }, (_, id) => ({ ...stopCommand(id), forward: 1 }));
const never = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));

for (;;) {
  const deadline = Math.ceil((steadyClock() - latency) / period) * period + latency;
  const [frame] = codec.encode(commands.map(unguided), {
    now: deadline,
    period,
    kicksAllowed: false,
    colour: "blue",
  }).map(bytesOf);
  Atomics.wait(never, 0, 0, (deadline - steadyClock()) * 1000);
  port.writeSync(frame!);
}
