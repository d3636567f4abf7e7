import assert from "node:assert/strict";
import { readLog } from "../../src/league/logs/log_reader.ts";
import { decodeReferee } from "../../src/league/packets/referee.ts";
import { decodeVision } from "../../src/league/packets/vision.ts";
import { readRcg } from "../../src/league/sim2d/rcg.ts";
import { assertNear } from "../support/assert.ts";
import { dataPath, dataTest } from "../support/data.ts";
import { readAll } from "./support.ts";

dataTest("grSim's recording has its packets, cameras and field", async () => {
  const { items, warnings } = await readAll(readLog, dataPath("league-tools/grsim.log.gz"));
  assert.deepEqual([items.length, warnings], [5772, []]);
  assertNear(items.at(-1)!.received - items[0]!.received, 24.5, 0.05);
  const packets = items.map(({ bytes }) => decodeVision(bytes));
  assert.equal(new Set(packets.map(({ detection }) => detection!.camera)).size, 4);
  const geometries = packets.flatMap(({ geometry }) => geometry ?? []);
  assert.equal(geometries.length, 192);
  for (const { field, ballModel } of geometries) {
    assert.deepEqual([field!.length, field!.width, ballModel!.rollDeceleration], [12, 9, 0.7]);
    assertNear(field!.defenceDepth, 1.8, 0.01);
    assertNear(field!.defenceWidth, 3.6, 0.01);
  }
  assert.equal(new Set(geometries.flatMap((g) => g.cameras.map(({ camera }) => camera))).size, 4);
});

dataTest("the game controller's recording has its commands in order, and a card", async () => {
  const path = dataPath("league-tools/game-controller.log.gz");
  const { items, warnings } = await readAll(readLog, path);
  assert.deepEqual([items.length, warnings], [395, []]);
  assertNear(items.at(-1)!.received - items[0]!.received, 9.9, 0.05);
  const packets = items.map(({ bytes }) => decodeReferee(bytes));
  const commands = [...new Map(packets.map((packet) => [packet.commandCounter, packet])).values()];
  assert.equal(
    commands.map(({ command }) => command.kind).join(" "),
    "halt stop prepareKickoff normalStart stop placement freeKick stop forceStart halt",
  );
  const { yellow, designatedPosition } = commands[5]!;
  assert.deepEqual([yellow.yellowCardTimes, yellow.maxRobots], [[120], 10]);
  assert.deepEqual(designatedPosition, { x: 1, y: 2 });
});

dataTest("a 2D game reads whole, and about 1% of its actions are kicks", async () => {
  const { items, warnings } = await readAll(readRcg, dataPath("sim2d/helios-1.rcg.gz"));
  assert.deepEqual([items.length, warnings], [6739, []]);
  const inPlay = items.filter(({ playMode }) => playMode === "play_on");
  const players = inPlay.flatMap(({ yellow, blue }) => [...yellow.players, ...blue.players]);
  assert.equal(players.length, 22 * inPlay.length);
  assertNear(
    players.filter(({ action }) => action === "kick").length / players.length,
    0.01,
    0.005,
  );
});
