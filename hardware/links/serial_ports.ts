import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";

const BY_ID = "/dev/serial/by-id";
const TERMINALS = "/sys/class/tty";

export interface SerialPortInfo {
  readonly path: string;
  /** A name that follows this USB device to whichever socket it is plugged into. */
  readonly stablePath: string | null;
}

function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}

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

/** This machine's serial ports, USB ones first. `SerialPort.list` would need `udevadm`. */
export function listSerialPorts(): SerialPortInfo[] {
  const isUsb = (name: string): number => Number(/^tty(USB|ACM)/.test(name));
  return namesIn(TERMINALS)
    .filter((name) => isHardware(name) && existsSync(`/dev/${name}`))
    .sort((a, b) => isUsb(b) - isUsb(a))
    .map((name) => ({ path: `/dev/${name}`, stablePath: stablePathOf(`/dev/${name}`) }));
}

/** For use in a sentence: "/dev/ttyUSB0, /dev/ttyS0", or "none". */
export function serialPortsInWords(): string {
  return listSerialPorts().map((port) => port.stablePath ?? port.path).join(", ") || "none";
}
