/** What goes wrong with a venue's vision and referee, done to their packets on the way to us. */
import type { Datagram, DetectionFrame, RefereePacket } from "../league/messages.ts";
import { decodeReferee, encodeReferee } from "../league/packets/referee.ts";
import { decodeVision, encodeVision } from "../league/packets/vision.ts";

type CameraFault =
  /** Held up in the network, or with `stamped` in the vision program, where its times show it. */
  | { readonly kind: "lateVision"; readonly delay: number; readonly stamped?: boolean }
  | { readonly kind: "deadCamera" }
  | { readonly kind: "hiddenBall" }
  | { readonly kind: "cameraClock"; readonly offset: number };

/** It repeats the first controller, except for what it `says`. */
interface SecondController {
  readonly kind: "secondController";
  readonly says: Partial<RefereePacket>;
}

/** It lasts `from` and `until` so many seconds after the start. No `camera` means every camera. */
export type PacketFault =
  & ((CameraFault & { readonly camera?: number }) | SecondController)
  & { readonly from?: number; readonly until?: number };

// Tuning
const SECOND_SOURCE = "forestall-emulator-2";

/** Null for a frame that is never sent. */
function spoilFrame(frame: DetectionFrame, fault: CameraFault): DetectionFrame | null {
  switch (fault.kind) {
    case "lateVision":
      return fault.stamped ? { ...frame, sent: frame.sent + fault.delay } : frame;
    case "deadCamera":
      return null;
    case "hiddenBall":
      return { ...frame, balls: [] };
    case "cameraClock":
      return { ...frame, captured: frame.captured + fault.offset, sent: frame.sent + fault.offset };
  }
}

function spoilVision(datagram: Datagram, faults: readonly PacketFault[]): Datagram[] {
  let { detection, geometry } = decodeVision(datagram.bytes);
  let { received } = datagram;
  for (const fault of faults) {
    if (fault.kind === "secondController" || detection === null) continue;
    if ((fault.camera ?? detection.camera) !== detection.camera) continue;
    if (fault.kind === "lateVision") received += fault.delay;
    detection = spoilFrame(detection, fault);
  }
  if (detection === null && geometry === null) return [];
  return [{ ...datagram, received, bytes: encodeVision({ detection, geometry }) }];
}

function spoilReferee(datagram: Datagram, faults: readonly PacketFault[]): Datagram[] {
  const others = faults.filter((fault) => fault.kind === "secondController").map(({ says }) => {
    const packet = { ...decodeReferee(datagram.bytes), source: SECOND_SOURCE, ...says };
    return { ...datagram, bytes: encodeReferee(packet) };
  });
  return [datagram, ...others];
}

export class PacketFaults {
  readonly #faults: Set<PacketFault>;
  readonly #start: number;
  /** In order of arrival. */
  #underway: Datagram[] = [];

  constructor(faults: readonly PacketFault[], start: number) {
    this.#faults = new Set(faults);
    this.#start = start;
  }

  add(fault: PacketFault): void {
    this.#faults.add(fault);
  }

  delete(fault: PacketFault): void {
    this.#faults.delete(fault);
  }

  /** Takes the packets that would have arrived by `now`, and returns those that do. */
  pass(sent: Datagram[], now: number): Datagram[] {
    if (this.#faults.size === 0 && this.#underway.length === 0) return sent;
    const time = now - this.#start;
    const active = [...this.#faults].filter(({ from = 0, until = Infinity }) =>
      time >= from && time < until
    );
    const spoiled = active.length === 0
      ? sent
      : sent.flatMap((datagram) =>
        (datagram.stream === "vision" ? spoilVision : spoilReferee)(datagram, active)
      );
    const all = [...this.#underway, ...spoiled].sort((a, b) => a.received - b.received);
    this.#underway = all.filter(({ received }) => received > now);
    return all.filter(({ received }) => received <= now);
  }
}
