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
  await Deno.writeTextFile(scratch.file("deno.json"), '{"tasks":{"p":"deno run -A probe.js"}}');
  const scripts = {
    "$0 task -q p; :": "deno,sh",
    "$0 task -q p >out & wait; cat out": "deno",
    "nohup $0 task -q p & wait": "deno,no hang-up",
    "setsid -w $0 run -A probe.js; :": "",
  };
  for (const [script, expected] of Object.entries(scripts)) {
    const args = ["-c", script, Deno.execPath()];
    const { code, stdout, stderr } = await run("sh", { args, cwd: scratch.path, stdin: "null" });
    assert.equal(code, 0, stderr);
    assert.equal(stdout.trim(), expected, script);
  }
});
