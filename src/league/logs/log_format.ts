import { Buffer } from "node:buffer";
import { Refusal } from "../../core/refusal.ts";
import { LogFile } from "./log_file.ts";
import { LOG_MAGIC, LOG_VERSION } from "./log_layout.ts";

/** A Small Size League log, or a 2D simulation league log in text. */
export type LogFormat = "ssl" | "rcg";

// Format
/** Enough of a file's start to tell every format apart. */
const OPENING_BYTES = 128;
const RCG_VERSIONS = { first: 4, last: 6 };
const RCG_REMEDY = `convert it to text version ${RCG_VERSIONS.first} to ${RCG_VERSIONS.last}`;
/** The length of the magic text, then that text in UTF-16. */
const VERSION_0_OPENING = "\0\0\0\x18" + LOG_MAGIC.replace(/./g, "\0$&");

/** Recognises a log by its content, plain or gzip, and refuses anything that cannot be read. */
export async function detectLogFormat(path: string): Promise<LogFormat> {
  const file = new LogFile(path);
  let opening = Buffer.alloc(0);
  for await (const chunk of file.chunks()) {
    opening = Buffer.concat([opening, chunk.subarray(0, OPENING_BYTES)]);
    if (opening.length >= OPENING_BYTES) break;
  }
  return formatOf(opening, file);
}

/** Opens a log for the reader of one format. */
export async function openLog(
  path: string,
  format: LogFormat,
  onProgress: ((share: number) => void) | undefined,
): Promise<LogFile> {
  const file = new LogFile(path, onProgress);
  if (await detectLogFormat(path) === format) return file;
  throw new Refusal(
    format === "ssl"
      ? `${file.name} is a 2D simulation log, which holds no league packets; ` +
        `give a Small Size League log.`
      : `${file.name} is a Small Size League log; give a 2D simulation .rcg log.`,
  );
}

export function versionProblem(version: number): string {
  return version > LOG_VERSION
    ? `log version ${version}, and the newest that Forestall reads is ${LOG_VERSION}; ` +
      `update Forestall`
    : `the obsolete log version ${version}; convert it to version ${LOG_VERSION}`;
}

function formatOf(opening: Buffer, file: LogFile): LogFormat {
  const refusal = (problem: string): Refusal => new Refusal(`${file.name} ${problem}.`);
  const text = new TextDecoder().decode(opening);
  if (text.startsWith(VERSION_0_OPENING)) throw refusal(`has ${versionProblem(0)}`);
  if (text.startsWith(LOG_MAGIC)) {
    if (opening.length < LOG_MAGIC.length + Int32Array.BYTES_PER_ELEMENT) {
      throw refusal("is cut off inside its header; copy the log again");
    }
    const version = opening.readInt32BE(LOG_MAGIC.length);
    if (version !== LOG_VERSION) throw refusal(`has ${versionProblem(version)}`);
    return "ssl";
  }

  const namedRcg = /\.rcg(\.gz)?$/i.test(file.name);
  const json = /^(ULG\d+|JSON)?\s*[[{]/.exec(text);
  if (json && (json[1] || namedRcg || /"(version|server_param)"/.test(text))) {
    throw refusal(`is a JSON .rcg log, which Forestall does not read; ${RCG_REMEDY}`);
  }
  const version = Number(/^ULG(\d+)\s/.exec(text)?.[1]);
  if (version >= RCG_VERSIONS.first && version <= RCG_VERSIONS.last) return "rcg";
  if (version > RCG_VERSIONS.last) {
    throw refusal(`has .rcg version ${version}, which is too new for Forestall; ${RCG_REMEDY}`);
  }
  // Version 1 has no header, so only the name tells it from other binary data.
  if (/^ULG[^4-9]/.test(text) || (namedRcg && text.startsWith("\0"))) {
    throw refusal(`is a binary .rcg log, which Forestall does not read; ${RCG_REMEDY}`);
  }

  if (file.brokenGzip) throw refusal("is a gzip file damaged at its start; copy the log again");
  if (opening.length === 0) throw refusal("is empty; give a log that holds a recording");
  throw refusal("is not a league log; give a Small Size League .log or a 2D .rcg, plain or gzip");
}
