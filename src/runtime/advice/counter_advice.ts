/**
 * The counter action for robots that a team's own software drives. There are no orders to read, and
 * the advice may be ignored, so each robot is judged by where it is and how it moves.
 */
import { STALE_AFTER } from "../../../hardware/gate.ts";
import { minBy } from "../../core/statistics.ts";
import { distance, dot, towards } from "../../core/vec.ts";
import type { Forecast } from "../../forecast/forecast.ts";
import { isTurned, turnBall, turnPoint, turnRobot } from "../../game/attack_frame.ts";
import { type Colour, otherColour } from "../../game/colour.ts";
import type { Field } from "../../game/field.ts";
import { ourGoal } from "../../game/pitch.ts";
import { CONTACT_DISTANCE, type RobotLimits } from "../../game/robot.ts";
import type { WorldState } from "../../game/state.ts";
import { CounterAction } from "../../team/counter/counter_action.ts";
import { openGoal } from "../../team/danger.ts";
import { BallWatch } from "../../team/guards/ball_watch.ts";
import { isOffField } from "../../team/guards/whereabouts.ts";
import { nearestFree, type Zone } from "../../team/motion/zone.ts";
import type { Cover, Order, OwnRobot, Situation } from "../../team/policy.ts";
import { ballZones, FieldZones, lineUpZones } from "../../team/rules/rule_zones.ts";
import { situationOf } from "../../team/situation.ts";

// Tuning
/** A robot within this many metres of the ball is taken to be playing it. */
const PLAYING_BALL = 0.3;
/** A robot follows its advice if it is this near its point, or closes in at this speed. */
const FOLLOWING = { distance: 0.25, speed: 0.3 };
/** A robot guards the shot if it alone hides this share of the goal. */
const GUARDED_SHARE = 0.15;

export class CounterAdvice {
  readonly #limits: ReadonlyMap<number, RobotLimits>;
  readonly #ball = new BallWatch();
  #counter = new CounterAction();
  #zones: FieldZones | null = null;
  /** The last tick's, in our attack frame. */
  #covers: readonly Cover[] = [];

  /** `limits` has each robot that may be advised, by id. */
  constructor(limits: ReadonlyMap<number, RobotLimits>) {
    this.#limits = limits;
  }

  /** In vision's frame. `colour` is null while the robots must stand. */
  update(world: WorldState, colour: Colour | null, forecast: Forecast | null): Cover[] {
    const { field, visionLateness } = world;
    const situation = colour && field && visionLateness.shown < STALE_AFTER.vision &&
      this.#situationOf(world, colour, field, forecast);
    if (!situation || this.#ball.update(situation, false)) {
      if (this.#covers.length > 0) this.#counter = new CounterAction();
      return this.#covers = [];
    }
    const turned = isTurned(world, colour);
    this.#counter.noteOrders(apparentOrders(situation));
    // Left out for one tick, a robot loses its cover, and is then seen as the guard that it is.
    const robots = situation.robots.filter((robot) => !this.#guardsInstead(situation, robot));
    const { covers } = this.#counter.plan({ ...situation, robots });
    const closed = covers.length > 0 ? this.#closedZones(situation, world, turned) : [];
    this.#covers = covers.map((cover) => {
      const { position } = robots.find(({ id }) => id === cover.robot)!;
      return { ...cover, point: nearestFree(closed, cover.point, position) };
    });
    return this.#covers.map((cover) => ({ ...cover, point: turnPoint(cover.point, turned) }));
  }

  #situationOf(
    world: WorldState,
    colour: Colour,
    field: Field,
    forecast: Forecast | null,
  ): Situation {
    const { time } = world, { keeper, maxRobots } = world.game.teams[colour];
    const turned = isTurned(world, colour);
    const ball = turnBall(world.ball, turned);
    const fielded = world.robots[colour].map((robot) => turnRobot(robot, turned))
      .filter(({ position }) => !isOffField(field, position, 0));
    const robots = fielded.flatMap((robot): OwnRobot[] => {
      const limits = this.#limits.get(robot.id);
      if (limits === undefined || time - robot.lastSeen >= STALE_AFTER.robot) return [];
      const hasBall = ball !== null && distance(ball.position, robot.position) < CONTACT_DISTANCE;
      return [{ ...robot, limits, hasBall, canKick: limits.kickSpeed > 0 }];
    });
    const situation = situationOf(world, colour, {
      field,
      time,
      ball,
      robots,
      opponents: world.robots[otherColour(colour)].map((robot) => turnRobot(robot, turned)),
      surplus: Math.max(0, fielded.length - (maxRobots ?? Infinity)),
      overDribbling: null,
      forecast,
    });
    if (fielded.some(({ id }) => id === keeper)) return situation;
    // The referee has not been told who keeps goal, or not yet.
    const hindmost = minBy(fielded, ({ position }) => distance(position, ourGoal(field)));
    return { ...situation, keeper: hindmost?.id ?? null };
  }

  /** Whether the team has put an advised robot in the way of the direct shot, and not on its pass. */
  #guardsInstead({ field, forecast, robots, keeper }: Situation, robot: OwnRobot): boolean {
    const { position, velocity } = robot;
    const cover = this.#covers.find((cover) => cover.robot === robot.id);
    if (!cover || cover.receiver === null || !forecast || forecast.kicked) return false;
    const follows = distance(position, cover.point) < FOLLOWING.distance ||
      dot(velocity, towards(position, cover.point)) > FOLLOWING.speed;
    if (follows) return false;
    const others = robots.filter(({ id }) => id !== keeper && id !== robot.id)
      .map((other) => other.position);
    const guarded = openGoal(field, forecast.spot, others).share -
      openGoal(field, forecast.spot, [...others, position]).share;
    return guarded > GUARDED_SHARE;
  }

  /** Where the rules let no defender stand just now, and what no camera sees. */
  #closedZones(situation: Situation, { dark }: WorldState, turned: boolean): Zone[] {
    const { field, phase } = situation;
    if (!this.#zones?.fits(field, dark, turned)) this.#zones = new FieldZones(field, dark, turned);
    const { ourArea, walls } = this.#zones;
    const areas = [ourArea, this.#zones.theirAreaIn(phase)];
    return [...lineUpZones(situation), ...ballZones(situation), ...areas, ...walls];
  }
}

/** What the team's software seems to want: each robot where it is, and those at the ball on it. */
function apparentOrders({ robots, ball }: Situation): Map<number, Order> {
  return new Map(robots.map(({ id, position }) => {
    const dribble = ball !== null && distance(ball.position, position) < PLAYING_BALL;
    return [id, { id, target: position, dribble }];
  }));
}
