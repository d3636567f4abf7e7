/** Everything at the venue but our own team: field, cameras, referee and opponent. */
import { Random } from "../core/random.ts";
import { advance, bearing, fromAngle, type Vec, ZERO } from "../core/vec.ts";
import { type Colour, COLOURS, otherColour } from "../game/colour.ts";
import { type Division, DIVISION_FIELDS } from "../game/field.ts";
import { outsideAreas, withinLines } from "../game/pitch.ts";
import { DEFAULT_ROBOT_LIMITS, type RobotLimits } from "../game/robot.ts";
import { DIVISION_RULES, RULES } from "../game/rulebook.ts";
import type { Datagram } from "../league/messages.ts";
import { BotTeam, type Style } from "./bot_team.ts";
import { BALL_KEEP_OUT, Driver } from "./driver.ts";
import { KickRecord, type ScriptedKick } from "./kick_record.ts";
import { ScriptedPlaybook } from "./opponents/scripted_plays.ts";
import { Robot } from "./physics/bodies.ts";
import { Cameras } from "./physics/cameras.ts";
import { Physics } from "./physics/physics.ts";
import { keeperPlace, rearPlace } from "./positions.ts";
import { Controller, KEEPER_ID, TeamSheet } from "./referee/controller.ts";
import { type Foul, FoulWatch } from "./referee/fouls.ts";
import { Referee } from "./referee/referee.ts";
import { type PlacementRecord, type Procedure, Stoppages } from "./referee/stoppages.ts";

export const EMULATED_TEAM = "Forestall";
export const EMULATED_OPPONENT = "Sparring Partner";

export type Opponent = Style;
export const OPPONENTS: readonly Opponent[] = ["scripted", "feinting", "responsive", "chaser"];

export interface EmulatorOptions {
  /** Decides the noise, the order of the kicks, our colour and our side. */
  readonly seed: number;
  /** Decides the opponent's plays. */
  readonly playbookSeed: number;
  readonly division: Division;
  readonly opponent: Opponent;
  /** A whole match, or nothing but the opponent's free kicks. */
  readonly programme: "match" | "freeKicks";
  /** Seconds of playing time. */
  readonly halfLength: number;
  /** The `freeKicks` programme ends after this many. */
  readonly kicks: number;
  /** The name that the referee gives us. */
  readonly team: string;
  /** How many robots we field, with ids from 0, the keeper; null for a full team. */
  readonly robots: number | null;
  /** For both teams. */
  readonly limits: RobotLimits;
  /** Unix seconds; null for a time that differs from seed to seed. */
  readonly startTime: number | null;
}

// Tuning
export const DEFAULT_EMULATOR_OPTIONS: EmulatorOptions = {
  seed: 1,
  playbookSeed: 1,
  division: "B",
  opponent: "scripted",
  programme: "match",
  halfLength: RULES.halfTime,
  kicks: Infinity,
  team: EMULATED_TEAM,
  robots: null,
  limits: DEFAULT_ROBOT_LIMITS,
  startTime: null,
};

export interface EmulatorResult {
  readonly colour: Colour;
  /** When the emulator started, and the seconds since. */
  readonly startTime: number;
  readonly duration: number;
  readonly goalsFor: number;
  readonly goalsAgainst: number;
  /** Both teams', like `placements`. */
  readonly fouls: readonly Foul[];
  readonly placements: readonly PlacementRecord[];
  /** The opponent's set pieces. */
  readonly freeKicks: readonly ScriptedKick[];
}

// Tuning
const EPOCH = 1_800_000_000;
/** Runs of different seeds start this far apart, so that their episodes never share a time. */
const SEED_SPACING = { seconds: 10_000, seeds: 10_000 };
/** A staged free kick's ball is dropped this far from its spot, as if it had rolled there. */
const BALL_DROP = { nearest: 1.1, furthest: 2 };
/** Stagings per kick wanted, so that a team that spoils every one cannot stall the trials. */
const MOST_TRIES = 3;
/** Play goes on this long after a staged pass has been touched. */
const AFTERMATH = 0.6;

export class Arena {
  readonly physics: Physics;
  readonly controller: Controller;
  readonly colour: Colour;
  /** For whoever drives our robots. */
  readonly random: Random;
  finished = false;
  readonly #startTime: number;
  readonly #cameras: Cameras;
  readonly #opponent: BotTeam;
  readonly #referee: Referee;
  readonly #record: KickRecord;
  readonly #programme: Procedure;

  constructor(options: EmulatorOptions) {
    const { seed, division, opponent, limits } = options;
    const random = new Random(seed);
    const field = DIVISION_FIELDS[division];
    const size = DIVISION_RULES[division].teamSize;
    this.#startTime = options.startTime ?? EPOCH + seed % SEED_SPACING.seeds * SEED_SPACING.seconds;
    const physics = this.physics = new Physics(field, this.#startTime, random.fork());
    const colour = this.colour = COLOURS[random.below(2)]!;
    const rival = otherColour(colour);
    const sheet = (team: Colour): TeamSheet =>
      new TeamSheet(team === colour ? options.team : EMULATED_OPPONENT, size);
    const sheets = { yellow: sheet("yellow"), blue: sheet("blue") };
    const controller = this.controller = new Controller(
      physics,
      sheets,
      random.chance(0.5) ? 1 : -1,
    );
    const squad = (team: Colour, length: number): Robot[] =>
      Array.from({ length }, (_, id) => new Robot(team, id, limits));
    physics.setRobots([...squad(colour, options.robots ?? size), ...squad(rival, size)]);
    for (const team of COLOURS) this.#lineUp(new Driver(physics, controller, team));

    const plays = new Random(options.playbookSeed);
    const playbook = opponent === "chaser"
      ? null
      : new ScriptedPlaybook(field, opponent === "feinting", plays);
    const driver = new Driver(physics, controller, rival);
    this.#opponent = new BotTeam(driver, opponent, playbook, random.fork());
    this.#cameras = new Cameras(physics, random.fork());
    this.#record = new KickRecord(physics, controller);
    const watch = new FoulWatch(physics, controller);
    const stoppages = new Stoppages(physics, controller);
    this.#referee = new Referee(physics, controller, watch, stoppages, random.fork());
    this.random = random.fork();
    this.#programme = options.programme === "match"
      ? this.#referee.match(options.halfLength)
      : this.#stageFreeKicks(options.kicks);
  }

  /** Lets one step pass, and returns the packets that arrived in it, in order. */
  step(): Datagram[] {
    this.finished = this.#programme.next().done === true;
    const arrived: Datagram[] = [];
    this.#opponent.step();
    this.physics.step();
    this.#record.step(this.#opponent.setPiece);
    this.#referee.watch.step();
    this.#cameras.step(arrived);
    this.controller.step(arrived);
    return arrived;
  }

  result(): EmulatorResult {
    const { colour, controller: { sheets } } = this;
    return {
      colour,
      startTime: this.#startTime,
      duration: this.physics.time - this.#startTime,
      goalsFor: sheets[colour].score,
      goalsAgainst: sheets[otherColour(colour)].score,
      fouls: this.#referee.watch.fouls,
      placements: this.#referee.stoppages.placements,
      freeKicks: this.#record.kicks,
    };
  }

  #lineUp(driver: Driver): void {
    const robots = this.physics.teams[driver.colour];
    robots.forEach((robot, index) => {
      const place = robot.id === KEEPER_ID
        ? keeperPlace(driver, robot)
        : rearPlace(driver, index - 1, robots.length - 1);
      robot.place(place, bearing(place, ZERO));
    });
  }

  *#stageFreeKicks(kicks: number): Procedure {
    const { controller, physics } = this;
    const { stoppages, random } = this.#referee;
    const team = otherColour(this.colour);
    controller.stage = "firstHalf";
    for (
      let staged = 0;
      this.#record.kicks.length < kicks && staged < MOST_TRIES * kicks;
      staged++
    ) {
      const { setPiece, play: { spot, routes } } = this.#opponent.rehearse();
      const restart = { kind: "freeKick", team, spot, out: false } as const;
      const drop = this.#dropPoint(spot, random);
      stoppages.announce(restart);
      if (staged === 0) {
        // The first kick comes quickly, for whoever is watching a dry run.
        const wait = advance(drop, fromAngle(bearing(spot, drop)), BALL_KEEP_OUT);
        const places = [withinLines(physics.field, wait, 0), ...routes.map((route) => route[0])];
        setPiece.robots.forEach((robot, index) => {
          robot.place(places[index]!, bearing(places[index]!, drop));
        });
        physics.ball.place(drop);
      } else yield* stoppages.placeByHand(drop);
      // Trials are compared kick for kick, so cards do not thin the teams.
      for (const colour of COLOURS) controller.sheets[colour].pardon();
      yield* stoppages.resume(restart);
      yield* this.#referee.awaitKick();
      while (this.#record.passUnderway) yield;
      yield* stoppages.wait(AFTERMATH);
    }
    controller.issue("stop");
    yield* stoppages.wait(AFTERMATH);
  }

  #dropPoint(spot: Vec, random: Random): Vec {
    const { field } = this.physics;
    const inward = bearing(spot, ZERO) + random.between(-Math.PI, Math.PI) / 6;
    const reach = random.between(BALL_DROP.nearest, BALL_DROP.furthest);
    return outsideAreas(field, advance(spot, fromAngle(inward), reach), BALL_KEEP_OUT / 2);
  }
}
