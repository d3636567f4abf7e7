import { DEFAULT_BALL_MODEL } from "../../src/game/ball_model.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import { decodeReferee, encodeReferee } from "../../src/league/packets/referee.ts";
import { decodeRefereeRecord, encodeGameEvent } from "../../src/league/packets/referee_record.ts";
import { decodeTracker, encodeTracker } from "../../src/league/packets/tracker.ts";
import { decodeVision, encodeVision } from "../../src/league/packets/vision.ts";
import { mutate, pick } from "./mutate.ts";
import { assertAllFinite, type FuzzCase } from "./target.ts";

const point = { x: 1, y: -2 };
const seen = { ...point, id: 3, heading: 1, confidence: 1 };
const motion = { position: point, velocity: point, visibility: 1 };
const team = { name: "A", score: 1, keeper: 0, redCards: 0, yellowCardTimes: [9], maxRobots: 10 };

// Tuning
const SAMPLES = [
  encodeGameEvent({ kind: "crash", team: "blue", robot: 3, reason: null, created: 1, id: "a" }),
  encodeVision({
    detection: {
      camera: 0,
      frameNumber: 300,
      captured: 1,
      sent: 1,
      balls: [{ ...point, confidence: 1 }],
      yellow: [seen],
      blue: [seen],
    },
    geometry: {
      field: DIVISION_FIELDS.A,
      cameras: [{ ...point, camera: 0, height: 4 }],
      ballModel: DEFAULT_BALL_MODEL,
    },
  }),
  encodeTracker({
    source: "tracker",
    frameNumber: 1,
    timestamp: 1,
    ball: { ...motion, height: 0, verticalSpeed: 0 },
    robots: [{ ...motion, colour: "blue", id: 0, heading: 1, turnRate: 1 }],
  }),
  encodeReferee({
    sent: 1.8e9,
    source: "controller",
    stage: "firstHalf",
    stageTimeLeft: -1,
    command: { kind: "stop", team: null },
    commandCounter: 7,
    commandIssued: 1.8e9,
    nextCommand: { kind: "freeKick", team: "blue" },
    designatedPosition: point,
    actionTimeLeft: -1,
    blueOnPositiveHalf: true,
    yellow: team,
    blue: team,
  }),
];

/** A damaged packet either fails to decode, or gives only finite numbers. */
export function packets(): FuzzCase {
  return (random) => {
    const bytes = mutate(random, pick(random, SAMPLES));
    for (const decode of [decodeVision, decodeTracker, decodeReferee, decodeRefereeRecord]) {
      let packet = null;
      try {
        packet = decode(bytes);
      } catch (error) {
        if (error instanceof TypeError) throw error;
      }
      assertAllFinite(packet);
    }
  };
}
