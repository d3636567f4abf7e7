import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import type { Random } from "../../src/core/random.ts";
import { toLogTime } from "../../src/league/logs/log_layout.ts";
import { readLog } from "../../src/league/logs/log_reader.ts";
import { RecordSplitter } from "../../src/league/logs/log_records.ts";
import { encodeLogRecord, LOG_HEADER } from "../../src/league/logs/log_writer.ts";
import type { Datagram } from "../../src/league/messages.ts";
import { join, mutate, pick, randomBytes, split } from "./mutate.ts";
import { type FuzzCase, readUntilRefused } from "./target.ts";

function randomDatagrams(random: Random): Datagram[] {
  let time = 1.8e9;
  return Array.from({ length: 1 + random.below(20) }, () => ({
    stream: pick(random, ["vision", "referee", "tracker"] as const),
    bytes: randomBytes(random, random.below(100)),
    received: toLogTime(time += pick(random, [0, 0.01, -0.001, 300])),
    sender: null,
  }));
}

// Tuning
/** Going through a file is a hundred times slower than the framing alone. */
const FILE_CHANCE = 0.02;

/** All that the framing reports for these chunks. */
function eventsOf(chunks: readonly Uint8Array[]): unknown[] {
  const events: unknown[] = [];
  const splitter = new RecordSplitter({
    onHeader: () => {},
    onRecord: (_type, received, bytes) => events.push({ received, bytes }),
    onPartialRecord: (offset) => events.push(offset),
  });
  for (const chunk of chunks) splitter.push(chunk);
  splitter.finish();
  return [...events, splitter.damage];
}

/**
 * A damaged log gives every record before the damage, however it is cut into chunks or gzip
 * members. Damage to the gzip itself gives nothing worse than a refusal.
 */
export function log(folder: string): FuzzCase {
  const read = (bytes: Uint8Array): Promise<Datagram[]> => {
    Deno.writeFileSync(`${folder}/case.log`, bytes);
    return readUntilRefused(readLog(`${folder}/case.log`));
  };
  return async (random) => {
    const datagrams = randomDatagrams(random);
    const records = datagrams.map(encodeLogRecord);
    const whole = random.below(records.length);
    const intact = join([LOG_HEADER, ...records.slice(0, whole)]);
    const damaged = mutate(random, join([LOG_HEADER, ...records]), whole > 0 ? intact.length : 0);
    const events = eventsOf([damaged]);
    const expected = datagrams.slice(0, whole).map(({ received, bytes }) => ({ received, bytes }));
    assert.deepEqual(events.slice(0, whole), expected);
    assert.deepEqual(eventsOf(split(random, damaged)), events);
    if (!random.chance(FILE_CHANCE)) return;

    const packed = join(split(random, damaged).map((piece) => gzipSync(piece)));
    assert.deepEqual(await read(packed), await read(damaged));
    await read(mutate(random, packed));
  };
}
