/** The order in which a replay takes in a log's packets and runs its ticks. */
import type { ReadOptions } from "../../league/logs/log_file.ts";
import { readLog } from "../../league/logs/log_reader.ts";
import type { Datagram } from "../../league/messages.ts";
import { LogTicks } from "../../world/logs/log_ticks.ts";
import { type JournalTick, readJournal } from "../recording/journal.ts";

/** A packet, a recorded tick, or the time of a tick on the usual grid. */
export type ReplayStep = Datagram | JournalTick | number;

/**
 * Our own recordings have a journal, whose ticks are followed as far as they go, so that the replay
 * gives the commands of the live run. Other logs are ticked on the grid.
 */
export async function* replaySteps(
  path: string,
  team: string,
  period: number,
  options: ReadOptions,
): AsyncGenerator<Iterable<ReplayStep>> {
  const grid = new LogTicks(period);
  const journal = readJournal(path, team);
  try {
    let recorded = await journal.next();
    for await (const batch of readLog(path, options)) {
      const steps: ReplayStep[] = [];
      for (const datagram of batch) {
        while (!recorded.done && recorded.value.time < datagram.received) {
          steps.push(recorded.value);
          recorded = await journal.next();
        }
        if (recorded.done) steps.push(...grid.feed([datagram]));
        else steps.push(datagram);
      }
      yield steps;
    }
    yield grid.finish();
  } finally {
    await journal.return(undefined);
  }
}
