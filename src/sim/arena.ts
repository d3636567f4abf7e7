/** Everything at the venue but our own team: field, cameras, referee and opponent. */
import { Random } from "../core/random.ts";
import { advance, bearing, fromAngle, type Vec, ZERO } from "../core/vec.ts";
import { type Colour, COLOURS, otherColour } from "../game/colour.ts";
import { type Division, DIVISION_FIELDS, type Field } from "../game/field.ts";
import { ourGoal, outsideAreas, withinLines } from "../game/pitch.ts";
import { DEFAULT_ROBOT_LIMITS, ROBOT_RADIUS, type RobotLimits } from "../game/robot.ts";
import { DIVISION_RULES, RULES } from "../game/rulebook.ts";
import type { Datagram } from "../league/messages.ts";
import { LEGAL_DISTANCE } from "../team/rules/rule_zones.ts";
import { type Conditions, NOMINAL_CONDITIONS } from "./conditions.ts";
import { KickRecord, type ScriptedKick } from "./kick_record.ts";
import { fetchBalls } from "./lab.ts";
import { EmulatedTeam, type EmulatedTeamOptions } from "./opponents/emulated_team.ts";
import { type Opponent, OPPONENTS } from "./opponents/opponents.ts";
import { PlaybookPolicy, rearLine } from "./opponents/playbook_policy.ts";
import { ScriptedPlaybook } from "./opponents/scripted_plays.ts";
import { WithSlowKeeper } from "./opponents/slow_keeper.ts";
import { type PacketFault, PacketFaults } from "./packet_faults.ts";
import { NOMINAL_TRAITS, Robot, type RobotTraits, STEP } from "./physics/bodies.ts";
import { Cameras } from "./physics/cameras.ts";
import { Physics } from "./physics/physics.ts";
import type { RobotFault } from "./physics/robot_faults.ts";
import { Controller, KEEPER_ID, TeamSheet } from "./referee/controller.ts";
import { type Foul, FoulWatch } from "./referee/fouls.ts";
import { Referee } from "./referee/referee.ts";
import { type PlacementRecord, type Procedure, Stoppages } from "./referee/stoppages.ts";

export const EMULATED_TEAM = "Forestall";
export const EMULATED_OPPONENT = "Sparring Partner";

export interface EmulatorOptions {
  /** Decides the noise, the order of the kicks, our colour and our side. */
  readonly seed: number;
  /** Decides the opponent's plays. */
  readonly playbookSeed: number;
  readonly division: Division;
  readonly opponent: Opponent;
  /** A whole match, only the free kicks of an opponent that has a playbook, or a lab. */
  readonly programme: "match" | "freeKicks" | "practice";
  /** Seconds of playing time. */
  readonly halfLength: number;
  /** Whether a drawn match goes to a shoot-out. */
  readonly shootout: boolean;
  /** Seconds that the controller allows; null for the division's. */
  readonly freeKickTime: number | null;
  /** Where the field differs from the division's. */
  readonly geometry: Partial<Field>;
  /** The `freeKicks` programme ends after this many. */
  readonly kicks: number;
  /** The name that the referee gives us. */
  readonly team: string;
  /** How many robots we field, with ids from 0, the keeper; null for a full team. */
  readonly robots: number | null;
  /** In a lab, the ids of our first robots, where they are not to count from 0. */
  readonly ids: readonly number[];
  /** For both teams. */
  readonly limits: RobotLimits;
  readonly conditions: Conditions;
  /** Where our robots truly differ from `limits` and `conditions`. The team is not told. */
  readonly ourRobots: Partial<RobotTraits & { readonly limits: RobotLimits }>;
  /** Unix seconds; null for a time that differs from seed to seed. */
  readonly startTime: number | null;
  readonly faults: readonly PacketFault[];
  readonly robotFaults: readonly RobotFault[];
  /** More robots of ours, with the next ids, that wait at these places in our attack frame. */
  readonly spares: readonly Vec[];
}

// Tuning
export const DEFAULT_EMULATOR_OPTIONS: EmulatorOptions = {
  seed: 1,
  playbookSeed: 1,
  division: "B",
  opponent: "scripted",
  programme: "match",
  halfLength: RULES.halfTime,
  shootout: false,
  freeKickTime: null,
  geometry: {},
  kicks: Infinity,
  team: EMULATED_TEAM,
  robots: null,
  ids: [],
  limits: DEFAULT_ROBOT_LIMITS,
  conditions: NOMINAL_CONDITIONS,
  ourRobots: {},
  startTime: null,
  faults: [],
  robotFaults: [],
  spares: [],
};

export interface EmulatorResult {
  readonly colour: Colour;
  readonly conditions: Conditions;
  /** When the emulator started, and the seconds since. */
  readonly startTime: number;
  readonly duration: number;
  readonly goalsFor: number;
  readonly goalsAgainst: number;
  /** Its goals are not among those above. Null for a match that had none. */
  readonly shootout: { readonly goalsFor: number; readonly goalsAgainst: number } | null;
  /** Both teams', like `placements`. */
  readonly fouls: readonly Foul[];
  readonly placements: readonly PlacementRecord[];
  /** The opponent's set pieces. */
  readonly freeKicks: readonly ScriptedKick[];
  /** The first failure of the opponent's policy, as a sentence. */
  readonly opponentFault: string | null;
}

// Tuning
const EPOCH = 1_800_000_000;
/** Runs of different seeds start this far apart, so that their episodes never share a time. */
const SEED_SPACING = { seconds: 10_000, seeds: 10_000 };
/** A staged free kick's ball is dropped this far from its spot, as if it had rolled there. */
const BALL_DROP = { nearest: 1.1, furthest: 2, fromAreas: 0.35 };
/** Stagings per kick wanted, so that a team that spoils every one cannot stall the trials. */
const MOST_TRIES = 3;
/** Play goes on this long after a staged pass has been touched. */
const AFTERMATH = 0.6;
/** Seconds between a built-in opponent's decisions, which are most of the emulator's work. */
const BUILT_IN_PERIOD = 0.04;

/** A user's policy is run as ours is. `random` decides a playbook's choices from kick to kick. */
function opponentOf(
  { opponent, division, playbookSeed }: EmulatorOptions,
  random: Random,
): EmulatedTeamOptions & { readonly plays: PlaybookPolicy | null } {
  if (typeof opponent !== "string") return { policy: opponent.policy, period: STEP, plays: null };
  const { outfield, setPieces: style } = OPPONENTS[opponent];
  const field = DIVISION_FIELDS[division];
  const playbook = style &&
    new ScriptedPlaybook(field, style === "feinting", new Random(playbookSeed));
  const plays = playbook && new PlaybookPolicy(outfield(), playbook, style, random);
  const policy = new WithSlowKeeper(plays ?? outfield());
  return { policy, trusted: true, period: BUILT_IN_PERIOD, plays };
}

export class Arena {
  readonly physics: Physics;
  readonly controller: Controller;
  readonly colour: Colour;
  /** For whoever drives our robots. */
  readonly random: Random;
  readonly faults: PacketFaults;
  finished = false;
  readonly #conditions: Conditions;
  readonly #isLab: boolean;
  readonly #startTime: number;
  readonly #cameras: Cameras;
  readonly #opponent: EmulatedTeam;
  /** Null for an opponent with no playbook. */
  readonly #plays: PlaybookPolicy | null;
  readonly #referee: Referee;
  readonly #record: KickRecord;
  readonly #programme: Procedure;

  constructor(options: EmulatorOptions) {
    const { seed, division, limits, conditions } = options;
    this.#conditions = conditions;
    const random = new Random(seed);
    const field = { ...DIVISION_FIELDS[division], ...options.geometry };
    const size = DIVISION_RULES[division].teamSize;
    this.#startTime = options.startTime ?? EPOCH + seed % SEED_SPACING.seeds * SEED_SPACING.seconds;
    const physics = this.physics = new Physics(
      field,
      this.#startTime,
      random.fork(),
      conditions.ball,
    );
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
    controller.freeKickTime = options.freeKickTime ?? controller.freeKickTime;
    const traits = { ...NOMINAL_TRAITS, lag: conditions.lag, kickError: conditions.kickError };
    const ours = { limits, ...traits, ...options.ourRobots };
    const squad = (team: Colour, length: number): Robot[] => {
      const build = team === colour ? ours : { limits, ...traits };
      return Array.from(
        { length },
        (_, at) => new Robot(team, options.ids[at] ?? at, build.limits, build),
      );
    };
    const lab = this.#isLab = options.programme === "practice";
    physics.setRobots([...squad(colour, options.robots ?? size), ...squad(rival, lab ? 0 : size)]);
    for (const team of COLOURS) this.#lineUp(team);
    physics.spares = options.spares.map((place, index) => {
      const spare = new Robot(colour, physics.teams[colour].length + index, limits);
      spare.place(controller.turnFor(colour, place), 0);
      return spare;
    });

    const { plays, ...opponent } = opponentOf(options, random.fork());
    this.#plays = plays;
    this.#opponent = new EmulatedTeam(physics, controller, rival, opponent);
    this.#cameras = new Cameras(
      physics,
      random.fork(),
      conditions.cameras,
      lab ? [ZERO] : undefined,
    );
    this.faults = new PacketFaults(options.faults, this.#startTime);
    this.#record = new KickRecord(physics, controller);
    const watch = new FoulWatch(physics, controller);
    const stoppages = new Stoppages(physics, controller);
    this.#referee = new Referee(physics, controller, watch, stoppages, random.fork());
    this.random = random.fork();
    this.#programme = lab
      ? fetchBalls(physics)
      : options.programme === "match"
      ? this.#referee.match(options.halfLength, options.shootout)
      : this.#stageFreeKicks(options.kicks);
  }

  /** Lets one step pass, and returns the packets that arrived in it, in order. */
  step(): Datagram[] {
    this.finished = this.#programme.next().done === true;
    const arrived: Datagram[] = [];
    this.#opponent.step();
    this.physics.step();
    this.#record.step(this.#plays?.setPiece ?? null);
    this.#referee.watch.step();
    this.#cameras.step(arrived);
    if (!this.#isLab) this.controller.step(arrived);
    return this.faults.pass(arrived, this.physics.time);
  }

  result(): EmulatorResult {
    const { colour, controller: { sheets } } = this;
    const rival = otherColour(colour);
    const penalties = this.#referee.shootout?.goals;
    return {
      colour,
      conditions: this.#conditions,
      startTime: this.#startTime,
      duration: this.physics.time - this.#startTime,
      goalsFor: sheets[colour].score - (penalties?.[colour] ?? 0),
      goalsAgainst: sheets[rival].score - (penalties?.[rival] ?? 0),
      shootout: penalties ? { goalsFor: penalties[colour], goalsAgainst: penalties[rival] } : null,
      fouls: this.#referee.watch.fouls,
      placements: this.#referee.stoppages.placements,
      freeKicks: this.#record.kicks,
      opponentFault: this.#opponent.fault,
    };
  }

  /** The keeper starts in its goal, and the others in front of their defence area. */
  #lineUp(colour: Colour): void {
    const { field, teams } = this.physics;
    if (teams[colour].length === 0) return;
    const places = [
      withinLines(field, ourGoal(field), 2 * ROBOT_RADIUS),
      ...rearLine(field, teams[colour].length - 1).map(({ target }) => target),
    ];
    for (const [at, robot] of teams[colour].entries()) {
      const place = this.controller.turnFor(colour, places[at]!);
      robot.place(place, bearing(place, ZERO));
    }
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
      const players = physics.teams[team].filter(({ id }) => id !== KEEPER_ID);
      const { cast, play } = this.#plays!.rehearse(players.map(({ id }) => id));
      const spot = controller.turnFor(team, play.spot);
      const restart = { kind: "freeKick", team, spot, out: false } as const;
      const drop = this.#dropPoint(spot, random);
      stoppages.announce(restart);
      if (staged === 0) {
        // The first kick comes quickly, for whoever is watching a dry run.
        const wait = advance(drop, fromAngle(bearing(spot, drop)), LEGAL_DISTANCE);
        const places = [
          withinLines(physics.field, wait, 0),
          ...play.routes.map(([start]) => controller.turnFor(team, start)),
        ];
        cast.forEach((id, index) => {
          players.find((robot) => robot.id === id)!.place(
            places[index]!,
            bearing(places[index]!, drop),
          );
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
    return outsideAreas(field, advance(spot, fromAngle(inward), reach), BALL_DROP.fromAreas);
  }
}
