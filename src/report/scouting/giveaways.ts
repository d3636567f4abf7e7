/** What can be seen before a kick in open play, counted on this team's kicks and set beside chance. */
import { binomialTail, hypergeometricTail, minBy, sum } from "../../core/statistics.ts";
import {
  angleBetween,
  bearing,
  distance,
  distanceToSegment,
  length,
  type Vec,
} from "../../core/vec.ts";
import { capitalised, counted } from "../../core/words.ts";
import { KICK_SCALES } from "../../forecast/kick_scale.ts";
import { standsFor } from "../../forecast/probes.ts";
import type { Scene, ScenePlayer } from "../../game/attack_frame.ts";
import { theirGoal } from "../../game/pitch.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import { sceneAt } from "../../kicks/tracks.ts";
import { type Content, findingsBox, tag, wideTable } from "../markup.ts";
import { thirdOf, THIRDS } from "../phrases.ts";
import { isReceived, isShot } from "./kick_figures.ts";

// Tuning
/** Seconds before the kick. */
const SIGN_LEADS = [1, 0.5, 0.25];
/** Fewer kicks than these cannot show a sign. */
const FEWEST_KICKS = 8;
/** The risk that anything in one table stands out by luck alone. */
const RISK = 0.05;
/** Degrees to either side within which the kicker faces our goal. */
const FACING = 20;

/** The field some time before a kick. */
interface View {
  readonly kick: RecordedKick;
  readonly scene: Scene;
  readonly kicker: ScenePlayer;
  readonly teammates: readonly ScenePlayer[];
  readonly goal: Vec;
}

/** How often a sign was followed by what it points to, and how often chance would have it so. */
export interface Count {
  readonly hits: number;
  readonly cases: number;
  readonly chance: number;
  /** The probability of as many hits by luck. */
  readonly luck: number;
}

/** How many of the items of which a sign holds are hits, where chance is the share among all. */
export function countWhere<Item>(
  items: readonly Item[],
  holds: (item: Item) => boolean,
  isHit: (item: Item) => boolean,
): Count {
  const cases = items.filter(holds);
  const [hits, allHits] = [cases.filter(isHit).length, items.filter(isHit).length];
  return {
    hits,
    cases: cases.length,
    chance: cases.length * allHits / Math.max(items.length, 1),
    luck: hypergeometricTail(hits, cases.length, allHits, items.length),
  };
}

/** Whether luck would hardly give as many hits, though this many counts were tried. */
export function standsOut({ luck }: Count, tries: number): boolean {
  return luck < RISK / tries;
}

function turnTo({ position, heading }: ScenePlayer, point: Vec): number {
  return angleBetween(heading, bearing(position, point));
}

/** From the nearest of our robots to the line between two points. */
function roomOn({ defenders }: Scene, from: Vec, to: Vec): number {
  return Math.min(...defenders.map(({ position }) => distanceToSegment(position, from, to)));
}

/** Each points to the teammate with the least cost. */
const RECEIVER_SIGNS: Readonly<Record<string, (teammate: ScenePlayer, view: View) => number>> = {
  "the teammate that the kicker faces": ({ position }, { kicker }) => turnTo(kicker, position),
  "the teammate that faces the kicker": (teammate, { kicker }) => turnTo(teammate, kicker.position),
  "the fastest teammate": ({ velocity }) => -length(velocity),
  "the teammate furthest forward": ({ position }) => -position.x,
  "the nearest teammate": ({ position }, { kicker }) => distance(position, kicker.position),
  "the teammate with the clearest lane": ({ position }, { scene, kicker }) =>
    -roomOn(scene, kicker.position, position),
  "the least marked teammate": ({ position }, { scene }) => -roomOn(scene, position, position),
};

const SHOT_SIGNS: Readonly<Record<string, (view: View) => boolean>> = {
  "the kicker faces our goal": ({ kicker, goal }) => turnTo(kicker, goal) <= FACING * Math.PI / 180,
  "the kicker is in our third": ({ kicker, kick }) =>
    thirdOf(kicker.position, kick.field) === THIRDS.at(-1),
  "no teammate is nearer our goal than the kicker": ({ kicker, teammates, goal }) =>
    teammates.every(({ position }) => distance(position, goal) > distance(kicker.position, goal)),
  "the ball is still on its way to the kicker": ({ kicker, scene: { ball }, kick }) =>
    ball !== null &&
    distance(ball.position, kicker.position) > KICK_SCALES[kick.field.league].reach,
};

/** Null where the log has a gap, or the kicker is out of sight. */
function viewOf(kick: RecordedKick, lead: number): View | null {
  const { tracks, field } = kick;
  const sample = tracks.times.findLastIndex((time) => standsFor({ time }, kick.kick - lead));
  if (sample < 0) return null;
  const scene = sceneAt(tracks, sample);
  const kicker = scene.attackers.find(({ id }) => id === kick.kicker);
  const teammates = scene.attackers.filter(({ id }) => id !== kick.kicker && id !== kick.keeper);
  return kicker ? { kick, scene, kicker, teammates, goal: theirGoal(field) } : null;
}

function receiverCount(views: readonly View[], cost: typeof RECEIVER_SIGNS[string]): Count {
  const seen = views.filter(({ kick, teammates }) =>
    teammates.some(({ id }) => id === kick.receiver)
  );
  const named = seen.filter((view) =>
    minBy(view.teammates, (teammate) => cost(teammate, view))!.id === view.kick.receiver
  );
  const chance = sum(seen.map(({ teammates }) => 1 / teammates.length));
  const luck = binomialTail(named.length, seen.length, chance / seen.length);
  return { hits: named.length, cases: seen.length, chance, luck };
}

interface Question {
  readonly heading: string;
  /** For each sign, a count at each lead. */
  readonly rows: readonly (readonly [string, readonly Count[]])[];
  readonly sentence: (sign: string, lead: number, count: Count) => string;
}

/** A table, and a sentence for each sign that stands out, at the earliest time that it does. */
function answerTo({ heading, rows, sentence }: Question): { table: Content; findings: string[] } {
  const tells = (count: Count): boolean => standsOut(count, rows.length * SIGN_LEADS.length);
  const cell = (count: Count): Content => [
    tag(tells(count) ? "b.tells" : "span", `${count.hits} of ${count.cases}`),
    tag("small", ` chance ${count.chance.toFixed(1)}`),
  ];
  const findings = rows.flatMap(([sign, counts]) => {
    const at = counts.findIndex(tells);
    if (at < 0) return [];
    const count = counts[at]!;
    return `${sentence(sign, SIGN_LEADS[at]!, count)}; chance would give ${
      count.chance.toFixed(1)
    }.`;
  });
  return {
    table: wideTable(
      [heading, ...SIGN_LEADS.map((lead) => `${lead}\u00a0s before`)],
      rows.map(([sign, counts]) => [capitalised(sign), ...counts.map(cell)]),
    ),
    findings,
  };
}

export function giveawaysOf(kicks: readonly RecordedKick[]): Content {
  const byKick = kicks.map((kick) => SIGN_LEADS.map((lead) => viewOf(kick, lead)));
  const byLead = SIGN_LEADS.map((_, at) => byKick.flatMap((views) => views[at] ?? []));
  const ask = <Sign>(
    signs: Readonly<Record<string, Sign>>,
    count: (views: View[], sign: Sign) => Count,
  ): Question["rows"] =>
    Object.entries(signs).map(([name, sign]) => [name, byLead.map((views) => count(views, sign))]);
  const [passes, shots] = [kicks.filter(isReceived).length, kicks.filter(isShot).length];
  const answers = [
    passes >= FEWEST_KICKS && answerTo({
      heading: "The pass goes to",
      rows: ask(RECEIVER_SIGNS, receiverCount),
      sentence: (sign, lead, { hits, cases }) =>
        `${lead} s before a pass, watch ${sign}: it got ${hits} of ${cases}`,
    }),
    shots >= FEWEST_KICKS && answerTo({
      heading: "A shot follows when",
      rows: ask(SHOT_SIGNS, (views, holds) => countWhere(views, holds, ({ kick }) => isShot(kick))),
      sentence: (sign, lead, { hits, cases }) =>
        `A shot is likelier if, ${lead} s before the kick, ${sign}: ${hits} of ${cases} were shots`,
    }),
  ].filter((answer) => answer !== false);
  const findings = answers.flatMap(({ findings }) => findings);
  const tooFew = (count: string, what: string): Content =>
    tag("p.caution", `With ${count}, there are too few to tell what gives ${what} away.`);
  return [
    passes < FEWEST_KICKS && tooFew(counted(passes, "received pass", "received passes"), "a pass"),
    shots < FEWEST_KICKS && tooFew(counted(shots, "shot"), "a shot"),
    answers.length > 0 && [
      findingsBox("In short", findings.length > 0 ? findings : ["No sign stands out from chance."]),
      tag(
        "p.note",
        "Counted on their kicks, knowing who will kick. Chance is a teammate picked blindly, the " +
          "keeper apart, or their usual share of shots. Marked counts are unlikely to be luck.",
      ),
      tag("div.signs", answers.map(({ table }) => table)),
    ],
  ];
}
