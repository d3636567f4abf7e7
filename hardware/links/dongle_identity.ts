/**
 * Finds a dongle again after an unplug. Linux gives its path to the next device or terminal that
 * comes, and merely opening that one would change its line settings or restart its board. So nothing
 * here opens a port: it only reads what the kernel says about them.
 */
import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Refusal } from "../../src/core/refusal.ts";
import { isPseudoTerminal, namesIn, stablePathOf } from "./serial_ports.ts";

// Tuning
/** Milliseconds for which a program may go on setting up a terminal after it has linked to it. */
const SET_UP_MILLISECONDS = 500;

export interface DongleIdentity {
  /** Called when the dongle goes, while whatever else is plugged in cannot be the dongle. */
  noteLoss(): void;
  /** The device that the same dongle has become. Until then it throws a `Refusal` that says why not. */
  locate(): string;
}

interface UsbPort {
  /** Maker, product, serial number, and which of the device's ports this is. */
  readonly name: string;
  readonly hasSerialNumber: boolean;
  /** The USB device's folder, which is named after the socket. */
  readonly socket: string;
}

/** Null where the file has gone, as any may during an unplug. */
function orNull<T>(look: () => T): T | null {
  try {
    return look();
  } catch {
    return null;
  }
}

/** The kernel's folder for the device at this path. `root` stands for `/`. */
function kernelFolderOf(path: string, root: string): string | null {
  return orNull(() => {
    const { rdev } = statSync(path);
    const [major, minor] = [rdev >> 8 & 0xfff, rdev & 0xff | rdev >>> 12 & 0xfff00];
    return realpathSync(join(root, `sys/dev/char/${major}:${minor}`));
  });
}

function usbPortOf(path: string, root: string): UsbPort | null {
  const facts: string[] = [];
  let folder = kernelFolderOf(path, root);
  for (; folder !== null && folder !== dirname(folder); folder = dirname(folder)) {
    const read = (name: string): string =>
      orNull(() => readFileSync(join(folder!, name), "utf8").trim()) ?? "";
    facts.push(read("port_number"), read("bInterfaceNumber"));
    if (read("idVendor") === "") continue;
    const serial = read("serial");
    const name = [read("idVendor"), read("idProduct"), serial, ...facts].join(":");
    return { name, hasSerialNumber: serial !== "", socket: folder };
  }
  return null;
}

function gone(path: string, remedy: string): Refusal {
  const stranger = existsSync(path) ? ", and what is there now is another device" : "";
  return new Refusal(`The dongle at ${path} has gone${stranger}; ${remedy}.`);
}

/** Known by its serial number; by its socket too, if it has none or shares it with a twin. */
function usbIdentity(path: string, ours: UsbPort, root: string): DongleIdentity {
  // Consoles and built-in ports are many, and never USB.
  const lookalikes = (): { device: string; socket: string }[] =>
    namesIn(join(root, "sys/class/tty"))
      .filter((name) => !/^ttyS?\d*$/.test(name))
      .map((name) => join(root, "dev", name))
      .concat(path)
      .flatMap((device) => {
        const port = usbPortOf(device, root);
        return port?.name === ours.name ? [{ device, socket: port.socket }] : [];
      });
  let { socket, hasSerialNumber: unique } = ours;
  const noteTwins = (): void => {
    unique &&= lookalikes().every((other) => other.socket === socket);
  };
  noteTwins();
  return {
    noteLoss: noteTwins,
    locate() {
      const all = lookalikes();
      const found = all.find((port) => port.socket === socket) ?? (unique ? all[0] : undefined);
      if (!found) throw gone(path, `plug it back in${unique ? "" : ", in the same USB socket"}`);
      socket = found.socket;
      return found.device;
    },
  };
}

/** When the last symbolic link on the way to a device was made; null for a path that is no link. */
function linkedAt(path: string): number | null {
  const file = lstatSync(path);
  if (!file.isSymbolicLink()) return null;
  // Deno gives a file's change time in whole seconds only.
  return linkedAt(resolve(realpathSync(dirname(path)), readlinkSync(path))) ?? file.mtimeMs;
}

/**
 * A pseudo-terminal ends for good, and its number goes to a stranger. Only a link that was made
 * anew, for the terminal that it now leads to, says that the dongle's program is back.
 */
function terminalIdentity(path: string): DongleIdentity {
  let known = orNull(() => linkedAt(path));
  const remedy = known === null
    ? "a closed pseudo-terminal never comes back, so restart with the new path"
    : "plug it back in, or have its program make the link again";
  let found = known;
  return {
    noteLoss: () => known = found,
    locate() {
      const device = orNull(() => {
        const device = realpathSync(path);
        const linked = linkedAt(path);
        const isOurs = linked !== null && linked !== known && isPseudoTerminal(device) &&
          statSync(device).ctimeMs <= linked + SET_UP_MILLISECONDS;
        if (isOurs) found = linked;
        return isOurs ? device : null;
      });
      if (device === null) throw gone(path, remedy);
      return device;
    },
  };
}

/** A built-in or Bluetooth port: the same device number, and the same address if it has one. */
function fixedIdentity(path: string, root: string): DongleIdentity {
  const describe = (): string => {
    const folder = kernelFolderOf(path, root);
    const address = folder && orNull(() => readFileSync(join(folder, "address"), "utf8"));
    return `${orNull(() => statSync(path).rdev)} ${address} ${usbPortOf(path, root)?.name}`;
  };
  const ours = describe();
  return {
    noteLoss() {},
    locate() {
      if (describe() !== ours) throw gone(path, "plug it back in");
      return path;
    },
  };
}

/** Learns what is open at `path`, whose links lead to `device`. */
export function identifyDongle(path: string, device: string, root: string): DongleIdentity {
  const usb = usbPortOf(device, root);
  if (usb) return usbIdentity(path, usb, root);
  const stablePath = stablePathOf(device) ?? path;
  return isPseudoTerminal(device) ? terminalIdentity(stablePath) : fixedIdentity(stablePath, root);
}
