/** The team in the emulated venue, with the test as referee and opponents that stand still. */
import { RadioEmulator } from "../../hardware/emulated/radio_emulator.ts";
import { InlineRadio } from "../../hardware/inline_radio.ts";
import { Random } from "../../src/core/random.ts";
import { type Vec, vec } from "../../src/core/vec.ts";
import type { Forecast } from "../../src/forecast/forecast.ts";
import { type Division, DIVISION_FIELDS, type Field } from "../../src/game/field.ts";
import { DEFAULT_ROBOT_LIMITS, type RobotLimits, type RobotProfile } from "../../src/game/robot.ts";
import type { WorldState } from "../../src/game/state.ts";
import type { Datagram } from "../../src/league/messages.ts";
import { type PacketFault, PacketFaults } from "../../src/sim/packet_faults.ts";
import { Robot, STEP } from "../../src/sim/physics/bodies.ts";
import { Cameras } from "../../src/sim/physics/cameras.ts";
import { Physics } from "../../src/sim/physics/physics.ts";
import { type RobotFault, RobotFaults } from "../../src/sim/physics/robot_faults.ts";
import { Controller, TeamSheet } from "../../src/sim/referee/controller.ts";
import { FoulWatch } from "../../src/sim/referee/fouls.ts";
import type { Policy } from "../../src/team/policy.ts";
import { type Decision, Team } from "../../src/team/team.ts";
import { World } from "../../src/world/world.ts";

export interface RigOptions {
  readonly division?: Division;
  /** How many robots we have, or where each stands. Robot 0 keeps goal. */
  readonly robots?: number | readonly Vec[];
  readonly opponents?: readonly Vec[];
  readonly ball?: Vec;
  readonly policy?: Policy;
  /** Seconds in the air, of which the team is not told. */
  readonly radioDelay?: number;
  readonly seed?: number;
  readonly robotFaults?: readonly RobotFault[];
  readonly faults?: readonly PacketFault[];
  readonly profiles?: readonly RobotProfile[];
  /** What our robots can really do, whatever the team believes. */
  readonly limits?: Partial<RobotLimits>;
  readonly geometry?: Partial<Field>;
}

/** We are blue and defend -x, so vision's frame is our attack frame. No robot has a ball sensor. */
export class Rig {
  readonly pitch: Physics;
  readonly referee: Controller;
  readonly ours: Robot[];
  readonly theirs: Robot[];
  readonly robotFaults: RobotFaults;
  readonly faults: PacketFaults;
  forecast: Forecast | null = null;
  decision!: Decision;
  /** Changes what the team is shown. */
  edit = (world: WorldState): WorldState => world;
  readonly #watch: FoulWatch;
  readonly #cameras: Cameras;
  readonly #air: RadioEmulator;
  readonly #radio: InlineRadio;
  readonly #world = new World({ team: "Us" });
  readonly #team: Team;

  constructor(options: RigOptions = {}) {
    const { division = "B", robots = 6, opponents = [], ball = vec(0, 0), policy } = options;
    const field = { ...DIVISION_FIELDS[division], ...options.geometry };
    const random = new Random(options.seed ?? 1);
    const pitch = this.pitch = new Physics(field, 1000, random.fork());
    const places = typeof robots !== "number" ? robots : Array.from(
      { length: robots },
      (_, id) => id === 0 ? vec(0.3 - field.length / 2, 0) : vec(-2, (id - robots / 2) * 0.45),
    );
    const squad = (colour: "blue" | "yellow", at: readonly Vec[]) =>
      at.map((place, id) => {
        const robot = new Robot(colour, id, {
          ...DEFAULT_ROBOT_LIMITS,
          ...colour === "blue" && options.limits,
        });
        robot.place(place, 0);
        return robot;
      });
    this.ours = squad("blue", places);
    this.theirs = squad("yellow", opponents);
    pitch.setRobots([...this.ours, ...this.theirs]);
    pitch.ball.place(ball);
    const sheets = { blue: new TeamSheet("Us", places.length), yellow: new TeamSheet("Them", 11) };
    this.referee = new Controller(pitch, sheets, -1);
    this.#watch = new FoulWatch(pitch, this.referee);
    this.#cameras = new Cameras(pitch, random.fork());
    this.#air = new RadioEmulator({ random, delay: options.radioDelay ?? 0.003, loss: 0.03 });
    this.#radio = new InlineRadio({
      profiles: options.profiles ?? [],
      write: (frame, time) => this.#air.write(frame, time),
    });
    this.#team = new Team({ robots: this.#radio.robots, period: STEP, policy });
    this.robotFaults = new RobotFaults(options.robotFaults ?? [], pitch.time);
    this.faults = new PacketFaults(options.faults ?? [], pitch.time);
    this.run(0.6);
  }

  /** Ours, in words. */
  get fouls(): string[] {
    return this.#watch.fouls.filter(({ colour }) => colour === "blue")
      .map(({ kind, robot, detail }) => `${kind} by ${robot}: ${detail}`);
  }

  get troubles(): string[] {
    return this.decision.troubles.map(({ kind }) => kind);
  }

  commandTo(id: number) {
    return this.decision.commands.find((command) => command.id === id)!;
  }

  /** Runs until `done`, at most `seconds`, and says whether it came. */
  run(seconds: number, done: () => boolean | void = () => false): boolean {
    for (let step = 0; step < seconds / STEP; step++) {
      this.#step();
      if (done()) return true;
    }
    return false;
  }

  #step(): void {
    const { pitch } = this;
    const middle = pitch.time + STEP / 2;
    this.#radio.advance(middle);
    const heard = (id: number) => this.#air.commandFor(id, middle);
    for (const robot of this.ours) robot.obey(this.robotFaults.commandFor(robot.id, middle, heard));
    pitch.step();
    this.#watch.step();
    const arrived: Datagram[] = [];
    this.#cameras.step(arrived);
    this.referee.step(arrived);
    for (const datagram of this.faults.pass(arrived, pitch.time)) this.#world.ingest(datagram);
    this.#radio.advance(pitch.time);
    const world = this.edit(this.#world.snapshot(pitch.time));
    this.decision = this.#team.step({
      world,
      colour: "blue",
      forecast: this.forecast,
      effectTime: pitch.time + this.#radio.effectDelay(this.ours.length),
      feedback: [],
      halted: false,
      obeyed: true,
    });
    // The gate is left open, so that it is the team's own conduct that is judged.
    this.#radio.submit({
      decided: pitch.time,
      permit: "play",
      colour: "blue",
      visionReceived: world.visionReceived,
      refereeReceived: world.refereeReceived,
      commands: this.decision.commands,
    });
  }
}
