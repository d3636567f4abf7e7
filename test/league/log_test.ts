import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { constants, gzipSync } from "node:zlib";
import { Random } from "../../src/core/random.ts";
import { detectLogFormat } from "../../src/league/logs/log_format.ts";
import { toLogTime } from "../../src/league/logs/log_layout.ts";
import { readLog } from "../../src/league/logs/log_reader.ts";
import { encodeLogRecord, LOG_HEADER, writeLog } from "../../src/league/logs/log_writer.ts";
import type { Datagram } from "../../src/league/messages.ts";
import { assertRefused, concat, hex, readAll, withFile } from "./support.ts";
import {
  DETECTION_BYTES,
  GEOMETRY_BYTES,
  INDEXED_LOG_BYTES,
  REFEREE_BYTES,
  TRACKER_BYTES,
} from "./vectors.ts";

const START = 1_800_000_000;

const read = (bytes: Uint8Array | string, name = "match.log") =>
  withFile(bytes, name, (path) => readAll(readLog, path));

function record(type: number, seconds: number, payload: Uint8Array, length = payload.length) {
  const header = Buffer.alloc(16);
  header.writeBigInt64BE(BigInt(Math.round(seconds * 1000)) * 1_000_000n);
  header.writeInt32BE(type, 8);
  header.writeInt32BE(length, 12);
  return concat(header, payload);
}

function indexOf(records: Uint8Array[]) {
  const payload = Buffer.alloc(8 * records.length + 8);
  let offset = LOG_HEADER.length;
  records.forEach((each, index) => {
    payload.writeBigInt64BE(BigInt(offset), 8 * index);
    offset += each.length;
  });
  payload.writeBigInt64BE(BigInt(8 * records.length + 31), 8 * records.length);
  return record(6, 0, concat(payload, "INDEXED"));
}

function randomDatagrams(count: number): Datagram[] {
  const random = new Random(count);
  return Array.from({ length: count }, (_, index) => ({
    stream: (["vision", "referee", "tracker"] as const)[index % 3]!,
    bytes: Uint8Array.from({ length: 40 + random.below(40) }, () => random.below(256)),
    received: toLogTime(START + (index + random.next()) / 100),
    sender: null,
  }));
}

const few = randomDatagrams(12);
const records = few.map(encodeLogRecord);
const clean = concat(LOG_HEADER, ...records);
const lastOffset = clean.length - records.at(-1)!.length;

/** More than one chunk, packed or not, with an index larger than any datagram. */
const many = randomDatagrams(9000);
const manyRecords = many.map(encodeLogRecord);
const large = concat(LOG_HEADER, ...manyRecords);

Deno.test("the reference log reads, and its record is written alike", async () => {
  const datagram: Datagram = { stream: "vision", bytes: hex("18 02"), received: 1, sender: null };
  assert.deepEqual(await read(INDEXED_LOG_BYTES), { items: [datagram], warnings: [] });
  assert.deepEqual(concat(LOG_HEADER, encodeLogRecord(datagram)), INDEXED_LOG_BYTES.slice(0, 34));
});

Deno.test("a written log reads back with its times exact, plain or gzip", async () => {
  for (const [name, firstByte] of [["a.log", 0x53], ["a.log.gz", 0x1f]] as const) {
    await withFile("", name, async (path) => {
      await writeLog(path, many);
      assert.equal((await Deno.readFile(path))[0], firstByte);
      assert.deepEqual(await readAll(readLog, path), { items: many, warnings: [] });
    });
  }
});

Deno.test("progress rises to 1", async () => {
  const shares: number[] = [];
  await withFile(
    gzipSync(large),
    "a",
    (path) => Array.fromAsync(readLog(path, { onProgress: (share) => shares.push(share) })),
  );
  assert.ok(shares.length > 2);
  assert.deepEqual(shares, shares.toSorted((a, b) => a - b));
  assert.equal(shares.at(-1), 1);
});

Deno.test("blank, index and unknown records are skipped silently, and unstated ones recognised", async () => {
  const { items, warnings } = await read(concat(
    LOG_HEADER,
    record(0, 0, hex("")),
    record(1, START, REFEREE_BYTES),
    record(1, START, DETECTION_BYTES),
    record(1, START, hex("ff ff")),
    record(99, START, REFEREE_BYTES),
    indexOf(records),
    record(5, START, TRACKER_BYTES),
    record(2, START, DETECTION_BYTES),
  ));
  assert.deepEqual(items.map(({ stream }) => stream), ["referee", "vision", "tracker", "vision"]);
  assert.deepEqual(warnings, []);
});

Deno.test("a log that starts with geometry and ends with an index has the right duration", async () => {
  const body = [record(4, START, GEOMETRY_BYTES), record(4, START + 10, DETECTION_BYTES)];
  const { items } = await read(concat(LOG_HEADER, ...body, indexOf(body)));
  assert.equal(items.at(-1)!.received - items[0]!.received, 10);
});

Deno.test("legacy copies of vision frames are dropped, also after a pause, until they run alone", async () => {
  const [legacy, current] = [hex("02"), hex("04")];
  const { items } = await read(concat(
    LOG_HEADER,
    ...[0, 0.02, 300].flatMap((t) => [record(4, t, current), record(2, t, legacy)]),
    record(4, 300.02, current),
    ...[600, 600.5, 601.5].map((time) => record(2, time, legacy)),
  ));
  assert.deepEqual(items.map(({ bytes }) => bytes[0]), [4, 4, 4, 4, 2]);
});

Deno.test("a misnamed log is read by its content", async () => {
  assert.deepEqual((await read(clean, "a.log.gz")).items, few);
  assert.deepEqual((await read(gzipSync(clean), "a.rcg")).items, few);
});

Deno.test("gzip members are joined, wherever they split the log", async () => {
  const parts = [large.subarray(0, 5), large.subarray(5, 1001), large.subarray(1001)];
  const packed = [...parts, indexOf(manyRecords)].map((part) => gzipSync(part));
  assert.deepEqual(await read(concat(...packed)), { items: many, warnings: [] });
});

Deno.test("two logs joined end to end give the records of both", async () => {
  const joined = concat(clean, indexOf(records), clean);
  assert.deepEqual(await read(joined), { items: [...few, ...few], warnings: [] });
});

Deno.test("a log cut anywhere in a record gives those before, and says where it stopped", async () => {
  for (let length = lastOffset + 1; length < clean.length; length++) {
    const { items, warnings } = await read(clean.subarray(0, length));
    assert.deepEqual(items, few.slice(0, -1));
    assert.match(warnings.join("\n"), new RegExp(`^.* byte ${lastOffset}, after 11 .*cut off.*$`));
  }
});

Deno.test("a log cut inside its index gives every record", async () => {
  const { items, warnings } = await read(concat(clean, indexOf(records).subarray(0, 50)));
  assert.deepEqual(items, few);
  assert.match(warnings[0]!, new RegExp(`byte ${clean.length},`));
});

Deno.test("a partial record is not filled up from the index or log that follows it", async () => {
  const later = few.map((each) => ({ ...each, received: toLogTime(each.received + 5) }));
  const laterLog = concat(LOG_HEADER, ...later.map(encodeLogRecord));
  const tails = [[indexOf(records), []], [indexOf([clean]), []], [laterLog, later]] as const;
  for (const [tail, more] of tails) {
    for (let length = lastOffset + 1; length < clean.length; length++) {
      const { items, warnings } = await read(concat(clean.subarray(0, length), tail));
      assert.deepEqual(items, [...few.slice(0, -1), ...more], `cut at ${length}`);
      assert.match(warnings.join("\n"), new RegExp(`^.* byte ${lastOffset},.*$`));
    }
  }
});

Deno.test("a gzip stream that is cut, damaged at its end or followed by junk loses no whole record", async () => {
  const packed = gzipSync(large);
  const unfinished = gzipSync(large, { finishFlush: constants.Z_SYNC_FLUSH });
  const damaged = [
    unfinished,
    concat(unfinished, gzipSync(indexOf(manyRecords))),
    concat(packed.subarray(0, -8), "checksum"),
    concat(packed, "junk"),
  ];
  for (const bytes of damaged) {
    const { items, warnings } = await read(bytes);
    assert.deepEqual(items, many);
    assert.match(warnings.join("\n"), /^.*after 9000 whole packets.*$/);
  }
  const { items, warnings } = await read(packed.subarray(0, packed.length >> 1));
  assert.ok(items.length > 4400);
  assert.deepEqual(items, many.slice(0, items.length));
  assert.equal(warnings.length, 1);
});

Deno.test("a negative or huge length ends the log with the limit stated, or refuses it if first", async () => {
  for (const [type, length] of [[4, -1], [4, 2 ** 31 - 1], [6, 2 ** 31 - 1], [99, 65_537]]) {
    const bad = record(type!, START, DETECTION_BYTES, length);
    const problem = new RegExp(`declares ${length} bytes, outside the limit of 0 to 65`);
    const { items, warnings } = await read(concat(clean, bad, ...records));
    assert.deepEqual(items, few);
    assert.match(warnings[0]!, problem);
    await assertRefused(read(concat(LOG_HEADER, bad)), problem);
  }
});

Deno.test("a gzip bomb is refused, with the limit stated", async () => {
  const padding = record(99, START, new Uint8Array(65_536));
  const member = gzipSync(concat(...Array(16).fill(padding)));
  const bomb = concat(gzipSync(LOG_HEADER), ...Array(2000).fill(member));
  await assertRefused(read(bomb), /limit of 250 times its size/);
});

Deno.test("older and newer log versions are refused by number", async () => {
  const newer = LOG_HEADER.with(15, 2);
  const version0 = concat(hex("00000018"), Buffer.from("SSL_LOG_FILE", "utf16le").swap16());
  await assertRefused(read(version0), /obsolete log version 0/);
  await assertRefused(read(concat(newer, ...records)), /log version 2.*update Forestall/);
  const { items, warnings } = await read(concat(clean, newer, ...records));
  assert.deepEqual(items, few);
  assert.match(warnings[0]!, /log version 2/);
});

Deno.test("what is not a log is refused with its cause", async () => {
  await assertRefused(read(""), /is empty/);
  await assertRefused(read("SSL_LOG_FILE\0"), /cut off inside its header/);
  await assertRefused(read("time,x,y\n"), /is not a league log/);
  await assertRefused(read(gzipSync("time,x,y\n")), /is not a league log/);
  await assertRefused(read(hex("1f 8b ff ff ff")), /damaged at its start/);
  await assertRefused(read("ULG6\n"), /is a 2D simulation log/);
  await withFile("", "a", async (path) => {
    await assertRefused(detectLogFormat(`${path}\x1b[2J`), /a\\u001b\[2J does not exist/);
    await assertRefused(detectLogFormat(`${path}/b`), /cannot be read/);
  });
  await assertRefused(detectLogFormat(import.meta.dirname!), /is a folder/);
});

Deno.test("a log with only its header is empty, not damaged", async () => {
  assert.deepEqual(await read(LOG_HEADER), { items: [], warnings: [] });
});
