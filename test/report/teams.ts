/** Made-up opponents whose habits are known, and their reports. */
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { Random } from "../../src/core/random.ts";
import { bearing, vec, ZERO } from "../../src/core/vec.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import { packScenes } from "../../src/kicks/tracks.ts";
import { readModel } from "../../src/model/file/model_file.ts";
import { learnModel } from "../../src/model/model.ts";
import { scoutingReport } from "../../src/report/scouting/report.ts";
import { DEMO_MODEL } from "../../src/sim/live.ts";
import { standing } from "../relations/play.ts";
import { sketchedEpisodes } from "../support/sketched.ts";

export const NO_SCORES = { receiver: [], openPlay: [], classification: [] };
export const ODD_NAME = '</title><script>alert(1)</script>"../x\x1b[31m';
export const demo = await readModel(fileURLToPath(DEMO_MODEL));

export function freeKicks(count, style = {}) {
  return sketchedEpisodes({ playbookSeed: 1, seed: 1, kicks: count, ...style }).map((kick) =>
    kick.episode
  );
}

export function modelOf(episodes, options = {}, otherKicks = []) {
  const field = episodes[0]?.field ?? DIVISION_FIELDS.A;
  return learnModel({ team: "Them", field, episodes, otherKicks, options });
}

export function reportOn(model, scores = NO_SCORES) {
  const html = scoutingReport(model, scores);
  assert.doesNotMatch(html, /NaN|undefined|Infinity|\bnull\b|\[object/);
  return html;
}

/**
 * Passes, each third one followed by its receiver's shot. With `tells`, the receiver has turned to
 * the kicker, and a shooter to the goal; otherwise all face anywhere.
 */
export function openPlay(count, tells) {
  const random = new Random(5), goal = vec(6, 0), kicks = [];
  const robot = (id) =>
    standing(id, random.between(-5, 5), random.between(-4, 4), random.between(-3, 3));
  for (let index = 0; index < count; index++) {
    const [attackers, defenders] = [[0, 1, 2, 3, 4].map(robot), [0, 1, 2].map(robot)];
    const isShot = index % 4 === 3, last = kicks.at(-1);
    const [kicker, receiver] = isShot
      ? [attackers[last.receiver], null]
      : random.shuffled(attackers);
    if (isShot) kicker.position = last.reception;
    const spot = kicker.position;
    if (tells && isShot) kicker.heading = bearing(spot, goal);
    else if (tells) receiver.heading = bearing(receiver.position, spot);
    const kick = 3 * index + 1.21, ball = { position: spot, velocity: ZERO, height: 0 };
    kicks.push({
      id: `open ${index}`,
      team: "Them",
      colour: "blue",
      field: DIVISION_FIELDS.A,
      turned: false,
      keeper: null,
      restart: null,
      start: null,
      commandCounter: null,
      chip: random.chance(0.2),
      oneTouch: random.chance(0.4),
      speed: 3,
      spot,
      kick,
      end: kick + 1.5,
      kicker: kicker.id,
      outcome: isShot ? "shot" : "pass",
      receiver: receiver?.id ?? null,
      reception: receiver?.position ?? null,
      tracks: packScenes(
        Array.from(
          { length: 25 },
          (_, at) => ({ time: 3 * index + at / 20, ball, attackers, defenders }),
        ),
      ),
    });
  }
  return kicks;
}
