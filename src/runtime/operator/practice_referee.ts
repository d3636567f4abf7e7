/** Turns the operator's commands into referee packets, which are heard and recorded like any. */
import { matchWords } from "../../core/names.ts";
import type { Vec } from "../../core/vec.ts";
import type { Colour } from "../../game/colour.ts";
import type { Side } from "../../game/pitch.ts";
import { ROBOT_ID_COUNT } from "../../game/robot.ts";
import type { Datagram, RefereeCommand, TeamInfo } from "../../league/messages.ts";
import { encodeReferee } from "../../league/packets/referee.ts";

/** What a game controller's operator would have set. */
export interface Seating {
  readonly colour: Colour;
  /** The sign of x at the goal that we defend. */
  readonly side: Side;
  readonly keeper: number | null;
}

// Format
export const PRACTICE_SOURCE = "forestall-practice";
/** A packet must name a keeper, and no robot has this id. */
const NO_KEEPER = ROBOT_ID_COUNT;

// Tuning
/** The time left for their free kick never runs down, so robots wait for a person to take it. */
const ENDLESS_WAIT = 60;

function sheet(name: string, keeper: number | null): TeamInfo {
  const cards = { redCards: 0, yellowCardTimes: [], maxRobots: null };
  return { name, score: 0, keeper: keeper ?? NO_KEEPER, ...cards };
}

export class PracticeReferee {
  command: RefereeCommand = { kind: "halt", team: null };
  /** Where the ball is to be placed. */
  spot: Vec | null = null;
  counter = 0;
  readonly #team: string;
  readonly #opponent: string;
  #issued = 0;

  constructor(team: string) {
    this.#team = team;
    this.#opponent = matchWords(team, ["Opponent"]).length === 0 ? "Opponent" : "Visitors";
  }

  issue(command: RefereeCommand, spot: Vec | null, now: number): void {
    this.command = command;
    this.spot = spot;
    this.counter++;
    this.#issued = now;
  }

  packet({ colour, side, keeper }: Seating, now: number): Datagram {
    const { command } = this;
    const [ours, theirs] = [sheet(this.#team, keeper), sheet(this.#opponent, null)];
    const bytes = encodeReferee({
      sent: now,
      source: PRACTICE_SOURCE,
      stage: "firstHalf",
      stageTimeLeft: null,
      command,
      commandCounter: this.counter,
      commandIssued: this.#issued,
      nextCommand: null,
      designatedPosition: this.spot,
      actionTimeLeft: command.kind === "freeKick" && command.team !== colour ? ENDLESS_WAIT : null,
      blueOnPositiveHalf: (colour === "blue") === (side === 1),
      yellow: colour === "yellow" ? ours : theirs,
      blue: colour === "blue" ? ours : theirs,
    });
    return { stream: "referee", bytes, received: now, sender: null };
  }
}
