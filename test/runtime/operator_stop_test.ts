import assert from "node:assert/strict";
import { PseudoTerminal } from "../../hardware/emulated/pseudo_terminal.ts";
import type { LinkOptions } from "../../hardware/radio_types.ts";
import { DEFAULT_ADDRESSES } from "../../src/league/address.ts";
import { OperatorStop } from "../../src/runtime/sessions/operator_stop.ts";
import { scratchFolder } from "../support/cli.ts";

// These devices stand for dongles, and are never opened.
const serial = (path: string): LinkOptions => ({ kind: "serial", path, baud: null });
const [DONGLE, REPLUGGED] = [serial("/dev/null"), serial("/dev/zero")];

function stopIn(folder: string, link: LinkOptions, team = "RobôCIn") {
  return new OperatorStop(folder, link, team, DEFAULT_ADDRESSES.referee);
}

Deno.test("a stop binds the same robots under another name or path, until it is released", () => {
  using state = scratchFolder();
  stopIn(state.path, DONGLE).held = true;
  assert.ok(stopIn(state.path, DONGLE, "Test Team").held);
  assert.ok(stopIn(state.path, REPLUGGED, "robocin").held);
  assert.ok(stopIn(state.path, REPLUGGED, "").held);
  const opponent = stopIn(state.path, REPLUGGED, "Others");
  assert.ok(!opponent.held);
  opponent.held = false;
  assert.ok(stopIn(state.path, DONGLE).held);
  stopIn(state.path, REPLUGGED).held = false;
  assert.ok(!stopIn(state.path, DONGLE).held);
});

Deno.test("a simulator or an emulated dongle neither takes, lifts nor leaves a real stop", () => {
  using state = scratchFolder();
  const terminal = new PseudoTerminal();
  const real = stopIn(state.path, DONGLE);
  for (const link of [serial(terminal.path), { kind: "simulator", host: "a", port: 1 } as const]) {
    const rehearsal = stopIn(state.path, link);
    real.held = true;
    assert.ok(!rehearsal.held);
    rehearsal.held = false;
    assert.ok(real.held);
    real.held = false;
    rehearsal.held = true;
    assert.ok(!real.held);
  }
  terminal.close();
});

Deno.test("a stop that was half written holds, and one that cannot be written is reported", () => {
  using state = scratchFolder();
  stopIn(state.path, DONGLE).held = true;
  const [{ name }] = Deno.readDirSync(state.path);
  Deno.truncateSync(state.file(name));
  assert.ok(stopIn(state.path, DONGLE).held);
  const unwritable = stopIn(state.file(name), DONGLE);
  unwritable.held = true;
  assert.match(unwritable.fault!, /A restart would forget this stop/);
});
