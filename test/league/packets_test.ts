import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import type { RefereePacket, TrackerPacket, VisionPacket } from "../../src/league/messages.ts";
import { decodeReferee, encodeReferee } from "../../src/league/packets/referee.ts";
import { decodeTracker, encodeTracker } from "../../src/league/packets/tracker.ts";
import { decodeVision, encodeVision } from "../../src/league/packets/vision.ts";
import { concat, hex } from "./support.ts";
import { DETECTION_BYTES, GEOMETRY_BYTES, REFEREE_BYTES, TRACKER_BYTES } from "./vectors.ts";

const ball = { x: -1.5, y: 0.25, confidence: 1 };
const robot = { id: 0, x: 1, y: -2, heading: 1.5, confidence: 0.5 };
const detection = {
  camera: 1,
  frameNumber: 300,
  captured: 1000.5,
  sent: 1000.75,
  balls: [ball],
  yellow: [],
  blue: [robot],
};
const vision: VisionPacket = { detection, geometry: null };

const tracker: TrackerPacket = {
  source: "u",
  frameNumber: 1,
  timestamp: 1000.5,
  ball: {
    position: { x: -1.5, y: 0.25 },
    height: 0,
    velocity: null,
    verticalSpeed: 0,
    visibility: null,
  },
  robots: [{
    colour: "blue",
    id: 0,
    position: { x: 1, y: -2 },
    heading: 1.5,
    velocity: null,
    turnRate: null,
    visibility: null,
  }],
};

const team = { score: 0, redCards: 0, yellowCardTimes: [], maxRobots: null };
const referee: RefereePacket = {
  sent: 1_700_000_000,
  source: null,
  stage: "firstHalf",
  stageTimeLeft: -1e-6,
  command: { kind: "freeKick", team: "blue" },
  commandCounter: 7,
  commandIssued: 1_700_000_000,
  nextCommand: null,
  designatedPosition: null,
  actionTimeLeft: -1e-6,
  blueOnPositiveHalf: true,
  yellow: { ...team, name: "Y", keeper: 0 },
  blue: { ...team, name: "B", keeper: 3 },
};

Deno.test("the reference detection packet decodes and encodes", () => {
  assert.deepEqual(decodeVision(DETECTION_BYTES), vision);
  assert.deepEqual(encodeVision(vision), DETECTION_BYTES);
});

Deno.test("the reference tracker packet decodes and encodes", () => {
  assert.deepEqual(decodeTracker(TRACKER_BYTES), tracker);
  assert.deepEqual(encodeTracker(tracker), TRACKER_BYTES);
});

Deno.test("the reference referee packet decodes and encodes, with both signed encodings", () => {
  assert.deepEqual(decodeReferee(REFEREE_BYTES), referee);
  assert.deepEqual(encodeReferee(referee), REFEREE_BYTES);
});

Deno.test("NaN, infinite and absurd detections are dropped, and the rest of the frame is kept", () => {
  const faults = [{ x: NaN }, { y: Infinity }, { x: 1e6 }, { confidence: NaN }];
  const robotFaults = [...faults, { heading: NaN }, { heading: 1e30 }, { id: 16 }, { id: -1 }];
  const bytes = encodeVision({
    geometry: null,
    detection: {
      ...detection,
      balls: [...faults.map((fault) => ({ ...ball, ...fault })), ball],
      blue: [...robotFaults.map((fault) => ({ ...robot, ...fault })), robot],
      // Written like a ball, a robot has no id.
      yellow: [ball as typeof robot],
    },
  });
  assert.deepEqual(decodeVision(bytes), vision);
});

Deno.test("a robot without an orientation has a null heading, not 0", () => {
  const packet = { ...vision, detection: { ...detection, blue: [{ ...robot, heading: null }] } };
  assert.deepEqual(decodeVision(encodeVision(packet)), packet);
});

Deno.test("a capture time may be negative but not NaN or infinite", () => {
  const decode = (captured: number) =>
    decodeVision(encodeVision({ ...vision, detection: { ...detection, captured } }));
  assert.equal(decode(-5).detection!.captured, -5);
  for (const time of [NaN, Infinity, 1e300]) assert.throws(() => decode(time), /capture time/);
});

Deno.test("a wrapper may hold neither detection nor geometry", () => {
  for (const bytes of [hex(""), hex("18 02")]) {
    assert.deepEqual(decodeVision(bytes), { detection: null, geometry: null });
  }
});

Deno.test("the tracker's optional fields survive, and absurd values do not", () => {
  const motion = { velocity: { x: 1, y: -0.5 }, visibility: 0.5 };
  const moving = { ...tracker.robots[0]!, ...motion, colour: "yellow" as const, turnRate: 2 };
  const full = {
    ...tracker,
    ball: { ...tracker.ball!, ...motion, height: 0.25, verticalSpeed: 2 },
    robots: [moving],
  };
  assert.deepEqual(decodeTracker(encodeTracker(full)), full);

  const absurd = decodeTracker(encodeTracker({
    ...tracker,
    ball: { ...tracker.ball!, height: NaN },
    robots: [
      { ...moving, position: { x: Infinity, y: 0 } },
      { ...moving, id: 99 },
      { ...tracker.robots[0]!, velocity: { x: NaN, y: 0 }, turnRate: 1e9, visibility: NaN },
    ],
  }));
  assert.deepEqual(absurd, { ...tracker, ball: null });
});

Deno.test("the referee's optional fields survive, with any team name", () => {
  const full: RefereePacket = {
    ...referee,
    sent: 1798691397.800186,
    source: "178b7979",
    stageTimeLeft: -7200.5,
    commandCounter: 2 ** 32 - 1,
    nextCommand: { kind: "halt", team: null },
    designatedPosition: { x: -4.25, y: 0 },
    actionTimeLeft: -1800,
    blueOnPositiveHalf: false,
    blue: { ...referee.blue, name: "CMμs’ Robô", yellowCardTimes: [120, 0.5], maxRobots: 0 },
  };
  assert.deepEqual(decodeReferee(encodeReferee(full)), full);
});

Deno.test("a name is not taken for an earlier one that begins alike, however many there are", () => {
  const names = ["Team", "Team 1", "Team 2", "Tea", "", "Teám", ...Array.from("abcdefgh")];
  for (const name of [...names, ...names.toReversed()]) {
    const packet = { ...referee, source: `${name}!`, blue: { ...referee.blue, name } };
    assert.deepEqual(decodeReferee(encodeReferee(packet)), packet);
  }
});

Deno.test("every command number has its meaning, and a later one is unknown", () => {
  const meanings = Array.from({ length: 19 }, (_, number) => {
    const { kind, team } =
      decodeReferee(concat(REFEREE_BYTES, Uint8Array.of(0x20, number))).command;
    return team ? `${kind}:${team[0]}` : kind;
  });
  assert.equal(
    meanings.join(" "),
    "halt stop normalStart forceStart prepareKickoff:y prepareKickoff:b " +
      "preparePenalty:y preparePenalty:b freeKick:y freeKick:b freeKick:y freeKick:b " +
      "timeout:y timeout:b goal:y goal:b placement:y placement:b unknown",
  );
  assert.equal(decodeReferee(concat(REFEREE_BYTES, hex("10 0e"))).stage, "unknown");
});

Deno.test("card times are read unpacked too, from fields in any order", () => {
  const yellow = hex("3a 11  40 05  20 c0 84 3d  0a 01 59  20 00  18 00  10 02  30 04");
  assert.deepEqual(decodeReferee(concat(REFEREE_BYTES, yellow)).yellow, {
    ...team,
    name: "Y",
    keeper: 5,
    score: 2,
    yellowCardTimes: [1, 0],
  });
});

Deno.test("fields that the league adds later are skipped, whatever their type", () => {
  const added = hex("a0 06 ff 01  a9 06 0000000000000000  b2 06 02 ff ff  bd 06 00000000");
  assert.deepEqual(decodeVision(concat(added, DETECTION_BYTES, added)), vision);
  assert.deepEqual(decodeTracker(concat(added, TRACKER_BYTES, added)), tracker);
  assert.deepEqual(decodeReferee(concat(added, REFEREE_BYTES, added)), referee);
});

const streams = [
  { decode: decodeVision, packets: [DETECTION_BYTES, GEOMETRY_BYTES] },
  { decode: decodeTracker, packets: [TRACKER_BYTES] },
  { decode: decodeReferee, packets: [REFEREE_BYTES] },
];

Deno.test("a packet from another stream does not decode", () => {
  for (const stream of streams) {
    const foreign = streams.filter((other) => other !== stream).flatMap(({ packets }) => packets);
    for (const bytes of foreign) assert.throws(() => stream.decode(bytes));
  }
});

Deno.test("random bytes do not decode", () => {
  const random = new Random(1);
  for (let round = 0; round < 3000; round++) {
    const bytes = Uint8Array.from({ length: 8 + random.below(200) }, () => random.below(256));
    for (const { decode } of streams) assert.throws(() => decode(bytes));
  }
});

Deno.test("a cut-off packet does not decode, unless only whole optional fields are missing", () => {
  const decodable = streams.flatMap(({ decode, packets }) =>
    packets.map((bytes) =>
      [...bytes.keys()].filter((length) => {
        try {
          return length > 0 && Boolean(decode(bytes.subarray(0, length)));
        } catch {
          return false;
        }
      })
    )
  );
  assert.deepEqual(decodable, [[], [], [], [60, 62]]);
});

Deno.test("a referee packet without a command is not taken for HALT", () => {
  const at = REFEREE_BYTES.indexOf(0x20);
  const bytes = concat(REFEREE_BYTES.subarray(0, at), REFEREE_BYTES.subarray(at + 2));
  assert.throws(() => decodeReferee(bytes), /lacks its command\./);
});

Deno.test("a field of the wrong wire type is skipped, and not read as a command", () => {
  assert.deepEqual(decodeReferee(concat(REFEREE_BYTES, hex("25 00000000  22 01 03"))), referee);
});

Deno.test("a length past the packet's end is refused before it is followed", () => {
  const cases = { source: "92 01 ff ff ff 7f 41", cardTimes: "3a 06 22 ff ff ff 7f 01" };
  for (const added of Object.values(cases)) {
    assert.throws(() => decodeReferee(concat(REFEREE_BYTES, hex(added))), /end of the packet/);
  }
});

Deno.test("a packet takes nothing from the one that was decoded before it", () => {
  const first = decodeVision(GEOMETRY_BYTES);
  decodeReferee(REFEREE_BYTES);
  assert.throws(() => decodeReferee(REFEREE_BYTES.subarray(0, -1)));
  assert.throws(() => decodeVision(hex("a0 06 00")), /not a vision wrapper/);
  assert.deepEqual(decodeVision(hex("")), { detection: null, geometry: null });
  assert.deepEqual(decodeVision(GEOMETRY_BYTES), first);
});
