import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { norm } from "../../src/core/vec.ts";
import { DEFAULT_ROBOT_LIMITS } from "../../src/game/robot.ts";
import { FarEnd, isAllStop, type SeenFrame } from "../support/pty.ts";
import { until } from "../support/until.ts";
import { BaseStation } from "../udp/base_station.ts";
import { FieldProcess, type Start } from "./field_process.ts";
import { Venue } from "./venue.ts";

/** This many stops in a row are no passing stall on a loaded machine, nor the wait after one. */
const LASTING = 50;
const FURTHER_STOPS = 20;

export const POLICY = join(import.meta.dirname!, "shuttle_policy.ts");

export type PolicyFault = "hang" | "timer" | "throw" | "crash" | "nan";

export const isFullSpeed = (frame: SeenFrame) =>
  frame.commands.some(({ forward, left }) =>
    norm(forward, left) > 0.9 * DEFAULT_ROBOT_LIMITS.speed
  );

/** Starts `field` against a venue and a dongle, and returns with the robots at full speed. */
export async function startDrill(
  { answers = false, udp = false, flags = [] as string[], start = {} as Start } = {},
) {
  await using parts = new AsyncDisposableStack();
  const line = parts.use(udp ? await BaseStation.open({ answers }) : new FarEnd({ answers }));
  const venue = parts.use(await Venue.open(line.emulator));
  const field = parts.use(
    new FieldProcess(venue, line.path, ["--policy", POLICY, ...flags], start),
  );

  const fullSpeed = () => field.whileRunning(line.next(isFullSpeed));
  venue.referee.issue("forceStart");
  await fullSpeed();
  const owned = parts.move();

  return {
    line,
    venue,
    field,
    fullSpeed,

    /** Waits for lasting stops, checks that they go on, and returns the first of them. */
    async stopped() {
      const from = line.frames.length;
      const lastOther = () => Math.max(from - 1, line.frames.findLastIndex((f) => !isAllStop(f)));
      await field.whileRunning(until(() => line.frames.length - lastOther() > LASTING, "stops"));
      const first = lastOther() + 1;
      await field.whileRunning(until(() => line.frames.length > first + LASTING + FURTHER_STOPS));
      assert.ok(line.frames.slice(first).every(isAllStop), "a robot moved after the stop");
      return line.frames[first]!;
    },

    /** Lets a fault sink in, and then waits for full speed. */
    async carriesOn() {
      const from = line.frames.length;
      await field.whileRunning(until(() => line.frames.length > from + LASTING));
      await fullSpeed();
    },

    async press(button: "stop" | "release") {
      await fetch(await field.dashboardUrl() + button, { method: "POST" });
    },

    breakPolicy: (fault: PolicyFault) => writeFileSync(join(field.folder, fault), ""),
    mendPolicy: (fault: PolicyFault) => rmSync(join(field.folder, fault)),
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}

export type Drill = Awaited<ReturnType<typeof startDrill>>;
