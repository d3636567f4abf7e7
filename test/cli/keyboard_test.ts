/** The commands that read keys, run in a pseudo-terminal. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, constants, openSync } from "node:fs";
import { PseudoTerminal } from "../../hardware/emulated/pseudo_terminal.ts";
import { OperatorKeys } from "../../src/cli/terminal/controls.ts";
import { TEAM, Venue } from "../drills/venue.ts";
import { assertRefused, ROOT, scratchFolder, task } from "../support/cli.ts";
import { addressFlags } from "../support/loopback.ts";
import { FarEnd, isAllStop, isMoving } from "../support/pty.ts";
import { until } from "../support/until.ts";
import { FORESTALL } from "./live.ts";

function inTerminal(args: string[], launcher = FORESTALL) {
  const terminal = new PseudoTerminal();
  const device = openSync(terminal.path, constants.O_RDWR | constants.O_NOCTTY);
  const state = scratchFolder();
  const child = spawn(Deno.execPath(), [...launcher, ...args], {
    cwd: ROOT,
    env: { ...Deno.env.toObject(), XDG_STATE_HOME: state.path },
    stdio: [device, device, device],
  });
  const exited = once(child, "exit");
  let screen = "";
  const reader = setInterval(() => screen += new TextDecoder().decode(terminal.read(4096)), 10);
  return {
    type: (keys: string) => terminal.write(new TextEncoder().encode(keys)),
    shows: (pattern: RegExp) => until(() => pattern.test(screen), String(pattern)),
    async [Symbol.asyncDispose]() {
      child.kill("SIGINT");
      await exited;
      clearInterval(reader);
      closeSync(device);
      terminal.close();
      state[Symbol.dispose]();
    },
  };
}

Deno.test("the space bar stops the robots, and only a typed line releases them", async () => {
  using line = new FarEnd();
  await using venue = await Venue.open(line.emulator);
  await using field = inTerminal([
    ...["field", "--team", TEAM, "--port", line.path, "--no-record", "--no-dashboard"],
    ...["--policy", new URL("../drills/shuttle_policy.ts", import.meta.url).pathname],
    ...addressFlags(venue.ports),
  ]);
  await field.shows(/Space stops/);
  venue.referee.issue("forceStart");
  await line.next(isMoving);
  field.type(" ");
  await field.shows(/STOPPED by the operator/);
  const stopped = await line.next(isAllStop);
  field.type("  xr");
  await until(() => line.frames.length > stopped + 50);
  assert.ok(line.frames.slice(stopped).every(isAllStop));
  field.type("\ngo\n");
  await line.next(isMoving);
});

Deno.test("`deno task spar` needs no further permission in a terminal, watched or not", async () => {
  await using plain = inTerminal(["spar", "--policy", "missing.ts"], ["task", "-q"]);
  await plain.shows(/did not load/);
  const match = ["--opponent", "chaser", "--half-length", "1", "--dashboard-port", "0"];
  await using watched = inTerminal(["spar", "--watch", ...match], ["task", "-q"]);
  await watched.shows(/Space pauses/);
  watched.type(" ");
  await watched.shows(/Paused/);
});

Deno.test("stray keys and commands meant for a shell do not release the stop", () => {
  const heldAfter = (...bursts: string[]) => {
    let [held, now] = [true, 0];
    const keys = new OperatorKeys((value) => held = value, () => {}, () => now += 10);
    for (const burst of bursts) keys.type(burst);
    return held;
  };
  for (const keys of ["r", "\n", "go", "cargo\n", "go build\n", "git go\n", "go\n "]) {
    assert.ok(heldAfter(keys), keys);
  }
  assert.ok(heldAfter("go", "\n"));
  assert.ok(!heldAfter(" x", "GO\r"));
  assert.ok(!heldAfter("  go\r"), "straight after the space bar");
});

Deno.test("a line is a command once it is entered, and can be corrected until then", () => {
  const commands: string[] = [];
  const keys = new OperatorKeys(() => {}, (words) => commands.push(words), () => 0);
  keys.type("Oursx\x7f\r\ngo\nplace:1,");
  assert.deepEqual([commands, keys.line], [["ours"], "place:1,"]);
});

Deno.test("drive moves one robot slowly while a key repeats, and checks it against vision", async () => {
  using line = new FarEnd();
  await using venue = await Venue.open(line.emulator);
  await using drive = inTerminal([
    ...["drive", "--robot", "3", "--port", line.path, "--speed", "0.5"],
    ...["--vision", `127.0.0.1:${venue.ports.vision}`],
  ]);
  await drive.shows(/hold w/);
  assert.ok(line.frames.every(isAllStop));
  const repeat = setInterval(() => drive.type("a"), 30);
  await until(() => line.frames.filter(isMoving).length > 200);
  clearInterval(repeat);
  await drive.shows(/left: (right|wrong scale), /);
  await line.next(isAllStop);
  for (const { id, forward, left, turn, kickSpeed } of line.frames.flatMap((f) => f.commands)) {
    assert.deepEqual([id, forward, turn, kickSpeed], [3, 0, 0, 0]);
    assert.ok(left >= 0 && left <= 0.5);
  }
});

Deno.test("drive refuses a pipe for a keyboard, and more than half a metre a second", async () => {
  const flags = ["--robot", "1", "--port", "/dev/null"];
  assertRefused(await task("drive", ...flags), /run this in a terminal/);
  assertRefused(await task("drive", ...flags, "--speed", "0.6"), /to 0.5/);
});
