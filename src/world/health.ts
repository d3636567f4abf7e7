/** What the operator should know about the inputs. */
import { printable } from "../core/names.ts";
import { COLOURS } from "../game/colour.ts";
import { type Field, sameFieldSize } from "../game/field.ts";
import type { Stream } from "../league/messages.ts";
import { type Referees, type RefereeSource, sameSeats } from "./referee/referees.ts";
import type { Coverage } from "./vision/coverage.ts";
import type { VisionFusion } from "./vision/vision_fusion.ts";

// Tuning
/** Seconds of detections after which geometry is overdue: ssl-vision sends it every 3 s. */
const GEOMETRY_WAIT = 5;

export interface CameraHealth {
  readonly id: number;
  /** Fresh frames a second; 0 for a camera that has gone silent. */
  readonly rate: number;
}

export interface RefereeHealth {
  /** The controller's own identifier; null for an old one. */
  readonly source: string | null;
  readonly sender: string | null;
  /** Yellow, then blue. */
  readonly teams: readonly [string, string];
  readonly followed: boolean;
}

export interface WorldHealth {
  /** Packets that could not be decoded. */
  readonly malformed: Readonly<Record<Stream, number>>;
  /** Packets that were copies or came out of order. */
  readonly duplicates: number;
  /** In order of id. */
  readonly cameras: readonly CameraHealth[];
  /** Those heard in the last few seconds. */
  readonly referees: readonly RefereeHealth[];
  /** Whether two controllers claim our match. */
  readonly refereeConflict: boolean;
  /** Sentences that are safe to print. Each stays the same while its cause lasts. */
  readonly warnings: readonly string[];
}

interface Inputs {
  readonly vision: VisionFusion;
  readonly referees: Referees;
  readonly malformed: WorldHealth["malformed"];
  readonly assumedField: Field | null;
  /** The sender of recent referee packets that were dropped for not being the pinned one. */
  readonly unpinnedSender: string | null;
}

export function healthOf(inputs: Inputs, now: number): WorldHealth {
  const { vision, referees } = inputs;
  const cameras = [...vision.cameras.values()].filter((camera) => camera.lastReceived > -Infinity)
    .sort((a, b) => a.id - b.id);
  return {
    malformed: { ...inputs.malformed },
    duplicates: vision.repeats + referees.repeats,
    cameras: cameras.map((camera) => ({ id: camera.id, rate: camera.rate(now) })),
    referees: referees.recent(now).map((source) => ({
      source: source.packet.source,
      sender: source.sender,
      teams: [source.packet.yellow.name, source.packet.blue.name],
      followed: source === referees.followed,
    })),
    refereeConflict: referees.inConflict(now),
    warnings: [
      ...cameras.filter((camera) => camera.hasRival(now)).map(({ id }) =>
        `Two senders use camera id ${id}, and only one is followed; stop the other vision source.`
      ),
      ...deadCameraWarnings(vision.coverage),
      ...geometryWarnings(inputs),
      ...refereeWarnings(inputs, now),
    ],
  };
}

function deadCameraWarnings({ dead, dark }: Coverage): string[] {
  const effect = dark.length > 0 ? ", so robots keep out of what no other camera sees" : "";
  return dead.map((id) => `Camera ${id} sends nothing${effect}; check it and its cable.`);
}

function sizeInWords({ length, width }: Field): string {
  return `${length} by ${width} m`;
}

function* geometryWarnings({ vision, assumedField }: Inputs): Generator<string> {
  const { field, firstReceived, received } = vision;
  if (field === null && (received ?? 0) - (firstReceived ?? 0) > GEOMETRY_WAIT) {
    const meanwhile = assumedField ? `, so the field is taken as ${sizeInWords(assumedField)}` : "";
    yield `Vision sends no field geometry${meanwhile}; turn its geometry packets on.`;
  }
  if (field !== null && assumedField !== null && !sameFieldSize(field, assumedField)) {
    yield `Vision's field of ${sizeInWords(field)} is used, and not the ` +
      `${sizeInWords(assumedField)} of the settings.`;
  }
}

function sourceInWords({ packet, sender }: RefereeSource): string {
  const from = sender === null ? "" : ` from ${sender}`;
  return printable(`"${packet.yellow.name}" against "${packet.blue.name}"${from}`);
}

function* refereeWarnings({ referees, unpinnedSender }: Inputs, now: number): Generator<string> {
  if (referees.inConflict(now)) {
    const { packet } = referees.followed!;
    const rivals = referees.rivals(now).map((rival) => rival.packet);
    const keepers = COLOURS.filter((colour) =>
      rivals.some((rival) => rival[colour].keeper !== packet[colour].keeper)
    ).map((colour) => `, and of their two ${colour} keepers ${packet[colour].keeper} is taken`);
    const effect = rivals.every((rival) => sameSeats(rival, packet))
      ? `the stricter command is obeyed${keepers.join("")}`
      : "they disagree on colours or sides, so the robots stand";
    yield `Two game controllers name this match: ${effect}; stop the other, or pin the ` +
      "referee's sender in the settings.";
  }
  for (const source of referees.ignored(now)) {
    yield `A second game controller is ignored: ${sourceInWords(source)}.`;
  }
  if (unpinnedSender !== null) {
    yield `Referee packets from ${unpinnedSender} are ignored, as the settings pin another sender.`;
  }
  if (referees.followed?.packet.command.kind === "unknown") {
    yield "The referee's command is not known to this version, and is taken as a HALT.";
  }
}
