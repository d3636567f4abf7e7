import assert from "node:assert/strict";
import { writeLog } from "../../src/league/logs/log_writer.ts";
import { EMULATED_TEAM } from "../../src/sim/arena.ts";
import { scriptedLog } from "../../src/sim/scripted_log.ts";
import { jsonLines, ROOT, run, scratchFolder } from "../support/cli.ts";
import { broadcast, freePorts, loopbackSocket } from "../support/loopback.ts";
import { Running } from "./live.ts";

const { datagrams } = scriptedLog({ seed: 4, playbookSeed: 4, kicks: 1, division: "B" });

Deno.test("at a venue with other addresses, the file alone moves the streams, and a silent port is named", async () => {
  using scratch = scratchFolder();
  await using unread = await loopbackSocket();
  const ports = await freePorts();
  await Deno.writeTextFile(
    scratch.file("venue.toml"),
    `team = "${EMULATED_TEAM}"
     advise = "127.0.0.1:${unread.port}"
     vision = "127.0.0.1:${ports.vision}"
     referee = "127.0.0.1:${ports.referee}"`,
  );
  await using field = new Running(
    ["field", "--config", "venue.toml", "--no-dashboard"],
    scratch.path,
  );
  await field.says(/Recording to/);
  const sendUntil = async (pattern: RegExp, vision: number) => {
    let waiting = true;
    const said = field.says(pattern).finally(() => waiting = false);
    const sending = async () => {
      while (waiting) await broadcast(datagrams.slice(0, 200), { ...ports, vision });
    };
    await Promise.all([said, sending()]);
  };
  // The status line shows our colour once the referee is heard, and then the first problem.
  await sendUntil(
    RegExp(`\\? (blue|yellow) \\| vision is silent on 127.0.0.1:${ports.vision} `),
    unread.port,
  );
  await sendUntil(/Playing without one/, ports.vision);
});

Deno.test("a dry run and a replay send nothing beyond loopback", async () => {
  using scratch = scratchFolder();
  const log = scratch.file("a.log");
  await writeLog(log, datagrams);
  const dryRun = ["field", "--dry-run", "--duration", "2"];
  for (const args of [dryRun, ["replay", log, "--team", EMULATED_TEAM, "--fast"]]) {
    // Deno lists each address that any thread binds or sends to, and here lets only loopback pass.
    const audit = scratch.file(`${args[0]}.jsonl`);
    const result = await run(Deno.execPath(), {
      args: [
        "run",
        "--no-prompt",
        "--allow-read",
        "--allow-net=127.0.0.1",
        "src/cli/main.ts",
        ...args,
        "--json",
      ],
      cwd: ROOT,
      env: { DENO_AUDIT_PERMISSIONS: audit },
    });
    assert.ok(jsonLines(result)[0].framesSent > 0);
    const hosts = jsonLines({ ...result, stdout: await Deno.readTextFile(audit) })
      .filter(({ permission }) => permission === "net").map(({ value }) => value.split(":")[0]);
    assert.deepEqual(new Set(hosts), new Set(["127.0.0.1"]));
  }
});
