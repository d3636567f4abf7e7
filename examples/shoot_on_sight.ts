/**
 * A strategy that changes one thing: in the opponent's half, the robot nearest the ball always
 * shoots. Try it with `deno task spar --policy examples/shoot_on_sight.ts`.
 */
import {
  BasePolicy,
  kickBall,
  type Order,
  type OwnRobot,
  type Policy,
  type Situation,
} from "../mod.ts";

const base = new BasePolicy();

function decide(situation: Situation): readonly Order[] {
  const { phase, ball, field, robots, keeper, barred } = situation;
  if (phase !== "play" || ball === null || ball.position.x < 0) return base.decide(situation);

  const gap = ({ position }: OwnRobot): number =>
    Math.hypot(position.x - ball.position.x, position.y - ball.position.y);
  const [shooter] = robots
    .filter(({ id }) => id !== keeper && id !== barred)
    .sort((a, b) => gap(a) - gap(b));
  if (shooter === undefined) return base.decide(situation);

  const others = robots.filter((robot) => robot !== shooter);
  return [
    kickBall(situation, shooter, { target: { x: field.length / 2, y: 0 }, speed: 6 }),
    ...base.decide({ ...situation, robots: others }),
  ];
}

export default { decide } satisfies Policy;
