/** Describes a robot and the ball in the three calculi. Run it with `deno run --allow-read`. */
import { qtc, rcc5, starSector } from "../../mod.ts";

const robot = { position: { x: 0, y: 0 }, velocity: { x: 1, y: 0.5 }, heading: 0 };
const ball = { position: { x: 0.3, y: -0.3 }, velocity: { x: 0, y: -2 } };

const reach = { ...robot.position, radius: 0.5 };
console.log("RCC5, ball and reach:", rcc5({ ...ball.position, radius: 0.02 }, reach));

const farHalf = { left: 0, right: 6, bottom: -4.5, top: 4.5 };
const leftWing = { left: -6, right: 6, bottom: 1.5, top: 4.5 };
console.log("RCC5, half and wing:", rcc5(farHalf, leftWing));

// Up to 0.1 m/s counts as standing still.
console.log("QTC, robot:", JSON.stringify(qtc(robot, ball, 0.1)));
console.log("QTC, ball:", JSON.stringify(qtc(ball, robot, 0.1)));

console.log("Star, the ball's sector of 8:", starSector(robot, ball.position, 8));
