/** The events of one match, found in one pass over its log. The timeline and the review share them. */
import { otherColour } from "../../game/colour.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import type { Datagram } from "../../league/messages.ts";
import { CLOCK_STEP } from "../../world/world.ts";
import type { Match } from "../match.ts";
import type { Tick } from "../pipeline.ts";
import type { JournalTick } from "../recording/journal.ts";
import { Controllers, type Fixture } from "./controllers.ts";
import type { MatchEvent, Scoreline } from "./events.ts";
import { FaultEvents } from "./fault_events.ts";
import { FoulEvents } from "./foul_events.ts";
import { GoalEvents } from "./goal_events.ts";
import { KickEvents } from "./kick_events.ts";
import { RecentTicks } from "./recent_ticks.ts";

export class MatchStory {
  readonly #events: MatchEvent[] = [];
  readonly #recent = new RecentTicks();
  readonly #kicks = new KickEvents(this.#recent);
  readonly #controllers: Controllers;
  readonly #goals: GoalEvents;
  readonly #fouls: FoulEvents;
  readonly #faults: FaultEvents;
  #fixture: Fixture | null = null;
  #heard = -Infinity;

  /** `team` is the name that the match was given. */
  constructor(team: string, match: Pick<Match, "status">) {
    const tell = (event: MatchEvent): void => void this.#events.push(event);
    this.#controllers = new Controllers(team);
    this.#goals = new GoalEvents(this.#recent, this.#kicks.all, tell);
    this.#fouls = new FoulEvents(this.#recent, tell);
    this.#faults = new FaultEvents(match, this.#recent, tell);
  }

  /** Only ever appended to, in the order in which each became final. An entry never changes. */
  get events(): readonly MatchEvent[] {
    return this.#events;
  }

  /** The latest names and score; null until the referee has named our match. */
  get result(): { readonly names: Fixture["names"]; readonly score: Scoreline } | null {
    const { score } = this.#goals;
    return this.#fixture && score && { names: this.#fixture.names, score };
  }

  hear(datagram: Datagram): void {
    const { stream, received } = datagram;
    if (received < this.#heard - CLOCK_STEP) {
      this.#controllers.rewind();
      this.#goals.endMatch();
    }
    this.#heard = received;
    const bulletin = stream === "referee" && this.#controllers.hear(datagram, this.#fixture);
    if (!bulletin) return;
    this.#goals.hear(bulletin);
    this.#fouls.hear(bulletin);
  }

  see(tick: Tick, recorded: JournalTick | null): void {
    // What a gap has ended looks back at the ticks before it, which this one may push out.
    this.#enter(tick.finishedKicks);
    this.#faults.see(tick, recorded);
    this.#recent.see(tick, recorded);
    this.#meet(tick);
    this.#goals.see(tick);
  }

  /** `cutShort` is what `Match.finish` returns. */
  finish(cutShort: readonly RecordedKick[]): void {
    this.#enter(cutShort);
    this.#goals.finish();
    this.#faults.finish();
  }

  #enter(kicks: readonly RecordedKick[]): void {
    for (const kick of kicks) {
      const event = this.#kicks.add(kick, this.#fixture?.colour ?? null);
      if (event) this.#events.push(event);
    }
  }

  #meet({ colour, world: { game: { teams } } }: Tick): void {
    if (colour === null) return;
    const ours = teams[colour].name, theirs = teams[otherColour(colour)].name;
    const known = this.#fixture;
    const isSame = known?.names.ours === ours && known.names.theirs === theirs;
    if (isSame && known.colour === colour) return;
    this.#fixture = { colour, names: { ours, theirs } };
    if (isSame) return;
    this.#controllers.forget();
    this.#goals.endMatch();
  }
}
