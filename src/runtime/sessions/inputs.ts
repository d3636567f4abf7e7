import { steadyClock } from "../../core/clock.ts";
import type { Address } from "../../league/address.ts";
import type { Datagram, Stream } from "../../league/messages.ts";
import { listen, type Listener, type ListenOptions } from "../../league/receiver.ts";

// Tuning
/** Seconds without a packet after which a stream is reported as silent. */
const SILENT_AFTER = 1;
/** Frames a second under which a camera is reported as slow. League cameras give 60 or more. */
export const SLOW_CAMERA = 45;

/** The sockets on which the league's streams arrive. */
export class Inputs {
  /** Packets that arrive before this is set are dropped. */
  onDatagram: (datagram: Datagram) => void = () => {};
  readonly #listeners = new Map<Stream, Listener>();
  readonly #heard = new Map<Stream, number>();
  readonly #opened = steadyClock();

  static async open(
    addresses: ReadonlyMap<Stream, Address>,
    manner: Pick<ListenOptions, "interfaceName" | "yields"> = {},
  ): Promise<Inputs> {
    const inputs = new Inputs();
    const onDatagram = (datagram: Datagram): void => {
      inputs.#heard.set(datagram.stream, datagram.received);
      inputs.onDatagram(datagram);
    };
    try {
      for (const [stream, address] of addresses) {
        const options = { stream, address, ...manner, clock: steadyClock, onDatagram };
        inputs.#listeners.set(stream, await listen(options));
      }
    } catch (error) {
      await inputs.close();
      throw error;
    }
    return inputs;
  }

  port(stream: Stream): number {
    return this.#listeners.get(stream)!.port;
  }

  /** Where we listen for a stream, in words. */
  describe(stream: Stream): string {
    return this.#listeners.get(stream)!.describe();
  }

  /** One line for each stream from which nothing comes, saying where we listen. */
  silences(now: number, unneeded: Stream | null = null): string[] {
    return [...this.#listeners.keys()]
      .filter((stream) => stream !== unneeded)
      .filter((stream) => now - (this.#heard.get(stream) ?? this.#opened) > SILENT_AFTER)
      .map((stream) => `${stream} is silent on ${this.describe(stream)}`);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#listeners.values()].map((listener) => listener.close()));
  }
}
