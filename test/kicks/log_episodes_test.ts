import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { COLOURS } from "../../src/game/colour.ts";
import { type Episode, isFreeKick, type RecordedKick } from "../../src/kicks/episode.ts";
import { EpisodeDetector } from "../../src/kicks/episode_detector.ts";
import { readEpisodes, readKicks } from "../../src/kicks/log_episodes.ts";
import { encodeLogRecord, LOG_HEADER } from "../../src/league/logs/log_writer.ts";
import type { Datagram } from "../../src/league/messages.ts";
import { encodeReferee } from "../../src/league/packets/referee.ts";
import { encodeTracker } from "../../src/league/packets/tracker.ts";
import { scriptedLog } from "../../src/sim/scripted_log.ts";
import { worldFrames } from "../../src/world/logs/frames.ts";
import { LogTicks } from "../../src/world/logs/log_ticks.ts";
import { World } from "../../src/world/world.ts";
import { dataPath, dataTest } from "../support/data.ts";
import { MatchStage, RECEIVER, refereePacket } from "../support/match_stage.ts";
import { DETECTION_TARGETS, scoreDetection } from "./labelled_kicks.ts";

const { datagrams, truth } = scriptedLog({ seed: 5, playbookSeed: 5, kicks: 3, division: "B" });

function records(packets: readonly Datagram[]) {
  return Buffer.concat(packets.map(encodeLogRecord));
}

function log(packets: readonly Datagram[]) {
  return Buffer.concat([LOG_HEADER, records(packets)]);
}

async function withFile<Result>(bytes: Uint8Array, read: (path: string) => Promise<Result>) {
  const path = await Deno.makeTempFile();
  try {
    await Deno.writeFile(path, bytes);
    return await read(path);
  } finally {
    await Deno.remove(path);
  }
}

async function episodesIn(bytes: Uint8Array) {
  return (await withFile(bytes, readEpisodes)).episodes;
}

/** Every tick goes to the detector, as in live play. */
async function liveRun(path: string) {
  const detector = new EpisodeDetector();
  const ticks: string[] = [];
  const kicks: RecordedKick[] = [];
  for await (const frames of worldFrames(path)) {
    for (const { world, history } of frames) {
      const { current, finished } = detector.update(world, history);
      kicks.push(...finished);
      const { key, spot, kick, samples } = current ?? {};
      ticks.push(JSON.stringify([world.time, world.ball, key, spot, kick, samples?.length]));
    }
  }
  return { ticks, kicks: [...kicks, ...detector.finish().finished] };
}

const whole = log(datagrams);
const clean = await episodesIn(whole);

Deno.test("reading a log saves work, and still gives exactly the live detector's kicks", async () => {
  assert.equal(clean.length, truth.length);
  const { kicks } = await withFile(whole, liveRun);
  assert.deepEqual(clean, kicks.filter(isFreeKick));
  assert.deepEqual((await withFile(whole, readKicks)).kicks, kicks);
});

Deno.test("a log cut at any time gives exactly the same ticks up to then", async () => {
  const { ticks } = await withFile(whole, liveRun);
  for (const time of [truth[0]!.start - 1, truth[0]!.kick + 0.033, truth[1]!.end + 0.1]) {
    const kept = datagrams.filter(({ received }) => received <= time);
    const cut = await withFile(log(kept), liveRun);
    const last = kept.at(-1)!.received;
    assert.deepEqual(cut.ticks, ticks.filter((tick) => JSON.parse(tick)[0] <= last));
  }
});

function indexRecord() {
  const record = Buffer.alloc(16 + 23);
  record.writeInt32BE(6, 8);
  record.writeInt32BE(23, 12);
  record.writeBigInt64BE(16n, 16);
  record.writeBigInt64BE(39n, 24);
  record.write("INDEXED", 32);
  return record;
}

const third = Math.floor(whole.length / 3);
const SAME_LOG = {
  "with each record twice": () => log(datagrams.flatMap((datagram) => [datagram, datagram])),
  "with all its records twice": () => log([...datagrams, ...datagrams]),
  "joined to itself": () => Buffer.concat([whole, whole]),
  "with an index": () => Buffer.concat([whole, indexRecord()]),
  "in several gzip members": () =>
    Buffer.concat([whole.subarray(0, third), whole.subarray(third)].map((part) => gzipSync(part))),
  "with a record at time zero": () =>
    log(datagrams.toSpliced(2000, 0, { ...datagrams[1999]!, received: 0 })),
  "with another match's controller in it": () => {
    const { yellow, blue } = refereePacket();
    const idle = refereePacket({ command: { kind: "halt", team: null }, yellow, blue });
    return log(datagrams.flatMap((datagram) => {
      const bytes = encodeReferee({ ...idle, sent: datagram.received });
      return datagram.stream === "referee" ? [datagram, { ...datagram, bytes }] : [datagram];
    }));
  },
};

for (const [damage, make] of Object.entries(SAME_LOG)) {
  Deno.test(`a log ${damage} gives the same free kicks`, async () => {
    assert.deepEqual(await episodesIn(make()), clean);
  });
}

Deno.test("a log that holds a second recorder's copy gives each free kick once", async () => {
  const later = datagrams.map((datagram) => ({
    ...datagram,
    received: datagram.received + 3600.004,
  }));
  assert.deepEqual(await episodesIn(log([...datagrams, ...later])), clean);
});

Deno.test("a free kick that is struck late is found in a log", async () => {
  const stage = new MatchStage();
  stage.freeKick();
  stage.run(9);
  stage.kick();
  stage.run(2);
  assert.deepEqual((await episodesIn(log(stage.datagrams))).map(({ receiver }) => receiver), [
    RECEIVER,
  ]);
});

Deno.test("a log with tracker packets and no vision gives the same free kicks", async () => {
  const world = new World({ visionDelay: 0 });
  const tracked = datagrams.map((datagram, frameNumber) => {
    world.ingest(datagram);
    if (datagram.stream !== "vision") return datagram;
    const { ball, robots, time: timestamp } = world.snapshot(datagram.received);
    const bytes = encodeTracker({
      ...{ source: "auto-referee", frameNumber, timestamp },
      ball: ball && { ...ball, verticalSpeed: 0, visibility: 1 },
      robots: COLOURS.flatMap((colour) =>
        robots[colour].map((robot) => ({ ...robot, colour, visibility: 1 }))
      ),
    });
    return { ...datagram, stream: "tracker" as const, bytes };
  });
  const gist = (
    { start, kicker, chip, outcome, receiver }: Episode,
  ) => [start, kicker, chip, outcome, receiver];
  assert.deepEqual((await episodesIn(log(tracked))).map(gist), clean.map(gist));
  const both = datagrams.flatMap((datagram, index) =>
    datagram.stream === "vision" ? [datagram, tracked[index]!] : [datagram]
  );
  assert.deepEqual(await episodesIn(log(both)), clean);
});

Deno.test("a log that is cut inside a record gives the free kicks before the cut", async () => {
  const kept = log(datagrams.filter(({ received }) => received < truth[2]!.start));
  assert.deepEqual(await episodesIn(kept.subarray(0, -5)), clean.slice(0, 2));
});

Deno.test("free kicks are found on both sides of a step in the recorder's clock", async () => {
  const stepAt = truth[1]!.start - 4;
  for (const step of [-3600, 3600]) {
    const stepped = datagrams.map((datagram) => ({
      ...datagram,
      received: datagram.received + (datagram.received > stepAt ? step : 0),
    }));
    const found = await episodesIn(log(stepped));
    assert.deepEqual(
      found.map(({ kicker, receiver, kick }) => [kicker, receiver, Math.round(kick % 3600)]),
      clean.map(({ kicker, receiver, kick }) => [kicker, receiver, Math.round(kick % 3600)]),
    );
  }
});

Deno.test("ticks fall on the grid, between records only, and not in a long gap", () => {
  const at = (received: number): Datagram => ({ ...datagrams[0]!, received });
  const ticks = new LogTicks();
  const steps = [...ticks.feed([100.005, 100.02, 100.019, 100.031, 160.015, 160.02].map(at))];
  assert.deepEqual(
    [...steps, ...ticks.finish()].map((step) => typeof step === "number" ? step : "packet"),
    ["packet", 100.01, "packet", "packet", 100.02, 100.03, "packet", "packet", "packet", 160.02],
  );
});

dataTest("the recorded matches' labelled kicks and receivers are found", async () => {
  const { kicks, receivers, unlabelled } = await scoreDetection();
  assert.ok(kicks >= DETECTION_TARGETS.kicks, `${kicks} kicks`);
  assert.ok(receivers >= DETECTION_TARGETS.receivers, `${receivers} receivers`);
  assert.ok(unlabelled <= DETECTION_TARGETS.unlabelled, `${unlabelled} with no label`);
});

dataTest(
  "a 2D game gives an episode for each restart, with passes that end at a teammate",
  async () => {
    const { kicks, teams } = await readKicks(dataPath("sim2d/helios-1.rcg.gz"));
    const episodes = kicks.filter(isFreeKick);
    assert.ok(kicks.filter(({ restart, outcome }) => !restart && outcome === "pass").length > 100);
    assert.equal(teams.length, 2);
    // The log's free kicks, kick-ins, corners and goal kicks, counted from its play modes.
    assert.equal(episodes.length, 26);
    const passes = episodes.filter(({ outcome }) => outcome === "pass");
    assert.ok(passes.length > episodes.length / 2);
    assert.ok(passes.every(({ kicker, receiver }) => kicker !== receiver));
  },
);
