/** Fits the general prior and writes it: `deno run -A tools/prior/main.ts`. It needs the test data. */
import { designKicks } from "./design_kicks.ts";
import { writePrior } from "./write.ts";

await writePrior(await designKicks());
