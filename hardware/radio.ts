import { Worker } from "node:worker_threads";
import { LONGEST_TRIAL_CALL } from "../firmware-protocol/codec.ts";
import { steadyClock } from "../src/core/clock.ts";
import { messageOf, Refusal } from "../src/core/refusal.ts";
import type { Plan } from "../src/game/plan.ts";
import type { RobotFeedback } from "../src/game/robot.ts";
import { checkCodec } from "./emulated/codec_check.ts";
import { codecFor, lineFor } from "./links/open_link.ts";
import { Mailbox } from "./mailbox.ts";
import { RADIO_WORKER, type RadioThreadData, type RadioThreadMessage } from "./radio_thread.ts";
import type { Radio, RadioOptions, RadioStatus } from "./radio_types.ts";
import { abilitiesOf, byteTimeOf, planTimetable } from "./timetable.ts";

export * from "./radio_types.ts";

// Tuning
/** Seconds to wait for the last stops. Only a codec that hangs needs it. */
const CLOSE_PATIENCE = 3;
/** The events with which a process ends when nobody has called `close`. */
const LAST_EVENTS = ["unload", "error", "unhandledrejection"];

const BLOCKED = "The radio thread is blocked and sends nothing; check the codec, and restart.";

// Format
const STARTING: RadioStatus = {
  connected: true,
  answering: false,
  silent: false,
  hold: "noPlan",
  fault: null,
  framesSent: 0,
  missedDeadlines: 0,
  lateness: { median: 0, p99: 0, max: 0 },
};

/** Opens the link on a thread of its own, which sends stops until plans allow more. */
export async function startRadio(options: RadioOptions): Promise<Radio> {
  const codec = await codecFor(options, LONGEST_TRIAL_CALL);
  const timetable = planTimetable(codec, byteTimeOf(lineFor(options.link, codec)), options);
  checkCodec(codec, timetable);
  // The emulator's socket takes no time, though it is paced like the line that it stands for.
  const wireDelays = timetable.wireDelays.map((delay) =>
    options.link.kind === "emulator" ? 0 : delay
  );

  const mailbox = new Mailbox();
  const workerData: RadioThreadData = { options, timetable, memory: mailbox.memory };
  const worker = new Worker(new URL(RADIO_WORKER), { workerData });
  const opened = Promise.withResolvers<void>();
  const closed = Promise.withResolvers<void>();
  const feedback = new Map<number, RobotFeedback>();
  let status = STARTING;
  let failure: string | null = null;
  let colour: Plan["colour"] = null;

  const submit = (plan: Plan): void => {
    colour = plan.colour;
    mailbox.post(plan, steadyClock());
  };
  const stopBeforeExit = (): void => {
    const unheard = { visionReceived: null, refereeReceived: null };
    submit({ decided: steadyClock(), permit: "halt", colour, ...unheard, commands: [] });
    mailbox.waitForStops(CLOSE_PATIENCE);
  };
  const fail = (error: Error): void => {
    failure ??= `The radio thread has failed (${error.message}); restart Forestall.`;
    opened.reject(error);
  };

  worker.on("message", (message: RadioThreadMessage) => {
    switch (message.kind) {
      case "opened":
        return opened.resolve();
      case "report":
        return status = message.status;
      case "feedback":
        return message.feedback.forEach((report) => feedback.set(report.id, report));
      case "failed":
        return fail(message.refused ? new Refusal(message.text) : new Error(message.text));
      case "closed":
        return closed.resolve();
    }
  });
  worker.on("error", (error) => {
    fail(new Error(messageOf(error)));
    closed.resolve();
  });
  const ended = closed.promise.then(async () => {
    for (const event of LAST_EVENTS) removeEventListener(event, stopBeforeExit);
    status = { ...status, connected: false };
    await worker.terminate();
  });

  try {
    await opened.promise;
  } catch (error) {
    await ended;
    throw error;
  }
  mailbox.ring(steadyClock());
  for (const event of LAST_EVENTS) addEventListener(event, stopBeforeExit);

  return {
    ...abilitiesOf({ ...timetable, wireDelays }),
    submit,
    takeFeedback() {
      const reports = [...feedback.values()];
      feedback.clear();
      return reports;
    },
    status() {
      const fault = failure ?? (status.connected && mailbox.overflowing ? BLOCKED : null);
      return fault === null ? status : { ...status, answering: false, hold: "disconnected", fault };
    },
    async close() {
      mailbox.requestClose(steadyClock());
      const timer = setTimeout(closed.resolve, CLOSE_PATIENCE * 1000);
      await ended;
      clearTimeout(timer);
    },
  };
}
