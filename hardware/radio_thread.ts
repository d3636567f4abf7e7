/** The radio's own thread. It owns the link, so nothing on the main thread can delay a stop. */
import { setImmediate } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { addresseeOf, bytesOf } from "../firmware-protocol/frames.ts";
import { type Clock, steadyClock } from "../src/core/clock.ts";
import { messageOf, Refusal } from "../src/core/refusal.ts";
import type { RobotFeedback } from "../src/game/robot.ts";
import type { OpenLink } from "./links/link.ts";
import { codecFor, openLink } from "./links/open_link.ts";
import { Mailbox } from "./mailbox.ts";
import type { RadioOptions, RadioStatus } from "./radio_types.ts";
import { Scheduler } from "./scheduler.ts";
import { STOP_REPEATS } from "./send_rotation.ts";
import type { Timetable } from "./timetable.ts";

export const RADIO_WORKER: string = import.meta.url;

export interface RadioThreadData {
  readonly options: RadioOptions;
  readonly timetable: Timetable;
  readonly memory: SharedArrayBuffer;
}

export type RadioThreadMessage =
  | { readonly kind: "opened" | "closed" }
  | { readonly kind: "failed"; readonly refused: boolean; readonly text: string }
  | { readonly kind: "report"; readonly status: RadioStatus }
  | { readonly kind: "feedback"; readonly feedback: readonly RobotFeedback[] };

// Tuning
const REPORT_INTERVAL = 0.05;
/** Seconds that must remain before the next step for there to be time for a report. */
const REPORT_ROOM = 0.001;

function tell(message: RadioThreadMessage): void {
  parentPort!.postMessage(message);
}

/**
 * The main thread's clock. The two run at one rate, but each starts from the system time at its
 * thread's birth. A stamp is always a little old when read, so the largest offset is the truest.
 */
function mainClock(mailbox: Mailbox): Clock {
  let offset = -Infinity;
  return () => {
    const rungAt = mailbox.rungAt;
    const own = steadyClock();
    offset = Math.max(offset, rungAt - own);
    return own + offset;
  };
}

async function run(scheduler: Scheduler, link: OpenLink, mailbox: Mailbox): Promise<void> {
  const clock = mainClock(mailbox);
  let reportDue = -Infinity;
  const fail = (event: Event, error: unknown): void => {
    event.preventDefault();
    tell({ kind: "failed", refused: false, text: messageOf(error) });
    scheduler.close(clock());
  };
  // A team's codec can throw from a timer or a promise of its own.
  addEventListener("error", (event) => fail(event, event.error));
  addEventListener("unhandledrejection", (event) => fail(event, event.reason));

  for (;;) {
    for (let plan = mailbox.take(); plan; plan = mailbox.take()) scheduler.submit(plan, clock());
    if (mailbox.closing) scheduler.close(clock());
    scheduler.step(clock());
    if (scheduler.primed) {
      // `Atomics.wait` wakes about 0.2 ms late, so the last moment is spent spinning.
      while (clock() < scheduler.nextStep);
      continue;
    }
    await link.flush?.();
    if (scheduler.allStopped) mailbox.reportStopped();

    const feedback = scheduler.takeFeedback(clock());
    if (feedback.length > 0) tell({ kind: "feedback", feedback });
    const now = clock();
    const room = scheduler.nextStep - now > REPORT_ROOM;
    if (scheduler.finished || now >= reportDue + (room ? 0 : REPORT_INTERVAL)) {
      tell({ kind: "report", status: scheduler.status(now) });
      reportDue = now + REPORT_INTERVAL;
    }
    // Sockets, and the reopening of a port, need a turn of the event loop.
    await setImmediate();
    if (scheduler.finished) return;
    mailbox.wait(scheduler.nextStep - clock());
  }
}

async function main({ options, timetable, memory }: RadioThreadData): Promise<void> {
  const mailbox = new Mailbox(memory);
  const codec = await codecFor(options);
  const link = await openLink(options.link, codec, timetable.robots.map(({ id }) => id));
  try {
    const round = timetable.spareStops.map((frame) => ({
      bytes: bytesOf(frame),
      robot: addresseeOf(frame),
      seconds: bytesOf(frame).length * timetable.byteTime + codec.frameGap,
    }));
    link.sendAtDeath?.(Array.from({ length: STOP_REPEATS }, () => round).flat());
    tell({ kind: "opened" });
    mailbox.wait(Infinity);
    await run(new Scheduler(codec, link, timetable), link, mailbox);
  } catch (error) {
    for (const frame of timetable.spareStops) link.write(bytesOf(frame), addresseeOf(frame));
    throw error;
  } finally {
    await link.close();
  }
}

if (import.meta.main) {
  main(workerData)
    .catch((error) =>
      tell({ kind: "failed", refused: error instanceof Refusal, text: messageOf(error) })
    )
    .finally(() => tell({ kind: "closed" }));
}
