/** Lets a team's own software drive the emulated robots, as it would those of a league simulator. */
import type { RobotSide } from "../../firmware-protocol/codec_types.ts";
import { causeOf } from "../core/names.ts";
import { decodeRobotControl } from "../league/packets/simulator.ts";

/** A datagram that it cannot obey moves no robot, and `onFault` gets a sentence. */
export function simulatorSide(onFault: (text: string) => void): RobotSide {
  return {
    hear(bytes) {
      try {
        return decodeRobotControl(bytes);
      } catch (error) {
        const cause = causeOf(error).replace(/\.$/, "");
        onFault(`A datagram at --robot-port was ignored (${cause}); send RobotControl messages.`);
        return [];
      }
    },
  };
}
