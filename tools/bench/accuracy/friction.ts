/** The friction that is learned from the ball, with any stated figure taken out of the packets. */
import { join } from "node:path";
import type { BallModel } from "../../../src/game/ball_model.ts";
import { readLog } from "../../../src/league/logs/log_reader.ts";
import { decodeVision, encodeVision } from "../../../src/league/packets/vision.ts";
import { World } from "../../../src/world/world.ts";
import type { Row } from "../row.ts";

const LOGS = [
  "league-tools/grsim",
  "sumatra/sumatra-b1",
  "sumatra/sumatra-a1",
  "real-matches/tigers-robocin",
  "real-matches/zjunlict-robocin",
];

function inWords({ slideDeceleration, rollDeceleration }: BallModel): string {
  return `slides at ${slideDeceleration.toFixed(1)} and rolls at ${
    rollDeceleration.toFixed(2)
  } m/s²`;
}

async function rowOf(folder: string, log: string): Promise<Row> {
  const world = new World();
  let stated: BallModel | null = null;
  for await (const batch of readLog(join(folder, `${log}.log.gz`))) {
    for (const datagram of batch.filter(({ stream }) => stream === "vision")) {
      const { detection, geometry } = decodeVision(datagram.bytes);
      stated = geometry?.ballModel ?? stated;
      const bytes = geometry &&
        encodeVision({ detection, geometry: { ...geometry, ballModel: null } });
      world.ingest({ ...datagram, bytes: bytes ?? datagram.bytes });
    }
  }
  return {
    work: `The ball at the end of ${log}`,
    measured: inWords(world.history.ballModel),
    baseline: stated && `as its geometry states, ${inWords(stated)}`,
    target: null,
  };
}

export async function measure(): Promise<Row[]> {
  const folder = Deno.env.get("FORESTALL_TEST_DATA");
  const rows: Row[] = [];
  for (const log of folder ? LOGS : []) rows.push(await rowOf(folder!, log));
  return rows;
}
