/** Keeps the operator's stop on disk, so that a restart does not release it. */
import { createHash } from "node:crypto";
import {
  existsSync,
  globSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { LinkOptions } from "../../../hardware/radio_types.ts";
import { causeOf, matchNames } from "../../core/names.ts";
import { type Address, formatAddress, isLoopback } from "../../league/address.ts";

/** Which robots a stop is for. */
const subjectSchema = z.object({
  /** A stop never passes from one kind to another. */
  kind: z.enum(["real", "emulated", "simulated"]),
  output: z.string(),
  team: z.string(),
  referee: z.string(),
});

type Subject = z.infer<typeof subjectSchema>;

function outputOf(link: LinkOptions): Pick<Subject, "kind" | "output"> {
  if (link.kind === "simulator") return { kind: "simulated", output: formatAddress(link) };
  if (link.kind === "emulator") return { kind: "emulated", output: `${link.port}` };
  if (link.kind === "udp") {
    return { kind: isLoopback(link) ? "emulated" : "real", output: formatAddress(link) };
  }
  const device = realpathSync(link.path);
  // A pseudo-terminal's number soon passes to another, which its time of creation tells apart.
  return device.startsWith("/dev/pts/")
    ? { kind: "emulated", output: `${device} ${statSync(device).ctimeMs}` }
    : { kind: "real", output: link.path };
}

/**
 * A replugged dongle may get another path, and a restart may spell the team another way. A run that
 * names no team may be for any.
 */
function sameRobots(a: Subject, b: Subject): boolean {
  const sameTeam = a.team === "" ||
    matchNames(a.team, [b.team]).length + matchNames(b.team, [a.team]).length > 0;
  return a.kind === b.kind && (a.output === b.output || (sameTeam && a.referee === b.referee));
}

/** One file for each stop that is held. */
export class OperatorStop {
  /** Why the last change was not stored, as a sentence. */
  fault: string | null = null;
  readonly #folder: string;
  readonly #subject: Subject;
  readonly #path: string;

  /** `link` must be open. */
  constructor(folder: string, link: LinkOptions, team: string, referee: Address) {
    this.#folder = folder;
    this.#subject = { ...outputOf(link), team, referee: formatAddress(referee) };
    const name = createHash("sha256").update(this.#subject.output).digest("hex").slice(0, 16);
    this.#path = join(folder, `stop-${name}.json`);
  }

  get held(): boolean {
    return this.#files().length > 0;
  }

  /** Written at once, because the operator's next act may be to kill the process. */
  set held(held: boolean) {
    try {
      if (held) {
        // A key that repeats must not wait for the disk each time.
        if (this.fault === null && existsSync(this.#path)) return;
        mkdirSync(this.#folder, { recursive: true });
        writeFileSync(this.#path, JSON.stringify(this.#subject), { flush: true });
      } else {
        for (const path of this.#files()) rmSync(path, { force: true });
      }
      this.fault = null;
    } catch (error) {
      this.fault = `A restart would forget this ${held ? "stop" : "release"}: ` +
        `${this.#folder} cannot be written (${causeOf(error)}).`;
    }
  }

  /** Our own file counts whatever is in it, so that a write that was cut short still holds. */
  #files(): string[] {
    const paths = globSync("stop-*.json", { cwd: this.#folder }).map((name) =>
      join(this.#folder, name)
    );
    return paths.filter((path) => path === this.#path || this.#concernsUs(path));
  }

  #concernsUs(path: string): boolean {
    try {
      return sameRobots(this.#subject, subjectSchema.parse(JSON.parse(readFileSync(path, "utf8"))));
    } catch {
      return false;
    }
  }
}
