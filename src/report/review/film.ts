/** The last seconds of a match, from which each card is cut. Older ticks are let go. */
import { minBy } from "../../core/statistics.ts";
import { isTurned, type Scene, sceneFrom } from "../../game/attack_frame.ts";
import { type Colour, otherColour } from "../../game/colour.ts";
import type { Field } from "../../game/field.ts";
import type { WorldState } from "../../game/state.ts";
import type { Tick } from "../../runtime/pipeline.ts";
import type { JournalTick } from "../../runtime/recording/journal.ts";
import type { RecordedOrder } from "../../runtime/recording/journal_orders.ts";
import { isVisionSilent } from "../../runtime/scout.ts";
import { type Prediction, predictionIn } from "../../runtime/story/recent_ticks.ts";

// Tuning
/** Seconds kept, which covers a long pass and its lead-in, or a goal and its late award. */
const LENGTH = 16;
/** Seconds by which a frame may miss the moment that it stands for. */
const SLACK = 0.1;
const SHORT_GAP = 0.5;
/** Seconds after the whistle at which the end of the play is set aside, and how many ends are. */
const STOPPAGE = { after: 2, kept: 3 };
/** One frame in this many is set aside. */
const THINNED = 3;

/** One tick. Points are in vision's frame. */
export interface FilmFrame {
  readonly time: number;
  readonly world: WorldState;
  readonly field: Field;
  /** Ours. */
  readonly colour: Colour;
  readonly prediction: Prediction | null;
  readonly orders: readonly RecordedOrder[];
  /** Whether the orders were really given. Otherwise they are what today's policy would order. */
  readonly given: boolean;
  /** The robots that the counter action chose then; null in another team's log. */
  readonly counter: readonly number[] | null;
}

/** Every picture is in the opponent's attack frame, as in a scouting report: our goal is at +x. */
export function isShownTurned({ world, colour }: FilmFrame): boolean {
  return isTurned(world, otherColour(colour));
}

/** The attackers are theirs, and the defenders ours. */
export function sceneShown(frame: FilmFrame): Scene {
  return sceneFrom(frame.world, otherColour(frame.colour), isShownTurned(frame));
}

export class Reel {
  constructor(readonly frames: readonly FilmFrame[]) {}

  /** The last frame by then; null in a gap. */
  at(time: number): FilmFrame | null {
    const frame = this.frames.findLast((frame) => frame.time <= time);
    return frame && time - frame.time <= SLACK ? frame : null;
  }

  /** The frame for a card's picture, which a short gap does not spoil. */
  showing(time: number): FilmFrame | null {
    return this.at(time) ?? this.nearest(time, SHORT_GAP);
  }

  /** Null unless one lies `within` this many seconds. */
  nearest(time: number, within: number = SLACK): FilmFrame | null {
    const frame = minBy(this.frames, (frame) => Math.abs(frame.time - time));
    return frame && Math.abs(frame.time - time) <= within ? frame : null;
  }
}

export class Film {
  #frames: FilmFrame[] = [];
  /** A goal is confirmed only when play goes on, which may be minutes later. */
  #stoppages: Reel[] = [];
  /** Null once the end of that play has been set aside. */
  #lastInPlay: number | null = null;

  get latest(): Reel {
    return new Reel(this.#frames);
  }

  see(tick: Tick, recorded: JournalTick | null): void {
    const { world, colour, decision } = tick, { time, field } = world;
    if (Math.abs(time - (this.#lastInPlay ?? time)) > STOPPAGE.after) this.#setAside();
    if (world.game.ballInPlay) this.#lastInPlay = time;
    if (time < (this.#frames.at(-1)?.time ?? time)) this.#frames = [];
    if (colour === null || field === null || isVisionSilent(world)) return;
    const given = recorded !== null && recorded.orders.length > 0;
    this.#frames.push({
      time,
      world,
      field,
      colour,
      prediction: predictionIn(tick, recorded),
      orders: given ? recorded.orders : decision?.orders ?? [],
      given,
      counter: recorded?.counter ?? null,
    });
    if (this.#frames[0]!.time < time - LENGTH - 1) {
      this.#frames = this.#frames.filter((frame) => frame.time >= time - LENGTH);
    }
  }

  /** The reel that shows most of the seconds before a moment; null where none shows it. */
  around(time: number): Reel | null {
    const reels = [this.latest, ...this.#stoppages].filter((reel) => reel.nearest(time));
    return minBy(reels, ({ frames }) => frames[0]!.time) ?? null;
  }

  #setAside(): void {
    const thinned = this.#frames.filter((_, index) => index % THINNED === 0);
    this.#stoppages = [new Reel(thinned), ...this.#stoppages].slice(0, STOPPAGE.kept);
    this.#lastInPlay = null;
  }
}
