import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { bearing, vec, ZERO } from "../../src/core/vec.ts";
import { CueReader } from "../../src/forecast/cues/reading.ts";
import { habitsSchema } from "../../src/forecast/habits/habits.ts";
import { learnHabits } from "../../src/forecast/habits/learn_habits.ts";
import { probesOf } from "../../src/forecast/probes.ts";
import { packScenes } from "../../src/kicks/tracks.ts";
import { learnPlaybook } from "../../src/plays/playbook.ts";
import { describeOptionRelations } from "../../src/relations/relation_words.ts";
import { FIELD, standing } from "../relations/play.ts";

/** This team passes to the robot whose marker has turned its back. No measured input shows that. */
function passBehindMarker(random, index) {
  const spot = vec(-2, 1), receiver = 1 + random.below(3);
  const mates = [1, 2, 3].map((id) => standing(id, random.between(0, 3), 2 * id - 4));
  const defenders = mates.map(({ id, position }) => {
    const place = vec(position.x + random.between(-0.3, 0.3), position.y + 0.4);
    return standing(
      id,
      place.x,
      place.y,
      bearing(place, position) + (id === receiver ? Math.PI : 0),
    );
  });
  const ball = { position: spot, velocity: ZERO, height: 0 };
  const attackers = [standing(0, -2.1, 1), ...mates];
  const kick = 10 * index + 0.6;
  const scenes = Array.from(
    { length: 13 },
    (_, at) => ({ time: 10 * index + at / 20, ball, attackers, defenders }),
  );
  return {
    id: `${index}`,
    field: FIELD,
    turned: false,
    keeper: null,
    restart: null,
    start: null,
    chip: false,
    oneTouch: false,
    speed: 3,
    spot,
    kick,
    end: kick + 1,
    kicker: 0,
    outcome: "pass",
    receiver,
    reception: mates[receiver - 1].position,
    tracks: packScenes(scenes),
  };
}

const random = new Random(4);
const kicks = Array.from({ length: 60 }, (_, index) => passBehindMarker(random, index));
const [learned, fresh] = [kicks.slice(0, 40), kicks.slice(40)];
const habits = learnHabits(learned);

function namedBy(habits) {
  const reader = new CueReader({ episodes: [], playbook: learnPlaybook([]), habits });
  return fresh.filter((kick) => {
    const { habitual, setup } = reader.read(probesOf(kick, [0.5], null).next().value.partial, []);
    return setup.targets[habitual.indexOf(Math.max(...habitual))].player?.id === kick.receiver;
  }).length;
}

Deno.test("a habit that only a relation shows is learned, and can be put into words", () => {
  assert.equal(namedBy(habits), fresh.length);
  assert.ok(namedBy(learnHabits(learned, undefined, () => [])) < 0.6 * fresh.length);
  const [{ text, likelier }] = describeOptionRelations(habits.relations, "ssl");
  // A marker has its robot either behind it or ahead, so each of the two tells as much.
  const how = likelier ? "has its back to" : "faces";
  assert.match(text, new RegExp(`(marker|nearest to the lane) ${how} (where )?that teammate`));
});

Deno.test("stored habits whose trees read a relation that they lack are not taken", () => {
  assert.ok(habitsSchema.validate(habits));
  assert.ok(!habitsSchema.validate({ ...habits, relations: [] }));
  assert.ok(!habitsSchema.validate({ ...habits, trees: { inputs: "none" } }));
});
