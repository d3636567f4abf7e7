/** What the advisor sends. `src/league/proto/advice.proto` is the schema of both formats. */
import { type Point, pointOf, rounded } from "../../core/point.ts";
import { writeAdvice } from "../../league/generated/advice.ts";
import { writePacket } from "../../league/packets/wire.ts";
import type { Cover } from "../../team/policy.ts";
import { type ForecastMessage, forecastMessage, idleMessage } from "../forecast_message.ts";
import type { Tick } from "../pipeline.ts";

export interface AdviceMessage extends ForecastMessage {
  /** When the opponent struck the ball that is on its way. The forecast may be of the next kick. */
  readonly struck: number | null;
  readonly counter: readonly (Omit<Cover, "point"> & {
    readonly point: Point;
    /** Where the robot is now, and where it faces. */
    readonly position: Point;
    readonly heading: number;
  })[];
}

export function adviceMessage({ world, colour, forecast, inFlight, counter }: Tick): AdviceMessage {
  return {
    ...forecast ? forecastMessage(forecast) : idleMessage(world.time),
    struck: inFlight ? rounded(inFlight.kick) : null,
    counter: counter.map(({ robot, point, by, job, receiver }) => {
      const { position, heading } = world.robots[colour!].find(({ id }) => id === robot)!;
      return {
        robot,
        point: pointOf(point),
        by: rounded(by),
        job,
        receiver,
        position: pointOf(position),
        heading: rounded(heading),
      };
    }),
  };
}

export const ADVICE_ENCODERS = {
  json: (message: AdviceMessage): string => JSON.stringify(message),
  protobuf: (message: AdviceMessage): Uint8Array =>
    writePacket(writeAdvice, {
      ...message,
      reception: message.reception ?? [],
      spot: message.spot ?? [],
    }),
};
