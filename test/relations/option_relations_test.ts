import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { bearing, vec, ZERO } from "../../src/core/vec.ts";
import { theirGoal } from "../../src/game/pitch.ts";
import { allOptionFacts, OptionEncoder } from "../../src/relations/options/option_encoder.ts";
import {
  optionRelationsSchema,
  selectOptionRelations,
} from "../../src/relations/options/option_relations.ts";
import { describeOptionRelations } from "../../src/relations/relation_words.ts";
import { FIELD, standing } from "./play.ts";

const FACTS = allOptionFacts("ssl");
const ENCODER = new OptionEncoder(FACTS, "ssl");

function kickBy(kicker, mates, defenders) {
  const spot = kicker.position;
  const ball = { position: spot, velocity: ZERO, height: 0 };
  const passes = mates.map((player) => ({ player, point: player.position }));
  return {
    scene: { time: 0, ball, attackers: [kicker, ...mates], defenders },
    field: FIELD,
    ball,
    spot,
    kicker,
    targets: [...passes, { player: null, point: theirGoal(FIELD) }],
  };
}

function randomKick(random, side = 1) {
  const robot = (id) => ({
    id,
    position: vec(random.between(-4, 4), side * random.between(-3, 3)),
    velocity: vec(random.normal(1), side * random.normal(1)),
    heading: side * random.between(-3, 3),
    turnRate: side * random.normal(2),
  });
  return kickBy(robot(0), [1, 2, 3].map(robot), [0, 1, 2].map(robot));
}

function inWords(facts) {
  return describeOptionRelations(facts, "ssl").map(({ text }) => text);
}

function factsOf(kick, option) {
  const facts = [];
  ENCODER.encode(kick, option, (fact) => facts.push(FACTS[fact]));
  return facts;
}

Deno.test("each option is described by its own receiver, marker and lane", () => {
  const mates = [standing(1, 3, 1, Math.PI + 0.05), standing(2, 0, -2)];
  const kick = kickBy(standing(0, 0, 1), mates, [standing(0, 0.1, -1.5)]);
  const [free, marked, shot] = [0, 1, 2].map((option) => inWords(factsOf(kick, option)));
  for (const degrees of [5, 45]) {
    const ready = `that teammate faces within ${degrees}° of the place of the kick`;
    assert.deepEqual([free, marked].map((facts) => facts.includes(ready)), [true, false]);
  }
  assert.ok(!free.includes("that teammate faces within 2° of the place of the kick"));
  assert.ok(free.includes("that teammate's marker is more than 2 m from that teammate"));
  assert.ok(
    marked.includes("our nearest to the lane is less than 0.2 m from the lane"),
  );
  assert.ok(shot.includes("the kicker faces within 15° of our goal"));
  assert.ok(!shot.some((text) => text.includes("teammate")));
});

Deno.test("a mirrored kick has the same relations", () => {
  for (let seed = 0; seed < 20; seed++) {
    const [kick, mirrored] = [1, -1].map((side) => randomKick(new Random(seed), side));
    for (const option of [0, 3]) assert.deepEqual(factsOf(mirrored, option), factsOf(kick, option));
  }
});

Deno.test("with no defender in sight, nothing is said of one", () => {
  factsOf(randomKick(new Random(1)), 0);
  const alone = inWords(factsOf(kickBy(standing(0, 0, 1), [standing(1, 3, 1)], []), 0));
  assert.ok(alone.length > 0 && !alone.some((text) => /our nearest|marker/.test(text)));
});

/** A team whose receiver always turns to the goal. `foreseen` is the probability that it had. */
function takenKicks(foreseen) {
  const random = new Random(2);
  return Array.from({ length: 150 }, () => {
    const kick = randomKick(random), taken = random.below(3);
    const { player } = kick.targets[taken];
    player.heading = bearing(player.position, theirGoal(FIELD));
    const expected = kick.targets.map((_, at) => at === taken ? foreseen : (1 - foreseen) / 3);
    return { kick, taken, expected };
  });
}

Deno.test("selection finds the sign that a team gives, unless the pass was expected anyway", () => {
  const selected = selectOptionRelations(takenKicks(0.25));
  const [{ text, about, likelier }] = describeOptionRelations(selected, "ssl");
  assert.deepEqual([text, about, likelier], [
    "that teammate faces within 0.5° of our goal",
    "pass",
    true,
  ]);
  assert.deepEqual(selectOptionRelations(takenKicks(0.95)), []);
  assert.deepEqual(selectOptionRelations([]), []);
});

Deno.test("stored relations are taken only if this release knows them", () => {
  const known = { ...FACTS[0], likelier: true, information: 0.1 };
  assert.ok(optionRelationsSchema.validate([known]));
  assert.ok(!optionRelationsSchema.validate([{ ...known, relation: "aim(receiver, referee)" }]));
  assert.ok(!optionRelationsSchema.validate([{ ...known, value: "pp" }]));
});
