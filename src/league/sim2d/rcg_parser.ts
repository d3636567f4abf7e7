/** Turns the lines of a text `.rcg` log into frames. */
import type { Vec } from "../../core/vec.ts";
import type { Colour } from "../../game/colour.ts";
import { DEGREES_PER_RADIAN } from "../packets/units.ts";
import {
  RCG_CYCLE,
  RCG_FIELD,
  type RcgAction,
  type RcgBall,
  type RcgFrame,
  type RcgPlayer,
  type RcgTeam,
} from "./rcg_frame.ts";

const WORD = String.raw`([^\s()]+)`;
const MOTION = `${WORD} ${WORD} ${WORD} ${WORD}`;
const SHOW = new RegExp(String.raw`^\(show (\d+) \(\(b\) ${MOTION}\)`);
/** Side, number, state, motion, body angle and the first three counters. Only their group has a c. */
const PLAYER = String.raw` \(\(([lr]) (\d+)\) -?\d+ ${WORD} ${MOTION} ${WORD} ` +
  String.raw`[^c]*c (\d+) (\d+) (\d+)[^()]*\)\)`;
const PLAY_MODE = /^\(playmode \d+ (\w+?)(?:_([lr]))?\)/;
const TEAMS = /^\(team \d+ (\S+) (\S+) (\d+) (\d+)[ )]/;
/** The header, a blank line, or an expression that we do not need. */
const OTHER_LINE = /^(ULG\d|\(.*\))?$/s;

// Format
const KEEPER_FLAG = 0x8;
const TEAM_SIZE = 11;

// Limits
/** Metres, or metres per cycle. */
const MAX_MAGNITUDE = 2 * RCG_FIELD.length;

/** A player with its command counters, whose action the next frame fills in. */
interface Counted {
  readonly player: { -readonly [Key in keyof RcgPlayer]: RcgPlayer[Key] };
  readonly kicks: number;
  readonly dashes: number;
  readonly turns: number;
}

/** By shirt number. */
type Squads = Record<Colour, Map<number, Counted>>;

export class RcgParser {
  readonly #player = new RegExp(PLAYER, "y");
  #playMode = "before_kick_off";
  #playModeTeam: Colour | null = null;
  #teams = { yellow: { name: "", score: 0 }, blue: { name: "", score: 0 } };
  #frameCount = 0;
  #pending: { frame: RcgFrame; squads: Squads } | null = null;

  /**
   * Returns the frame that this line completes, which is the one before it. Throws `SyntaxError`
   * on a damaged line, and can go on after it.
   */
  parse(line: string): RcgFrame | null {
    if (line.startsWith("(show ")) return this.#parseShow(line);
    if (line.startsWith("(playmode ")) {
      const [, mode, side] = match(PLAY_MODE, line);
      this.#playMode = mode!;
      this.#playModeTeam = side === undefined ? null : colourOf(side);
    } else if (line.startsWith("(team ")) {
      const [, left, right, leftScore, rightScore] = match(TEAMS, line);
      this.#teams = {
        yellow: { name: teamName(left!), score: Number(leftScore) },
        blue: { name: teamName(right!), score: Number(rightScore) },
      };
    } else match(OTHER_LINE, line.trimEnd());
    return null;
  }

  /** The last frame, in which no action is known. */
  finish(): RcgFrame | null {
    return this.#pending?.frame ?? null;
  }

  #parseShow(line: string): RcgFrame | null {
    const index = this.#frameCount++;
    const show = match(SHOW, line);
    const squads = this.#parsePlayers(line, show[0].length);
    const team = (colour: Colour): RcgTeam => ({
      ...this.#teams[colour],
      players: [...squads[colour].values()].map(({ player }) => player),
    });
    const frame: RcgFrame = {
      time: index * RCG_CYCLE,
      cycle: Number(show[1]),
      playMode: this.#playMode,
      playModeTeam: this.#playModeTeam,
      ball: motionAt(show, 2),
      yellow: team("yellow"),
      blue: team("blue"),
    };
    const before = this.#pending;
    this.#pending = { frame, squads };
    // Across a damaged frame the counters would give two cycles' commands.
    if (before?.frame.time === (index - 1) * RCG_CYCLE) {
      labelActions(before.squads.yellow, squads.yellow);
      labelActions(before.squads.blue, squads.blue);
    }
    return before?.frame ?? null;
  }

  #parsePlayers(line: string, start: number): Squads {
    const squads: Squads = { yellow: new Map(), blue: new Map() };
    this.#player.lastIndex = start;
    while (line[this.#player.lastIndex] !== ")") {
      const words = match(this.#player, line);
      const id = Number(words[2]);
      const state = Number(words[3]);
      const degrees = Number(words[8]);
      if (id < 1 || id > TEAM_SIZE || !Number.isFinite(state + degrees)) {
        throw new SyntaxError("A player's number, state or angle is absurd.");
      }
      // A state of 0 is a player who is not connected, or has been sent off.
      if (state === 0) continue;
      const { position, velocity } = motionAt(words, 4);
      const keeper = (state & KEEPER_FLAG) !== 0;
      const heading = (0 - degrees) / DEGREES_PER_RADIAN;
      squads[colourOf(words[1]!)].set(id, {
        player: { id, keeper, position, velocity, heading, action: null },
        kicks: Number(words[9]),
        dashes: Number(words[10]),
        turns: Number(words[11]),
      });
    }
    return squads;
  }
}

function match(pattern: RegExp, line: string): RegExpExecArray {
  const words = pattern.exec(line);
  if (words === null) throw new SyntaxError("The line is damaged.");
  return words;
}

function colourOf(side: string): Colour {
  return side === "l" ? "yellow" : "blue";
}

/** The server writes `null` for a team that has not connected. */
function teamName(word: string): string {
  return word === "null" ? "" : word.replace(/^"(.*)"$/, "$1");
}

function motionAt(words: RegExpExecArray, first: number): RcgBall {
  return { position: vecAt(words, first, 1), velocity: vecAt(words, first + 2, 1 / RCG_CYCLE) };
}

function vecAt(words: RegExpExecArray, first: number, factor: number): Vec {
  const x = Number(words[first]);
  // The log's y points down the screen. Subtracting avoids a negative zero.
  const y = 0 - Number(words[first + 1]);
  if (Math.abs(x) <= MAX_MAGNITUDE && Math.abs(y) <= MAX_MAGNITUDE) {
    return { x: x * factor, y: y * factor };
  }
  throw new SyntaxError("A position or velocity is absurd.");
}

function labelActions(before: Map<number, Counted>, after: Map<number, Counted>): void {
  for (const [id, then] of before) {
    const now = after.get(id);
    if (now !== undefined) then.player.action = actionBetween(then, now);
  }
}

function actionBetween(then: Counted, now: Counted): RcgAction {
  if (now.kicks > then.kicks) return "kick";
  if (now.dashes > then.dashes) return "dash";
  return now.turns > then.turns ? "turn" : "noop";
}
