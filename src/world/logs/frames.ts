/** Any log, SSL or 2D, as the pictures that a live run would have had. */
import type { Colour } from "../../game/colour.ts";
import type { GameState, WorldState } from "../../game/state.ts";
import type { ReadOptions } from "../../league/logs/log_file.ts";
import { detectLogFormat } from "../../league/logs/log_format.ts";
import { readLog } from "../../league/logs/log_reader.ts";
import type { Datagram } from "../../league/messages.ts";
import { readRcg } from "../../league/sim2d/rcg.ts";
import type { RcgAction, RcgFrame, RcgTeam } from "../../league/sim2d/rcg_frame.ts";
import type { History } from "../history.ts";
import { World, type WorldOptions } from "../world.ts";
import { LogTicks } from "./log_ticks.ts";
import { Sim2dWorld } from "./sim2d_world.ts";

export interface Frame {
  readonly world: WorldState;
  /** Valid only until the next frame is taken. */
  readonly history: History;
  /** What each player chose in this frame, by id: a label, never an input. Only 2D logs say. */
  readonly actions: Readonly<Record<Colour, ReadonlyMap<number, RcgAction>>> | null;
}

export interface FrameOptions extends ReadOptions {
  readonly world?: Partial<WorldOptions> | undefined;
  /**
   * Saves the work of SSL frames that the reader would pass over; no other frame changes. After a
   * no, it is next asked once the referee has been heard again.
   */
  readonly wanted?: ((game: GameState) => boolean) | undefined;
  /** Leaves the robots out of SSL frames, for a reader that asks the history when it needs them. */
  readonly withoutRobots?: boolean;
  /** Told of each packet of an SSL log, a batch ahead of the frames. */
  readonly onDatagram?: ((datagram: Datagram) => void) | undefined;
}

const NO_ROBOTS: WorldState["robots"] = { yellow: [], blue: [] };

/**
 * Yields batches, each to be read in full before the next. Where a log has no geometry, its frames
 * get the division's field that fits the robots' spread.
 */
export async function* worldFrames(
  path: string,
  options: FrameOptions = {},
): AsyncGenerator<Iterable<Frame>> {
  if (await detectLogFormat(path) === "rcg") {
    const world = new Sim2dWorld();
    for await (const batch of readRcg(path, options)) yield sim2dFrames(world, batch);
    return;
  }
  const world = new World(options.world);
  const ticks = new LogTicks();
  for await (const batch of readLog(path, options)) {
    if (options.onDatagram) batch.forEach(options.onDatagram);
    yield sslFrames(world, ticks.feed(batch), options);
  }
  yield sslFrames(world, ticks.finish(), options);
}

export function* sslFrames(
  world: World,
  steps: Iterable<Datagram | number>,
  { wanted, withoutRobots }: FrameOptions = {},
): Generator<Frame> {
  const { history } = world;
  let passing = false;
  for (const step of steps) {
    if (typeof step !== "number") {
      world.ingest(step);
      passing &&= step.stream !== "referee";
      continue;
    }
    passing ||= wanted?.(world.game(step)) === false;
    if (!passing) {
      const seen = withoutRobots ? world.snapshot(step, NO_ROBOTS) : world.snapshot(step);
      yield {
        world: seen.field === null ? { ...seen, field: history.likelyField } : seen,
        history,
        actions: null,
      };
    }
  }
}

function actionsOf({ players }: RcgTeam): Map<number, RcgAction> {
  const actions = new Map<number, RcgAction>();
  for (const { id, action } of players) if (action !== null) actions.set(id, action);
  return actions;
}

function* sim2dFrames(world: Sim2dWorld, batch: readonly RcgFrame[]): Generator<Frame> {
  for (const frame of batch) {
    const actions = { yellow: actionsOf(frame.yellow), blue: actionsOf(frame.blue) };
    yield { world: world.step(frame), history: world.history, actions };
  }
}
