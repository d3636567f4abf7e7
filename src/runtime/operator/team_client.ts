/** Asks the game controller for a substitution or another keeper. No tick ever waits for it. */
import { createPrivateKey, type KeyObject } from "node:crypto";
import { readFile } from "node:fs/promises";
import { type Clock, steadyClock } from "../../core/clock.ts";
import { causeOf } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import { type Address, formatAddress } from "../../league/address.ts";
import { DEFAULT_TEAM_PORT, TeamConnection } from "../../league/team_port/team_connection.ts";
import type { Registration, TeamRequest } from "../../league/team_port/team_messages.ts";

export interface TeamClientOptions {
  /** Null for the usual port of the controller that we follow. */
  readonly address: Address | null;
  readonly key: KeyObject | null;
}

/** Our place in the match, by the controller that we follow. */
export interface Seat extends Registration {
  /** Where its packets come from. */
  readonly host: string;
  /** Whether the game is stopped, which a change of keeper needs. */
  readonly stopped: boolean;
}

export type Wish = Exclude<TeamRequest, { ping: true }>;

// Tuning
/** Seconds between pings, which find a dead connection, and between tries to connect. */
const PING_PERIOD = 2;
const RETRY_PERIOD = 2;
/** Seconds for which a request is tried. By then someone has asked the referee by word of mouth. */
const REQUEST_LIFE = 15;

// Limits
const LONGEST_REASON = 200;

export async function readTeamKey(path: string): Promise<KeyObject> {
  const pem = await readFile(path, "utf8").catch((error) => {
    throw new Refusal(`Cannot read the team's key ${path} (${causeOf(error)}); check --team-key.`);
  });
  try {
    const key = createPrivateKey(pem);
    if (key.asymmetricKeyType === "rsa") return key;
  } catch {
    // Whatever is wrong with it, the remedy is the same.
  }
  throw new Refusal(`${path} is not an RSA private key in PEM with no password; check --team-key.`);
}

function wishInWords(wish: Wish): string {
  if ("keeper" in wish) return `robot ${wish.keeper} as keeper`;
  return wish.substitution ? "a substitution" : "no substitution";
}

function reasonInWords(reason: string): string {
  return `"${reason.slice(0, LONGEST_REASON)}"`;
}

/**
 * The controller lets each team connect once, and the team's own software may want that place. So
 * it connects at the first request, unless the settings give an address or a key.
 */
export class TeamClient {
  /** The latest news, as a sentence. Outside text in it is not yet escaped. */
  news = "Not connected; the first request connects.";
  /** Whether that news is of a failure or a refusal. */
  failed = false;
  /** Whether it should be connected. */
  wanted: boolean;
  readonly #options: TeamClientOptions;
  readonly #onNotice: (text: string) => void;
  readonly #clock: Clock;
  /** The newest of each kind, with the time from which it could have been sent. */
  readonly #wishes = new Map<string, { readonly wish: Wish; due: number }>();
  #link: { readonly connection: TeamConnection; readonly seat: Seat; where: string } | null = null;
  #exchange: Promise<void> | null = null;
  #restUntil = -Infinity;
  #lastFailure: string | null = null;
  #closed = false;

  constructor(options: TeamClientOptions, onNotice: (text: string) => void, clock = steadyClock) {
    this.#options = options;
    this.#onNotice = onNotice;
    this.#clock = clock;
    this.wanted = options.address !== null || options.key !== null;
    if (this.wanted) this.news = "Waiting for a game controller that names us.";
  }

  /** What has been asked for and not yet answered, in words. */
  get pending(): string[] {
    return [...this.#wishes.values()].map(({ wish }) => wishInWords(wish));
  }

  request(wish: Wish): void {
    this.#wishes.set(Object.keys(wish)[0]!, { wish, due: this.#clock() });
    this.wanted = true;
    this.#restUntil = -Infinity;
    this.#lastFailure = null;
  }

  /** Call it often. `seat` is null while no controller that names us is heard. */
  attend(seat: Seat | null): Promise<void> {
    if (this.#closed) return Promise.resolve();
    return this.#exchange ??= this.#step(seat).finally(() => this.#exchange = null);
  }

  close(): void {
    this.#closed = true;
    this.#hangUp();
  }

  async #step(seat: Seat | null): Promise<void> {
    const now = this.#clock();
    const due = this.#dueWish(seat, now);
    if (seat === null || !this.wanted) return;
    const registered = this.#link?.seat ?? seat;
    // The controller ties a connection to a colour, and the teams may swap colours at half-time.
    if (registered.colour !== seat.colour || registered.name !== seat.name) this.#hangUp();
    const link = this.#link;
    if (now < this.#restUntil && (link === null || due === null)) return;
    try {
      if (link === null) await this.#connect(seat);
      else if (due === null) await link.connection.ask({ ping: true });
      else await this.#deliver(link.connection, due);
      this.#restUntil = this.#clock() + PING_PERIOD;
    } catch (error) {
      const where = this.#link?.where;
      this.#hangUp();
      this.#restUntil = this.#clock() + RETRY_PERIOD;
      const news = error instanceof Refusal
        ? error.message
        : `The team port at ${where} cannot be used (${causeOf(error)}), and is tried again; ` +
          "check --team-port, or ask the referee.";
      if (news !== this.#lastFailure) this.#tell(news, true);
      this.#lastFailure = news;
    }
  }

  /** Gives up those that are too old. A keeper's time runs only in a stoppage. */
  #dueWish(seat: Seat | null, now: number): Wish | null {
    let first: Wish | null = null;
    for (const [kind, entry] of this.#wishes) {
      if (kind === "keeper" && seat?.stopped === false) entry.due = now;
      else if (now - entry.due < REQUEST_LIFE) first ??= entry.wish;
      else {
        this.#wishes.delete(kind);
        const wish = wishInWords(entry.wish);
        this.#tell(`The request for ${wish} did not reach the controller; ask the referee.`, true);
      }
    }
    return first;
  }

  async #connect(seat: Seat): Promise<void> {
    const { key, address: named } = this.#options;
    const address = named ?? { host: seat.host, port: DEFAULT_TEAM_PORT };
    const where = formatAddress(address);
    const connection = new TeamConnection(address, key);
    this.#link = { connection, seat, where };
    const refusal = await connection.register(seat);
    if (refusal !== null) {
      const remedy = /signature/i.test(refusal)
        ? "give --team-key with the private key that it holds for us"
        : "it is tried again, so ask the referee meanwhile";
      throw new Refusal(
        `The team port at ${where} refuses us (${reasonInWords(refusal)}); ${remedy}.`,
      );
    }
    this.#lastFailure = null;
    this.#tell(`Connected to the team port at ${where}, as ${seat.colour}.`, false);
  }

  async #deliver(connection: TeamConnection, wish: Wish): Promise<void> {
    const refusal = await connection.ask(wish);
    // A newer one may have taken its place meanwhile.
    for (const [kind, entry] of this.#wishes) if (entry.wish === wish) this.#wishes.delete(kind);
    const request = `the request for ${wishInWords(wish)}`;
    if (refusal === null) this.#tell(`The controller has taken ${request}.`, false);
    else this.#tell(`The controller refuses ${request} (${reasonInWords(refusal)}).`, true);
  }

  #tell(news: string, failed: boolean): void {
    if (this.#closed) return;
    this.news = news;
    this.failed = failed;
    this.#onNotice(news);
  }

  #hangUp(): void {
    this.#link?.connection[Symbol.dispose]();
    this.#link = null;
  }
}
