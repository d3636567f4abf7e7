import assert from "node:assert/strict";
import { checkDenoVersion } from "../../src/cli/startup.ts";
import { listen } from "../../src/league/receiver.ts";
import { EMULATED_TEAM } from "../../src/sim/arena.ts";
import { DEMO_MODEL, startEmulator } from "../../src/sim/live.ts";
import { type Run, scratchFolder, task } from "../support/cli.ts";
import { addressFlags, freePorts } from "../support/loopback.ts";
import { FarEnd, isAllStop } from "../support/pty.ts";

function findings({ stdout }: Run) {
  const lines = stdout.trim().split("\n").map((line) => JSON.parse(line));
  return Object.fromEntries(lines.map(({ check, result, text }) => [check, `${result}: ${text}`]));
}

Deno.test("doctor passes a working field, and sends the dongle only stops", async () => {
  using line = new FarEnd({ answers: true });
  const ports = await freePorts();
  const emulator = await startEmulator({ visionPort: ports.vision, refereePort: ports.referee });
  const run = await task(
    ...["doctor", "--json", "--team", EMULATED_TEAM, "--port", line.path],
    ...["--model", DEMO_MODEL.pathname, ...addressFlags(ports)],
  );
  await emulator.close();
  const found = findings(run);
  assert.equal(run.code, 0, run.stdout);
  assert.match(found.vision, /^ok: Heard from 127.0.0.1 on lo/);
  assert.match(found.cameras, /camera 0 at \d+ Hz/);
  assert.match(found.team, /^ok: We are (blue|yellow)/);
  assert.match(found.dongle, /^ok: The dongle answers/);
  assert.match(found.model, /^ok: .* kicks by Sparring Partner/);
  assert.match(found.timers, /Ticks wake/);
  assert.ok(line.frames.every(isAllStop));
});

Deno.test("doctor names a remedy for each thing that is missing", async () => {
  const flags = ["--port", "/dev/no-such-port", "--model", "LICENSE", "--duration", "0.5"];
  const run = await task("doctor", "--json", ...flags, ...addressFlags(await freePorts()));
  const found = findings(run);
  assert.notEqual(run.code, 0);
  for (const check of ["vision", "referee", "cameras", "field", "team", "dongle", "model"]) {
    assert.match(found[check], /^failed: .+; .+/);
  }
});

Deno.test("doctor refuses what field would, and leaves a match its unicast packets", async () => {
  using scratch = scratchFolder();
  const config = scratch.file("team.toml");
  await Deno.writeTextFile(
    config,
    'team = "Us"\npolicy = "gone.ts"\nsim = "127.0.0.1:1"\nadvise = "127.0.0.1:1"',
  );
  const ports = await freePorts();
  const address = { host: "127.0.0.1", port: ports.referee };
  const match = await listen({ stream: "referee", address, clock: () => 0, onDatagram() {} });
  const flags = ["--config", config, "--duration", "0.5", ...addressFlags(ports)];
  const found = findings(await task("doctor", "--json", ...flags));
  await match.close();
  assert.match(found.settings, /^failed: The policy .*gone.ts did not load/);
  assert.match(found.dongle, /^failed: --sim and --advise cannot be used together/);
  assert.match(found.network, /^failed: .* listens for referee .* would lose its packets/);
});

Deno.test("doctor takes --sim, and names the codec that a simulator does not use", async () => {
  const [ports, simulator] = [await freePorts(), await freePorts()];
  const flags = ["--sim", `127.0.0.1:${simulator.vision}`, "--codec", "rocos", "--duration", "0.5"];
  const { stdout } = await task("doctor", ...flags, ...addressFlags(ports));
  assert.match(stdout, /The simulator does not answer/);
  assert.match(stdout, /not used with --sim: --codec rocos/);
});

Deno.test("an old Deno is refused, by number and not by spelling", () => {
  assert.throws(() => checkDenoVersion("2.5.6"), /deno upgrade/);
  checkDenoVersion("2.10.0");
});
