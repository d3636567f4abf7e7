/** A codec played through its own robot side. */
import assert from "node:assert/strict";
import { CODEC_NAMES } from "../../firmware-protocol/codec.ts";
import { robotAddresses } from "../../firmware-protocol/frames.ts";
import { udpEnd } from "../../hardware/emulated/dongle_ends.ts";
import { startEmulatedDongle } from "../../hardware/emulated/emulated_dongle.ts";
import { loadRehearsal } from "../../hardware/emulated/rehearsal.ts";
import { startRadio } from "../../hardware/radio.ts";
import { rehearsed } from "../../src/cli/rehearsal_settings.ts";
import type { Settings } from "../../src/config/config_file.ts";
import { loadAndPlay, playSparMatch } from "../../src/evaluation/spar/spar_match.ts";
import { distance, length, rotate, vec } from "../../src/core/vec.ts";
import { linkOf } from "../../src/runtime/match_options.ts";
import { play, serialOptions } from "../hardware/plans.ts";
import { ROOT, scratchFolder } from "../support/cli.ts";
import { freePorts, loopbackSocket } from "../support/loopback.ts";
import { until } from "../support/until.ts";

const manual = Deno.readTextFileSync(`${ROOT}/docs/codecs.md`);
const EXAMPLE = manual.match(/```ts\n(\/\/ my_udp_codec\.ts[^`]+)```/)![1]!;
const IBIS = `import { ibisCodec, ibisRobots } from "${ROOT}/firmware-protocol/ibis.ts";
export default (options) => {
  const codec = { ...ibisCodec(options), robotSide: ibisRobots };
  return { ...codec, encode: (all, context) => codec.encode(all.map((c) => (CHANGED)), context) };
};`;

const radioOf = async (settings: Settings) => (await rehearsed(settings, settings)).radio;

function codecFile(source: string) {
  const scratch = scratchFolder();
  Deno.writeTextFileSync(scratch.file("codec.ts"), source);
  return { ...scratch, codec: scratch.file("codec.ts") };
}

Deno.test("every built-in codec agrees with its robot side", async () => {
  for (const codec of CODEC_NAMES) await loadRehearsal(await radioOf({ codec }));
});

Deno.test("a wrong sign, unit, field, id or colour is put into words", async () => {
  const wrong = (right: string, mistake: string) => EXAMPLE.replace(right, mistake);
  const faults = [
    [wrong("(left * 1000", "(-left * 1000"), /move left at 0.5 m\/s, .* move right .*a sign is/],
    [
      wrong("forward * 1000", "forward * 100"),
      /would move forward at 0.05 m\/s|stand still.*units/,
    ],
    [wrong("turn * 1000", "turn * 5730"), /turn counter-clockwise at 11.5 rad\/s; check the units/],
    [wrong("id, forward, left,", "id, forward: left, left: forward,"), /order of the fields/],
    [wrong("turn * 1000, 32767", "turn * 1000, 6283"), /cannot carry that much/],
    [wrong("setUint8(0, id)", "setUint8(0, id & 7)"), /robot 8 would hear nothing/],
    [wrong("kickSpeed * 10,", "kickSpeed * 20,"), /would kick at 12.4 m\/s/],
    [wrong("dribbler * 255", "255"), /told to stand still, .* would dribble/],
    [wrong("ball === 1", "ball === 0"), /ball true.* read as .*ball false/],
    [wrong("getInt16(5)", "getInt16(50)"), /failed on trial commands to its robot side/],
    [
      wrong("id: frame.", 'colour: "yellow", id: frame.'),
      /blue robot 0 would reach the yellow one/,
    ],
    [
      IBIS.replace("CHANGED", "{ ...c, fieldVelocity: { x: c.forward, y: c.left } }"),
      /which frame/,
    ],
    [
      IBIS.replace("CHANGED", "{ ...c, pose: c.pose && { ...c.pose, y: -c.pose.y } }"),
      /the pose's/,
    ],
  ] as const;
  for (const [source, message] of faults) {
    using file = codecFile(source);
    const radio = await radioOf({ codec: file.codec });
    await assert.rejects(loadRehearsal(radio), { name: "Refusal", message });
  }
  using file = codecFile(faults[0][0]);
  await using base = await loopbackSocket();
  const link = linkOf({ port: `udp://127.0.0.1:${base.port}` })!;
  await assert.rejects(startRadio(serialOptions("", { link, codec: file.codec })), /a sign is/);
});

Deno.test("a codec with no robot side is refused as a flag, and replaced from a file", async () => {
  const codec = `${ROOT}/test/fixtures/v0.1.0/my_codec.ts`;
  await assert.rejects(loadRehearsal(await radioOf({ codec })), /has no robot side/);
  const { radio, notices } = await rehearsed({ codec, channel: 3, limits: { "kick-gain": 9 } }, {});
  assert.deepEqual([radio.codec, radio.channel], ["forestall", null]);
  assert.equal(radio.profiles[0]!.flatCalibration, null);
  assert.match(notices[0]!, /no robot side/);
});

Deno.test("an emulated kicker follows its calibration", async () => {
  using file = codecFile(EXAMPLE);
  const limits = { "kick-gain": 2, "kick-offset": 1 };
  const { side } = await loadRehearsal(await radioOf({ codec: file.codec, limits }));
  const [heard] = side.hear(Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 90, 0), null!);
  assert.equal(heard!.kickSpeed, 4);
});

Deno.test("robots that are driven in the field's frame follow their plans, on either half", async () => {
  const rehearsal = await loadRehearsal(await radioOf({ codec: "ibis" }));
  const sides = new Set<number | null>();
  for (const seed of [1, 5]) {
    const emulator = { seed, playbookSeed: 1, division: "B", opponent: "scripted" } as const;
    const match = {
      emulator: { ...emulator, programme: "freeKicks", kicks: 1, robots: 2 },
      ...{ model: null, forecasts: false, policy: null },
    } as const;
    const misses: number[] = [];
    let toGo = Infinity;
    playSparMatch(match, ({ world, colour, plan }) => {
      const { guidance, forward, left } = plan.commands.find(({ id }) => id === 1) ?? {};
      if (!guidance?.target) return;
      sides.add(world.game.teams[colour!].goalSide);
      const wanted = rotate(vec(forward!, left!), guidance.facing);
      const { velocity } = world.robots[colour!].find(({ id }) => id === 1)!;
      if (length(wanted) > 1) misses.push(distance(wanted, velocity));
      toGo = Math.min(toGo, distance(guidance.pose, guidance.target));
    }, { ...rehearsal, rate: 50 });
    assert.ok(misses.length > 5 && Math.max(...misses) < 0.7, `${misses}`);
    assert.ok(toGo < 0.05, `${toGo} m from the target`);
  }
  assert.equal(sides.size, 2);
});

Deno.test("a codec or a robot side that fails in a spar is reported", async () => {
  const late = (code: string) => `{ if (${code} > 1e9) throw new Error("too late");`;
  const faults = [
    [EXAMPLE.replace("hear(bytes) {", `hear(bytes, { now }) ${late("now")}`), /robot side failed/],
    [
      EXAMPLE.replace("decode(bytes, received) {", `decode(bytes, received) ${late("received")}`),
      /could not read/,
    ],
  ] as const;
  for (const [source, message] of faults) {
    using file = codecFile(source);
    const { fault } = await loadAndPlay({
      emulator: {
        seed: 1,
        playbookSeed: 1,
        division: "B",
        opponent: "scripted",
        robots: 1,
        programme: "freeKicks",
        kicks: 0,
      },
      ...{ model: null, forecasts: false, policy: null },
      radio: await radioOf({ codec: file.codec }),
    });
    assert.match(fault!, message);
  }
});

Deno.test("the manual's UDP codec plays a match, half time included, with no fault", async () => {
  using file = codecFile(EXAMPLE);
  const venue = { seed: 1, playbookSeed: 1, division: "B", opponent: "scripted" } as const;
  const { fault } = await loadAndPlay({
    emulator: { ...venue, robots: 1, halfLength: 1 },
    ...{ model: null, forecasts: false, policy: null },
    radio: await radioOf({ codec: file.codec, rate: 20 }),
  });
  assert.equal(fault, null);
});

Deno.test("the manual's UDP codec drives the emulated dongle, and hears its reports", async () => {
  using file = codecFile(EXAMPLE);
  const { codec, side } = await loadRehearsal(await radioOf({ codec: file.codec }));
  const address = { host: "127.0.0.1", port: (await freePorts()).vision };
  const end = await udpEnd(address, robotAddresses(codec, [], address));
  const dongle = startEmulatedDongle({ side }, end);
  try {
    const link = linkOf({ port: dongle.path })!;
    const radio = await startRadio(serialOptions("", { link, codec: file.codec }));
    await using _playing = play(radio);
    await until(() => dongle.commands().filter(({ forward }) => forward === 2).length === 11);
    await until(() => radio.takeFeedback().some(({ battery }) => battery === 16.8));
  } finally {
    dongle.close();
  }
});
