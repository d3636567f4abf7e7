import assert from "node:assert/strict";
import { Refusal } from "../../src/core/refusal.ts";
import { learnPlaybook, MAX_EPISODES } from "../../src/plays/playbook.ts";
import { agreement, learnFrom, playLabels, scoreKicks, seenTwice } from "../support/play_scores.ts";
import { enlarged, sketchedEpisodes } from "../support/sketched.ts";

const kicks = sketchedEpisodes({ playbookSeed: 21, seed: 1, kicks: 48, others: 5 });
const episodes = kicks.map(({ episode }) => episode);
const ofPlay = (id) => kicks.filter(({ play }) => play === id);
const sizes = ({ plays }) => plays.map((play) => play.episodes.length);

Deno.test("plays in pairs are told apart with no settings, and one-offs are outliers", () => {
  const playbook = learnFrom(kicks);
  assert.equal(agreement(playbook, kicks), 1);
  assert.deepEqual(playbook.outliers.map((index) => kicks[index]), ofPlay(null));
});

Deno.test("twins whose receivers end side by side are two plays, and are known early", () => {
  const style = { pairs: 1, oneOffShare: 0, twin: "sameEnds", idlers: "wandering" };
  const twins = (seed, kicks) => sketchedEpisodes({ ...style, playbookSeed: 22, seed, kicks });
  const learned = twins(1, 14);
  const playbook = learnFrom(learned);
  assert.equal(agreement(playbook, learned), 1);
  assert.ok(scoreKicks(playbook, learned, twins(2, 6)).every((kick) => kick.receiverRight));
});

Deno.test("no episodes give no plays, and one gives an outlier", () => {
  assert.deepEqual(learnPlaybook([]).plays, []);
  assert.deepEqual(learnPlaybook(episodes.slice(0, 1)).outliers, [0]);
});

Deno.test("two episodes are a play if they are alike, and outliers if they only start alike", () => {
  assert.deepEqual(sizes(learnFrom(ofPlay(0).slice(0, 2))), [2]);
  assert.deepEqual(learnFrom([ofPlay(0)[0], ofPlay(1)[0]]).outliers, [0, 1]);
});

Deno.test("a dozen episodes, two of each play, give six plays", () => {
  const dozen = seenTwice(kicks).filter(({ play }) => play !== null);
  assert.deepEqual(sizes(learnFrom(dozen)), [2, 2, 2, 2, 2, 2]);
});

Deno.test("a team with one play gets one play", () => {
  assert.deepEqual(sizes(learnFrom(ofPlay(2))), [ofPlay(2).length]);
});

Deno.test("a team that never repeats itself gets no plays", () => {
  const oneOffs = sketchedEpisodes({ playbookSeed: 21, seed: 2, kicks: 30, oneOffShare: 1 });
  assert.deepEqual(learnFrom(oneOffs).plays, []);
});

Deno.test("the same plays are found on a pitch of 105 m", () => {
  const large = learnPlaybook(episodes.map((episode) => enlarged(episode, 105 / 12)));
  assert.deepEqual(large.plays, learnPlaybook(episodes).plays);
});

Deno.test("the size limits split large plays and make outliers of small ones", () => {
  const playbook = learnPlaybook(episodes, { minSize: 3, maxSize: 4 });
  assert.ok(playbook.plays.length > 6);
  assert.ok(sizes(playbook).every((size) => size === 3 || size === 4));
  const placed = [...playbook.outliers, ...playbook.plays.flatMap((play) => play.episodes)];
  assert.deepEqual(placed.sort((a, b) => a - b), [...episodes.keys()]);
});

Deno.test("a cut-off that is given is used", () => {
  assert.deepEqual(sizes(learnPlaybook(episodes, { cutoff: 0 })), []);
  assert.deepEqual(sizes(learnPlaybook(episodes, { cutoff: 1 })), [episodes.length]);
});

Deno.test("earlier distances change nothing, whether episodes are added or left out", () => {
  const whole = learnPlaybook(episodes);
  const some = episodes.filter((_, index) => index % 3 > 0);
  assert.deepEqual(learnPlaybook(episodes, {}, structuredClone(learnPlaybook(some))), whole);
  assert.deepEqual(learnPlaybook(some, {}, whole), learnPlaybook(some));
});

Deno.test("earlier distances are not measured again", () => {
  const { ids, distances } = learnPlaybook(episodes.slice(0, 2));
  const previous = { ids, distances: distances.map(() => 0.125) };
  assert.equal(learnPlaybook(episodes.slice(0, 3), {}, previous).distances[0], 0.125);
});

Deno.test("plays keep their ids as episodes are added", () => {
  const before = playLabels(learnPlaybook(episodes.slice(0, 15)));
  const after = playLabels(learnPlaybook(episodes));
  assert.ok(before.some((id) => id !== null));
  before.forEach((id, index) => assert.equal(id ?? after[index], after[index]));
});

Deno.test("episodes with no samples, no attackers or lost robots give finite distances", () => {
  const [episode] = episodes;
  const { tracks } = episode;
  const lost = tracks.attackers.map(({ id, values }) => ({
    id,
    values: values.slice().fill(NaN, 60 * id, 120 * id),
  }));
  const playbook = learnPlaybook([
    { ...episode, id: "empty", tracks: { ...tracks, times: new Float64Array(), attackers: [] } },
    { ...episode, id: "alone", tracks: { ...tracks, attackers: [] } },
    { ...episode, id: "lost", tracks: { ...tracks, attackers: lost } },
    episode,
  ]);
  assert.ok(playbook.distances.every(Number.isFinite));
  for (const { roles } of playbook.templates) {
    assert.ok(roles.every(({ stages }) => stages.every(Number.isFinite)));
  }
});

Deno.test("impossible settings and too many episodes are refused", () => {
  for (const options of [{ minSize: 0 }, { minSize: 5, maxSize: 4 }, { cutoff: 2 }]) {
    assert.throws(() => learnPlaybook(episodes, options), Refusal);
  }
  assert.throws(() => learnPlaybook(Array(MAX_EPISODES + 1).fill(episodes[0])), /at most 5000/);
});
