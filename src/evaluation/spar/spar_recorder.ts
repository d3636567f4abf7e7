/**
 * Keeps an emulated match as `field` keeps a real one, with the model and the settings that repeat
 * it. It writes no file of kicks, so no real match goes on from it.
 */
import { basename } from "node:path";
import { stringify } from "smol-toml";
import type { Settings } from "../../config/config_file.ts";
import { steadyClock } from "../../core/clock.ts";
import { causeOf, printable } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import type { Datagram } from "../../league/messages.ts";
import type { Match } from "../../runtime/match.ts";
import type { Tick } from "../../runtime/pipeline.ts";
import { Recorder } from "../../runtime/recording/recorder.ts";
import { EMULATED_OPPONENT } from "../../sim/arena.ts";
import type { SparWatcher } from "./spar_run.ts";

/** The files of one match. Its journal lies beside the log. */
export interface SparRecording {
  readonly log: string;
  /** For `replay --config`. */
  readonly config: string;
  /** Null where it was played with none. */
  readonly model: string | null;
  /** Why it is not whole, as a sentence; otherwise null. */
  readonly fault: string | null;
}

interface Played {
  readonly seed: number;
  /** With full paths. */
  readonly settings: Settings & { readonly team: string };
  readonly modelFile: Uint8Array | null;
  readonly forecasts: boolean;
}

function cannotRecord(folder: string, error: unknown): Refusal {
  return new Refusal(
    `Cannot record into ${printable(folder)} (${causeOf(error)}); ` +
      "give --record a folder that is writable and has room.",
  );
}

/** Makes the folder, and refuses one that takes no file. */
export async function checkRecordFolder(folder: string): Promise<void> {
  try {
    await Deno.mkdir(folder, { recursive: true });
    await Deno.remove(await Deno.makeTempFile({ dir: folder }));
  } catch (error) {
    throw cannotRecord(folder, error);
  }
}

function settingsText({ robot, ...settings }: Settings): string {
  return stringify({ ...settings, ...robot && { robot: Object.fromEntries(robot) } });
}

export class SparRecorder implements SparWatcher {
  readonly #recorder: Recorder;
  readonly #files: Omit<SparRecording, "fault">;

  private constructor(recorder: Recorder, files: Omit<SparRecording, "fault">) {
    this.#recorder = recorder;
    this.#files = files;
  }

  static async open(folder: string, played: Played): Promise<SparRecorder> {
    const { seed, settings, modelFile, forecasts } = played;
    let recorder: Recorder | undefined;
    try {
      const more = { suffix: `_spar_seed_${seed}`, forecasts };
      recorder = await Recorder.open(folder, settings.team, steadyClock(), 0, more);
      const log = recorder.path, config = log.replace(/\.log$/, ".toml");
      const model = modelFile && recorder.modelPath(EMULATED_OPPONENT);
      if (model) await Deno.writeFile(model, modelFile, { createNew: true });
      const kept = { ...settings, ...model && { model: basename(model) }, learn: false };
      await Deno.writeTextFile(config, settingsText(kept), { createNew: true });
      return new SparRecorder(recorder, { log, config, model });
    } catch (error) {
      await recorder?.close();
      throw cannotRecord(folder, error);
    }
  }

  onDatagram(datagram: Datagram): void {
    this.#recorder.packet(datagram);
  }

  onTick(tick: Tick, { modelNumber }: Match): void {
    this.#recorder.tick(tick, modelNumber);
  }

  written(): Promise<void> {
    return this.#recorder.written();
  }

  async close(): Promise<SparRecording> {
    await this.#recorder.close();
    return { ...this.#files, fault: this.#recorder.fault };
  }
}
