/** Descriptions of a scene of A, three other agents and the ball. */
import { bearing, distance, rotate, subtract } from "../../src/core/vec.ts";
import type { Scene } from "../../src/game/attack_frame.ts";
import { RCG_FIELD } from "../../src/league/sim2d/rcg_frame.ts";
import { paperOptions } from "../../src/relations/action_options.ts";
import { LEAGUE_SCALES } from "../../src/relations/actions.ts";
import { REGION_NAMES, regionsOf } from "../../src/relations/calculi/regions.ts";
import { hideUnseen, RelationEncoder } from "../../src/relations/calculi/relation_encoder.ts";
import { relationSpace } from "../../src/relations/calculi/relation_space.ts";
import { robotSpec } from "../../src/relations/calculi/roles.ts";

export type Describe = (scene: Scene) => number[];

/** Each agent's position, velocity and heading, and the ball's position. */
export function metric({ attackers, defenders, ball }: Scene): number[] {
  const agents = [...attackers, ...defenders].flatMap(({ position, velocity, heading }) => [
    position.x,
    position.y,
    velocity.x,
    velocity.y,
    Math.cos(heading),
    Math.sin(heading),
  ]);
  return [...agents, ball!.position.x, ball!.position.y];
}

/** Not in the paper: the same measurements, turned into distances and directions from A. */
export function egocentric({ attackers, defenders, ball }: Scene): number[] {
  const self = attackers[0]!;
  return [...attackers.slice(1), ...defenders, ball!].flatMap(({ position, velocity }) => {
    const angle = bearing(self.position, position) - self.heading;
    const motion = rotate(subtract(velocity, self.velocity), -self.heading);
    return [
      distance(self.position, position),
      Math.cos(angle),
      Math.sin(angle),
      motion.x,
      motion.y,
    ];
  });
}

/** The bit vector of all relations, behind the perception filter. */
export function qualitative(): Describe {
  const { sectors, fieldOfView } = paperOptions("sim2d");
  const { ballRadius, still } = LEAGUE_SCALES.sim2d;
  const agents = ["A", "B", "C", "D"].map((name) => robotSpec(name, "sim2d"));
  const ball = { name: "ball", kind: "mover", radius: ballRadius, zones: [] } as const;
  const encoder = new RelationEncoder(
    relationSpace([...agents, ball], REGION_NAMES, sectors, still),
  );
  const regions = regionsOf(RCG_FIELD);
  const names = encoder.bitNames();
  return (scene) => {
    const agents = [...scene.attackers, ...scene.defenders].sort((a, b) => a.id - b.id);
    [...agents, { ...scene.ball!, heading: NaN }].forEach((
      { position, velocity, heading },
      index,
    ) =>
      Object.assign(encoder.bodies[index]!, position, {
        present: true,
        vx: velocity.x,
        vy: velocity.y,
        heading,
      })
    );
    hideUnseen(encoder.bodies, 1, fieldOfView);
    encoder.encode(regions);
    const bits = encoder.bits();
    return names.map((_, bit) => (bits[bit >>> 5]! >>> bit) & 1);
  };
}
