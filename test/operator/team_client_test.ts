import assert from "node:assert/strict";
import { generateKeyPairSync, type KeyObject } from "node:crypto";
import * as fc from "fast-check";
import { Refusal } from "../../src/core/refusal.ts";
import type { Address } from "../../src/league/address.ts";
import { firstReply } from "../../src/league/team_port/team_messages.ts";
import { teamClientOptionsOf } from "../../src/runtime/match_options.ts";
import { type Seat, TeamClient } from "../../src/runtime/operator/team_client.ts";
import { scratchFolder } from "../support/cli.ts";
import { MockController } from "./mock_controller.ts";

const SEAT: Seat = { name: "RobôCIn", colour: "blue", host: "127.0.0.1", stopped: true };

function clientOf(address: Address, key: KeyObject | null = null) {
  let now = 0;
  const notices: string[] = [];
  const client = new TeamClient({ address, key }, (text) => notices.push(text), () => now);
  /** Each turn is one exchange, and they are three seconds apart. */
  async function turns(count: number, seat: Partial<Seat> = {}) {
    for (let turn = 0; turn < count; turn++, now += 3) await client.attend({ ...SEAT, ...seat });
  }
  return { client, notices, turns, [Symbol.dispose]: () => client.close() };
}

Deno.test("it registers, and asks for a substitution at once and a keeper in a stoppage", async () => {
  await using controller = await MockController.open();
  using team = clientOf(controller.address);
  team.client.request({ keeper: 0 });
  team.client.request({ substitution: true });
  await team.turns(8, { stopped: false });
  assert.deepEqual(team.client.pending, ["robot 0 as keeper"]);
  team.client.request({ substitution: false });
  await team.turns(2);
  assert.deepEqual(
    controller.accepted.filter((words) => words !== "ping"),
    ["RobôCIn as 2", "substitution 1", "keeper 0", "substitution 0"],
  );
});

Deno.test("a refusal is said with its reason, and the request is not repeated", async () => {
  await using controller = await MockController.open();
  using team = clientOf(controller.address);
  await team.turns(1);
  controller.refusal = "Not now";
  team.client.request({ keeper: 4 });
  await team.turns(1);
  controller.refusal = null;
  await team.turns(1);
  assert.match(team.client.news, /refuses the request for robot 4 as keeper \("Not now"\)/);
  assert.deepEqual(controller.accepted, ["RobôCIn as 2", "ping"]);
});

Deno.test("it registers again after a hang-up, and when the colours change", async () => {
  await using controller = await MockController.open();
  using team = clientOf(controller.address);
  await team.turns(1);
  controller.hangUp();
  team.client.request({ substitution: true });
  await team.turns(3);
  await team.turns(1, { colour: "yellow" });
  assert.deepEqual(
    controller.accepted,
    ["RobôCIn as 2", "RobôCIn as 2", "substitution 1", "RobôCIn as 1"],
  );
});

Deno.test("it signs for a controller that holds our key, and says when the key is missing", async () => {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
  await using controller = await MockController.open();
  controller.key = publicKey;
  using keyless = clientOf(controller.address);
  await keyless.turns(2);
  assert.equal(keyless.notices.length, 1);
  assert.match(keyless.notices[0], /Missing signature.*--team-key/);
  using team = clientOf(controller.address, privateKey);
  team.client.request({ keeper: 3 });
  await team.turns(3);
  assert.deepEqual(controller.accepted, ["RobôCIn as 2", "keeper 3", "ping"]);
});

Deno.test("a malformed answer gets one sentence, and an old request is given up", async () => {
  const answers = [new TextEncoder().encode("\x02\x08\x01"), Uint8Array.of(255, 255, 255, 255)];
  for (const babble of answers) {
    await using controller = await MockController.open();
    controller.babble = babble;
    using team = clientOf(controller.address);
    team.client.request({ substitution: true });
    await team.turns(6);
    assert.equal(team.notices.length, 2);
    assert.match(team.notices[0], /its answer is not a game controller's/);
    assert.match(team.notices[1], /a substitution did not reach the controller/);
    controller.babble = null;
    await team.turns(2);
    assert.deepEqual(controller.accepted, ["RobôCIn as 2", "ping"]);
  }
});

Deno.test("a port on which nothing listens gets one sentence", async () => {
  const controller = await MockController.open();
  using team = clientOf(controller.address);
  await controller[Symbol.asyncDispose]();
  await team.turns(3);
  assert.equal(team.notices.length, 1);
  assert.match(team.notices[0], /127\.0\.0\.1:\d+ cannot be used \(nothing listens there\)/);
});

Deno.test("no bytes make the reader claim more than it was given", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 12 }), (bytes) => {
      try {
        return (firstReply(bytes)?.size ?? 0) <= bytes.length;
      } catch (error) {
        return error instanceof Error;
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("a multicast group or a file that is no key is refused before anything opens", async () => {
  using scratch = scratchFolder();
  Deno.writeTextFileSync(scratch.file("notes.pem"), "not a key");
  const cases = [
    [{ "team-port": { host: "224.5.23.1", port: 10008 } }, /multicast group/],
    [{ "team-key": scratch.file("none.pem") }, /Cannot read the team's key/],
    [{ "team-key": scratch.file("notes.pem") }, /not an RSA private key/],
  ] as const;
  for (const [settings, message] of cases) {
    await assert.rejects(
      teamClientOptionsOf(settings),
      (error) => error instanceof Refusal && message.test(error.message),
    );
  }
});
