import assert from "node:assert/strict";
import { mean } from "../../src/core/statistics.ts";
import { readEpisodes } from "../../src/kicks/log_episodes.ts";
import { learnPlaybook } from "../../src/plays/playbook.ts";
import { dataPath, dataTest } from "../support/data.ts";
import { matchesAt } from "../support/play_scores.ts";

dataTest(
  "a real team that adapts is mostly called new, and clips never give its kick away",
  async () => {
    const log = await readEpisodes(dataPath("real-matches/tigers-robocin.log.gz"));
    const episodes = log.episodes.filter(({ team }) => team.startsWith("TIGERs"));
    const matches = episodes.map((episode) => {
      const playbook = learnPlaybook(episodes.filter((other) => other !== episode));
      return matchesAt(playbook, episode, [episode.kick - 0.25])[0];
    });
    assert.ok(mean(matches.map(({ play }) => +(play === null))) > 0.7);
    const candidates = matches.flatMap((match) => match.candidates);
    assert.ok(candidates.length > 0);
    assert.ok(candidates.every(({ timeToKick }) => timeToKick === null));
  },
);
