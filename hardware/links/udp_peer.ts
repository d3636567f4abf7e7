import { createSocket, type Socket } from "node:dgram";
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { printable } from "../../src/core/names.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { type Address, formatAddress, isLoopback, LOOPBACK } from "../../src/league/address.ts";

// Tuning
/** The longest wait for an answer to one period's frames. A later one is read after the next. */
const ANSWER_WAIT_MILLISECONDS = 1;
/** A datagram that the system has not taken after this long has met a full buffer. */
const JAM_MILLISECONDS = 10;

// Limits
const MOST_UNREAD = 64;

export interface UdpPeerOptions {
  /** Ours; by default any free one. */
  readonly localPort?: number;
  /** Whether an answer from the right port counts whichever host sent it. */
  readonly anyHost?: boolean;
}

/** The same address, with its host as numbers. */
export async function resolved({ host, port }: Address): Promise<Address> {
  const { address } = await lookup(host, { family: 4 }).catch(() => {
    throw new Refusal(`The host "${printable(host)}" has no IPv4 address; check the name.`);
  });
  return { host: address, port };
}

async function within(milliseconds: number, event: Promise<void>): Promise<void> {
  const timeUp = Promise.withResolvers<void>();
  const timer = setTimeout(timeUp.resolve, milliseconds);
  await Promise.race([event, timeUp.promise]);
  clearTimeout(timer);
}

/**
 * One far end, which gets each frame as a datagram and is the only one heard. It has a socket to
 * itself, because datagrams for a host that is switched off fill their socket's buffer.
 */
export class UdpPeer {
  /** Why the last datagram did not leave, as a sentence. */
  fault: string | null = null;
  address: Address;
  readonly #socket: Socket;
  #unread: Uint8Array[] = [];
  #unsent: { bytes: Uint8Array; port: number }[] = [];
  #sending: Promise<void> | null = null;
  #jammed = false;
  #expectsAnswer = false;
  #onAnswer = (): void => {};

  /** `address` must be resolved. */
  static async open(address: Address, options: UdpPeerOptions = {}): Promise<UdpPeer> {
    const socket = createSocket("udp4");
    const host = isLoopback(address) ? LOOPBACK : "0.0.0.0";
    try {
      await once(socket.bind(options.localPort ?? 0, host), "listening");
    } catch (error) {
      socket.close();
      throw error;
    }
    return new UdpPeer(socket, address, options);
  }

  private constructor(socket: Socket, address: Address, { anyHost = false }: UdpPeerOptions) {
    this.#socket = socket;
    this.address = address;
    // Only Windows reports a refusal, and as a failed receive. Silence shows it on every system.
    socket.on("error", () => {});
    socket.on("message", (bytes, sender) => {
      const { host, port } = this.address;
      if (sender.port !== port || !(anyHost || sender.address === host)) return;
      // Each message is a view of a 64 kB buffer, in which a codec would not expect to find it.
      if (this.#unread.push(new Uint8Array(bytes)) > MOST_UNREAD) this.#unread.shift();
      this.#onAnswer();
    });
  }

  /** Our own end. */
  get local(): Address {
    const { address, port } = this.#socket.address();
    return { host: address, port };
  }

  redirect(port: number): void {
    this.address = { ...this.address, port };
    this.#unread = [];
  }

  write(bytes: Uint8Array, port: number = this.address.port): void {
    if (this.#jammed) return;
    this.#unsent.push({ bytes, port });
    this.#sending ??= this.#sendAll();
    this.#expectsAnswer = true;
  }

  read(): Uint8Array | null {
    return this.#unread.shift() ?? null;
  }

  /** Deno looks at its sockets only when a thread has nothing to run, so this also rests briefly. */
  async flush(): Promise<void> {
    await this.#sent();
    if (!this.#expectsAnswer) return;
    this.#expectsAnswer = false;
    await within(ANSWER_WAIT_MILLISECONDS, new Promise((resolve) => this.#onAnswer = resolve));
  }

  async close(): Promise<void> {
    await this.#sent();
    await new Promise<void>((resolve) => this.#socket.close(resolve));
  }

  /** Settles once every datagram has left, or has been dropped because the system takes none. */
  async #sent(): Promise<void> {
    while (this.#sending && !this.#jammed) {
      const waiting = this.#unsent.length;
      await within(JAM_MILLISECONDS, this.#sending);
      // If this thread was held up, the timer may have overtaken a send that is done.
      if (this.#sending !== null) await setImmediate();
      if (!this.#sending || this.#unsent.length < waiting) continue;
      this.#jammed = true;
      this.#unsent = [];
      this.#noteFault("its datagrams do not leave");
    }
  }

  /** One at a time: Deno may reverse those of one turn, which could put motion after a stop. */
  async #sendAll(): Promise<void> {
    for (let next = this.#unsent.shift(); next; next = this.#unsent.shift()) {
      const { bytes, port } = next;
      const error = await new Promise<NodeJS.ErrnoException | null>((resolve) =>
        this.#socket.send(bytes, port, this.address.host, resolve)
      );
      this.#noteFault(error ? error.code ?? error.message : null);
    }
    this.#sending = null;
    this.#jammed = false;
  }

  #noteFault(cause: string | null): void {
    this.fault = cause &&
      `Cannot send to ${
        formatAddress(this.address)
      } (${cause}); check the address and the network.`;
  }
}
