/**
 * What each paper adds to the forecast of a kick's target. The kicks are the detector's, and no
 * model has seen those that it is scored on. Both sides of each comparison share the shipped prior,
 * which has seen the recorded ones.
 */
import { crossValidationKicks, trainWithout } from "../../../src/evaluation/held_out.ts";
import { type Colour, COLOURS } from "../../../src/game/colour.ts";
import type { RecordedKick } from "../../../src/kicks/episode.ts";
import { scanLog } from "../../../src/kicks/log_episodes.ts";
import { replayEpisode } from "../../../src/kicks/tracks.ts";
import { learnModel, type Model, sortedKicks } from "../../../src/model/model.ts";
import { DEFAULT_ACTION_OPTIONS } from "../../../src/relations/action_options.ts";
import { ActionTrainer } from "../../../src/relations/action_trainer.ts";
import { learnActions } from "../../../src/relations/learn_actions.ts";
import { scriptedEpisodes } from "../../../test/support/scripted.ts";
import { heldOut } from "../../../test/support/scripted_forecasts.ts";
import { logOf } from "../forecast/labelled_matches.ts";
import { ablationRows, type Kicks } from "../papers/ablation.ts";
import type { Row } from "../row.ts";

const DIVISION_B = ["sumatra-b1", "sumatra-b3", "sumatra-b4"];
const DIVISION_A = "sumatra-a1";
const REAL = "tigers-robocin";
const PLAYBOOK_SEEDS = [601, 602, 603, 604];
const LEARNED = 40, SCORED = 25;

/** What one team did in one match. */
interface Side {
  readonly kicks: RecordedKick[];
  readonly trainer: ActionTrainer;
}

async function sidesOf(match: string): Promise<Side[]> {
  const sides = new Map<Colour, Side>(
    COLOURS.map((colour) => [colour, { kicks: [], trainer: new ActionTrainer() }]),
  );
  await scanLog(logOf(match), {
    onTick: ({ finished }, frame) => {
      for (const kick of finished) sides.get(kick.colour)!.kicks.push(kick);
      if (frame === null) return;
      for (const [colour, { trainer }] of sides) trainer.addWorld(frame.world, colour, null);
    },
  });
  return [...sides.values()];
}

function modelFrom(sides: readonly Side[]): Model {
  const kicks = sides.flatMap((side) => side.kicks);
  const actions = learnActions(
    sides.flatMap(({ trainer }) => trainer.clips),
    DEFAULT_ACTION_OPTIONS,
  );
  const { team, field } = kicks[0]!;
  return learnModel({ team, field, ...sortedKicks(kicks), actions });
}

/** Each group of sides is forecast by a model of the other groups. */
function eachLeftOut(groups: readonly Side[][]): Kicks {
  return groups.flatMap((group) => {
    const model = modelFrom(groups.filter((other) => other !== group).flat());
    return group.flatMap(({ kicks }) => kicks.map((episode) => ({ episode, model })));
  });
}

function byBlocksOfTime({ kicks, trainer }: Side): Kicks {
  const { team, field } = kicks[0]!;
  const { freeKicks, openPlay } = crossValidationKicks(
    { team, field, ...sortedKicks(kicks) },
    (leftOut) => trainWithout(trainer, leftOut),
  );
  return [...freeKicks, ...openPlay];
}

function scriptedKicks(playbookSeed: number): Kicks {
  const division = playbookSeed % 2 === 0 ? "B" : "A";
  const { kicks } = scriptedEpisodes({
    seed: 2 * playbookSeed,
    playbookSeed,
    kicks: LEARNED + SCORED,
    division,
  });
  const learned = kicks.slice(0, LEARNED).map(({ episode }) => episode);
  const trainer = new ActionTrainer();
  for (const episode of learned) {
    for (const { now } of replayEpisode(episode)) trainer.add(now, episode.field, null);
    trainer.endSequence();
  }
  const model = modelFrom([{ kicks: learned, trainer }]);
  return kicks.slice(LEARNED).filter(({ play }) => play !== null).map((kick) =>
    heldOut(kick, model)
  );
}

async function recordedRows(): Promise<Row[]> {
  if (!Deno.env.get("FORESTALL_TEST_DATA")) {
    const measured = "skipped: set FORESTALL_TEST_DATA";
    return [{ work: "Recorded matches", measured, baseline: null, target: null }];
  }
  const matches: Side[][] = [];
  for (const match of DIVISION_B) matches.push(await sidesOf(match));
  const sides = (await sidesOf(DIVISION_A)).map((side) => [side]);
  return [
    ...ablationRows("Sumatra, Division B, by match left out", eachLeftOut(matches)),
    ...ablationRows("Sumatra, Division A, by side left out", eachLeftOut(sides)),
    ...ablationRows(
      "A real match, by blocks of time",
      (await sidesOf(REAL)).flatMap(byBlocksOfTime),
    ),
  ];
}

export async function measure(): Promise<Row[]> {
  return [
    ...await recordedRows(),
    ...ablationRows(
      "The scripted opponent's repeated plays",
      PLAYBOOK_SEEDS.flatMap(scriptedKicks),
    ),
  ];
}
