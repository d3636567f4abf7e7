/** The thread that plays one match for `spar --watch`. */
import { parentPort, workerData } from "node:worker_threads";
import { Indexer } from "../../dashboard/replay/indexer.ts";
import { loadAndPlay, type SparMatch } from "../../evaluation/spar/spar_match.ts";
import { EMULATED_TEAM } from "../../sim/arena.ts";
import type { Assignment } from "./watch.ts";

export const SPAR_THREAD: string = import.meta.url;

if (import.meta.main) {
  const { job, audience } = workerData as Assignment<SparMatch>;
  const indexer = new Indexer(audience, (news) => parentPort!.postMessage(news));
  await indexer.report(() =>
    loadAndPlay(job, {
      onStart: (match) => indexer.begin(job.emulator.team ?? EMULATED_TEAM, match),
      onDatagram: (datagram) => indexer.onDatagram(datagram),
      onTick: (tick) => indexer.onTick(tick, null),
    })
  );
}
