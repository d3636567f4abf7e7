import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, constants, openSync } from "node:fs";
import { basename, join } from "node:path";
import { PseudoTerminal } from "../../hardware/emulated/pseudo_terminal.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import { writeLog } from "../../src/league/logs/log_writer.ts";
import { decodeReferee, encodeReferee } from "../../src/league/packets/referee.ts";
import { readModel, writeModel } from "../../src/model/file/model_file.ts";
import { encodeModel } from "../../src/model/file/model_format.ts";
import { learnFromLogs } from "../../src/model/learn_logs.ts";
import { readPlay } from "../../src/model/logs/log_play.ts";
import { unpackClips } from "../../src/model/logs/packed_clips.ts";
import { readOwnPlay } from "../../src/model/logs/own_play.ts";
import { kicksOf } from "../../src/model/model.ts";
import { pickModel, readModels } from "../../src/model/model_folder.ts";
import { receivedKick } from "../../src/model/packed_tracks.ts";
import { hashOfBytes, Notebook } from "../../src/model/tournament/notebook.ts";
import { learnTournament } from "../../src/model/tournament/tournament.ts";
import { assertRefused, jsonLines, ROOT, scratchFolder, task } from "../support/cli.ts";
import { shortMatch } from "./matches.ts";

const actionOptions = { kind: "hmm" } as const;

async function learn(paths: string[], out: string, more = {}) {
  const warnings: string[] = [];
  const reports = { onWarning: (text: string) => warnings.push(text), onStage: () => () => {} };
  const { models, read } = await learnTournament(paths, out, {
    threads: 1,
    actionOptions,
    ...reports,
    ...more,
  });
  const changed = models.filter(({ status }) => status !== "unchanged");
  return { read, warnings, written: changed.map(({ path }) => basename(path)) };
}

/** What a task shows. On a terminal, Deno would stop to ask for a permission that it lacks. */
async function onTerminal(...args: string[]) {
  const terminal = new PseudoTerminal();
  const device = openSync(terminal.path, constants.O_RDWR | constants.O_NOCTTY);
  const child = spawn(Deno.execPath(), ["task", "-q", ...args], {
    cwd: ROOT,
    stdio: [device, device, device],
  });
  const exited = once(child, "exit");
  let screen = "";
  const look = () => screen += new TextDecoder().decode(terminal.read(65536));
  const reader = setInterval(() => look().includes("Deno requests") && child.kill(), 10);
  const [code] = await exited;
  clearInterval(reader);
  look();
  closeSync(device);
  terminal.close();
  assert.equal(code, 0, screen);
  return screen;
}

async function assertAsAlone(model: string, opponent: string, logs: string[]) {
  const alone = encodeModel(await learnFromLogs(logs, { opponent, actionOptions }));
  assert.ok(Buffer.from(alone).equals(Deno.readFileSync(model)), `${model} differs`);
}

Deno.test("a tournament, from its first run to its last", async (t) => {
  using scratch = scratchFolder();
  const at = (name: string) => scratch.file(join("logs", name));
  const out = at("models");
  const model = (name: string) => join(out, `${name}.msgpack`);
  await Deno.mkdir(at("day 2"), { recursive: true });
  await Deno.mkdir(out);
  const growing = shortMatch(3, { yellow: "Herons", blue: "robocin" });
  const [first, second, cut] = ["z.log.gz", "day 2/no extension", "cut.log"].map(at);
  await writeLog(first, shortMatch(1, { yellow: "RobôCIn", blue: "Herons" }));
  await writeLog(second, shortMatch(2, { yellow: "../CON", blue: "ROBOCIN" }));
  await writeLog(cut, growing.slice(0, 0.6 * growing.length));
  await Deno.truncate(cut, Deno.statSync(cut).size - 5);
  await writeLog(at("small.log"), shortMatch(4, { yellow: "Herons", blue: "Unknown" }, "B"));
  await Deno.copyFile(first, at("day 2/copy.log.gz"));
  for (
    const name of [
      "notes.txt",
      "._z.log.gz",
      "a.journal.jsonl",
      "broken.log",
      "models/Herons.MSGPACK",
    ]
  ) {
    await Deno.writeTextFile(at(name), '{"version": 1}');
  }
  await Deno.symlink("..", at("day 2/loop"));
  await Deno.symlink("itself", at("itself"));

  await t.step("each named team gets a model that field picks, and damage is named", async () => {
    const run = await task("learn", at(""), "--out", out, "--action-model=hmm", "--json");
    assert.deepEqual(
      jsonLines(run).map((line) => [line.team, line.otherKicks, basename(line.out)]),
      [
        ["../CON", 1, "team_CON.msgpack"],
        ["Herons", 2, "Herons-12x9.msgpack"],
        ["Herons", 1, "Herons-9x6.msgpack"],
        ["RobôCIn", 2, "RoboCIn.msgpack"],
      ],
    );
    const warnings = run.stderr.split("\n").filter((line) => line.startsWith("Warning"));
    assert.match(warnings.join(), /broken.log is .*cut.log stopped .*small.log .*"Unknown"/);
    assert.equal(warnings.length, 3);
    assert.match(run.stderr, /Read 4 new logs/);
    const folder = await readModels(out);
    assert.deepEqual(folder.warnings, []);
    assert.equal(pickModel(folder, "herons", DIVISION_FIELDS.B).path, model("Herons-9x6"));
    await assertAsAlone(model("RoboCIn"), "robocin", [second, cut, first]);
  });

  await t.step(
    "after a renaming nothing is read or written, and damage is still named",
    async () => {
      const { ino } = Deno.statSync(model("RoboCIn"));
      await Deno.rename(cut, at("later.log"));
      const { read, written, warnings } = await learn([at("")], out);
      assert.deepEqual([read, written, Deno.statSync(model("RoboCIn")).ino], [0, [], ino]);
      assert.match(warnings.join(), /later.log stopped/);
    },
  );

  await t.step("a log that has grown, given alone, joins those of earlier runs", async () => {
    await writeLog(at("later.log"), growing);
    const { read, written } = await learn([at("later.log")], out);
    assert.deepEqual([read, written], [1, ["Herons-12x9.msgpack", "RoboCIn.msgpack"]]);
    await assertAsAlone(model("RoboCIn"), "robocin", [first, second, at("later.log")]);
    const notes = [...Deno.readDirSync(join(out, ".forestall-cache"))];
    assert.equal(notes.filter(({ name }) => name.endsWith("summary")).length, 4);
  });

  await t.step("a deleted model comes back, even from damaged notes", async () => {
    const cache = join(out, ".forestall-cache");
    for (const { name } of Deno.readDirSync(cache)) {
      if (!name.endsWith("play0")) continue;
      Deno.writeFileSync(join(cache, name), Deno.readFileSync(join(cache, name)).fill(7, -9));
    }
    await Deno.remove(model("team_CON"));
    assert.deepEqual((await learn([at("")], out)).written, ["team_CON.msgpack"]);
    await assertAsAlone(model("team_CON"), "con", [second]);
  });

  await t.step("other options are learned without reading", async () => {
    const { read, written } = await learn([second], out, { options: { minSize: 3 } });
    assert.deepEqual([read, written.length], [0, 2]);
    const changed = await readModel(model("RoboCIn"));
    assert.deepEqual([changed.options, kicksOf(changed).length], [{ minSize: 3 }, 3]);
  });

  await t.step(
    "with --opponent and on a terminal, a folder gives a bar and that model",
    async () => {
      const file = scratch.file("one");
      const flags = ["--opponent=robocin", "--action-model=hmm", "--json"];
      assert.match(await onTerminal("learn", at(""), "--out", file, ...flags), /logs \[-+\] 0%/);
      await assertAsAlone(file, "robocin", [first, second, at("later.log")]);
      assertRefused(await task("learn", at(""), "--out", file), /give --opponent NAME/);
    },
  );
});

Deno.test("a tournament loses nothing that its folder holds", async () => {
  using scratch = scratchFolder();
  const [log, old, damaged] = ["a.log", "from last year", "Wasps.msgpack"].map(scratch.file);
  await Deno.copyFile(join(ROOT, "test/fixtures/model_v1.msgpack"), old);
  const before = await readModel(old);
  const division = before.field.length > 10 ? "A" : "B";
  await writeLog(log, shortMatch(1, { yellow: before.team, blue: "Wasps" }, division));
  await writeModel(damaged, { ...before, team: "Wasps" });
  await Deno.truncate(damaged, 5000);

  const { written, warnings } = await learn([scratch.path], scratch.path);
  assert.equal(written.length, 2);
  assert.match(warnings.join(), /Wasps.msgpack is damaged/);
  assert.equal(Deno.statSync(damaged).size, 5000);
  const ids = kicksOf(await readModel(old)).map(({ id }) => id);
  assert.deepEqual(ids.slice(0, -1), kicksOf(before).map(({ id }) => id));

  await Deno.remove(scratch.file(".forestall-cache"), { recursive: true });
  const again = await learn([scratch.path], scratch.path);
  assert.deepEqual([again.read, again.written], [1, []]);
});

Deno.test("a log is learned by the controller that fits its vision", async (t) => {
  using scratch = scratchFolder();
  const log = scratch.file("a.log");
  const match = shortMatch(1, { yellow: "Herons", blue: "Wasps" });
  /** With another field's controller, which is heard first and gives one command throughout. */
  const writeBeside = (kind: "forceStart" | "stop") =>
    writeLog(
      log,
      match.flatMap((datagram) => {
        if (datagram.stream !== "referee") return [datagram];
        const own = decodeReferee(datagram.bytes);
        const bytes = encodeReferee({
          ...own,
          source: "next door",
          command: { kind, team: null },
          commandCounter: 500,
          yellow: { ...own.yellow, name: "Moles" },
          blue: { ...own.blue, name: "Voles" },
        });
        return [{ ...datagram, bytes }, datagram];
      }),
    );

  await t.step("its teams get their kicks, and the others get none", async () => {
    await writeBeside("forceStart");
    const { written, warnings } = await learn([log], scratch.path);
    assert.deepEqual(written, ["Herons.msgpack", "Wasps.msgpack"]);
    assert.match(warnings.join(), /^\S+ also holds the referee of Moles and Voles[^.]*\.$/);
    await assertAsAlone(scratch.file("Wasps.msgpack"), "wasps", [log]);
    assert.deepEqual((await readOwnPlay(log, { opponent: "moles" })).teams, []);
  });

  await t.step("one that stays in a stop hides nothing", async () => {
    await writeBeside("stop");
    const { teams } = await readOwnPlay(log, { onWarning: assert.fail });
    assert.deepEqual(teams.map(({ team, kicks }) => [team, kicks.length]), [
      ["Herons", 1],
      ["Wasps", 1],
    ]);
  });
});

Deno.test("notes are dropped once a log gives other play", async () => {
  const { teams } = await readPlay(join(ROOT, "test/fixtures/v0.1.0/dry_run.log.gz"), {});
  const play = teams.map(({ kicks, clips }) => [kicks.map(receivedKick), unpackClips(clips)]);
  // Rounded, since processors may differ in a number's last bits.
  const text = JSON.stringify(play, (_, part) => typeof part === "number" ? part.toFixed(4) : part);
  const hash = hashOfBytes(Buffer.from(text)).slice(0, 8);
  using scratch = scratchFolder();
  const notebook = new Notebook(scratch.path);
  using _lock = await notebook.open(assert.fail);
  await notebook.put("files", "hashes", []);
  const note = Deno.readTextFileSync(scratch.file(".forestall-cache/files.hashes"));
  assert.ok(note.includes(hash), `set PLAY_FINGERPRINT in notebook.ts to "${hash}"`);
});
