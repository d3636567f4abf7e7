/** The real process, robots at full speed, and faults in the process itself. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { readLog } from "../../src/league/logs/log_reader.ts";
import { isAllStop } from "../support/pty.ts";
import { until } from "../support/until.ts";
import { startDrill } from "./drill.ts";

Deno.test("robots at full speed stop when the main thread fails", async (test) => {
  await using drill = await startDrill();
  const faults = [
    ["hang", "a policy hangs", null],
    ["throw", "a policy throws", /thrown on purpose/],
    ["nan", "a policy returns NaN", /target|NaN|finite/],
  ] as const;
  for (const [fault, name, report] of faults) {
    await test.step(name, async () => {
      const told = drill.field.stderr.length;
      drill.breakPolicy(fault);
      await drill.stopped();
      if (report) await until(() => report.test(drill.field.stderr.slice(told)), `${report}`);
      drill.mendPolicy(fault);
      await drill.fullSpeed();
    });
  }

  await test.step("a HALT given during a hang binds from the moment that it ends", async () => {
    drill.breakPolicy("hang");
    await drill.stopped();
    await sleep(2000);
    drill.venue.referee.issue("halt");
    const from = drill.line.frames.length;
    drill.mendPolicy("hang");
    await until(() => drill.line.frames.length > from + 100);
    assert.ok(drill.line.frames.slice(from).every(isAllStop));
    drill.venue.referee.issue("forceStart");
    await drill.fullSpeed();
  });

  await test.step("an error that nothing catches ends the process, after stops", async () => {
    drill.breakPolicy("crash");
    const [code] = await drill.field.exited;
    drill.line.finish();
    assert.notEqual(code, 0);
    assert.ok(drill.line.frames.slice(-3).every(isAllStop));
  });
});

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const) {
  Deno.test(`${signal} sends stops before exit, and leaves the recording whole`, async () => {
    await using drill = await startDrill();
    const { field, line, venue } = drill;
    const seenAt = venue.seenAt;
    await drill.carriesOn();
    field.child.kill(signal);
    await field.exited;
    line.finish();
    assert.ok(line.frames.slice(-3).every(isAllStop));
    assert.ok(JSON.parse(field.stdout).framesSent >= line.frames.length);

    const folder = join(field.folder, "recordings");
    const log = [...Deno.readDirSync(folder)].find(({ name }) => name.endsWith(".log"))!;
    const batches = await Array.fromAsync(
      readLog(join(folder, log.name), { onWarning: assert.fail }),
    );
    assert.ok(batches.flat().at(-1)!.received > seenAt);
  });
}
