/** Learns the dry run's model from emulated free kicks: `deno run -A tools/make_demo_model.ts`. */
import { fileURLToPath } from "node:url";
import { learnEmulatedOpponent, TRAINING_KICKS } from "../src/evaluation/spar/spar_model.ts";
import { writeModel } from "../src/model/file/model_file.ts";
import { decodeModel, encodeModel } from "../src/model/file/model_format.ts";
import { learnModel } from "../src/model/model.ts";
import { DEMO_MODEL, DEMO_VENUE } from "../src/sim/live.ts";

// Tuning
/** Its kicks are not the dry run's, and show each play at least twice. */
const SCOUTING_SEED = 1015;

const model = learnEmulatedOpponent({ ...DEMO_VENUE, seed: SCOUTING_SEED, kicks: TRAINING_KICKS });
// The sample serves only to learn further, and is most of the file's size.
const actions = model.actions && { ...model.actions, sample: [] };
const path = fileURLToPath(DEMO_MODEL);
// A file rounds the tracks, and its cache should be what those give.
await writeModel(path, learnModel(decodeModel(encodeModel({ ...model, actions }))));
console.log(
  `${path}: ${model.episodes.length} free kicks, ${model.playbook.plays.length} plays, ` +
    `${(await Deno.stat(path)).size} bytes`,
);
