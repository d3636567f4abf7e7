/** The commands that read logs, run as tasks, which grant them no more than file access. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { writeLog } from "../../src/league/logs/log_writer.ts";
import { decodeReferee, encodeReferee } from "../../src/league/packets/referee.ts";
import { readModel, writeModel } from "../../src/model/file/model_file.ts";
import { EMULATED_OPPONENT } from "../../src/sim/arena.ts";
import { scriptedLog } from "../../src/sim/scripted_log.ts";
import { modelFrom, sketches } from "../forecast/free_kicks.ts";
import { assertNear } from "../support/assert.ts";
import { assertRefused, jsonLines, ROOT, run, scratchFolder, task } from "../support/cli.ts";
import { KICKER, MatchStage, RECEIVER, refereePacket } from "../support/match_stage.ts";

const venue = { playbookSeed: 3, division: "B" } as const;
const first = scriptedLog({ ...venue, seed: 11, kicks: 4 });
const second = scriptedLog({ ...venue, seed: 12, kicks: 2 });

Deno.test("from logs to a model, its forecasts and its scores", async (t) => {
  using scratch = scratchFolder();
  const [log, other, model] = ["a.log.gz", "b.log", "model.msgpack"].map(scratch.file);
  await writeLog(log, first.datagrams);
  await writeLog(other, second.datagrams);
  const kicks = jsonLines(await task("episodes", log, "--opponent", "SPARRING", "--json"));
  const startsIn = (learned: { plays: { episodes: number[] }[]; outliers: number[] }) =>
    [...learned.plays.flatMap((play) => play.episodes), ...learned.outliers].sort();

  await t.step("episodes lists each free kick in vision's frame", () => {
    assert.equal(kicks.length, first.truth.length);
    kicks.forEach((kick, index) => {
      const truth = first.truth[index];
      assert.deepEqual([kick.team, kick.kicker], [EMULATED_OPPONENT, truth.kicker]);
      assertNear(kick.kick, truth.kick, 0.1);
      assertNear(Math.hypot(kick.spot[0] - truth.spot.x, kick.spot[1] - truth.spot.y), 0, 0.1);
    });
  });

  await t.step("learn names each episode by its start", async () => {
    const [learned] = jsonLines(
      await task("learn", log, "--opponent=spar", "--out", model, "--json"),
    );
    assert.equal(learned.team, EMULATED_OPPONENT);
    assert.deepEqual(startsIn(learned), kicks.map(({ start }) => start));
  });

  await t.step("learn adds logs to a model, and counts a repeated one once", async () => {
    const out = scratch.file("more.msgpack");
    await Deno.copyFile(model, out);
    const [added] = jsonLines(
      await task("learn", other, "--opponent=spar", "--out", out, "--json"),
    );
    assert.equal(startsIn(added).length, 6, "a model at --out is added to");
    assertRefused(
      await task("learn", log, "--model", model, "--out", out),
      /that the new model lacks/,
    );
    const [grown] = jsonLines(
      await task("learn", other, log, "--model", model, "--out", out, "--json"),
    );
    assert.equal(startsIn(grown).length, 6);
  });

  await t.step("predict needs no model, covers open play, and writes CSV", async () => {
    const [header, ...rows] = (await task("predict", other, "--opponent=spar", "--csv")).stdout
      .trim().split("\n");
    assert.match(header, /^version,time,restart,start,kicked,.*,options,reasons$/);
    const restarts = new Set(rows.map((row) => row.split(",")[2]));
    assert.deepEqual([...restarts].sort(), ["", '"free kick"']);
    assertRefused(await task("predict", other), /--model FILE or --opponent NAME/);
  });

  await t.step(
    "predict on a log cut at t prints what it prints up to t on the whole log",
    async () => {
      const whole = jsonLines(await task("predict", other, "--model", model, "--json"));
      assert.ok(
        whole.some(({ start }) => start === null) && whole.some(({ receiver }) => receiver),
      );
      const { start, kick } = second.truth[1];
      for (const time of [start - 0.5, kick + 0.03]) {
        const kept = second.datagrams.filter(({ received }) => received <= time);
        await writeLog(scratch.file("cut.log"), kept);
        const cut = jsonLines(
          await task("predict", scratch.file("cut.log"), "--model", model, "--json"),
        );
        assert.deepEqual(cut, whole.filter((line) => line.time <= kept.at(-1)!.received));
      }
    },
  );

  await t.step("evaluate gives its scores, each with baselines", async () => {
    const [scores] = jsonLines(await task("evaluate", other, "--model", model, "--json"));
    const { receiver, actions, interception, openPlayInterception } = scores;
    for (const score of [receiver[0], actions, interception, openPlayInterception]) {
      assert.ok(Object.keys(score.baselines).length > 0);
    }
  });

  await t.step("replay runs the whole loop", async () => {
    const flags = ["--team", "forestall", "--model", scratch.path, "--fast", "--no-dashboard"];
    const run = await task("replay", other, ...flags, "--json");
    const [summary] = jsonLines(run);
    assert.match(run.stderr, /with the model .*more.msgpack/);
    assert.equal(summary.episodes, 2);
    assert.ok(summary.counters > 0 && summary.framesSent >= summary.ticks / 2);
  });

  await t.step("a cut-off log gives its whole records and a warning", async () => {
    const bytes = await Deno.readFile(log);
    await Deno.writeFile(scratch.file("cut.gz"), bytes.subarray(0, bytes.length * 0.6));
    const run = await task("episodes", scratch.file("cut.gz"), "--json");
    assert.match(run.stderr, /Warning: /);
    assert.deepEqual(jsonLines(run).slice(0, 2), kicks.slice(0, 2));
  });

  await t.step("bad input gets one sentence, and no file is harmed", async () => {
    const [notes, theirs, damaged] = ["notes.txt", "theirs", "damaged"].map(scratch.file);
    await Deno.writeTextFile(notes, "Our own notes");
    await writeModel(theirs, { ...await readModel(model), team: "Others" });
    await Deno.writeFile(damaged, Deno.readFileSync(model).subarray(0, 5000));
    const contents = () =>
      [model, log, notes, theirs, damaged].map((path) => Deno.readFileSync(path));
    const before = contents();
    const refusals: [string[], RegExp][] = [
      [
        ["learn", other, "--opponent", "Nobody", "--out", model],
        /"Forestall".*|"Sparring Partner"/,
      ],
      [["learn", other, "--opponent", "spar", "--out", log], /is a match log/],
      [["learn", other, "--opponent", "spar", "--out", notes], /is not a model/],
      [["learn", other, "--opponent", "spar", "--out", theirs], /model is of Others/],
      [["learn", other, "--opponent", "spar", "--out", damaged], /is damaged .* move it away/],
      [["report", model, "--out", notes], /is not a report on Sparring Partner/],
      [["field", "--dry-run", "--capture", model], /is a model/],
      [["learn", other, "--opponent", "spar"], /give --out FILE/],
      [["episodes", model], /model.msgpack/],
      [["episodes", other, "--oponent", "x"], /did you mean --opponent\?/],
      [["predict", other, "--model", scratch.file("damaged")], /damaged/],
      [["predict", other, "--model", log], /a.log.gz/],
      [["replay", other, "--team", "Nobody"], /choose from .*"Forestall"/],
      [["replay", other, "--team", "forestall", "--port", "/dev/null"], /no option --port/],
    ];
    for (const [args, message] of refusals) assertRefused(await task(...args), message);
    assert.deepEqual(contents(), before);
  });
});

Deno.test("episodes --all --csv gives every kick once, and no formula", async () => {
  using scratch = scratchFolder();
  const stage = new MatchStage();
  stage.referee = refereePacket({ yellow: { ...stage.referee.yellow, name: ' =1,"a";@b' } });
  stage.lineUp("yellow", KICKER);
  stage.await("yellow", RECEIVER);
  stage.command("forceStart");
  stage.run(1);
  stage.kick();
  stage.run(2);
  const [log, copy] = ["a.log", "b.log"].map(scratch.file);
  await writeLog(log, stage.datagrams);
  await writeLog(
    copy,
    stage.datagrams.map((packet) => ({ ...packet, received: packet.received + 0.004 })),
  );
  const { stdout } = await task("episodes", log, copy, "--all", "--csv");
  const [header, ...rows] = stdout.trimEnd().split("\n");
  assert.equal(
    header,
    "team,start,kick,end,spot,kicker,chip,outcome,receiver,reception,restart,oneTouch,speed",
  );
  assert.equal(rows.length, 1);
  assert.match(
    rows[0],
    /^"' =1,""a"";'@b",,[\d.]+,[\d.]+,"\[.*\]",1,false,"pass",2,"\[.*\]",,false,[\d.]+$/,
  );
});

Deno.test("a team's name with escape codes stays text in the terminal", async () => {
  using scratch = scratchFolder();
  const name = "Evil\x1b[2J\u009b%c\n";
  const { datagrams } = scriptedLog({ ...venue, seed: 12, kicks: 1 });
  const renamed = datagrams.map((datagram) => {
    if (datagram.stream !== "referee") return datagram;
    const packet = decodeReferee(datagram.bytes);
    const colour = packet.blue.name === EMULATED_OPPONENT ? "blue" : "yellow";
    return {
      ...datagram,
      bytes: encodeReferee({ ...packet, [colour]: { ...packet[colour], name } }),
    };
  });
  const log = scratch.file("evil.log");
  await writeLog(log, renamed);
  const json = await task("episodes", log, "--json");
  assert.equal(jsonLines(json)[0].team, name);
  for (
    const { stdout, stderr } of [
      json,
      await task("episodes", log),
      await task("episodes", log, "--opponent", "Nobody"),
      await task("learn", log, "--opponent", "evil", "--out", scratch.file("model")),
      await task("replay", log, "--team", "forestall", "--fast", "--no-dashboard"),
    ]
  ) {
    assert.match(stdout + stderr, /Evil\\u001b\[2J\\u009b%c/);
    assert.doesNotMatch(stdout + stderr, /[^\P{Cc}\n]/u);
  }
});

Deno.test("predict waits for a log's geometry, and refuses only a field that really differs", async () => {
  using scratch = scratchFolder();
  const [log, model] = [scratch.file("a.log"), scratch.file("model")];
  const { datagrams } = scriptedLog({ seed: 1, playbookSeed: 1, kicks: 1, division: "A" });
  const referee = datagrams.find(({ stream }) => stream === "referee")!;
  const early = [0.3, 0.2, 0.1].map((ago) => ({
    ...referee,
    received: datagrams[0].received - ago,
  }));
  await writeLog(log, [...early, ...datagrams]);
  jsonLines(await task("learn", log, "--opponent", "spar", "--out", model, "--json"));
  assert.ok(jsonLines(await task("predict", log, "--model", model, "--json")).length > 0);
  await writeLog(log, datagrams);
  assertRefused(await task("predict", log, "--model", "models/demo.msgpack"), /one of 12 by 9/);
});

Deno.test("spar prints the match's goals and fouls", async () => {
  const [result] = jsonLines(await task("spar", "--half-length", "5", "--seed", "2", "--json"));
  assert.equal(result.matches, 1);
  assert.equal(result.fouls.halt, 0);
  assert.ok(Number.isInteger(result.goalsFor) && Number.isInteger(result.goalsAgainst));
});

Deno.test("under deno task, paths count from the subfolder in which they were typed", async () => {
  const args = ["task", "-q", "episodes", "library.md"];
  const cwd = join(ROOT, "docs");
  const typed = (INIT_CWD: string) => run(Deno.execPath(), { args, cwd, env: { INIT_CWD } });
  assertRefused(await typed(cwd), /library.md is not a league log/);
  assertRefused(await typed("/elsewhere"), /library.md does not exist/);
});

Deno.test("a result that cannot be written is refused in one sentence", async () => {
  using scratch = scratchFolder();
  await writeModel(scratch.file("model"), modelFrom(sketches(2)));
  const script = '"$0" task -q report "$1" --out "$2" > /dev/full';
  const args = ["-c", script, Deno.execPath(), ...["model", "report.html"].map(scratch.file)];
  assertRefused(await run("sh", { args, cwd: ROOT, env: { INIT_CWD: ROOT } }), /standard output/);
});

Deno.test("a missing permission is named in one sentence", async () => {
  const args = ["run", "--allow-read", "src/cli/main.ts", "field", "--dry-run"];
  assertRefused(await run(Deno.execPath(), { args, cwd: ROOT }), /--allow-net/);
});

Deno.test("every command has help", async () => {
  const names =
    "field replay episodes learn predict evaluate spar report review drive doctor dongle";
  for (const name of names.split(" ")) {
    const { code, stdout } = await task(name, "--help");
    assert.equal(code, 0);
    assert.match(stdout, new RegExp(`^Usage: forestall ${name} `));
  }
});
