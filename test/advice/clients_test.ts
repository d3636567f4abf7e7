/** The example clients, built and run as the manual says. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { readAdvice } from "../../src/league/generated/advice.ts";
import { readPacket } from "../../src/league/packets/wire.ts";
import { Running } from "../cli/live.ts";
import { RECORDING, TEAM } from "../released/fixtures.ts";
import { jsonLines, ROOT, run, scratchFolder, task } from "../support/cli.ts";
import { loopbackSocket } from "../support/loopback.ts";
import { until } from "../support/until.ts";

function has(...commands: string[]) {
  const lacking = commands.filter((command) => spawnSync("sh", ["-c", command]).status !== 0);
  if (lacking.length > 0) console.warn(`Skipping a client, since this fails: ${lacking[0]}`);
  return lacking.length === 0;
}

const hasPython = has("python3 --version");
const hasCpp = has("c++ --version", "protoc --version", "pkg-config --exists protobuf");

async function startCpp(folder: string) {
  const page = Deno.readTextFileSync(join(ROOT, "docs/library.md"));
  const build = page.match(/^mkdir -p build$.*?-o build\/listener$/ms)![0];
  for (const name of ["src", "examples"]) Deno.symlinkSync(join(ROOT, name), join(folder, name));
  const { code, stderr } = await run("sh", { args: ["-ec", build], cwd: folder });
  assert.equal(code, 0, stderr);
  return new Running(["0"], folder, [join(folder, "build/listener")]);
}

async function portOf(program: Running, pattern = /Listening on port (\d+)/) {
  await program.says(pattern);
  return Number(pattern.exec(program.stdout + program.stderr)![1]);
}

function printed({ robot, job, point, by }) {
  const [x, y, time] = [...point, by].map((value) => value.toFixed(3));
  return `robot ${robot}: ${job} at ${x} ${y} by ${time}`;
}

/** Whether some robot has driven most of a metre, and ended on its point. */
function hasArrived(messages) {
  const gap = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);
  const byRobot = Map.groupBy(messages.flatMap(({ counter }) => counter), ({ robot }) => robot);
  return [...byRobot.values()].some((covers) =>
    covers.some(({ position, point }) =>
      gap(position, point) < 0.2 && gap(position, covers[0].position) > 0.7
    )
  );
}

Deno.test("the example clients", { ignore: !hasPython && !hasCpp }, async (test) => {
  using scratch = scratchFolder();
  await using cpp = hasCpp ? await startCpp(scratch.path) : null;
  const listeners = cpp ? [await portOf(cpp)] : [];
  // The advisor sends to one address, so this hands each datagram on to both.
  await using relay = await loopbackSocket();
  let messages = [], read = (bytes) => JSON.parse(String(bytes));
  relay.socket.on("message", (bytes) => {
    messages.push(read(bytes));
    for (const port of listeners) relay.socket.send(bytes, port, "127.0.0.1");
  });
  const flags = ["--advise", `127.0.0.1:${relay.port}`, "--no-dashboard", "--no-learn"];
  const cppPrintsOne = () =>
    until(() => {
      const lines = new Set(cpp!.stdout.split("\n").map((line) => line.split(",")[0]));
      return messages.some(({ counter }) => counter.some((cover) => lines.has(printed(cover))));
    });

  {
    await using field = new Running(["field", "--dry-run", "--robot-port", "0", ...flags], ROOT);
    const robots = await portOf(field, /simulator commands at 127.0.0.1:(\d+)/);
    await test.step({
      name: "Python moves a dry run's defender to its point",
      ignore: !hasPython,
      async fn() {
        const args = ["examples/advice/defender.py", "--listen", "0", "--robots", `${robots}`];
        await using python = new Running(args, ROOT, ["python3"]);
        listeners.push(await portOf(python));
        await until(() => hasArrived(messages));
        listeners.pop();
        assert.deepEqual(await python.end().then(({ code, stderr }) => [code, stderr]), [0, ""]);
      },
    });
    await test.step({ name: "C++ reads its JSON by the schema", ignore: !cpp, fn: cppPrintsOne });
    assert.equal((await field.end()).code, 0);
  }

  await test.step({
    name: "C++ reads a replay's protobuf",
    ignore: !cpp,
    async fn() {
      messages = [];
      read = (bytes) =>
        bytes[0] === "{".charCodeAt(0) ? { counter: [] } : readPacket(readAdvice, bytes);
      const replay = [RECORDING, "--team", TEAM, "--fast", "--json", "--advice-format", "protobuf"];
      assert.equal(jsonLines(await task("replay", ...replay, ...flags))[0].framesSent, 0);
      await cppPrintsOne();
      assert.equal(cpp!.stderr, "");
    },
  });
});
