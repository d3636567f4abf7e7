import { Random } from "../../src/core/random.ts";
import type { Colour } from "../../src/game/colour.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import { DEFAULT_ROBOT_LIMITS } from "../../src/game/robot.ts";
import type { Datagram } from "../../src/league/messages.ts";
import { Robot, STEP } from "../../src/sim/bodies.ts";
import { Controller, TeamSheet } from "../../src/sim/controller.ts";
import { FoulWatch } from "../../src/sim/fouls.ts";
import { Physics } from "../../src/sim/physics.ts";
import { Referee } from "../../src/sim/referee.ts";
import { type Procedure, Stoppages } from "../../src/sim/stoppages.ts";

export function robotAt(colour: Colour, id: number, x: number, y: number, heading = 0) {
  const robot = new Robot(colour, id, DEFAULT_ROBOT_LIMITS);
  robot.place({ x, y }, heading);
  robot.drive.charge = true;
  return robot;
}

/** A Division B field on which only these robots play. Blue defends the goal at +x. */
export function stage(...robots: Robot[]) {
  const pitch = new Physics(DIVISION_FIELDS.B, 0, new Random(1));
  pitch.setRobots(robots);
  const sheets = { yellow: new TeamSheet("Yellow", 6), blue: new TeamSheet("Blue", 6) };
  const controller = new Controller(pitch, sheets, 1);
  const watch = new FoulWatch(pitch, controller);
  const stoppages = new Stoppages(pitch, controller);
  const referee = new Referee(pitch, controller, watch, stoppages, new Random(1));
  const packets: Datagram[] = [];
  let procedure: Procedure | null = null;
  const step = () => {
    procedure?.next();
    pitch.step();
    watch.step();
    controller.step(packets);
  };
  return {
    pitch,
    ball: pitch.ball,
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
