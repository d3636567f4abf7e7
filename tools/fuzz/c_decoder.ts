import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { encodeMessage, MessageReader } from "../../firmware-protocol/messages.ts";
import { join } from "./mutate.ts";
import { hostileLine } from "./serial.ts";
import type { FuzzCase } from "./target.ts";

const SOURCES = ["echo.c", "../../firmware-protocol/c/forestall.c"];
const FLAGS = [
  "-std=c99",
  "-g",
  "-O1",
  "-fsanitize=address,undefined",
  "-fno-sanitize-recover=all",
];

// Tuning
/** Starting a sanitized program costs far more than one line of frames. */
const LINES_PER_CASE = 200;

// Limits
const TIMEOUT_MILLISECONDS = 30_000;

/** The messages in a stream, as the TypeScript codec would send them on. */
function resent(bytes: Uint8Array): Uint8Array[] {
  const messages = new MessageReader().push(bytes);
  return messages.flatMap((message) => message.type === "foreign" ? [] : encodeMessage(message));
}

/** The C decoder trips no sanitizer, and reads the same messages as the TypeScript one. */
export function cDecoder(folder: string): FuzzCase {
  const program = `${folder}/echo`;
  const built = spawnSync("cc", [...FLAGS, "-o", program, ...SOURCES], {
    cwd: import.meta.dirname!,
  });
  assert.equal(
    built.status,
    0,
    `This target needs cc with sanitizers: ${built.error ?? built.stderr}`,
  );
  return (random) => {
    const input = join(Array.from({ length: LINES_PER_CASE }, () => hostileLine(random)));
    const run = spawnSync(program, { input, timeout: TIMEOUT_MILLISECONDS });
    assert.equal(run.status, 0, String(run.error ?? run.stderr));
    assert.deepEqual(resent(run.stdout), resent(input));
  };
}
