/** A simulator's perfect vision, made as bad as a poor venue's. */
import type { Random } from "../../src/core/random.ts";
import { distance } from "../../src/core/vec.ts";
import type { Datagram } from "../../src/league/messages.ts";
import { decodeVision, encodeVision } from "../../src/league/packets/vision.ts";

export const DEGRADATION = {
  /** Metres from a robot's centre within which the ball is never seen. */
  hiddenWithin: 0.2,
  droppedFrames: 0.15,
  /** Seconds by which a frame may be stamped late. */
  jitter: 0.008,
};

export function* degraded(datagrams: Iterable<Datagram>, random: Random): Generator<Datagram> {
  for (const datagram of datagrams) {
    const packet = datagram.stream === "vision" ? decodeVision(datagram.bytes) : null;
    if (!packet?.detection) yield datagram;
    else if (random.next() >= DEGRADATION.droppedFrames) {
      const { balls, yellow, blue, captured, sent } = packet.detection;
      const robots = [...yellow, ...blue];
      const late = random.next() * DEGRADATION.jitter;
      const detection = {
        ...packet.detection,
        captured: captured + late,
        sent: sent + late,
        balls: balls.filter((ball) =>
          robots.every((robot) => distance(robot, ball) > DEGRADATION.hiddenWithin)
        ),
      };
      yield { ...datagram, bytes: encodeVision({ ...packet, detection }) };
    }
  }
}
