/** Gaps in the inputs, and what stopped the whole team. It claims only what the log can show. */
import { STALE_AFTER } from "../../../hardware/gate.ts";
import { durationInWords } from "../../core/words.ts";
import { RATE_WINDOW } from "../../world/vision/camera.ts";
import type { Match } from "../match.ts";
import type { Tick } from "../pipeline.ts";
import type { JournalTick } from "../recording/journal.ts";
import type { FaultEvent } from "./events.ts";
import type { RecentTicks } from "./recent_ticks.ts";
import { FailingRobots, SURVEY_PERIOD, troublesThen } from "./robot_faults.ts";
import { type FaultKind, Spells } from "./spells.ts";

// Tuning
/** Seconds without a tick that make a gap in the log. */
const LOG_GAP = 0.5;

/** Seconds that an input may take to be heard, or the radio to open, at the start of a log. */
const START_UP = 3;
const KINDS = {
  vision: { cause: "vision", least: 0, pause: 2 },
  referee: { cause: "referee", least: 0, pause: 2 },
  late: { cause: "vision", least: 0.5, pause: 5 },
  camera: { cause: "camera", least: 0.5, pause: 5 },
  radio: { cause: "radio", least: 0.05, pause: 2 },
  stop: { cause: "stop", least: 0, pause: 0 },
  policy: { cause: "policy", least: 0, pause: 10 },
} as const satisfies Record<string, FaultKind>;

const SILENCE_WORDS = { vision: "Vision was silent", referee: "The referee was silent" } as const;

export class FaultEvents {
  readonly #match: Pick<Match, "status">;
  readonly #recent: RecentTicks;
  readonly #tell: (event: FaultEvent) => void;
  /** Of what is looked for in every tick, and in every survey. */
  readonly #quick: Spells;
  readonly #slow: Spells;
  #robots = new FailingRobots();
  #time: number | null = null;
  /** When the log began, and when it went on after its latest gap. */
  #began = -Infinity;
  #resumed = -Infinity;
  #surveyed = -Infinity;
  /** When each camera is last known to have worked, since then. */
  readonly #working = new Map<number, number>();

  constructor(
    match: Pick<Match, "status">,
    recent: RecentTicks,
    tell: (event: FaultEvent) => void,
  ) {
    this.#match = match;
    this.#recent = recent;
    this.#tell = tell;
    this.#quick = new Spells(recent, tell);
    this.#slow = new Spells(recent, tell);
  }

  see(tick: Tick, recorded: JournalTick | null): void {
    const { time } = tick.world, before = this.#time;
    if (before === null || time < before || time - before > LOG_GAP) this.#resume(before, time);
    this.#time = time;
    this.#quick.advance(time);
    this.#noteSilence(tick, "vision");
    this.#noteSilence(tick, "referee");
    this.#noteStandstill(tick, recorded);
    this.#robots.hear(recorded);
    if (time - this.#surveyed >= SURVEY_PERIOD) this.#survey(tick, recorded);
  }

  finish(): void {
    this.#quick.closeAll();
    this.#slow.closeAll();
  }

  #resume(before: number | null, now: number): void {
    this.finish();
    this.#robots = new FailingRobots();
    this.#working.clear();
    this.#resumed = now;
    this.#surveyed = -Infinity;
    if (before === null) this.#began = now;
    if (before === null || now < before) return;
    this.#tell({
      kind: "fault",
      time: before,
      from: this.#recent.setUpOf(before),
      until: now,
      ours: null,
      text: `Nothing was recorded for ${durationInWords(now - before)}.`,
      cause: "log",
      robot: null,
      length: now - before,
    });
  }

  #noteSilence({ world }: Tick, input: "vision" | "referee"): void {
    const received = world[`${input}Received`];
    const since = Math.max(received ?? -Infinity, this.#resumed);
    if (world.time - since < (received === null ? START_UP : STALE_AFTER[input])) return;
    this.#quick.note({ kind: KINDS[input], what: SILENCE_WORDS[input], since });
  }

  #noteStandstill(tick: Tick, recorded: JournalTick | null): void {
    const spells = this.#quick;
    if (recorded?.held) spells.note({ kind: KINDS.stop, what: "The operator's stop was held" });
    if (recorded?.radioDown && recorded.time - this.#began >= START_UP) {
      spells.note({ kind: KINDS.radio, what: "The radio was down" });
    }
    const fault = recorded?.fault ?? tick.decision?.fault;
    if (!fault) return;
    const what = recorded?.fault
      ? "The policy failed, and the robots stood"
      : "Today's policy failed on this play";
    // The sentence goes on with the policy's own message.
    spells.note({ kind: KINDS.policy, what, detail: fault.replace(/^.*?: |\.$/g, "") });
  }

  #survey(tick: Tick, recorded: JournalTick | null): void {
    const { time } = tick.world, spells = this.#slow;
    const { health: { cameras }, batteries, silence } = this.#match.status(time);
    this.#surveyed = time;
    spells.advance(time);
    // While all vision is silent, no one camera or robot is to blame.
    if (silence.vision > 0) {
      this.#working.clear();
      return this.#robots.lookAway();
    }
    let allWork = true;
    for (const { id, rate } of cameras) {
      if (rate > 0) this.#working.set(id, Math.max(time - RATE_WINDOW, this.#resumed));
      else {
        const since = this.#working.getOrInsert(id, time);
        spells.note({ kind: KINDS.camera, what: `Camera ${id} was silent`, since });
        allWork = false;
      }
    }
    if (troublesThen(tick, recorded).some(({ kind }) => kind === "late")) {
      spells.note({ kind: KINDS.late, what: "Vision showed our commands late" });
    }
    if (!allWork || silence.referee > 0) this.#robots.lookAway();
    for (const symptom of this.#robots.survey(tick, recorded, batteries)) spells.note(symptom);
  }
}
