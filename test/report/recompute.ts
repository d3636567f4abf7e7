/** Works out every figure of a report as docs/report.md defines it, with none of the report's code. */
import assert from "node:assert/strict";
import { OUTCOME_WORDS } from "../../src/kicks/outcome_words.ts";
import { assertLines, linesOf, sectionOf } from "./page_text.ts";

const SCALES = { ssl: { reach: 0.3, resting: 0.3 }, sim2d: { reach: 2, resting: 1 } };
const THIRDS = ["their third", "midfield", "our third"];

const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const total = (values) => values.reduce((a, b) => a + b, 0);
const count = (items, test) => items.filter(test).length;
const known = (values) => values.filter((value) => value !== null);
const least = (items, cost) => items.reduce((a, b) => cost(b) < cost(a) ? b : a);
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const plural = (n, one, many = `${one}s`) => `${n} ${n === 1 ? one : many}`;
const exact = (value) => value.toFixed(6);
const isPass = ({ outcome }) => outcome === "pass";
const isShot = ({ outcome }) => outcome === "shot";
const goalOf = (field) => ({ x: field.length / 2, y: 0 });
const mirrored = ({ x, y }, side) => ({ x, y: y * side });
const band = (value, size) => value < -size / 6 ? 0 : value < size / 6 ? 1 : 2;
const thirdOf = (point, field) => THIRDS[band(point.x, field.length)];
const targetOf = (kick) =>
  isPass(kick) ? `robot ${kick.receiver}` : isShot(kick) ? "the goal" : "not known";

function median(values) {
  const sorted = values.toSorted((a, b) => a - b), middle = (values.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

function middleOf(points) {
  return { x: median(points.map(({ x }) => x)), y: median(points.map(({ y }) => y)) };
}

function typical(values, unit) {
  return values.length === 0 ? "–" : `${exact(median(values))} ${unit}`;
}

function spread(values, unit) {
  const ends = [Math.min(...values), Math.max(...values)];
  const differ = ends[0].toFixed(1) !== ends[1].toFixed(1);
  return typical(values, unit) + (differ ? ` (${ends.map(exact).join(" to ")})` : "");
}

function tally(words, phrase = (word, n) => `${word} (${n})`) {
  return [...Map.groupBy(words, (word) => word)]
    .sort(([a, ofA], [b, ofB]) =>
      ofB.length - ofA.length || a.localeCompare(b, "en", { numeric: true })
    )
    .map(([word, { length }]) => phrase(word, length)).join(", ");
}

function fromSegment(point, a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const share = ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy || 1);
  const along = Math.min(1, Math.max(0, share));
  return gap(point, { x: a.x + along * dx, y: a.y + along * dy });
}

function place({ x, y }, field) {
  const [along, across] = [Math.abs(x) / field.length * 2, Math.abs(y) / field.width * 2];
  const [third, side] = [thirdOf({ x }, field), y > 0 ? "their left" : "their right"];
  if (along > 0.85 && across > 0.85) return `in ${x > 0 ? "our" : "their own"} corner on ${side}`;
  if (across < 1 / 3) return `in the centre of ${third}`;
  return across < 0.85 ? `in ${third} on ${side} wing` : `in ${third} by ${side} touch line`;
}

/** The wait, the start of the runs and the receiver's run, each null where it cannot be seen. */
function buildUp({ samples, kick, start, kicker, keeper, receiver }, field) {
  const { reach, resting } = SCALES[field.league];
  const before = samples.filter(({ time }) => time <= kick);
  const seen = before.slice(
    before.findLastIndex(({ time }, at) => (before[at + 1]?.time ?? kick) - time > 0.5) + 1,
  );
  if (!(start - seen[0]?.time >= 1)) return { wait: null, runs: null, run: null };
  const covered = (id, since) => {
    const path = seen.flatMap(({ time, theirs }) =>
      time >= since ? theirs.filter((one) => one.id === id) : []
    );
    return total(path.slice(1).map((point, at) => gap(point, path[at])));
  };
  const runners = [...new Set(seen.flatMap(({ theirs }) => theirs.map(({ id }) => id)))]
    .filter((id) => id !== kicker && id !== keeper && covered(id, kick - 2.5) >= 2 * reach);
  const states = seen.map(({ theirs }) =>
    2 * count(theirs, ({ id, speed }) => runners.includes(id) && speed < resting) > runners.length
      ? "R"
      : "m"
  ).join("");
  if (runners.length === 0 || !states.includes("m")) {
    return { wait: kick - start, runs: null, run: null };
  }
  const { time } = seen[Math.max(0, states.lastIndexOf("Rm"))];
  const run = receiver === null ? null : covered(receiver, time);
  return { wait: kick - start, runs: kick - time, run, isBound: !states.includes("Rm") };
}

function thirdsLines(kicks, field, [label, figure]) {
  const columns = [
    ...THIRDS.map((third) => kicks.filter(({ from }) => thirdOf(from, field) === third)),
    kicks,
  ];
  const row = (name, cell) => [name, ...columns.map(cell)].join("|");
  return [
    "From|Their third|Midfield|Our third|All",
    row("Kicks", ({ length }) => length),
    ...Object.entries(OUTCOME_WORDS).map(([outcome, word]) =>
      row(capital(word), (some) => count(some, (kick) => kick.outcome === outcome))
    ),
    row("Chipped", (some) => count(some, ({ chip }) => chip)),
    row(
      "Median pass",
      (some) => typical(some.filter(isPass).map(({ from, to }) => gap(from, to)), "m"),
    ),
    row(label, figure),
  ];
}

function robotLines(kicks) {
  return [
    `Taken by|${tally(kicks.map(({ kicker }) => `robot ${kicker}`))}`,
    `Target|${tally(kicks.map(targetOf))}`,
  ];
}

function overviewLines(kicks, { field, scores }) {
  const leads = kicks.filter(isPass).flatMap(({ samples, kick, receiver, to }) =>
    samples.findLast(({ time }) => time <= kick).theirs.filter(({ id }) => id === receiver).map((
      one,
    ) => gap(one, to))
  );
  const most = Math.max(...scores.receiver.map(({ cases }) => cases));
  const findings = [
    ...leads.slice(0, 1).map(() =>
      `Over ${plural(leads.length, "pass", "passes")}, the receiver took the ball ${
        spread(leads, "m")
      } from where it was at the kick.`
    ),
    ...scores.receiver.filter(({ cases }) => cases > most / 2).slice(0, 1).map((score) => {
      const { lead, cases, top1, baselines } = score;
      const [name, share] = least(Object.entries(baselines), ([, share]) => -share);
      return `${lead} s before the kick, the forecast named the receiver in ${top1 * cases} of ` +
        `${plural(cases, "left-out pass", "left-out passes")}; the best baseline (${name}) in ${
          share * cases
        }.`;
    }),
  ];
  const waits = (some) => typical(known(some.map((kick) => buildUp(kick, field).wait)), "s");
  return [
    ...thirdsLines(kicks, field, ["Median wait", waits]),
    ...robotLines(kicks),
    ...findings.length > 0 ? ["In short", ...findings] : [],
  ];
}

/** Each letter's passes, commonest first. */
function receiversOf(kicks) {
  return [...Map.groupBy(kicks.filter(isPass), ({ letter }) => letter)].sort(([a], [b]) =>
    a.localeCompare(b)
  )
    .map(([letter, passes]) => ({
      letter,
      passes,
      from: middleOf(passes.map(({ from, side }) => mirrored(from, side))),
      to: middleOf(passes.map(({ to, side }) => mirrored(to, side))),
    }));
}

function titleOf(kicks, field) {
  const chips = count(kicks, ({ chip }) => chip);
  const kind = (...words) => words[chips === 0 ? 0 : chips === kicks.length ? 1 : 2];
  const [shots, [first]] = [kicks.filter(isShot), receiversOf(kicks)];
  if (2 * shots.length > kicks.length) {
    return `${kind("Shot", "Chipped shot", "Shot")} from ${
      typical(shots.map(({ from }) => gap(from, goalOf(field))), "m")
    }`;
  }
  if (!(2 * first?.passes.length > kicks.length)) {
    return kind("Flat kick", "Chip", "Flat kick or chip") +
      (kicks.length > 1 ? ", no usual target" : "");
  }
  const [x, y] = [first.to.x - first.from.x, first.to.y - first.from.y];
  return `${kind("Flat pass", "Chip", "Flat pass or chip")}, ` +
    `${typical(first.passes.map(({ from, to }) => gap(from, to)), "m")} ${
      Math.abs(y) > Math.abs(x) ? "across" : x > 0 ? "forward" : "back"
    }`;
}

/** Takes the places from the picture's crosses, and checks that they are legal and do what is said. */
function adviceOn(kicks, card, lookalikes, field) {
  const { reach } = SCALES[field.league], isSsl = field.league === "ssl";
  const crosses = [...card.matchAll(/class="cover" d="M(\S+) ([^m]+)m/g)]
    .map(([, x, y]) => ({ x: x * field.length / 560, y: -y * field.length / 560 }));
  for (const cross of crosses) {
    const room = Math.min(...kicks.map(({ from, side }) => gap(mirrored(from, side), cross)));
    assert.ok(room >= (isSsl ? 0.58 : 9.14), `a cross is ${room} m from the ball`);
    const inArea = cross.x > field.length / 2 - field.defenceDepth &&
      Math.abs(cross.y) < field.defenceWidth / 2;
    assert.ok(!(isSsl && inArea), "a cross is in our defence area");
  }
  const proof = (cross) => {
    const near = kicks.filter(({ from, to, side, samples, end }) => {
      const last = to ?? samples.findLast(({ time, ball }) => time <= end && ball).ball;
      return fromSegment(cross, mirrored(from, side), mirrored(last, side)) <= reach;
    });
    assert.ok(near.length >= 2);
    const chips = count(near, ({ chip }) => chip);
    return `${near.length} of the ${kicks.length} kicks came within ${reach} m of it` +
      `${chips > 0 ? `, ${chips} chipped and so perhaps overhead` : ""}.`;
  };
  const against = ({ letter, passes, to }) => {
    if (letter === undefined) {
      return card.includes("Put a wall")
        ? `Put a wall on the cross before the ball: ${proof(crosses.shift())}`
        : "Be ready for a shot.";
    }
    if (card.includes(`Mark ${letter},`)) {
      return `Mark ${letter}, which took ${passes.length} passes.`;
    }
    const cross = crosses.shift(), time = median(passes.map(({ kick, end }) => end - kick));
    // At 3 m/s² a robot reaches its 3 m/s in a second, and takes another to stop.
    const range = time < 2 ? 3 * time * time / 4 : 3 * (time - 1);
    return `Put a defender on the cross ${
      exact(gap(cross, to))
    } m short of where ${letter} takes the ball: ${proof(cross)}` +
      (isSsl ? ` If it leaves at the kick, it must start within ${exact(range)} m.` : "");
  };
  const parts = [...receiversOf(kicks), { passes: kicks.filter(isShot) }]
    .filter(({ passes }) => passes.length >= 2).sort((a, b) => b.passes.length - a.passes.length)
    .slice(0, 2).map(against);
  assert.deepEqual(crosses, []);
  if (parts.length === 0) return "No advice: no target was seen twice.";
  const others = lookalikes.length === 1
    ? `Play ${lookalikes} starts`
    : `Plays ${lookalikes.join(", ")} start`;
  return parts.join(" ") +
    (lookalikes.length > 0
      ? ` ${others} from much the same spot, so watch the runs before you commit.`
      : "");
}

function cardLines({ id, kicks, card, spot }, plays, all, field) {
  const { length } = kicks;
  const counts = (word) => tally(kicks.map(word), (word, n) => `${n} ${word}`);
  const measured = (some, key, unit, before, after) => {
    const values = known(some.map((kick) => kick[key]));
    const bound = key !== "wait" && some.some(({ isBound }) => isBound) ? "at least " : "";
    const part = values.length < some.length ? `, in ${values.length} of ${some.length}` : "";
    return values.length === 0 ? "" : ` ${before}${bound}${spread(values, unit)} ${after}${part}.`;
  };
  const timing = measured(kicks, "wait", "s", "", "from the command to the kick") +
    measured(kicks, "runs", "s", "The runs begin ", "before the kick");
  const targets = [
    ...receiversOf(kicks).map(({ letter, passes, to }) =>
      `${letter}: ${passes.length} of ${length}. It takes the ball ${place(to, field)}, after ` +
      `${spread(passes.map(({ kick, end }) => end - kick), "s")}.${
        measured(passes, "run", "m", "It runs ", "before the kick")
      }`
    ),
    ...["the goal", "not known"].map((
      target,
    ) => [target, count(kicks, (kick) => targetOf(kick) === target)])
      .filter(([, n]) => n > 0).map(([target, n]) => `${capital(target)}: ${n} of ${length}.`),
  ];
  const folded = ({ x, y }) => ({ x, y: Math.abs(y) });
  const lookalikes = plays.filter((other) =>
    other.id !== id && gap(folded(other.spot), folded(spot)) < 3 * SCALES[field.league].reach
  ).map(({ id }) => id).sort((a, b) => a - b);
  const cell = (value, unit, isBound) =>
    value === null ? "–" : `${isBound ? "≥ " : ""}${exact(value)} ${unit}`;
  return [
    `Play ${id} ${titleOf(kicks, field)}`,
    `How often|${length} of ${plural(all.length, "free kick")} (${100 * length / all.length}%): ${
      counts(({ chip }) => chip ? "chipped" : "flat")
    }.`,
    `From where|${capital(place(spot, field))}, ${
      spread(kicks.map(({ from }) => gap(from, goalOf(field))), "m")
    } from our goal: ` +
    `${counts(({ from }) => `from their ${from.y > 0 ? "left" : "right"}`)}.`,
    `How long|${timing.trim() || "The logs do not show the build-up."}`,
    `To whom|${targets[0]}`,
    ...targets.slice(1),
    `Outcomes|${counts(({ outcome }) => OUTCOME_WORDS[outcome])}.`,
    `How to stop it ${adviceOn(kicks, card, lookalikes, field)}`,
    "Kick|Time|Spot|Kicker|Kind|Target|Outcome|Wait|Runs begin|Run",
    ...kicks.map((kick) =>
      [
        `${kick.number}${kick.side < 0 ? ", mirrored" : ""}`,
        kick.kick,
        `(${kick.spot.map(exact).join(", ")})`,
        kick.kicker,
        kick.chip ? "chip" : "flat",
        targetOf(kick) + (kick.letter ? ` (${kick.letter})` : ""),
        OUTCOME_WORDS[kick.outcome],
        cell(kick.wait, "s"),
        cell(kick.runs, "s", kick.isBound),
        cell(kick.run, "m", kick.isBound),
      ].join("|")
    ),
  ];
}

/** Which kicks are mirrored, and which robots share a role, is the clustering's word on the card. */
function assertPlays(html, all, { plays, field }) {
  const cards = html.match(/<article.*?<\/article>/gs) ?? [];
  assert.equal(cards.length, plays.length);
  const first = ({ kicks }) => Math.min(...kicks.map(({ kick }) => kick));
  const read = plays.toSorted((a, b) => b.kicks.length - a.kicks.length || first(a) - first(b)).map(
    (play, rank) => {
      const card = cards[rank], rows = linesOf(card).slice(-play.kicks.length);
      const kicks = play.kicks.toSorted((a, b) => a.kick - b.kick).map((kick, at) => ({
        ...kick,
        ...buildUp(kick, field),
        number: all.indexOf(kick) + 1,
        side: rows[at].includes("mirrored") ? -1 : 1,
        letter: rows[at].match(/\(([A-Z])\)/)?.[1],
      }));
      assert.ok(
        total(kicks.map(({ side }) => side)) >= 0,
        `play ${play.id} is drawn on its rarer side`,
      );
      const sizes = receiversOf(kicks).map(({ passes }) => passes.length);
      assert.deepEqual(sizes, sizes.toSorted((a, b) => b - a));
      return {
        id: play.id,
        card,
        kicks,
        spot: middleOf(kicks.map(({ from, side }) => mirrored(from, side))),
      };
    },
  );
  for (const play of read) assertLines(linesOf(play.card), cardLines(play, read, all, field));
}

function outlierLines(all, { outliers, field }) {
  if (outliers.length === 0) return ["Every free kick belongs to a play."];
  return [
    `${plural(outliers.length, "kick")} fell in no play. The forecast still draws on each.`,
    ...all.filter((kick) => outliers.includes(kick)).map((kick) =>
      `Kick ${all.indexOf(kick) + 1} ${titleOf([{ ...kick, side: 1, letter: "A" }], field)}` +
      `Robot ${kick.kicker}${isPass(kick) ? ` to ${targetOf(kick)}` : ""}: ${
        OUTCOME_WORDS[kick.outcome]
      }` +
      `At ${kick.kick}, from (${kick.spot.map(exact).join(", ")})`
    ),
  ];
}

function ways(n, k) {
  return k < 0 || k > n ? 0 : k === 0 ? 1 : ways(n - 1, k - 1) * n / k;
}

function atLeast(hits, most, probability) {
  return total(Array.from({ length: most - hits + 1 }, (_, more) => probability(hits + more)));
}

function giveawayLines(kicks, field) {
  const leads = [1, 0.5, 0.25], goal = goalOf(field);
  const viewsAt = (lead) =>
    kicks.flatMap((kick) => {
      const sample = kick.samples.findLast(({ time }) => time <= kick.kick - lead + 1e-5);
      const kicker = sample?.theirs.find(({ id }) => id === kick.kicker);
      if (!kicker || sample.time <= kick.kick - lead - 0.125) return [];
      const mates = sample.theirs.filter(({ id }) => id !== kick.kicker && id !== kick.keeper);
      return { ...sample, kick, kicker, mates };
    });
  const off = (robot, point) =>
    Math.acos(Math.cos(Math.atan2(point.y - robot.y, point.x - robot.x) - robot.heading));
  const receiverSigns = Object.entries({
    "the teammate that the kicker faces": (mate, { kicker }) => off(kicker, mate),
    "the teammate that faces the kicker": (mate, { kicker }) => off(mate, kicker),
    "the fastest teammate": ({ speed }) => -speed,
    "the teammate furthest forward": ({ x }) => -x,
    "the nearest teammate": (mate, { kicker }) => gap(mate, kicker),
    "the teammate with the clearest lane": (mate, { kicker, ours }) =>
      -Math.min(...ours.map((one) => fromSegment(one, kicker, mate))),
    "the least marked teammate": (mate, { ours }) =>
      -Math.min(...ours.map((one) => gap(one, mate))),
  }).map(([sign, cost]) =>
    leads.map((lead) => {
      const views = viewsAt(lead).filter(({ kick, mates }) =>
        mates.some(({ id }) => id === kick.receiver)
      );
      const hits = count(views, (view) =>
        least(view.mates, (mate) => cost(mate, view)).id === view.kick.receiver);
      const [n, chance] = [
        views.length,
        total(views.map(({ mates }) =>
          1 / mates.length
        )),
      ];
      const luck = atLeast(hits, n, (k) =>
        ways(n, k) * (chance / n) ** k * (1 - chance / n) ** (n - k));
      return {
        sign,
        hits,
        n,
        chance,
        luck,
        says: `${lead} s before a pass, watch ${sign}: it got ${hits} of ${n}`,
      };
    })
  );
  const shotSigns = Object.entries({
    "the kicker faces our goal": ({ kicker }) => off(kicker, goal) <= Math.PI / 9,
    "the kicker is in our third": ({ kicker }) => kicker.x >= field.length / 6,
    "no teammate is nearer our goal than the kicker": ({ kicker, mates }) =>
      least([...mates, kicker], (one) => gap(one, goal)) === kicker,
    "the ball is still on its way to the kicker": ({ kicker, ball }) =>
      ball && gap(ball, kicker) > SCALES[field.league].reach,
  }).map(([sign, holds]) =>
    leads.map((lead) => {
      const views = viewsAt(lead), shots = views.filter(({ kick }) => isShot(kick));
      const [hits, n, all] = [count(shots, holds), count(views, holds), views.length];
      const luck = atLeast(hits, n, (k) =>
        ways(shots.length, k) * ways(all - shots.length, n - k) / ways(all, n));
      const says =
        `A shot is likelier if, ${lead} s before the kick, ${sign}: ${hits} of ${n} were shots`;
      return { sign, hits, n, chance: n * shots.length / (all || 1), luck, says };
    })
  );
  const questions = [
    {
      n: count(kicks, isPass),
      of: ["received pass", "received passes"],
      what: "a pass",
      heading: "The pass goes to",
      rows: receiverSigns,
    },
    {
      n: count(kicks, isShot),
      of: ["shot"],
      what: "a shot",
      heading: "A shot follows when",
      rows: shotSigns,
    },
  ];
  const { asked = [], few = [] } = Object.groupBy(questions, ({ n }) => n >= 8 ? "asked" : "few");
  const findings = asked.flatMap(({ rows }) =>
    rows.flatMap((row) => row.find(({ luck }) => luck < 0.05 / rows.flat().length) ?? [])
  ).map(({ says, chance }) => `${says}; chance would give ${exact(chance)}.`);
  return [
    ...few.map(({ n, of, what }) =>
      `With ${plural(n, ...of)}, there are too few to tell what gives ${what} away.`
    ),
    ...asked.length === 0
      ? []
      : ["In short", ...findings.length > 0 ? findings : ["No sign stands out from chance."]],
    ...asked.flatMap(({ heading, rows }) => [
      [heading, ...leads.map((lead) => `${lead} s before`)].join("|"),
      ...rows.map((row) =>
        [
          capital(row[0].sign),
          ...row.map(({ hits, n, chance }) => `${hits} of ${n} chance ${exact(chance)}`),
        ].join("|")
      ),
    ]),
  ];
}

function openPlayLines(kicks, { kicks: all, field }) {
  const zones = (some) => {
    const zoneOf = ({ from }) => 3 * band(-from.y, field.width) + band(from.x, field.length);
    const counts = Array.from(
      { length: 9 },
      (_, zone) => count(some, (kick) => zoneOf(kick) === zone),
    );
    return some.length === 0 ? [] : [counts.filter(Boolean).join(" ")];
  };
  const firstTime = (some) => count(some, ({ oneTouch }) => oneTouch);
  const setUpOf = (shot) =>
    all.filter((pass) =>
      pass.receiver === shot.kicker && pass.kick < shot.kick && pass.end >= shot.kick - 2 &&
      gap(pass.to, shot.from) <= 5 * SCALES[field.league].reach
    ).sort((a, b) => a.kick - b.kick).at(-1);
  const [passes, shots] = [kicks.filter(isPass), kicks.filter(isShot)];
  const setUps = shots.flatMap((shot) => setUpOf(shot) ?? []);
  const row = (name, some) =>
    [
      name,
      some.length,
      firstTime(some),
      count(some, setUpOf),
      spread(some.map(({ from }) => gap(from, goalOf(field))), "m"),
    ].join("|");
  return [
    "Where they pass from",
    ...zones(kicks.filter((kick) => !isShot(kick))),
    ...thirdsLines(kicks, field, ["Struck first time", firstTime]),
    `First time|${firstTime(passes)} of ${
      plural(passes.length, "received pass", "received passes")
    } left the kicker at its first touch`,
    ...robotLines(kicks),
    "Where they shoot from, and who finishes",
    ...shots.length === 0 ? ["They took no shot in open play."] : [
      ...zones(shots),
      "Who finishes|Shots|First time|From a pass|Distance",
      ...[...Map.groupBy(shots, ({ kicker }) => kicker)].sort(([a, ofA], [b, ofB]) =>
        ofB.length - ofA.length || a - b
      )
        .map(([id, some]) => row(`Robot ${id}`, some)),
      row("All", shots),
    ],
    ...setUps.length === 0 ? [] : [
      `Set up by|${tally(setUps.map(({ kicker }) => `robot ${kicker}`))}`,
      `Set up from|${tally(setUps.map(({ from }) => thirdOf(from, field)))}`,
    ],
    "What gives a kick away",
    ...giveawayLines(kicks, field),
  ];
}

/** Every line of the overview, open play, the play cards and the outliers. */
export function assertFigures(html, evidence) {
  const free = evidence.kicks.filter(({ restart }) => restart === "free kick").sort((a, b) =>
    a.kick - b.kick
  );
  const open = evidence.kicks.filter(({ restart }) => restart === null);
  const shown = (id) => linesOf(sectionOf(html, id));
  assertLines(shown("open-play"), open.length === 0 ? [] : openPlayLines(open, evidence));
  if (free.length === 0) return;
  assert.equal(
    total(evidence.plays.map(({ kicks }) => kicks.length)) + evidence.outliers.length,
    free.length,
  );
  assertLines(shown("overview"), overviewLines(free, evidence));
  assertPlays(sectionOf(html, "plays"), free, evidence);
  assertLines(shown("outliers"), outlierLines(free, evidence));
}

/** The rows of the accuracy tables, but for the intervals, from what `evaluate --json` prints. */
export function assertAccuracy(html, { receiver, openPlay, classification }) {
  const share = (value) => value === null ? "–" : `${100 * value}%`;
  const rowsOf = (scores) => {
    const row = (name, cell) => [name, ...scores.map(cell)].join("|");
    const beside = (name, ours, baselines, format) => [
      row(name, (score) => format(score[ours])),
      ...Object.keys(scores[0][baselines]).map((key) =>
        row(capital(key), (score) => format(score[baselines][key]))
      ),
    ];
    return { row, beside };
  };
  const forecasts = (title, label, all) => {
    const scores = all.filter(({ cases }) => cases > 0), { row, beside } = rowsOf(scores);
    const heading = row("Time before the kick", ({ lead }) => `${lead} s`);
    return scores.length === 0 ? [`${title}: there is nothing to score.`] : [
      title,
      heading,
      row(label, ({ cases }) => cases),
      ...beside("Target named", "top1", "baselines", share),
      row("Target among its first three", ({ top3 }) => share(top3)),
      row("Kicker named", ({ kicker }) => share(kicker)),
      ...beside("Log loss", "logLoss", "logLossBaselines", exact),
      row("Abstentions, counted as misses", ({ abstentions }) => abstentions),
      heading,
      ...beside(
        "Reception point, median error in metres",
        "receptionError",
        "receptionBaselines",
        (error) => error === null ? "–" : exact(error),
      ),
    ];
  };
  const plays = classification.filter(({ cases }, at) => cases > 0 && at % 2 === 0),
    { row, beside } = rowsOf(plays);
  assertLines(
    linesOf(sectionOf(html, "accuracy")).filter((line) => !/^Where fewer|95% interval/.test(line)),
    [
      ...forecasts("Free kicks", "Completed passes scored", receiver),
      ...plays.length === 0 ? [] : [
        row("Share of the play seen", ({ observed }) => share(observed)),
        row("Kicks of known plays scored", ({ cases }) => cases),
        ...beside("Play recognised", "correct", "baselines", share),
      ],
      ...forecasts("Open play", "Passes and shots scored", openPlay),
    ],
  );
}
