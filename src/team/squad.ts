/** The robots that we may drive, and what we know of them beyond what vision shows. */
import { distance, rotate, subtract, type Vec, vec, ZERO } from "../core/vec.ts";
import type { BallModel } from "../game/ball_model.ts";
import { BallPath } from "../game/ball_path.ts";
import type { Field } from "../game/field.ts";
import { isWithinWalls } from "../game/pitch.ts";
import {
  KICKER_REACH,
  ROBOT_RADIUS,
  type RobotCommand,
  type RobotFeedback,
  type RobotProfile,
  stopCommand,
} from "../game/robot.ts";
import type { BallState, RobotState, VisionLateness } from "../game/state.ts";
import { lagOf } from "./guards/delay_watch.ts";
import { KickerWatch, type KickScene } from "./guards/kicker_watch.ts";
import { Obedience } from "./guards/obedience.ts";
import { isOffField, Whereabouts } from "./guards/whereabouts.ts";
import { carriedBy, catches } from "./motion/foresight.ts";
import type { Blindness } from "./motion/guard.ts";
import { LagEstimator, type RobotLag } from "./motion/lag.ts";
import { MotionController } from "./motion/motion_controller.ts";
import { Odometer } from "./motion/odometer.ts";
import type { OwnRobot } from "./policy.ts";

// Tuning
/** A robot unseen for this many seconds gets no role. */
const LOST_AFTER = 0.3;
/** Seconds for which a ball sensor's report counts, and a kicker's charge. */
const FEEDBACK_LIFE = { ball: 0.1, charge: 1 };
/** How far ahead of the kicker, and to its side, vision may put a ball that lies on it. */
const ON_KICKER = { ahead: 0.02, aside: 0.04 };
/** Metres from a robot's shell within which a wall or another robot may be holding it up. */
const TOUCHING = 0.05;
/** Seconds by which driving may lag turning. Allowing a weak robot more only makes it seem later. */
const SLUGGISH = 0.25;
/** Seconds of lag that are allowed for until it has been measured: over that of slow real robots. */
const FEARED_LAG = 0.32;
/** With less than this many seconds to foresee, the ball is as good as where it is seen. */
const NO_TIME = 0.04;

/** The field as the world shows it at `time`, in our attack frame. */
export interface SquadView extends KickScene {
  readonly field: Field;
  readonly ballModel: BallModel;
  readonly robots: readonly RobotState[];
  readonly keeper: number | null;
  /** How many robots the referee allows us. */
  readonly allowed: number;
  readonly lateness: VisionLateness;
  /** False where the robots do not get our commands, as in a log, and so cannot be judged. */
  readonly obeyed: boolean;
  /** Whether the radio may be losing our commands, so that the robots' motion proves nothing. */
  readonly radioDown: boolean;
}

export interface LineUp {
  /** Carried forward to the moment at which the next command takes effect. */
  readonly playing: OwnRobot[];
  /** Carried forward too, and on the dribbler that will have it by then. */
  readonly ball: BallState | null;
  /** The others, which are only obstacles. */
  readonly idle: RobotState[];
  /** For the robots that are stopped because they do not obey. */
  readonly trials: RobotCommand[];
  /** By how much the world's picture lags that moment. */
  readonly blindness: Blindness;
  /** How many must come off. */
  readonly surplus: number;
  /** Whether a ball sensor feels the ball. */
  readonly sensed: boolean;
}

function looksHeld(robot: RobotState, ball: BallState | null): boolean {
  if (ball === null || ball.landing !== null) return false;
  if (distance(ball.position, robot.position) > 2 * KICKER_REACH) return false;
  const { x, y } = rotate(subtract(ball.position, robot.position), -robot.heading);
  return x > 0 && x < KICKER_REACH + ON_KICKER.ahead && Math.abs(y) < ON_KICKER.aside;
}

/** The directions, in its own frame, of whatever a robot touches. */
function contactsOf(robot: RobotState, { field, robots, opponents }: SquadView): Vec[] {
  const { position, heading } = robot;
  const reach = ROBOT_RADIUS + TOUCHING;
  const contacts = [...robots, ...opponents]
    .filter((other) => other !== robot && distance(other.position, position) < reach + ROBOT_RADIUS)
    .map((other) => subtract(other.position, position));
  const [x, y] = [Math.sign(position.x), Math.sign(position.y)];
  if (!isWithinWalls(field, vec(position.x, 0), -reach)) contacts.push(vec(x, 0));
  if (!isWithinWalls(field, vec(0, position.y), -reach)) contacts.push(vec(0, y));
  const atGoal = Math.abs(position.x) > field.length / 2 - reach &&
    Math.abs(position.y) < field.goalWidth / 2 + reach;
  if (atGoal) contacts.push(vec(x, 0), vec(0, y * field.goalWidth / 2 - position.y));
  return contacts.map((contact) => rotate(contact, -heading));
}

interface Member {
  readonly controller: MotionController;
  readonly odometer: Odometer;
  readonly whereabouts: Whereabouts;
  readonly kicker: KickerWatch;
  /** The lag that the settings lead us to expect, until driving has shown it. */
  readonly statedLag: number | null;
  obedience: Obedience;
  report: RobotFeedback | null;
  /** Whether its last command ran the dribbler. */
  dribbles: boolean;
}

export class Squad {
  lag: LagEstimator = new LagEstimator("drive");
  #turnLag = new LagEstimator("turn");
  readonly #members: ReadonlyMap<number, Member>;
  readonly #size: number;

  constructor(
    robots: readonly RobotProfile[],
    size: number,
    period: number,
    readonly instant: boolean,
    visionDelay: number,
  ) {
    this.#members = new Map(robots.map(({ id, limits, lag }) => [id, {
      controller: new MotionController(id, limits, period),
      odometer: new Odometer(id * period),
      whereabouts: new Whereabouts(),
      kicker: new KickerWatch(),
      statedLag: lag === undefined ? null : Math.max(0, lag - visionDelay),
      obedience: new Obedience(id),
      report: null,
      dribbles: false,
    }]));
    this.#size = size;
  }

  /** The part of the lag that is a delay. A weak robot drives late too, but turns on time. */
  get delay(): number | null {
    const { lag } = this.lag;
    return lag && Math.min(lag, this.#turnLag.lag ?? lag);
  }

  forgetLag(): void {
    this.lag = new LagEstimator("drive");
    this.#turnLag = new LagEstimator("turn");
  }

  has(id: number): boolean {
    return this.#members.has(id);
  }

  controllerOf(id: number): MotionController {
    return this.#members.get(id)!.controller;
  }

  /** Which of these robots each guard has set aside. */
  findings(
    field: Field | null,
    robots: readonly RobotState[],
  ): Record<"offField" | "unresponsive" | "noKicker", number[]> {
    const found = { offField: [], unresponsive: [], noKicker: [] } as ReturnType<Squad["findings"]>;
    for (const { id, position } of robots) {
      const member = this.#members.get(id);
      const offField = member?.whereabouts.offField ?? (field && isOffField(field, position, 0));
      if (offField) found.offField.push(id);
      else if (member?.obedience.stopped) found.unresponsive.push(id);
      else if (member?.kicker.works === false) found.noKicker.push(id);
    }
    return found;
  }

  hear(feedback: readonly RobotFeedback[]): void {
    for (const report of feedback) {
      const member = this.#members.get(report.id);
      if (member) member.report = report;
    }
  }

  /** In every tick, since it is in a halt that people carry robots on and off. */
  locate(field: Field, robots: readonly RobotState[]): void {
    for (const robot of robots) this.#members.get(robot.id)?.whereabouts.observe(field, robot);
  }

  /** Notes a command that the robot's motion controller made, due to take effect at `time`. */
  noteDriven(command: RobotCommand, time: number): void {
    const member = this.#members.get(command.id)!;
    if (!this.instant) member.odometer.record(time, command);
    member.dribbles = command.dribbler > 0;
    member.kicker.record(time, command);
    member.whereabouts.noteDriven(time);
  }

  /** The command for a robot that has no part in the play: its trial, or else a stop. */
  setAside(id: number, trial: RobotCommand | undefined, time: number): RobotCommand {
    const member = this.#members.get(id)!;
    const { controller, odometer, kicker, obedience } = member;
    member.dribbles = false;
    const command = trial ?? stopCommand(id);
    if (trial === undefined) obedience.interrupt();
    controller.log.record(time, ZERO, 0);
    odometer.record(time, command);
    kicker.record(time, command);
    return command;
  }

  lineUp(view: SquadView, effectTime: number): LineUp {
    const { time, robots, keeper, ball, lateness } = view;
    const present = robots.filter(({ id, lastSeen }) =>
      this.#members.has(id) && time - lastSeen <= LOST_AFTER
    );
    const fielded = this.#fielded(present, view);
    const first = fielded.findIndex(({ id }) => id === keeper);
    if (first > 0) fielded.unshift(...fielded.splice(first, 1));
    const playing: OwnRobot[] = [];
    const trials: RobotCommand[] = [];
    const ahead = Math.max(0, effectTime - time + lagOf(lateness, this.lag.lag));
    const feared = view.obeyed && !this.instant && this.lag.lag === null ? FEARED_LAG : 0;
    const path = ball && new BallPath(ball, view.ballModel, time);
    let carried: BallState | null = null;
    let sensed = false;
    for (const robot of fielded) {
      if (playing.length + trials.length === this.#size) break;
      const member = this.#members.get(robot.id)!;
      const lag = this.#lagOf(robot.id, lateness);
      const trial = this.#check(member, robot, view, lag);
      if (trial !== null) {
        trials.push(trial);
        continue;
      }
      const { controller, kicker, report } = member;
      const age = time - (report?.received ?? -Infinity);
      const felt = age < FEEDBACK_LIFE.ball ? report!.hasBall : null;
      const hasBall = felt ?? looksHeld(robot, ball);
      const charge = age < FEEDBACK_LIFE.charge ? report!.kickerCharge : null;
      sensed ||= felt === true;
      if (view.radioDown) kicker.record(time, stopCommand(robot.id));
      else if (view.obeyed) kicker.observe(view, robot, { hasBall, charge }, lag.turn);
      const canKick = controller.limits.kickSpeed > 0 && (kicker.works || !view.obeyed);
      const shown = {
        position: Math.min(effectTime, time - lag.drive),
        heading: Math.min(effectTime, time - lag.turn),
        feared,
      };
      const expected = controller.predict(robot, shown, effectTime, { hasBall, canKick });
      const caught = path !== null && member.dribbles && ahead > NO_TIME &&
        catches({ seen: robot, expected, hasBall }, path, ahead);
      if (caught) carried ??= carriedBy(expected, path.ball);
      playing.push(caught ? { ...expected, hasBall: true } : expected);
    }
    return {
      playing,
      ball: carried ?? path?.stateAfter(ahead) ?? null,
      idle: robots.filter((robot) => !playing.some(({ id }) => id === robot.id)),
      trials,
      blindness: { known: ahead, feared },
      // The referee counts a robot that does not obey like any other.
      surplus: Math.max(0, playing.length + trials.length - view.allowed),
      sensed,
    };
  }

  #lagOf(id: number, lateness: VisionLateness): RobotLag {
    const measured = this.lag.lagOf(id) ?? this.#members.get(id)!.statedLag;
    const turn = this.#turnLag.lagOf(id);
    const drive = lagOf(lateness, measured && Math.min(measured, (turn ?? Infinity) + SLUGGISH));
    // A robot that turns the wrong way swings as a late one does, and must not pass for one.
    return { drive, turn: Math.min(drive, lagOf(lateness, turn ?? drive)) };
  }

  /** Those in the match, once a carded robot has been parked or one whose card is over recalled. */
  #fielded(present: readonly RobotState[], { field, allowed, keeper }: SquadView): RobotState[] {
    const whereaboutsOf = ({ id }: RobotState): Whereabouts => this.#members.get(id)!.whereabouts;
    let count = present.filter((robot) => !whereaboutsOf(robot).offField).length;
    for (const robot of present) {
      const whereabouts = whereaboutsOf(robot);
      if (count < allowed && whereabouts.recall(allowed)) count++;
      else if (count > allowed && robot.id !== keeper && whereabouts.park(field, robot, allowed)) {
        count--;
      }
    }
    return present.filter((robot) => !whereaboutsOf(robot).offField);
  }

  /** Compares a robot's motion with its commands. Returns its trial, if it is stopped. */
  #check(
    member: Member,
    robot: RobotState,
    view: SquadView,
    lag: RobotLag,
  ): RobotCommand | null {
    if (this.instant) return null;
    const { time, ball, robots, opponents } = view;
    if (!view.obeyed && member.obedience.stopped) member.obedience = new Obedience(robot.id);
    const { odometer, obedience } = member;
    const stretch = odometer.observe(robot, time);
    if (view.radioDown) obedience.excuse();
    else if (stretch !== null && !obedience.stopped) {
      this.lag.observe(robot.id, stretch);
      this.#turnLag.observe(robot.id, stretch);
      if (view.obeyed) {
        const stopped = robots.filter(({ id }) => this.#members.get(id)?.obedience.stopped).length;
        const widespread = stopped > 1 && 2 * stopped >= robots.length;
        obedience.judge(stretch, lag, () => contactsOf(robot, view), widespread);
      }
    }
    if (!obedience.stopped) return null;
    member.whereabouts.giveUp();
    const others = [...robots, ...opponents, ...(ball ? [ball] : [])].filter((one) =>
      one !== robot
    );
    return obedience.retry(robot, odometer.total, time, others.map(({ position }) => position));
  }
}
