import { createSocket } from "node:dgram";
import { lookup } from "node:dns/promises";
import { Refusal } from "../core/refusal.ts";
import type { Forecast } from "../forecast/forecast.ts";
import type { Address } from "../league/address.ts";
import { forecastMessage, idleMessage } from "./forecast_message.ts";

// Format
/** Messages a second with nothing to forecast, by which a listener knows that we are alive. */
const IDLE_RATE = 10;

/** Sends each forecast to a team's own software, as one JSON datagram. */
export interface Advisor {
  /** Call it every tick. */
  send(time: number, forecast: Forecast | null): void;
  close(): void;
}

export async function openAdvisor({ host, port }: Address): Promise<Advisor> {
  const { address } = await lookup(host, { family: 4 }).catch(() => {
    throw new Refusal(`The host "${host}" is not known; give --advise an IP address.`);
  });
  const socket = createSocket("udp4");
  // The listener may start later or restart, and the next forecast replaces a lost one.
  socket.on("error", () => {});
  let sending = false;
  /** Null after a forecast, so that its end is told at once. */
  let idleBeat: number | null = null;
  return {
    send(time: number, forecast: Forecast | null): void {
      const beat = forecast ? null : Math.floor(time * IDLE_RATE);
      // Sends that overlap can leave in reverse order.
      if (sending || (beat !== null && beat === idleBeat)) return;
      sending = true;
      idleBeat = beat;
      const message = forecast ? forecastMessage(forecast) : idleMessage(time);
      socket.send(JSON.stringify(message), port, address, () => sending = false);
    },
    close: () => void socket.close(),
  };
}
