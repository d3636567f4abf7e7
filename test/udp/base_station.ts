import { createSocket, type RemoteInfo, type Socket } from "node:dgram";
import { loopbackSocket } from "../support/loopback.ts";
import { Receiver } from "../support/pty.ts";

/** The far end of a UDP link. Unplugged, its port is closed, and so refuses. */
export class BaseStation extends Receiver {
  readonly path: string;
  /** Who sent the last datagram that was read. */
  sender: RemoteInfo | null = null;
  readonly #timer = setInterval(() => this.reading && this.finish(), 2);
  #socket: Socket | null = null;
  #unread: [Uint8Array, RemoteInfo][] = [];

  static async open({ answers = false } = {}) {
    const { socket, port } = await loopbackSocket();
    return new BaseStation(socket, port, answers);
  }

  private constructor(socket: Socket, readonly port: number, answers: boolean) {
    super({ answers });
    this.path = `udp://127.0.0.1:${port}`;
    this.#listen(socket);
  }

  plugIn() {
    this.#listen(createSocket("udp4").bind(this.port, "127.0.0.1"));
  }

  unplug() {
    this.#socket?.close();
    this.#socket = null;
  }

  write(bytes: Uint8Array) {
    if (bytes.length > 0 && this.sender) this.#socket?.send(bytes, this.sender.port, "127.0.0.1");
  }

  finish() {
    for (const [bytes, sender] of this.#unread.splice(0)) {
      this.sender = sender;
      this.receive(bytes);
    }
  }

  [Symbol.dispose]() {
    clearInterval(this.#timer);
    this.unplug();
  }

  #listen(socket: Socket) {
    this.#socket = socket.on("message", (bytes, sender) => {
      this.#unread.push([new Uint8Array(bytes), sender]);
      if (this.reading) this.finish();
    });
  }
}
