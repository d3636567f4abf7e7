/** A game controller's team port. It reads and writes the wire by hand, apart from our own code. */
import { type KeyObject, verify } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { PbfReader, PbfWriter } from "pbf";
import { LOOPBACK } from "../../src/league/address.ts";

/** By field number. */
type Fields = Record<number, number | Uint8Array>;

function read(bytes: Uint8Array): Fields {
  const reader = new PbfReader(bytes);
  const fields: Fields = {};
  while (reader.pos < bytes.length) {
    const key = reader.readVarint();
    fields[key >> 3] = (key & 7) === 0 ? reader.readVarint() : reader.readBytes();
  }
  return fields;
}

function write(fields: Fields): Uint8Array {
  const writer = new PbfWriter();
  for (const [number, value] of Object.entries(fields)) {
    if (typeof value === "number") writer.writeVarintField(+number, value);
    else writer.writeBytesField(+number, value);
  }
  return writer.finish();
}

const bytesOf = (text: string) => new TextEncoder().encode(text);
const textOf = (bytes: unknown) => new TextDecoder().decode(bytes as Uint8Array);

export class MockController {
  /** Each message that it accepted, in words. */
  readonly accepted: string[] = [];
  key: KeyObject | null = null;
  /** Its reason for refusing whatever comes next. */
  refusal: string | null = null;
  /** Sent in place of its greeting. */
  babble: Uint8Array | null = null;
  readonly #sockets = new Set<Socket>();
  readonly #server = createServer((socket) => this.#serve(socket));

  static async open() {
    const controller = new MockController();
    await once(controller.#server.listen(0, LOOPBACK), "listening");
    return controller;
  }

  get address() {
    return { host: LOOPBACK, port: (this.#server.address() as AddressInfo).port };
  }

  hangUp() {
    for (const socket of this.#sockets) socket.destroy();
  }

  async [Symbol.asyncDispose]() {
    this.hangUp();
    await new Promise((closed) => this.#server.close(closed));
  }

  #serve(socket: Socket) {
    this.#sockets.add(socket.on("error", () => {}));
    let token = "", registered = false;
    const reply = (refusal: string | null) => {
      token = crypto.randomUUID();
      const fields: Fields = refusal === null ? { 1: 1 } : { 1: 2, 2: bytesOf(refusal) };
      if (this.key || !registered) fields[3] = bytesOf(token);
      const message = write({ 1: write(fields) });
      // TCP may split a message anywhere.
      socket.write(Uint8Array.of(message.length, message[0]), () => socket.write(message.slice(1)));
    };
    if (this.babble) socket.write(this.babble);
    else reply(null);
    socket.on("data", (framed: Uint8Array) => {
      const message = read(new PbfReader(framed).readBytes());
      const refusal = this.#forgery(message, registered ? 1 : 2, token) ?? this.refusal;
      const words = !registered
        ? `${textOf(message[1])} as ${message[3]}`
        : message[5]
        ? "ping"
        : 2 in message
        ? `keeper ${message[2]}`
        : `substitution ${message[4]}`;
      if (refusal === null) this.accepted.push(words);
      registered = true;
      reply(refusal);
    });
  }

  #forgery(message: Fields, field: number, token: string): string | null {
    if (this.key === null) return null;
    if (!(field in message)) return "Missing signature";
    const signature = read(message[field] as Uint8Array);
    const signed = write({ ...message, [field]: write({ 1: bytesOf(token), 2: bytesOf("") }) });
    const sound = verify("sha256", signed, this.key, signature[2] as Uint8Array);
    return sound && textOf(signature[1]) === token ? null : "Invalid signature";
  }
}
