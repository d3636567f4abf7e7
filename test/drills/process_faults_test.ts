/** The real process, robots at full speed, and faults in the process itself. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { readLog } from "../../src/league/logs/log_reader.ts";
import { scratchFolder } from "../support/cli.ts";
import { isAllStop, isMoving } from "../support/pty.ts";
import { until } from "../support/until.ts";
import { POLICY, startDrill } from "./drill.ts";
import { FieldProcess } from "./field_process.ts";

Deno.test("robots at full speed stop when the main thread fails", async (test) => {
  await using drill = await startDrill();
  const faults = [
    ["hang", "a policy hangs", /did not return within/],
    ["throw", "a policy throws", /thrown on purpose \(.*shuttle_policy\.ts:\d+\)/],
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

const ENDINGS = [
  ["SIGINT", "SIGINT", null],
  ["SIGTERM while a policy hangs", "SIGTERM", "hang"],
  ["SIGHUP", "SIGHUP", null],
  ["SIGQUIT", "SIGQUIT", null],
  ["kill -9 of `deno task`", "SIGKILL", null],
] as const;

for (const [name, signal, fault] of ENDINGS) {
  Deno.test(`${name} sends stops before exit, and leaves the recording whole`, async () => {
    using scratch = scratchFolder();
    const start = { asTask: signal === "SIGKILL" };
    await using drill = await startDrill({ flags: ["--recordings", scratch.path], start });
    const { field, line, venue } = drill;
    const seenAt = venue.seenAt;
    await drill.carriesOn();
    if (fault) {
      drill.breakPolicy(fault);
      await drill.stopped();
    }
    field.child.kill(signal);
    // The pipes close only when every process that holds them has ended.
    await until(() => field.child.stdout!.closed, "the end of the process");
    line.finish();
    assert.ok(line.frames.slice(-3).every(isAllStop));
    assert.ok(JSON.parse(field.stdout).framesSent >= line.frames.length);

    const folder = scratch.path;
    const log = [...Deno.readDirSync(folder)].find(({ name }) => name.endsWith(".log"))!;
    const batches = await Array.fromAsync(
      readLog(join(folder, log.name), { onWarning: assert.fail }),
    );
    assert.ok(batches.flat().at(-1)!.received > seenAt);
  });
}

Deno.test("the operator's stop outlasts kill -9 and a restart from another folder", async (test) => {
  using state = scratchFolder();
  const start = { state: state.path };
  const flags = ["--no-record", "--no-learn"];
  await using drill = await startDrill({ flags, start });
  const { line, venue, field } = drill;
  await drill.press("stop");
  await drill.stopped();
  field.child.kill("SIGKILL");
  await field.exited;
  line.finish();

  const from = line.frames.length;
  await using again = new FieldProcess(venue, line.path, [...flags, "--policy", POLICY], start);
  await again.whileRunning(until(() => /Playing without one/.test(again.stderr)));
  const ready = line.frames.length;
  await until(() => line.frames.length > ready + 50);
  assert.ok(line.frames.slice(from).every(isAllStop));
  await fetch(await again.dashboardUrl() + "release", { method: "POST" });
  await again.whileRunning(line.next(isMoving));

  await test.step("and Ctrl-C ends that run when its main thread is stuck for good", async () => {
    Deno.writeTextFileSync(join(again.folder, "timer"), "");
    const broken = line.frames.length;
    const stands = () =>
      line.frames.length > broken + 50 && line.frames.slice(-50).every(isAllStop);
    await until(stands, "lasting stops");
    again.child.kill("SIGINT");
    await until(() => again.child.stdout!.closed, "the end of the process");
    assert.match(again.stderr, /ended by force/);
  });
});
