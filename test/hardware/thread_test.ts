import assert from "node:assert/strict";
import { join } from "node:path";
import { Mailbox } from "../../hardware/mailbox.ts";
import { startRadio } from "../../hardware/radio.ts";
import { FarEnd, isAllStop, isMoving } from "../support/pty.ts";
import { until } from "../support/until.ts";
import { driving, planAt, play, range, serialOptions } from "./plans.ts";

async function driveThenEnd(ending: string, clockJump = 0) {
  using line = new FarEnd();
  await using child = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", join(import.meta.dirname!, "driver.ts"), line.path, `${clockJump}`],
    stdin: "piped",
    stderr: "null",
  }).spawn();
  await until(() => line.frames.filter(isMoving).length > 10);
  await new Blob([ending]).stream().pipeTo(child.stdin);
  await child.status;
  line.finish();
  assert.ok(line.frames.slice(-3).every(isAllStop));
}

for (const ending of ["exit", "throw", "reject"]) {
  Deno.test(`stops go out when the process ends without closing: ${ending}`, async () => {
    await driveThenEnd(ending);
  });
}

Deno.test("the two threads agree on the time after the system clock has jumped", async () => {
  for (const jump of [3600, -3600]) await driveThenEnd("exit", jump);
});

/** Starts a radio whose codec, from a file, runs `mischief` whenever robot 0 moves. */
function radioWith(line: FarEnd, mischief: string) {
  const codec = `${line.path}.ts`;
  const inner = new URL("../../firmware-protocol/forestall.ts", import.meta.url);
  Deno.writeTextFileSync(
    codec,
    `import { forestallCodec } from "${inner}";
    export default (options) => {
      const codec = forestallCodec(options);
      return { ...codec, encode(commands, context) {
        if (commands[0].forward > 0) ${mischief};
        return codec.encode(commands, context);
      } };
    };`,
  );
  return startRadio(serialOptions(line.path, { codec }));
}

Deno.test("a codec that throws from its own timer ends the radio with stops", async () => {
  using line = new FarEnd();
  const radio = await radioWith(line, `setTimeout(() => { throw new Error("timer trouble"); })`);
  await using _playing = play(radio);
  await until(() => !radio.status().connected);
  line.finish();
  assert.match(radio.status().fault!, /timer trouble/);
  assert.ok(isAllStop(line.frames.at(-1)!));
});

Deno.test("a codec that blocks the radio thread from its own timer is reported", async () => {
  using line = new FarEnd();
  const block = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2000)";
  const radio = await radioWith(line, `setTimeout(() => ${block})`);
  await using _playing = play(radio);
  await until(() => radio.status().fault?.includes("blocked"));
});

Deno.test("the mailbox hands plans over whole, and keeps the newest when it overflows", () => {
  const sender = new Mailbox();
  const receiver = new Mailbox(sender.memory);
  const plan = planAt(5, { visionReceived: null, commands: [driving(2, 4, { chip: true })] });
  sender.post(plan, 5);
  assert.deepEqual([receiver.take(), receiver.take()], [plan, null]);
  for (const tick of range(1000)) sender.post(planAt(tick), tick);
  const taken = range(100).flatMap(() => receiver.take()?.decided ?? []);
  assert.deepEqual(taken, range(1000).slice(-taken.length));
});
