import assert from "node:assert/strict";
import { mean, sum } from "../../src/core/statistics.ts";
import { distance } from "../../src/core/vec.ts";
import { packScenes, replayEpisode, sceneAt } from "../../src/kicks/tracks.ts";
import { learnPlaybook } from "../../src/plays/playbook.ts";
import { PlayClassifier } from "../../src/plays/recognition/classifier.ts";
import { assertNear } from "../support/assert.ts";
import { learnFrom, matchesAt, playLabels, scoreKicks } from "../support/play_scores.ts";
import { enlarged, SKETCH_STYLES, sketchedEpisodes } from "../support/sketched.ts";

const sketch = (options) => sketchedEpisodes({ playbookSeed: 31, others: 5, ...options });
const learned = sketch({ seed: 1, kicks: 40 });
const playbook = learnFrom(learned);
const fresh = sketch({ seed: 2, kicks: 12, oneOffShare: 0 });
const idOf = (play) => playLabels(playbook)[learned.findIndex((kick) => kick.play === play)];
const matchAt = (episode, time, book = playbook) => matchesAt(book, episode, [time])[0];

function partialAt(episode, time) {
  for (const partial of replayEpisode(episode)) if (partial.now.time >= time) return partial;
}

function withScenes(episode, change) {
  const scenes = [...episode.tracks.times.keys()].map((at) => sceneAt(episode.tracks, at));
  return { ...episode, tracks: packScenes(change(scenes)) };
}

Deno.test("a play's receiver, reception point and kicker are laid onto this side and these ids", () => {
  const sides = new Set();
  for (const { episode, play } of fresh) {
    const match = matchAt(episode, episode.kick - 1);
    const [best] = match.candidates;
    assert.equal(match.play, idOf(play));
    assert.equal(best.kicker, episode.kicker);
    assert.equal(best.endings[0].receiver, episode.receiver);
    assert.ok(distance(best.endings[0].reception, episode.reception) < 0.8);
    assertNear(best.timeToKick, 1, 0.5, "time to the kick");
    const path = best.paths.find(({ robot }) => robot === episode.receiver);
    assert.ok(distance(path.points.at(-1), episode.reception) < 0.8);
    sides.add(best.mirrored);
  }
  assert.equal(sides.size, 2);
});

Deno.test("while the robots stand in a formation that two plays share, both stay likely", () => {
  const waits = (id) =>
    learned.some(({ play, episode }) => play === id && episode.kick - episode.start > 1);
  const standing = fresh.filter(({ play }) => waits(play) && waits(play ^ 1));
  const confidences = standing.map(({ episode, play }) => {
    const { candidates, confidence } = matchAt(episode, episode.start - 1);
    assert.ok(candidates.some((candidate) => candidate.play === idOf(play)));
    assert.ok(sum(candidates.map(({ probability }) => probability)) <= 1);
    return confidence;
  });
  assert.ok(mean(confidences) < 0.85, `mean confidence ${mean(confidences)}`);
});

Deno.test("a play that was never seen is new, even from a known spot and formation", () => {
  const withoutTwins = learnFrom(learned.filter(({ play }) => play !== null && play % 2 === 0));
  const twins = fresh.filter(({ play }) => play % 2 === 1);
  assert.ok(twins.length > 2);
  for (const { episode } of [...twins, ...sketch({ seed: 3, kicks: 4, oneOffShare: 1 })]) {
    assert.equal(matchAt(episode, episode.kick - 0.5, withoutTwins).play, null);
  }
});

Deno.test("a kick that was seen once is no play, but still suggests the receiver", () => {
  const { episode, play } = fresh[0];
  const once = learnFrom([learned.find((kick) => kick.play === play)]);
  const match = matchAt(episode, episode.kick - 1, once);
  assert.equal(match.play, null);
  assert.equal(match.candidates[0].endings[0].receiver, episode.receiver);
});

Deno.test("an empty playbook calls everything new", () => {
  const { episode } = fresh[0];
  const match = matchAt(episode, episode.kick, learnPlaybook([]));
  assert.deepEqual(match, { play: null, confidence: 1, candidates: [] });
});

Deno.test("a first call late in the run knows the play from the samples that it is handed", () => {
  for (const { episode, play } of fresh) {
    const match = new PlayClassifier(playbook).classify(partialAt(episode, episode.kick - 1));
    assert.equal(match.play, idOf(play));
  }
});

Deno.test("a new sample is classified without the samples before it", () => {
  const { episode } = fresh[0];
  const whole = new PlayClassifier(playbook), forgetful = new PlayClassifier(playbook);
  for (const partial of replayEpisode(episode)) {
    if (partial.kick !== null) break;
    const newest = { ...partial, samples: partial.samples.slice(-1) };
    assert.deepEqual(forgetful.classify(newest), whole.classify(partial));
  }
});

Deno.test("between samples only the time to the kick moves on", () => {
  const { episode } = fresh[0];
  const partial = partialAt(episode, episode.kick - 1);
  const classifier = new PlayClassifier(playbook);
  const [before] = classifier.classify(partial).candidates;
  const now = { ...partial.now, time: partial.now.time + 0.03 };
  const [after] = classifier.classify({ ...partial, now }).candidates;
  assertNear(after.timeToKick, before.timeToKick - 0.03, 1e-9);
  assert.deepEqual({ ...after, timeToKick: before.timeToKick }, before);
});

Deno.test("from the kick on the answer stays, and nothing carries over to the next free kick", () => {
  const classifier = new PlayClassifier(playbook);
  for (const { episode } of [fresh[0], fresh[0], fresh[1]]) {
    let last;
    for (const partial of replayEpisode(episode)) last = classifier.classify(partial);
    assert.equal(last.confidence, matchAt(episode, episode.kick).confidence);
    assert.equal(last.candidates[0].timeToKick, 0);
  }
});

Deno.test("a play is known with one idle robot missing, and nothing is known with none there", () => {
  const { episode, play } = fresh[0];
  const runners = matchAt(episode, episode.kick).candidates[0].paths.map(({ robot }) => robot);
  const busy = [...runners, episode.kicker, episode.keeper];
  const idler = episode.tracks.attackers.find(({ id }) => !busy.includes(id));
  const withOnly = (attackers) => ({ ...episode, tracks: { ...episode.tracks, attackers } });
  const short = withOnly(episode.tracks.attackers.filter((track) => track !== idler));
  assert.equal(matchAt(short, episode.kick - 1).play, idOf(play));
  assert.equal(matchAt(withOnly([]), episode.kick - 1).play, null);
});

Deno.test("plays learned from clips cut around the kick do not claim to know when it comes", () => {
  const clip = ({ episode }) => ({
    ...withScenes(episode, (scenes) => scenes.filter(({ time }) => time > episode.kick - 0.7)),
    start: episode.kick - 0.65,
  });
  const episode = clip(fresh[0]);
  const [best] = matchAt(episode, episode.kick - 0.5, learnPlaybook(learned.map(clip))).candidates;
  assert.equal(best.endings[0].receiver, episode.receiver);
  assert.equal(best.timeToKick, null);
});

Deno.test("a shot is an ending of its own, and a lost pass has no say", () => {
  const { episode, play } = fresh[0];
  const [pass, ...others] = learned.filter((kick) => kick.play === play).map((k) => k.episode);
  const endedAs = (outcome, index) => ({
    ...others[index],
    outcome,
    receiver: null,
    reception: null,
  });
  const book = learnPlaybook([pass, endedAs("shot", 0), endedAs("intercepted", 1)]);
  const { endings } = matchAt(episode, episode.kick - 1, book).candidates[0];
  const shares = new Map(endings.map(({ receiver, share }) => [receiver, share]));
  assert.deepEqual(shares, new Map([[episode.receiver, 0.5], [null, 0.5]]));
});

Deno.test("a pitch of 105 m is classified like a small field", () => {
  const { episode } = fresh[0];
  const large = learnPlaybook(learned.map((kick) => enlarged(kick.episode, 105 / 12)));
  const match = matchAt(enlarged(episode, 105 / 12), episode.kick - 1.5, large);
  assertNear(match.confidence, matchAt(episode, episode.kick - 1.5).confidence, 1e-3);
  assert.equal(match.candidates[0].endings[0].receiver, episode.receiver);
});

for (const [name, style] of Object.entries(SKETCH_STYLES)) {
  Deno.test(`the receiver is named 1.5 s ahead against a team with ${name}`, () => {
    const seen = sketchedEpisodes({ ...style, playbookSeed: 41, seed: 1, kicks: 36 });
    const unseen = sketchedEpisodes({ ...style, playbookSeed: 41, seed: 2, kicks: 10 })
      .filter(({ play }) => play !== null && seen.some((kick) => kick.play === play));
    const named = mean(scoreKicks(learnFrom(seen), seen, unseen).map((k) => +k.receiverRight));
    assert.ok(named >= 0.8, `named in ${named} of ${unseen.length}`);
  });
}
