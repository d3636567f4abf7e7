/** The user's own folders. */
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** `HOME` comes first because the commands that only read logs may ask for nothing more. */
function home(): string {
  return Deno.env.get("HOME") || homedir();
}

/** Does what a shell does with a leading `~`. It does not in a file, in quotes or after `=`. */
export function expandHome(path: string): string {
  return path === "~" || path.startsWith("~/") ? join(home(), path.slice(1)) : path;
}

/** For what must outlast a restart, from whichever folder that is made. */
export function stateFolder(): string {
  const chosen = Deno.env.get("XDG_STATE_HOME") ?? "";
  return join(isAbsolute(chosen) ? chosen : join(home(), ".local/state"), "forestall");
}
