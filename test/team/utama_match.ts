import { utamaCodec } from "../../firmware-protocol/utama.ts";
import { InlineRadio, type InlineRadioOptions } from "../../hardware/inline_radio.ts";
import { stopCommand } from "../../src/game/robot.ts";
import { Pipeline } from "../../src/runtime/pipeline.ts";
import { Arena, DEFAULT_EMULATOR_OPTIONS, type EmulatorOptions } from "../../src/sim/arena.ts";

/** m/s. These robots kick at a strength of their own. */
const KICK_SPEED = 4;
const LOSS = 0.03;

/**
 * The emulator's robots behind the `utama` format: each fires on the rising edge of its kick byte,
 * ball or no ball. With a `sensor`, it answers every frame with what its ball sensor sees.
 */
export function playUtama(
  seconds: number,
  { sensor, radio: changes, ...venue }: Partial<EmulatorOptions> & {
    sensor: boolean;
    radio?: InlineRadioOptions;
  },
) {
  const arena = new Arena({ ...DEFAULT_EMULATOR_OPTIONS, ...venue });
  const { physics, colour, random } = arena;
  const latest = new Map<number, DataView>();
  const armed = new Set<number>();
  const replies: number[] = [];
  const radio = new InlineRadio({
    codec: utamaCodec({ channel: null }),
    ...changes,
    write(frame) {
      const robot = physics.teams[colour].find(({ id }) => id === frame[1]);
      if (!robot || random.chance(LOSS)) return;
      latest.set(robot.id, new DataView(frame.buffer));
      if (sensor) replies.push(0xaa, robot.id, 1, Number(robot.hasBall), 0x55);
    },
  });
  const pipeline = new Pipeline({ team: DEFAULT_EMULATOR_OPTIONS.team, radio });
  const kicks: { id: number; time: number; hit: boolean }[] = [];
  /** Each time that the team asked for a kick, whether or not the codec passed it on. */
  const asked: { id: number; time: number }[] = [];
  const end = physics.time + seconds;
  for (let tick = physics.time; physics.time < end && !arena.finished;) {
    const fired: number[] = [];
    for (const robot of physics.teams[colour]) {
      const frame = latest.get(robot.id);
      if (!frame) continue;
      const byte = frame.getUint8(10);
      const fires = byte !== 0 && !armed.has(robot.id);
      if (byte === 0) armed.delete(robot.id);
      else armed.add(robot.id);
      if (fires) fired.push(robot.id);
      robot.obey({
        ...stopCommand(robot.id),
        forward: frame.getFloat16(2, true),
        left: frame.getFloat16(4, true),
        turn: frame.getFloat16(6, true),
        dribbler: frame.getUint16(8) === 0 ? 0 : 1,
        kickSpeed: fires ? KICK_SPEED : 0,
        chip: byte === 0x0f,
        charge: true,
      });
    }
    const packets = arena.step();
    for (const id of fired) {
      const hit = physics.touches.some(({ robot, kick }) =>
        kick && robot.colour === colour && robot.id === id
      );
      kicks.push({ id, time: physics.time, hit });
    }
    for (const packet of packets) pipeline.ingest(packet);
    for (; tick <= physics.time; tick += radio.period) {
      radio.advance(tick);
      radio.receive(Uint8Array.from(replies.splice(0)));
      for (const { id, kickSpeed } of pipeline.tick(tick).plan.commands) {
        if (kickSpeed > 0) asked.push({ id, time: tick });
      }
    }
    radio.advance(physics.time);
  }
  return { kicks, asked, result: arena.result() };
}
