/** A card for each goal and kick, and a row for each foul and fault. */
import { clockInWords } from "../../core/words.ts";
import type { GoalEvent, KickEvent, MatchEvent } from "../../runtime/story/events.ts";
import { type Content, element, type Markup, tag } from "../markup.ts";
import { eventsOf, partyOf } from "./counts.ts";
import { callInWords } from "./forecast_history.ts";
import type { StudiedMatch } from "./studies.ts";

function verdictOf({ call, meantFor }: KickEvent): "right" | "missed" | null {
  return meantFor && (call?.right ? "right" : "missed");
}

function replayAddress({ from }: MatchEvent): Markup {
  return tag("code", `#t=${from.toFixed(2)}`);
}

/** Its sentence with no full stop, and with a goal's score kept on one line. */
function headingOf({ kind, text }: MatchEvent): Content {
  const at = kind === "goal" ? text.lastIndexOf(" ") + 1 : -1;
  return [text.slice(0, at), at > 0 && tag("b.score", text.slice(at, -1))];
}

function entry(term: string, content: Content): Content {
  return content ? [tag("dt", term), tag("dd", content)] : null;
}

export class Cards {
  readonly #match: StudiedMatch;
  readonly #scoring: ReadonlyMap<number | null, GoalEvent>;
  readonly #anchors = new Map<MatchEvent, string>();

  /** `goals` are those that stand. */
  constructor(match: StudiedMatch, goals: readonly GoalEvent[]) {
    this.#match = match;
    this.#scoring = new Map(goals.map((goal) => [goal.kick, goal]));
    for (const events of [goals, eventsOf(match, "foul"), eventsOf(match, "fault")]) {
      events.forEach((event, at) => this.#anchors.set(event, `${event.kind}-${at + 1}`));
    }
  }

  /** Whether it is a shot that is told on its goal's card. */
  scored(kick: KickEvent): boolean {
    return kick.outcome === "shot" && this.#scoring.has(kick.number);
  }

  anchorOf(event: MatchEvent): string {
    if (event.kind !== "kick") return this.#anchors.get(event)!;
    const goal = this.scored(event) && this.#scoring.get(event.number);
    return goal ? this.anchorOf(goal) : `kick-${event.number}`;
  }

  kick(kick: KickEvent): Markup {
    const kinds = [kick.outcome, kick.restart && "restart", verdictOf(kick)].filter(Boolean);
    const picture = this.#match.kicks.get(kick)!.picture;
    return this.#card(
      kick,
      kick,
      picture,
      kinds.map((kind) => `is-${kind}`),
      this.#account(kick, false),
    );
  }

  goal(goal: GoalEvent): Markup {
    const kicks = eventsOf(this.#match, "kick");
    const kick = kicks.find(({ number }) => number === goal.kick) ?? null;
    const unseen = goal.seen
      ? "The ball crossed the line, but vision shows no kick that sent it there."
      : "The score changed, but the log does not show the ball crossing the line.";
    const account = kick ? this.#account(kick, true) : tag("dl", entry("What happened", unseen));
    return this.#card(goal, kick, this.#match.goalPictures.get(goal) ?? null, [], account);
  }

  /** `none` is said where there are no events. */
  list(events: readonly MatchEvent[], none: string): Content {
    if (events.length === 0) return tag("p", none);
    const row = (event: MatchEvent): Markup =>
      element(
        "li",
        { id: this.anchorOf(event) },
        this.#clock(event),
        tag("span", event.text),
        replayAddress(event),
      );
    return tag("ul.events", events.map(row));
  }

  #clock(event: MatchEvent): Markup {
    const party = event.ours === null || event.kind === "fault" ? "" : `.${partyOf(event)}`;
    return tag(`time${party}`, clockInWords(this.#match.clock.timeOf(event)));
  }

  #account(kick: KickEvent, forGoal: boolean): Content {
    const { strike, fate, position, orders, history } = this.#match.kicks.get(kick)!;
    const verdict = verdictOf(kick);
    const happened = [forGoal && kick.text, strike, !forGoal && fate].filter(Boolean).join(" ");
    const forecast = [verdict && [tag(`b.verdict.${verdict}`, verdict), " "], callInWords(kick)];
    return [
      tag("dl", entry("What happened", happened), !kick.ours && entry("Forecast", forecast)),
      history,
      tag(
        "dl",
        entry(kick.ours ? "What they did" : "What we did", position),
        Object.entries(orders).map(([term, content]) => entry(term, content)),
      ),
    ];
  }

  #card(
    event: MatchEvent,
    kick: KickEvent | null,
    picture: Markup | null,
    kinds: readonly string[],
    account: Content,
  ): Markup {
    const attributes = { id: this.anchorOf(event), class: kinds.join(" ") };
    return element(
      "article",
      kick ? { ...attributes, "data-kick": kick.number } : attributes,
      tag(
        "hgroup",
        tag("h3", this.#clock(event), " ", headingOf(event)),
        tag("p", kick && `Kick ${kick.number} · `, replayAddress(event)),
      ),
      tag("div.card", picture, tag("div", account)),
    );
  }
}
