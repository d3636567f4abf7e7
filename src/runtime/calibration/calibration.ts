/** Measures one robot. Packets in, plans out: it reads no clock, so it also runs on emulated time. */
import { recoveryTime, STALE_AFTER } from "../../../hardware/gate.ts";
import { holdInWords, type Radio, type RadioStatus } from "../../../hardware/radio_types.ts";
import { inRectangle, type Rectangle, rectangleWithin } from "../../core/rectangle.ts";
import { Refusal } from "../../core/refusal.ts";
import { minBy } from "../../core/statistics.ts";
import { distance } from "../../core/vec.ts";
import { type Colour, COLOURS } from "../../game/colour.ts";
import { guidanceOf, type Plan, type PlannedCommand } from "../../game/plan.ts";
import type { WorldState } from "../../game/state.ts";
import type { Datagram, RefereePacket } from "../../league/messages.ts";
import { decodeReferee } from "../../league/packets/referee.ts";
import { decodeVision } from "../../league/packets/vision.ts";
import { UNNAMED } from "../../world/referee/referees.ts";
import { World, type WorldOptions } from "../../world/world.ts";
import { PracticeArea } from "../operator/practice_area.ts";
import { LONGEST_STALL } from "../operator/practice_rules.ts";
import { measureDriving } from "./drive_trials.ts";
import { type Findings, findingsOf } from "./findings.ts";
import { measureKicks } from "./kick_trials.ts";
import { Pilot, type Steps, type Surroundings } from "./pilot.ts";

export interface CalibrationOptions {
  /** Started in the gate's `calibration` mode, for this one robot. */
  readonly radio: Radio;
  /** Seconds from a tick to its frame. */
  readonly latency: number;
  /** The codec's kicker units for each m/s. */
  readonly kickScale: number;
  /** Null for the only robot with that id. */
  readonly colour: Colour | null;
  /** Null for what the cameras are estimated to see. */
  readonly area: Rectangle | null;
  readonly world: Pick<WorldOptions, "field" | "refereeSender">;
  /** Whether the robot waits for `proceed` before it moves, and after someone has been near it. */
  readonly asks: boolean;
  readonly onNotice: (text: string) => void;
}

// Tuning
/** Seconds of listening before anything moves, so that a referee is heard; and the most for vision. */
const LISTENING = { least: 1.2, most: 5 };
/** Seconds to wait for the ball, and for which it must then lie if nobody is asked. */
const FETCHING = { patience: 15, stepOff: 3 };
/** Seconds with no news of a frame sent, or of one seen, after which a move is made again. */
const HELD_UP = { radio: 0.15, vision: 0.1 };
/** Seconds without the radio or vision that end the run. The robot is stopped much sooner. */
const LONGEST_SILENCE = 2;
/** The same for a robot that working cameras do not show, as somebody may be bending over it. */
const LONGEST_HIDDEN = 0.5;
/** Metres from its track within which a detection is the robot. */
const SAME_ROBOT = 0.5;

// Limits
/** Frames that are kept while nothing is being recorded. */
const MOST_FRAMES = 10_000;

/** Why a game controller forbids the run; null for one that only serves as a stop button. */
function objectionOf({ command: { kind }, yellow, blue }: RefereePacket): string | null {
  const running = kind === "forceStart" || kind === "normalStart";
  if (![yellow, blue].some(({ name }) => UNNAMED.includes(name))) {
    return `A game controller ${running ? "is running" : "has stopped the robots in"} a match, ` +
      `${yellow.name} against ${blue.name}; calibrate when it is over.`;
  }
  return running ? null : "A referee has stopped the robots; give Force Start, or close it.";
}

export class Calibration {
  /** What it is doing, in words. */
  stage = "listening to vision";
  /** Whether the robot stands until `proceed` is called. */
  asking = false;
  /** A refusal means that the run was cut short, and that nothing of it counts. */
  outcome: Findings | Refusal | null = null;
  readonly #options: CalibrationOptions;
  readonly #id: number;
  readonly #world: World;
  readonly #view: PracticeArea;
  #run: { readonly pilot: Pilot; readonly steps: Steps<Findings> } | null = null;
  #colour: Colour | null;
  #plan: Plan | null = null;
  #began: number | null = null;
  #refereeReceived: number | null = null;
  /** The radio's count of its frames, and when that last rose. */
  #sent = { frames: 0, time: -Infinity };
  #answeredAt = -Infinity;
  #seenAt = -Infinity;
  #charge: number | null = null;
  /** Until then the gate stays shut, because a tick came late. */
  #recoveredAt = -Infinity;
  /** Seconds spent waiting for the operator's word. */
  #waited = 0;

  constructor(options: CalibrationOptions) {
    this.#options = options;
    this.#id = options.radio.robots[0]!.id;
    this.#colour = options.colour;
    // With no delay allowed for, the picture is what vision shows, which is what is measured.
    this.#world = new World({ field: options.world.field, visionDelay: 0 });
    this.#view = new PracticeArea(options.area);
  }

  /** The operator's word that the floor is clear. */
  proceed(): void {
    this.asking = false;
  }

  /** Ends the run, and sends stops without waiting for the next tick. */
  abort(why: string): void {
    this.outcome ??= new Refusal(why);
    if (this.#plan) this.#options.radio.submit({ ...this.#plan, permit: "halt", commands: [] });
  }

  ingest(datagram: Datagram): void {
    try {
      if (datagram.stream === "referee") this.#hearReferee(datagram);
      else this.#see(datagram);
    } catch {
      // A malformed packet is dropped, as in a match.
    }
  }

  tick(now: number): void {
    const { radio } = this.#options;
    const world = this.#world.snapshot(now);
    this.#began ??= now;
    this.#recoveredAt = Math.max(this.#recoveredAt, recoveryTime(this.#plan, now));
    for (const { id, kickerCharge } of radio.takeFeedback()) {
      if (id === this.#id) this.#charge = kickerCharge;
    }
    let command: PlannedCommand | null = null;
    try {
      if (this.outcome === null) command = this.#step(world);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // A radio that nothing answers may still work one way, until the robot fails to stir.
      const { answering, fault } = radio.status();
      const unreached = this.#run?.pilot.deaf && !answering && fault !== null;
      this.outcome = unreached ? new Refusal(fault) : error;
    }
    this.#plan = {
      decided: now,
      permit: command ? "play" : "halt",
      colour: this.#colour,
      visionReceived: world.visionReceived,
      refereeReceived: this.#refereeReceived,
      commands: command ? [command] : [],
    };
    radio.submit(this.#plan);
  }

  #hearReferee({ bytes, sender, received }: Datagram): void {
    if ((this.#options.world.refereeSender ?? sender) !== sender) return;
    const objection = objectionOf(decodeReferee(bytes));
    this.#refereeReceived = received;
    if (objection !== null) this.abort(objection);
  }

  #see(datagram: Datagram): void {
    this.#world.ingest(datagram);
    const packet = decodeVision(datagram.bytes);
    this.#view.see(packet);
    if (packet.detection === null || this.#run === null) return;
    const { pilot } = this.#run;
    const { camera, captured, balls, [this.#colour!]: robots } = packet.detection;
    const frame = { camera, captured, received: datagram.received };
    const offTrack = (seen: typeof robots[number]): number =>
      seen.id === this.#id ? distance(seen, pilot.robot.position) : Infinity;
    const seen = minBy(robots, offTrack);
    if (seen && seen.heading !== null && offTrack(seen) < SAME_ROBOT) {
      pilot.poses.push({ ...frame, x: seen.x, y: seen.y, heading: seen.heading });
    }
    if (balls.length > 0) pilot.balls.push({ ...frame, balls });
    for (const list of [pilot.poses, pilot.balls]) if (list.length > MOST_FRAMES) list.shift();
  }

  #step(world: WorldState): PlannedCommand | null {
    const { time, visionReceived } = world;
    const { hold, away } = this.#checkRadio(time);
    // Packets that waited through a stall are yet to be read, so nothing is judged by their lack.
    const stalled = time < this.#recoveredAt;
    if (this.#run === null) {
      if (!stalled && !away) this.#prepare(world);
      return null;
    }
    if (time - this.#plan!.decided > LONGEST_STALL) {
      throw new Refusal("This laptop has stalled; close other programs, and run this again.");
    }
    const { pilot, steps } = this.#run;
    const blind = time - visionReceived! > HELD_UP.vision;
    const heldUp = blind || time - this.#sent.time > HELD_UP.radio;
    const around = this.#surroundings(world, heldUp || (hold !== null && hold !== "halt"));
    if (this.#since(visionReceived!, time) > LONGEST_SILENCE) {
      throw new Refusal("Vision has gone silent; check its computer and the network.");
    }
    // Whoever fetches the ball may hide the robot.
    const shown = this.asking || blind ? time : around?.robot.lastSeen;
    this.#seenAt = Math.max(this.#seenAt, shown ?? -Infinity);
    if (this.#since(this.#seenAt, time) > LONGEST_HIDDEN) {
      throw pilot.fault("is lost from vision; keep it in view with --practice-area");
    }
    if (!stalled && time - (this.#refereeReceived ?? time) >= STALE_AFTER.referee) {
      throw new Refusal("The referee has gone silent.");
    }
    if (this.asking) this.#waited += this.#options.radio.period;
    if (stalled || away || around === null || this.asking) {
      pilot.noteInterruption(this.#plan!.decided);
      pilot.commandFor({});
      return null;
    }
    pilot.see(around);
    const step = steps.next();
    if (step.done) this.outcome = step.value;
    if (step.done || this.asking) return null;
    const { robot } = around;
    const guidance = { ...guidanceOf(robot, world.time), facing: pilot.expected.heading };
    return { ...pilot.commandFor(step.value), lastSeen: robot.lastSeen, guidance };
  }

  /** Seconds since some news, not counting those before the end of our own last stall. */
  #since(news: number, now: number): number {
    return now - Math.max(news, this.#recoveredAt);
  }

  /** A radio that is briefly `away` only interrupts the run. Throws if it stays so. */
  #checkRadio(now: number): Pick<RadioStatus, "hold"> & { readonly away: boolean } {
    const { connected, silent, hold, fault, framesSent } = this.#options.radio.status();
    if (framesSent !== this.#sent.frames) this.#sent = { frames: framesSent, time: now };
    // A simulator's link waits for our colour.
    const away = silent || (this.#colour !== null && (!connected || hold === "disconnected"));
    if (!away) this.#answeredAt = now;
    const gone = this.#since(Math.max(this.#answeredAt, this.#began!), now) > LONGEST_SILENCE;
    if (!gone && hold !== "codecFault") return { hold, away };
    throw new Refusal(fault ?? `The run has ended, as ${holdInWords(hold ?? "disconnected")}.`);
  }

  /** Null unless the robot is in view. */
  #surroundings(world: WorldState, interrupted: boolean): Surroundings | null {
    const robot = world.robots[this.#colour!].find(({ id }) => id === this.#id);
    if (!robot || world.time - robot.lastSeen >= STALE_AFTER.robot) return null;
    const others = COLOURS.flatMap((colour) => world.robots[colour]).filter((it) => it !== robot);
    return { world, robot, others, interrupted };
  }

  /** Finds the robot and its room, or says what is missing. */
  #prepare(world: WorldState): void {
    const { radio, latency, colour } = this.#options;
    const { field, robots, time } = world;
    const id = this.#id;
    this.#view.noteRobots(world);
    if (time - this.#began! < LISTENING.least) return;
    const found = (colour ? [colour] : COLOURS)
      .filter((team) => robots[team].some((robot) => robot.id === id));
    if (found.length > 1) throw new Refusal(`Vision sees two robots ${id}; give --colour.`);
    this.#colour = found[0] ?? colour;
    const around = found.length > 0 ? this.#surroundings(world, false) : null;
    if (field === null || around === null) {
      if (time - this.#began! < LISTENING.most) return;
      throw new Refusal(
        world.visionReceived === null
          ? "Vision is silent; check --vision, or run doctor."
          : field === null
          ? "Vision sends no geometry, so the lines are not known; give --division."
          : `Vision does not see ${colour ?? "a"} robot ${id}; stand it under a camera.`,
      );
    }
    const [right, top] = [field.length / 2, field.width / 2];
    const area = rectangleWithin(this.#view.on(field), { left: -right, right, bottom: -top, top });
    if (!inRectangle(area, around.robot.position, 0)) {
      throw new Refusal(
        `Robot ${id} is outside the lines, or what the cameras are taken to see; ` +
          "move it in, or give --practice-area.",
      );
    }
    const timing = { period: radio.period, latency };
    const pilot = new Pilot(radio.robots[0]!, area, this.#view.mounts, timing, around);
    this.#run = { pilot, steps: this.#measure(pilot) };
    const { speed, kickSpeed } = pilot.profile.limits;
    const span = (low: number, high: number): string => `${low.toFixed(1)} to ${high.toFixed(1)}`;
    const kicks = world.ball ? `, and kick the ball at up to ${kickSpeed.toFixed(1)} m/s` : "";
    this.#ask(
      `The ${this.#colour} robot ${id} will drive at up to ${speed} m/s within x ` +
        `${span(area.left, area.right)} m and y ${span(area.bottom, area.top)} m${kicks}. ` +
        "Vision does not see people: keep everyone off the floor.",
    );
  }

  #ask(text: string): void {
    this.asking = this.#options.asks;
    this.#options.onNotice(text);
  }

  *#measure(pilot: Pilot): Steps<Findings> {
    const report = (stage: string): void => void (this.stage = stage);
    const driving = yield* measureDriving(pilot, report);
    const kicking = yield* measureKicks(pilot, {
      report,
      charge: () => this.#charge,
      fetchBall: (ready) => this.#fetchBall(pilot, ready),
      elapsed: () => pilot.now - this.#began! - this.#waited,
    });
    yield* pilot.rest();
    return findingsOf(pilot.profile, this.#options.kickScale, driving, kicking);
  }

  *#fetchBall(pilot: Pilot, ready: () => boolean): Steps<boolean> {
    yield* pilot.rest();
    this.stage = "waiting for the ball";
    const { asks } = this.#options;
    const then = asks ? "step off" : `step off within ${FETCHING.stepOff} s`;
    this.#ask(`The robot stands. Put the ball on open floor near the middle, and ${then}.`);
    yield {};
    const began = pilot.now;
    for (let missed = began; pilot.now - missed <= (asks ? 0 : FETCHING.stepOff); yield {}) {
      if (ready()) continue;
      missed = pilot.now + pilot.timing.period;
      if (pilot.now - began > (asks ? FETCHING.stepOff : FETCHING.patience)) return false;
    }
    return true;
  }
}
