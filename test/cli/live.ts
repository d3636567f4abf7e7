import { globSync } from "node:fs";
import { join } from "node:path";
import { readModels } from "../../src/model/model_folder.ts";
import type { Tick } from "../../src/runtime/pipeline.ts";
import { LogRun } from "../../src/runtime/replay/log_run.ts";
import { ROOT } from "../support/cli.ts";
import { until } from "../support/until.ts";

export const FORESTALL = [
  ...["run", "-A", "--config", join(ROOT, "deno.json")],
  join(ROOT, "src/cli/main.ts"),
];

/** A command that keeps running, whose output can be watched meanwhile. */
export class Running {
  stdout = "";
  stderr = "";
  readonly #child;
  readonly #closed;
  #ended = false;

  /** `command` is the program and its first arguments. */
  constructor(args: string[], cwd: string, command = [Deno.execPath(), ...FORESTALL], env = {}) {
    const pipes = { stdin: "null", stdout: "piped", stderr: "piped" } as const;
    const options = { args: [...command.slice(1), ...args], cwd, env, ...pipes };
    this.#child = new Deno.Command(command[0], options).spawn();
    const collect = async (name: "stdout" | "stderr") => {
      const texts = this.#child[name].pipeThrough(new TextDecoderStream());
      for await (const text of texts) this[name] += text;
    };
    const status = this.#child.status.finally(() => this.#ended = true);
    this.#closed = Promise.all([status, collect("stdout"), collect("stderr")]);
  }

  async says(pattern: RegExp) {
    const said = () => pattern.test(this.stdout + this.stderr);
    await until(() => said() || this.#ended, String(pattern));
    if (!said()) throw new Error(`It ended without saying ${pattern}:\n${this.stderr}`);
  }

  signal(signal: Deno.Signal) {
    if (!this.#ended) Deno.kill(this.#child.pid, signal);
  }

  async end(signal: Deno.Signal = "SIGINT") {
    this.signal(signal);
    const [{ code }] = await this.#closed;
    return { code, stdout: this.stdout, stderr: this.stderr };
  }

  async [Symbol.asyncDispose]() {
    await this.end("SIGKILL");
  }
}

export function recorded(folder: string, ending: string) {
  return globSync(join(folder, "recordings", `*${ending}`));
}

/** The ticks of the one journal in a folder's recordings, less a last line that was cut short. */
export function journalIn(folder: string) {
  const text = Deno.readTextFileSync(recorded(folder, ".journal.jsonl")[0]);
  return text.split("\n").slice(1, -1).map((line) => JSON.parse(line));
}

/** Every tick of a recording's replay. */
export async function replayed(path: string, team: string, model: string | null) {
  const ticks: Tick[] = [];
  await new LogRun({
    path,
    match: { team, modelFolder: model === null ? null : await readModels(model), learn: true },
    radio: {},
  }, { onNotice() {}, onFreeKick() {} }).play({ onTick: (tick) => ticks.push(tick) });
  return ticks;
}
