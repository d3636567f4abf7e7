/** Logs of a few seconds, in which one team or both make a pass. */
import { type Colour, COLOURS } from "../../src/game/colour.ts";
import { type Division, DIVISION_FIELDS } from "../../src/game/field.ts";
import type { Datagram } from "../../src/league/messages.ts";
import {
  EPOCH,
  KICKER,
  MatchStage,
  RECEIVER,
  refereePacket,
  SPOT,
} from "../support/match_stage.ts";

/** `round` sets the time and the referee's count, and so makes it a match of its own. */
export function shortMatch(
  round: number,
  names: Record<Colour, string>,
  division: Division = "A",
): Datagram[] {
  const stage = new MatchStage();
  const { yellow, blue } = refereePacket();
  stage.time = EPOCH + 100 * round;
  stage.field = DIVISION_FIELDS[division];
  stage.referee = refereePacket({
    commandCounter: 10 * round,
    yellow: { ...yellow, name: names.yellow },
    blue: { ...blue, name: names.blue },
  });
  for (const colour of COLOURS) {
    stage.command("halt");
    stage.ball = () => SPOT;
    stage.robots.yellow.delete(KICKER);
    stage.robots.yellow.delete(RECEIVER);
    stage.lineUp(colour, KICKER);
    stage.await(colour, RECEIVER);
    stage.run(1);
    stage.command("forceStart");
    stage.run(1);
    stage.kick();
    stage.run(2);
  }
  return stage.datagrams;
}
