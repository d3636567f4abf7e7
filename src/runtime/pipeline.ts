import { recoveryTime, STALE_AFTER } from "../../hardware/gate.ts";
import { InlineRadio } from "../../hardware/inline_radio.ts";
import type { Hold, Radio, RadioStatus } from "../../hardware/radio_types.ts";
import { type Rectangle, rectanglesBeyond } from "../core/rectangle.ts";
import { type Colour, otherColour } from "../game/colour.ts";
import type { Permit, Plan } from "../game/plan.ts";
import type { RobotFeedback, RobotLimits } from "../game/robot.ts";
import { isHalted, type Phase, type WorldState } from "../game/state.ts";
import type { RecordedKick } from "../kicks/episode.ts";
import { EpisodeDetector } from "../kicks/episode_detector.ts";
import type { Datagram } from "../league/messages.ts";
import { MAX_COORDINATE } from "../league/packets/parts.ts";
import type { Model } from "../model/model.ts";
import type { PendingActions } from "../relations/action_predictor.ts";
import type { ActionPrediction } from "../relations/actions.ts";
import type { AnyPolicy, Cover } from "../team/policy.ts";
import { NO_MARKS, type RobotMarks } from "../team/substitutions.ts";
import { type Decision, Team, type TeamOptions } from "../team/team.ts";
import { World, type WorldHealth, type WorldOptions } from "../world/world.ts";
import { CounterAdvice } from "./advice/counter_advice.ts";
import { ColourFinder, type Fallback, identify, NO_FALLBACK } from "./identity.ts";
import { isVisionSilent, type Outlook, Scout } from "./scout.ts";

export interface PipelineOptions {
  /** Our name, as the referee gives it or whole words of it. */
  readonly team: string;
  /** Null to forecast only, and drive nothing. */
  readonly radio: Radio | null;
  /** With no radio: the robots for which a tick's `counter` gives advice, and their limits, by id. */
  readonly advised?: ReadonlyMap<number, RobotLimits> | undefined;
  readonly model?: Model | null;
  readonly policy?: AnyPolicy | undefined;
  /** False keeps the forecast from the team, which is the baseline for the counter action. */
  readonly forecasts?: boolean;
  readonly fallback?: Fallback;
  readonly world?: Partial<WorldOptions>;
  readonly teamOptions?: Partial<TeamOptions>;
}

/** What the operator has laid down, besides the stop. */
export interface Directions extends RobotMarks {
  /** In a practice, the part of the floor that the robots keep to. */
  readonly area: Rectangle | null;
}

export const NO_DIRECTIONS: Directions = { ...NO_MARKS, area: null };

/** Everything that one tick saw and decided. */
export interface Tick extends Omit<Outlook, "predictActions"> {
  /** Empty without an action model. In open play they are worked out when this is first read. */
  readonly actions: readonly ActionPrediction[];
  readonly world: WorldState;
  readonly colour: Colour | null;
  /** Why the robots must wait, in words; null when they may play. */
  readonly waiting: string | null;
  /** Whether the operator's stop was held. */
  readonly held: boolean;
  readonly directions: Directions;
  /** Whether the radio was known not to deliver. */
  readonly radioDown: boolean;
  readonly feedback: readonly RobotFeedback[];
  /** Null while waiting, and with no radio. */
  readonly decision: Decision | null;
  /** The decision's, or with no radio the advice. In vision's frame; empty while robots must stand. */
  readonly counter: readonly Cover[];
  readonly plan: Plan;
}

const PENDING = Symbol("pending actions");
/** All ticks share it. V8 puts a literal's getter in the old heap, where it would keep its tick. */
const ON_DEMAND: PropertyDescriptor = {
  enumerable: true,
  get(this: { [PENDING]: PendingActions }) {
    return this[PENDING]();
  },
};

function withActions(pending: PendingActions, tick: Omit<Tick, "actions">): Tick {
  Object.defineProperty(tick, PENDING, { value: pending });
  return Object.defineProperty(tick, "actions", ON_DEMAND) as Tick;
}

function permitIn(phase: Phase): Permit {
  if (isHalted(phase)) return "halt";
  return phase === "stop" ? "slow" : "play";
}

/** Whether the gate lets no command through, for which the robots must not be blamed. */
function isSilenced(world: WorldState): boolean {
  return isVisionSilent(world) ||
    world.time - (world.refereeReceived ?? -Infinity) >= STALE_AFTER.referee;
}

const RADIO_HOLDS: readonly (Hold | null)[] = ["disconnected", "dongleStalled", "codecFault"];

function isDown({ connected, silent, hold }: RadioStatus): boolean {
  return !connected || silent || RADIO_HOLDS.includes(hold);
}

/** Packets in, plans out. It reads no clock, so live play, replay and sparring all share it. */
export class Pipeline {
  /** The operator's stop: while true, only stops are planned. */
  held = false;
  directions: Directions = NO_DIRECTIONS;
  /**
   * Whether the robots that vision shows get our commands, so that one which does not follow them
   * is stopped. With null they do, unless vision comes from a log and the radio is an inline one.
   */
  obeyed: boolean | null = null;
  /** Replaces what the radio says of itself when a recording is replayed. */
  radioDown: boolean | null = null;
  /** Whether the team gets the forecast. */
  forecasts: boolean;
  readonly #options: PipelineOptions;
  readonly #world: World;
  readonly #colour: ColourFinder;
  readonly #detector = new EpisodeDetector();
  readonly #scout: Scout;
  readonly #team: Team | null;
  readonly #advice: CounterAdvice | null;
  #plan: Plan | null = null;
  #fromLog = false;
  /** Kept from tick to tick, because the team builds its zones anew for each new list. */
  #unseen: { area: Rectangle; dark: WorldState["dark"]; both: Rectangle[] } | null = null;
  /** Until then the gate stays shut, because a tick came late. */
  #recoveredAt = -Infinity;

  constructor(options: PipelineOptions) {
    const { radio, policy, advised } = options;
    this.#options = options;
    this.forecasts = options.forecasts ?? true;
    this.#world = new World({ ...options.world, team: options.team });
    this.#colour = new ColourFinder(options.team);
    this.#scout = new Scout(options.model ?? null);
    this.#advice = radio === null && advised ? new CounterAdvice(advised) : null;
    this.#team = radio &&
      new Team({
        ...options.teamOptions,
        robots: radio.robots,
        teamSize: radio.teamSize,
        period: radio.period,
        policy,
        visionDelay: options.world?.visionDelay,
      });
  }

  get model(): Model | null {
    return this.#scout.model;
  }

  /** The model comes into use at the next tick that is not in the middle of a free kick. */
  offerModel(model: Model | null): void {
    this.#scout.offer(model);
  }

  ingest(datagram: Datagram): void {
    if (datagram.stream !== "referee") this.#fromLog = datagram.sender === null;
    this.#world.ingest(datagram);
  }

  health(now: number): WorldHealth {
    return this.#world.health(now);
  }

  /** Sends stops without waiting for the next tick, if the referee or the operator asks for them. */
  haltIfAsked(now: number): void {
    if (this.#plan === null || this.#plan.permit === "halt") return;
    if (!this.held && permitIn(this.#world.game(now).phase) !== "halt") return;
    this.#plan = { ...this.#plan, permit: "halt" };
    this.#options.radio?.submit(this.#plan);
  }

  /** `feedback` replaces the radio's own when a recording is replayed. */
  tick(
    now: number,
    feedback: readonly RobotFeedback[] = this.#options.radio?.takeFeedback() ?? [],
  ): Tick {
    const { team, radio, fallback = NO_FALLBACK } = this.#options;
    const { held, directions, forecasts } = this;
    const seen = this.#world.snapshot(now);
    const { world, colour, waiting } = identify(seen, team, this.#colour.find(seen.game), fallback);
    const opponent = colour && otherColour(colour);
    const kicks = this.#detector.update(world, this.#world.history, this.#scout.suspect(opponent));
    const { predictActions, ...outlook } = this.#scout.observe(world, kicks, opponent);
    const allowed = waiting !== null || held ? "halt" : permitIn(world.game.phase);
    const obeyed = this.obeyed ?? !(this.#fromLog && radio instanceof InlineRadio);
    this.#recoveredAt = Math.max(this.#recoveredAt, recoveryTime(this.#plan, now));
    const radioDown = this.radioDown ?? (radio !== null && isDown(radio.status()));
    const shut = isSilenced(world) || now < this.#recoveredAt;
    const decision = radio && this.#team && colour && waiting === null
      ? this.#team.step({
        world: this.#confined(world, directions.area),
        colour,
        marks: directions,
        forecast: forecasts ? outlook.forecast : null,
        effectTime: now + radio.effectDelay(world.robots[colour].length),
        feedback,
        halted: allowed === "halt" || (obeyed && shut),
        obeyed,
        radioDown,
      })
      : null;
    const movable = allowed === "halt" || shut ? null : colour;
    const counter = decision?.counter ?? this.#advice?.update(world, movable, outlook.forecast);
    const plan: Plan = {
      decided: now,
      permit: decision?.fault === null ? allowed : "halt",
      colour,
      visionReceived: world.visionReceived,
      refereeReceived: world.refereeReceived,
      commands: decision?.commands ?? [],
    };
    this.#plan = plan;
    radio?.submit(plan);
    return withActions(predictActions, {
      ...outlook,
      world,
      colour,
      waiting,
      held,
      directions,
      radioDown,
      feedback,
      decision,
      counter: counter ?? [],
      plan,
    });
  }

  /** Closes a kick that the end of the input cut short. */
  finish(): readonly RecordedKick[] {
    return this.#detector.finish().finished;
  }

  /** Robots keep from all that lies outside the area, as they do from what a dead camera saw. */
  #confined(world: WorldState, area: Rectangle | null): WorldState {
    if (area === null) return world;
    const { dark } = world;
    if (this.#unseen?.area !== area || this.#unseen.dark !== dark) {
      this.#unseen = { area, dark, both: [...dark, ...rectanglesBeyond(area, MAX_COORDINATE)] };
    }
    return { ...world, dark: this.#unseen.both };
  }
}
