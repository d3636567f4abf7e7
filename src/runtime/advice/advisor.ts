import { createSocket } from "node:dgram";
import { lookup } from "node:dns/promises";
import type { Settings } from "../../config/config_file.ts";
import { DEFAULT_ADVICE_FORMAT } from "../../config/settings.ts";
import { Refusal } from "../../core/refusal.ts";
import { formatAddress, SIMULATED_VISION } from "../../league/address.ts";
import { addressesOf } from "../match_options.ts";
import { ADVICE_ENCODERS, type AdviceMessage } from "./advice_message.ts";

// Format
/** Messages a second with nothing to say, by which a listener knows that we are alive. */
export const IDLE_RATE = 10;

/** Sends each tick's forecast and advice to a team's own software, as one datagram. */
export interface Advisor {
  /** Why the last datagram could not leave, as a sentence. An absent listener is no fault. */
  readonly fault: string | null;
  /** Call it every tick. It drops a message that comes before the last call has settled. */
  send(message: AdviceMessage): Promise<void>;
  close(): void;
}

/** Null where the settings ask for no advice. */
export async function openAdvisor(settings: Settings): Promise<Advisor | null> {
  if (settings.advise === undefined) return null;
  const { host, port } = settings.advise, name = formatAddress(settings.advise);
  const streams = [...addressesOf({ source: "tracker" }), ...addressesOf(settings)];
  const [stream] = [...streams, ["vision", SIMULATED_VISION] as const]
    .find(([, address]) => formatAddress(address) === name) ?? [];
  if (stream) {
    throw new Refusal(`${name} carries ${stream} packets; give --advise another address.`);
  }
  const { address } = await lookup(host, { family: 4 }).catch(() => {
    throw new Refusal(`The host "${host}" is not known; give --advise an IP address.`);
  });
  const encode = ADVICE_ENCODERS[settings["advice-format"] ?? DEFAULT_ADVICE_FORMAT];
  const socket = createSocket("udp4");
  // The listener may start later or restart, and the next message replaces a lost one.
  socket.on("error", () => {});
  let fault: string | null = null;
  let sending = false;
  /** Null after a forecast or advice, so that its end is told at once. */
  let idleBeat: number | null = null;
  return {
    get fault(): string | null {
      return fault;
    },
    send(message: AdviceMessage): Promise<void> {
      const idle = message.spot === null && message.counter.length === 0;
      const beat = idle ? Math.floor(message.time * IDLE_RATE) : null;
      // Sends that overlap can leave in reverse order.
      if (sending || (idle && beat === idleBeat)) return Promise.resolve();
      const datagram = encode(message);
      sending = true;
      idleBeat = beat;
      return new Promise((settle) =>
        socket.send(datagram, port, address, (error) => {
          sending = false;
          fault = error
            ? `Advice cannot be sent to ${name}; check --advise and the network.`
            : null;
          settle();
        })
      );
    },
    close: () => void socket.close(),
  };
}
