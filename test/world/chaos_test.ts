import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { length } from "../../src/core/vec.ts";
import type { CommandKind } from "../../src/league/messages.ts";
import { FRAME, MatchStage } from "../support/match_stage.ts";

const COMMANDS: CommandKind[] = ["stop", "forceStart", "freeKick", "placement", "normalStart"];

function assertFinite(value: unknown) {
  if (typeof value === "number") assert.ok(Number.isFinite(value), `${value} in the picture`);
  else if (typeof value === "object" && value !== null) Object.values(value).forEach(assertFinite);
}

Deno.test("no jumble of detections, times and commands gives a wild picture or a broken episode", () => {
  for (let seed = 0; seed < 10; seed++) {
    const random = new Random(seed);
    const stage = new MatchStage();
    const some = <Item>(most: number, make: () => Item) =>
      Array.from({ length: random.below(most + 1) }, make);
    const spread = [0.05, 0.3, 6][seed % 3]!;
    const seen = () => ({ x: random.normal(spread), y: random.normal(spread), confidence: 1 });
    const robot = () => ({ ...seen(), id: random.below(3), heading: random.between(-3, 3) });
    stage.cameras = (frame) =>
      some(3, () => {
        const captured = frame.captured + random.normal(random.chance(0.02) ? 5 : 0.01);
        const sights = { balls: some(3, seen), yellow: some(3, robot), blue: some(2, robot) };
        return { ...frame, ...sights, camera: random.below(3), captured, sent: captured };
      });
    const states = stage.run(1000 * FRAME, () => {
      if (random.chance(0.02)) stage.command(COMMANDS[random.below(COMMANDS.length)]!, "yellow");
      if (random.chance(0.003)) stage.time += random.between(-5, 5);
    });
    states.forEach(assertFinite);
    assert.ok(states.every(({ ball }) => ball === null || length(ball.velocity) < 10));
    for (const { start, kick, end } of stage.episodes()) assert.ok(start <= kick && kick <= end);
  }
});
