/** The model-labelled passes of the recorded matches, each with a model that has not seen it. */
import type { Vec } from "../../src/core/vec.ts";
import {
  crossValidationKicks,
  type HeldOutKick,
  trainWithout,
} from "../../src/evaluation/held_out.ts";
import type { ReceiverScore } from "../../src/evaluation/forecasts/receiver_scores.ts";
import { type Scene, turnPoint } from "../../src/game/attack_frame.ts";
import type { Episode } from "../../src/kicks/episode.ts";
import { studyLogs } from "../../src/model/learn_logs.ts";
import { dataPath } from "./data.ts";
import { LeadSceneRecorder } from "./lead_scenes.ts";

const MATCHES = { "TIGERs Mannheim": "tigers-robocin", "ZJUNlict": "zjunlict-robocin" };
/** Seconds by which an episode's kick may differ from its label's. */
const KICK_TOLERANCE = 0.5;

interface Label {
  readonly team: string;
  readonly kick: number;
  readonly receiver: number | null;
  readonly reception: [number, number] | null;
}

export interface TeamPasses {
  readonly team: string;
  /** How many passes are labelled. One that has no episode is a miss. */
  readonly labelled: number;
  /** Kick time, receiver and reception are the label's. The models learned from no label. */
  readonly kicks: readonly HeldOutKick[];
  /** The ticks that the leads fall on, by episode id. */
  readonly ticks: ReadonlyMap<string, readonly Scene[]>;
}

function labelsOf(match: string): Label[] {
  return Deno.readTextFileSync(dataPath(`real-matches/${match}.free-kicks.jsonl`))
    .trim().split("\n").map((line) => JSON.parse(line));
}

function asLabelled(episode: Episode, { kick, receiver, reception }: Label): Episode {
  const point: Vec = { x: reception![0], y: reception![1] };
  return {
    ...episode,
    kick,
    receiver,
    outcome: "pass",
    reception: turnPoint(point, episode.turned),
  };
}

async function passesOf(team: string, matches: readonly string[]): Promise<TeamPasses> {
  const labels = matches.flatMap(labelsOf)
    .filter((label) => label.team === team && label.receiver !== null);
  const labelOf = (episode: Episode): Label | undefined =>
    labels.find(({ kick }) => Math.abs(episode.kick - kick) < KICK_TOLERANCE);
  const ticks = new LeadSceneRecorder((episode) => (labelOf(episode) ?? episode).kick);
  const study = await studyLogs(matches.map((match) => dataPath(`real-matches/${match}.log.gz`)), {
    opponent: team,
    onTick: ticks.see.bind(ticks),
  });
  const heldOut = crossValidationKicks(study, (leftOut) => trainWithout(study.trainer, leftOut));
  const kicks = heldOut.freeKicks.flatMap(({ episode, model }) => {
    const label = labelOf(episode);
    return label ? [{ model, episode: asLabelled(episode, label) }] : [];
  });
  return { team, labelled: labels.length, kicks, ticks: ticks.byEpisode };
}

export async function labelledPasses(): Promise<TeamPasses[]> {
  const teams = [await passesOf("RobôCIn", Object.values(MATCHES))];
  for (const [team, match] of Object.entries(MATCHES)) teams.push(await passesOf(team, [match]));
  return teams;
}

/** A share of the score's cases as a count: by default, how often the receiver was named. */
export function namedCount(score: ReceiverScore, share: number | null = score.top1): number {
  return Math.round((share ?? 0) * score.cases);
}
