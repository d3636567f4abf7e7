/** What a run of `field` takes over from the runs just before it, so that a restart loses nothing. */
import { join } from "node:path";
import type { RecordedKick } from "../../kicks/episode.ts";
import { readKickFiles } from "../../model/file/kick_file.ts";

// Format
const EXTENSION = ".kicks";

// Tuning
/** Seconds. No match lasts longer, with all its stoppages, extra time and a shoot-out. */
const LONGEST_MATCH = 3 * 3600;

/** The opponent's kicks beside a recording: first those carried into it, then its own. */
export function kickPathFor(logPath: string): string {
  return logPath.replace(/\.log(\.gz)?$/, "") + EXTENSION;
}

/** Every team's kicks that a folder of recordings holds from the hours before `now`. */
export async function recentKicks(folder: string, now: number): Promise<RecordedKick[]> {
  const isRecent = (time: number): boolean => Math.abs(now - time) < LONGEST_MATCH;
  const entries = await Array.fromAsync(Deno.readDir(folder)).catch(() => []);
  const paths: string[] = [];
  for (const name of entries.map((entry) => entry.name).sort()) {
    if (!name.endsWith(EXTENSION)) continue;
    const changed = await Deno.stat(join(folder, name)).then(({ mtime }) => mtime, () => null);
    if (changed !== null && isRecent(changed.getTime() / 1000)) paths.push(join(folder, name));
  }
  return (await readKickFiles(paths)).filter(({ kick }) => isRecent(kick));
}

/** The kicks that a recorded run began with: fewer than `count` where their file is lost. */
export async function carriedInto(logPath: string, count: number): Promise<RecordedKick[]> {
  return count === 0 ? [] : (await readKickFiles([kickPathFor(logPath)])).slice(0, count);
}
