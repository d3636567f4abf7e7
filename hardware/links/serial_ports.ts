/** This machine's serial ports, and why one does not open. */
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { messageOf, Refusal } from "../../src/core/refusal.ts";

const BY_ID = "/dev/serial/by-id";
const TERMINALS = "/sys/class/tty";

export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}

export function isPseudoTerminal(device: string): boolean {
  return device.startsWith("/dev/pts/");
}

/** A name that follows this USB device to whichever socket it is plugged into. */
export function stablePathOf(device: string): string | null {
  const links = namesIn(BY_ID).map((name) => `${BY_ID}/${name}`);
  return links.find((link) => existsSync(link) && realpathSync(link) === device) ?? null;
}

/** Linux lists many `ttyS` ports with no chip behind them, as type 0. */
function isHardware(name: string): boolean {
  const type = `${TERMINALS}/${name}/type`;
  return existsSync(`${TERMINALS}/${name}/device`) &&
    !(existsSync(type) && readFileSync(type, "utf8").trim() === "0");
}

/** Such as "/dev/ttyUSB0, /dev/ttyS0" or "none", USB first. `SerialPort.list` would need `udevadm`. */
export function serialPortsInWords(): string {
  const isUsb = (name: string): number => Number(/^tty(USB|ACM)/.test(name));
  return namesIn(TERMINALS)
    .filter((name) => isHardware(name) && existsSync(`/dev/${name}`))
    .sort((a, b) => isUsb(b) - isUsb(a))
    .map((name) => stablePathOf(`/dev/${name}`) ?? `/dev/${name}`)
    .join(", ") || "none";
}

/** Why a port did not open, in words that name the remedy. */
export function refusalToOpen(path: string, error: unknown): Refusal {
  const cause = messageOf(error).replace(/^Error:? /, "");
  if (/no such file/i.test(cause)) {
    return new Refusal(
      `There is no serial port at ${path}; plug the dongle in or choose another ` +
        `(ports found: ${serialPortsInWords()}).`,
    );
  }
  if (/permission denied|not permitted/i.test(cause)) {
    return new Refusal(
      `You may not open ${path}; join the group that owns it ` +
        `(usually "sudo usermod -aG dialout $USER") and log in again.`,
    );
  }
  if (/cannot lock|busy/i.test(cause)) {
    return new Refusal(`The port ${path} is busy; close the other program that is using it.`);
  }
  return new Refusal(
    `Cannot use ${path} as a serial port (${cause}); check the path and baud rate.`,
  );
}
