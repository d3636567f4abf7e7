import { Random } from "../../src/core/random.ts";
import type { Colour } from "../../src/game/colour.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import { DEFAULT_ROBOT_LIMITS } from "../../src/game/robot.ts";
import type { Datagram } from "../../src/league/messages.ts";
import { Robot, STEP } from "../../src/sim/physics/bodies.ts";
import { Physics } from "../../src/sim/physics/physics.ts";
import { Controller, TeamSheet } from "../../src/sim/referee/controller.ts";
import { FoulWatch } from "../../src/sim/referee/fouls.ts";
import { Referee } from "../../src/sim/referee/referee.ts";
import { type Procedure, Stoppages } from "../../src/sim/referee/stoppages.ts";

export function robotAt(colour: Colour, id: number, x: number, y: number, heading = 0) {
  const robot = new Robot(colour, id, DEFAULT_ROBOT_LIMITS);
  robot.place({ x, y }, heading);
  robot.drive.charge = true;
  return robot;
}

/** A Division B field on which only these robots play. Blue defends the goal at +x. */
export function stage(...robots: Robot[]) {
  const physics = new Physics(DIVISION_FIELDS.B, 0, new Random(1));
  physics.setRobots(robots);
  const sheets = { yellow: new TeamSheet("Yellow", 6), blue: new TeamSheet("Blue", 6) };
  const controller = new Controller(physics, sheets, 1);
  const watch = new FoulWatch(physics, controller);
  const stoppages = new Stoppages(physics, controller);
  const referee = new Referee(physics, controller, watch, stoppages, new Random(1));
  const packets: Datagram[] = [];
  let procedure: Procedure | null = null;
  const step = () => {
    procedure?.next();
    physics.step();
    watch.step();
    controller.step(packets);
  };
  return {
    physics,
    ball: physics.ball,
    controller,
    stoppages,
    referee,
    packets,
    fouls: () => watch.fouls.map(({ kind, colour }) => `${colour} ${kind}`),
    follow: (next: Procedure) => procedure = next,
    run(seconds: number, until = () => false) {
      for (let left = Math.round(seconds / STEP); left > 0 && !until(); left--) step();
    },
  };
}
