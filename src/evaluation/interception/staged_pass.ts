/** Makes a recorded pass ready to be replayed: its scenes, and what each variant is told of them. */
import { distance } from "../../core/vec.ts";
import { CueReader } from "../../forecast/cues/reading.ts";
import type { Forecast } from "../../forecast/forecast.ts";
import type { Scene } from "../../game/attack_frame.ts";
import { theirGoal } from "../../game/pitch.ts";
import { ROBOT_RADIUS } from "../../game/robot.ts";
import type { WorldState } from "../../game/state.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import { replayEpisode, sceneAt } from "../../kicks/tracks.ts";
import { Scout } from "../../runtime/scout.ts";
import { FREE_KICK_BASELINES, OPEN_PLAY_BASELINES } from "../forecasts/baselines.ts";
import type { HeldOutKick } from "../held_out.ts";
import { byColour, carriedForward, gameAt, worldOf } from "./recorded_pass.ts";
import { standIn } from "./stand_in.ts";

export const WITH_FORECAST = "forecast";
export const NO_FORECAST = "no forecast";

// Tuning
/** `leadIn` is the seconds that are replayed before the kick. Set plays take long to unfold. */
const PASS_KINDS = {
  freeKick: { leadIn: 4, cues: FREE_KICK_BASELINES },
  openPlay: { leadIn: 1.5, cues: OPEN_PLAY_BASELINES },
};
/** A replay starts after the last gap before the kick that is longer than this, in seconds. */
const LONGEST_GAP = 0.5;
/** A strike is known once the ball is seen this far from where it was struck. */
const CLEAR_OF_KICKER = 3 * ROBOT_RADIUS;

export type PassKind = keyof typeof PASS_KINDS;

/** Plain data, in the attack frame throughout. */
export interface StagedPass {
  readonly pass: RecordedKick;
  readonly scenes: readonly Scene[];
  /** By the variant's name, one for each scene. */
  readonly forecasts: ReadonlyMap<string, readonly (Forecast | null)[]>;
}

/** No forecast, and then each simple cue. */
export function baselinesOf(kind: PassKind): string[] {
  return [NO_FORECAST, ...Object.keys(PASS_KINDS[kind].cues)];
}

function kindOf({ restart }: RecordedKick): PassKind {
  return restart === null ? "openPlay" : "freeKick";
}

/** Null for anything but a completed SSL pass with defenders in sight before the kick. */
function firstSample(pass: RecordedKick): number | null {
  const { field, outcome, kick, tracks } = pass;
  if (field.league !== "ssl" || outcome !== "pass") return null;
  const from = kick - PASS_KINDS[kindOf(pass)].leadIn;
  let first: number | null = null;
  for (const [sample, time] of tracks.times.entries()) {
    if (time > kick) break;
    if (time - (tracks.times[sample - 1] ?? time) > LONGEST_GAP) first = null;
    if (time >= from) first ??= sceneAt(tracks, sample).defenders.length > 0 ? sample : null;
  }
  return first;
}

export function canBeStaged(pass: RecordedKick): boolean {
  return firstSample(pass) !== null;
}

/** The recording as it was, with its own defenders. */
function recordedWorld(
  pass: RecordedKick,
  { time, ball, attackers, defenders }: Scene,
): WorldState {
  const seen = (players: Scene["attackers"]) => players.map((one) => carriedForward(one, 0, time));
  return worldOf(pass, time, {
    ball: ball && { ...ball, rollSpeed: 0, landing: null, lastSeen: time },
    robots: byColour(pass.colour, seen(attackers), seen(defenders)),
    game: gameAt(pass, time, null),
  });
}

/** The scout of a live run is shown the recording one scene at a time. */
export function stagePass({ episode, model }: HeldOutKick<RecordedKick>): StagedPass {
  const pass = { ...episode, turned: false };
  const kind = kindOf(pass);
  const cues = Object.entries(PASS_KINDS[kind].cues);
  const first = firstSample(pass)!;
  const [scout, reader] = [new Scout(model), new CueReader(model)];
  const scenes: Scene[] = [];
  const forecasts = new Map<string, (Forecast | null)[]>(
    [WITH_FORECAST, ...baselinesOf(kind)].map((name) => [name, []]),
  );
  let isKnown = false;
  for (const partial of replayEpisode(pass)) {
    const { now: scene, samples } = partial;
    const current = kind === "freeKick" ? partial : null;
    isKnown ||= partial.kick !== null && scene.ball !== null &&
      distance(scene.ball.position, pass.spot) > CLEAR_OF_KICKER;
    const news = { current, isSuspected: false, inFlight: isKnown ? pass : null, finished: [] };
    const { forecast, predictActions } = scout.observe(
      recordedWorld(pass, scene),
      news,
      pass.colour,
    );
    if (samples.length <= first) continue;
    scenes.push(scene);
    forecasts.get(WITH_FORECAST)!.push(forecast);
    forecasts.get(NO_FORECAST)!.push(null);
    // Once the ball is known to be on its way, everyone follows it.
    const input = forecast === null || isKnown || current?.kick ? null : {
      scene,
      spot: forecast.spot,
      kicker: forecast.kicker,
      goal: current ? null : theirGoal(pass.field),
      reading: current && reader.read(current, predictActions()),
    };
    for (const [name, guess] of cues) {
      forecasts.get(name)!.push(input ? standIn(guess(input), forecast!, scene) : forecast);
    }
  }
  return { pass, scenes, forecasts };
}
