/** Play with no game controller. It reads no clock, and hands its referee's packets to the caller. */
import { matchWords } from "../../core/names.ts";
import { type Rectangle, shorterSide } from "../../core/rectangle.ts";
import { Refusal } from "../../core/refusal.ts";
import type { Vec } from "../../core/vec.ts";
import { type Colour, COLOURS, otherColour } from "../../game/colour.ts";
import { otherSide, type Side } from "../../game/pitch.ts";
import type { Datagram, RefereeCommand, RefereePacket } from "../../league/messages.ts";
import { decodeReferee } from "../../league/packets/referee.ts";
import { decodeVision } from "../../league/packets/vision.ts";
import type { Fallback } from "../identity.ts";
import type { Tick } from "../pipeline.ts";
import { silenceOf } from "../staleness.ts";
import { PracticeArea } from "./practice_area.ts";
import { PRACTICE_SOURCE, PracticeReferee, type Seating } from "./practice_referee.ts";
import {
  type Ground,
  HaltWatch,
  isLost,
  isPlaced,
  objectionToFetching,
  objectionToKick,
  objectionToPlace,
} from "./practice_rules.ts";

export interface PracticeOptions extends Fallback {
  readonly team: string;
  /** Null to estimate it from the cameras. */
  readonly area: Rectangle | null;
  /** The only IP address whose controller may take over; null for any. */
  readonly refereeSender: string | null;
}

export interface PracticeEvents {
  readonly onPacket: (packet: Datagram) => void;
  readonly onNotice: (text: string) => void;
}

/** `ours` and `theirs` are free kicks from where the ball lies, and a point is our placement. */
export type PracticeCommand = "halt" | "stop" | "start" | "ours" | "theirs" | Vec;

// Format
const HALT: RefereeCommand = { kind: "halt", team: null };
const STOP: RefereeCommand = { kind: "stop", team: null };

// Tuning
/** Metres. A smaller area leaves a robot no room between its margins. */
const SMALLEST_AREA = 1.5;
/** An area whose middle lies within this many metres of the halfway line favours neither end. */
const EVEN_VIEW = 0.5;
/** Seconds for which a controller that does not name us is reported. */
const STRANGER_MEMORY = 1;

function decoded<Packet>(
  decode: (bytes: Uint8Array) => Packet,
  { bytes }: Datagram,
): Packet | null {
  try {
    return decode(bytes);
  } catch {
    return null;
  }
}

export class Practice {
  /** Once a game controller has taken over, the operator's commands never count again. */
  over = false;
  /** Null until the field is known. It changes only in a halt. */
  area: Rectangle | null = null;
  keeper: number | null;
  /** Why the robots were last halted or stopped, if not by the operator, as a sentence. */
  news: string | null = null;
  readonly #options: PracticeOptions;
  readonly #events: PracticeEvents;
  readonly #referee: PracticeReferee;
  readonly #view: PracticeArea;
  /** Each is a guess until it is set here: by the settings, or when robots first move. */
  #colour: Colour | null;
  #side: Side | null;
  #strangerHeard = -Infinity;
  #tick: Tick | null = null;
  #watch = new HaltWatch(0);

  constructor(options: PracticeOptions, events: PracticeEvents) {
    this.#options = options;
    this.#events = events;
    this.#referee = new PracticeReferee(options.team);
    this.#view = new PracticeArea(options.area);
    this.#colour = options.colour;
    this.#side = options.side;
    this.keeper = options.keeper;
  }

  /** Why no robot may be started yet, as a sentence; null once they may. */
  get obstacle(): string | null {
    const colours = this.#coloursSeen();
    if (this.area === null) {
      return "Vision has not yet given the field; check it, or give --division.";
    }
    if (this.usableArea === null) {
      return this.#options.area === null
        ? "It is not known what the camera sees; stand a robot in two opposite corners of the " +
          "carpet, or give --practice-area."
        : `Less than ${SMALLEST_AREA} m of --practice-area lies within the walls; correct it.`;
    }
    if (this.#colour !== null || colours.length === 1) return null;
    return colours.length === 0
      ? "Vision sees no robot; put one under the camera."
      : "Vision sees robots of both colours; take theirs off for the first command, or give --colour.";
  }

  /** Null while it is too small to be of use. */
  get usableArea(): Rectangle | null {
    return this.area && shorterSide(this.area) >= SMALLEST_AREA ? this.area : null;
  }

  /** Sentences for the operator. */
  problems(now: number): string[] {
    const stranger = now - this.#strangerHeard < STRANGER_MEMORY &&
      `A game controller is heard and ignored; it takes over once it names "${this.#options.team}".`;
    return [this.obstacle, stranger].filter((problem) => typeof problem === "string");
  }

  /** Whether the pipeline is to hear this packet. No controller is heard until one names us. */
  admits(datagram: Datagram): boolean {
    if (datagram.stream === "vision") {
      const packet = decoded(decodeVision, datagram);
      if (packet) this.#view.see(packet);
    }
    if (datagram.stream !== "referee" || this.over) return true;
    const packet = decoded(decodeReferee, datagram);
    // The pipeline counts a malformed packet.
    if (packet === null) return true;
    if (!this.#takesOver(packet, datagram.sender)) {
      this.#strangerHeard = datagram.received;
      return false;
    }
    // The last word is a halt, so that the controller's silence can bring no old command back.
    this.#issue(HALT, null, datagram.received);
    this.#events.onNotice("A game controller names us and has taken over; the practice is over.");
    return this.over = true;
  }

  /** Call it about as often as a game controller sends, with the latest tick. */
  attend(tick: Tick | null, now: number): void {
    this.#tick = tick;
    const halted = this.over ? tick?.world.game.phase === "halt" : this.#isHalted;
    if (tick !== null && (halted || this.usableArea === null)) this.#survey(tick);
    if (this.over) return;
    if (tick !== null && !halted) this.#judge(tick, now);
    this.#events.onPacket(this.#referee.packet(this.#seating(), now));
  }

  /** Throws a refusal where the command cannot be carried out. */
  command(command: PracticeCommand, now: number): void {
    if (this.over) throw new Refusal("A game controller has taken over; give the command there.");
    if (command === "halt") this.#issue(HALT, null, now);
    else {
      const { colour, side } = this.#seating();
      this.#check(command, side, now);
      [this.#colour, this.#side] = [colour, side];
      if (command === "stop") this.#issue(STOP, null, now);
      else if (command === "start") this.#issue({ kind: "forceStart", team: null }, null, now);
      else if (typeof command === "object") {
        this.#issue({ kind: "placement", team: colour }, command, now);
      } else {
        const team = command === "ours" ? colour : otherColour(colour);
        this.#issue({ kind: "freeKick", team }, null, now);
      }
    }
    this.news = null;
  }

  changeEnds(): void {
    if (this.over || !this.#isHalted) throw new Refusal("Ends change only in a practice's halt.");
    this.#side = otherSide(this.#seating().side);
  }

  get #isHalted(): boolean {
    return this.#referee.command.kind === "halt";
  }

  get #ground(): Ground {
    return { field: this.#tick!.world.field!, area: this.area! };
  }

  #coloursSeen(): Colour[] {
    return COLOURS.filter((colour) => this.#tick?.world.robots[colour].length);
  }

  /** By default we are the colour that is seen, and attack the end that is in view. */
  #seating(): Seating {
    const { area, keeper } = this;
    const viewsLeft = area !== null && (area.left + area.right) / 2 < -EVEN_VIEW;
    return {
      colour: this.#colour ?? this.#coloursSeen()[0] ?? "blue",
      side: this.#side ?? (viewsLeft ? 1 : -1),
      keeper,
    };
  }

  #takesOver({ source, yellow, blue }: RefereePacket, sender: string | null): boolean {
    const { team, refereeSender } = this.#options;
    return (refereeSender ?? sender) === sender && source !== PRACTICE_SOURCE &&
      matchWords(team, [yellow.name, blue.name]).length > 0;
  }

  #survey({ world }: Tick): void {
    this.#view.noteRobots(world);
    const area = world.field && this.#view.on(world.field);
    if (JSON.stringify(area) !== JSON.stringify(this.area)) this.area = area;
  }

  #check(command: Exclude<PracticeCommand, "halt">, side: Side, now: number): void {
    const tick = this.#tick;
    if (tick === null || silenceOf(tick, now).vision > 0) {
      throw new Refusal("Vision is silent, so the robots stay halted; check --vision.");
    }
    if (this.obstacle !== null) throw new Refusal(this.obstacle);
    if (command === "stop") return;
    const ground = this.#ground;
    const { ball } = tick.world;
    if (ball === null || isLost(ball, now)) {
      throw new Refusal("Vision does not see the ball; put it on the carpet, clear of the robots.");
    }
    if (typeof command === "object") {
      const objection = objectionToPlace(ground, command);
      if (objection !== null) throw new Refusal(`That spot is ${objection}; choose another.`);
    }
    const objection = command === "ours"
      ? objectionToKick(ground, ball.position, side)
      : typeof command === "object"
      ? objectionToFetching(ground, ball.position)
      : objectionToPlace(ground, ball.position);
    if (objection !== null) throw new Refusal(`The ball is ${objection}; move it further in.`);
  }

  #judge({ world, radioDown }: Tick, now: number): void {
    const { spot } = this.#referee;
    // A tick from before the command shows another phase.
    if (world.game.commandCounter !== this.#referee.counter) return;
    const cause = this.#watch.cause(this.#ground, world, radioDown);
    if (cause === null && !(spot && isPlaced(world, this.#seating().colour, spot))) return;
    this.#issue(cause === null ? STOP : HALT, null, now);
    this.news = cause === null ? "The ball is placed." : `Halted, because ${cause}.`;
    this.#events.onNotice(this.news);
  }

  #issue(command: RefereeCommand, spot: Vec | null, now: number): void {
    this.#watch = new HaltWatch(now);
    this.#referee.issue(command, spot, now);
    this.#events.onPacket(this.#referee.packet(this.#seating(), now));
  }
}
