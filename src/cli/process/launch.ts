/** How this process was started, as far as Linux shows it. Elsewhere nothing is known. */

interface ProcessInfo {
  readonly id: number;
  readonly parent: number;
  /** Its process group: what a shell calls a job. */
  readonly job: number;
  readonly hangUp: "ignored" | "caught" | "fatal";
  readonly input: string;
  readonly output: string;
}

/** A process that exists only to run us, such as `deno task`, `npx` or a script. */
export interface Wrapper {
  readonly id: number;
  /** The next process down, which gets another parent when this one dies. */
  readonly child: number;
}

export interface Launch {
  readonly wrappers: readonly Wrapper[];
  /** Whether it is meant to outlive its terminal, as under `nohup`. */
  readonly outlivesTerminal: boolean;
}

// Format
/** The variable that the tasks in deno.json set. */
const STARTED_BY_TASK = "FORESTALL_TASK";
const NO_PROCESS = -1;

function statusOf(id: number): (name: string) => string {
  const status = Deno.readTextFileSync(`/proc/${id}/status`);
  return (name) => RegExp(`^${name}:\\s*(\\w+)`, "m").exec(status)![1]!;
}

/** Null for a process that has gone, or that we may not look at. */
function inspect(id: number): ProcessInfo | null {
  if (Deno.build.os !== "linux") return null;
  const folder = `/proc/${id}`;
  if (Deno.permissions.querySync({ name: "read", path: folder }).state !== "granted") return null;
  try {
    const field = statusOf(id);
    // SIGHUP is the lowest bit of each mask.
    const hasHangUp = (mask: string): boolean => BigInt(`0x${field(mask)}`) % 2n === 1n;
    return {
      id,
      parent: Number(field("PPid")),
      job: Number(field("NSpgid")),
      hangUp: hasHangUp("SigIgn") ? "ignored" : hasHangUp("SigCgt") ? "caught" : "fatal",
      input: Deno.readLinkSync(`${folder}/fd/0`),
      output: Deno.readLinkSync(`${folder}/fd/1`),
    };
  } catch {
    return null;
  }
}

/**
 * Whether `parent` set `child` loose on purpose. A shell, `setsid` and systemd give it a job of its
 * own. Within a script, `&` cuts off its input, and `nohup` shields it but not the script.
 */
function detached(parent: ProcessInfo, child: ProcessInfo, shielded: boolean): boolean {
  const sameStreams = child.input === parent.input && child.output === parent.output;
  return parent.job !== child.job || (child.input === "/dev/null" && !sameStreams) ||
    (shielded && parent.hangUp === "fatal");
}

/** Whether our task says that `deno task` started us, and another process has since adopted us. */
function isOrphan({ id, parent }: ProcessInfo): boolean {
  if (Deno.env.get(STARTED_BY_TASK) === undefined) return false;
  Deno.env.delete(STARTED_BY_TASK);
  const sameIn = (read: (id: number) => string): boolean => {
    try {
      return read(parent) === read(id);
    } catch {
      return false;
    }
  };
  // A link gives a program another name, and one with capabilities hides its file.
  return !sameIn((id) => statusOf(id)("Name")) &&
    !sameIn((id) => Deno.readLinkSync(`/proc/${id}/exe`));
}

/** Call it before listening for any signal, which hides that the signal was ignored. */
export function inspectLaunch(): Launch {
  let child = inspect(Deno.pid);
  // `deno task` undoes what `nohup` set, but bash and zsh leave the command's name in `_`.
  const outlivesTerminal = child !== null &&
    (child.hangUp === "ignored" || /(^|\/)nohup$/.test(Deno.env.get("_") ?? ""));
  if (child !== null && isOrphan(child)) {
    return { wrappers: [{ id: NO_PROCESS, child: child.id }], outlivesTerminal };
  }
  const wrappers: Wrapper[] = [];
  while (child !== null) {
    const parent = inspect(child.parent);
    if (parent === null || detached(parent, child, outlivesTerminal)) break;
    wrappers.push({ id: parent.id, child: child.id });
    child = parent;
  }
  return { wrappers, outlivesTerminal };
}

export function hasDied({ id, child }: Wrapper): boolean {
  try {
    return Number(statusOf(child)("PPid")) !== id;
  } catch {
    // If the child has gone too, the next one down shows it.
    return false;
  }
}
