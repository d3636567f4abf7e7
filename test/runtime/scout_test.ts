import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { type Forecast, namedOption } from "../../src/forecast/forecast.ts";
import { EpisodeDetector } from "../../src/kicks/episode_detector.ts";
import { decodeReferee, encodeReferee } from "../../src/league/packets/referee.ts";
import { readModel } from "../../src/model/file/model_file.ts";
import type { Model } from "../../src/model/model.ts";
import { forecastMessage } from "../../src/runtime/forecast_message.ts";
import { ColourFinder } from "../../src/runtime/identity.ts";
import { Scout } from "../../src/runtime/scout.ts";
import { EMULATED_OPPONENT } from "../../src/sim/arena.ts";
import { DEMO_MODEL, DEMO_VENUE } from "../../src/sim/live.ts";
import { scriptedLog } from "../../src/sim/scripted_log.ts";
import { LogTicks } from "../../src/world/logs/log_ticks.ts";
import { World } from "../../src/world/world.ts";
import { KICKER, MatchStage, RECEIVER } from "../support/match_stage.ts";

const model = await readModel(fileURLToPath(DEMO_MODEL));

/** The forecasts made before the commands, under a referee that says only STOP until then. */
function unannounced(known: Model | null, venue = DEMO_VENUE) {
  const { datagrams, truth } = scriptedLog({ ...venue, kicks: 5 });
  const bare = datagrams.map((datagram) => {
    if (datagram.stream !== "referee") return datagram;
    const packet = decodeReferee(datagram.bytes);
    const isPlacement = packet.command.kind === "placement";
    const command = isPlacement ? { kind: "stop", team: null } as const : packet.command;
    return { ...datagram, bytes: encodeReferee({ ...packet, command, nextCommand: null }) };
  });
  const world = new World(), scout = new Scout(known), finder = new ColourFinder(EMULATED_OPPONENT);
  const detector = new EpisodeDetector();
  const forecasts = [];
  for (const step of new LogTicks(0.05).feed(bare)) {
    if (typeof step !== "number") world.ingest(step);
    else {
      const state = world.snapshot(step);
      const opponent = finder.find(state.game);
      const kicks = detector.update(state, world.history, scout.suspect(opponent));
      const { forecast } = scout.observe(state, kicks, opponent);
      if (forecast?.restart === "freeKick" && forecast.start === null) forecasts.push(forecast);
    }
  }
  return { forecasts, truth };
}

Deno.test("a known play that starts in a stop with no next command is forecast", () => {
  const { forecasts, truth } = unannounced(model);
  const early = truth.filter(({ play, start, kick }) => play !== null && kick - start < 1);
  assert.ok(early.length > 0);
  for (const { start, receiver } of early) {
    const last = forecasts.find(({ time }) => time > start - 0.2 && time < start);
    assert.equal(last && namedOption(last)?.receiver, receiver);
  }
});

Deno.test("such a stop gives no forecast with no model, and seldom one for unknown plays", () => {
  assert.equal(unannounced(null).forecasts.length, 0);
  const mistaken = [2, 3, 4].flatMap((playbookSeed) => {
    const { forecasts, truth } = unannounced(model, { ...DEMO_VENUE, playbookSeed });
    return [...new Set(forecasts.map(({ time }) => truth.find(({ start }) => start > time)))];
  });
  assert.ok(mistaken.length <= 3, `${mistaken.length} of 15 stops`);
});

/** Each change in what is forecast of yellow, from a restart's preparation until after its kick. */
function coursesOf(
  prepare: "prepareKickoff" | "preparePenalty",
  target?: { x: number; y: number },
) {
  const stage = new MatchStage(), scout = new Scout(null), detector = new EpisodeDetector();
  const told: string[] = [];
  const watch = () => {
    const { state, world } = stage;
    const { forecast } = scout.observe(state, detector.update(state, world.history), "yellow");
    const message = forecast && forecastMessage(forecast);
    const line = message ? `${message.restart} ${message.kicker} ${message.kicked}` : "none";
    if (line !== told.at(-1)) told.push(line);
  };
  stage.lineUp("yellow", KICKER, target);
  stage.await("yellow", RECEIVER);
  for (
    const [kind, team] of [["stop", null], [prepare, "yellow"], ["normalStart", null]] as const
  ) {
    stage.command(kind, team);
    stage.run(0.5, watch);
  }
  stage.kick(4, target);
  stage.run(0.7, watch);
  stage.command("halt");
  stage.run(0.1, watch);
  return told;
}

Deno.test("a kick-off is forecast, and then its receiver's kick while the ball travels", () => {
  const told = coursesOf("prepareKickoff");
  assert.deepEqual(told.slice(0, 2), ["none", `kick-off ${KICKER} false`]);
  assert.deepEqual(told.slice(-2), [`null ${RECEIVER} false`, "none"]);
});

Deno.test("a penalty is forecast, and followed once it is struck", () => {
  assert.deepEqual(coursesOf("preparePenalty", { x: 6, y: 0.5 }), [
    "none",
    `penalty ${KICKER} false`,
    `penalty ${KICKER} true`,
    "none",
  ]);
});

Deno.test("nothing is forecast while vision is silent, at a free kick or in open play", () => {
  for (const [kind, team] of [["freeKick", "yellow"], ["forceStart", null]] as const) {
    const stage = new MatchStage(), scout = new Scout(null), detector = new EpisodeDetector();
    const namedAfter = (seconds: number) => {
      let forecast = null as Forecast | null;
      stage.run(seconds, () => {
        const { state, world } = stage;
        ({ forecast } = scout.observe(state, detector.update(state, world.history), "yellow"));
      });
      return forecast && namedOption(forecast)?.receiver;
    };
    stage.lineUp("yellow", KICKER);
    stage.await("yellow", RECEIVER);
    stage.command(kind, team);
    assert.equal(namedAfter(0.5), RECEIVER);
    const { cameras } = stage;
    stage.cameras = () => [];
    assert.equal(namedAfter(0.3), null);
    stage.cameras = cameras;
    assert.equal(namedAfter(0.1), RECEIVER);
  }
});
