import assert from "node:assert/strict";
import { loadCodec } from "../../firmware-protocol/codec.ts";
import type { Settings } from "../../src/config/config_file.ts";
import { DEFAULT_ROBOT_LIMITS } from "../../src/game/robot.ts";
import {
  addressesOf,
  linkOf,
  radioOptionsOf,
  scheduleOf,
} from "../../src/runtime/match_options.ts";
import { driving } from "./plans.ts";
import { rig } from "./rig.ts";

async function rigFor(name: string, settings: Settings) {
  return rig({ ...scheduleOf(settings), codec: await loadCodec(name, { channel: null }) });
}

async function rocosPower(settings: Settings, chip: boolean) {
  const { frames, run } = await rigFor("rocos", { ids: [0], ...settings });
  run(1, (now) => ({ commands: [driving(0, now, { kickSpeed: 6, chip })] }));
  return frames.at(-1)!.bytes[8];
}

Deno.test("a rocos kick is held to a safe power until that kind of kick is calibrated", async () => {
  assert.equal(await rocosPower({}, false), 50);
  assert.equal(await rocosPower({ limits: { "kick-speed": 6.4 } }, false), 50);
  assert.equal(await rocosPower({ limits: { "kick-gain": 18 } }, false), 108);
  assert.equal(await rocosPower({ limits: { "kick-gain": 18 } }, true), 50);
});

Deno.test("the radio names the robots whose kicks it holds back, and no others", async () => {
  const cautions = async (name: string, settings: Settings) =>
    (await rigFor(name, settings)).radio.cautions.join(" ");
  assert.match(await cautions("rocos", {}), /^Kicks are not calibrated.*power 50.* Chips are/);
  const robot = new Map([[1, { "kick-gain": 18 }]]);
  const some = await cautions("rocos", { ids: [1, 2], robot, limits: { "chip-speed": 0 } });
  assert.match(some, /^Kicks of robot 2 are/);
  assert.doesNotMatch(some, /Chips/);
  assert.equal(await cautions("rocos", { limits: { "kick-gain": 18, "chip-gain": 20 } }), "");
  assert.equal(await cautions("forestall", {}), "");
});

Deno.test("a codec's limits hold for its robots, except those that the settings give", async () => {
  const robot = new Map([[1, { speed: DEFAULT_ROBOT_LIMITS.speed }]]);
  const { batches, run } = await rigFor("utama", { robot, limits: { acceleration: 2 } });
  const flatOut = { forward: 9, turn: 20 };
  run(0.2, (now) => ({ commands: [driving(0, now, flatOut), driving(1, now, flatOut)] }));
  const sent = batches.at(-1)!.commands.slice(0, 2).map(({ forward, turn }) => [forward, turn]);
  assert.deepEqual(sent, [[1, 4], [3, 4]]);
});

const sim = { host: "127.0.0.1", port: 10301 };

Deno.test("a simulator is not sent a calibration that is in another codec's units", () => {
  const settings = { sim, codec: "rocos", limits: { "kick-gain": 18 } };
  assert.equal(radioOptionsOf(settings, linkOf(settings)!).profiles[0]!.flatCalibration, null);
});

Deno.test("with a simulator, vision is heard where simulators send it, unless it is given", () => {
  const vision = { host: "127.0.0.1", port: 10006 };
  assert.deepEqual(addressesOf({ sim }).get("vision"), { host: "224.5.23.2", port: 10020 });
  assert.deepEqual(addressesOf({ sim, vision }).get("vision"), vision);
  assert.equal(addressesOf({}).get("vision")!.port, 10006);
});
