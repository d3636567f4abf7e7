import assert from "node:assert/strict";
import { writeLog } from "../../src/league/logs/log_writer.ts";
import { assertNear } from "../support/assert.ts";
import { assertRefused, jsonLines, scratchFolder, task } from "../support/cli.ts";
import { KICKER, MatchStage, RECEIVER, refereePacket } from "../support/match_stage.ts";

Deno.test("a kick's tracks are in vision's frame, and only text is guarded", async (t) => {
  using scratch = scratchFolder();
  const stage = new MatchStage();
  // Yellow then attacks -x, so that its attack frame is turned.
  stage.referee = refereePacket({
    blueOnPositiveHalf: false,
    yellow: { ...stage.referee.yellow, name: "-RobôCIn" },
  });
  stage.lineUp("yellow", KICKER);
  stage.await("yellow", RECEIVER);
  stage.command("forceStart");
  stage.run(1);
  stage.kick();
  stage.run(2);
  const log = scratch.file("a.log");
  await writeLog(log, stage.datagrams);
  const [kick] = jsonLines(await task("episodes", log, "--all", "--json"));
  const rows = jsonLines(await task("episodes", log, "--all", "--tracks", "1", "--json"));

  await t.step("the ball leaves the spot, the way that the kicker faces", () => {
    const before = rows.filter(({ sinceKick }) => sinceKick < 0);
    const [ball, kicker, receiver] = ["ball", "kicker", "receiver"]
      .map((role) => before.findLast((row) => row.role === role));
    assertNear(Math.hypot(ball.x - kick.spot[0], ball.y - kick.spot[1]), 0, 0.05);
    assert.deepEqual([kicker.object, kicker.id, receiver.id], ["yellow", KICKER, RECEIVER]);
    const bearing = Math.atan2(receiver.y - ball.y, receiver.x - ball.x);
    const rolling = rows.find(({ object, sinceKick }) => object === "ball" && sinceKick > 0.2);
    assertNear(Math.cos(Math.atan2(rolling.vy, rolling.vx) - bearing), 1, 0.01);
    assertNear(Math.cos(kicker.heading - bearing), 1, 0.01);
    assertNear(rolling.time - rolling.sinceKick, kick.kick, 0.001);
  });

  await t.step("the CSV, asked for by time, holds the same", async () => {
    const { stdout } = await task("episodes", log, "--all", "--tracks", kick.kick.toFixed(0));
    const cell = (value: unknown) =>
      typeof value === "string" ? `"${value.replace(/^-/, "'-")}"` : value;
    assert.ok(rows.some(({ x }) => x < 0));
    assert.deepEqual(stdout.trimEnd().split("\n"), [
      Object.keys(rows[0]).join(),
      ...rows.map((row) => Object.values(row).map(cell).join()),
    ]);
  });

  await t.step("no kick gives a header alone, and a refusal nothing", async () => {
    assert.match((await task("episodes", log, "--csv")).stdout, /^team,start,.*\n$/);
    assertRefused(await task("episodes", log, "--all", "--tracks", "2"), /of the 1 kick listed/);
    assertRefused(await task("predict", log + "x", "--opponent=a", "--csv"), /does not exist/);
  });
});
