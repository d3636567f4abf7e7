import { createSocket } from "node:dgram";
import { lookup } from "node:dns/promises";
import { Refusal } from "../core/refusal.ts";
import type { Forecast } from "../forecast/forecast.ts";
import type { Address } from "../league/address.ts";
import { forecastMessage } from "./forecast_message.ts";

/** Sends each forecast to a team's own software, as one JSON datagram. */
export interface Advisor {
  send(forecast: Forecast): void;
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
  return {
    send(forecast: Forecast): void {
      // Sends that overlap can leave in reverse order.
      if (sending) return;
      sending = true;
      socket.send(JSON.stringify(forecastMessage(forecast)), port, address, () => sending = false);
    },
    close: () => void socket.close(),
  };
}
