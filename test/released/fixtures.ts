import { join } from "node:path";
import { ROOT } from "../support/cli.ts";

export const released = (name: string) => join(ROOT, "test/fixtures/v0.1.0", name);

export const RECORDING = released("dry_run.log.gz");
/** The model and the name with which the recording was played. */
export const MODEL = released("../model_v1.msgpack");
export const TEAM = "Forestall";
