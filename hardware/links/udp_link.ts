import { createSocket, type Socket } from "node:dgram";
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { Refusal } from "../../src/core/refusal.ts";
import type { OpenLink } from "./link.ts";

// Tuning
/** The longest wait for an answer to one period's frames. A later one is read after the next. */
const ANSWER_WAIT_MILLISECONDS = 1;

// Limits
const MOST_UNREAD = 64;

/** Sends each frame as a datagram, and takes replies only from the port it sends to. */
export class UdpLink implements OpenLink {
  readonly connection = 0;
  fault: string | null = null;
  #port: number;
  readonly #address: string;
  readonly #socket: Socket;
  #unread: Uint8Array[] = [];
  #lastSend: Promise<void> = Promise.resolve();
  #expectsAnswer = false;

  static async open(host: string, port: number): Promise<UdpLink> {
    const { address } = await lookup(host, { family: 4 }).catch(() => {
      throw new Refusal(`The host "${host}" has no IPv4 address; check the name.`);
    });
    const socket = createSocket("udp4");
    socket.bind(0, address.startsWith("127.") ? "127.0.0.1" : "0.0.0.0");
    await once(socket, "listening");
    return new UdpLink(socket, address, port);
  }

  private constructor(socket: Socket, address: string, port: number) {
    this.#socket = socket;
    this.#address = address;
    this.#port = port;
    socket.on("error", (error) => this.#noteOutcome(error));
    socket.on("message", (bytes, sender) => {
      if (sender.port === this.#port && this.#unread.push(bytes) > MOST_UNREAD) {
        this.#unread.shift();
      }
    });
  }

  redirect(port: number): void {
    this.#port = port;
    this.#unread = [];
  }

  write(frame: Uint8Array, port: number = this.#port): boolean {
    // Deno reverses datagrams that are sent in one turn, which could put motion after a stop.
    this.#lastSend = this.#lastSend.then(() => this.#send(frame, port));
    this.#expectsAnswer = true;
    return true;
  }

  read(): Uint8Array | null {
    return this.#unread.shift() ?? null;
  }

  /** Deno looks at its sockets only when a thread has nothing to run, so this also rests briefly. */
  async flush(): Promise<void> {
    await this.#lastSend;
    if (!this.#expectsAnswer) return;
    this.#expectsAnswer = false;
    await new Promise<void>((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.#socket.off("message", wake);
        resolve();
      };
      const timer = setTimeout(wake, ANSWER_WAIT_MILLISECONDS);
      this.#socket.on("message", wake);
    });
  }

  async close(): Promise<void> {
    await this.#lastSend;
    await new Promise<void>((resolve) => this.#socket.close(resolve));
  }

  #send(frame: Uint8Array, port: number): Promise<void> {
    return new Promise((resolve) =>
      this.#socket.send(frame, port, this.#address, (error) => resolve(this.#noteOutcome(error)))
    );
  }

  #noteOutcome(error: Error | null): void {
    this.fault = error && `Cannot send to ${this.#address} (${error.message}); check the network.`;
  }
}
