/** The state of play, from the referee's commands and the ball. */
import { clamp, type Vec } from "../../core/vec.ts";
import type { Colour } from "../../game/colour.ts";
import type { Field } from "../../game/field.ts";
import { DIVISION_RULES, RULES, rulesOn } from "../../game/rulebook.ts";
import type { GameState, Phase, TeamState } from "../../game/state.ts";
import type { RefereeCommand, RefereePacket, TeamInfo } from "../../league/messages.ts";
import type { BallSighting } from "../ball/ball_tracker.ts";
import type { History } from "../history.ts";
import type { RobotTracker } from "../vision/robot_tracker.ts";
import { RestartWatch } from "./restart_watch.ts";

// Tuning
/** Seconds without the referee after which a command may be an old one. */
const ABSENCE = 1;
/** Seconds that a controller may give for a restart. A timer outside them counts something else. */
const TIME_ALLOWED = { least: 1, most: 120 };

// Format
const UNHEARD_TEAM: TeamState = {
  name: "",
  score: 0,
  keeper: null,
  goalSide: null,
  maxRobots: null,
};

function nextOf(command: RefereeCommand | null): GameState["next"] {
  switch (command?.kind) {
    case "freeKick":
      return { kind: "freeKick", team: command.team };
    case "prepareKickoff":
      return { kind: "kickoff", team: command.team };
    case "preparePenalty":
      return { kind: "penalty", team: command.team };
    case "forceStart":
      return { kind: "play", team: null };
    default:
      return null;
  }
}

/** Seconds that the rules allow for a phase; null where they set no limit. */
function timeByRule(phase: Phase, field: Field | null): number | null {
  switch (phase) {
    case "kickoff":
      return RULES.kickoffTime;
    case "penalty":
      return RULES.penalty.time;
    case "placement":
      return RULES.placement.time;
    case "freeKick":
      return (field === null ? DIVISION_RULES.B : rulesOn(field)).freeKickTime;
    default:
      return null;
  }
}

/** Seconds left by the controller's own timer; null where that is not running for this command. */
function timeStated({ actionTimeLeft: left }: RefereePacket, age: number): number | null {
  if (left === null || left === 0 || left > TIME_ALLOWED.most) return null;
  return left > 0 || age + left >= TIME_ALLOWED.least ? left : null;
}

function teamState(info: TeamInfo | undefined, positive: boolean | null): TeamState {
  if (info === undefined) return UNHEARD_TEAM;
  const { name, score, keeper, maxRobots } = info;
  return { name, score, keeper, goalSide: positive === null ? null : positive ? 1 : -1, maxRobots };
}

export class GameTracker {
  /** Null in a stoppage and after a force start. */
  #watch: RestartWatch | null = null;
  readonly #history: History;
  #packet: RefereePacket | null = null;
  #heard = -Infinity;
  #phase: Phase = "halt";
  #team: Colour | null = null;
  #since = 0;
  #deadline: number | null = null;
  #designated: Vec | null = null;

  constructor(history: History) {
    this.#history = history;
  }

  /**
   * `newSource` says that another controller has taken over. Its counter means nothing yet, so the
   * same command is a new one only if it was issued since the last packet.
   */
  obey(packet: RefereePacket, received: number, newSource: boolean, field: Field | null): void {
    const before = this.#packet;
    const { command } = packet;
    const silence = received - this.#heard;
    const age = packet.commandIssued > 0 ? packet.sent - packet.commandIssued : null;
    const counts = !newSource || (age !== null && age < silence);
    const changed = before === null || command.kind !== before.command.kind ||
      command.team !== before.command.team ||
      (packet.commandCounter !== before.commandCounter && counts);
    const entered = changed && this.#enter(command, received);
    if (entered) {
      // Whoever joins in the middle of a command has missed part of its time.
      this.#startClock(received, silence > ABSENCE ? clamp(age ?? 0, 0, silence) : 0, field);
    }
    this.#packet = packet;
    this.#heard = received;
    // An event may set other times, and they start again when a defender comes too close.
    const left = timeStated(packet, age ?? 0);
    if (
      left !== null && this.#deadline !== null && (entered || this.phaseAt(received) !== "play")
    ) {
      this.#setDeadline(Math.max(this.#since, received + left));
    }
    if (packet.designatedPosition !== null) this.#designated = packet.designatedPosition;
    else if (changed && this.#phase !== "freeKick" && this.#phase !== "stop") {
      this.#designated = null;
    }
  }

  /** Call it after each frame, with the ball if that was seen. */
  see(sighting: BallSighting | null, robots: RobotTracker): void {
    const watch = this.#watch;
    if (watch === null) return;
    if (sighting !== null) watch.see(sighting, robots);
    const touch = this.#history.touches.at(-1);
    if (touch !== undefined) watch.noteTouch(touch);
  }

  phaseAt(now: number): Phase {
    const inPlay = (this.#watch?.inPlaySince(now) ?? null) !== null;
    return inPlay && this.#phase !== "penalty" ? "play" : this.#phase;
  }

  state(now: number, guessedBluePositive: boolean | null): GameState {
    const packet = this.#packet;
    const watch = this.#watch;
    const inPlaySince = watch?.inPlaySince(now) ?? null;
    const phase = this.phaseAt(now);
    const open = inPlaySince !== null && phase === "play";
    const running = phase === "play" || watch !== null;
    const bluePositive = packet?.blueOnPositiveHalf ?? guessedBluePositive;
    return {
      phase,
      team: open ? null : this.#team,
      since: open ? inPlaySince : this.#since,
      deadline: open ? null : this.#deadline,
      ballInPlay: phase === "play" || inPlaySince !== null,
      restart: watch?.restart ?? null,
      next: running ? null : nextOf(packet?.nextCommand ?? null),
      designatedPosition: phase === "play" ? null : this.#designated,
      commandCounter: packet?.commandCounter ?? null,
      stage: packet?.stage ?? "unknown",
      stageTimeLeft: packet?.stageTimeLeft ?? null,
      teams: {
        yellow: teamState(packet?.yellow, bluePositive === null ? null : !bluePositive),
        blue: teamState(packet?.blue, bluePositive),
      },
      sidesStated: (packet?.blueOnPositiveHalf ?? null) !== null,
    };
  }

  /** Moves to the command's phase; false for a command that changes nothing. */
  #enter({ kind, team }: RefereeCommand, received: number): boolean {
    const before = this.#phase;
    if (kind === "normalStart" && (before === "kickoff" || before === "penalty")) return false;
    if (kind === "goal" && before === "halt") return false;
    if (this.#watch !== null) this.#designated = null;
    const phase = phaseAfter(kind, before);
    if (phase !== "kickoff" && phase !== "penalty") this.#team = kind === "goal" ? null : team;
    this.#phase = phase;
    this.#since = received;
    this.#watch = phase === "kickoff" || phase === "penalty" || phase === "freeKick"
      ? new RestartWatch(phase, this.#team!, received, Infinity, this.#history.ballAt(received))
      : null;
    return true;
  }

  #startClock(now: number, missed: number, field: Field | null): void {
    const allowed = timeByRule(this.#phase, field);
    this.#deadline = null;
    if (allowed !== null) this.#setDeadline(now + Math.max(0, allowed - missed));
  }

  #setDeadline(time: number): void {
    this.#deadline = time;
    // A penalty that nobody takes fails. Any other kick is then in play.
    if (this.#watch !== null && this.#phase !== "penalty") this.#watch.deadline = time;
  }
}

export function phaseAfter(kind: RefereeCommand["kind"], before: Phase): Phase {
  switch (kind) {
    case "normalStart":
      if (before === "prepareKickoff") return "kickoff";
      return before === "preparePenalty" ? "penalty" : "play";
    case "forceStart":
      return "play";
    case "goal":
      return "stop";
    case "unknown":
      // A command that we do not know may forbid anything.
      return "halt";
    default:
      return kind;
  }
}
