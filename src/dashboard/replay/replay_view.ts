/** A replay on the page: the frame at the playhead, with what only hindsight can add. */
import type { NamedValues } from "../../runtime/explanation.ts";
import { shownSentence } from "../shown_text.ts";
import type { MatchView } from "../view.ts";
import { drawOutcome, kicksAround, outcomeInWords } from "./event_view.ts";
import type { FrameIndex } from "./frame_index.ts";
import type { Playhead } from "./playhead.ts";

// Tuning
/** Seconds of the axis that a plot shows. */
const PLOTTED = { before: 6, after: 2 };

export interface ReplayState {
  /** Tells it from an earlier replay on the same port. */
  readonly id: string;
  readonly paused: boolean;
  readonly ended: boolean;
  /** Times the log's pace; null while it keeps up with the index. */
  readonly speed: number | null;
  readonly words: string;
  /** On the log's clock. */
  readonly time: number;
  readonly clock: string;
  /** On the axis: the playhead, how far the index has got, and how far it is likely to get. */
  readonly position: number;
  readonly indexed: number;
  readonly extent: number;
  readonly eventCount: number;
  /** The kicks that are under way or near, as they turned out. */
  readonly outcomes: string[];
  readonly plot: PlotView;
}

/** Seconds are counted from the playhead. */
export interface PlotView {
  readonly from: number;
  readonly to: number;
  readonly seconds: number[];
  /** By name, with a point for each of `seconds`. */
  readonly series: [string, (number | null)[]][];
}

export interface ReplayView extends MatchView {
  readonly replay: ReplayState;
}

// Limits
/** A policy may give new names in every tick. */
const MOST_SERIES = 40;

function plotAround(frame: number, index: FrameIndex): PlotView {
  const now = index.positions[frame]!;
  const first = index.frameAt(now - PLOTTED.before), last = index.frameAt(now + PLOTTED.after);
  const seconds = index.positions.slice(first, last + 1).map((position) => position - now);
  const series = new Map<string, (number | null)[]>();
  const enter = (values: NamedValues, at: number): void => {
    for (const [name, value] of values) {
      if (!series.has(name) && series.size < MOST_SERIES) series.set(name, seconds.map(() => null));
      const points = series.get(name);
      if (points) points[at] = value;
    }
  };
  enter(index.values.at(frame), frame - first);
  seconds.forEach((_, at) => enter(index.values.at(first + at), at));
  return { from: -PLOTTED.before, to: PLOTTED.after, seconds, series: [...series] };
}

function doingInWords({ ended, awaited, paused, backwards }: Playhead): string {
  if (ended) return "The end";
  if (awaited !== null) return "On the way to that moment";
  if (paused) return "Paused";
  return backwards ? "Playing backwards" : "Playing";
}

export function playheadInWords(playhead: Playhead, { complete, share }: FrameIndex): string {
  const doing = doingInWords(playhead);
  if (complete) return doing;
  return `${doing} · ${share === null ? "running ahead" : `${Math.floor(share * 100)}% indexed`}`;
}

/** The index must have a frame. */
export function replayView(playhead: Playhead, index: FrameIndex): ReplayView {
  const { frame, paused, ended, speed } = playhead;
  const { view } = index.frames.at(frame), time = index.times[frame]!;
  const { extent, complete, share, damage, last } = index;
  const kicks = kicksAround(frame, index), { pitch } = view;
  return {
    ...view,
    problems: damage && frame === last ? [shownSentence(damage), ...view.problems] : view.problems,
    pitch: pitch && { ...pitch, shapes: [...pitch.shapes, ...kicks.flatMap(drawOutcome)] },
    replay: {
      id: index.id,
      paused,
      ended,
      speed: speed === Infinity ? null : speed,
      words: playheadInWords(playhead, index),
      time,
      clock: index.clockAt(frame),
      position: index.positions[frame]!,
      indexed: extent,
      extent: complete || !share ? extent : extent / share,
      eventCount: index.events.length,
      outcomes: kicks.map((kick) => outcomeInWords(kick, time)),
      plot: plotAround(frame, index),
    },
  };
}
