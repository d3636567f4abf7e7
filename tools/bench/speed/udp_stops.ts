/** The stop times again, with a base station on loopback in place of the serial dongle. */
import type { Row } from "../row.ts";
import { stopRows } from "./stops.ts";

export function measure(): Promise<Row[]> {
  return stopRows({ udp: true });
}
