import assert from "node:assert/strict";
import { z } from "zod";
import { SETTINGS } from "../../src/config/settings.ts";
import { readAdvice } from "../../src/league/generated/advice.ts";
import { readLog } from "../../src/league/logs/log_reader.ts";
import { decodeReferee, encodeReferee } from "../../src/league/packets/referee.ts";
import { decodeRobotControl, encodeRobotControl } from "../../src/league/packets/simulator.ts";
import { readPacket } from "../../src/league/packets/wire.ts";
import { ADVICE_ENCODERS, adviceMessage } from "../../src/runtime/advice/advice_message.ts";
import { openAdvisor } from "../../src/runtime/advice/advisor.ts";
import { matchOptionsOf } from "../../src/runtime/match_options.ts";
import { Pipeline, type Tick } from "../../src/runtime/pipeline.ts";
import { simulatorSide } from "../../src/sim/simulator_side.ts";
import { LogTicks } from "../../src/world/logs/log_ticks.ts";
import { RECORDING, TEAM } from "../released/fixtures.ts";
import { loopbackSocket } from "../support/loopback.ts";
import { until } from "../support/until.ts";

const datagrams = (await Array.fromAsync(readLog(RECORDING))).flat();
const options = await matchOptionsOf({ team: TEAM, advise: {} });

/** The recording's ticks up to `end`. `edit` may change a packet, or drop it with null. */
function ticksOf(edit = (datagram, _pipeline) => datagram, end = Infinity): Tick[] {
  const pipeline = new Pipeline({ ...options, radio: null });
  const ticks = [];
  for (const step of new LogTicks(0.02).feed(datagrams.filter((one) => one.received < end))) {
    if (typeof step === "number") ticks.push(pipeline.tick(step));
    else [edit(step, pipeline)].filter(Boolean).forEach((one) => pipeline.ingest(one));
  }
  return ticks;
}

const ticks = ticksOf();
const idle = (time) => ({ world: { time }, colour: null, forecast: null, counter: [] });

Deno.test("advice is empty whenever it would be unsafe to act on", () => {
  const from = ticks.find(({ counter }) => counter.length > 0)!.world.time;
  const referee = (change) => (one) =>
    one.stream === "referee"
      ? { ...one, bytes: encodeReferee(change(decodeReferee(one.bytes))) }
      : one;
  const command = (command) =>
    referee((packet) => ({ ...packet, command, commandCounter: packet.commandCounter + 9 }));
  const later = (edit) => (one, pipeline) => one.received > from ? edit(one, pipeline) : one;
  const without = (stream) => (one) => one.stream === stream ? null : one;
  const renamed = (team) => ({ ...team, name: "Someone" });
  const lastWith = (edit) =>
    ticksOf(edit, from + 1.1).findLast(({ counter }) => counter.length > 0)?.world.time ??
      -Infinity;
  assert.ok(lastWith((one) => one) > from + 1, "undisturbed, it goes on");
  const cases = {
    halt: [later(command("halt")), 0.1],
    held: [later((one, pipeline) => (pipeline.held = true, one)), 0.1],
    vision: [later(without("vision")), 0.2],
    referee: [later(without("referee")), 0.8],
    colour: [referee((p) => ({ ...p, blue: renamed(p.blue), yellow: renamed(p.yellow) })), -1e9],
    side: [referee((packet) => ({ ...packet, blueOnPositiveHalf: null })), -1e9],
  };
  for (const [name, [edit, within]] of Object.entries(cases)) {
    assert.ok(lastWith(edit) <= from + within, name);
  }
});

Deno.test("protobuf carries the same values as JSON, field for field", () => {
  const messages = [...ticks, idle(1000)].map(adviceMessage);
  assert.ok(messages.some(({ counter }) => counter.length > 0));
  assert.ok(messages.some(({ kicked }) => kicked) && messages.some(({ spot }) => spot === null));
  assert.ok(messages.some(({ struck, kicked }) => struck !== null && !kicked), "the next kick");
  for (const message of messages) {
    const json = JSON.parse(ADVICE_ENCODERS.json(message));
    const binary = readPacket(readAdvice, ADVICE_ENCODERS.protobuf(message));
    // JSON has no negative zero, and protobuf no absent list.
    const expected = { ...json, spot: json.spot ?? [], reception: json.reception ?? [] };
    assert.deepEqual(JSON.parse(JSON.stringify(binary)), expected);
  }
});

Deno.test("with nothing to say it sends ten messages a second, and needs no listener", async () => {
  const absent = await loopbackSocket();
  await absent[Symbol.asyncDispose]();
  const unheard = (await openAdvisor({ advise: { host: "127.0.0.1", port: absent.port } }))!;
  for (const tick of ticks.slice(-5)) await unheard.send(adviceMessage(tick));
  unheard.close();
  assert.equal(unheard.fault, null);

  await using listener = await loopbackSocket();
  const heard = [];
  listener.socket.on("message", (bytes) => heard.push(JSON.parse(String(bytes))));
  const advisor = (await openAdvisor({ advise: { host: "127.0.0.1", port: listener.port } }))!;
  for (let step = 0; step < 100; step++) {
    await advisor.send(adviceMessage(idle(1000.005 + step / 100)));
  }
  await advisor.send(adviceMessage(ticks.find(({ counter }) => counter.length > 0)!));
  await advisor.send(adviceMessage(idle(1000.999)));
  advisor.close();
  await until(() => heard.length >= 12);
  assert.deepEqual(heard.map(({ counter }) => counter.length > 0).indexOf(true), 10);
  const { version, abstains, options, counter, kicked } = heard[11];
  assert.deepEqual([version, abstains, options, counter, kicked], [2, true, [], [], false]);
});

Deno.test("an address that cannot be right is refused, with an example that fits", async () => {
  const vision = { host: "127.0.0.1", port: 10006 };
  await assert.rejects(openAdvisor({ advise: vision, vision }), /carries vision packets/);
  const examples = { advise: /127.0.0.1:10100/, "team-port": /192.*:10008/, referee: /23.1:10003/ };
  for (const [name, message] of Object.entries(examples)) {
    assert.throws(() => SETTINGS[name].schema(z).parse("10100"), { name: "Refusal", message });
  }
});

Deno.test("emulated robots obey simulator commands, and nothing else", () => {
  const command = { id: 3, forward: 1, left: -0.5, turn: 2, kickSpeed: 4, chip: true, dribbler: 1 };
  assert.deepEqual(decodeRobotControl(encodeRobotControl([command])), [command]);
  const faults = [];
  const side = simulatorSide((text) => faults.push(text));
  const wheels = Uint8Array.of(10, 6, 8, 3, 18, 2, 10, 0);
  for (
    const bytes of [wheels, Uint8Array.of(10, 99), encodeRobotControl([{ ...command, left: NaN }])]
  ) {
    assert.deepEqual(side.hear(bytes), []);
  }
  assert.equal(faults.length, 3);
  assert.match(faults[0], /not a local velocity/);
});
