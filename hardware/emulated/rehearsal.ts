/** A codec with emulated robots at its other end. Nothing here opens a port or a socket. */
import { loadCodec, LONGEST_TRIAL_CALL } from "../../firmware-protocol/codec.ts";
import type { Codec, HeardCommand, RobotSide } from "../../firmware-protocol/codec_types.ts";
import { Refusal } from "../../src/core/refusal.ts";
import type { RobotProfile } from "../../src/game/robot.ts";
import type { RadioOptions } from "../radio_types.ts";
import { byteTimeOf, lineAt, planTimetable } from "../timetable.ts";
import { checkCodec } from "./codec_check.ts";

/** Plain data, so that a thread can be handed a copy. */
export interface RehearsalOptions extends Omit<RadioOptions, "link"> {
  /** Null for the codec's own. */
  readonly baud: number | null;
}

export interface Rehearsal {
  readonly codec: Codec;
  readonly side: RobotSide;
}

/** Gives each robot the kicker that its calibration describes. */
function calibrated(side: RobotSide, robots: readonly RobotProfile[], scale: number): RobotSide {
  const kicked = (heard: HeardCommand): HeardCommand => {
    if (!heard?.kickSpeed) return heard;
    const robot = robots.find(({ id }) => id === heard.id);
    const line = heard.chip ? robot?.chipCalibration : robot?.flatCalibration;
    if (!line) return heard;
    return { ...heard, kickSpeed: Math.max(0, heard.kickSpeed * scale - line.offset) / line.gain };
  };
  return {
    hear: (bytes, context) => side.hear(bytes, context).map(kicked),
    report: (feedback) => side.report?.(feedback) ?? null,
  };
}

/** Refuses a codec that has no robot side, or that disagrees with it. */
export async function loadRehearsal(options: RehearsalOptions): Promise<Rehearsal> {
  const load = (): Promise<Codec> =>
    loadCodec(options.codec, { channel: options.channel }, LONGEST_TRIAL_CALL);
  const trial = await load();
  if (!trial.robotSide) {
    throw new Refusal(
      `The ${trial.name} codec has no robot side, so emulated robots cannot read it; ` +
        "give it a robotSide as docs/codecs.md shows, or drop --codec.",
    );
  }
  const timetable = planTimetable(trial, byteTimeOf(lineAt(trial, options.baud)), options);
  checkCodec(trial, timetable);
  const codec = await load();
  return { codec, side: calibrated(codec.robotSide!(), timetable.robots, codec.kickScale ?? 1) };
}
