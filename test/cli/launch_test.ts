/** Which of the processes above ours count as wrappers, whose death ends it. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT, run, scratchFolder } from "../support/cli.ts";

const PROBE = `import { inspectLaunch } from "${join(ROOT, "src/cli/process/launch.ts")}";
const { wrappers, outlivesTerminal } = inspectLaunch();
const names = wrappers.map(({ id }) => Deno.readTextFileSync("/proc/" + id + "/comm").trim());
console.log([...names, ...outlivesTerminal ? ["no hang-up"] : []].join());`;

Deno.test("a script and `deno task` are wrappers, unless they set the process loose", async () => {
  using scratch = scratchFolder();
  await Deno.writeTextFile(scratch.file("probe.js"), PROBE);
  // In the project's own folder, because `deno task` treats signals otherwise where npm is in use.
  const task = '$0 task -q --eval "deno run -A $1"';
  const scripts = {
    [`${task}; :`]: "deno,bash",
    [`${task} >$1.out & wait; cat $1.out`]: "deno",
    [`nohup ${task} & wait`]: "deno,no hang-up",
    ["trap '' HUP; setsid -w $0 run -A $1; :"]: "no hang-up",
  };
  for (const [script, expected] of Object.entries(scripts)) {
    const args = ["-c", script, Deno.execPath(), scratch.file("probe.js")];
    const { code, stdout, stderr } = await run("bash", { args, cwd: ROOT, stdin: "null" });
    assert.equal(code, 0, stderr);
    assert.equal(stdout.trim(), expected, script);
  }
});

Deno.test("a task whose `deno task` died before our code loaded ends at once", async () => {
  // With a shell as its parent, it is as if that shell had adopted it.
  const args = ["-c", "$0 run -A src/cli/main.ts dongle; :", Deno.execPath()];
  const signal = AbortSignal.timeout(30_000);
  const { code } = await run("bash", { args, cwd: ROOT, env: { FORESTALL_TASK: "1" }, signal });
  assert.equal(code, 0);
});
