import { ROBOT_ID_COUNT } from "../src/game/robot.ts";
import type { Codec, CodecOptions, HeardCommand, Reply, RobotSide } from "./codec_types.ts";
import { LateFilter } from "./late_filter.ts";
import { encodeMessage, MessageReader, PROTOCOL_VERSION, stampOf } from "./messages.ts";
import { checkedChannel, isStop, unsignedUnits } from "./values.ts";

// Tuning
const DEFAULT_CHANNEL = 0;

// Format
const LAST_CHANNEL = 255;

/** The dongle's side. It can tell late frames only if it is given real time. */
export function forestallRobots(dropsLateFrames = false): RobotSide {
  const reader = new MessageReader();
  const filter = new LateFilter();
  return {
    hear(bytes, { now, answer }) {
      const heard: HeardCommand[] = [];
      for (const message of reader.push(bytes)) {
        if (message.type === "commands") {
          const late = dropsLateFrames && filter.isLate(message, now);
          heard.push(...late ? message.commands.filter(isStop) : message.commands);
          answer(encodeMessage({ type: "receipt", sequence: message.sequence }));
        } else if (message.type === "hello" || message.type === "foreign") {
          const channel = message.type === "hello" ? message.channel : 0;
          answer(encodeMessage({ type: "welcome", channel }));
        }
      }
      return heard;
    },
    report: (robot) => encodeMessage({ type: "feedback", robot }),
  };
}

/** The laptop's side of the Forestall protocol. */
export function forestallCodec(options: CodecOptions): Codec {
  const channel = checkedChannel("forestall", options.channel ?? DEFAULT_CHANNEL, LAST_CHANNEL);
  const hello = encodeMessage({ type: "hello", channel });
  const reader = new MessageReader();
  let sent = 0;
  let confirmed: number | null = null;
  let dongleChannel = channel;
  // A dongle on another channel still sends receipts, which must not pass for all being well.
  const answer = (): Reply =>
    dongleChannel === channel ? { kind: "answer" } : {
      kind: "error",
      text: `The dongle cannot use channel ${channel}; ` +
        `choose another, such as its own channel ${dongleChannel}.`,
    };

  return {
    name: "forestall",
    line: { baud: 115200, parity: "none", stopBits: 1 },
    ids: { first: 0, last: ROBOT_ID_COUNT - 1 },
    defaultRate: 100,
    frameGap: 0,
    canChip: true,
    ping: hello,

    setUp() {
      confirmed = null;
      dongleChannel = channel;
      return [{ frame: hello, wait: 0 }];
    },

    encode(commands, { now, period }) {
      sent++;
      return [encodeMessage({
        type: "commands",
        sequence: sent & 0xff,
        channel,
        stamp: stampOf(now),
        period: unsignedUnits(period, 1000, 0xff),
        commands,
      })];
    },

    decode(bytes, now) {
      const replies: Reply[] = [];
      for (const message of reader.push(bytes)) {
        if (message.type === "feedback") {
          replies.push({ kind: "feedback", feedback: { ...message.robot, received: now } });
        } else if (message.type === "receipt") {
          confirmed = sent - ((sent - message.sequence) & 0xff);
          replies.push(answer());
        } else if (message.type === "welcome") {
          dongleChannel = message.channel;
          replies.push(answer());
        } else if (message.type === "foreign") {
          replies.push({
            kind: "error",
            text: `The dongle speaks version ${message.version} of the protocol; ` +
              `give it firmware for version ${PROTOCOL_VERSION}.`,
          });
        }
      }
      return replies;
    },

    unconfirmed: () => confirmed === null ? 0 : sent - confirmed,
  };
}
