/** Staged matches, and their stories. We are the Herons: blue, with our goal at +x. */
import { PbfWriter } from "pbf";
import type { Colour } from "../../src/game/colour.ts";
import type { Datagram, TeamInfo } from "../../src/league/messages.ts";
import { Match } from "../../src/runtime/match.ts";
import type { JournalTick } from "../../src/runtime/recording/journal.ts";
import type { MatchEvent } from "../../src/runtime/story/events.ts";
import { MatchStory } from "../../src/runtime/story/story.ts";
import { LogTicks } from "../../src/world/logs/log_ticks.ts";
import { EPOCH, KICKER, MatchStage, SPOT } from "../support/match_stage.ts";

const IN_OUR_GOAL = { x: 6.12, y: -0.6 };

export class StoryStage extends MatchStage {
  /** Appended to each referee packet. */
  extra: number[] = [];

  override send(stream: Datagram["stream"], bytes: Uint8Array, sender: string | null = null) {
    const whole = stream === "referee" ? Uint8Array.of(...bytes, ...this.extra) : bytes;
    super.send(stream, whole, sender);
  }

  get seconds() {
    return this.time - EPOCH;
  }

  sheet(colour: Colour, changes: Partial<TeamInfo>) {
    this.referee = { ...this.referee!, [colour]: { ...this.referee![colour], ...changes } };
    this.run(0.1);
  }

  /** Yellow's free kick goes into the goal at +x, and play stops. Returns when it was struck. */
  shoot() {
    this.ball = () => SPOT;
    this.lineUp("yellow", KICKER, IN_OUR_GOAL);
    this.command("stop");
    this.run(1);
    this.command("freeKick", "yellow");
    this.run(1);
    const struck = this.time;
    this.kick(6, IN_OUR_GOAL);
    this.run(1.8);
    this.command("halt");
    this.run(0.3);
    return struck;
  }

  playOn(seconds = 1.3) {
    this.ball = () => ({ x: 0, y: 0 });
    this.command("stop");
    this.run(0.3);
    this.command("forceStart");
    this.run(seconds);
  }
}

/** Field 16 of a referee packet, written by the league's numbers and not by our schema. */
export function wireEvent(field: number, details: number[], id?: string): number[] {
  const writer = new PbfWriter();
  writer.writeMessage(16, (_, event) => {
    if (id) event.writeStringField(50, id);
    event.writeMessage(field, (_, inner) => {
      details.forEach((value, at) => inner.writeVarintField(at + 1, value));
    }, null);
  }, null);
  return [...writer.finish()];
}

const QUIET_JOURNAL = {
  held: false,
  noKicker: [],
  sentOff: [],
  area: null,
  radioDown: false,
  swap: null,
  feedback: [],
  commands: [],
  permit: "play",
  counter: [],
  troubles: [],
  fault: null,
  orders: [],
  forecast: null,
};

/** `journal` gives what a recording's journal holds, by the seconds since the start. */
export function storyOf(
  { datagrams }: { datagrams: Datagram[] },
  journal?: (seconds: number, time: number) => Partial<JournalTick>,
) {
  const options = { team: "Herons", modelFolder: null, learn: false };
  const match = new Match(options, null, null, { onNotice() {}, onFreeKick() {} });
  const story = new MatchStory(options.team, match);
  const kickers = new Map<number, number | null>();
  for (const step of new LogTicks(0.02).feed(datagrams)) {
    if (typeof step !== "number") {
      story.hear(step);
      match.pipeline.ingest(step);
      continue;
    }
    const recorded = journal && { ...QUIET_JOURNAL, time: step, ...journal(step - EPOCH, step) };
    const tick = match.tick(step, recorded?.feedback);
    kickers.set(step, tick.forecast?.kicked === false ? tick.forecast.kicker : null);
    story.see(tick, recorded as JournalTick ?? null);
  }
  story.finish(match.finish());
  const of = <Kind extends MatchEvent["kind"]>(kind: Kind) =>
    story.events.filter((event): event is Extract<MatchEvent, { kind: Kind }> =>
      event.kind === kind
    );
  const texts = (kind: MatchEvent["kind"]) => of(kind).map(({ text }) => text);
  return { story, of, texts, kickers };
}
