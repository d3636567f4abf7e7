/** The state of play, from the referee's commands and the ball. */
import { clamp, type Vec } from "../../core/vec.ts";
import type { Colour } from "../../game/colour.ts";
import type { Field } from "../../game/field.ts";
import { DIVISION_RULES, RULES, rulesOn } from "../../game/rulebook.ts";
import type { GameState, Phase, Restart, TeamState } from "../../game/state.ts";
import type { RefereeCommand, RefereePacket, TeamInfo } from "../../league/messages.ts";
import type { History } from "../history.ts";
import { RestartWatch } from "./restart_watch.ts";

// Tuning
/** Seconds without the referee after which a command may be an old one. */
const ABSENCE = 1;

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

/** Seconds after which a kick that nobody takes is in play anyway. */
function timeToKick(kind: Restart["kind"], field: Field | null): number {
  if (kind === "penalty") return Infinity;
  if (kind === "kickoff") return RULES.kickoffTime;
  return (field === null ? DIVISION_RULES.B : rulesOn(field)).freeKickTime;
}

function teamState(info: TeamInfo | undefined, positive: boolean | null): TeamState {
  if (info === undefined) return UNHEARD_TEAM;
  const { name, score, keeper, maxRobots } = info;
  return { name, score, keeper, goalSide: positive === null ? null : positive ? 1 : -1, maxRobots };
}

export class GameTracker {
  /** Null in a stoppage and after a force start. */
  watch: RestartWatch | null = null;
  readonly #history: History;
  #packet: RefereePacket | null = null;
  #heard = -Infinity;
  #phase: Phase = "halt";
  #team: Colour | null = null;
  #since = 0;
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
    const kind = changed ? this.#enter(command, received) : null;
    if (kind !== null) {
      // Whoever joins in the middle of a command has missed part of its time.
      const missed = silence > ABSENCE ? clamp(age ?? 0, 0, silence) : 0;
      const deadline = received + Math.max(0, timeToKick(kind, field) - missed);
      const ball = this.#history.ballAt(received);
      this.watch = new RestartWatch(kind, this.#team!, received, deadline, ball);
    }
    this.#packet = packet;
    this.#heard = received;
    // The controller starts the kicker's time again when a defender comes too close.
    const left = packet.actionTimeLeft ?? 0;
    if (this.watch?.inPlaySince(received) === null && left > 0 && left <= RULES.kickoffTime) {
      this.watch.deadline = Math.max(this.watch.deadline, received + left);
    }
    if (packet.designatedPosition !== null) this.#designated = packet.designatedPosition;
    else if (changed && this.#phase !== "freeKick" && this.#phase !== "stop") {
      this.#designated = null;
    }
  }

  phaseAt(now: number): Phase {
    const inPlay = (this.watch?.inPlaySince(now) ?? null) !== null;
    return inPlay && this.#phase !== "penalty" ? "play" : this.#phase;
  }

  /** `haltedSince` overrides the phase, for a HALT from a controller that is not followed. */
  state(now: number, guessedBluePositive: boolean | null, haltedSince: number | null): GameState {
    const packet = this.#packet;
    const halted = haltedSince !== null && this.#phase !== "halt";
    const watch = halted ? null : this.watch;
    const inPlaySince = watch?.inPlaySince(now) ?? null;
    const phase = halted ? "halt" : this.phaseAt(now);
    const open = inPlaySince !== null && phase === "play";
    const running = phase === "play" || watch !== null;
    const bluePositive = packet?.blueOnPositiveHalf ?? guessedBluePositive;
    return {
      phase,
      team: halted || open ? null : this.#team,
      since: halted ? haltedSince : open ? inPlaySince : this.#since,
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

  /** Moves to the command's phase, and returns the kind of kick that it allows, if any. */
  #enter({ kind, team }: RefereeCommand, received: number): Restart["kind"] | null {
    const before = this.#phase;
    if (kind === "normalStart" && (before === "kickoff" || before === "penalty")) return null;
    if (kind === "goal" && before === "halt") return null;
    if (this.watch !== null) this.#designated = null;
    const phase = phaseAfter(kind, before);
    if (phase !== "kickoff" && phase !== "penalty") this.#team = kind === "goal" ? null : team;
    this.#phase = phase;
    this.#since = received;
    this.watch = null;
    return phase === "kickoff" || phase === "penalty" || phase === "freeKick" ? phase : null;
  }
}

function phaseAfter(kind: RefereeCommand["kind"], before: Phase): Phase {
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
