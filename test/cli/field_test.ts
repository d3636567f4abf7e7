import assert from "node:assert/strict";
import { MessageReader } from "../../firmware-protocol/messages.ts";
import { isStop } from "../../firmware-protocol/values.ts";
import { readLog } from "../../src/league/logs/log_reader.ts";
import { readModel } from "../../src/model/file/model_file.ts";
import { decodeModel } from "../../src/model/file/model_format.ts";
import { journalLine, journalPathFor } from "../../src/runtime/recording/journal.ts";
import { EMULATED_OPPONENT, EMULATED_TEAM } from "../../src/sim/arena.ts";
import { DEMO_MODEL } from "../../src/sim/live.ts";
import { scriptedLog } from "../../src/sim/scripted_log.ts";
import { assertRefused, jsonLines, scratchFolder, task } from "../support/cli.ts";
import {
  addressFlags,
  broadcast,
  freePorts,
  loopbackSocket,
  type Ports,
} from "../support/loopback.ts";
import { FarEnd, isAllStop, isMoving } from "../support/pty.ts";
import { until } from "../support/until.ts";
import { journalIn, recorded, replayed, Running } from "./live.ts";

const { datagrams, truth } = scriptedLog({ seed: 4, playbookSeed: 4, kicks: 1, division: "B" });
const kickOnly = datagrams.filter(({ received }) =>
  received > truth[0].kick - 2.5 && received < truth[0].end + 0.5
);

const kicksTold = ({ stdout }: Running) => stdout.match(/Free kick by/g)?.length ?? 0;

/**
 * Sends one free kick, from `lead` seconds before it is struck. A busy machine may miss it or tick
 * seldom, and is then sent the next ones, until it has told of a kick and `isEnough`.
 */
async function playKicks(field: Running, ports: Ports, seed: number, lead: number, isEnough) {
  const { datagrams, truth } = scriptedLog({ seed, playbookSeed: 4, kicks: 4, division: "B" });
  let from = truth[0].kick - lead;
  for (const { end } of truth) {
    const to = end + 0.8;
    await broadcast(datagrams.filter(({ received }) => received > from && received <= to), ports);
    if (kicksTold(field) > 0 && isEnough()) return;
    from = to;
  }
}

Deno.test("a dry run recognises and counters free kicks, and records nothing unasked", async () => {
  using scratch = scratchFolder();
  await using field = new Running(["field", "--dry-run", "--no-dashboard", "--json"], scratch.path);
  await field.says(/recognised as play \d+, forecast robot \d+ \(\d+%\), counter sent/);
  const [summary] = jsonLines(await field.end());
  assert.ok(summary.counters > 0 && summary.episodes > 0 && summary.framesSent > 0);
  assert.deepEqual([...Deno.readDirSync(scratch.path)], []);
});

Deno.test("a live match is recorded and learned from, and its replay gives the same commands", async () => {
  using scratch = scratchFolder();
  using line = new FarEnd({ answers: true });
  const ports = await freePorts();
  const model = scratch.file("loaded.msgpack");
  await Deno.copyFile(DEMO_MODEL, model);
  await using field = new Running([
    ...["field", "--team", EMULATED_TEAM, "--port", line.path, "--model", model, "--no-dashboard"],
    ...addressFlags(ports),
  ], scratch.path);
  await field.says(/Recording to/);
  const hasPlayed = () => line.frames.some(isMoving) && journalIn(scratch.path).length > 120;
  await playKicks(field, ports, 4, 2.5, hasPlayed);
  await until(() => journalIn(scratch.path).some(({ swap }) => swap > 0), "the swap");
  assert.equal((await field.end()).code, 0);
  assert.ok(line.frames.some(isMoving));

  const loaded = await readModel(model);
  const learned = await readModel(recorded(scratch.path, ".msgpack")[0]);
  assert.deepEqual(await Deno.readFile(model), await Deno.readFile(DEMO_MODEL));
  assert.deepEqual([learned.team, learned.episodes.length], [
    EMULATED_OPPONENT,
    loaded.episodes.length + kicksTold(field),
  ]);
  assert.ok(kicksTold(field) > 0);

  const again = (await replayed(recorded(scratch.path, ".log")[0], EMULATED_TEAM, model))
    .map((tick, index, ticks) => JSON.parse(journalLine(tick, 0, ticks[index - 1])));
  const live = journalIn(scratch.path).map((tick) => tick.swap ? { ...tick, swap: 0 } : tick);
  assert.ok(again.length > 100);
  again.forEach((tick, index) => assert.deepEqual(tick, live[index]));

  // Either file may be the shorter after a crash.
  for (const ending of [".journal.jsonl", ".log"]) {
    const [path] = recorded(scratch.path, ending);
    const whole = await Deno.readFile(path);
    await Deno.writeFile(path, whole.subarray(0, whole.length / 2));
    const cut = await replayed(recorded(scratch.path, ".log")[0], EMULATED_TEAM, model);
    const shared = cut.slice(0, journalIn(scratch.path).length);
    assert.ok(shared.length > 0 && (ending === ".log" || cut.length > shared.length));
    shared.forEach((tick, index) =>
      assert.deepEqual(JSON.parse(journalLine(tick, 0, shared[index - 1])), live[index])
    );
    await Deno.writeFile(path, whole);
  }
});

Deno.test("a recording is on disk while the match runs, so a killed process leaves it", async () => {
  using scratch = scratchFolder();
  await using advice = await loopbackSocket();
  const forecasts: Record<string, unknown>[] = [];
  advice.socket.on("message", (bytes) => forecasts.push(JSON.parse(String(bytes))));
  const ports = await freePorts();
  await using field = new Running([
    ...["field", "--team", EMULATED_TEAM, "--advise", `127.0.0.1:${advice.port}`, "--no-dashboard"],
    ...addressFlags(ports),
  ], scratch.path);
  await field.says(/Recording to/);
  await broadcast(kickOnly, ports);
  await field.says(/vision is silent on 127.0.0.1:\d+/);
  await field.end("SIGKILL");
  const kept = (await Array.fromAsync(readLog(recorded(scratch.path, ".log")[0]))).flat();
  assert.ok(
    kickOnly.slice(-20).some(({ bytes }) => String([...bytes]) === String([...kept.at(-1)!.bytes])),
  );
  assert.match(field.stderr, /No model for Sparring Partner.*Playing without one/);

  // The same run, in advisor mode, drove nothing and sent its forecasts.
  assert.ok(journalIn(scratch.path).every(({ commands }) => commands.length === 0));
  assert.ok(forecasts.some(({ receiver }) => receiver === truth[0].receiver));
  assert.deepEqual(
    [forecasts[0].abstains, forecasts[0].options],
    [true, []],
    "it is heard when idle",
  );
  const { counter, struck, ...forecast } = forecasts.find(({ spot }) => spot)!;
  const journalled = journalIn(scratch.path).find((tick) => tick.forecast);
  assert.deepEqual(forecast, journalled.forecast);
  assert.deepEqual(counter.map(({ robot }) => robot), journalled.counter ?? []);
  assert.equal(struck, null, "the first forecast comes before the kick");
});

Deno.test("field waits with stops and lists the names it hears, whatever else arrives", async () => {
  using scratch = scratchFolder();
  using line = new FarEnd();
  const ports = await freePorts();
  await Deno.writeTextFile(scratch.file("recordings"), "a file, so no recording can start");
  await using field = new Running(
    ["field", "--team", "Nobody", "--port", line.path, "--no-dashboard", ...addressFlags(ports)],
    scratch.path,
  );
  await field.says(/cannot record.*play goes on/);
  await field.says(/referee is silent on 127.0.0.1:\d+/);
  const noise = { ...kickOnly[0], stream: "vision", bytes: Uint8Array.of(10, 200, 1) } as const;
  await broadcast([noise, ...kickOnly.slice(0, 200)], ports);
  await field.says(/referee names .*"Sparring Partner"/);
  await field.says(/1 malformed/);
  assert.equal((await field.end()).code, 0);
  assert.ok(line.frames.length > 0 && line.frames.every(isAllStop));
});

Deno.test("a short run spends its duration playing, and not starting", async () => {
  const [{ ticks }] = jsonLines(await task("field", "--dry-run", "--duration", "0.1", "--json"));
  assert.ok(ticks > 0);
});

Deno.test("Ctrl-Z ends the match with stops, and a second signal does not cut that short", async () => {
  using scratch = scratchFolder();
  await using field = new Running(
    ["field", "--dry-run", "--capture", "wire", "--json"],
    scratch.path,
  );
  const frames = () =>
    [...new MessageReader().push(Deno.readFileSync(scratch.file("wire")))]
      .filter((message) => message.type === "commands");
  await field.says(/Dashboard: /);
  await until(() => frames().at(-1)?.commands.some((command) => !isStop(command)), "motion");
  field.signal("SIGTSTP");
  await until(() => frames().at(-1)!.commands.every(isStop), "stops");
  assert.ok(jsonLines(await field.end("SIGINT"))[0].ticks > 0);
  assert.ok(frames().at(-1)!.commands.every(isStop));
});

Deno.test("field explains what is missing or does not fit", async () => {
  const local = [...addressFlags(await freePorts()), "--no-record", "--team", "x"];
  const refusals: [string[], RegExp][] = [
    [[], /give --team NAME and --port PATH .*serial ports here: .*--dry-run/],
    [["--port", "/dev/null"], /give --team NAME/],
    [[...local, "--port", "/dev/no-such-port"], /no-such-port/],
    [[...local, "--port", "/dev/null", "--sim", "127.0.0.1:1"], /cannot be used together/],
    [["--dry-run", "--port", "/dev/null"], /only the emulator/],
    [["--dry-run", "--keeper", "16"], /--keeper is "16", but must be a whole number from 0 to 15/],
    [["--dry-run", "--rate", "5000"], /from 20 to 500/],
    [["--dry-run", "--frobnicate"], /no option --frobnicate; see --help/],
    [["--dry-run", "--team"], /--team needs a value/],
  ];
  for (const [args, message] of refusals) assertRefused(await task("field", ...args), message);
});

Deno.test("a run that is killed and started again goes on from what it had learned", async () => {
  using scratch = scratchFolder();
  using line = new FarEnd({ answers: true });
  const ports = await freePorts();
  const flags = ["--team", EMULATED_TEAM, "--port", line.path, "--no-dashboard"];
  let earlier = 0;
  for (const [run, seed] of [4, 5].entries()) {
    await using field = new Running(["field", ...flags, ...addressFlags(ports)], scratch.path);
    await field.says(/Recording to/);
    const journal = () => Deno.readTextFileSync(recorded(scratch.path, ".jsonl").sort()[run]);
    await playKicks(field, ports, seed, 1.2, () => journal().split("\n").length > 120);
    await field.says(/Free kick by/);
    const saved = () => recorded(scratch.path, ".msgpack").sort()[run];
    const learned = () => decodeModel(Deno.readFileSync(saved())).episodes.length;
    await until(
      () => saved() && learned() === earlier + kicksTold(field),
      "a saved model with every kick so far",
    );
    earlier += kicksTold(field);
  }
  const planned = (text: string) => {
    const { time, commands, forecast } = JSON.parse(text);
    return { time, commands, forecast };
  };
  for (const log of recorded(scratch.path, ".log")) {
    const live = Deno.readTextFileSync(journalPathFor(log)).split("\n").slice(1, -1).map(planned);
    const again = (await replayed(log, EMULATED_TEAM, null)).slice(0, live.length);
    assert.ok(again.length > 100 && live.some(({ forecast }) => forecast));
    again.forEach((tick, at) => assert.deepEqual(planned(journalLine(tick, 0)), live[at]));
  }
});
