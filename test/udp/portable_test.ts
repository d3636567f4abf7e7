/** What must work off Linux, run with no native library, no `/proc` and no program but Deno. */
import assert from "node:assert/strict";
import { assertRefused, jsonLines, ROOT, run, scratchFolder } from "../support/cli.ts";
import { addressFlags, freePorts, loopbackSocket } from "../support/loopback.ts";
import { isAllStop } from "../support/pty.ts";
import { until } from "../support/until.ts";
import { BaseStation } from "./base_station.ts";

const LOG = `${ROOT}/test/fixtures/v0.1.0/dry_run.log.gz`;
const QUICK = ["--duration", "0.3", "--no-learn", "--no-dashboard", "--no-record", "--json"];

async function confined(...args: string[]) {
  using state = scratchFolder();
  const allowed = ["read", "write", "net", "env", "sys", `run=${Deno.execPath()}`];
  const permissions = [...allowed.map((name) => `--allow-${name}`), "--deny-read=/proc,/sys,/dev"];
  return await run(Deno.execPath(), {
    args: ["run", "--no-prompt", ...permissions, "src/cli/main.ts", ...args],
    cwd: ROOT,
    env: { XDG_STATE_HOME: state.path },
  });
}

Deno.test("the confinement does stop a native library", async () => {
  assertRefused(await confined("dongle", "--duration", "0.1"), /ffi/);
});

Deno.test("scouting loads no native library", async () => {
  using scratch = scratchFolder();
  const model = ["--opponent", "Sparring Partner", "--out", scratch.file("model.msgpack")];
  const { code, stderr } = await confined("learn", LOG, ...model);
  assert.equal(code, 0, stderr);
});

Deno.test("the UDP link and the advisor load no native library", async () => {
  using base = await BaseStation.open();
  const field = ["field", "--team", "Us", ...addressFlags(await freePorts()), ...QUICK];
  jsonLines(await confined(...field, "--port", base.path));
  await until(() => base.frames.length > 0);
  assert.ok(base.frames.every(isAllStop));
  jsonLines(await confined(...field, "--advise", `127.0.0.1:${base.port}`));
});

Deno.test("a dry run loads no native library, and sends to no address that is named", async () => {
  using scratch = scratchFolder();
  await using trap = await loopbackSocket();
  let caught = 0;
  trap.socket.on("message", () => caught++);
  const address = `127.0.0.1:${trap.port}`;
  Deno.writeTextFileSync(
    scratch.file("codec.js"),
    `import { ibisCodec, ibisRobots } from "${ROOT}/firmware-protocol/ibis.ts";
    export default (options) =>
      ({ ...ibisCodec(options), robotSide: ibisRobots, addressOf: () => "${address}" });`,
  );
  Deno.writeTextFileSync(
    scratch.file("team.toml"),
    `port = "udp://${address}"\ncodec = "codec.js"`,
  );
  const files = ["--config", scratch.file("team.toml"), "--capture", scratch.file("bytes")];
  jsonLines(await confined("field", "--dry-run", ...files, ...QUICK));
  const { size } = Deno.statSync(scratch.file("bytes"));
  assert.ok(size > 0 && size % 64 === 0, `${size} bytes are not whole ibis frames`);
  assert.equal(caught, 0);
});
