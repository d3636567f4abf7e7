/** One TCP connection to the game controller's team port. Each message gets one reply. */
import { Buffer } from "node:buffer";
import type { KeyObject } from "node:crypto";
import { connect, type Socket } from "node:net";
import type { Address } from "../address.ts";
import {
  type ControllerReply,
  encodeTeamMessage,
  firstReply,
  type Registration,
  type TeamRequest,
} from "./team_messages.ts";

// Format
export const DEFAULT_TEAM_PORT = 10008;

// Tuning
/** For the connection with its greeting, and for each reply. */
const PATIENCE_MILLISECONDS = 3000;

const CAUSES: Readonly<Record<string, string>> = {
  ECONNREFUSED: "nothing listens there",
  ECONNRESET: "it hung up",
  EPIPE: "it hung up",
  ENOTFOUND: "there is no such host",
  EAI_AGAIN: "its name cannot be looked up",
  EHOSTUNREACH: "there is no route to it",
  ENETUNREACH: "there is no route to it",
};

/** A method that fails throws its cause in a few words, and the connection is then of no use. */
export class TeamConnection implements Disposable {
  readonly #socket: Socket;
  readonly #chunks: AsyncIterator<Uint8Array>;
  readonly #key: KeyObject | null;
  #unread: Uint8Array = new Uint8Array();
  #token: string | null = null;

  /** `key` signs our messages, for a controller that holds its public half. */
  constructor({ host, port }: Address, key: KeyObject | null) {
    // Errors reach the reader of the chunks, even those that came while nobody was reading.
    this.#socket = connect({ host, port, family: 4, noDelay: true }).on("error", () => {});
    this.#chunks = this.#socket[Symbol.asyncIterator]();
    this.#key = key;
  }

  /** Returns the controller's reason if it refuses us, and otherwise null. */
  async register(registration: Registration): Promise<string | null> {
    return await this.#hear() ?? await this.ask(registration);
  }

  /** Likewise. */
  ask(message: Registration | TeamRequest): Promise<string | null> {
    const signer = this.#key && this.#token ? { key: this.#key, token: this.#token } : null;
    this.#socket.write(encodeTeamMessage(message, signer));
    return this.#hear();
  }

  [Symbol.dispose](): void {
    this.#socket.destroy();
  }

  async #hear(): Promise<string | null> {
    const giveUp = (): unknown => this.#socket.destroy(new Error("it does not answer"));
    const timer = setTimeout(giveUp, PATIENCE_MILLISECONDS);
    try {
      const { refusal, token } = await this.#nextReply();
      this.#token = token;
      return refusal;
    } catch (error) {
      const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""];
      throw cause === undefined ? error : new Error(cause);
    } finally {
      clearTimeout(timer);
    }
  }

  async #nextReply(): Promise<ControllerReply> {
    while (true) {
      let first;
      try {
        first = firstReply(this.#unread);
      } catch {
        throw new Error("its answer is not a game controller's");
      }
      if (first !== null) {
        this.#unread = this.#unread.subarray(first.size);
        return first.reply;
      }
      const { done, value } = await this.#chunks.next();
      if (done) throw new Error("it hung up");
      this.#unread = Buffer.concat([this.#unread, value]);
    }
  }
}
