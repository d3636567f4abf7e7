/** Which device a lost port is opened on again. Pseudo-terminals stand in for USB adapters. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PseudoTerminal } from "../../hardware/emulated/pseudo_terminal.ts";
import { SerialLink } from "../../hardware/links/serial_link.ts";
import { until } from "../support/until.ts";

const LINE = { baud: 57600, parity: "none", stopBits: 1 } as const;
const OURS = { idVendor: "0403", idProduct: "6001", serial: "A1" };

/** A computer's `sys` and `dev`, laid out as Linux does for USB serial adapters. */
function computer() {
  const root = mkdtempSync(join(tmpdir(), "forestall-usb-"));
  const stack = new AsyncDisposableStack();
  stack.defer(() => rmSync(root, { recursive: true }));
  const link = (target: string, path: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    rmSync(join(root, path), { force: true });
    symlinkSync(target, join(root, path));
    return join(root, path);
  };
  const terminal = () => {
    const far = new PseudoTerminal();
    const undo = stack.use(new DisposableStack());
    undo.defer(() => far.close());
    const wasOpened = () =>
      execFileSync("stty", ["-F", far.path, "speed"]).includes(`${LINE.baud}`);
    return { path: far.path, undo, wasOpened, unplug: () => undo.dispose() };
  };
  const plugIn = (name: string, socket: string, facts: Record<string, string>) => {
    const device = terminal();
    const usb = join(root, "sys/devices/usb1", socket);
    const tty = join(usb, `${socket}:1.0`, name, "tty", name);
    mkdirSync(tty, { recursive: true });
    for (const [file, text] of Object.entries(facts)) writeFileSync(join(usb, file), `${text}\n`);
    const { rdev } = statSync(device.path);
    const made = [
      usb,
      link(tty, `sys/class/tty/${name}`),
      link(tty, `sys/dev/char/${rdev >> 8}:${rdev & 0xff}`),
      link(device.path, `dev/${name}`),
    ];
    device.undo.defer(() => made.forEach((path) => rmSync(path, { recursive: true })));
    return { ...device, path: made[3]! };
  };
  const open = async (path: string) => {
    const serial = await SerialLink.open(path, LINE, root);
    stack.defer(() => serial.close());
    const lost = () => until(() => serial.read() === null && serial.connection === null);
    const staysAway = async () => {
      await sleep(250);
      assert.equal(serial.connection, null);
    };
    return { serial, lost, staysAway, back: () => until(() => serial.connection !== null) };
  };
  return { link, terminal, plugIn, open, [Symbol.asyncDispose]: () => stack.disposeAsync() };
}

Deno.test("a USB dongle is followed to another socket and name, and its old name is left alone", async () => {
  await using pc = computer();
  const dongle = pc.plugIn("ttyUSB0", "1-1", OURS);
  const { serial, lost, staysAway, back } = await pc.open(dongle.path);
  dongle.unplug();
  await lost();
  const stranger = pc.plugIn("ttyUSB0", "1-1", { ...OURS, serial: "B2" });
  await staysAway();
  assert.match(serial.fault!, /another device; plug it back in\./);
  const again = pc.plugIn("ttyUSB1", "1-2", OURS);
  await back();
  assert.deepEqual([again.wasOpened(), stranger.wasOpened()], [true, false]);
});

Deno.test("a USB dongle with no serial number of its own is known by its socket", async () => {
  const { serial: _, ...nameless } = OURS;
  for (const facts of [nameless, OURS]) {
    await using pc = computer();
    const dongle = pc.plugIn("ttyUSB0", "1-1", facts);
    const { serial, lost, staysAway, back } = await pc.open(dongle.path);
    const early = facts === OURS ? pc.plugIn("ttyUSB1", "1-2", facts) : null;
    dongle.unplug();
    await lost();
    const twin = early ?? pc.plugIn("ttyUSB0", "1-2", facts);
    await staysAway();
    assert.match(serial.fault!, /same USB socket/);
    const again = pc.plugIn("ttyUSB2", "1-1", facts);
    await back();
    assert.deepEqual([again.wasOpened(), twin.wasOpened()], [true, false]);
  }
});

Deno.test("a pseudo-terminal's number is never opened again, unless a new link leads to it", async () => {
  await using pc = computer();
  const [first, second] = [pc.terminal(), pc.terminal()];
  // The link that the user names leads on through another, which is the one that goes stale.
  const path = pc.link(pc.link(second.path, "inner"), "dongle");
  const [direct, linked] = [await pc.open(first.path), await pc.open(path)];
  first.unplug();
  second.unplug();
  await Promise.all([direct.lost(), linked.lost()]);
  await sleep(50);
  // Linux hands out the lowest free numbers.
  const strangers = Array.from({ length: 6 }, pc.terminal);
  await Promise.all([direct.staysAway(), linked.staysAway()]);
  assert.ok(!strangers.some(({ wasOpened }) => wasOpened()));
  assert.match(direct.serial.fault!, /restart with the new path/);

  const again = pc.terminal();
  pc.link(again.path, "inner");
  await linked.back();
  assert.ok(again.wasOpened());
});
