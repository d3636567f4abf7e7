import assert from "node:assert/strict";
import { readLog } from "../../src/league/log_reader.ts";
import type { Datagram } from "../../src/league/messages.ts";
import { decodeReferee } from "../../src/league/referee.ts";
import { jsonLines, scratchFolder, task } from "../support/cli.ts";
import { dataPath, dataTest } from "../support/data.ts";
import { addressFlags, broadcast, freePorts } from "../support/loopback.ts";
import { FarEnd, isAllStop, isMoving } from "../support/pty.ts";
import { journalIn, Running } from "./live.ts";

/** A free kick by TIGERs, the play that follows it, and a second of the HALT that ends it. */
const CLIP = { from: 1700001111, to: 1700001116.5 };

async function clipOf(log: string) {
  const clip: Datagram[] = [];
  for await (const batch of readLog(log)) {
    clip.push(...batch.filter(({ received }) => received > CLIP.from && received < CLIP.to));
  }
  return clip;
}

dataTest("a real free kick over UDP is countered on the serial line, up to the HALT", async () => {
  const log = dataPath("real-matches/tigers-robocin.log.gz");
  using models = scratchFolder();
  jsonLines(await task("learn", log, "--opponent=tigers", "--out", models.file("t"), "--json"));
  const clip = await clipOf(log);
  const halt = clip.findIndex(({ stream, bytes }) =>
    stream === "referee" && decodeReferee(bytes).command.kind === "halt"
  );

  async function play(flags: string[]) {
    using scratch = scratchFolder();
    using line = new FarEnd();
    const ports = await freePorts();
    await using field = new Running([
      ...["field", "--team", "RobôCIn", "--port", line.path, "--no-dashboard", "--json"],
      ...[...addressFlags(ports), ...flags],
    ], scratch.path);
    await field.says(/vision is silent/);
    assert.ok(line.frames.every(isAllStop));
    await broadcast(clip.slice(0, halt), ports);
    const beforeHalt = line.frames.slice();
    await broadcast(clip.slice(halt), ports);
    const [summary] = jsonLines(await field.end());
    const stopped = line.frames.findLastIndex(isMoving) + 1;
    const ticks = journalIn(scratch.path);
    const lastMotion = ticks.findLastIndex(({ permit }) => permit !== "halt");
    assert.ok(beforeHalt.slice(-100).some(isMoving), "the robots were moving before the HALT");
    assert.ok(line.frames.slice(stopped).every(isAllStop));
    assert.ok(
      line.frames[stopped].arrived < ticks[lastMotion].time + (CLIP.to - clip[halt].received),
      "they stopped while vision and referee were still heard",
    );
    return { summary, ticks, frames: beforeHalt, stderr: field.stderr };
  }

  const informed = await play(["--model", models.path]);
  const blind = await play([]);
  assert.match(informed.stderr, /Playing TIGERs Mannheim with the model/);
  assert.equal(informed.summary.counters, 1);

  // Two live runs never agree exactly, so compare each robot's mean command up to the kick.
  const meanCommands = ({ ticks, frames }: typeof blind) => {
    const times = ticks.filter(({ forecast }) => forecast?.start).map(({ time }) => time);
    const commands = frames.filter(({ arrived }) => arrived > times[0] && arrived < times[0] + 0.7)
      .flatMap((frame) => frame.commands);
    return Map.groupBy(commands, ({ id }) => id).entries().toArray().sort(([a], [b]) => a - b)
      .flatMap(([, own]) =>
        (["forward", "left"] as const)
          .map((axis) => own.reduce((sum, command) => sum + command[axis], 0) / own.length)
      );
  };
  const [a, b] = [informed, blind].map(meanCommands);
  const difference = Math.max(...a.map((speed, index) => Math.abs(speed - b[index])));
  assert.ok(difference > 0.1, `the mean commands differ by only ${difference} m/s`);
});
