/** The operator's commands. They are words, the same from the keyboard and from the dashboard. */
import type { Clock } from "../../core/clock.ts";
import { Refusal } from "../../core/refusal.ts";
import { vec } from "../../core/vec.ts";
import { ROBOT_ID_COUNT } from "../../game/robot.ts";
import type { Datagram } from "../../league/messages.ts";
import type { RobotMarks } from "../../team/substitutions.ts";
import { colourNamed } from "../identity.ts";
import type { Pipeline, Tick } from "../pipeline.ts";
import { silenceOf } from "../staleness.ts";
import type { Practice } from "./practice.ts";
import type { Seat, TeamClient, Wish } from "./team_client.ts";

// Format
const REFEREE_WORDS = ["halt", "stop", "start", "ours", "theirs"] as const;
/** Each puts a robot on a list, or takes it off. */
const MARK_WORDS: ReadonlyMap<string, readonly [keyof RobotMarks, boolean]> = new Map([
  ["broken", ["noKicker", true]],
  ["mended", ["noKicker", false]],
  ["off", ["sentOff", true]],
  ["on", ["sentOff", false]],
]);
export const PRACTICE_WORDS = `${REFEREE_WORDS.join(", ")}, place:X,Y, ends`;
const TEAM_WORDS = "broken:ID, mended:ID, off:ID, on:ID, keeper:ID, substitute, withdraw";

const STOPPAGES = ["halt", "stop", "timeout", "placement"];

function robotIn(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < ROBOT_ID_COUNT) return Number(text);
  throw new Refusal(`A robot's id is from 0 to ${ROBOT_ID_COUNT - 1}; write it as in off:3.`);
}

export class Desk {
  #tick: Tick | null = null;

  /** `teamClient` is null where there is no controller to ask, as in a dry run. */
  constructor(
    readonly team: string,
    readonly pipeline: Pipeline,
    readonly practice: Practice | null,
    readonly teamClient: TeamClient | null,
    readonly clock: Clock,
  ) {}

  /** Whether the operator is the referee. */
  get practising(): boolean {
    return this.practice?.over === false;
  }

  /** Whether the pipeline is to hear this packet from the network. */
  admits(datagram: Datagram): boolean {
    return this.practice?.admits(datagram) ?? true;
  }

  /** Call it about as often as a game controller sends, with the latest tick. */
  attend(tick: Tick | null): void {
    const { pipeline, practice } = this;
    this.#tick = tick;
    practice?.attend(tick, this.clock());
    const area = practice?.usableArea ?? null;
    if (area !== pipeline.directions.area) pipeline.directions = { ...pipeline.directions, area };
    if (!this.practising && this.teamClient?.wanted) void this.teamClient.attend(this.#seat());
  }

  /** Throws a refusal where the words mean nothing, or cannot be carried out. */
  command(words: string): void {
    const [word = "", value = ""] = words.split(/:(.*)/s);
    const call = REFEREE_WORDS.find((known) => known === words);
    const mark = MARK_WORDS.get(word);
    if (call) this.#refereeing(call !== "halt").command(call, this.clock());
    else if (word === "place") this.#place(value);
    else if (words === "ends") this.#refereeing(false).changeEnds();
    else if (mark) this.#mark(...mark, robotIn(value));
    else if (word === "keeper") this.#chooseKeeper(value);
    else if (words === "substitute" || words === "withdraw") {
      this.#request({ substitution: words === "substitute" });
    } else {
      const known = this.practising ? `${PRACTICE_WORDS}, ${TEAM_WORDS}` : TEAM_WORDS;
      throw new Refusal(`There is no such command; type one of these, with no space: ${known}.`);
    }
  }

  #refereeing(moves: boolean): Practice {
    if (this.practice === null) {
      throw new Refusal("Only the referee gives that command, unless field has --practice.");
    }
    if (moves && this.pipeline.held) throw new Refusal("The stop is held; release it first.");
    return this.practice;
  }

  #place(spot: string): void {
    const [, x, y] = /^(-?\d*\.?\d+),(-?\d*\.?\d+)$/.exec(spot) ?? [];
    const practice = this.#refereeing(true);
    if (y === undefined) {
      throw new Refusal("A placement needs a spot in metres, as in place:1,-0.5.");
    }
    practice.command(vec(Number(x), Number(y)), this.clock());
  }

  #mark(list: keyof RobotMarks, marked: boolean, id: number): void {
    const { directions } = this.pipeline;
    if (directions[list].includes(id) === marked) return;
    const ids = marked ? [...directions[list], id] : directions[list].filter((one) => one !== id);
    this.pipeline.directions = { ...directions, [list]: ids };
  }

  #chooseKeeper(id: string): void {
    if (this.practising) this.practice!.keeper = id === "none" ? null : robotIn(id);
    else this.#request({ keeper: robotIn(id) });
  }

  #request(wish: Wish): void {
    if (this.teamClient === null || this.practising) {
      throw new Refusal("There is no game controller to ask in a practice or a dry run.");
    }
    if (this.#seat() === null) {
      throw new Refusal("No game controller that names us is heard; ask the referee.");
    }
    this.teamClient.request(wish);
  }

  #seat(): Seat | null {
    const tick = this.#tick, now = this.clock();
    if (tick === null || silenceOf(tick, now).referee > 0) return null;
    const { game } = tick.world;
    const colour = colourNamed(this.team, game);
    const host = this.pipeline.health(now).referees.find(({ followed }) => followed)?.sender;
    if (colour === null || !host) return null;
    return { host, colour, name: game.teams[colour].name, stopped: STOPPAGES.includes(game.phase) };
  }
}
