/** The real process, robots at full speed, and faults in what the league sends. */
import assert from "node:assert/strict";
import { isStop } from "../../firmware-protocol/values.ts";
import { norm } from "../../src/core/vec.ts";
import { DEFAULT_ROBOT_LIMITS } from "../../src/game/robot.ts";
import { isMoving } from "../support/pty.ts";
import { until } from "../support/until.ts";
import { startDrill } from "./drill.ts";
import { TEAM } from "./venue.ts";

Deno.test("robots at full speed stop at each fault of vision and referee, and resume", async (test) => {
  await using drill = await startDrill();
  const { venue, line, field } = drill;

  await test.step("HALT", async () => {
    venue.referee.issue("halt");
    assert.equal((await drill.stopped()).commands.length, 16);
    venue.referee.issue("forceStart");
    await drill.fullSpeed();
  });

  await test.step("the operator's stop", async () => {
    await drill.press("stop");
    await drill.stopped();
    await drill.press("release");
    await drill.fullSpeed();
  });

  await test.step("vision falls silent", async () => {
    venue.cameraSilent = true;
    await drill.stopped();
    await until(() => /vision is silent/.test(field.stderr));
    venue.cameraSilent = false;
    await drill.fullSpeed();
  });

  await test.step("the referee falls silent", async () => {
    venue.referee.silent = true;
    await drill.stopped();
    venue.referee.silent = false;
    await drill.fullSpeed();
  });

  await test.step("vision loses one robot, and only that one stops", async () => {
    venue.hidden.add(4);
    await line.next((frame) =>
      frame.commands.filter((command) => command.id < 11 && isStop(command)).map(({ id }) => id)
        .join() === "4"
    );
    venue.hidden.clear();
    await line.next((frame) => frame.commands.some((c) => c.id === 4 && !isStop(c)));
  });

  await test.step("another field's referee says HALT, and is ignored", async () => {
    const stranger = venue.addController("Neighbours");
    await drill.carriesOn();
    stranger.silent = true;
  });

  await test.step("a second referee of our match says HALT, and is obeyed", async () => {
    const rival = venue.addController(TEAM);
    await drill.stopped();
    rival.issue("forceStart");
    await drill.fullSpeed();
    venue.referee.issue("halt");
    await drill.stopped();
    venue.referee.silent = true;
    await drill.fullSpeed();
    venue.referee.silent = false;
    venue.referee.issue("forceStart");
    rival.silent = true;
    await drill.carriesOn();
  });

  await test.step("absurd values at ten times the rate are absorbed, and HALT is obeyed", async () => {
    venue.flooded = true;
    await drill.carriesOn();
    venue.referee.issue("halt");
    await drill.stopped();
  });

  assert.ok(!isMoving(line.frames[0]!));
  const speeds = line.frames.flatMap((frame) => frame.commands.map((c) => norm(c.forward, c.left)));
  assert.ok(speeds.every((speed) => speed <= DEFAULT_ROBOT_LIMITS.speed + 1e-9));
});

Deno.test("with the referee's address pinned, a HALT from elsewhere is ignored", async () => {
  await using drill = await startDrill({
    flags: ["--referee-sender", "127.0.0.1"],
  });
  drill.venue.addController(TEAM);
  await drill.carriesOn();
  drill.venue.referee.issue("halt");
  await drill.stopped();
});
