/** Numbers both teams' kicks, and judges the forecast of each of theirs. */
import { advance, type Vec } from "../../core/vec.ts";
import { capitalised, targetInWords } from "../../core/words.ts";
import { intentOf } from "../../forecast/intent.ts";
import { turnPoint } from "../../game/attack_frame.ts";
import type { Colour } from "../../game/colour.ts";
import { type RecordedKick, SAMPLE_PERIOD } from "../../kicks/episode.ts";
import { OUTCOME_WORDS, RESTART_WORDS } from "../../kicks/outcome_words.ts";
import { KickRegister } from "../../kicks/same_kick.ts";
import { sceneAt } from "../../kicks/tracks.ts";
import { JUDGED_LEAD, wasRight } from "../kick_ledger.ts";
import type { KickEvent } from "./events.ts";
import type { RecentTicks } from "./recent_ticks.ts";

function endOf({ tracks, end, reception }: RecordedKick): Vec | null {
  if (reception !== null) return reception;
  const sample = Math.max(tracks.times.findLastIndex((time) => time <= end), 0);
  const { ball, time } = sceneAt(tracks, sample);
  return ball && advance(ball.position, ball.velocity, Math.min(end - time, SAMPLE_PERIOD));
}

function kickInWords(kick: RecordedKick, meantFor: KickEvent["meantFor"]): string {
  const { team, kicker, restart, outcome, receiver, chip } = kick;
  const isPass = meantFor !== null && meantFor.receiver !== null;
  const open = outcome === "shot" ? "shot" : chip ? "chip" : isPass ? "pass" : "kick";
  const what = `${capitalised(restart ? RESTART_WORDS[restart] : open)} by ${team} robot ${kicker}`;
  const word = OUTCOME_WORDS[outcome];
  if (outcome === "shot") return restart ? `${what}: ${word}.` : `${what}.`;
  if (outcome === "pass") return `${what}: ${word} by robot ${receiver}.`;
  return `${what}${meantFor ? ` towards ${targetInWords(meantFor.receiver)}` : ""}: ${word}.`;
}

export class KickEvents {
  /** In order of their numbers. */
  readonly all: KickEvent[] = [];
  readonly #recent: RecentTicks;
  readonly #register = new KickRegister();

  constructor(recent: RecentTicks) {
    this.#recent = recent;
  }

  /** Null for a kick that the log holds twice. */
  add(kick: RecordedKick, ourColour: Colour | null): KickEvent | null {
    if (!this.#register.add(kick)) return null;
    const { kick: time, team, restart, kicker, chip, oneTouch, speed, outcome, receiver } = kick;
    const ours = ourColour && kick.colour === ourColour;
    const intent = intentOf(kick), end = endOf(kick);
    const meantFor = intent && { receiver: intent.receiver };
    // Until the team's kick before it, the forecast was of that one.
    const before = this.all.findLast((other) => other.ours === ours)?.time ?? -Infinity;
    const after = before < time ? before : -Infinity, judged = time - JUDGED_LEAD;
    const named = ours === false && judged > after ? this.#recent.namedAt(judged) : null;
    const right = wasRight({ predicted: named, kicker, meantFor });
    const event: KickEvent = {
      kind: "kick",
      number: this.all.length + 1,
      time,
      from: ours === false
        ? this.#recent.forecastOf(kicker, time, after)
        : this.#recent.setUpOf(time),
      until: kick.end,
      ours,
      text: kickInWords(kick, meantFor),
      team,
      restart,
      kicker,
      chip,
      oneTouch,
      speed,
      spot: turnPoint(kick.spot, kick.turned),
      end: end && turnPoint(end, kick.turned),
      outcome,
      receiver,
      meantFor,
      call: named && { ...named, right },
    };
    this.all.push(event);
    return event;
  }
}
