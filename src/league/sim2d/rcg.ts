import { Refusal } from "../../core/refusal.ts";
import type { LogFile, ReadOptions } from "../logs/log_file.ts";
import { openLog } from "../logs/log_format.ts";
import type { RcgFrame } from "./rcg_frame.ts";
import { RcgParser } from "./rcg_parser.ts";

// Limits
/** Characters. A frame takes about 4,000, and the server's parameters about 7,000. */
const MAX_LINE_LENGTH = 1_000_000;
const MAX_DAMAGED_LINES = 1000;

/**
 * Streams the frames of a 2D simulation league log (text versions 4 to 6, plain or gzip) in
 * batches. Damaged lines are skipped, with one warning.
 */
export async function* readRcg(
  path: string,
  { onWarning, onProgress }: ReadOptions = {},
): AsyncGenerator<readonly RcgFrame[]> {
  const file = await openLog(path, "rcg", onProgress);
  const parser = new RcgParser();
  let lineNumber = 0, damagedCount = 0, firstDamaged = 0;
  for await (const lines of linesOf(file)) {
    const frames: RcgFrame[] = [];
    for (const line of lines) {
      lineNumber++;
      try {
        const frame = parser.parse(line);
        if (frame !== null) frames.push(frame);
      } catch (error) {
        if (!(error instanceof SyntaxError)) throw error;
        if (damagedCount++ === 0) firstDamaged = lineNumber;
        if (damagedCount > MAX_DAMAGED_LINES) {
          throw new Refusal(
            `${file.name} has more than the limit of ${MAX_DAMAGED_LINES} damaged lines, ` +
              `from line ${firstDamaged} on; copy the log again.`,
          );
        }
      }
    }
    if (frames.length > 0) yield frames;
  }
  const last = parser.finish();
  if (last !== null) yield [last];

  if (damagedCount > 0) {
    const others = damagedCount > 1 ? ` and ${damagedCount - 1} more` : "";
    onWarning?.(`Skipped line ${firstDamaged}${others} of ${file.name}: cut off or damaged.`);
  }
  if (file.brokenGzip && firstDamaged !== lineNumber) {
    onWarning?.(
      `Reading ${file.name} stopped at line ${lineNumber}: the log is cut off or damaged there.`,
    );
  }
}

async function* linesOf(file: LogFile): AsyncGenerator<readonly string[]> {
  const decoder = new TextDecoder();
  let rest = "";
  for await (const chunk of file.chunks()) {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = rest + lines[0];
    if (lines[0].length > MAX_LINE_LENGTH) {
      throw new Refusal(
        `${file.name} has a line longer than the limit of ${MAX_LINE_LENGTH} characters, ` +
          `which no 2D server writes; copy the log again.`,
      );
    }
    rest = lines.pop()!;
    yield lines;
  }
  if (rest !== "") yield [rest];
}
