/** Works out which team we are, and whether enough is known to let the robots move. */
import { matchWords } from "../core/names.ts";
import { type Colour, COLOURS, otherColour } from "../game/colour.ts";
import { otherSide, type Side } from "../game/pitch.ts";
import type { GameState, WorldState } from "../game/state.ts";

/** What to assume where the referee does not say. */
export interface Fallback {
  readonly colour: Colour | null;
  /** The sign of x at the goal that we defend. */
  readonly side: Side | null;
  readonly keeper: number | null;
}

export const NO_FALLBACK: Fallback = { colour: null, side: null, keeper: null };

export interface Identity {
  /** The world with the fallback side and keeper filled in. */
  readonly world: WorldState;
  readonly colour: Colour | null;
  /** A side that was only guessed from the keepers' places is not known. */
  readonly sideKnown: boolean;
  /** Why the robots must wait, in words; null when they may play. */
  readonly waiting: string | null;
}

/** The colour of the one team that `name` means; null where it means neither or both. */
export function colourNamed(name: string, game: GameState, match = matchWords): Colour | null {
  const { teams } = game;
  const names = match(name, [teams.yellow.name, teams.blue.name]);
  const colours = COLOURS.filter((colour) => names.includes(teams[colour].name));
  return colours.length === 1 ? colours[0]! : null;
}

/** Remembers the answer for as long as the referee's names stay the same. */
export class ColourFinder {
  readonly #name: string;
  readonly #match: typeof matchWords;
  #yellow = "";
  #blue = "";
  #colour: Colour | null = null;

  /** Only whole words match by default, because robots may drive on the answer. */
  constructor(name: string, match: typeof matchWords = matchWords) {
    this.#name = name;
    this.#match = match;
  }

  find(game: GameState): Colour | null {
    const { yellow, blue } = game.teams;
    if (yellow.name !== this.#yellow || blue.name !== this.#blue) {
      this.#yellow = yellow.name;
      this.#blue = blue.name;
      this.#colour = colourNamed(this.#name, game, this.#match);
    }
    return this.#colour;
  }
}

function withFallback(
  world: WorldState,
  colour: Colour,
  side: Side | null,
  keeper: number | null,
): WorldState {
  if (side === null && keeper === null) return world;
  const other = otherColour(colour);
  const { [colour]: ours, [other]: theirs } = world.game.teams;
  const teams = { ...world.game.teams };
  teams[colour] = { ...ours!, goalSide: side ?? ours!.goalSide, keeper: keeper ?? ours!.keeper };
  if (side !== null) teams[other] = { ...theirs!, goalSide: otherSide(side) };
  return { ...world, game: { ...world.game, teams } };
}

export function identify(
  seen: WorldState,
  team: string,
  named: Colour | null,
  fallback: Fallback,
): Identity {
  const { teams, sidesStated } = seen.game;
  const sideKnown = sidesStated || fallback.side !== null;
  if (seen.refereeReceived === null) {
    return { world: seen, colour: null, sideKnown, waiting: "no referee heard yet" };
  }
  const colour = named ?? fallback.colour;
  if (colour === null) {
    const waiting = `the referee names "${teams.yellow.name}" (yellow) and "${teams.blue.name}" ` +
      `(blue), and "${team}" is not the name, or whole words of the name, of just one; correct --team or give --colour`;
    return { world: seen, colour, sideKnown, waiting };
  }
  // A referee that does not know our name has not been told our keeper either.
  const keeper = named === null ? fallback.keeper : null;
  const world = withFallback(seen, colour, sidesStated ? null : fallback.side, keeper);
  const waiting = !sideKnown
    ? "the referee does not say which goal is ours; give --side"
    : world.visionReceived === null
    ? "no vision heard yet"
    : world.field === null
    ? "vision has sent no field geometry; turn it on, or give --division"
    : null;
  return { world, colour, sideKnown, waiting };
}
