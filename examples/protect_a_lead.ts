/**
 * A strategy that shows its work. While we lead in the last minute of a half, one robot leaves the
 * base policy's game and guards the place to which the opponent's next pass is most likely to go.
 * Watch it with `deno task spar --policy examples/protect_a_lead.ts --half-length 60 --watch`.
 */
import {
  BasePolicy,
  type Drawing,
  type Policy,
  type PolicyAnswer,
  type Situation,
  type Vec,
} from "../mod.ts";

const LAST_SECONDS = 60;
/** The guard stands this many metres from the threat, towards our goal. */
const GAP = 0.6;

const base = new BasePolicy();
/** The threat stays where it was last forecast. */
let threat: Vec = { x: 0, y: 0 };

function decide(situation: Situation): PolicyAnswer {
  const { phase, score, clock, forecast, field, robots, keeper } = situation;
  const pass = forecast?.options.find(({ receiver }) => receiver !== null);
  threat = pass?.reception ?? threat;
  const goal = { x: -field.length / 2, y: 0 };
  const range = Math.hypot(threat.x - goal.x, threat.y - goal.y);

  const lead = score.ours - score.theirs;
  const values = { lead, "threat's range": range, "pass probability": pass?.probability };
  const drawings: Drawing[] = [
    { form: "circle", at: threat, radius: GAP, layer: "threat", colour: "red" },
    { form: "line", points: [threat, goal], layer: "threat", colour: "red" },
  ];

  const protects = phase === "play" && lead > 0 && (clock.timeLeft ?? Infinity) < LAST_SECONDS;
  const guard = protects ? robots.findLast(({ id }) => id !== keeper) : undefined;
  if (guard === undefined) return { orders: base.decide(situation), drawings, values };

  const share = GAP / Math.max(range, GAP);
  const target = { x: threat.x + (goal.x - threat.x) * share, y: threat.y * (1 - share) };
  drawings.push({ form: "label", at: target, text: `protecting +${lead}`, layer: "guard" });
  const others = robots.filter((robot) => robot !== guard);
  const orders = [
    { id: guard.id, target, touch: true, role: "guards the lead" },
    ...base.decide({ ...situation, robots: others }),
  ];
  return { orders, drawings, values };
}

export default { decide } satisfies Policy<PolicyAnswer>;
