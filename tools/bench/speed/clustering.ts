/** How long learning a playbook takes, and classifying against it. Both on sketched free kicks. */
import { quantile } from "../../../src/core/statistics.ts";
import type { Episode } from "../../../src/kicks/episode.ts";
import { replayEpisode } from "../../../src/kicks/tracks.ts";
import { learnPlaybook, type Playbook } from "../../../src/plays/playbook.ts";
import { PlayClassifier } from "../../../src/plays/recognition/classifier.ts";
import { sketchedEpisodes } from "../../../test/support/sketched.ts";
import type { Row } from "../row.ts";

const CLUSTERED = 500;
const TARGETS = { clustering: 10, adding: 0.2 };
/** Episodes in the model, and the milliseconds that a call may take: half of a tick's budget. */
const CLASSIFY_TARGETS = [[200, 0.5], [2000, 2.5]] as const;
/** The hardest case has nothing to average and no clusters to keep the templates few. */
const TEAMS = { "6 plays": 0.1, "no play repeated": 1 };

function episodesOf(seed: number, kicks: number, oneOffShare: number): Episode[] {
  return sketchedEpisodes({ playbookSeed: 1, seed, kicks, oneOffShare, runners: [8, 8] })
    .map(({ episode }) => episode);
}

function timed<T>(work: () => T): { result: T; seconds: number } {
  const began = performance.now();
  const result = work();
  return { result, seconds: (performance.now() - began) / 1000 };
}

function learningRow(work: string, seconds: number, limit: number, baseline: string | null): Row {
  const target = { text: `under ${limit} s`, met: seconds < limit };
  return { work, measured: `${seconds.toFixed(2)} s`, baseline, target };
}

/** Every call here brings a new sample; in a match four ticks in five do not. */
function classifyingRow(playbook: Playbook, fresh: Episode[], team: string, limit: number): Row {
  const first: number[] = [], later: number[] = [];
  for (const episode of [...fresh, ...fresh]) {
    let classifier: PlayClassifier | undefined;
    for (const partial of replayEpisode(episode)) {
      if (partial.start === null || partial.kick !== null) continue;
      const times = classifier ? later : first;
      const { seconds } = timed(() =>
        (classifier ??= new PlayClassifier(playbook)).classify(partial)
      );
      times.push(1000 * seconds);
    }
  }
  const spread = (times: number[]): { text: string; p99: number } => {
    const warm = times.slice(times.length / 2);
    const p99 = quantile(warm, 0.99);
    const text = `median ${quantile(warm, 0.5).toFixed(2)} ms, p99 ${p99.toFixed(2)} ms`;
    return { text: `${text} (${warm.length} calls)`, p99 };
  };
  const [opening, following] = [spread(first), spread(later)];
  return {
    work: `Classifying a new sample: ${playbook.ids.length} episodes, 8 runners, ${team}`,
    measured: `${following.text}; a kick's first call, with 3 s of lead-in, ${opening.text}`,
    baseline: null,
    target: { text: `p99 at most ${limit} ms`, met: Math.max(opening.p99, following.p99) <= limit },
  };
}

export function measure(): Row[] {
  return Object.entries(TEAMS).flatMap(([team, oneOffShare]) => {
    const episodes = episodesOf(1, CLASSIFY_TARGETS[1][0], oneOffShare);
    const fresh = episodesOf(2, 200, oneOffShare);
    const whole = timed(() => learnPlaybook(episodes.slice(0, CLUSTERED)));
    const added = timed(() => learnPlaybook(episodes.slice(0, CLUSTERED + 1), {}, whole.result));
    const work = `Clustering ${CLUSTERED} episodes: 8 runners, ${team}`;
    const afresh = `learning afresh ${whole.seconds.toFixed(2)} s`;
    return [
      learningRow(work, whole.seconds, TARGETS.clustering, null),
      learningRow("Adding one more", added.seconds, TARGETS.adding, afresh),
      ...CLASSIFY_TARGETS.map(([count, limit]) => {
        const playbook = learnPlaybook(episodes.slice(0, count), {}, whole.result);
        return classifyingRow(playbook, fresh, team, limit);
      }),
    ];
  });
}
