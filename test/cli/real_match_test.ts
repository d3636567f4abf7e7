import assert from "node:assert/strict";
import { isStop } from "../../firmware-protocol/values.ts";
import { STALE_AFTER } from "../../hardware/gate.ts";
import { readLog } from "../../src/league/logs/log_reader.ts";
import { writeLog } from "../../src/league/logs/log_writer.ts";
import type { Datagram } from "../../src/league/messages.ts";
import { decodeReferee } from "../../src/league/packets/referee.ts";
import type { Tick } from "../../src/runtime/pipeline.ts";
import { jsonLines, scratchFolder, task } from "../support/cli.ts";
import { dataPath, dataTest } from "../support/data.ts";
import { addressFlags, broadcast, freePorts } from "../support/loopback.ts";
import { FarEnd, isAllStop, isMoving, type SeenFrame } from "../support/pty.ts";
import { journalIn, recorded, replayed, Running } from "./live.ts";

const TEAM = "RobôCIn";
/** A free kick by TIGERs, the play that follows it, and the HALT that ends it. */
const CLIP = { from: 1700000583, to: 1700000591 };
/** m/s: what the wire's rounding can explain, and a clear difference. */
const ALIKE = 0.02;
const UNLIKE = 0.1;
const MOST_RUNS = 3;

async function clipOf(log: string) {
  const clip: Datagram[] = [];
  for await (const batch of readLog(log)) {
    clip.push(...batch.filter(({ received }) => received > CLIP.from && received < CLIP.to));
  }
  return clip;
}

function isHalt({ stream, bytes }: Datagram) {
  return stream === "referee" && decodeReferee(bytes).command.kind === "halt";
}

/** How far a frame on the wire is from the nearest of these ticks' plans, in m/s. */
function gap(frame: SeenFrame, ticks: Tick[]) {
  const moving = frame.commands.filter((command) => !isStop(command));
  return Math.min(...ticks.map(({ plan }) =>
    Math.max(...moving.map(({ id, forward, left }) => {
      const planned = plan.commands.find((command) => command.id === id);
      return planned ? Math.hypot(forward - planned.forward, left - planned.left) : Infinity;
    }))
  ));
}

async function assertCountered(clip: readonly Datagram[], models: string, folder: string) {
  using line = new FarEnd();
  const ports = await freePorts();
  await using field = new Running([
    ...["field", "--team", TEAM, "--port", line.path, "--model", models],
    ...["--no-dashboard", "--json", ...addressFlags(ports)],
  ], folder);
  await field.says(/vision is silent/);
  assert.ok(line.frames.every(isAllStop));
  await broadcast(clip, ports);
  assert.equal(jsonLines(await field.end())[0].counters, 1);
  assert.match(field.stderr, /Playing TIGERs Mannheim with the model/);
  line.finish();

  // Two live runs never get their packets at the same moments, so both runs that the wire is
  // compared with are fed this one's recording.
  const [recording] = recorded(folder, ".log");
  const informed = await replayed(recording, TEAM, models);
  const blind = await replayed(recording, TEAM, null);
  const moving = line.frames.filter(isMoving);
  assert.ok(moving.some((frame) => gap(frame, informed) < ALIKE && gap(frame, blind) > UNLIKE));

  // The robots drive up to the HALT, and from then on stand, with vision and referee still heard.
  const heard = (await Array.fromAsync(readLog(recording))).flat();
  const halt = heard.find(isHalt)!.received;
  const before = informed.filter(({ world }) => world.time < halt);
  const lastDriven = gap(moving.at(-1)!, before.slice(-50));
  assert.ok(lastDriven < ALIKE, "the last motion was planned shortly before the HALT");
  assert.ok(line.frames.slice(line.frames.lastIndexOf(moving.at(-1)!) + 1).some(isAllStop));

  // Without the HALT's packets they would have driven on, on plans that never reached the wire.
  await writeLog(recording, heard.filter((datagram) => !isHalt(datagram)));
  const unhalted = (await replayed(recording, TEAM, models)).filter(({ world }) =>
    world.time > halt
  );
  assert.ok(unhalted.some(({ plan }) => plan.permit !== "halt" && !plan.commands.every(isStop)));
  assert.ok(informed.slice(before.length).every(({ plan }) => plan.permit === "halt"));
}

/** Whether the machine held up the match for so long that the gate had to stop the robots. */
function wasStarved(folder: string) {
  const times = journalIn(folder).filter(({ permit }) => permit !== "halt").map(({ time }) => time);
  return times.slice(1).some((time, index) => time - times[index] > STALE_AFTER.plan);
}

dataTest("a real free kick over UDP is countered on the serial line, up to the HALT", async () => {
  const log = dataPath("real-matches/tigers-robocin.log.gz");
  using models = scratchFolder();
  jsonLines(await task("learn", log, "--opponent=tigers", "--out", models.file("t"), "--json"));
  const clip = await clipOf(log);

  // The kick is over in a second, so a run in which the journal shows a stall may miss it.
  for (let run = 1;; run++) {
    using scratch = scratchFolder();
    try {
      return await assertCountered(clip, models.path, scratch.path);
    } catch (error) {
      if (run === MOST_RUNS || !wasStarved(scratch.path)) throw error;
      console.warn("The machine stalled the match, so it is played again.");
    }
  }
});
