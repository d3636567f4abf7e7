/** The example clients, built and run as the manual says. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { readAdvice } from "../../src/league/generated/advice.ts";
import { decodeRobotControl } from "../../src/league/packets/simulator.ts";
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

function startPython(robots: number) {
  const args = ["examples/advice/defender.py", "--listen", "0", "--robots", `${robots}`];
  return new Running(args, ROOT, ["python3"]);
}

/** Hears the advisor, and hands each datagram on to `listener`. */
async function openRelay(read = (bytes) => JSON.parse(String(bytes))) {
  const { socket, port, [Symbol.asyncDispose]: close } = await loopbackSocket();
  const relay = {
    flags: ["--advise", `127.0.0.1:${port}`, "--no-dashboard", "--no-learn"],
    listener: null,
    /** The first datagram that advises a robot. */
    first: null,
    /** Metres that advised robots have come towards their points, less those that they went away. */
    progress: 0,
    send: (bytes, to) => socket.send(bytes, to, "127.0.0.1"),
    [Symbol.asyncDispose]: close,
  };
  const gap = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);
  let before = [];
  socket.on("message", (bytes) => {
    const { counter } = read(bytes);
    if (counter.length > 0) relay.first ??= { bytes, cover: counter[0] };
    for (const { robot, position } of counter) {
      const old = before.find((cover) => cover.robot === robot);
      if (old) relay.progress += gap(old.position, old.point) - gap(position, old.point);
    }
    before = counter;
    if (relay.listener) relay.send(bytes, relay.listener);
  });
  return relay;
}

async function assertPrints(cpp: Running, relay) {
  await until(() => relay.first);
  relay.send(relay.first.bytes, await portOf(cpp));
  await until(() => cpp.stdout.includes(printed(relay.first.cover)) || cpp.stderr);
  assert.equal(cpp.stderr, "");
}

Deno.test("Python steers in the robot's own frame, and stops it when the advice ends", {
  ignore: !hasPython,
}, async () => {
  await using robots = await loopbackSocket();
  const heard = [];
  robots.socket.on("message", (bytes) => heard.push(...decodeRobotControl(bytes)));
  await using python = startPython(robots.port);
  const cover = { robot: 3, job: "cut", receiver: 1, point: [1.25, 1], position: [1, 1] };
  const advice = JSON.stringify({ counter: [{ ...cover, heading: Math.PI / 2 }] });
  robots.socket.send(advice, await portOf(python), "127.0.0.1");
  await until(() => heard.length >= 2);
  const rounded = (
    { id, forward, left },
  ) => [id, Math.round(forward * 100), Math.round(left * 100)];
  assert.deepEqual(heard.slice(0, 2).map(rounded), [[3, 0, -50], [3, 0, 0]]);
  assert.deepEqual(await python.end().then(({ code, stderr }) => [code, stderr]), [0, ""]);
});

Deno.test("the example clients", { ignore: !hasPython && !hasCpp }, async (test) => {
  using scratch = scratchFolder();
  await using cpp = hasCpp ? await startCpp(scratch.path) : null;
  await using json = await openRelay();

  await test.step("Python moves a dry run's defenders towards their points", async () => {
    const args = ["field", "--dry-run", "--robot-port", "0", ...json.flags];
    await using field = new Running(args, ROOT);
    const robots = await portOf(field, /simulator commands at 127.0.0.1:(\d+)/);
    await using python = hasPython ? startPython(robots) : null;
    json.listener = python && await portOf(python);
    // A sum, because on a busy computer the advice comes in short spells.
    await until(() => python ? json.progress > 0.7 : json.first);
    assert.equal((await field.end()).code, 0);
  });

  await test.step({
    name: "C++ reads the dry run's JSON by the schema",
    ignore: !cpp,
    fn: () => assertPrints(cpp, json),
  });

  await test.step({
    name: "C++ reads a replay's protobuf",
    ignore: !cpp,
    async fn() {
      await using binary = await openRelay((bytes) => readPacket(readAdvice, bytes));
      const flags = ["--team", TEAM, "--fast", "--json", "--advice-format", "protobuf"];
      const [summary] = jsonLines(await task("replay", RECORDING, ...flags, ...binary.flags));
      assert.equal(summary.framesSent, 0);
      await assertPrints(cpp, binary);
    },
  });
});
