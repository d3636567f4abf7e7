import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { until } from "../support/until.ts";
import { TEAM, type Venue } from "./venue.ts";

const ROOT = join(import.meta.dirname!, "../..");

export interface Start {
  /** Runs it under `deno task`, as the manual does. */
  readonly asTask?: boolean;
  /** Where it keeps the operator's stop; by default its own folder. */
  readonly state?: string;
}

/** The real `field` command, listening to a venue, in a folder of its own. */
export class FieldProcess {
  readonly folder = Deno.makeTempDirSync({ prefix: "forestall-drill-" });
  stdout = "";
  stderr = "";
  readonly exited: Promise<unknown[]>;
  readonly child: ChildProcess;

  constructor(venue: Venue, port: string, flags: readonly string[], start: Start = {}) {
    const config = ["--config", join(ROOT, "deno.json")];
    const env = { ...Deno.env.toObject(), XDG_STATE_HOME: start.state ?? this.folder };
    this.child = spawn(Deno.execPath(), [
      ...start.asTask
        ? ["task", ...config]
        : ["run", "-A", ...config, join(ROOT, "src/cli/main.ts")],
      ...["field", "--json", "--team", TEAM, "--port", port],
      ...["--vision", `127.0.0.1:${venue.ports.vision}`],
      ...["--referee", `127.0.0.1:${venue.ports.referee}`],
      ...["--dashboard-port", "0"],
      ...flags,
    ], { cwd: this.folder, env, stdio: ["ignore", "pipe", "pipe"] });
    this.child.stdout!.on("data", (text) => this.stdout += text);
    this.child.stderr!.on("data", (text) => this.stderr += text);
    this.exited = once(this.child, "close");
  }

  async dashboardUrl() {
    const announced = () => /Dashboard: (\S+)/.exec(this.stderr)?.[1];
    await this.whileRunning(until(announced));
    return announced()!;
  }

  /** Settles with `work`, unless the process ends first. */
  whileRunning<T>(work: Promise<T>) {
    const died = this.exited.then(() => Promise.reject(new Error(`field ended:\n${this.stderr}`)));
    return Promise.race([work, died]);
  }

  async [Symbol.asyncDispose]() {
    this.child.kill("SIGKILL");
    await this.exited;
    Deno.removeSync(this.folder, { recursive: true });
  }
}
