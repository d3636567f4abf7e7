/** What a team and the game controller say to each other on the team port. */
import { type KeyObject, sign } from "node:crypto";
import { PbfWriter } from "pbf";
import type { Colour } from "../../game/colour.ts";
import {
  readSslControllerMessage,
  type SslSignature,
  writeSslRegistration,
  writeSslTeamRequest,
} from "../generated/team_port.ts";
import { TEAM_NUMBERS } from "../packets/parts.ts";
import { MAX_PACKET_BYTES, readPacket, writePacket } from "../packets/wire.ts";

export interface Registration {
  /** Exactly as the referee's packets spell it. */
  readonly name: string;
  readonly colour: Colour;
}

/** A `substitution` of false withdraws the request for one. */
export type TeamRequest =
  | { readonly keeper: number }
  | { readonly substitution: boolean }
  | { readonly ping: true };

export interface ControllerReply {
  /** The controller's reason; null if it agreed. */
  readonly refusal: string | null;
  readonly token: string | null;
}

export interface Signer {
  readonly key: KeyObject;
  /** From the controller's last reply. */
  readonly token: string;
}

// Format
const STATUS = { accepted: 1, refused: 2 };
/** A varint's byte holds seven bits, and its top bit says that more follow. */
const VARINT = { bits: 7, more: 0x80 };

// Limits
/** Enough for the length of the largest packet. */
const MOST_LENGTH_BYTES = 3;

/** With its length in front. */
export function encodeTeamMessage(
  message: Registration | TeamRequest,
  signer: Signer | null,
): Uint8Array {
  const write = (signature: SslSignature | null): Uint8Array =>
    "name" in message
      ? writePacket(writeSslRegistration, {
        name: message.name,
        colour: TEAM_NUMBERS[message.colour],
        signature,
      })
      : writePacket(writeSslTeamRequest, { ...message, signature });
  const signature = signer && {
    token: signer.token,
    value: sign("sha256", write({ token: signer.token, value: new Uint8Array() }), signer.key),
  };
  const framed = new PbfWriter();
  framed.writeBytes(write(signature));
  return framed.finish();
}

/** The first reply in a stream's bytes, and its size; null until it is whole. Throws if malformed. */
export function firstReply(bytes: Uint8Array): { reply: ControllerReply; size: number } | null {
  const head = bytes.subarray(0, MOST_LENGTH_BYTES);
  const start = head.findIndex((byte) => byte < VARINT.more) + 1;
  if (start === 0 && head.length < MOST_LENGTH_BYTES) return null;
  const length = head.subarray(0, start)
    .reduceRight((high, byte) => high << VARINT.bits | byte % VARINT.more, 0);
  if (start === 0 || length > MAX_PACKET_BYTES) throw new SyntaxError("The reply is too long.");
  const size = start + length;
  if (bytes.length < size) return null;
  const { status, reason, token } =
    readPacket(readSslControllerMessage, bytes.subarray(start, size)).reply;
  if (status === STATUS.accepted) return { reply: { refusal: null, token }, size };
  if (status !== STATUS.refused) throw new SyntaxError("The reply is neither yes nor no.");
  return { reply: { refusal: reason || "no reason given", token }, size };
}
